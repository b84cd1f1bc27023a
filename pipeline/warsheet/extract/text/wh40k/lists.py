"""What Wahapedia lists under a card: its stratagems, leaders, detachment rules and enhancements."""

import re
from typing import NamedTuple

from warsheet.clean.words import BREAKS, SHRED, Run
from warsheet.extract.cards import CardBuilder
from warsheet.extract.listed import ListedRule, ListField
from warsheet.extract.text.landmarks import furniture, in_order, links_of, stretches
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import known_prefix
from warsheet.extract.text.wh40k.attachments import read_attachments
from warsheet.extract.text.wh40k.detachments import Evidence, detachment_heads
from warsheet.extract.text.wh40k.stratagems import read_entries, stratagem_heads
from warsheet.games.furniture import find_ruling
from warsheet.games.keywords import ROLES
from warsheet.games.wh40k.headings import DETACHMENT_ABILITY, ENHANCEMENTS, LED_BY, STRATAGEMS, SUPPORTED_BY, UNIT_LIST
from warsheet.games.wh40k.vocabulary import CORE_RULES
from warsheet.games.wording import is_title
from warsheet.model.drafts import DatasheetDraft, Mention
from warsheet.names import fold

_FIELDS = {DETACHMENT_ABILITY: "detachment_rules", ENHANCEMENTS: "enhancements"}
_HEADINGS = (LED_BY, SUPPORTED_BY, *_FIELDS)
_HEADING = re.compile("|".join(f"{heading}|{heading.title()}(?= [A-Z])" for heading in _HEADINGS))
_COST = re.compile(r"(?<![^ ])\d{1,3}(?: pts)?(?= [A-Z‘’\d]|$)")
_FEW_SENTENCES = re.compile(r"(?:[^.]*+\.){12}")  # by then the tooltips have begun
_LONGEST_LISTS = 40_000


class Lists(NamedTuple):
    """The names of rules and enhancements are told apart later, once the rules themselves are found."""

    stratagems: list[ListedRule]
    runs: list[tuple[str, Run]]  # by heading


def read_lists(
    reading: DumpReading, card: CardBuilder[DatasheetDraft], run: Run, names: frozenset[str]
) -> tuple[Lists | None, Run]:
    """The lists that these words open with, and the words after them."""
    lists, rest = Lists([], []), run
    while rest.text[: len(STRATAGEMS)].upper() == STRATAGEMS:
        reading.ledger.use(rest.cut(0, len(STRATAGEMS)))
        entries, rest = read_entries(reading, rest.cut(len(STRATAGEMS)))
        lists.stratagems.extend(entries)
    within = _FEW_SENTENCES.match(rest.text, 0, _LONGEST_LISTS)
    near = rest.cut(0, within.end() if within else _LONGEST_LISTS)
    if _HEADING.match(rest.text):
        heads = in_order([*furniture(near), *stratagem_heads(near, set()), *detachment_heads(near, Evidence())])
        near = near.before(heads[0].run) if heads else near
    while heading := _HEADING.match(near.text):
        reading.ledger.use(near.cut(0, heading.end()))
        body = _body(near.cut(heading.end()), names)
        if heading[0].upper() in _FIELDS:
            lists.runs.append((heading[0].upper(), body))
        else:
            read_attachments(reading, card, heading[0].upper(), body)
        rest, near = rest.after(body), near.after(body)
    return (None if rest is run else lists), rest


def _body(run: Run, names: frozenset[str]) -> Run:
    """A list ends at the next list, or at the heading of the first tooltip."""
    intro = UNIT_LIST.match(run.text)
    entries = run.cut(intro.end()) if intro else run
    following = _HEADING.search(entries.text)
    if following and links_of(entries).end >= entries.start + following.start():
        return run.cut(0, entries.start + following.start() - run.start)
    ruling = find_ruling(entries.text)
    entries = links_of(stretches(entries.cut(0, ruling and ruling.start()), [], names, in_list=True)[0].body)
    lines = entries.at_breaks()
    if lines and fold(lines[-1].text) in ROLES:  # a collated page's heading for the next cards
        entries = entries.before(lines[-1])
    return run.cut(0, max(entries.end if entries.text else 0, run.start + (intro.end() if intro else 0)) - run.start)


def _names_and_costs(run: Run) -> list[Run]:
    """Names and costs, as far as breaks and costs part them."""
    return [
        entry
        for line in run.at_breaks()
        for entry in line.split([at for cost in _COST.finditer(line.text) for at in cost.span()])
    ]


def _has_breaks(run: Run) -> bool:
    return run.lead in BREAKS and SHRED not in run.marked


def evidence_of(runs: list[Run]) -> Evidence:
    whole = (entry.text for run in runs if _has_breaks(run) for entry in _names_and_costs(run))
    run_on = "|".join(fold(run.text) for run in runs if not _has_breaks(run))
    return Evidence(listed=frozenset(fold(name.removesuffix("UPGRADE")) for name in whole), run_on=run_on)


def entries_of(reading: DumpReading, heading: str, run: Run, printed: frozenset[str]) -> list[ListedRule]:
    """The entries of one list. `printed` holds the folded names of the page's rules and enhancements."""
    listed: list[ListedRule] = []
    field: ListField = "enhancements" if heading == ENHANCEMENTS else "detachment_rules"
    reading.ledger.use(run)
    entries = _names_and_costs(run)
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        if _COST.fullmatch(entry.text):
            continue
        cost = following.text.removesuffix(" pts") if following and _COST.fullmatch(following.text) else None
        while (end := known_prefix(entry.text, 0, printed)) and end < len(entry.text) and not _has_breaks(run):
            listed.append(ListedRule(field, Mention(entry.text[:end], None), None, reading.line(entry)))
            entry = entry.cut(end)
        is_sure = _has_breaks(run) or fold(entry.text.removesuffix("UPGRADE")) in printed
        is_cut = cost is None and entry.end == len(reading.page.text) and heading == ENHANCEMENTS
        # A tooltip can lose its text and keep its heading.
        is_heading = cost is None and fold(entry.text) in CORE_RULES and fold(entry.text) not in printed
        if is_sure and not (is_cut or is_heading) and (fold(entry.text) in printed or is_title(entry.text) or cost):
            listed.append(ListedRule(field, Mention(entry.text, None), cost, reading.line(entry)))
        else:
            reading.ledger.reject(entry)
    return listed
