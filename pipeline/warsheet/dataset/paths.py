"""Paths into a record, as corrections and `explain` write them: `points.0.cost`, `weapons.Power fist.profiles.0`."""

import re
from typing import Any, NamedTuple

from pydantic import BaseModel

from warsheet.model.base import Json
from warsheet.model.files import type_of
from warsheet.model.roles import parts_of
from warsheet.names import fold

_STEP = re.compile(r"[^.\[\]]+")


class FieldError(Exception):
    """A path that leads nowhere, or a value that does not belong there."""


class Spot(NamedTuple):
    """Where a path ends."""

    top: str  # the record's own field that it starts with
    holder: Any
    key: Any
    within: list[type[BaseModel]]  # the types of the record and of each part that it leads through
    part: type[BaseModel] | None  # the type of the part, or of the parts, that it ends at


def spot_of(model: type[BaseModel], record: Json, path: str) -> Spot:
    steps = _STEP.findall(path)
    if not steps:
        raise FieldError("the field is empty")
    found: Any = record
    within: list[type[BaseModel]] = []
    part: type[BaseModel] | None = model
    for step in steps:
        holder, key = found, _key(found, step)
        if part and isinstance(key, str):
            within.append(part)
            part = parts_of(part).get(key)
        found = holder[key]
    return Spot(steps[0], holder, key, within, part)


def entry_label(entry: Any) -> str:
    """What a path calls an entry of a list."""
    return str(entry.get("name") or entry.get("text") or "" if isinstance(entry, dict) else entry)


def locate(record: Json, path: str) -> tuple[str, Any, Any]:
    """The record's own field that the path starts with, and the container and key of the value that it ends at."""
    return spot_of(type_of(record["id"]), record, path)[:3]


def _key(holder: Any, step: str) -> str | int:
    if isinstance(holder, dict):
        if step not in holder:
            raise FieldError(f"there is no field “{step}”, only {', '.join(holder)}")
        return step
    if not isinstance(holder, list):
        raise FieldError(f"there is nothing below “{holder}” to call “{step}”")
    if step.isdecimal() and int(step) < len(holder):
        return int(step)
    positions = [position for position, entry in enumerate(holder) if fold(entry_label(entry)) == fold(step)]
    if len(positions) != 1:
        raise FieldError(
            f"{len(positions) or 'no'} entries are called “{step}”; give a position from 0 to {len(holder) - 1}"
        )
    return positions[0]
