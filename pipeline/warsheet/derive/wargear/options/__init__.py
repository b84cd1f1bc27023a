"""A 40k wargear option's text as structure. A new wording is a row in `grammar.py` or `conditions.py`."""
