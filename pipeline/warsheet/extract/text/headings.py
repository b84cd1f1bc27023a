"""Find the headings in running text: by name, by the breaks around them, or by the sentence that starts after them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from warsheet.clean.paragraphs import is_closed
from warsheet.clean.words import BREAK, BREAKS, BULLETS, CELL, FIRM_BREAKS, HEADING, SEAM, Run, run_of
from warsheet.extract.text.spans import (
    LONGEST_NAME,
    PROSE,
    begins_anew,
    can_end,
    has_prose,
    known_prefix,
    name_end,
    prefixes_of,
    title_ends,
    word_at,
    word_before,
)
from warsheet.games.site import HEADINGS_IN_CAPITALS, KEYWORDS, RULE_NUMBER, rule_name_parts
from warsheet.games.wording import JOINING, NAME_WORDS, OPENERS, RULE_OPENERS, is_title
from warsheet.names import SMALL_WORDS, fold

_CLAUSE = rf" (?!(?:{'|'.join(sorted(NAME_WORDS))}) )[a-z]{{2}}[a-z]*+ "
_CAPITAL = re.compile(rf"(?P<first>[\[‘’A-Z\d](?<![^ ].)(?:(?<=[A-Z\d])|[A-Z\d])\S*+)(?=(?P<clause>{_CLAUSE})?)")
_SECTION_NUMBER = re.compile(r"\d{1,2}\.\d{1,2}(?:\.\d{1,2})? (?=[A-Z‘])")
_STEP_NUMBER = re.compile(r"\d\. (?=[A-Z])")
_TWICE = re.compile(r"([^.:]{8,60}?) \1:")
_BADGE = re.compile(r"[A-Z][A-Za-z]? ?[+-]\d")  # of a characteristic: "OC +1"
_MOST_IN_LOWER_CASE = 4


class Heading(NamedTuple):
    start: int
    end: int
    known: bool  # by name or number, and not by its look alone
    has_text: bool  # a sentence follows, and not another heading or a table's cell


@lru_cache(maxsize=16384)
def headings(marked: str, lead: str, names: frozenset[str], in_list: bool) -> tuple[Heading, ...]:
    """The headings in a text. `names` are folded. With `in_list`, it opens with a list of names that are none."""
    run = run_of(marked, lead)
    found: list[Heading] = []
    position = 0
    if in_list:
        first = _after_list(run, names)
        prose = PROSE.search(run.text)
        found, position = ([first], first.end) if first else ([], prose.end() if prose else len(run.text))
    for start in _starts(run, position, len(run.text), names):
        if start >= position and (heading := _heading(run, start, names, bool(found) and start == position + 1)):
            found.append(heading)
            position = heading.end
    return tuple(found)


def _starts(run: Run, start: int, end: int, names: frozenset[str]) -> Iterator[int]:
    """The words with a capital, but for those that only open a clause: "Each time", "Hit rolls"."""
    openings = prefixes_of(names)
    for word in _CAPITAL.finditer(run.text, start, end):
        if not word["clause"] or fold(word["first"]) in openings or run.gap_before(word.start()) == HEADING:
            yield word.start()


def _after_list(run: Run, names: frozenset[str]) -> Heading | None:
    """The heading of the first sentence."""
    prose = PROSE.search(run.text)
    if not prose:
        return None
    window = _starts(run, max(0, prose.start() - 2 * LONGEST_NAME), prose.start(), names)
    likely = (start for start in window if run.gap_before(start) in BREAKS or _known_end(run, start, names, True))
    candidates = [heading for start in likely if (heading := _heading(run, start, names, True)) and heading.has_text]
    known = [h for h in candidates if h.known and word_before(run.text, h.start).lower() not in SMALL_WORDS]
    if not known:
        lines = [heading for heading in candidates if run.gap_before(heading.start) in BREAKS]
        return lines[-1] if lines and run.gap_after(lines[-1].end) in BREAKS else None
    last = min(known, key=lambda heading: (-heading.end, heading.start))
    # "Feel No Pain", then "FEEL NO PAIN".
    name = fold(run.text[last.start : last.end])
    twin = (h for h in known if h.end + 1 == last.start and fold(run.text[h.start : h.end]) == name)
    return next(twin, last)


def _heading(run: Run, start: int, names: frozenset[str], after_heading: bool) -> Heading | None:
    text, lead, before = run.text, run.gap_before(start), word_before(run.text, start)
    if lead == HEADING and (marked := _marked(run, start, names)):
        return marked
    at_sentence = after_heading or _ends_sentence(before, lead) or text.startswith(HEADINGS_IN_CAPITALS, start)
    if lead in BULLETS:
        return _after_empty_entry(run, start, names)
    if lead not in BREAKS and not at_sentence and _leads_on(before, word_at(text, start)):
        return None
    anew = at_sentence or lead == SEAM or (lead in BREAKS and before not in JOINING)
    line = _own_line(run, start, at_sentence or before.endswith(":"))
    if named := _known_end(run, start, names, anew):
        line = line or (_longer_name(run, start, named, names) if anew else None)
        if named >= (line or 0):
            return _known(run, start, named, names, anew)
    return _unknown(run, start, line, at_sentence)


def _after_empty_entry(run: Run, start: int, names: frozenset[str]) -> Heading | None:
    """A bullet whose entry was lost takes the next line. No entry has both a rule's number and its text."""
    end = _numbered(run, start, names) if _SECTION_NUMBER.match(run.text, start) else None
    return Heading(start, end, True, True) if end and has_prose(run.text, end) else None


def _ends_sentence(word: str, gap: str) -> bool:
    """Whether a sentence ends with this word. A name can hold "!", so that counts only at a line end."""
    is_sure = word.islower() or (gap in BREAKS and gap != SEAM)
    return not word or (is_closed(word) and word[-1] not in (":" if is_sure else ":!"))


def _unknown(run: Run, start: int, line_end: int | None, at_sentence: bool) -> Heading | None:
    if at_sentence and (twice := _TWICE.match(run.text, start)):  # a tooltip's heading, and then its label
        return Heading(start, twice.end(1), False, True)
    if line_end:
        return Heading(start, line_end, False, has_prose(run.text, line_end))
    end = _unmarked(run, start) if at_sentence else None
    if end and run.gap_before(start) in BREAKS and not _BADGE.match(run.text, end + 1):
        return None  # a converter that kept the break before a heading would have kept the one after it
    return Heading(start, end, False, True) if end else None


def _leads_on(before: str, word: str) -> bool:
    """Whether a word plainly goes on with the one before it."""
    is_one_keyword = before.isupper() and word.isupper() and word.isalpha() and before.isalpha()
    return before.islower() or before.endswith(",") or is_one_keyword


def _marked(run: Run, start: int, names: frozenset[str]) -> Heading | None:
    """A heading that the notation marks as one. A rule under a paragraph makes Markdown call that one too."""
    limit = min(len(run.text), start + LONGEST_NAME)
    end = next((gap.start() for gap in BREAK.finditer(run.marked, start, limit) if gap[0] != SEAM), limit)
    title = run.text[start:end]
    is_sentence = sum(word.islower() and word not in NAME_WORDS for word in title.split()) > _MOST_IN_LOWER_CASE
    return None if is_sentence else Heading(start, end, _is_known(title, names), has_prose(run.text, end))


def _known_end(run: Run, start: int, names: frozenset[str], anew: bool) -> int | None:
    before = word_before(run.text, start)
    may_be_numbered = anew or (run.text[start].isdigit() and before[0].isupper() and before != "See")
    return (_numbered(run, start, names) if may_be_numbered else None) or _named(run, start, names)


def _longer_name(run: Run, start: int, named: int, names: frozenset[str]) -> int | None:
    """The end of a longer name that starts with a known one: "Assault Doctrine" is not the rule Assault."""
    if run.gap_after(named) in BREAKS or run.text[start].isdigit():
        return None
    end = name_end(run, start) or 0
    is_longer = end > named and not known_prefix(run.text, named + 1, names)
    return end if is_longer and not word_at(run.text, end + 1).isupper() else None


def _known(run: Run, start: int, end: int, names: frozenset[str], anew: bool) -> Heading | None:
    """A known name is a heading where both its ends are."""
    text = run.text
    is_after_keyword = word_before(text, start).isupper() and not text[start:end].isupper()
    is_start = anew or text[start].isdigit() or _is_evident(run, start, end)
    is_start = is_start or (is_after_keyword and " " in text[start:end] and run.gap_after(end) == SEAM)
    is_end = can_end(text, end) and (run.gap_after(end) in BREAKS or _runs_on(run, end, names))
    return Heading(start, end, True, has_prose(text, end)) if is_start and is_end else None


def _runs_on(run: Run, end: int, names: frozenset[str]) -> bool:
    """Whether a rule's first words, or another heading, follow with no break. Else the name is part of a longer one."""
    prose = PROSE.search(run.text, end, end + LONGEST_NAME)
    is_broken = BREAK.search(run.marked, end, prose.start() if prose else end + 30)
    following = word_at(run.text, end + 1)
    if not is_broken and has_prose(run.text, end) and not (following.endswith(":") and following.istitle()):
        return True
    is_heading = known_prefix(run.text, end + 1, names) or _STEP_NUMBER.match(run.text, end + 1)
    return bool(is_heading) or following.isupper()


def _unmarked(run: Run, start: int) -> int | None:
    """The end of a heading that neither a name nor a break shows."""
    text = run.text
    if cries := [end for end in title_ends(text, start) if text[end - 1] == "!" and can_end(text, end)]:
        return cries[-1]
    end = None if word_at(text, start) in RULE_OPENERS or text[start].isdigit() else name_end(run, start)
    if not end or _SECTION_NUMBER.search(text, start, end) or text.startswith(KEYWORDS, start):
        return None
    return end if has_prose(text, end) and not word_at(text, end + 1).isupper() else None


def _is_known(title: str, names: frozenset[str]) -> bool:
    number, name = rule_name_parts(title)
    return fold(name) in names or "." in (number or "")


def _own_line(run: Run, start: int, after_sentence: bool) -> int | None:
    """The end of a title that has breaks on both sides."""
    lead = run.gap_before(start)
    if lead not in BREAKS:
        return None
    end = next((end for end in title_ends(run.text, start) if run.gap_after(end) in BREAKS), None)
    if end is None or CELL in (lead, run.gap_after(end)) or not can_end(run.text, end):
        return None
    if not (after_sentence or lead in FIRM_BREAKS or lead == SEAM) or not is_title(run.text[start:end]):
        return None
    # BeautifulSoup's get_text gives each link a line, and so breaks "ORKS INFANTRY units" too.
    following = word_at(run.text, end + 1)
    goes_on = len(following) > 1 and following.isupper() and not following.endswith(":")
    is_keyword = goes_on and run.text[start:end].isupper() and run.gap_after(end) not in FIRM_BREAKS
    is_keyword_line = run.text.startswith(KEYWORDS, start) and end > start + len(KEYWORDS)
    return None if is_keyword or is_keyword_line or _BADGE.match(run.text, start) else end


def _numbered(run: Run, start: int, names: frozenset[str]) -> int | None:
    """The end of a heading with a number: "18.1 Ward Saves" in Age of Sigmar, "SCOUTS 24.31" in 40k."""
    text = run.text
    if number := _SECTION_NUMBER.match(text, start):
        if run.gap_before(number.end()) == HEADING:  # the number ends a cross-reference above
            return None
        known = known_prefix(text, number.end(), names)
        if known and can_end(text, known) and has_prose(text, known):
            return max(known, _own_line(run, start, True) or 0)
        return name_end(run, number.end(), sure=False)
    if not RULE_NUMBER.search(text, start, start + LONGEST_NAME):
        return None
    ends = (end for end in title_ends(text, start)[1:] if RULE_NUMBER.fullmatch(word_before(text, end + 1)))
    end = max(ends, default=None)  # two rules can share a box
    number = RULE_NUMBER.search(text, start, end or start)  # which can have a line of its own
    is_one_line = number and set(BREAK.findall(run.marked, start, number.start() - 1)) <= {SEAM}
    return end if end and is_one_line and can_end(text, end) else None


def _named(run: Run, start: int, names: frozenset[str]) -> int | None:
    if run.text[start] == "[":  # a weapon's ability, as a rule grants it
        return None
    step = _STEP_NUMBER.match(run.text, start)
    if step and not begins_anew(run, start) and word_before(run.text, start).islower():  # "improve it by 1."
        return None
    return known_prefix(run.text, step.end() if step else start, names)


def _is_evident(run: Run, start: int, end: int) -> bool:
    """Whether a known name is a heading although no sentence ends before it, as after a table or a list."""
    text = run.text
    before, following = word_before(text, start), word_at(text, end + 1)
    if before.istitle() and run.gap_before(start - len(before) - 1) in FIRM_BREAKS - set(BULLETS):  # "Wise Leader"
        return False
    if (
        before in JOINING
        or before.endswith((",", ":"))
        or before.islower()
        or (before.isupper() and text[start:end].isupper())
    ):
        return False
    return (
        following in OPENERS
        or (before.endswith("]") and has_prose(text, end))
        or fold(following).startswith(fold(word_at(text, start)))
    )
