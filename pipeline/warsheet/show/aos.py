"""Age of Sigmar records as cards."""

from warsheet.model.base import Json
from warsheet.names import title_case
from warsheet.show import layout
from warsheet.show.card import Card, CardBox, CardLine, CardRow, CardSection, CardStats, Names, Term
from warsheet.show.effects import effect_section, read_as
from warsheet.show.faqs import faq_card
from warsheet.show.layout import NAMELESS, NONE
from warsheet.show.restrictions import restriction_section

_MELEE = {"Atk": "attacks", "Hit": "hit", "Wnd": "wound", "Rnd": "rend", "Dmg": "damage"}
_COLUMNS = {"ranged": {"Rng": "range", **_MELEE}, "melee": _MELEE}
_PARTS = {"Used by": "used_by", "Declare": "declare", "Effect": "effect"}
_COSTS = {"spell": "Casting value", "prayer": "Chanting value", "command": "Command points"}
_RULES = {"core": "Core rule", "battle-trait": "Battle trait", "formation": "Formation ability", "lore": "Lore ability"}
_FORMATIONS = {"battle-formation": "Battle formation", "army-of-renown": "Army of Renown", "spearhead": "Spearhead"}
_PROFILE_FIELDS = ("unit_size", "base_sizes", "reinforceable", "notes")


def warscroll(unit: Json, names: Names) -> Card:
    keywords = layout.listing("Keywords", unit["keywords"])
    factions = layout.listing("Faction keywords", unit["faction_keywords"])
    sections = (
        *layout.weapon_sections(unit["weapons"], (_weapons(unit, kind) for kind in _COLUMNS)),
        _abilities(unit["abilities"]),
        CardSection("Battle profile", _PROFILE_FIELDS, _battle_profile(unit), place="side"),
        CardSection("Regiment", ("regiment_options", "regiment_slots"), _regiment_lines(unit, names), place="side"),
        restriction_section(unit),
        layout.price_section(unit["points"]),
        CardSection("Description", ("description",), layout.texts(unit["description"]), place="side"),
        CardSection("Weapon options", ("weapon_options",), tuple(map(_weapon_option, unit["weapon_options"] or ()))),
        layout.keyword_section("Keywords", "keywords", keywords, unit),
        layout.keyword_section("Faction keywords", "faction_keywords", factions, unit),
    )
    stat_lines = tuple(map(_stat_line, unit["models"] or ()))
    return Card(
        "Warscroll", sections, layout.unit_labels(unit), layout.lowest_price(unit["points"]), "plain", stat_lines
    )


def _stat_line(model: Json) -> CardStats:
    def printed(*fields: str) -> tuple[tuple[str, str], ...]:
        return tuple((field.capitalize(), model[field]["text"]) for field in fields if model[field])

    last, other = ("control", "banishment") if model["control"] else ("banishment", "control")
    return CardStats(None, printed("move", "health", "save", last), printed(other, "ward", "discipline"))


def _weapons(unit: Json, kind: str) -> CardSection:
    rows = tuple(
        CardRow(
            weapon["name"] + " (battle damaged)" * bool(weapon["battle_damage"]),
            tuple(profile[field]["text"] if profile[field] else "?" for field in _COLUMNS[kind].values()),
            tuple(Term(ability["text"], ability["rule"]) for ability in profile["abilities"]),
        )
        for weapon in unit["weapons"] or ()
        if weapon["kind"] == kind
        for profile in weapon["profiles"]
    )
    return CardSection(f"{kind.capitalize()} weapons", (), columns=tuple(_COLUMNS[kind]), rows=rows)


def _battle_profile(unit: Json) -> tuple[CardLine, ...]:
    bases = (
        f"{base['size']} ({base['model']})" if base["model"] else base["size"] for base in unit["base_sizes"] or ()
    )
    facts = {
        "Unit size": unit["unit_size"] and str(unit["unit_size"]),
        "Base size": ", ".join(bases),
        "Can be reinforced": {True: "Yes", False: "No", None: None}[unit["reinforceable"]],
        "Notes": unit["notes"],
    }
    return tuple(CardLine(label, text) for label, text in facts.items() if text)


def _regiment_lines(unit: Json, names: Names) -> tuple[CardLine, ...]:
    """Who can join the hero's regiment, and whose it can join. Release 0.1 wrote `regiment_options` alone."""
    slots = unit["regiment_slots"] or [{"text": text, "status": None} for text in unit["regiment_options"] or ()]
    options = tuple(CardLine(text=slot["text"], marks=layout.status_marks(slot), bullet=True) for slot in slots)
    heroes = layout.links(names, *unit["joins_heroes"] or ())
    return (
        *(NONE if unit["regiment_options"] == [] else options),
        *layout.listing("Joins another as", unit["joins_as"]),
        *([CardLine("Can join", terms=heroes)] if heroes else []),
    )


def _weapon_option(option: Json) -> CardLine:
    """What the data makes of an option. Its printed sentence is on the card already, in the description."""
    if option["status"] != "parsed":
        return CardLine(text=option["text"], marks=layout.status_marks(option), bullet=True)
    some = f"{option['models']} in {option['per_models']}" if option["per_models"] else option["models"]
    who = "The champion" if option["champion"] else f"{some} of the models" if some else "Each model"
    barred = " (not the champion)" * (option["champion"] is False)
    instead = f", instead of {' plus '.join(option['replaces'])}" if option["replaces"] else ""
    choices = " or ".join(" plus ".join(choice["items"]) for choice in option["choices"])
    return CardLine(
        text=f"{who}{barred} {'must' if option['required'] else 'can'} take{instead}: {choices}", bullet=True
    )


def _box(ability: Json) -> CardBox:
    timing, cost = ability["timing"] or {}, ability["cost"]
    parts = tuple(CardLine(label, ability[field]) for label, field in _PARTS.items() if ability[field])
    return CardBox(
        None,
        timing.get("text") or layout.as_label(timing.get("kind")),
        next(iter(timing.get("phases", ())), "plain"),
        cost and f"{_COSTS.get(cost['kind']) or layout.as_label(cost['kind']) or 'Cost'} {cost['value']['text']}",
        None,
        parts + layout.listing("Keywords", ability["keywords"]),
        layout.status_marks(timing, "timing"),
    )


def _named_box(ability: Json) -> CardBox:
    box = _box(ability)
    marks = box.marks if ability["name"] else (NAMELESS, *box.marks)
    return box._replace(
        name=ability["name"], flavour=ability["flavour"], lines=box.lines + read_as(ability), marks=marks
    )


def _abilities(abilities: list[Json] | None) -> CardSection:
    boxes = tuple(map(_named_box, abilities or ()))
    return CardSection("Abilities", ("abilities",), NONE if abilities == [] else (), boxes=boxes)


def _sole_ability(ability: Json, text: str | None, fields: tuple[str, ...]) -> CardSection:
    """A rule's or enhancement's box. `text` repeats Declare and Effect, so it is shown only where they are absent."""
    box = _box(ability)
    lines = () if any(ability[field] for field in _PARTS.values()) else layout.texts(text)
    if box.timing or box.cost or box.lines:
        return CardSection(None, fields, boxes=(box._replace(lines=lines + box.lines),))
    return CardSection(None, fields, lines)


def rule(record: Json, names: Names) -> Card:
    section = _sole_ability(record, record["text"], ("text", "timing", "cost", "keywords", *_PARTS.values()))
    labels = layout.terms([record["number"], "Example only" if record["example"] else None])
    owners = layout.links(names, record["formation"], record["lore"])
    return Card(_RULES.get(record["kind"], "Rule"), (section, effect_section(record)), owners + labels)


def enhancement(record: Json, names: Names) -> Card:
    sections = (
        layout.text_section(record, "bearer", "Bearer", layout.status_marks(record["bearer_keywords"], "keywords")),
        _sole_ability(record["ability"], record["text"], ("text", "ability")),
        effect_section(record),
        restriction_section(record),
    )
    labels = layout.links(names, record["formation"]) + layout.terms([record["category"], record["table"]])
    return Card("Enhancement", sections, labels, layout.points(record["cost"]))


def formation(record: Json, names: Names) -> Card:
    return Card(_FORMATIONS[record["kind"]], (layout.text_section(record, "text"),), cost=layout.points(record["cost"]))


def lore(record: Json, names: Names) -> Card:
    kind = f"{record['kind'].capitalize()} lore"
    owner = layout.links(names, record["formation"])
    return Card(kind, (layout.text_section(record, "text"),), owner, layout.points(record["cost"]))


def _regiment_unit(line: Json) -> CardLine:
    printed = Term(f"{line['count'] or ''} {line['text']}".strip(), line["id"])
    return CardLine(terms=(printed,), marks=layout.status_marks(line), bullet=True)


def regiment(record: Json, names: Names) -> Card:
    units = tuple(map(_regiment_unit, record["units"] or ()))
    factions = (title_case(faction.replace("-", " ")) for faction in record["factions"] or ())
    sections = (
        CardSection("Organisation", ("units",), units),
        CardSection("Inclusion", ("factions",), layout.listing("Can be taken by", factions)),
        _abilities(record["abilities"]),
        layout.text_section(record, "notes", "Notes"),
    )
    book = layout.terms([layout.book_label(record["book"])])
    return Card("Regiment of Renown", sections, book, layout.points(record["cost"]))


def fragment(record: Json, names: Names) -> Card:
    if record["ability"]:
        return layout.fragment_card(
            record, _sole_ability(record["ability"], record["text"], ("text", "ability")), names
        )
    return layout.fragment_card(record, layout.text_section(record, "text"), names)


LAYOUTS = {
    "fragments": fragment,
    "faqs": faq_card,
    "units": warscroll,
    "rules": rule,
    "enhancements": enhancement,
    "formations": formation,
    "lores": lore,
    "regiments": regiment,
}
