"""Read army lists and find their names in a dataset. `army/` judges what is read."""
