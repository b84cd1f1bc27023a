"""Opening a built dataset, and reading its records: the store, look-up and comparison."""
