"""Whether a rule applies to a unit."""

from warsheet.model.wh40k import Datasheet, Stratagem


def can_target(stratagem: Stratagem, unit: Datasheet) -> bool:
    test, listed = stratagem.target_keywords, unit.stratagems
    # A test that may lack a keyword lets too many pass, so the site's list has the last word where there is one.
    if listed is not None and (test is None or test.lossy or test.status != "parsed" or unit.keywords is None):
        return stratagem.id in listed
    return test is not None and test.passes([unit.name, *(unit.keywords or ()), *(unit.faction_keywords or ())])
