"""The core rules as text: each heading with text under it is a rule."""

from warsheet.clean.words import BREAKS, HEADING, Run
from warsheet.extract.namesakes import Headed, add_core_rules, with_number_first
from warsheet.extract.text.contents import CONTENTS_WITHIN, Contents, skip
from warsheet.extract.text.landmarks import Head, Section, joined, whole
from warsheet.extract.text.reading import Reading
from warsheet.extract.text.wh40k.rules import NO_LISTS, read_tooltips, rule_texts, without_rulings
from warsheet.games.chapters import ASIDES
from warsheet.games.site import CORE_RULES_CONTENTS, CORE_RULES_TITLE, RULE_NUMBER, rule_name_parts
from warsheet.games.wh40k.chapters import PICTURE_KEYS
from warsheet.games.wh40k.headings import SUBHEADINGS
from warsheet.games.wh40k.vocabulary import CORE_ABILITIES
from warsheet.model.drafts import RuleDraft
from warsheet.names import fold

_ABILITIES = frozenset(map(fold, CORE_ABILITIES))
_FEWEST_MARKED = 10
_SAME_OPENING = 80


def is_core_rules(page: Run) -> bool:
    return bool(CORE_RULES_TITLE.match(page.text) or CORE_RULES_CONTENTS.search(page.text, 0, CONTENTS_WITHIN))


def read_core_rules(reading: Reading, found: list[Section], contents: Contents | None) -> None:
    chapters: list[Headed] = []
    said: set[tuple[str, str]] = set()
    own = _chapters(reading, found, contents)
    for section in own:
        head, key = section.head, _key(section.head)
        opening = key, fold(section.body.text[:_SAME_OPENING])
        if head.kind == "heading" and ((contents and contents.is_used_up) or (opening[1] and opening in said)):
            skip(reading, reading.page.cut(head.run.start, whole(reading, own[-1]).end), None)  # the tooltips
            break
        said.add(opening)
        is_listed = bool(contents and head.name and not _is_ability(head) and contents.is_next(head.run.text))
        if head.kind == "start" or key in ASIDES | PICTURE_KEYS or CORE_RULES_TITLE.fullmatch(head.run.text):
            skip(reading, whole(reading, section), None)
        elif head.kind != "heading":
            read_tooltips(reading, [section], NO_LISTS)
        else:
            texts = reading.passages.once(rule_texts, without_rulings(reading, section).body)
            draft = RuleDraft(head.name or "", "core", *texts)
            reading.ledger.use(head.run)
            if draft.text and _is_ability(head):
                reading.add(draft, head.run)
            else:
                chapters.append(Headed(draft, is_listed, reading.line(head.run)))
    add_core_rules(chapters, reading.extraction)


def _key(head: Head) -> str:
    return fold(rule_name_parts(head.run.text)[1])


def _is_ability(head: Head) -> bool:
    """It stands in a box of its own, under its name in capitals."""
    return head.run.text.isupper() and _key(head) in _ABILITIES and head.has_text


def _chapters(reading: Reading, found: list[Section], contents: Contents | None) -> list[Section]:
    """Without the headings of diagrams and of a rule's parts. A step's number, drawn before it, joins its name."""
    is_marked = sum(section.head.run.lead == HEADING for section in found) >= _FEWEST_MARKED
    last_copies = {section.head.run.text: section.head for section in found if section.head.has_text}
    chapters: list[Section] = []
    step: str | None = None
    listed = contents.marked if contents else ""
    for section, following in zip(found, [*found[1:], None], strict=False):
        head = section.head
        if following and _is_step(section, following.head, is_marked):
            step = head.run.text
            reading.ledger.use(head.run)
            continue
        # The introduction and the diagrams name the phases too, before their chapters do.
        is_phase = not is_marked and head.run.text in listed and last_copies.get(head.run.text) is head
        if head.kind != "heading" or not chapters:
            chapters.append(section)
        elif _is_chapter(head, is_marked) or is_phase or (_is_ability(head) and not _is_in_diagram(chapters)):
            chapters.append(section._replace(head=head._replace(name=with_number_first(head.run.text, step))))
        else:
            chapters[-1] = joined(reading, chapters[-1], section)
        step = None
    return chapters


def _is_step(section: Section, following: Head, is_marked: bool) -> bool:
    is_number = section.head.run.text.isdigit() and not section.body.text
    return is_number and following.has_text and _is_chapter(following, is_marked)


def _is_in_diagram(chapters: list[Section]) -> bool:
    """There, each step's name follows its number."""
    return bool(chapters) and chapters[-1].body.text[-2:].strip().isdigit()


def _is_chapter(head: Head, is_marked: bool) -> bool:
    number, _ = rule_name_parts(head.run.text)
    if head.run.lead == HEADING or (head.known and number and head.has_text) or RULE_NUMBER.fullmatch(number or ""):
        return True
    is_alone = (head.known or head.run.lead in BREAKS) and head.run.text[0].isalpha() and len(head.run.text) > 2
    return (
        not is_marked and head.has_text and is_alone and not head.run.text.isupper() and _key(head) not in SUBHEADINGS
    )
