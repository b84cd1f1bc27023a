"""What a unit's models carry and may take, from the sentences on its card."""
