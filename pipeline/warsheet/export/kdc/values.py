"""Values as the 40kdc schemas hold them."""

import hashlib
from collections.abc import Iterable
from typing import Literal, NamedTuple

from warsheet.model.base import Json
from warsheet.names import excerpt, title_case

_LONGEST_NAME, _LONGEST_KEYWORD = 128, 64


class DoesNotFit(Exception):
    """A value that the schemas have no place for."""


class Gap(NamedTuple):
    """One entry of the report."""

    what: Literal["unit", "weapon", "value", "convention"]
    field: str
    reason: str


def does_not_fit(name: str, value: Json | None) -> DoesNotFit:
    return DoesNotFit(f"{name} is {excerpt(value['text']) if value else 'not known'}")


def whole_number(entry: Json, name: str, least: float = 0, most: float = float("inf")) -> int:
    number: int | None = (entry[name] or {}).get("number")
    if number is None or not least <= number <= most:
        raise does_not_fit(name, entry[name])
    return number


def stat(entry: Json, name: str) -> int | str:
    """A number, or a roll such as 2D6+1."""
    dice = (entry[name] or {}).get("dice")
    if not dice or dice["bonus"] < 0:
        return whole_number(entry, name)
    count, bonus = dice["count"] if dice["count"] > 1 else "", f"+{dice['bonus']}" if dice["bonus"] else ""
    return f"{count}D{dice['sides']}{bonus}"


def label(name: str, longest: int = _LONGEST_NAME) -> str:
    if not 0 < len(name) <= longest:
        raise DoesNotFit(f"{excerpt(name)} does not have 1 to {longest} characters")
    return name


def keyword_list(keywords: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(label(title_case(keyword), _LONGEST_KEYWORD) for keyword in keywords))


def entity_id(*slugs: str) -> str:
    """An id from these parts. If it is too long or too short for the schemas, it ends in their hash."""
    joined = "-".join(slugs)
    if 1 < len(joined) <= _LONGEST_NAME:
        return joined
    return f"{joined[: _LONGEST_NAME - 9]}-{hashlib.sha256(joined.encode()).hexdigest()[:8]}"
