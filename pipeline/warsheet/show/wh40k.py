"""Warhammer 40,000 records as cards."""

from collections.abc import Iterator
from itertools import groupby

from warsheet.model.base import Json
from warsheet.names import fold
from warsheet.show import card
from warsheet.show.card import LOST_NAME, NAMELESS, NONE, Card, Entry, Mark, Names, Row, Section, StatLine, Term

_STATS = {"M": "move", "T": "toughness", "SV": "save", "W": "wounds", "LD": "leadership", "OC": "objective_control"}
_PROFILE = ("range", "attacks", "skill", "strength", "armour_penetration", "damage")
_ATTACKS = ("ranged", "melee", "psychic")
_RELATED = {"Stratagems": "stratagems", "Enhancements": "enhancements", "Detachment rules": "detachment_rules"}
_TURNS = {"your": "your ", "opponent": "opponent’s ", "either": ""}
_RULES = {"core": "Core rule", "army": "Army rule", "detachment": "Detachment rule", "other": "Rule"}


def datasheet(unit: Json, names: Names) -> Card:
    factions = card.listing("Faction keywords", unit["faction_keywords"]) + card.listing("Chapter", [unit["chapter"]])
    sections = (
        *card.weapon_sections(unit["weapons"], _weapon_tables(unit["weapons"])),
        Section("Wargear options", ("options", "option_notes"), _options(unit)),
        *_attachments(unit),
        *_abilities(unit["abilities"]),
        *_drones(unit["drones"] or []),
        *_damage_and_transport(unit),
        Section("Unit composition", ("composition", "loadouts", "composition_notes"), _makeup(unit), place="side"),
        card.price_section(unit["points"]),
        card.keyword_section("Keywords", "keywords", _keywords(unit), unit),
        card.keyword_section("Faction keywords", "faction_keywords", factions, unit),
    )
    models = unit["models"] or ()
    return Card(
        "Datasheet",
        sections,
        card.unit_labels(unit) + card.terms(["No enhancements" if unit["enhanceable"] is False else None]),
        card.lowest_price(unit["points"]),
        stat_lines=tuple(_stat_line(model, _users(unit, place)) for place, model in enumerate(models)),
        marks=tuple(mark for model in models for mark in card.status_marks(model["invulnerable_against"], "save note")),
        related=tuple((title, unit[field]) for title, field in _RELATED.items() if unit[field]),
    )


def _users(unit: Json, place: int) -> list[str]:
    """The models of the composition that have a stat line, on a card with several."""
    names = [link["model"] for link in unit["stat_line_links"] or () if link["stat_line"] == place]
    return names if len(unit["models"]) > 1 else []


def _conditional_save(saves: Json | None) -> str | None:
    if not saves or saves["status"] != "parsed":
        return None
    return "Read as: " + ", ".join(f"{saves[kind]['text']} against {kind}" for kind in _ATTACKS if saves[kind])


def _stat_line(model: Json, users: list[str]) -> StatLine:
    save, condition = model["invulnerable_save"], model["invulnerable_save_condition"]
    is_evident = [fold(name) for name in users] in ([], [fold(model["name"] or "")])
    notes = (
        None if is_evident else f"For: {', '.join(users)}",
        model["base_size"] and f"Base: {model['base_size']}",
        model["base_size_note"],
        condition and f"Invulnerable save: {condition}",
        _conditional_save(model["invulnerable_against"]),
    )
    stats = tuple((label, model[field]["text"]) for label, field in _STATS.items())
    return StatLine(model["name"], stats, (("INV", save["text"]),) if save else (), tuple(filter(None, notes)))


def _weapon_tables(weapons: list[Json] | None) -> list[Section]:
    return [_weapons(weapons or [], "ranged", "BS"), _weapons(weapons or [], "melee", "WS")]


def _drones(drones: list[Json]) -> Iterator[Section]:
    """Each drone, then the weapons that they give."""
    entries = tuple(
        Entry(
            terms=(
                Term(drone["name"], drone["rule"]),
                *card.terms(f"with {w['name']}" for w in drone["weapons"] or ()),
            ),
            marks=card.status_marks(drone),
            bullet=True,
        )
        for drone in drones
    )
    weapons = {weapon["name"]: weapon for drone in drones for weapon in drone["weapons"] or ()}
    for table in _weapon_tables(list(weapons.values())):
        yield table._replace(title=f"Drones’ {(table.title or '').lower()}")
    yield Section("Drones", ("drones",), entries, place="side")


def _weapons(weapons: list[Json], kind: str, skill: str) -> Section:
    rows = tuple(
        Row(
            " – ".join(filter(None, [weapon["name"], profile["name"], profile["roll"] and f"on {profile['roll']}"])),
            tuple(profile[field]["text"] for field in _PROFILE),
            tuple(Term(ability["text"], ability["rule"]) for ability in profile["abilities"]),
        )
        for weapon in weapons
        if weapon["kind"] == kind
        for profile in weapon["profiles"]
    )
    return Section(f"{kind.capitalize()} weapons", (), columns=("Range", "A", skill, "S", "AP", "D"), rows=rows)


def _items(items: list[Json]) -> str:
    """Not in the card's own wording, which a site without text must not rebuild."""
    return " plus ".join(
        f"{item['name']} (×{item['count']})" if (item["count"] or 1) > 1 else item["name"] for item in items
    )


def _option_outline(option: Json) -> str:
    """What can be said of an option in a dataset that has no text."""
    choices = " or ".join(
        _items(choice["items"]) + (f" for {_items(choice['replaces'])}" if choice["replaces"] else "")
        for choice in option["choices"]
    )
    return f"Instead of {_items(option['replaces'])}, take: {choices}" if option["replaces"] else f"Add: {choices}"


def _sentence_marks(sentence: Json, items: list[Json]) -> tuple[Mark, ...]:
    slips = dict.fromkeys(f"“{item['inferred_from']}” as {item['name']}" for item in items if item["inferred_from"])
    return (*card.status_marks(sentence), *(Mark("note", "inferred", f"Read {slip}.") for slip in slips))


def _option(option: Json) -> Entry:
    items = [*option["replaces"], *(item for choice in option["choices"] for item in choice["items"])]
    return Entry(text=option["text"] or _option_outline(option), marks=_sentence_marks(option, items), bullet=True)


def _options(unit: Json) -> tuple[Entry, ...]:
    entries = tuple(map(_option, unit["options"] or ()))
    return entries + card.texts(unit["option_notes"]) or (NONE if unit["options"] == [] else ())


def _makeup(unit: Json) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    for _, lines in groupby(unit["composition"] or (), lambda line: line["alternative"]):
        entries += card.texts("or" if entries else None)
        entries += (Entry(text=line["text"], marks=card.status_marks(line), bullet=True) for line in lines)
    for loadout in unit["loadouts"] or ():
        text = loadout["text"] or f"{', '.join(loadout['models'] or ['Equipment'])}: {_items(loadout['items'])}"
        entries.append(Entry(text=text, marks=_sentence_marks(loadout, loadout["items"])))
    return (*entries, *card.texts(unit["composition_notes"]))


def _ability(ability: Json) -> Entry:
    return Entry(ability["name"] or LOST_NAME, ability["text"], marks=() if ability["name"] else (NAMELESS,))


def _abilities(abilities: list[Json] | None) -> Iterator[Section]:
    kinds: dict[str, list[Json]] = {}
    for ability in abilities or ():
        kinds.setdefault(ability["kind"], []).append(ability)
    shared = tuple(
        Entry(kind.capitalize(), terms=tuple(Term(each["name"] or LOST_NAME, each["rule"]) for each in kinds[kind]))
        for kind in ("core", "faction")
        if kind in kinds
    )
    own = tuple(map(_ability, kinds.get("unit", ())))
    yield Section("Abilities", ("abilities",), NONE if abilities == [] else shared + own, place="side")
    yield from (section._replace(continues=("abilities",)) for section in _further_abilities(kinds))


def _further_abilities(kinds: dict[str, list[Json]]) -> Iterator[Section]:
    yield Section("Wargear abilities", (), tuple(map(_ability, kinds.get("wargear", ()))), place="side")
    yield Section("Weapon abilities", (), tuple(map(_ability, kinds.get("weapon", ()))))
    for title, group in groupby(kinds.get("selectable", ()), lambda ability: ability["section"]):
        yield Section(title or "Selectable abilities", (), tuple(map(_ability, group)))
    for ability in kinds.get("special", ()):
        entry = _ability(ability)._replace(label=None)
        yield Section(ability["name"] or "Special rule", (), (entry,))


def _damage_and_transport(unit: Json) -> Iterator[Section]:
    if damaged := unit["damaged"]:
        wounds = f": {damaged['minimum']}-{damaged['maximum']} wounds remaining" if damaged["maximum"] else ""
        yield Section(f"Damaged{wounds}", ("damaged",), (Entry(text=damaged["text"]),), place="side")
    if transport := unit["transport"]:
        text = transport["text"] or (transport["capacity"] and f"Capacity: {transport['capacity']}")
        entries = (Entry(text=text or None), *_passengers(transport))
        yield Section("Transport", ("transport",), entries)


def _passengers(transport: Json) -> tuple[Entry, ...]:
    if not (test := transport["passengers"]):
        return ()
    bulky = (f"{' or '.join(bulk['keywords'])} counts as {bulk['space']}" for bulk in transport["bulky"] or ())
    return (Entry("Read as", "; ".join([card.keyword_test(test), *bulky]), marks=card.status_marks(test, "keywords")),)


def _units(label: str | None, units: list[Json] | None) -> tuple[Entry, ...]:
    return (Entry(label, terms=tuple(Term(unit["name"], unit["id"]) for unit in units)),) if units else ()


def _attachments(unit: Json) -> Iterator[Section]:
    if leader := unit["leader"]:
        joined = (entry._replace(separator=" or ") for entry in _units("Can be attached to", leader["units"]))
        yield Section(leader["role"].capitalize(), ("leader",), (*joined, *card.texts(leader["text"])))
    yield Section("Led by", ("led_by",), _units(None, unit["led_by"]))
    yield Section("Supported by", ("supported_by",), _units(None, unit["supported_by"]))


def _keywords(unit: Json) -> tuple[Entry, ...]:
    groups = unit["model_keywords"] or ()
    placed = {keyword for group in groups for keyword in group["keywords"]}
    return (
        *card.listing("Keywords", (keyword for keyword in unit["keywords"] or () if keyword not in placed)),
        *(entry for group in groups for entry in card.listing(f"Keywords – {group['model']}", group["keywords"])),
        *card.listing("Only in some detachments", unit["conditional_keywords"]),
        *card.listing("One of these, by choice", unit["optional_keywords"]),
    )


def _window(window: Json) -> str:
    whose = _TURNS[window["turn"]]
    return f"{window['moment']} of {whose}turn" if window["of_turn"] else f"{whose}{window['phase']} phase"


def stratagem(record: Json, names: Names) -> Card:
    timing = record["timing"] or {}
    sections = (
        card.passage(record, "when", "When", card.status_marks(timing, "timing")),
        card.passage(record, "target", "Target", card.status_marks(record["target_keywords"], "keywords")),
        card.passage(record, "effect", "Effect"),
        card.passage(record, "restrictions", "Restrictions"),
    )
    phases = " or ".join(dict.fromkeys(map(_window, timing.get("windows", ()))))
    labels = card.terms([card.spelt(record["mode"]), record["category"], phases.capitalize()])
    cost = None if record["cost"] is None else f"{record['cost']}CP"
    return Card(
        "Stratagem", sections, card.links(names, record["detachment"]) + labels, cost, timing.get("turn", "plain")
    )


def enhancement(record: Json, names: Names) -> Card:
    text = card.passage(record, "text", marks=card.status_marks(record["bearer_keywords"], "keywords"))
    weapons = card.weapon_sections(record["weapons"], _weapon_tables(record["weapons"])) if record["weapons"] else ()
    limit = record["limit_per_army"] and f"{record['limit_per_army']} per army"
    labels = card.links(names, record["detachment"]) + card.terms(["Upgrade" if record["upgrade"] else None, limit])
    return Card(
        "Enhancement", (text, *weapons, card.passage(record, "attachment")), labels, card.points(record["cost"])
    )


def detachment(record: Json, names: Names) -> Card:
    chapters = (f"{chapter['keyword']} {chapter['points']}DP" for chapter in record["chapter_points"] or ())
    sections = (
        card.passage(record, "force_disposition", "Force disposition"),
        Section(None, ("chapter_points",), card.listing("Other costs", chapters)),
        Section(None, ("chapter",), card.listing("Only for", [record["chapter"]])),
        Section(
            None, ("exclusive_tags",), card.listing("Not with another detachment tagged", record["exclusive_tags"])
        ),
    )
    cost = None if record["detachment_points"] is None else f"{record['detachment_points']}DP"
    return Card("Detachment", sections, card.terms([card.spelt(record["mode"])]), cost)


def rule(record: Json, names: Names) -> Card:
    labels = card.links(names, record["detachment"]) + card.terms([record["number"]])
    return Card(_RULES[record["kind"]], (card.passage(record, "text"),), labels)


LAYOUTS = {
    "units": datasheet,
    "stratagems": stratagem,
    "enhancements": enhancement,
    "detachments": detachment,
    "rules": rule,
}
