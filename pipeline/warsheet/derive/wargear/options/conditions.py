"""The conditions, brackets and footnotes of a wargear option."""

import re
from collections.abc import Callable

from warsheet.derive.wargear.own_names import OwnNames
from warsheet.model.wargear import Condition, Item
from warsheet.normalise.values import COUNT, count

# The opening clauses that options and loadouts share.
IN_UNIT = r"(?: in (?:this|the) unit)?"
PER_MODELS = re.compile(
    rf"for every (?P<count>{COUNT}) (?:models{IN_UNIT}|(?P<who>[^,]{{1,60}}?) in (?:this|the) unit)[,:]? (?P<rest>.+)",
    re.IGNORECASE | re.ASCII,
)
UNIT_SIZE = re.compile(
    rf"(?P<clause>if (?:this|the) unit (?:contains|has|includes) (?:only )?(?P<size>{COUNT})"
    r"(?: or (?P<side>more|fewer|less))? models)[,:]? (?P<rest>.+)",
    re.IGNORECASE | re.ASCII,
)

_MODEL = r"(?:this|that|each|a|no|the same|the some|these|the) models?"
_TIMES = r"(once|twice|three times)"
_SAME = r"select the same (?:weapon|option)s?(?: from this list)? more than"
_EITHER = re.compile(r",? (?:or|nor) (?:more than (?:1|one) )?|, ")
_SENTENCE = re.compile(r"(?<=[a-z)])\. (?=[A-Z])|, and (?=(?:it )?cannot )")
_HOW_OFTEN = {"once": 1, "twice": 2, "three times": 3}

Reader = Callable[[re.Match[str], OwnNames], Condition]


def unit_size(found: re.Match[str]) -> Condition:
    """The condition on a unit's size that `UNIT_SIZE` matched."""
    size, side = count(found["size"]), (found["side"] or "").lower()
    least, most = size if side in ("", "more") else None, size if side != "more" else None
    return Condition(text=found["clause"], kind="unit_size", minimum=least, maximum=most)


def alternatives(text: str) -> list[str]:
    return _EITHER.split(text.removeprefix("either "), maxsplit=12)


def any_of(text: str, own_names: OwnNames) -> list[Item]:
    return [own_names.item(part) for part in alternatives(text)]


def _cannot_replace(found: re.Match[str], own_names: OwnNames) -> Condition:
    items = [] if found[1].lower() in ("weapon", "weapons") else own_names.carried(found[1])
    return Condition(text=found[0], kind="cannot_replace", items=items)


def _per_unit(found: re.Match[str], _: OwnNames) -> Condition:
    most, size, raised = _HOW_OFTEN[found[1].lower()], found[2], found[3]
    raised_to = _HOW_OFTEN[raised.lower()] if raised else None
    return Condition(
        text=found[0],
        kind="max_per_unit",
        maximum=most,
        unless_models=int(size) if size else None,
        raised_maximum=raised_to,
    )


def _at_most(found: re.Match[str], own_names: OwnNames) -> Condition:
    if found[2].lower() == "ranged weapons":
        return Condition(text=found[0], kind="max_ranged_weapons", maximum=count(found[1]))
    return Condition(text=found[0], kind="max_per_model", maximum=count(found[1]), items=any_of(found[2], own_names))


_READERS: list[tuple[str, Reader]] = [
    (r"(?:th(?:is|at|ese)(?: models?’s?)?|its|their) (.+?) cannot (?:then )?be replaced", _cannot_replace),
    (
        rf"you cannot {_SAME} {_TIMES} per unit"
        rf"(?:,? unless (?:it|this unit) contains (\d{{1,3}}) models,"
        rf" in which case you cannot {_SAME} {_TIMES} per unit)?",
        _per_unit,
    ),
    (
        rf"(?:{_MODEL}|it) cannot (?:have|take) duplicates(?: of (?:these pieces|this piece) of wargear)?",
        lambda found, _: Condition(text=found[0], kind="max_per_model", maximum=1),
    ),
    (
        rf"(?:to a )?maximum (?:of )?({COUNT}) per model",
        lambda found, _: Condition(text=found[0], kind="max_per_model", maximum=count(found[1])),
    ),
    (
        rf"(?:to a )?maximum (?:of )?({COUNT})(?: of each)? per (?:unit|(\d{{1,3}}) models in this unit)",
        lambda found, _: Condition(
            text=found[0], kind="max_per_unit", maximum=count(found[1]), per_models=int(found[2]) if found[2] else None
        ),
    ),
    (
        rf"{_MODEL} (?:can only take one|cannot be equipped with more than one) of these (?:wargear )?options"
        r"|these options cannot be taken on the same model|you cannot select both of these options for the same model",
        lambda found, _: Condition(text=found[0], kind="one_option"),
    ),
    (
        rf"{_MODEL} can only be equipped with two ranged weapons if one of them is a pistol"
        r" \(and it can only have one pistol\)",
        lambda found, _: Condition(text=found[0], kind="pistol_pairing"),
    ),
    (
        rf"(?:{_MODEL} cannot|no model can) be equipped with both (.+?)(?: at the same time)?",
        lambda found, own_names: Condition(text=found[0], kind="not_together", items=own_names.carried(found[1])),
    ),
    (rf"(?:{_MODEL}|it) cannot be equipped with more than ({COUNT}) (.+)", _at_most),
    (
        r"cannot be equipped with (.+)",
        lambda found, own_names: Condition(text=found[0], kind="not_equipped", items=any_of(found[1], own_names)),
    ),
    (
        r"the (?:rules|profile) for .{1,80} can be found (?:on|in) .{1,80}",
        lambda found, _: Condition(text=found[0], kind="remark"),
    ),
]
_PATTERNS = [(re.compile(pattern, re.IGNORECASE | re.ASCII), reader) for pattern, reader in _READERS]


def conditions(text: str, own_names: OwnNames) -> list[Condition]:
    """A condition for each sentence of a remark. One that is not understood has no kind."""
    if text.startswith("Designer’s Note"):
        return [Condition(text=text, kind="remark")]
    return [_condition(sentence.strip(" ."), own_names) for sentence in _SENTENCE.split(text) if sentence.strip(" .")]


def _condition(sentence: str, own_names: OwnNames) -> Condition:
    for pattern, reader in _PATTERNS:
        if found := pattern.fullmatch(sentence):
            return reader(found, own_names)
    return Condition(text=sentence, kind=None)
