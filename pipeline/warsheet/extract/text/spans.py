"""Where a name can start and end in running text, and whether a sentence follows it."""

import re
from functools import lru_cache
from itertools import islice

from warsheet.clean.paragraphs import is_closed
from warsheet.clean.words import BREAKS, Run
from warsheet.games.wording import JOINING, OPENERS, RULE_OPENERS, TITLE_WORD
from warsheet.names import SMALL_WORDS, fold

_TITLE_WORD = re.compile(rf"(?:\d\.(?= [A-Z])|{TITLE_WORD.pattern})(?= |$)")
# Two words in lower case, not both small, or one before a sentence's end. No list of names has them.
PROSE = re.compile(
    rf" (?!(?:{'|'.join(sorted(SMALL_WORDS))}|others)\b)[a-z][a-z’-]++(?:,? [a-z]|\.(?!\.)| [A-Z]{{4}}| \d)"
)
_STARTS_SENTENCE = re.compile(r"[\[‘’]?[A-Z\d]|\((?:[Nn]on-)?[A-Z]{4}[^()]{1,60}\)")
_WORD = re.compile(r"\S+")
_MOST_KNOWN_WORDS = 7
_MOST_WORDS = 12
LONGEST_NAME = 110


def title_ends(text: str, start: int) -> list[int]:
    """Where each word ends, for as long as the words from `start` can be a name."""
    ends: list[int] = []
    while len(ends) < _MOST_WORDS and (word := _TITLE_WORD.match(text, ends[-1] + 1 if ends else start)):
        ends.append(word.end())
    return ends


def title_starts(run: Run, end: int) -> list[int]:
    """Where a name that ends at `end` can start, nearest first."""
    starts: list[int] = []
    text, position = run.text, end
    for _ in range(_MOST_WORDS):
        start = text.rfind(" ", 0, position) + 1
        word = text[start:position]
        if not word or not (TITLE_WORD.match(f"{word} ") and not word.endswith((".", ":", ";"))):
            break
        if not word[0].islower() and word not in ("–", "-", "&"):
            starts.append(start)
        if (position := start - 1) <= 0:
            break
    return starts


def word_before(text: str, position: int) -> str:
    return text[text.rfind(" ", 0, max(0, position - 1)) + 1 : max(0, position - 1)]


def word_at(text: str, position: int) -> str:
    return text[position : position + 40].partition(" ")[0]


def begins_anew(run: Run, position: int) -> bool:
    """Whether something shows that the words before this place are not part of what starts here."""
    before = word_before(run.text, position)
    return not before or run.gap_before(position) in BREAKS or is_closed(before)


def has_prose(text: str, position: int) -> bool:
    """Whether a sentence starts here, and not a list of names."""
    found = PROSE.search(text, position, position + 120)
    if found is None:
        return False
    return sum(word[0].isupper() and not word.isupper() for word in text[position : found.start()].split()) < 6


def known_prefix(text: str, start: int, names: frozenset[str]) -> int | None:
    """The end of the longest of these folded names that the words from `start` spell."""
    found, spelt, openings = None, "", prefixes_of(names)
    for word in islice(_WORD.finditer(text, start, start + LONGEST_NAME), _MOST_KNOWN_WORDS):
        spelt += fold(word[0])
        found = word.end() - word[0].endswith((",", ".", ":")) if spelt in names and fold(word[0]) else found
        if spelt not in openings or word[0].endswith((".", ":")):
            break
    return found


@lru_cache(maxsize=64)
def prefixes_of(names: frozenset[str]) -> frozenset[str]:
    """Each way in which one of the names can start."""
    return frozenset(name[:length] for name in names for length in range(len(name)))


def name_end(run: Run, start: int, sure: bool = True) -> int | None:
    """Where a name ends and the sentence after it starts. Unless `sure`, that is at the last word with a capital."""
    text, ends = run.text, title_ends(run.text, start)
    closing = [end for end in ends if word_before(text, end + 1) not in JOINING and can_end(text, end)]
    for test in (_at_break, _at_opener, _at_change_of_case):
        if end := next((end for end in closing if test(run, start, end)), None):
            return end
    return None if sure or not closing else closing[-1]


def run_in_name_end(line: Run, page: str) -> int | None:
    """Where a name ends that opens its text's line. The next word must have its capital only as a sentence's first."""
    if word_at(line.text, 0) in RULE_OPENERS - {"The"}:
        return None
    end = name_end(line, 0, sure=False)
    if not end or not has_prose(line.text, end):
        return None
    first = word_at(line.text, end + 1).rstrip(",")
    return end if first in OPENERS or first.endswith(("ing", "ed", "ly")) or f" {first.lower()} " in page else None


def can_end(text: str, end: int) -> bool:
    if text.rfind("[", max(0, end - 40), end) > text.rfind("]", max(0, end - 40), end):
        return False
    return (
        text[end - 1] not in ",–-&"
        and text[end : end + 1] in ("", " ")
        and (end == len(text) or bool(_STARTS_SENTENCE.match(text, end + 1)))
    )


def _at_break(run: Run, _: int, end: int) -> bool:
    return run.gap_after(end) in BREAKS


def _at_opener(run: Run, _: int, end: int) -> bool:
    word = word_at(run.text, end + 1)
    is_opener = word.rstrip(",") in OPENERS or (
        word in RULE_OPENERS and word_at(run.text, end + 2 + len(word)).islower()
    )
    return is_opener and has_prose(run.text, end)


def _at_change_of_case(run: Run, start: int, end: int) -> bool:
    """Whether the letter case changes after a name: "SCOUTS Scouts form…", "Priests WIZARDS are…"."""
    name, following = run.text[start:end], word_at(run.text, end + 1)
    return len(following) > 2 and len(name) > 3 and name.isupper() != following.isupper() and following[0].isalpha()
