"""All that a 40k datasheet says of its models, their wargear and their prices."""

import re
from typing import TypedDict

from warsheet.model.drafts import DatasheetDraft, OptionLine
from warsheet.model.wargear import CompositionLine, Loadout, Option, Price
from warsheet.normalise.composition import composition
from warsheet.normalise.context import Context
from warsheet.normalise.option_lines import group_options
from warsheet.normalise.prices import prices

_OFFER = re.compile(r"[^:]{1,160} can be equipped with ")


class WargearFields(TypedDict):
    composition: list[CompositionLine] | None
    composition_notes: str | None
    loadouts: list[Loadout] | None
    options: list[Option] | None
    option_notes: str | None
    points: list[Price] | None


def wargear_fields(draft: DatasheetDraft, context: Context) -> WargearFields:
    """Each loadout and option is one text here. `derive` reads them."""
    sentences, notes = _mended_loadouts(draft)
    offers = [text for text in sentences if _OFFER.match(text)]  # an option that stands among the loadouts
    grouped = group_options(draft.options or tuple(map(OptionLine, offers)))
    printed = {option.rstrip(".") for option in grouped.options}
    loadouts = [text for text in (*sentences, *grouped.loadouts) if text.rstrip(".") not in printed]
    return {
        "composition": composition(draft.composition or ()) or None,
        "composition_notes": notes,
        "loadouts": list(map(unread_loadout, loadouts)) or (None if draft.loadouts is None else []),
        "options": list(map(unread_option, grouped.options)) or (None if draft.options is None else []),
        "option_notes": "\n\n".join(grouped.notes) or None,
        "points": prices(draft.points, context) if draft.points else None,
    }


def unread_loadout(text: str) -> Loadout:
    return Loadout(text=text, status="unparsed", models=None, count=None, others=False, items=[])


def unread_option(text: str) -> Option:
    return Option(text=text, status="unparsed")


def _mended_loadouts(draft: DatasheetDraft) -> tuple[list[str], str | None]:
    """The loadouts and the notes. After a line break in its list, the rest of a loadout looks like a note."""
    sentences, notes = list(draft.loadouts or ()), draft.composition_notes
    if sentences and notes and sentences[-1].endswith(";"):
        rest, _, notes = notes.partition("\n\n")
        sentences[-1] += f" {rest}"
    return sentences, notes or None
