"""Build a 40k unit from its datasheet: its default loadout, its price, and whether models and wargear are legal."""
