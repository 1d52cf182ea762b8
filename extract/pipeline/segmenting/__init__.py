"""The stage that labels each sentence as about the main event, another event, or neither."""
