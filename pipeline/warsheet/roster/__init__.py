"""Price and check army lists against a dataset."""
