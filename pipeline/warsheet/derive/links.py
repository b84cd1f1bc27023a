"""Turn names into ids. What cannot be linked is reported, once for each name."""

from collections import defaultdict
from collections.abc import Iterator

from warsheet.derive.context import Context
from warsheet.derive.regiments import heroes_named
from warsheet.diagnostics import Finding
from warsheet.games.wh40k.vocabulary import RULE_FOR_ABILITY
from warsheet.model.base import Json
from warsheet.model.fields import LISTED
from warsheet.names import CORE, fold, id_faction, id_kind


class _Index:
    """One game's units and shared rules."""

    def __init__(self, records: dict[str, Json]) -> None:
        self.by_name: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.by_address: dict[tuple[str, str], str] = {}
        for id_, record in records.items():
            kind = id_kind(id_)
            if kind == "unit" or (kind == "rule" and id_.count("/") == 3):
                self.by_name[kind, fold(record["name"])].append(id_)
            if kind == "unit" and record["url"]:
                self.by_address[record["url"].lower(), fold(record["name"])] = id_

    def rule(self, unit_id: str, *names: str) -> str | None:
        """The id of the rule with one of these names: the unit's own faction's, else the core one, else the only."""
        faction = id_faction(unit_id)
        for name in names:
            ids = self.by_name.get(("rule", fold(name)), [])
            for owner in (faction, CORE):
                if found := next((id_ for id_ in ids if id_.split("/")[1] == owner), None):
                    return found
            if len(ids) == 1:
                return ids[0]
        return None

    def unit(self, unit_id: str, link: Json) -> str | None:
        """The id of a linked unit: by its address, else the only one of that name in the chapter or faction."""
        name = fold(link["name"])
        if link["url"] and (found := self.by_address.get((link["url"].lower(), name))):
            return found
        game, faction, _ = unit_id.split("/", 2)
        ids = self.by_name.get(("unit", name), [])
        if link["url"]:
            ids = [id_ for id_ in ids if f"/factions/{id_.split('/')[1]}/" in link["url"]]
        scopes = (
            [id_ for id_ in ids if id_.rpartition("/")[0] == unit_id.rpartition("/")[0]],
            [id_ for id_ in ids if id_.startswith(f"{game}/{faction}/")],
            ids if link["url"] else [],
        )
        return next((scope[0] for scope in scopes if len(scope) == 1), None)


def link(records: dict[str, Json]) -> Iterator[Finding]:
    """Link one game's records, in place."""
    index = _Index(records)
    unlinked: dict[str, list[Json]] = defaultdict(list)
    for id_, record in records.items():
        if id_kind(id_) == "stratagem" and record["detachment"] in records:
            record["mode"] = record["mode"] or records[record["detachment"]]["mode"]
        for what in set(_link_record(record, index, records)):
            unlinked[what].append(record)
    for what, (first, *others) in unlinked.items():
        more = f" and {len(others)} more" if others else ""
        yield Finding("unlinked", f"the dataset lacks {what}, named by {first['name']}{more}", record=first["id"])


def unknown_heroes(context: Context) -> Iterator[Finding]:
    """The heroes that a warscroll's notes name, and that the dataset lacks."""
    for unit in context.units:
        for name in heroes_named(unit.get("notes")):
            if not context.warscrolls.called(name):
                message = f"the dataset lacks the unit {name}, named by {unit['name']}"
                yield Finding("unlinked", message, record=unit["id"])


def _link_record(record: Json, index: _Index, records: dict[str, Json]) -> Iterator[str]:
    """Link one record in place, and yield a description of each name that leads nowhere."""
    id_ = record["id"]
    yield from _link_weapon_abilities(id_, record, index)
    _link_granted_abilities(id_, record, index)
    if id_kind(id_) == "unit":
        yield from _link_abilities(id_, record, index)
        yield from _link_other_units(id_, record, index)
        yield from _drop_dangling(record, records)


def _drop_dangling(unit: Json, records: dict[str, Json]) -> Iterator[str]:
    """Take unknown ids out of a unit's lists of stratagems, enhancements and rules, and yield each."""
    for name in LISTED:
        if mentions := unit.get(name):
            unit[name] = [mention for mention in mentions if mention in records]
            yield from (f"the {mention.split('/')[2]} {mention}" for mention in mentions if mention not in records)


def _link_abilities(id_: str, unit: Json, index: _Index) -> Iterator[str]:
    for ability in unit["abilities"] or ():
        if ability["kind"] in ("core", "faction") and ability["name"]:
            base_name = ability["base_name"] or ability["name"]
            ability["rule"] = index.rule(id_, ability["name"], base_name)
            if ability["rule"] is None:
                yield f"the rule {base_name}"


def _link_weapon_abilities(id_: str, record: Json, index: _Index) -> Iterator[str]:
    """Link the weapon abilities of a unit, its drones or an enhancement, and yield those with no rule."""
    on_the_card = {fold(ability["name"] or "") for ability in record.get("abilities") or ()}
    weapons = (weapon for holder in (record, *(record.get("drones") or ())) for weapon in holder.get("weapons") or ())
    profiles = (profile for weapon in weapons for profile in weapon["profiles"])
    for ability in (ability for profile in profiles for ability in profile["abilities"]):
        own = _link_weapon_ability(id_, ability, index)
        if ability["rule"] is None and fold(own) not in on_the_card:
            has_target = ability.get("target") is not None  # one rule serves every target, so it is reported once
            yield f"the rule for the weapon ability {ability['name'] if has_target else own}"


def _link_weapon_ability(id_: str, ability: Json, index: _Index) -> str:
    """Link a weapon ability in place, and give the name under which its rule was sought."""
    # In Age of Sigmar the rule is "Charge (+1 Damage)", and "Charge" is another.
    own: str = ability["text"] if "effect" in ability else ability["name"]
    ability["rule"] = index.rule(id_, own, RULE_FOR_ABILITY.get(ability["name"].lower(), own))
    return own


def _link_granted_abilities(id_: str, record: Json, index: _Index) -> None:
    for part in record.get("abilities") or (record,):
        for effect in part.get("effects") or ():
            if effect["weapon_ability"]:
                _link_weapon_ability(id_, effect["weapon_ability"], index)


def _link_other_units(id_: str, unit: Json, index: _Index) -> Iterator[str]:
    leader = unit.get("leader") or {}
    for other in (*(leader.get("units") or ()), *(unit.get("led_by") or ()), *(unit.get("supported_by") or ())):
        other["id"] = index.unit(id_, other)
        if other["id"] is None:
            yield f"the unit {other['name']}"
