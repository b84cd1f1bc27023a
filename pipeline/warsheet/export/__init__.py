"""A built dataset in the forms that other tools read: a module for each format."""
