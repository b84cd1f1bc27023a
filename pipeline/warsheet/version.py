"""The program's version, and the version of the dataset format that it writes."""

from typing import Final

__version__ = "0.3.0"
FORMAT: Final = 1


def version_numbers(version: str) -> tuple[int, ...]:
    """A version in a form that sorts."""
    return tuple(int(part) for part in version.split(".") if part.isdecimal())
