"""Two values of one field, written out with their labels, and with the words in which they differ picked out."""

import re
from difflib import SequenceMatcher
from typing import Any

from pydantic import BaseModel

from warsheet.model.base import Json
from warsheet.model.fields import roles_of_type
from warsheet.model.roles import Role, fields_with, parts_of
from warsheet.show.card import Span
from warsheet.show.layout import field_label

_WORD = re.compile(r"[\w+-]+|\s+|.")


def lines_of(model: type[BaseModel], field: str, value: Any) -> list[str]:
    """A line for each entry of a list of parts, and for each line of a text."""
    inner = parts_of(model).get(field)
    if value and field in fields_with(model, Role.UNORDERED):
        value = sorted(value, key=lambda entry: _written(inner, entry).casefold())  # or the order would stand out
    entries = value if inner and value and isinstance(value, list) else [value]
    return [line for entry in entries for line in _written(inner, entry).split("\n") if line.strip()]


def _written(model: type[BaseModel] | None, value: Any) -> str:
    if isinstance(value, list):
        return ("; " if model else ", ").join(_written(model, entry) for entry in value) or "none"
    if isinstance(value, dict) and model:
        return _part(model, value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "nothing" if value is None else str(value)


def _part(model: type[BaseModel], part: Json) -> str:
    roles = roles_of_type(model)
    if roles.is_printed and part["text"]:
        return str(part["text"])
    facts = {
        name: _written(parts_of(model).get(name), value)
        for name, value in part.items()
        if name in roles.compared and name not in roles.read_from and value not in (None, [])
    }
    title = facts.pop("name", None) or facts.pop("text", None)
    labelled = ", ".join(fact if name == "text" else f"{field_label(name)} {fact}" for name, fact in facts.items())
    return f"{title} ({labelled})" if title and labelled else title or labelled


def contrasted(one: list[str], other: list[str], *, whole: bool) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """The words of two values, marked where they differ. Lines that both have are left out, unless `whole`."""
    shared = set(one) & set(other)
    if not whole and set(one) != set(other):
        one, other = ([line for line in lines if line not in shared] or ["nothing more"] for lines in (one, other))
    ours, theirs = (_WORD.findall("\n".join(lines)) for lines in (one, other))
    # Sources set the same words in other capitals, which is no difference.
    folded = [[word.casefold() for word in words] for words in (ours, theirs)]
    steps = SequenceMatcher(None, folded[0], folded[1]).get_opcodes()
    return (
        tuple(Span("".join(ours[start:end]), how != "equal") for how, start, end, _, _ in steps if end > start),
        tuple(Span("".join(theirs[start:end]), how != "equal") for how, _, _, start, end in steps if end > start),
    )
