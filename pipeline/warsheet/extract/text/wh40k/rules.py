"""The landmarks and boxes of 40k rules that stand outside a datasheet: stratagems, enhancements, detachment rules."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from warsheet.clean.words import Run, around
from warsheet.extract.outline import BoxDraft, Home
from warsheet.extract.text.landmarks import Head, Stretch
from warsheet.extract.text.passages import Passages, Texts, flavoured_texts
from warsheet.extract.text.prose import split_at_bearer
from warsheet.extract.text.spans import run_in_name_end
from warsheet.extract.text.wh40k.detachments import Evidence
from warsheet.extract.text.wh40k.stratagems import read_stratagem
from warsheet.games.site import RULE_NUMBER, rule_name_parts
from warsheet.games.wh40k.chapters import ENHANCEMENTS_PART
from warsheet.games.wh40k.headings import ARMY_RULE_SIGN, BEARER_SIGN
from warsheet.games.wh40k.naming import enhancement_name_parts
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_RULES
from warsheet.model.drafts import EnhancementDraft, FragmentDraft, RuleDraft
from warsheet.names import HOLE, fold

_OPENING = 1200  # characters, within which a rule says whose it is


class Known(NamedTuple):
    """What the cards and their lists tell of the rules below them."""

    army_rules: frozenset[str] = ARMY_RULES
    enhancements: Evidence = Evidence()
    detachment_rules: Evidence = Evidence()


def told_apart(stretches: list[Stretch], known: Known) -> list[Stretch]:
    """With enhancements told from detachment rules, and core rules from army rules, as a page's markup tells them."""
    told = []
    for stretch in stretches:
        head, body = stretch
        if head.kind == "detachment rule" and _is_enhancement(stretch, known):
            stretch = Stretch(head._replace(kind="enhancement"), body)
        elif head.kind == "heading" and (home := _home(stretch, known)):
            stretch = Stretch(head._replace(home=home), body)
        told.append(stretch)
    return told


def without_doubtful_names(stretches: list[Stretch], known: Known) -> list[Stretch]:
    """Where lines are dropped, the last link of a keyword index can stand in the place of a rule's name."""
    kept = stretches[:1]
    for above, (head, body) in pairwise(stretches):
        name = head.name or ""
        is_listed = known.enhancements.lists(name) or known.detachment_rules.lists(name)
        is_doubtful = head.kind in ("enhancement", "detachment rule") and not above.body.text.endswith((".", HOLE))
        kept.append(Stretch(head._replace(name=None) if is_doubtful and not is_listed else head, body))
    return kept


def _home(stretch: Stretch, known: Known) -> Home | None:
    number, name = rule_name_parts(stretch.head.run.text)
    if fold(name) in known.army_rules:
        return "faction"
    if fold(name) in CORE_RULES or RULE_NUMBER.fullmatch(number or ""):
        return "core"
    return "faction" if stretch.head.has_text and ARMY_RULE_SIGN in stretch.body.text[:_OPENING] else None


def _is_enhancement(stretch: Stretch, known: Known) -> bool:
    head = stretch.head
    if head.cost or (head.name and known.enhancements.lists(head.name)):
        return True
    is_listed_as_rule = head.name and known.detachment_rules.lists(head.name)
    return not is_listed_as_rule and bool(BEARER_SIGN.search(stretch.body.text[:_OPENING]))


def at_run_in_names(stretch: Stretch, page: Run) -> Iterator[Stretch]:
    """Under "Enhancements", a name with no cost to show its end can share a line with its text."""
    head, body = stretch
    lines = body.at_breaks() if head.kind == "heading" and fold(head.run.text) == ENHANCEMENTS_PART else []
    for line in lines:
        if end := run_in_name_end(line, around(page.text, line.start)):
            yield Stretch(head, body.before(line))
            head, body = Head("enhancement", line.cut(0, end), line.text[:end]), body.after(line.cut(0, end))
    yield Stretch(head, body)


def read_box(passages: Passages, stretch: Stretch) -> BoxDraft | None:
    """A box under a plain heading is an enhancement that has no cost."""
    head, body = stretch
    passages.ledger.use(head.run)
    if head.kind == "stratagem":
        return read_stratagem(passages, stretch)
    is_rule = head.kind == "detachment rule"
    flavour, text = passages.once(flavoured_texts if is_rule else _enhancement_texts, body)
    if head.name is None:
        return FragmentDraft("rule" if is_rule else "enhancement", flavour, text, head.detail, cost=head.cost)
    if is_rule:
        return RuleDraft(head.name, "detachment", flavour, text, head.detail)
    name, upgrade = enhancement_name_parts(head.name)
    return EnhancementDraft(name, head.cost, head.detail, flavour, text, upgrade)


def _enhancement_texts(passages: Passages, body: Run) -> Texts:
    return split_at_bearer(passages.blocks(passages.own(body, tight=True)))
