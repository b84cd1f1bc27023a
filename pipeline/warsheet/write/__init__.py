"""Stage 8: lay the records out as files, and put those in place all at once."""
