"""A restriction in our own words, for verdicts and cards. It needs none of the publisher's text."""

from warsheet.model.base import KeywordClause, KeywordTest
from warsheet.model.restrictions import Restriction, RestrictionKind

_DEMANDS: dict[RestrictionKind, str] = {
    "allies": "{units} can join the army",
    "excluded": "the army cannot include {units}",
    "limit": "at most {amount} of {units}",
    "required": "at least {amount} of {units}",
    "copies": "at most {amount} of each datasheet: {units}",
    "exempt": "{amount} of {units} is outside the limits on allies",
    "warlord": "{units} must be the Warlord",
    "not_warlord": "{units} cannot be the Warlord",
    "may_be_warlord": "{units} can be the Warlord",
    "gains_keyword": "{amount} of {units} can have {name}",
    "no_enhancements": "{units} cannot have enhancements",
    "required_enhancement": "{units} must have an enhancement of this detachment",
    "uncounted_enhancements": "this detachment's enhancements are outside the army's limit",
    "barred": "the army cannot use {name}",
    "leaders": "its leaders can be at most {amount} of {units}",
    "distinct_leaders": "no unit has two like leaders",
    "shares_unit": "it can lead a unit beside {amount} of {units}",
    "shared_keyword": "a leader and its unit have the same one of {units}",
    "attaches_with": "it joins {units} only with its {name}",
    "regiment_of": "only in the regiment of {units}",
    "regiment_limit": "at most {amount} of {units} in a regiment",
    "table_limit": "at most {amount} enhancements of its table",
}


def in_words(restriction: Restriction, own: str = "this unit") -> str:
    """`own` stands for the units where the restriction names none."""
    if restriction.kind is None:
        return "a restriction"
    units = _described(restriction.units) if restriction.units else own
    unlimited = "any number" if restriction.status == "parsed" else "an unknown number"
    amount = restriction.count if restriction.points is None else f"{restriction.points:,} points"
    demand = _DEMANDS[restriction.kind].format(
        units=f"allied {units}" if restriction.allied else units,
        amount=unlimited if amount is None else amount,
        name=restriction.name,
    )
    return ", ".join([demand, *_conditions(restriction)])


def _conditions(restriction: Restriction) -> list[str]:
    some = "if its hero is" if restriction.kind == "regiment_limit" else "if there is any"
    conditions = {
        "for each": restriction.per,
        "in": restriction.battle_size,
        "in an army of": restriction.if_faction,
        "if all other units are": restriction.if_every,
        some: restriction.if_any,
        "if the Warlord is": restriction.if_warlord,
        "if its size is": restriction.if_models,
    }
    return [
        f"{words} {_described(value) if isinstance(value, KeywordTest) else value}"
        for words, value in conditions.items()
        if value
    ]


def _described(test: KeywordTest) -> str:
    """A test as rules print it: "non-MONSTER ORKS INFANTRY/MOUNTED"."""
    return " or ".join(map(_clause, test.clauses))


def _clause(clause: KeywordClause) -> str:
    parts = [*(f"non-{keyword}" for keyword in clause.none_of), *clause.all_of, "/".join(clause.any_of)]
    return " ".join(filter(None, parts)) or "any unit"
