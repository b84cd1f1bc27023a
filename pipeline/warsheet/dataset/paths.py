"""Paths into a record, as corrections and `explain` write them: `points.0.cost`, `weapons.Power fist.profiles.0`."""

import re
from typing import Any

from warsheet.model.base import Json
from warsheet.names import fold

_STEP = re.compile(r"[^.\[\]]+")


class FieldError(Exception):
    """A path that leads nowhere, or a value that does not belong there."""


def locate(record: Json, path: str) -> tuple[str, Any, Any]:
    """The record's own field that the path starts with, and the container and key of the value that it ends at."""
    steps = _STEP.findall(path)
    if not steps:
        raise FieldError("the field is empty")
    holder: Any = record
    key = _key(holder, steps[0])
    for step in steps[1:]:
        holder = holder[key]
        key = _key(holder, step)
    return steps[0], holder, key


def _key(holder: Any, step: str) -> str | int:
    if isinstance(holder, dict):
        if step not in holder:
            raise FieldError(f"there is no field “{step}”, only {', '.join(holder)}")
        return step
    if not isinstance(holder, list):
        raise FieldError(f"there is nothing below “{holder}” to call “{step}”")
    if step.isdecimal() and int(step) < len(holder):
        return int(step)
    labels = [
        entry.get("name") or entry.get("text") or "" if isinstance(entry, dict) else str(entry) for entry in holder
    ]
    positions = [position for position, label in enumerate(labels) if fold(label) == fold(step)]
    if len(positions) != 1:
        raise FieldError(
            f"{len(positions) or 'no'} entries are called “{step}”; give a position from 0 to {len(holder) - 1}"
        )
    return positions[0]
