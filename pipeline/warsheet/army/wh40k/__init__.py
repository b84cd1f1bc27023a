"""Judge a Warhammer 40,000 army."""
