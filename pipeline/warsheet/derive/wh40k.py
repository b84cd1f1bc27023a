"""The fields of 40k records that follow from their sentences."""

import re

from warsheet.derive.context import Context
from warsheet.derive.keywords.grants import chapter_of, exclusive_tags
from warsheet.derive.keywords.targets import enhancement_test, target_test
from warsheet.derive.keywords.transport import transport
from warsheet.derive.saves import conditional_save
from warsheet.derive.timing import stratagem_timing
from warsheet.derive.wargear.datasheets import wargear_fields
from warsheet.derive.wargear.drones import drones
from warsheet.model.base import Json, Value, dumped
from warsheet.normalise.allegiance import chapter, is_ally

_NO_ENHANCEMENTS = re.compile(
    r"\bThis (?:model|unit) cannot [^.]{0,60}?\bgiven (?:an |any )?Enhancement", re.IGNORECASE
)
_KEYWORD_CHOICE = re.compile(r"one of the following keywords for it to gain:\s+(?P<list>(?:- [^\n]{1,40}\n?){1,12})")


def datasheet_fields(unit: Json, context: Context) -> Json:
    faction, keywords, abilities = context.faction_of(unit), unit["faction_keywords"], unit["abilities"]
    rules = "\n\n".join(ability["text"] for ability in abilities or () if ability["text"])
    fields = wargear_fields(unit) | {
        "ally": None if keywords is None or faction is None else is_ally(faction, keywords),
        "chapter": chapter(keywords or ()),
        "enhanceable": None if abilities is None else _is_enhanceable(rules),
        "optional_keywords": None if abilities is None else _optional_keywords(rules),
    }
    if unit["models"]:
        fields["models"] = [model | {"invulnerable_against": _save_against(model)} for model in unit["models"]]
    if unit["transport"]:
        read = transport(unit["transport"]["text"], unit["lossy"], context.keywords)
        fields["transport"] = unit["transport"] | read.model_dump(include={"passengers", "bulky"})
    if context.is_whole:
        found = drones(unit | fields, context.drone_rules.get(faction or ""))
        fields["drones"] = found and [drone.model_dump() for drone in found]
    return fields


def _save_against(model: Json) -> Json | None:
    save = model["invulnerable_save"] and Value.model_validate(model["invulnerable_save"])
    return dumped(conditional_save(save, model["invulnerable_save_condition"], model["name"]))


def _is_enhanceable(rules: str) -> bool:
    return "enhancement" not in rules.lower() or not _NO_ENHANCEMENTS.search(rules)


def _optional_keywords(rules: str) -> list[str]:
    found = _KEYWORD_CHOICE.search(rules)
    return [line.removeprefix("- ").strip().upper() for line in found["list"].splitlines()] if found else []


def stratagem_fields(stratagem: Json, context: Context) -> Json:
    when, target, restrictions, effect = (stratagem[name] for name in ("when", "target", "restrictions", "effect"))
    grants = context.grants(stratagem["detachment"])
    test = target_test(when, target, restrictions, stratagem["lossy"], context.keywords, grants, effect)
    return {"timing": dumped(stratagem_timing(when) if when else None), "target_keywords": dumped(test)}


def enhancement_fields(enhancement: Json, context: Context) -> Json:
    text, grants = enhancement["text"], context.grants(enhancement["detachment"])
    test = enhancement_test(text, enhancement["upgrade"], enhancement["lossy"], context.keywords, grants)
    return {"bearer_keywords": dumped(test)}


def detachment_fields(detachment: Json, context: Context) -> Json:
    rules, printed = context.detachment_rules.get(detachment["id"], ""), detachment["force_disposition"]
    return {
        "chapter": chapter_of(rules),
        "exclusive_tags": exclusive_tags(rules) if rules else None,
        "force_dispositions": [name.strip() for name in printed.split(",") if name.strip()] if printed else None,
    }
