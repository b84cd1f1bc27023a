"""Who may join a hero's regiment, and what a Regiment of Renown is made of."""

from collections.abc import Sequence
from functools import lru_cache

from warsheet.derive.name_runs import by_stem, cut
from warsheet.games.aos.profiles import EXCLUDED, HERO, JOINS_AS, JOINS_HEROES, OWNER, REGIMENT_OPTION, REGIMENT_UNIT
from warsheet.model.aos import RegimentSlot
from warsheet.model.base import Json, KeywordClause, KeywordTest, Status
from warsheet.names import fold, stem


def joins_as(notes: str | None) -> list[str]:
    return [title.upper() for title in JOINS_AS.findall(notes or "")]


class Warscrolls:
    """A game's warscrolls, by all that a regiment can call them."""

    def __init__(self, units: Sequence[Json]) -> None:
        self.keywords = by_stem(
            keyword for unit in units for keyword in (*(unit["keywords"] or ()), *(unit["faction_keywords"] or ()))
        )
        self.titles = by_stem(title for unit in units for title in joins_as(unit["notes"]))
        self._by_name: dict[str, list[Json]] = {}
        for unit in units:
            # "Lorai" stands for "Lorai, Child of the Abyss".
            for name in {stem(unit["name"]), stem(unit["name"].partition(",")[0])}:
                self._by_name.setdefault(name, []).append(unit)

    def called(self, name: str) -> list[Json]:
        """The warscrolls with this whole name, or else with this name before a subtitle."""
        units = self._by_name.get(stem(name), [])
        return [unit for unit in units if stem(unit["name"]) == stem(name)] or units


def heroes_named(notes: str | None) -> list[str]:
    return [name for owners in JOINS_HEROES.findall(notes or "") for name in OWNER.findall(owners)]


@lru_cache(maxsize=1024)
def regiment_slot(text: str, warscrolls: Warscrolls) -> RegimentSlot:
    found = REGIMENT_OPTION.fullmatch(text)
    if not found:
        return RegimentSlot(text=text, status="unparsed", minimum=None, maximum=None, keywords=None)
    who = found["who"] or found["required"]
    alternatives = [who] if warscrolls.called(who) else who.split(" or ")
    read = [_clauses(alternative, warscrolls) for alternative in alternatives]
    status: Status = "parsed" if all(read) else "partial"
    clauses = [
        clause
        for alternative, known in zip(alternatives, read, strict=True)
        for clause in known or [_clause([alternative.upper()])]
    ]
    minimum, maximum = (1, 1) if found["required"] else (0, None)
    if found["maximum"]:
        minimum, maximum = int(found["minimum"]), int(found["maximum"])
    unknown = [alternative for alternative, known in zip(alternatives, read, strict=True) if not known]
    lacks = f"no warscroll has the name, title or keywords {' or '.join(unknown)}" if unknown else None
    test = KeywordTest(clauses=clauses, status=status, lossy=False, lacks=lacks)
    return RegimentSlot(text=text, status=status, minimum=minimum, maximum=maximum, keywords=test)


def _clause(all_of: list[str], none_of: Sequence[str] = ()) -> KeywordClause:
    return KeywordClause(all_of=all_of, any_of=[], none_of=list(none_of))


def _clauses(who: str, warscrolls: Warscrolls) -> list[KeywordClause]:
    """The units that a regiment option admits; empty if its words are unknown. Keywords alone admit no hero."""
    key = stem(who)
    if key in warscrolls.titles:
        return [_clause([warscrolls.titles[key]])]
    if key not in warscrolls.keywords and (units := warscrolls.called(who)):
        return [_clause([name]) for name in sorted({unit["name"].upper() for unit in units})]
    wanted = cut(EXCLUDED.sub("", who), warscrolls.keywords)
    excluded = [warscrolls.keywords.get(stem(word), "") for word in EXCLUDED.findall(who)]
    if not all(excluded) or (wanted is None and EXCLUDED.sub("", who).strip()):
        return []
    wanted = wanted or []
    return [_clause(wanted, excluded if HERO in wanted else [*excluded, HERO])]


def regiment_unit(line: Json, regiment: Json, warscrolls: Warscrolls) -> Json:
    """One line of a Regiment of Renown, with the fields that follow from its text."""
    found = REGIMENT_UNIT.fullmatch(line["text"][:200])
    unit = _member(found["name"], regiment, warscrolls) if found else None
    if not found or not unit:
        return line | {"status": "unparsed", "id": None, "copies": None, "unit_size": None}
    count, size = line["count"] or 1, unit["unit_size"]
    if found["models"]:
        copies, models = count, int(found["models"])
    elif count == 1 or size == 1:
        copies, models = count, size
    elif size:  # "5 Reed Stalkers" counts models
        copies, models = 1, count
    else:
        copies = models = None
    return line | {"status": "parsed" if copies else "partial", "id": unit["id"], "copies": copies, "unit_size": models}


def _member(name: str, regiment: Json, warscrolls: Warscrolls) -> Json | None:
    """The warscroll that a regiment names. Of namesakes it is the ordinary version, then that of its faction."""
    units = warscrolls.called(name) or warscrolls.called(name.partition(" (")[0])
    units = [unit for unit in units if unit["mode"] is None] or [unit for unit in units if unit["mode"] == "virtual"]
    if len(units) > 1:
        units = [unit for unit in units if fold(unit["name"]) == fold(name)] or units
    if len(units) > 1:
        units = [unit for unit in units if f"/factions/{unit['id'].split('/')[1]}/" in (regiment["url"] or "")]
    return units[0] if len(units) == 1 else None
