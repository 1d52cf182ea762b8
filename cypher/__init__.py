"""Every query, one file each."""
