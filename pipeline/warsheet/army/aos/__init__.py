"""Judge an Age of Sigmar army."""
