"""Hold 11th edition's effects against those that wh40kdc's community wrote for abilities of the same name.

wh40kdc is no answer key: it lags behind updates, and often says in a label what we say in fields.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any, TypeAlias

from warsheet.model.base import Json
from warsheet.names import fold, id_faction

Fact: TypeAlias = tuple[str, str]  # an effect's kind, and what it does in a form that both sides can give

_STATS = {
    "move": "M", "toughness": "T", "save": "Sv", "wounds": "W", "leadership": "Ld", "objective_control": "OC",
    "range": "Range", "attacks": "A", "ballistic_skill": "BS", "weapon_skill": "WS", "strength": "S",
    "armour_penetration": "AP", "damage": "D",
}  # fmt: skip
_BETTER_WHEN_LOWER = ("Sv", "Ld", "BS", "WS", "AP")
_OUTCOMES = ("same", "ours has more", "other values", "only ours", "only theirs")
_CORE_ABILITIES = ("stealth", "loneoperative", "fightsfirst", "deepstrike", "infiltrators", "scouts")


def _change(stat: str, operation: str, amount: object) -> str:
    """With the sign of what is added to the printed number, however either side words it."""
    if operation == "set":
        return f"{stat} = {fold(str(amount))}"
    falls = operation == "subtract" or operation == ("improve" if stat in _BETTER_WHEN_LOWER else "worsen")
    return f"{stat} {'-' if falls != str(amount).startswith('-') else '+'}{fold(str(amount))}"


def _ours(effect: Json) -> Fact:
    kind, value = effect["kind"], (effect["value"] or {}).get("text", "")
    if kind == "characteristic":
        return kind, _change(_STATS[effect["characteristic"]], effect["change"], value)
    if kind == "roll-modifier":
        return kind, _change(effect["roll"], "add", value)
    if kind == "reroll":
        return kind, effect["roll"] + " of 1" * (effect["reroll"] == "ones")
    if kind == "weapon-ability":
        return kind, fold(effect["weapon_ability"]["text"])
    return kind, fold(effect["core_ability"] or value)


def _theirs(type_: str, modifier: Json) -> Iterator[Fact]:
    operation, value = modifier.get("operation", ""), modifier.get("value")
    roll = modifier.get("roll") or modifier.get("test") or ""
    is_change = operation in ("add", "subtract", "improve", "worsen", "set")
    stat = modifier.get("stat") or {"objective-control-modifier": "OC", "leadership-modifier": "Ld"}.get(type_)
    if type_ == "re-roll" or operation == "re-roll":
        yield "reroll", roll + " of 1" * (modifier.get("subset") == "ones")
    elif operation == "crit-on":
        yield "critical", str(value)
    elif is_change and roll:
        yield "roll-modifier", _change(roll, operation, value)
    elif is_change and stat:
        yield "characteristic", _change(stat, operation, value)
    elif type_ == "keyword-grant":
        names = modifier.get("keywords") or [modifier.get("keyword", "")]
        yield from (
            ("core-ability" if fold(name) in _CORE_ABILITIES else "weapon-ability", fold(name)) for name in names
        )
    elif type_ == "feel-no-pain":
        yield "ward", str(modifier.get("threshold"))
    elif type_ == "invulnerable-save":
        yield type_, str(modifier.get("invuln_sv") or modifier.get("threshold"))
    elif type_ == "mortal-wounds":
        yield type_, fold(str(modifier.get("count")))
    else:
        label = fold(f"{type_} {modifier.get('ability_id')} {modifier.get('grant_type')} {modifier.get('move_type')}s")
        yield from (("core-ability", name) for name in _CORE_ABILITIES if name in label)


def _facts_within(node: Any) -> Iterator[Fact]:
    if isinstance(node, dict):
        if isinstance(node.get("type"), str):
            yield from _theirs(node["type"], node.get("modifier") or {})
        node = list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from _facts_within(inner)


def pairs(parts: Iterable[tuple[str, Json]]) -> Iterator[tuple[Json, set[Fact], set[Fact]]]:
    """Each part with both sides' facts, where one ability of its faction has its name on each side."""
    theirs, ours = defaultdict(list), defaultdict(list)
    for ability in json.loads((files("wh40kdc") / "_bundle.json").read_bytes())["abilities"]:
        faction = (ability.get("faction_id") or "").replace("adeptus-astartes", "space-marines")
        theirs[fold(faction), fold(ability["name"])].append(ability)
    for id_, part in parts:
        ours[fold(id_faction(id_)), fold(part.get("base_name") or part["name"] or "")].append(part)
    for key, (part, *namesakes) in ours.items():
        if not namesakes and len(theirs[key]) == 1:
            yield part, set(map(_ours, part["effects"])), set(_facts_within(theirs[key][0].get("effect")))


def show_comparison(parts: Iterable[tuple[str, Json]]) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    compared = list(pairs(parts))
    for _, *sides in compared:
        for kind in {kind for side in sides for kind, _ in side}:
            ours, theirs = ({what for own, what in side if own == kind} for side in sides)
            both = "same" if ours == theirs else "ours has more" if ours > theirs else "other values"
            counts[kind][both if ours and theirs else "only ours" if ours else "only theirs"] += 1
    print(f"wh40kdc: {len(compared):,} abilities of the same name")
    for kind, count in sorted(counts.items()):
        print(
            f"  {kind}:",
            ", ".join(f"{count[how]} {how}" for how in _OUTCOMES),
        )
