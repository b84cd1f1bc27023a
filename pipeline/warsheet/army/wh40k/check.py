"""Price a 40k army, and check every rule of mustering."""

from collections.abc import Sequence
from itertools import combinations

from warsheet.army.restrictions import Applied, check_exclusions, of_kind
from warsheet.army.wh40k.allies import restrictions_in_force
from warsheet.army.wh40k.army import Army, ArmyUnit
from warsheet.army.wh40k.attachments import check_attachments
from warsheet.army.wh40k.enhancements import check_enhancements
from warsheet.army.wh40k.limits import check_limits
from warsheet.army.wh40k.units import check_units
from warsheet.army.wh40k.warlord import check_warlord
from warsheet.games.wh40k.army import CHAPTERS_DETACHMENTS
from warsheet.model.wh40k import Detachment
from warsheet.names import fold, stem, title_case
from warsheet.near_names import roots


def check_army(army: Army) -> None:
    """The verdicts go into the judgements of the army and its units."""
    _check_detachments(army)
    check_units(army)
    _check_unstated_chapters(army)
    army.judgement.check_one_warlord("Warlord")
    applied = restrictions_in_force(army)
    _gain_keywords(army, applied)
    check_exclusions(applied)
    _check_demands(army, applied)
    check_enhancements(army, applied)
    check_limits(army, applied)
    check_warlord(army, applied)
    check_attachments(army, applied)


def _check_detachments(army: Army) -> None:
    result = army.judgement
    for detachment in army.detachments:
        army.chapter = army.chapter or detachment.chapter
        if detachment.faction != army.faction:
            result.illegal(f"{detachment.name} is a detachment of another faction ({detachment.faction})")
        elif detachment.chapter and detachment.chapter != army.chapter:
            result.illegal(f"{detachment.name} is a detachment of the {title_case(detachment.chapter)}")
        if detachment.mode:
            result.doubt_whole_list(
                f"{detachment.name} is for {title_case(detachment.mode.replace('-', ' '))}, not a usual army"
            )
    for detachment in army.without_rules:
        result.remark(f"the dataset has no rules of {detachment.name}")
    for one, other in combinations(army.detachments, 2):
        _check_together(one, other, army)


def _check_unstated_chapters(army: Army) -> None:
    """This comes after the units, since an army that names no chapter takes theirs."""
    for detachment in army.detachments:
        for chapter, names in CHAPTERS_DETACHMENTS.items():
            if detachment.chapter is None and fold(detachment.name) in names and army.chapter not in (None, chapter):
                army.judgement.unknown(f"{detachment.name} may be only for the {title_case(chapter)}")


def _check_together(one: Detachment, other: Detachment, army: Army) -> None:
    if one.id == other.id:
        army.judgement.illegal(f"{one.name} is taken twice")
    elif shared := set(one.exclusive_tags or ()).intersection(other.exclusive_tags or ()):
        army.judgement.illegal(f"{one.name} and {other.name} both have the tag {', '.join(sorted(shared))}")
    elif _may_have_tag(one, other) or _may_have_tag(other, one):
        army.judgement.unknown(f"the dataset does not say whether {one.name} and {other.name} share a tag")


def _may_have_tag(detachment: Detachment, tagged: Detachment) -> bool:
    """Often only the newer of two such detachments states their tag, which is then named after the older."""
    is_unknown = detachment.exclusive_tags is None
    return any(is_unknown or roots(tag) <= roots(detachment.name) for tag in tagged.exclusive_tags or ())


def _gain_keywords(army: Army, applied: Sequence[Applied[ArmyUnit]]) -> None:
    """Where the player selects the units that gain a keyword, they are those that use it or that the list marks."""
    for one in of_kind(applied, "gains_keyword"):
        keyword, most = one.restriction.name or "", one.restriction.count
        gainers = [unit for unit in one.units if not unit.has(keyword)]
        if most is not None:
            gainers = [unit for unit in gainers if _is_selected(unit, keyword)]
            if len(gainers) > most:
                one.report(army.judgement)
        for unit in gainers:
            unit.keywords.append(keyword)


def _is_selected(unit: ArmyUnit, keyword: str) -> bool:
    is_enhanced = any(not enhancement.upgrade for enhancement in unit.enhancements)
    return unit.is_warlord or is_enhanced or keyword in (unit.claimed_keywords or ())


def _check_demands(army: Army, applied: Sequence[Applied[ArmyUnit]]) -> None:
    """The units that the army must include, and the detachments that it cannot use."""
    for one in of_kind(applied, "required"):
        if len(one.units) < (one.restriction.count or 0):
            army.judgement.add(army.judgement.if_absent if one.verdict == "illegal" else "unknown", one.problem)
    for one in of_kind(applied, "barred"):
        if stem(one.restriction.name or "") in (stem(detachment.name) for detachment in army.detachments):
            one.report(army.judgement)
