"""Processes and files: workers, and replacing a folder all at once. Nothing here knows a game."""
