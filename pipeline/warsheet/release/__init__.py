"""A folder of dated datasets with their history: how ids moved and how prices changed."""
