"""Where the sections of a 40k card start, in a dump."""

import re
from collections.abc import Iterator

from warsheet.clean.ledger import Ledger
from warsheet.clean.words import BREAKS, Run
from warsheet.extract.text.cards import Span
from warsheet.extract.text.spans import begins_anew, word_before
from warsheet.extract.text.weapons import Kind, header_end
from warsheet.extract.text.wh40k.abilities import SHARED_LABEL
from warsheet.extract.text.wh40k.composition import PRICE
from warsheet.extract.text.wh40k.keywords import OWN_LABEL
from warsheet.extract.text.wh40k.weapons import TABLE
from warsheet.games.site import KEYWORDS
from warsheet.games.wh40k.headings import DAMAGED, FACTION_KEYWORDS_LABEL, GIVES_WEAPON, OPTIONS

# Searched in lower case, where "?" stands for a long dash. Each starts with plain letters, which is much faster.
_SV = re.compile(r"sv ?(?:\d\+\*? ?)?w ?[\dl]")
_STATS_START = re.compile(r'(?<![a-z])m ?(?:(?:[\d+"*?-]|d\d){0,8} ?){0,2}t ?(?:\d{0,2}\*? ?){0,2}$')
_TABLES = {kind: re.compile(rf"{kind} ?weapons(?= ?(?:range|a ))") for kind in TABLE.labels}
_SHARED = ("CORE:", "CORE ABILITIES", "FACTION:", "ARMY RULES")
_COUNTED = re.compile(r" ?(?:- )?(?:\d|One of )")


def stat_lines(ledger: Ledger) -> Iterator[Span]:
    for found in _SV.finditer(ledger.lower_case):
        if start := _STATS_START.search(ledger.lower_case, max(0, found.start() - 40), found.start()):
            yield start.start(), start.start()


def weapon_headers(kind: Kind, ledger: Ledger) -> Iterator[Span]:
    for found in _TABLES[kind].finditer(ledger.lower_case):
        if end := header_end(ledger.words.text, found.end(), TABLE.labels[kind]):
            yield found.start(), end


def is_no_rules_weapon(page: Run, header: Span) -> bool:
    """Whether a table is a card's. A rule can give a weapon too, and then its sentence stands above the table."""
    return not GIVES_WEAPON.search(page.text, max(0, header[0] - 200), header[0])


def counts_models(page: Run, heading: Span) -> bool:
    return bool(_COUNTED.match(page.text, heading[1]))


def shared_labels(ledger: Ledger) -> Iterator[Span]:
    """The labels of core and faction abilities, which stay when the heading above them is lost."""
    text = ledger.words.text
    for start in (start for words in _SHARED for start, _ in _capitalised(ledger, words)):
        label = SHARED_LABEL.match(text, start)
        if label and label[1].isupper() and text[label.end() : label.end() + 1].isupper():
            yield start, start


def opening_prices(ledger: Ledger) -> Iterator[Span]:
    """Prices at a dump's very start: all that trafilatura's defaults leave of a card with no weapons."""
    if PRICE.match(ledger.words.text):
        yield 0, 0


def damaged_headings(ledger: Ledger) -> Iterator[Span]:
    for start, _ in _capitalised(ledger, "DAMAGED:"):
        if damaged := DAMAGED.match(ledger.words.text[start : start + 60].upper()):
            yield start, start + damaged.end()


def keyword_labels(ledger: Ledger) -> Iterator[Span]:
    text = ledger.words.text
    for start, _ in _capitalised(ledger, KEYWORDS):
        if OWN_LABEL.match(text, start) and not ledger.lower_case.endswith("faction ", 0, start):
            yield start, start


def faction_keyword_labels(ledger: Ledger) -> Iterator[Span]:
    return _capitalised(ledger, f"{FACTION_KEYWORDS_LABEL}:")


def headings(heading: str, ledger: Ledger) -> Iterator[Span]:
    """Wherever these words are a heading, in capitals or in title case."""
    return (span for span in _capitalised(ledger, heading) if _is_heading(ledger.words, heading, *span))


def _capitalised(ledger: Ledger, words: str) -> Iterator[Span]:
    """Wherever these words stand with a capital first, whatever the case of the other letters."""
    sought, start = words.lower(), -1
    while (start := ledger.lower_case.find(sought, start + 1)) >= 0:
        if ledger.words.text[start].isupper():
            yield start, start + len(sought)


def _is_heading(page: Run, heading: str, start: int, end: int) -> bool:
    """False if the words are part of a sentence, of the label CORE ABILITIES, or head the prices of wargear."""
    text = page.text
    if text.endswith("CORE ", 0, start) or text.startswith((" per ", ".", ","), end):
        return False
    goes_on = text[end + 1 : end + 2].islower()
    if text[start:end] == heading:
        return heading == OPTIONS or not goes_on
    is_alone = begins_anew(page, start) or word_before(text, start)[-1:].isdigit()
    is_own_line = " " in heading or (page.gap_after(end) in BREAKS and page.gap_before(start) in BREAKS)
    return is_alone and is_own_line and text.startswith(f"{heading.title()} ", start) and not goes_on
