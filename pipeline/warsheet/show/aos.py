"""Age of Sigmar records as cards."""

from warsheet.model.base import Json
from warsheet.names import title_case
from warsheet.show import card
from warsheet.show.card import NAMELESS, NONE, Box, Card, Entry, Names, Row, Section, StatLine, Term

_MELEE = {"Atk": "attacks", "Hit": "hit", "Wnd": "wound", "Rnd": "rend", "Dmg": "damage"}
_COLUMNS = {"ranged": {"Rng": "range", **_MELEE}, "melee": _MELEE}
_PARTS = {"Used by": "used_by", "Declare": "declare", "Effect": "effect"}
_COSTS = {"spell": "Casting value", "prayer": "Chanting value", "command": "Command points"}
_RULES = {"core": "Core rule", "battle-trait": "Battle trait", "formation": "Formation ability", "lore": "Lore ability"}
_FORMATIONS = {"battle-formation": "Battle formation", "army-of-renown": "Army of Renown", "spearhead": "Spearhead"}
_PROFILE_FIELDS = ("unit_size", "base_sizes", "reinforceable", "notes")


def warscroll(unit: Json, names: Names) -> Card:
    keywords = card.listing("Keywords", unit["keywords"])
    factions = card.listing("Faction keywords", unit["faction_keywords"])
    sections = (
        *card.weapon_sections(unit["weapons"], (_weapons(unit, kind) for kind in _COLUMNS)),
        _abilities(unit["abilities"]),
        Section("Battle profile", _PROFILE_FIELDS, _battle_profile(unit), place="side"),
        Section("Regiment", ("regiment_options", "regiment_slots"), _regiment_entries(unit, names), place="side"),
        card.price_section(unit["points"]),
        Section("Description", ("description",), card.texts(unit["description"]), place="side"),
        Section("Weapon options", ("weapon_options",), tuple(map(_weapon_option, unit["weapon_options"] or ()))),
        card.keyword_section("Keywords", "keywords", keywords, unit),
        card.keyword_section("Faction keywords", "faction_keywords", factions, unit),
    )
    stat_lines = tuple(map(_stat_line, unit["models"] or ()))
    return Card("Warscroll", sections, card.unit_labels(unit), card.lowest_price(unit["points"]), "plain", stat_lines)


def _stat_line(model: Json) -> StatLine:
    def printed(*fields: str) -> tuple[tuple[str, str], ...]:
        return tuple((field.capitalize(), model[field]["text"]) for field in fields if model[field])

    last, other = ("control", "banishment") if model["control"] else ("banishment", "control")
    return StatLine(None, printed("move", "health", "save", last), printed(other, "ward", "discipline"))


def _weapons(unit: Json, kind: str) -> Section:
    rows = tuple(
        Row(
            weapon["name"] + " (battle damaged)" * bool(weapon["battle_damage"]),
            tuple(profile[field]["text"] if profile[field] else "?" for field in _COLUMNS[kind].values()),
            tuple(Term(ability["text"], ability["rule"]) for ability in profile["abilities"]),
        )
        for weapon in unit["weapons"] or ()
        if weapon["kind"] == kind
        for profile in weapon["profiles"]
    )
    return Section(f"{kind.capitalize()} weapons", (), columns=tuple(_COLUMNS[kind]), rows=rows)


def _battle_profile(unit: Json) -> tuple[Entry, ...]:
    bases = (
        f"{base['size']} ({base['model']})" if base["model"] else base["size"] for base in unit["base_sizes"] or ()
    )
    facts = {
        "Unit size": unit["unit_size"] and str(unit["unit_size"]),
        "Base size": ", ".join(bases),
        "Can be reinforced": {True: "Yes", False: "No", None: None}[unit["reinforceable"]],
        "Notes": unit["notes"],
    }
    return tuple(Entry(label, text) for label, text in facts.items() if text)


def _regiment_entries(unit: Json, names: Names) -> tuple[Entry, ...]:
    """A dataset of release 0.1 has the options, but no slots."""
    slots = unit["regiment_slots"] or [{"text": text, "status": None} for text in unit["regiment_options"] or ()]
    options = tuple(Entry(text=slot["text"], marks=card.status_marks(slot), bullet=True) for slot in slots)
    heroes = card.links(names, *unit["joins_heroes"] or ())
    return (
        *(NONE if unit["regiment_options"] == [] else options),
        *card.listing("Joins another as", unit["joins_as"]),
        *([Entry("Can join", terms=heroes)] if heroes else []),
    )


def _weapon_option(option: Json) -> Entry:
    """The description has the sentence, so this shows what the data makes of it."""
    if option["status"] != "parsed":
        return Entry(text=option["text"], marks=card.status_marks(option), bullet=True)
    some = f"{option['models']} in {option['per_models']}" if option["per_models"] else option["models"]
    who = "The champion" if option["champion"] else f"{some} of the models" if some else "Each model"
    barred = " (not the champion)" * (option["champion"] is False)
    instead = f", instead of {' plus '.join(option['replaces'])}" if option["replaces"] else ""
    choices = " or ".join(" plus ".join(choice["items"]) for choice in option["choices"])
    return Entry(text=f"{who}{barred} {'must' if option['required'] else 'can'} take{instead}: {choices}", bullet=True)


def _box(ability: Json) -> Box:
    timing, cost = ability["timing"] or {}, ability["cost"]
    parts = tuple(Entry(label, ability[field]) for label, field in _PARTS.items() if ability[field])
    return Box(
        None,
        timing.get("text") or card.spelt(timing.get("kind")),
        next(iter(timing.get("phases", ())), "plain"),
        cost and f"{_COSTS.get(cost['kind']) or card.spelt(cost['kind']) or 'Cost'} {cost['value']['text']}",
        None,
        parts + card.listing("Keywords", ability["keywords"]),
        card.status_marks(timing, "timing"),
    )


def _named_box(ability: Json) -> Box:
    box = _box(ability)
    marks = box.marks if ability["name"] else (NAMELESS, *box.marks)
    return box._replace(name=ability["name"], flavour=ability["flavour"], marks=marks)


def _abilities(abilities: list[Json] | None) -> Section:
    boxes = tuple(map(_named_box, abilities or ()))
    return Section("Abilities", ("abilities",), NONE if abilities == [] else (), boxes=boxes)


def _sole_ability(ability: Json, text: str | None, fields: tuple[str, ...]) -> Section:
    """An ability's `text` repeats its parts, so it is shown only for a rule that has none."""
    box = _box(ability)
    entries = () if any(ability[field] for field in _PARTS.values()) else card.texts(text)
    if box.timing or box.cost or box.entries:
        return Section(None, fields, boxes=(box._replace(entries=entries + box.entries),))
    return Section(None, fields, entries)


def rule(record: Json, names: Names) -> Card:
    section = _sole_ability(record, record["text"], ("text", "timing", "cost", "keywords", *_PARTS.values()))
    labels = card.terms([record["number"], "Example only" if record["example"] else None])
    owners = card.links(names, record["formation"], record["lore"])
    return Card(_RULES.get(record["kind"], "Rule"), (section,), owners + labels)


def enhancement(record: Json, names: Names) -> Card:
    sections = (
        card.passage(record, "bearer", "Bearer", card.status_marks(record["bearer_keywords"], "keywords")),
        _sole_ability(record["ability"], record["text"], ("text", "ability")),
    )
    labels = card.links(names, record["formation"]) + card.terms([record["category"], record["table"]])
    return Card("Enhancement", sections, labels, card.points(record["cost"]))


def formation(record: Json, names: Names) -> Card:
    return Card(_FORMATIONS[record["kind"]], (card.passage(record, "text"),), cost=card.points(record["cost"]))


def lore(record: Json, names: Names) -> Card:
    kind = f"{record['kind'].capitalize()} lore"
    owner = card.links(names, record["formation"])
    return Card(kind, (card.passage(record, "text"),), owner, card.points(record["cost"]))


def _regiment_unit(line: Json) -> Entry:
    printed = Term(f"{line['count'] or ''} {line['text']}".strip(), line["id"])
    return Entry(terms=(printed,), marks=card.status_marks(line), bullet=True)


def regiment(record: Json, names: Names) -> Card:
    units = tuple(map(_regiment_unit, record["units"] or ()))
    factions = (title_case(faction.replace("-", " ")) for faction in record["factions"] or ())
    sections = (
        Section("Organisation", ("units",), units),
        Section("Inclusion", ("factions",), card.listing("Can be taken by", factions)),
        _abilities(record["abilities"]),
        card.passage(record, "notes", "Notes"),
    )
    book = card.terms([record["book"] and record["book"]["name"]])
    return Card("Regiment of Renown", sections, book, card.points(record["cost"]))


LAYOUTS = {
    "units": warscroll,
    "rules": rule,
    "enhancements": enhancement,
    "formations": formation,
    "lores": lore,
    "regiments": regiment,
}
