"""Each piece of rules text as a passage that can be read, and cited, alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from warsheet.dataset.store import records_of
from warsheet.games import GAMES
from warsheet.model.base import Json
from warsheet.names import slug

_STRATAGEM = {"when": "WHEN", "target": "TARGET", "effect": "EFFECT", "restrictions": "RESTRICTIONS"}
_BOX = {"used_by": "Used By", "declare": "Declare", "effect": "Effect"}
_NOTES = {"description": "Description", "notes": "Notes", "composition_notes": "Composition", "option_notes": "Options"}
_SHARED = ("core", "faction")


class Passage(NamedTuple):
    id: str
    record: Json
    field: str  # the record's field that the text comes from
    kind: str
    name: str | None
    owner: str | None  # the name of its unit, regiment, detachment, lore or formation
    text: str | None

    def title(self, content: Json) -> str:
        faction = content["faction"]["name"] if content["faction"] else None
        return " › ".join(filter(None, (GAMES[content["game"]].title, faction, self.owner, self.name)))


def names_by_id(files: list[Json]) -> dict[str, str | None]:
    return {record["id"]: record.get("name") for content in files for _, record in records_of(content)}


def passages_of(content: Json, names: Mapping[str, str | None], has_text: bool) -> Iterator[Passage]:
    """In a dataset without text, a passage still tells that the rule exists."""
    return (passage for passage in _of_file(content, names) if passage.text or not has_text)


def _of_file(content: Json, names: Mapping[str, str | None]) -> Iterator[Passage]:
    for kind, record in records_of(content):
        if kind in ("units", "regiments"):
            yield from _of_card(record)
        elif kind in ("rules", "enhancements", "stratagems") or record.get("text"):
            owner = record.get("detachment") or record.get("lore") or record.get("formation")
            field, text = ("effect", _stratagem(record)) if kind == "stratagems" else ("text", _rule(record))
            yield Passage(record["id"], record, field, kind[:-1], record.get("name"), names.get(owner or ""), text)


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
        yield Passage(f"{card['id']}#{anchor}", card, field, kind, name, card["name"], text)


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
