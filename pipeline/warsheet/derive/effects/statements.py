"""The words that state an effect: "add 1 to the Hit roll", "a 4+ invulnerable save", "suffers D3 mortal wounds".

Whether they state it or only mention it depends on the words before them, which `placing.py` judges.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from warsheet.games.effect_words import EffectWords
from warsheet.model.effects import Change, Characteristic, ConditionKind, EffectKind, Roll
from warsheet.names import fold


class What(NamedTuple):
    """What an effect does, apart from whom it concerns and when."""

    kind: EffectKind
    roll: Roll | None = None
    reroll: Literal["ones", "one", "any"] | None = None
    characteristic: Characteristic | None = None
    change: Change | None = None
    value: str | None = None
    core_ability: str | None = None
    weapon_ability: str | None = None


# What stands before a statement. A `command` has nothing there but "you can". A `grant` has a holder and "has". A
# `predicate` has a holder, and starts with its own verb.
Form: TypeAlias = Literal["command", "grant", "predicate"]


class Statement(NamedTuple):
    start: int
    end: int
    form: Form
    effects: tuple[What, ...]  # none where it stands for others: "have the selected ability", "have:"
    holder: str = ""  # the words inside it that say whose it is
    condition: ConditionKind | None = None  # which its own words set


_Read: TypeAlias = Callable[[re.Match[str], EffectWords], Iterable[What]]


class _Rule(NamedTuple):
    cues: tuple[str, ...]  # the pattern is tried only on a sentence that holds one of these
    form: Form
    pattern: str
    read: _Read


_AMOUNT = r"(?:\d?D\d(?: ?\+ ?\d)?|\d{1,2})"
_VALUE = rf"(?P<value>-?{_AMOUNT}[\"+]?)(?![\w-]| or (?:more|less|higher|lower|better|worse))"
_JOINT = r"(?:,? and/or |,? and |,? or |, |/)"
_OWNER = (
    r"(?:(?P<owner>its|their|(?:(?!(?:if|for|and|rolls?|result|while|of|to)\b)[^ ,.;:()]+ ){1,6}"
    r"[^ ,.;:()’]+(?:’s|s’)|the bearers) "
    r"|(?:(?:each of )?(?:those|the)|an?|any|all|each|that|your) )?"
)
_OF = r"(?P<of> (?:of|for) [^;:]{1,250}?)?"
_ADDING = rf"(?P<verb>add(?:ing)?|subtract(?:ing)?) (?:an additional )?\+?{_VALUE} (?:to|from) "
_ADDING_CUES = ("add ", "adding", "subtract")
_SIGNS = ("+", " -")
_TEST_NOUN = r"(?:rolls?|tests?|throws?)\b"
# A grant ends its phrase. That tells "has [BLAST]" from "has [BLAST] weapons".
_GRANTED = (
    r"(?: (?:weapon |core )?abilit(?:y|ies))?(?=$|[,.;:/)’]| \(| (?:and|or|against|while|until|if|for|when|instead|as"
    r"|in|on|but|unless|during|each|this (?:phase|turn))\b)"
)
_TAKES_PARAMETER = rf"(?: (?P<value>{_AMOUNT}\"?))?"
_TESTS = re.compile(r"(battle-shock|leadership|desperate escape|hazardous|charge|advance) (?:test|roll)")


def _any_of(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(names, key=len, reverse=True))})\\b"


def _list_of(item: str) -> str:
    return rf"{item}(?:{_JOINT}(?:(?:the|an?|one|1|to) )?{item}){{0,6}}"


@cache
def _names_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"\b{_any_of(names)}")


def _rolls(found: re.Match[str], words: EffectWords) -> list[Roll]:
    names = _names_pattern(tuple(words.rolls)).findall(found["rolls"].lower())
    return [words.rolls[name] for name in names]


def _characteristics(found: re.Match[str], words: EffectWords) -> list[Characteristic]:
    names = _names_pattern(tuple(words.characteristics)).findall(found["names"].lower())
    return [words.characteristics[name] for name in names]


def _is_negative(found: re.Match[str]) -> bool:
    return found["verb"].lower().startswith(("-", "subtract", "reduce", "decrease", "worsen"))


def _signed(found: re.Match[str]) -> str:
    return ("-" if _is_negative(found) else "") + found["value"]


def _rerolled(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    which: Literal["ones", "one", "any"] = "one" if found["one"] else "ones" if found["ones"] else "any"
    return (What("reroll", roll, which) for roll in _rolls(found, words))


def _attacks_rerolled(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    yield What("reroll", "attacks", "any")


def _modified(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    return (What("roll-modifier", roll, value=_signed(found)) for roll in _rolls(found, words))


def _roll_named_before(found: re.Match[str], words: EffectWords) -> list[Roll]:
    """The roll or test that "the result" means: the last that its sentence names, unless that rolls other dice."""
    before = found.string[: found.start()].lower()
    names = [] if "d6" in before or "dice" in before else _TESTS.findall(before)[-1:]
    return [words.rolls[name] for name in names if name in words.rolls]


def _result_modified(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    return (What("roll-modifier", roll, value=_signed(found)) for roll in _roll_named_before(found, words))


def _result_rerolled(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    return (What("reroll", roll, "any") for roll in _roll_named_before(found, words))


def _changed(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    is_judged = found["verb"].lower().startswith(("improv", "worsen"))
    for name in _characteristics(found, words):
        # Nobody who adds 1 to Armour Penetration means that -2 becomes -1.
        yield _change(name, found, is_judged or name == "armour_penetration")


def _bonus(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    for printed in re.findall(r"[A-Z]\w*", found["names"]):
        name = words.abbreviations[printed]
        yield _change(name, found, name in words.better_when_lower)


def _change(name: Characteristic, found: re.Match[str], is_judged: bool) -> What:
    if not is_judged:
        return What("characteristic", characteristic=name, change="add", value=_signed(found))
    change: Change = "worsen" if _is_negative(found) else "improve"
    return What("characteristic", characteristic=name, change=change, value=found["value"])


def _set(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    for name in _characteristics(found, words):
        yield What("characteristic", characteristic=name, change="set", value=found["value"])


def _set_short(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    yield What("characteristic", characteristic=words.abbreviations[found["names"]], change="set", value=found["value"])


def _weapon_abilities(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    return (What("weapon-ability", weapon_ability=name) for name in found["ability"].split(", "))


def _core_ability(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    name = next(name for name in words.core_abilities if fold(name) == fold(found["name"]))
    yield What("core-ability", core_ability=name, value=found["value"])


def _critical(found: re.Match[str], words: EffectWords) -> Iterator[What]:
    yield What("critical", words.rolls[found["roll"].lower()], value=found["value"])


def _valued(kind: EffectKind) -> _Read:
    return lambda found, words: [What(kind, value=found["value"])]


def _stands_for_others(found: re.Match[str], words: EffectWords) -> Iterable[What]:
    return ()


def _roll_rules(words: EffectWords) -> Iterator[_Rule]:
    roll = rf"{_any_of(words.rolls)}(?: {_TEST_NOUN})?"
    # The list ends with its noun: "Hit and Wound rolls".
    rolls = rf"(?P<only>(?:armour|invulnerable|failed) )?(?P<rolls>{_list_of(roll)})(?<=roll|olls|test|ests|hrow|rows)"
    of_ones = r"(?P<ones> (?:results )?of 1(?![\d+-]| or| and \d))?"
    rerolling = rf"re-?roll (?:(?P<one>one|1) |{_OWNER}){rolls}{of_ones}"
    yield _Rule(("re-roll", "reroll"), "command", rerolling, _rerolled)
    determining = r"(?:to determine|when determining) the (?:number of attacks|(?-i:A)\b)"
    yield _Rule(("determin",), "command", rf"re-?roll (?:the |any )?(?:rolls?|dice) {determining}", _attacks_rerolled)
    yield _Rule(_ADDING_CUES, "command", _ADDING + _OWNER + rolls, _modified)
    yield _Rule(_SIGNS, "grant", rf"(?P<verb>[+-]){_VALUE} to {_OWNER}{rolls}", _modified)
    results = ("the result", "that test", "the test")
    yield _Rule(results, "command", _ADDING + _any_of(results), _result_modified)
    yield _Rule(results, "command", f"re-?roll {_any_of(results)}", _result_rerolled)


def _characteristic_rules(words: EffectWords) -> Iterator[_Rule]:
    name = rf"{_any_of(words.characteristics)}(?: characteristics?)?"
    # Without its noun, "the range of" could be that of an ability.
    certain = r"(?:(?<=istic|stics|score|cores|level)|(?= of (?:that attack|[^,]{0,40}weapon)))"
    names = rf"(?P<names>{_list_of(name)}){certain}"
    yield _Rule(_ADDING_CUES, "command", _ADDING + _OWNER + names, _changed)
    verbs = ("improve", "worsen", "reduce", "increase", "decrease")
    by = rf" by (?:an additional |a further )?{_VALUE}"
    yield _Rule(verbs, "command", rf"(?P<verb>{_any_of(verbs)}) {_OWNER}{names}{_OF}{by}", _changed)
    yield _Rule(("change",), "command", rf"change {_OWNER}{names}{_OF} to {_VALUE}", _set)
    being = (
        rf"(?:^|(?<=[,:d] ))(?=its|the|this|that|your){_OWNER}{names}{_OF} (?:is changed to|is|are|becomes) {_VALUE}"
    )
    yield _Rule(("characteristic",), "command", being, _set)
    yield _Rule(("characteristic of",), "grant", rf"(?<= ){names} of {_VALUE}", _set)
    yield _Rule(("+ save",), "grant", r"(?P<value>\d\+) (?P<names>save) characteristic", _set)
    if words.abbreviations:
        short = rf"(?-i:{_any_of(words.abbreviations)})"
        yield _Rule(_SIGNS, "grant", rf"(?P<verb>[+-]){_VALUE} (?:to )?(?P<names>{_list_of(short)}){_GRANTED}", _bonus)
        cues = ("+ sv", "+ bs", "+ ws", "+ ld", " a.", '" m.', " oc.", " w.", " t.")
        yield _Rule(cues, "grant", rf"(?<![+-])\b{_VALUE} (?P<names>{short}){_GRANTED}", _set_short)


def _ability_rules(words: EffectWords) -> Iterator[_Rule]:
    pattern, cues = words.weapon_ability
    yield _Rule(cues, "grant", pattern + _GRANTED, _weapon_abilities)
    pattern, cues = words.ward
    yield _Rule(cues, "grant", pattern + _GRANTED, _valued("ward"))
    core = rf"(?P<name>{_any_of(words.core_abilities)}){_TAKES_PARAMETER}{_GRANTED}"
    yield _Rule(tuple(map(str.lower, words.core_abilities)), "grant", core, _core_ability)
    saves = _valued("invulnerable-save")
    yield _Rule(("invulnerable", "insv"), "grant", r"(?P<value>\d\+) (?:invulnerable save|insv)\b", saves)
    yield _Rule(("invulnerable save of",), "grant", r"invulnerable save of (?P<value>\d\+)", saves)
    which = ("that", "this", "those", "the selected", "the chosen", "the following")
    cues = tuple(f"{word} abilit" for word in which)
    yield _Rule(cues, "grant", rf"{_any_of(which)} abilit(?:y|ies){_GRANTED}", _stands_for_others)


def _damage_rules() -> Iterator[_Rule]:
    unmodified = r"(?:unmodi\w+ )?"  # it is misprinted in several ways
    threshold = rf"(?P<successful>{unmodified}successful )?{unmodified}(?P<roll>hit|wound) rolls? of (?P<value>\d\+)"
    critical = r"(?:an? )?critical (?:hit|wound)s?"
    yield _Rule(("critical",), "command", rf"(?:an? )?{threshold}{_OF} (?:scores?|is|are) {critical}", _critical)
    yield _Rule(("critical",), "command", rf"{critical} (?:is|are) scored on (?:an? )?{threshold}", _critical)
    yield _Rule(("critical",), "predicate", rf"scores? {critical} on (?:an? )?{threshold}", _critical)
    amount = rf"(?:an additional |a further )?(?:{_VALUE}|(?:an?|that) (?:number|amount) of)(?: additional)?"
    mortal = rf"{amount} mortal (?:wounds?|damage)"
    yield _Rule(("suffer",), "predicate", rf"suffers? {mortal}", _valued("mortal-wounds"))
    yield _Rule(("inflict",), "command", rf"inflicts? {mortal}", _valued("mortal-wounds"))


@cache
def _rules_by_cue(words: EffectWords) -> dict[str, list[_Rule]]:
    rules = [*_roll_rules(words), *_characteristic_rules(words), *_ability_rules(words), *_damage_rules()]
    return {cue: [rule for rule in rules if cue in rule.cues] for rule in rules for cue in rule.cues}


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def may_state_effects(text: str, words: EffectWords) -> bool:
    return any(map(text.lower().__contains__, _rules_by_cue(words)))


def statements(sentence: str, words: EffectWords) -> list[Statement]:
    """All that could state an effect, in printed order."""
    lower = sentence.lower()
    by_cue = _rules_by_cue(words)
    rules = {rule.pattern: rule for cue in filter(lower.__contains__, by_cue) for rule in by_cue[cue]}
    found = []
    for pattern, rule in rules.items():
        for match in _compiled(pattern).finditer(sentence):
            effects = tuple(rule.read(match, words))
            if effects or rule.read is _stands_for_others:
                parts = match.groupdict()
                found.append(Statement(*match.span(), rule.form, effects, _holder(parts), _own_condition(parts)))
    return sorted(found, key=lambda statement: statement.start)


def _holder(parts: dict[str, str | None]) -> str:
    owner = (parts.get("owner") or "").removesuffix("’s").removesuffix("’")
    return {"the bearers": "the bearer", "its": "it", "their": "they"}.get(owner.lower(), owner) or (
        parts.get("of") or ""
    ).strip().partition(" ")[2]


def _own_condition(parts: dict[str, str | None]) -> ConditionKind | None:
    if " or " in (parts.get("rolls") or "") and parts.get("one"):
        return "choice"
    value = parts.get("value")
    is_unsaid = parts.get("only") or ("value" in parts and "name" not in parts and not value)
    return "other" if is_unsaid else "successful" if parts.get("successful") else None
