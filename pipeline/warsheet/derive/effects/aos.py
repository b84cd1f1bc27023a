"""The effects of Age of Sigmar records, with what governs their text from outside it."""

from collections.abc import Iterator
from functools import cache
from string import capwords

from warsheet.derive.context import Context
from warsheet.derive.effects.output import Meanings, Setting, effect_fields
from warsheet.derive.effects.scope import WordedCondition, worded
from warsheet.games.aos.effects import AOS_WORDS
from warsheet.model.aos import AosWeaponAbility
from warsheet.model.base import Json
from warsheet.names import title_case
from warsheet.normalise.warscroll import weapon_ability

_MEANINGS: Meanings = {"target": "friendly"}  # no ability has a stratagem's "your unit"


@cache
def _granted_ability(printed: str) -> AosWeaponAbility:
    """Spelt as weapon tables spell it, although a sentence may have it in capitals: "Anti-HERO (+1 Rend)"."""
    name, bracket, effect = printed.partition(" (")
    anti, _, target = title_case(name).partition("-")
    if target:
        target = "-charge" if target == "Charge" else f"-{target.upper()}"
    return weapon_ability(anti + target + bracket + capwords(effect))


def _box_effects(box: Json, record: Json, context: Context, has_own_unit: bool) -> Json:
    weapons = record.get("weapons") or ()
    setting = Setting(AOS_WORDS, _granted_ability, context.keywords, record["lossy"], _MEANINGS, weapons, has_own_unit)
    return effect_fields(box["effect"] or box.get("text"), setting, _box_conditions(box), box["declare"])


def _box_conditions(box: Json) -> Iterator[WordedCondition]:
    timing = box["timing"]
    if timing is None:
        yield WordedCondition("lost", "the source gives no timing")
    elif timing["kind"] != "passive":
        yield WordedCondition("used", "")
    if timing and (timing["trigger"] or timing["status"] != "parsed"):
        yield worded(timing["text"])
    if box["used_by"]:
        yield worded(box["used_by"].rstrip("."))


def ability_effects(record: Json, context: Context) -> Json:
    """Of a warscroll or a Regiment of Renown."""
    if not record["abilities"]:
        return {}
    return {"abilities": [box | _box_effects(box, record, context, has_own_unit=True) for box in record["abilities"]]}


def enhancement_effects(enhancement: Json, context: Context) -> Json:
    return _box_effects(enhancement["ability"], enhancement, context, has_own_unit=True)


def rule_effects(rule: Json, context: Context) -> Json:
    return _box_effects(rule, rule, context, has_own_unit=False)
