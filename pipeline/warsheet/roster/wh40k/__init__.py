"""Army lists of Warhammer 40,000."""
