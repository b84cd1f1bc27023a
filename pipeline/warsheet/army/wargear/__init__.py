"""The search that tells whether a 40k unit's options can give it the wargear that a list names."""
