"""The effects of 40k records, with what governs their text from outside it."""

import re
from collections.abc import Iterator
from itertools import chain

from warsheet.derive.context import Context
from warsheet.derive.effects.output import Meanings, Setting, effect_fields
from warsheet.derive.effects.scope import WordedCondition, worded
from warsheet.derive.keywords.phrases import has_state, printed_phrase
from warsheet.games.wh40k.effects import PLAIN_TAGS, WH40K_WORDS
from warsheet.model.base import Json
from warsheet.normalise.weapons import weapon_ability

_USED = WordedCondition("used", "")
_EQUIPPED = WordedCondition("equipped", "")
# These only say that a stratagem is used before its unit acts or is attacked, as any must be to have an effect.
_PLAIN_TARGET = re.compile(
    r"(?: that has not (?:yet )?been selected to (?:shoot|fight|move|shoot or fight) this phase"
    r"| that was selected as the target of one or more of (?:the attacking|that enemy) unit’s attacks)?\.?"
)
_PLAIN_TRIGGER = re.compile(
    r"just after an enemy unit has selected its targets|when an enemy unit targets a friendly [^a-z]{1,120} unit"
    r"|when a friendly [^a-z]{1,120} unit is selected to (?:shoot|fight|attack|move)"
)
_ONE = re.compile(r"(?:One|That) (?:friendly )?")
_IN_STRATAGEM: Meanings = {"unit": "target", "model": "target"}
_ELSEWHERE: Meanings = {"target": "friendly"}


def _setting(record: Json, context: Context, meanings: Meanings, has_own_unit: bool = True) -> Setting:
    weapons, grants = record.get("weapons") or (), context.grants(record.get("detachment"))
    return Setting(
        WH40K_WORDS, weapon_ability, context.keywords, record["lossy"], meanings, weapons, has_own_unit, grants
    )


def datasheet_effects(unit: Json, context: Context) -> Json:
    if not unit["abilities"]:
        return {}
    setting = _setting(unit, context, _ELSEWHERE)
    return {
        "abilities": [
            ability | effect_fields(ability["text"], setting, _ability_conditions(ability, unit))
            for ability in unit["abilities"]
        ]
    }


def _ability_conditions(ability: Json, unit: Json) -> Iterator[WordedCondition]:
    name = ability["name"]
    if name is None:
        yield WordedCondition("lost", "the source lost the ability’s name")
        return
    if ability["kind"] == "wargear":
        yield _EQUIPPED
    elif ability["kind"] == "selectable":
        yield WordedCondition("choice", ability["section"] or name)
    elif ability["kind"] in ("weapon", "special") or not PLAIN_TAGS.issuperset(ability["tags"]):
        yield worded(name)
    for other in unit["abilities"]:
        text = other["text"] or ""
        if other is not ability and (ability["base_name"] or name) in text and "select" in text:
            yield WordedCondition("choice", other["name"] or text)


def stratagem_effects(stratagem: Json, context: Context) -> Json:
    conditions = chain([_USED], map(worded, _unread_parts(stratagem)))
    return effect_fields(stratagem["effect"], _setting(stratagem, context, _IN_STRATAGEM), conditions)


def _unread_parts(stratagem: Json) -> Iterator[str]:
    """Those of WHEN, TARGET and RESTRICTIONS that say more than `timing` and `target_keywords` do."""
    timing, test, target = stratagem["timing"], stratagem["target_keywords"], stratagem["target"]
    triggers = [window["trigger"] for window in timing["windows"] if window["trigger"]] if timing else []
    if not timing or not all(map(_PLAIN_TRIGGER.fullmatch, triggers)):
        yield (stratagem["when"] or "the source gives no WHEN text").rstrip(".")
    if not target:
        yield "the source gives no TARGET text"
    elif not (test and test["status"] == "parsed" and not test["lossy"] and _is_plain_target(target)):
        yield target.rstrip(".")
    if stratagem["restrictions"]:
        yield stratagem["restrictions"].rstrip(".")


def _is_plain_target(target: str) -> bool:
    one = _ONE.match(target)
    if not one or not (phrase := printed_phrase(target, one.end())):
        return False
    return bool(_PLAIN_TARGET.fullmatch(target, phrase.end)) and not has_state(target[one.end() : phrase.end])


def enhancement_effects(enhancement: Json, context: Context) -> Json:
    return effect_fields(enhancement["text"], _setting(enhancement, context, _ELSEWHERE))


def rule_effects(rule: Json, context: Context) -> Json:
    return effect_fields(rule["text"], _setting(rule, context, _ELSEWHERE, has_own_unit=False))
