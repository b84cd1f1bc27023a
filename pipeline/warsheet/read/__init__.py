"""Stage 1: from paths to text of a known form and game."""
