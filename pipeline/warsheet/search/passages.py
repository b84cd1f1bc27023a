"""Each piece of rules text as a passage that can be read, and cited, alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warsheet.model.base import Json
from warsheet.model.fields import roles_of
from warsheet.names import id_kind, slug

_STRATAGEM = {"when": "WHEN", "target": "TARGET", "effect": "EFFECT", "restrictions": "RESTRICTIONS"}
_BOX = {"used_by": "Used By", "declare": "Declare", "effect": "Effect"}
_NOTES = {"description": "Description", "notes": "Notes", "composition_notes": "Composition", "option_notes": "Options"}
_SHARED = ("core", "faction")


class Passage(NamedTuple):
    """A record's own text, or that of one part of a unit's card."""

    id: str
    field: str  # the record's field that the text comes from
    kind: str
    name: str | None
    text: str | None


def passages_of(record: Json) -> Iterator[Passage]:
    """The parts of a unit or regiment, or else the record's one passage. Its text is None if the record has none."""
    kind = id_kind(record["id"])
    if "abilities" in record:
        yield from _of_card(record)
    elif kind == "stratagem":
        yield Passage(record["id"], "effect", kind, record["name"], _stratagem(record))
    elif kind == "faq":
        yield Passage(record["id"], "text", kind, record["name"], _prose(record))
    elif "text" in record:
        yield Passage(record["id"], "text", kind, record["name"], _rule(record))
    else:
        yield Passage(record["id"], "name", kind, record["name"], _prose(record))


def _parts_of_card(card: Json) -> list[tuple[str, str, str | None, str | None]]:
    """Each text's field, kind, name and words."""
    # A shared rule is a record, and so a passage, of its own.
    own = (ability for ability in card["abilities"] or () if ability.get("text") or ability["kind"] not in _SHARED)
    parts = [("abilities", "ability", ability["name"], _rule(ability)) for ability in own]
    if damaged := card.get("damaged"):
        bracket = f": {damaged['minimum']}-{damaged['maximum']} wounds remaining" if damaged["maximum"] else ""
        parts.append(("damaged", "damaged", f"Damaged{bracket}", damaged["text"]))
    parts += [
        (field, field, field.title(), card[field]["text"]) for field in ("transport", "leader") if card.get(field)
    ]
    options = "\n\n".join(option["text"] for option in card.get("options") or () if option["text"])
    parts += [("options", "options", "Wargear options", options)] if options else []
    return parts + [(field, "note", name, card[field]) for field, name in _NOTES.items() if card.get(field)]


def _of_card(card: Json) -> Iterator[Passage]:
    seen: Counter[str] = Counter()
    for field, kind, name, text in _parts_of_card(card):
        anchor = f"{kind}/{slug(name or 'unnamed')}" if kind in ("ability", "note") else kind
        seen[anchor] += 1
        anchor += f"/{seen[anchor]}" if seen[anchor] > 1 else ""
        yield Passage(f"{card['id']}#{anchor}", field, kind, name, text)


def _labelled(entry: Json, labels: Mapping[str, str]) -> list[str]:
    return [f"{label}: {entry[field]}" for field, label in labels.items() if entry.get(field)]


def _with_heading(heading: list[str | None], body: list[str]) -> str | None:
    return "\n\n".join(filter(None, [*heading, *body])) if body else None


def _stratagem(record: Json) -> str | None:
    return _with_heading([None if record["cost"] is None else f"{record['cost']}CP"], _labelled(record, _STRATAGEM))


def _rule(entry: Json) -> str | None:
    """A rule, enhancement or ability, with what its box prints around the text."""
    box = entry.get("ability") or entry
    body = _labelled(box, _BOX) or ([entry["text"]] if entry.get("text") else [])
    heading = [entry.get("bearer"), entry.get("attachment"), (box.get("timing") or {}).get("text")]
    if isinstance(entry.get("cost"), int):
        heading.insert(0, f"{entry['cost']} points")
    if isinstance(cost := box.get("cost"), dict):
        heading.append(f"{(cost['kind'] or 'cost').capitalize()}: {cost['value']['text']}")
    if body and box.get("keywords"):
        body.append(f"Keywords: {', '.join(box['keywords'])}")
    return _with_heading(heading, body)


def _prose(record: Json) -> str | None:
    """Every field that the model marks as rules text or a note, for a record that has no one `text`."""
    roles = roles_of(record)
    texts = (record[field] for field in roles.compared if field in roles.worded)
    return "\n\n".join(text for text in texts if isinstance(text, str)) or None
