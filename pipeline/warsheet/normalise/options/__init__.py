"""Wargear options: from printed lines to one text for each option, and from that text to structure."""
