"""Measurements of accuracy and speed on the corpus of real pages."""
