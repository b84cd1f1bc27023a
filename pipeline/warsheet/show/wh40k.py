"""Warhammer 40,000 records as cards."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from warsheet.model.base import Json
from warsheet.names import fold
from warsheet.show import layout
from warsheet.show.card import LOST_NAME, READ_AS, Card, CardLine, CardRow, CardSection, CardStats, Mark, Names, Term
from warsheet.show.effects import effect_section, read_as
from warsheet.show.faqs import faq_card
from warsheet.show.layout import NAMELESS, NONE
from warsheet.show.restrictions import restriction_section

_STATS = {"M": "move", "T": "toughness", "SV": "save", "W": "wounds", "LD": "leadership", "OC": "objective_control"}
_PROFILE = ("range", "attacks", "skill", "strength", "armour_penetration", "damage")
_ATTACKS = ("ranged", "melee", "psychic")
_RELATED = {"Stratagems": "stratagems", "Enhancements": "enhancements", "Detachment rules": "detachment_rules"}
_TURNS = {"your": "your ", "opponent": "opponent’s ", "either": ""}
_RULES = {"core": "Core rule", "army": "Army rule", "detachment": "Detachment rule", "other": "Rule"}


def datasheet(unit: Json, names: Names) -> Card:
    factions = layout.listing("Faction keywords", unit["faction_keywords"]) + layout.listing(
        "Chapter", [unit["chapter"]]
    )
    sections = (
        *layout.weapon_sections(unit["weapons"], _weapon_tables(unit["weapons"])),
        CardSection("Wargear options", ("options", "option_notes"), _options(unit)),
        *_attachments(unit),
        *_abilities(unit["abilities"]),
        *_drones(unit["drones"] or []),
        *_damage_and_transport(unit),
        CardSection(
            "Unit composition", ("composition", "loadouts", "composition_notes"), _composition(unit), place="side"
        ),
        restriction_section(unit),
        layout.price_section(unit["points"]),
        layout.keyword_section("Keywords", "keywords", _keywords(unit), unit),
        layout.keyword_section("Faction keywords", "faction_keywords", factions, unit),
    )
    models = unit["models"] or ()
    return Card(
        "Datasheet",
        sections,
        layout.unit_labels(unit) + layout.terms(["No enhancements" if unit["enhanceable"] is False else None]),
        layout.lowest_price(unit["points"]),
        stat_lines=tuple(_stat_line(model, _models_with(unit, place)) for place, model in enumerate(models)),
        marks=tuple(
            mark for model in models for mark in layout.status_marks(model["invulnerable_against"], "save note")
        ),
        related=tuple((title, unit[field]) for title, field in _RELATED.items() if unit[field]),
    )


def _models_with(unit: Json, place: int) -> list[str]:
    """The models of the composition that have a stat line, on a card with several."""
    names = [link["model"] for link in unit["stat_line_links"] or () if link["stat_line"] == place]
    return names if len(unit["models"]) > 1 else []


def _conditional_save(saves: Json | None) -> str | None:
    if not saves or saves["status"] != "parsed":
        return None
    return f"{READ_AS}: " + ", ".join(f"{saves[kind]['text']} against {kind}" for kind in _ATTACKS if saves[kind])


def _stat_line(model: Json, users: list[str]) -> CardStats:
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
    return CardStats(model["name"], stats, (("INV", save["text"]),) if save else (), tuple(filter(None, notes)))


def _weapon_tables(weapons: list[Json] | None) -> list[CardSection]:
    return [_weapons(weapons or [], "ranged", "BS"), _weapons(weapons or [], "melee", "WS")]


def _drones(drones: list[Json]) -> Iterator[CardSection]:
    """The tables of the weapons that drones give, and the list of the drones."""
    lines = tuple(
        CardLine(
            terms=(
                Term(drone["name"], drone["rule"]),
                *layout.terms(f"with {w['name']}" for w in drone["weapons"] or ()),
            ),
            marks=(layout.unlinked("No source has its rules.", drone["name"]),) if drone["status"] != "parsed" else (),
            bullet=True,
        )
        for drone in drones
    )
    weapons = {weapon["name"]: weapon for drone in drones for weapon in drone["weapons"] or ()}
    for table in _weapon_tables(list(weapons.values())):
        yield table._replace(title=f"Drones’ {(table.title or '').lower()}")
    yield CardSection("Drones", ("drones",), lines, place="side")


def _weapons(weapons: list[Json], kind: str, skill: str) -> CardSection:
    rows = tuple(
        CardRow(
            " – ".join(filter(None, [weapon["name"], profile["name"], profile["roll"] and f"on {profile['roll']}"])),
            tuple(profile[field]["text"] for field in _PROFILE),
            tuple(Term(ability["text"], ability["rule"]) for ability in profile["abilities"]),
        )
        for weapon in weapons
        if weapon["kind"] == kind
        for profile in weapon["profiles"]
    )
    return CardSection(f"{kind.capitalize()} weapons", (), columns=("Range", "A", skill, "S", "AP", "D"), rows=rows)


def _items(items: list[Json]) -> str:
    """Items of wargear in our own wording, so that a dataset without text does not get the publisher's back."""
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
    slips = {item["inferred_from"]: item["name"] for item in items if item["inferred_from"]}
    inferred = (
        Mark("note", "inferred", f"Read “{written}” as {name}.", code="inferred", about=written)
        for written, name in slips.items()
    )
    return (*layout.status_marks(sentence), *inferred)


def _option(option: Json) -> CardLine:
    items = [*option["replaces"], *(item for choice in option["choices"] for item in choice["items"])]
    return CardLine(text=option["text"] or _option_outline(option), marks=_sentence_marks(option, items), bullet=True)


def _options(unit: Json) -> tuple[CardLine, ...]:
    lines = tuple(map(_option, unit["options"] or ()))
    return lines + layout.texts(unit["option_notes"]) or (NONE if unit["options"] == [] else ())


def _composition(unit: Json) -> tuple[CardLine, ...]:
    lines: list[CardLine] = []
    for _, group in groupby(unit["composition"] or (), lambda line: line["alternative"]):
        lines += layout.texts("or" if lines else None)
        lines += (CardLine(text=line["text"], marks=layout.status_marks(line), bullet=True) for line in group)
    for loadout in unit["loadouts"] or ():
        text = loadout["text"] or f"{', '.join(loadout['models'] or ['Equipment'])}: {_items(loadout['items'])}"
        lines.append(CardLine(text=text, marks=_sentence_marks(loadout, loadout["items"])))
    return (*lines, *layout.texts(unit["composition_notes"]))


def _ability_lines(abilities: Iterable[Json]) -> tuple[CardLine, ...]:
    lines: list[CardLine] = []
    for ability in abilities:
        marks = () if ability["name"] else (NAMELESS,)
        lines += CardLine(ability["name"] or LOST_NAME, ability["text"], marks=marks), *read_as(ability)
    return tuple(lines)


def _abilities(abilities: list[Json] | None) -> Iterator[CardSection]:
    kinds: dict[str, list[Json]] = {}
    for ability in abilities or ():
        kinds.setdefault(ability["kind"], []).append(ability)
    shared = tuple(
        CardLine(kind.capitalize(), terms=tuple(Term(each["name"] or LOST_NAME, each["rule"]) for each in kinds[kind]))
        for kind in ("core", "faction")
        if kind in kinds
    )
    own = _ability_lines(kinds.get("unit", ()))
    yield CardSection("Abilities", ("abilities",), NONE if abilities == [] else shared + own, place="side")
    yield from (section._replace(continues=("abilities",)) for section in _further_abilities(kinds))


def _further_abilities(kinds: dict[str, list[Json]]) -> Iterator[CardSection]:
    yield CardSection("Wargear abilities", (), _ability_lines(kinds.get("wargear", ())), place="side")
    yield CardSection("Weapon abilities", (), _ability_lines(kinds.get("weapon", ())))
    for title, group in groupby(kinds.get("selectable", ()), lambda ability: ability["section"]):
        yield CardSection(title or "Selectable abilities", (), _ability_lines(group))
    for ability in kinds.get("special", ()):
        text, *effects = _ability_lines([ability])
        yield CardSection(ability["name"] or "Special rule", (), (text._replace(label=None), *effects))


def _damage_and_transport(unit: Json) -> Iterator[CardSection]:
    if damaged := unit["damaged"]:
        wounds = f": {damaged['minimum']}-{damaged['maximum']} wounds remaining" if damaged["maximum"] else ""
        yield CardSection(f"Damaged{wounds}", ("damaged",), (CardLine(text=damaged["text"]),), place="side")
    if transport := unit["transport"]:
        text = transport["text"] or (transport["capacity"] and f"Capacity: {transport['capacity']}")
        lines = (CardLine(text=text or None), *_passengers(transport))
        yield CardSection("Transport", ("transport",), lines)


def _passengers(transport: Json) -> tuple[CardLine, ...]:
    if not (test := transport["passengers"]):
        return ()
    bulky = (f"{' or '.join(bulk['keywords'])} counts as {bulk['space']}" for bulk in transport["bulky"] or ())
    return (
        CardLine(READ_AS, "; ".join([layout.keyword_test(test), *bulky]), marks=layout.status_marks(test, "keywords")),
    )


def _units(label: str | None, units: list[Json] | None) -> tuple[CardLine, ...]:
    return (CardLine(label, terms=tuple(Term(unit["name"], unit["id"]) for unit in units)),) if units else ()


def _attachments(unit: Json) -> Iterator[CardSection]:
    if leader := unit["leader"]:
        joined = (entry._replace(separator=" or ") for entry in _units("Can be attached to", leader["units"]))
        yield CardSection(leader["role"].capitalize(), ("leader",), (*joined, *layout.texts(leader["text"])))
    yield CardSection("Led by", ("led_by",), _units(None, unit["led_by"]))
    yield CardSection("Supported by", ("supported_by",), _units(None, unit["supported_by"]))


def _keywords(unit: Json) -> tuple[CardLine, ...]:
    groups = unit["model_keywords"] or ()
    placed = {keyword for group in groups for keyword in group["keywords"]}
    return (
        *layout.listing("Keywords", (keyword for keyword in unit["keywords"] or () if keyword not in placed)),
        *(entry for group in groups for entry in layout.listing(f"Keywords – {group['model']}", group["keywords"])),
        *layout.listing("Only in some detachments", unit["conditional_keywords"]),
        *layout.listing("One of these, by choice", unit["optional_keywords"]),
    )


def _window(window: Json) -> str:
    whose = _TURNS[window["turn"]]
    return f"{window['moment']} of {whose}turn" if window["of_turn"] else f"{whose}{window['phase']} phase"


def stratagem(record: Json, names: Names) -> Card:
    timing = record["timing"] or {}
    sections = (
        layout.text_section(record, "when", "When", layout.status_marks(timing, "timing")),
        layout.text_section(record, "target", "Target", layout.status_marks(record["target_keywords"], "keywords")),
        layout.text_section(record, "effect", "Effect"),
        layout.text_section(record, "restrictions", "Restrictions"),
        effect_section(record),
    )
    phases = " or ".join(dict.fromkeys(map(_window, timing.get("windows", ()))))
    labels = layout.terms([record["number"], layout.as_label(record["mode"]), record["category"], phases.capitalize()])
    cost = None if record["cost"] is None else f"{record['cost']}CP"
    return Card(
        "Stratagem", sections, layout.links(names, record["detachment"]) + labels, cost, timing.get("turn", "plain")
    )


def enhancement(record: Json, names: Names) -> Card:
    text = layout.text_section(record, "text", marks=layout.status_marks(record["bearer_keywords"], "keywords"))
    weapons = layout.weapon_sections(record["weapons"], _weapon_tables(record["weapons"])) if record["weapons"] else ()
    limit = record["limit_per_army"] and f"{record['limit_per_army']} per army"
    labels = layout.links(names, record["detachment"]) + layout.terms(["Upgrade" if record["upgrade"] else None, limit])
    return Card(
        "Enhancement",
        (text, effect_section(record), *weapons, layout.text_section(record, "attachment")),
        labels,
        layout.points(record["cost"]),
    )


def detachment(record: Json, names: Names) -> Card:
    chapters = (f"{chapter['keyword']} {chapter['points']}DP" for chapter in record["chapter_points"] or ())
    sections = (
        layout.text_section(record, "force_disposition", "Force disposition"),
        CardSection(None, ("chapter_points",), layout.listing("Other costs", chapters)),
        CardSection(None, ("chapter",), layout.listing("Only for", [record["chapter"]])),
        CardSection(
            None, ("exclusive_tags",), layout.listing("Not with another detachment tagged", record["exclusive_tags"])
        ),
    )
    cost = None if record["detachment_points"] is None else f"{record['detachment_points']}DP"
    return Card("Detachment", sections, layout.terms([layout.as_label(record["mode"])]), cost)


def rule(record: Json, names: Names) -> Card:
    labels = layout.links(names, record["detachment"]) + layout.terms([record["number"]])
    sections = (layout.text_section(record, "text"), effect_section(record), restriction_section(record, "any unit"))
    return Card(_RULES[record["kind"]], sections, labels)


def fragment(record: Json, names: Names) -> Card:
    return layout.fragment_card(record, layout.text_section(record, "text"), names)


LAYOUTS = {
    "fragments": fragment,
    "faqs": faq_card,
    "units": datasheet,
    "stratagems": stratagem,
    "enhancements": enhancement,
    "detachments": detachment,
    "rules": rule,
}
