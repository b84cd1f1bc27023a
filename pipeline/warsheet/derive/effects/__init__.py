"""What abilities, stratagems, enhancements and rules do, read from their text by one grammar for every game."""
