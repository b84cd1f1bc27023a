"""The effects of Age of Sigmar records, with what governs their text from outside it."""

from collections.abc import Iterator

from warsheet.derive.context import Context
from warsheet.derive.effects.output import Meanings, Setting, effect_fields
from warsheet.derive.effects.scope import Condition, worded
from warsheet.games.aos.effects import AOS_WORDS
from warsheet.model.base import Json
from warsheet.normalise.warscroll import weapon_ability

_ON_A_UNIT: Meanings = {"target": "friendly"}
# A rule's "this unit" is whichever unit has the rule.
_IN_RULE: Meanings = {"target": "friendly", "unit": None, "model": None}


def _box_effects(box: Json, record: Json, context: Context, meanings: Meanings) -> Json:
    setting = Setting(
        AOS_WORDS, weapon_ability, context.keywords, record["lossy"], meanings, record.get("weapons") or ()
    )
    return effect_fields(box["effect"] or box.get("text"), setting, _box_conditions(box), box["declare"])


def _box_conditions(box: Json) -> Iterator[Condition]:
    timing = box["timing"]
    if timing is None:
        yield Condition("lost", "the source gives no timing")
    elif timing["kind"] != "passive":
        yield Condition("used", "")
    if timing and (timing["trigger"] or timing["status"] != "parsed"):
        yield worded(timing["text"])
    if box["used_by"]:
        yield worded(box["used_by"].rstrip("."))


def ability_effects(record: Json, context: Context) -> Json:
    """Of a warscroll or a Regiment of Renown."""
    if not record["abilities"]:
        return {}
    return {"abilities": [box | _box_effects(box, record, context, _ON_A_UNIT) for box in record["abilities"]]}


def enhancement_effects(enhancement: Json, context: Context) -> Json:
    return _box_effects(enhancement["ability"], enhancement, context, _ON_A_UNIT)


def rule_effects(rule: Json, context: Context) -> Json:
    return _box_effects(rule, rule, context, _IN_RULE)
