"""Work out again what depends on several fields, or on the whole game, now that they are merged."""

from collections import defaultdict

from warsheet.merge.combine import Merged
from warsheet.model.base import Json, Part
from warsheet.model.wargear import CompositionLine
from warsheet.model.wh40k import Ability, Weapon
from warsheet.normalise.composition import loadout
from warsheet.normalise.datasheet import armoury_of
from warsheet.normalise.options.grammar import parse_option
from warsheet.normalise.targets import Keywords, bearer_test, target_test
from warsheet.normalise.timing import stratagem_timing

_ARMOURY = ("weapons", "abilities", "composition", "loadouts", "options", "points")


def reinterpret(records: dict[str, Merged]) -> None:
    """Every unit's keywords help to cut a run of them in a rule, and its name can stand for one."""
    known: dict[str, set[str]] = defaultdict(set)
    for id_, merged in records.items():
        if merged.kind == "units":
            unit = merged.record
            known[id_.partition("/")[0]].update(unit["keywords"] or (), unit["faction_keywords"] or (), [unit["name"]])
            if "options" in unit and (
                merged.corrected or len({id(merged.origins[n][0]) for n in _ARMOURY if n in merged.origins}) > 1
            ):
                _rearm(unit)
    vocabularies = defaultdict(Keywords, {game: Keywords(sorted(keywords)) for game, keywords in known.items()})
    for id_, merged in records.items():
        record, keywords = merged.record, vocabularies[id_.partition("/")[0]]
        if merged.kind == "stratagems":
            record["timing"] = _dump(stratagem_timing(record["when"])) if record["when"] else None
            texts = record["when"], record["target"], record["restrictions"]
            record["target_keywords"] = _dump(target_test(*texts, record["lossy"], keywords))
        elif merged.kind == "enhancements":
            record["bearer_keywords"] = _dump(
                bearer_test(record.get("bearer", record["text"]), record["lossy"], keywords)
            )


def _dump(part: Part | None) -> Json | None:
    return part.model_dump() if part else None


def _rearm(unit: Json) -> None:
    """Options from one source are resolved against weapons from another."""
    armoury = armoury_of(
        unit["name"],
        [Weapon.model_validate(weapon) for weapon in unit["weapons"] or ()],
        [Ability.model_validate(ability) for ability in unit["abilities"] or ()],
        [CompositionLine.model_validate(line) for line in unit["composition"] or ()],
    )
    if unit["options"]:
        unit["options"] = [parse_option(option["text"] or "", armoury).model_dump() for option in unit["options"]]
    if unit["loadouts"]:
        unit["loadouts"] = [loadout(line["text"] or "", armoury).model_dump() for line in unit["loadouts"]]
    for price in unit["points"] or ():
        if price["kind"] == "wargear":
            item = armoury.item(price["text"].removeprefix("per "), None)
            price["wargear"] = item.name if item.kind else None
