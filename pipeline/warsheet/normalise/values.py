"""Characteristics, counts and labelled paragraphs."""

import re
from functools import lru_cache

from warsheet.model.base import Dice, Value

_NUMBER = re.compile(r'([-+]?\d{1,4})[+"]?\*?')
_DICE = re.compile(r'([1-9]\d?)?D([1-9]\d?)(?:([-+])(\d{1,2}))?"?\*?')
_WITHOUT_MEANING = re.compile(r'N/A|Melee|See below|[-*]|\d+\+"|\d+-\d+"')
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNT = rf"(?:\d{{1,3}}|{'|'.join(_WORDS)})"


@lru_cache(maxsize=2048)
def value(text: str) -> Value:
    """`20+"` keeps only its text: a minimum move is not a number of inches that the model may move."""
    compact = text.replace(" ", "").replace("–", "-").upper()
    if number := _NUMBER.fullmatch(compact):
        return Value(text="0" if compact == "-0" else compact, number=int(number[1]))
    if dice := _DICE.fullmatch(compact):
        bonus = int(dice[3] + dice[4]) if dice[3] else 0
        return Value(text=compact, dice=Dice(count=int(dice[1] or 1), sides=int(dice[2]), bonus=bonus))
    return Value(text=text)


def optional_value(text: str | None) -> Value | None:
    return value(text) if text else None


@lru_cache(maxsize=2048)
def is_odd(text: str) -> bool:
    return bool(text) and value(text).minimum is None and not _WITHOUT_MEANING.fullmatch(text)


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 6 else None


def count(text: str) -> int:
    """What `COUNT` matched."""
    return int(text) if text.isdecimal() else _WORDS.index(text.casefold()) + 1


def labelled(text: str | None, label: re.Pattern[str]) -> tuple[str | None, dict[str, str]]:
    """What stands before the first label, and the text after each, by its label in lower case."""
    before, *pieces = label.split(text or "")
    parts: dict[str, str] = {}
    for name, part in zip(pieces[::2], pieces[1::2], strict=True):
        key = name.lower().removesuffix("s")
        parts[key] = f"{parts[key]}\n\n{name}: {part.strip()}" if parts.get(key) else part.strip()
    return before.strip() or None, {key: part for key, part in parts.items() if part}
