"""An army list as lines of plain words, whatever a chat, a forum or an editor has put around them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from warsheet.diagnostics import Refusal
from warsheet.names import tidy

LONGEST_LINE = 2000

_QUOTED = re.compile(r"(?:> ?)+")
_MARKUP = re.compile(r"```\w*|`|\*\*|\|\||^#{1,6}\s|\[/?(?:b|i|u|code|quote|spoiler)\]", re.IGNORECASE)
_BULLET = re.compile(r"(?:[•●▪■·‣◦○] ?|[-–*o] )+")
_SUB_BULLETS = frozenset("◦○o")
_RULE = re.compile(r"[-–—_=*~+ ]*")
_NUMBER = r"\d{1,3}(?:[,. ]\d{3})|\d{1,6}"
_PRICED = re.compile(
    rf"(?P<name>.*?) ?[(\[]\+?(?P<points>{_NUMBER}) ?(?:p(?:oin)?ts?\.?)?[)\]]"
    r"(?P<star> ?\*)?(?: ?: ?(?P<rest>.*))?",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"(\d{1,4}) ?[x×] (.+)", re.IGNORECASE)
_LABELLED = re.compile(r"([^:]{1,60}?) ?: ?(.*)")
_LAST_BRACKET = re.compile(r"(?P<name>.*\S) ?(?:\((?P<round>[^()]*)\)|\[[^\[\]]*\])")
_LONGEST_NAME = 4  # parts, where a name holds its list's separator


class ListLine(NamedTuple):
    number: int
    text: str  # without its bullet
    bulleted: bool
    depth: tuple[bool, int]  # whether it has a second-level bullet, and the column at which its words start


class Priced(NamedTuple):
    """`Name (80 points)`, and what follows a colon after it."""

    name: str
    points: int | None = None
    rest: str = ""
    is_starred: bool = False  # a footnote is about it


def lines_of(text: str) -> list[ListLine]:
    """The lines that have words. Pasting adds and drops blank lines and rules, so nothing can rest on those."""
    lines = []
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > LONGEST_LINE:
            raise Refusal("over-limit", f"line {number} has more than {LONGEST_LINE:,} characters, which is the limit")
        quoted = _QUOTED.match(raw)
        raw = _MARKUP.sub("", raw[quoted.end() :] if quoted else raw).expandtabs(4)
        words = tidy(raw)
        if _RULE.fullmatch(words):
            continue
        found = _BULLET.match(words)
        bullet = found[0] if found else ""
        depth = not _SUB_BULLETS.isdisjoint(bullet), len(raw) - len(raw.lstrip()) + (2 if bullet else 0)
        if words != bullet:
            lines.append(ListLine(number, words[len(bullet) :], bool(bullet), depth))
    return lines


def number(text: str) -> int:
    """A whole number, however a locale groups it: 2,000, 2.000 or 2 000."""
    return int("".join(filter(str.isdecimal, text)))


def priced(text: str) -> Priced:
    found = _PRICED.fullmatch(text)
    if not found:
        return Priced(text)
    return Priced(found["name"], number(found["points"]), found["rest"] or "", bool(found["star"]))


def counted(text: str) -> tuple[int | None, str]:
    """The two parts of `2x Lamp hook`."""
    found = _COUNTED.fullmatch(text)
    return (int(found[1]), found[2]) if found else (None, text)


def labelled(text: str) -> tuple[str, str]:
    """The two parts of `Enhancement: Bright Wick`. The label is empty if there is none."""
    found = _LABELLED.fullmatch(text)
    return (found[1], found[2]) if found else ("", text)


def with_aside(text: str) -> tuple[str, str]:
    """The two parts of `Moth drone (Spark gun)`. Players and apps add such remarks to a name."""
    found = _LAST_BRACKET.fullmatch(text)
    return (found["name"], found["round"] or "") if found else (text, "")


def without_asides(text: str) -> str:
    while (name := with_aside(text)[0]) != text:
        text = name
    return text


def split_names(text: str, separator: re.Pattern[str], is_name: Callable[[str], object]) -> list[str]:
    """The names in "Hammer and Anvil and Night Watch", where one can hold the separator itself.

    The pattern must capture the separator, so that the parts of such a name can be joined again.
    """
    parts = separator.split(text)
    names, start = [], 0
    while start < len(parts):
        ends = range(min(len(parts), start + 2 * _LONGEST_NAME - 1), start + 1, -2)
        end = next((end for end in ends if is_name("".join(parts[start:end]))), start + 1)
        names.append("".join(parts[start:end]))
        start = end + 1
    return [name for name in names if name]
