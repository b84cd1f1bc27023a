"""An Age of Sigmar faction page: battle traits, formations, enhancements, lores, Armies of Renown and Spearheads."""

from warsheet.extract.interpret.coverage import covered
from warsheet.extract.outline import Chapter, Level, Results
from warsheet.games.aos.chapters import BATTLE_TRAITS, FACTION_RULES, SPEARHEAD, SPEARHEAD_SIGN
from warsheet.model.drafts import AbilityBox, FragmentDraft, LooseAbilityDraft, Section, SectionDraft
from warsheet.names import fold


def interpret_battletome(chapters: list[Chapter], results: Results) -> None:
    section, preface = Section(), None
    points: dict[str, str] = {}  # a category prices its formations and lores before it prints them
    is_army_known, has_abilities = True, False  # both hold until the next main heading
    for chapter in covered(chapters, results):
        if chapter.level is Level.MAIN:
            is_army_known, has_abilities = chapter.title is not None, False
        elif chapter.key == BATTLE_TRAITS and has_abilities:  # they come first, so another army's heading is lost
            is_army_known = False
        section = _section_of(chapter, section)
        is_listed = chapter.level <= Level.LISTED
        points = {name: cost for name, cost in points.items() if name and not is_listed}
        points |= {fold(name): cost for name, cost in chapter.prices.items()}
        preface = chapter.text if is_listed else preface
        if is_army_known and chapter.title and chapter.level is not Level.UNKNOWN:
            _keep_chapter(chapter, section, preface, points, results)
        else:
            _keep_fragments(chapter, results)
        has_abilities |= bool(chapter.boxes)


def _section_of(chapter: Chapter, above: Section) -> Section:
    if chapter.title is None or chapter.level is Level.UNKNOWN:
        return above._replace(category="", table=None)
    if chapter.level is Level.MAIN:
        is_spearhead = chapter.key == SPEARHEAD or SPEARHEAD_SIGN in (chapter.text or "")
        army = None if chapter.key in (FACTION_RULES, SPEARHEAD) else chapter.title
        return Section(army=army, army_kind="spearhead" if is_spearhead else above.army_kind)
    if chapter.level is Level.LISTED:
        return above._replace(category=chapter.title, table=None)
    return above._replace(table=chapter.title) if above.category and not above.army else above


def _keep_chapter(
    chapter: Chapter, section: Section, preface: str | None, points: dict[str, str], results: Results
) -> None:
    """`preface` is the text under the category's heading, which can say who may take its abilities."""
    is_army = chapter.level is Level.MAIN and section.army
    if is_army or (section.category and (chapter.boxes or (chapter.text and not section.table))):
        cost = points.get(chapter.key) or points.get("")
        results.keep(SectionDraft(section, chapter.flavour, chapter.text, cost), chapter.place)
    elif section.category or not chapter.text:
        results.use(chapter.place)
    if not section.category:
        _keep_fragments(chapter, results)
        return
    for draft, place in chapter.boxes:
        if isinstance(draft, LooseAbilityDraft):
            cost = points.get(fold(draft.box.name or ""))
            results.keep(draft._replace(section=section, bearer=chapter.text or preface, points=cost), place)


def _keep_fragments(chapter: Chapter, results: Results) -> None:
    """Under no known heading, a box can be a battle trait, a spell or an artefact. Only enhancements are priced."""
    if chapter.prices and not (chapter.title or chapter.text):
        results.use(chapter.place)
    for draft, place in chapter.boxes:
        if isinstance(draft, LooseAbilityDraft):
            results.keep(ability_fragment(draft.box, chapter.prices.get(draft.box.name or "-")), place)


def ability_fragment(box: AbilityBox, points: str | None = None) -> FragmentDraft:
    return FragmentDraft("enhancement" if points else None, box.flavour, box.text, name=box.name, cost=points, box=box)
