"""Army lists of Age of Sigmar."""
