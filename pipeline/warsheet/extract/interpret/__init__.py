"""Say what the chapters and boxes of an outline are. These modules do not know which form it came from."""
