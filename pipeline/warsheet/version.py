"""The program's version, and the version of the dataset format that it writes."""

from typing import Final

__version__ = "0.2.0"
FORMAT: Final = 1
