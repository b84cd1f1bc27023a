"""Walk a 40k dump: its cards, the lists under each, and the rules between them."""

from warsheet.clean.words import Run
from warsheet.extract.cards import CardBuilder
from warsheet.extract.listed import ListedRule, join_listed
from warsheet.extract.text.cards import CardPlace, report_missing_card
from warsheet.extract.text.landmarks import furniture, in_order, ruling_heads, stretches
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.titles import Title, take_title
from warsheet.extract.text.tooltips import read_tooltips
from warsheet.extract.text.wh40k.datasheet import MELEE, RANGED, name_start, read_datasheet
from warsheet.extract.text.wh40k.detachments import Evidence, detachment_heads
from warsheet.extract.text.wh40k.lists import Lists, entries_of, evidence_of, read_lists
from warsheet.extract.text.wh40k.rules import Known, read_box, told_apart, without_doubtful_names
from warsheet.extract.text.wh40k.rules_pages import is_rules_page, read_rules_page
from warsheet.extract.text.wh40k.stratagems import stratagem_heads, type_line_owners
from warsheet.games.keywords import ROLES
from warsheet.games.wh40k.headings import DETACHMENT_ABILITY, ENHANCEMENTS
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_RULES
from warsheet.games.wording import NAMED
from warsheet.model.drafts import DatasheetDraft, EnhancementDraft, RuleDraft
from warsheet.names import fold

_GLOSSARY = CORE_RULES | ARMY_RULES


def read_wh40k(reading: DumpReading, places: list[CardPlace]) -> Title | None:
    page = reading.page
    has_card = any(not place.opens_with(RANGED, MELEE) or place.start < 200 for place in places)
    if not has_card and is_rules_page(page):
        read_rules_page(reading)
        return None
    title, gap = take_title(reading, page.cut(0, places[0].start if places else 400))
    gap = gap if places else page.cut(gap.start)
    if not places:
        report_missing_card(reading)
    read: list[tuple[CardBuilder[DatasheetDraft], Lists | None]] = []
    gaps: list[Run] = []
    for place, following in zip(places, [*places[1:], None], strict=False):
        above = gap.cut(name_start(place, gap))
        gaps.append(_without_role(reading, gap.before(above) if above.text else gap))
        limit = following.start if following else len(page.text)
        card, end = read_datasheet(reading, above, place, _open_end(page, place, limit))
        after = page.cut(end, limit)
        name_at = name_start(following, after) if following else len(after.text)
        lists, rest = read_lists(reading, card, after.cut(0, name_at), _GLOSSARY)
        gap = page.cut(rest.start if rest.text else after.start + name_at, limit)
        read.append((card, lists))
    _read_rules(reading, [*gaps, gap], read, title)
    return title


def _without_role(reading: DumpReading, gap: Run) -> Run:
    """A collated page heads its cards with their role."""
    last = gap.cut(max(0, len(gap.text) - 60)).at_breaks()[-1:]
    if last and fold(last[0].text) in ROLES:
        reading.ledger.discard(last[0], "menu")
        return gap.before(last[0])
    return gap


def _open_end(page: Run, place: CardPlace, limit: int) -> int:
    """A card that lost its keywords ends where the first tooltip starts, if not before."""
    if place.is_closed:
        return limit
    tail = page.cut(place.end, limit)
    heads = in_order([*furniture(tail), *stratagem_heads(tail, set()), *detachment_heads(tail, Evidence())])
    found = (stretch.head for stretch in stretches(tail, heads, _GLOSSARY)[1:])
    rules = (head for head in found if head.kind != "heading" or not NAMED.match(page.marked, head.run.start))
    is_rule = (
        head
        for head in rules
        if head.kind != "heading" or (head.known and head.has_text and not head.run.text.isupper())
    )
    return next((head.run.start for head in is_rule), limit)


def _read_rules(
    reading: DumpReading,
    gaps: list[Run],
    read: list[tuple[CardBuilder[DatasheetDraft], Lists | None]],
    title: Title | None,
) -> None:
    lists = [lists for _, lists in read if lists]
    known, evidence = _known([card for card, _ in read], lists, title, reading.page.text)
    names = {fold(entry.mention.name) for each in lists for entry in each.stratagems}
    for gap in (gap for gap in gaps if gap.text):
        stratagems = stratagem_heads(gap, names)
        detachments = evidence.detachments | type_line_owners(head.detail for head in stratagems)
        boxes = detachment_heads(gap, evidence._replace(detachments=detachments))
        heads = in_order([*furniture(gap), *ruling_heads(gap), *stratagems, *boxes])
        tooltips = told_apart(stretches(gap, heads, CORE_RULES | known.army_rules), known)
        if reading.ledger.habits.drops_paragraphs:
            tooltips = without_doubtful_names(tooltips, known)
        read_tooltips(reading, tooltips, read_box)
    drafts = (found.draft for found in reading.extraction.found)
    of_detachments = (draft for draft in drafts if isinstance(draft, RuleDraft | EnhancementDraft) and draft.detachment)
    printed = frozenset(fold(draft.name) for draft in of_detachments)
    listed = [(card, lists and _entries(reading, lists, printed)) for card, lists in read]
    join_listed(listed, reading.extraction, complete=False)


def _known(
    cards: list[CardBuilder[DatasheetDraft]], lists: list[Lists], title: Title | None, page: str
) -> tuple[Known, Evidence]:
    """What tells the kinds of the rules below the cards, and what tells their names."""
    runs = [run for each in lists for run in each.runs]
    own = {fold(a.name or "") for card in cards for a in card.draft.abilities or () if a.kind == "faction"}
    enhancements, rules = ([run for kind, run in runs if kind == key] for key in (ENHANCEMENTS, DETACHMENT_ABILITY))
    owners = type_line_owners(entry.mention.owner for each in lists for entry in each.stratagems)
    evidence = evidence_of(enhancements + rules)._replace(
        detachments=owners, filters=title.filters if title else "", page=page
    )
    return Known(ARMY_RULES | own, evidence_of(enhancements), evidence_of(rules)), evidence


def _entries(reading: DumpReading, lists: Lists, printed: frozenset[str]) -> list[ListedRule]:
    return lists.stratagems + [
        entry for heading, run in lists.runs for entry in entries_of(reading, heading, run, printed)
    ]
