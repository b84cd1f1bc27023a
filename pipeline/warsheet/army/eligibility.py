"""Whether a rule applies to a unit."""

from collections.abc import Sequence

from warsheet.games.wh40k.army import MARKS_OF_CHAOS
from warsheet.model.base import KeywordTest
from warsheet.model.wh40k import Datasheet, Enhancement, Stratagem


def passes(test: KeywordTest, unit: Datasheet) -> bool:
    """Whether the unit passes a keyword test, as printed or with any one of the keywords that it can pick."""
    keywords = [unit.name, *(unit.keywords or ()), *(unit.faction_keywords or ())]
    return test.passes(keywords) or any(test.passes([*keywords, pick]) for pick in unit.optional_keywords or ())


def _decides(test: KeywordTest, unit: Datasheet) -> bool:
    return test.status == "parsed" and not test.lossy and None not in (unit.keywords, unit.faction_keywords)


def can_target(stratagem: Stratagem, unit: Datasheet) -> bool:
    test, listed = stratagem.target_keywords, unit.stratagems
    # A test that may lack a keyword lets too many pass, so the site's list has the last word where there is one.
    if listed is not None and not (test and _decides(test, unit)):
        return stratagem.id in listed
    return test is not None and passes(test, unit)


def may_bear(enhancement: Enhancement, unit: Datasheet, picked: Sequence[str] = ()) -> bool | None:
    """Whether the unit can be given the enhancement, in an army of its detachment. None if the data cannot tell.

    `picked` has the keywords that the player chose for it, such as a Mark of Chaos.
    """
    test = enhancement.bearer_keywords
    if unit.enhanceable is False:
        return False
    if test is None:
        return None
    if picked:
        unit = unit.model_copy(update={"keywords": [*(unit.keywords or ()), *picked], "optional_keywords": []})
    verdict = passes(test, unit)
    if picked and any(set(MARKS_OF_CHAOS).intersection(clause.all_of + clause.any_of) for clause in test.clauses):
        return verdict
    # The site's lists have slips of their own, so they only bear out a test that cannot decide alone.
    is_borne_out = unit.enhancements is not None and (enhancement.id in unit.enhancements) == verdict
    return verdict if _decides(test, unit) or is_borne_out else None
