"""Effects as the dataset holds them, once their keywords and weapons are looked up."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, get_args

from warsheet.derive.effects.scope import WordedCondition, worded
from warsheet.derive.keywords.clauses import EVERY_UNIT, Units
from warsheet.derive.keywords.grants import NO_GRANTS, Grants
from warsheet.derive.keywords.phrases import phrase_at
from warsheet.derive.keywords.runs import Keywords
from warsheet.derive.name_runs import by_stem, cut
from warsheet.games.effect_words import EffectWords
from warsheet.model.base import Json, Part, dumped
from warsheet.model.effects import Who, WordedKind
from warsheet.names import fold
from warsheet.normalise.values import value

if TYPE_CHECKING:
    from warsheet.derive.effects.findings import UnresolvedEffect

_WORDED = get_args(WordedKind)
_BETWEEN_NAMES = frozenset({"and", "or", "and/or", "weapon", "weapons"})
_BETWEEN_CLAUSES = re.compile(r"[,.:;]? ?(?:(?:and|then|Then),? )?")
_LOSSY = WordedCondition("lost", "the source may have dropped keywords")


# Who is meant by a party that a record has no place for: "this unit" in a stratagem is its target.
Meanings: TypeAlias = dict[Who, Who]


class Setting(NamedTuple):
    """What a text's record and game add to its words."""

    words: EffectWords
    weapon_ability: Callable[[str], Part]
    keywords: Keywords
    lossy: bool
    meanings: Meanings
    weapons: Sequence[Json]  # the record's own
    has_own_unit: bool  # in an army's rule, "this unit" is whichever unit has the rule
    grants: Grants = NO_GRANTS


def effect_fields(
    text: str | None, setting: Setting, conditions: Iterable[WordedCondition] = (), declare: str | None = None
) -> Json:
    """`conditions` and the Declare step govern the whole text."""
    if not text:
        return {"effects": None, "effects_cover_text": None}
    # Commands that only read a dataset import this stage too, and should not wait for the grammar's patterns.
    from warsheet.derive.effects.reading import read

    reading = read(text, declare, setting.words)
    if not reading.effects:
        return {"effects": [], "effects_cover_text": False}
    whole = " ".join(f"{declare or ''} {text}".split())
    outer = tuple(conditions)
    effects = [_effect(found, outer, whole, setting) for found in reading.effects]
    is_covered = not reading.says_more and all(effect["status"] == "parsed" for effect in effects)
    return {"effects": effects, "effects_cover_text": is_covered}


def _effect(found: "UnresolvedEffect", outer: tuple[WordedCondition, ...], text: str, setting: Setting) -> Json:
    what, reach, party = found.what, found.reach, found.reach.party
    who = party and party.who and setting.meanings.get(party.who, party.who)
    keywords = _test(party.phrase, setting, is_friendly=who != "enemy") if party and party.phrase else None
    granted = setting.weapon_ability(what.weapon_ability).model_dump() if what.weapon_ability else None
    conditions = [*outer, *reach.conditions, *found.later_conditions]
    if party and ((party.phrase and not keywords) or (party.is_own and not setting.has_own_unit)):
        conditions.append(worded(party.text))
    if setting.lossy and (who == "friendly" or keywords or any(condition.phrase for condition in conditions)):
        conditions.append(_LOSSY)
    is_unknown = granted and fold(granted["name"]) not in setting.words.weapon_abilities
    if is_unknown or (what.value and value(what.value).mean is None):  # "-D3" is no roll that `Value` can hold
        conditions.append(worded(found.sentence.words))
    weapons = _weapons(conditions, setting) if reach.attacks == "made" and party and party.is_own else None
    if weapons:
        conditions = [condition for condition in conditions if condition.kind != "weapons"]
    written = _distinct([_condition(condition, found.sentence.words, setting) for condition in conditions], text)
    return {
        "kind": what.kind,
        "status": "partial" if any(condition["kind"] in _WORDED for condition in written) else "parsed",
        "roll": what.roll,
        "reroll": what.reroll,
        "characteristic": what.characteristic,
        "change": what.change,
        "value": _value(what.value) if what.value else None,
        "core_ability": what.core_ability,
        "who": who,
        "keywords": keywords,
        "attacks": reach.attacks,
        "attack_kind": reach.attack_kind,
        "weapons": weapons,
        "duration": reach.duration,
        "conditions": written,
        "start": found.sentence.start,
        "end": found.sentence.end,
        "weapon_ability": granted,
    }


@lru_cache(maxsize=256)
def _value(printed: str) -> Json:
    return value(printed).model_dump()


def _test(phrase: str, setting: Setting, is_friendly: bool) -> Json | None:
    """None unless the test says all that the phrase does. Friendly units pass by the keywords that they gain, too."""
    units = _units(phrase, setting.keywords)
    if units and is_friendly:
        units = setting.grants.widen(units)
    return dumped(units.test(setting.lossy)) if units and not units.lacks else None


@lru_cache(maxsize=4096)
def _units(phrase: str, keywords: Keywords) -> Units | None:
    found = phrase_at(phrase, 0, keywords)
    # Every unit passes where the phrase has only a state: "a hidden unit".
    return found.units if found and found.end == len(phrase) and found.units != EVERY_UNIT else None


def _weapons(conditions: list[WordedCondition], setting: Setting) -> list[str] | None:
    """The unit's weapons that the effect names. None if it names none, or anything that is no weapon of the unit."""
    phrases = {condition.phrase for condition in conditions if condition.kind == "weapons"}
    if len(phrases) != 1:
        return None
    names = by_stem(weapon["name"] for weapon in setting.weapons)
    phrase = phrases.pop().replace(",", "")
    return cut(phrase, names) or cut(phrase, names, _BETWEEN_NAMES)


def _condition(condition: WordedCondition, sentence: str, setting: Setting) -> Json:
    kind, keywords = condition.kind, None
    if kind != "weapons" and condition.phrase:
        keywords = _test(condition.phrase, setting, is_friendly=kind in ("led", "near-friendly"))
    source = condition.source and setting.meanings.get(condition.source, condition.source)
    is_unplaced = source == "friendly" or (source not in (None, "general") and not setting.has_own_unit)
    if (condition.phrase and not keywords) or is_unplaced:
        kind = "other"
    if kind in _WORDED:
        return _as_text_only(kind, condition.text or sentence)
    return {"kind": kind, "keywords": keywords, "number": condition.number, "source": source, "text": None}


def _distinct(conditions: Iterable[Json], text: str) -> list[Json]:
    """Each once. Words that overlap or touch in the text become one condition, of the most telling kind."""
    kept: list[Json] = []
    spans = []
    for condition in conditions:
        start = text.find(condition["text"]) if condition["text"] else -1
        if start >= 0:
            spans.append((start, start + len(condition["text"]), condition["kind"]))
        elif condition not in kept:
            kept.append(condition)
    joined: list[tuple[int, int, str]] = []
    for start, end, kind in sorted(spans):
        if joined and _BETWEEN_CLAUSES.fullmatch(text[joined[-1][1] : start]):
            start, earlier_end, earlier_kind = joined.pop()
            end, kind = max(end, earlier_end), min(kind, earlier_kind, key=_WORDED.index)
        joined.append((start, end, kind))
    return kept + [_as_text_only(kind, text[start:end]) for start, end, kind in joined]


def _as_text_only(kind: str, text: str) -> Json:
    return {"kind": kind, "keywords": None, "number": None, "source": None, "text": text}
