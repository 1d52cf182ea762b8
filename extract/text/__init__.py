"""What is known about text before any model sees it: sentences, tokens, tenses, word lists."""
