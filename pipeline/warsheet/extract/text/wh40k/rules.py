"""The rules in a 40k page's tooltips: stratagems, detachment rules, enhancements, army rules and the glossary."""

import re
from typing import NamedTuple

from warsheet.clean.words import BREAKS, BULLETS, FARTHEST_MENTION, HEADING, Run
from warsheet.extract.text.contents import skip
from warsheet.extract.text.landmarks import Head, Section, discard_furniture, joined, whole
from warsheet.extract.text.passages import Passages
from warsheet.extract.text.prose import split_at_bearer, split_flavour
from warsheet.extract.text.reading import Reading
from warsheet.extract.text.spans import PROSE
from warsheet.extract.text.wh40k.owned import Evidence
from warsheet.extract.text.wh40k.stratagems import read_stratagem
from warsheet.games.furniture import RULINGS, find_ruling
from warsheet.games.keywords import ROLES
from warsheet.games.site import RULE_NUMBER, rule_name_parts
from warsheet.games.wh40k.headings import ARMY_RULE_SIGN, BEARER_OPENING, BEARER_SIGN, SUBHEADINGS
from warsheet.games.wh40k.naming import enhancement_name_parts
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_RULES
from warsheet.model.drafts import EnhancementDraft, FragmentDraft, RuleDraft
from warsheet.model.wh40k import RuleKind
from warsheet.names import HOLE, fold

_GOES_ON = re.compile(rf'{re.escape(HOLE)}|\d+[+"] [a-z]')


class Known(NamedTuple):
    """What the cards and their lists tell of the rules below them."""

    army_rules: frozenset[str]
    enhancements: Evidence
    detachment_rules: Evidence


NO_LISTS = Known(ARMY_RULES, Evidence(), Evidence())


def read_tooltips(reading: Reading, found: list[Section], known: Known) -> None:
    for section in with_parts_joined(reading, found, known):
        head = section.head
        if head.kind == "furniture":
            discard_furniture(reading, section)
        elif head.kind == "stratagem":
            if draft := read_stratagem(reading, without_rulings(reading, section)):
                reading.add(draft, head.run)
        elif head.kind == "owned":
            read_owned(reading, without_rulings(reading, section), _is_enhancement(section, known))
        elif head.kind == "heading" and (kind := _kind(section, known) or _mentioned(reading, section)):
            read_rule(reading, without_rulings(reading, section), kind)
        else:
            without_rulings(reading, Section(head, whole(reading, section)))


def with_parts_joined(reading: Reading, found: list[Section], known: Known) -> list[Section]:
    """A heading is part of the rule above it where that rule announces it, or is of a kind that has headed parts."""
    kept: list[Section] = []
    for section in found:
        last = kept[-1] if kept else None
        if last and section.head.kind == "heading" and _is_twin(last, section):
            reading.ledger.repeat(section.head.run, "repeated-heading", last.head.run.start)
            kept[-1] = Section(last.head._replace(has_text=section.head.has_text), section.body)
        elif last and section.head.kind == "heading" and _is_part(section.head, last, known):
            kept[-1] = joined(reading, last, section)
        else:
            kept.append(section)
    return kept


def _is_twin(last: Section, section: Section) -> bool:
    """ "Feel No Pain", then "FEEL NO PAIN"."""
    return (
        last.head.kind == "heading" and not last.body.text and fold(last.head.run.text) == fold(section.head.run.text)
    )


def _is_part(head: Head, last: Section, known: Known) -> bool:
    if last.head.kind in ("start", "furniture"):
        return False
    name, above = fold(head.run.text), fold(last.head.run.text)
    if SUBHEADINGS.get(name) == above or (name == above and head.run.text.isupper()):  # the second heads a table
        return True
    if head.known or (head.run.lead == HEADING and last.head.kind == "stratagem"):
        return False
    if find_ruling(last.body.text) or RULINGS.match(head.run.text):
        return True
    if last.head.kind == "stratagem" and "WHEN" not in last.body.text:
        return not last.body.text.endswith(".") or not head.has_text
    return bool(last.body.text) and (_has_parts(last, known) or _is_announced(head, last))


def _has_parts(section: Section, known: Known) -> bool:
    if section.head.kind == "owned":
        return not _is_enhancement(section, known)
    return section.head.kind == "heading" and _kind(section, known) == "army"


def _is_announced(head: Head, last: Section) -> bool:
    is_summed_up = last.body.at_breaks()[-1].lead in BULLETS  # as a core rule is at its end
    is_subheading = not head.has_text or (head.run.text.isupper() and not is_summed_up)
    return last.body.text.endswith((":", "below.")) or (last.head.known and is_subheading)


def without_rulings(reading: Reading, section: Section) -> Section:
    ruling = find_ruling(section.body.text)
    if ruling is None:
        return section
    skipped = section.body.cut(ruling.start())
    skip(reading, skipped, ruling[0])
    return section._replace(body=section.body.before(skipped))


def _kind(section: Section, known: Known) -> RuleKind | None:
    number, name = rule_name_parts(section.head.run.text)
    if fold(name) in known.army_rules:
        return "army"
    if fold(name) in CORE_RULES or RULE_NUMBER.fullmatch(number or ""):
        return "core"
    return "army" if ARMY_RULE_SIGN in section.body.text[:1200] and section.head.has_text else None


def _mentioned(reading: Reading, section: Section) -> RuleKind | None:
    """A tooltip exists because another rule names it. This keeps any headed paragraph from becoming a rule."""
    head, text = section.head.run, reading.ledger.lower_case
    if not section.head.has_text or len(head.text) <= 2 or fold(head.text) in ROLES:
        return None
    sides = (max(0, head.start - FARTHEST_MENTION), head.start), (head.end, head.end + FARTHEST_MENTION)
    return "other" if any(text.find(head.text.lower().rstrip("s"), *span) >= 0 for span in sides) else None


def _is_enhancement(section: Section, known: Known) -> bool:
    head = section.head
    if head.cost or (head.name and known.enhancements.lists(head.name)):
        return True
    return not (head.name and known.detachment_rules.lists(head.name)) and bool(
        BEARER_SIGN.search(section.body.text[:1200])
    )


def read_owned(reading: Reading, section: Section, is_enhancement: bool) -> None:
    head = section.head
    flavour, text = reading.passages.once(_enhancement_texts if is_enhancement else _flavoured_texts, section.body)
    if head.name is None:
        reading.add(FragmentDraft("enhancement" if is_enhancement else "rule", flavour, text, head.detail), head.run)
    elif is_enhancement:
        name, upgrade = enhancement_name_parts(head.name)
        reading.add(EnhancementDraft(name, head.cost, head.detail, flavour, text, upgrade), head.run)
    else:
        reading.add(RuleDraft(head.name, "detachment", flavour, text, head.detail), head.run)


def read_rule(reading: Reading, section: Section, kind: RuleKind, detachment: str | None = None) -> None:
    head, body = section.head.run, section.body
    if kind == "core" and (bearer := BEARER_OPENING.search(body.text)):  # an enhancement that lost its head
        body = body.before(body.cut(0, bearer.end()).at_breaks()[-1])
    flavour, text = reading.passages.once(_flavoured_texts if kind in ("detachment", "army") else rule_texts, body)
    if text and (_GOES_ON.match(text) or not PROSE.search(text)):  # the heading is a moved link, or a list's entry
        reading.ledger.reject(reading.span(head, section.body))
    elif text:
        reading.add(RuleDraft(head.text, kind, flavour, text, detachment), head)


def rule_texts(passages: Passages, body: Run) -> tuple[str | None, str | None]:
    """The flavour text and the rules text."""
    return split_flavour(passages.blocks(passages.own(body)), run_on=body.lead not in BREAKS)


def _flavoured_texts(passages: Passages, body: Run) -> tuple[str | None, str | None]:
    return split_flavour(passages.blocks(passages.own(body)), usual=True)


def _enhancement_texts(passages: Passages, body: Run) -> tuple[str | None, str | None]:
    return split_at_bearer(passages.blocks(passages.own(body, tight=True)))
