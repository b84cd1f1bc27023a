"""Notice a converter that cuts sentences short, and mark where. What follows a cut can be another rule's text.

trafilatura with `include_links` drops all of a paragraph from its first link on. The page's next heading or sentence
then runs into what is left: "the target must take a Deep Strike".
"""

import re

from warsheet.clean.paragraphs import SENTENCE_END, is_closed
from warsheet.clean.words import CELL, CUT, LOST, SEAM
from warsheet.games.furniture import INDEX
from warsheet.games.wording import NEEDS_NOUN, OPENERS, is_sentence, is_title, needs_more

SENTENCE_START = re.compile(r"[A-Z][a-z’-]*+,?(?: [^\s.]++){7}")  # longer than any link

_NUMBERED_HEADING = r"\d{1,2}\.\d{1,2}(?:\.\d)? [A-Z]"
_OPEN_WORD = rf"(?: (?:{'|'.join(sorted(NEEDS_NOUN))})|’s)"
_BEFORE_SENTENCE = re.compile(rf"\n(?<=[a-z]\n)(?=\n?{SENTENCE_START.pattern})")
_OPEN_END = re.compile(rf"(?:{_OPEN_WORD}(?: ?[A-Z][a-z]+ [a-z]+)?| [a-z]++(?<! see) {_NUMBERED_HEADING}[\w ]*)$")
_OPEN_BEFORE_INDEX = re.compile(rf"{_OPEN_WORD} ?The [^.:\n]{{3,80}} keywords? (?:is|are) $")
_OPENER = rf"(?:{'|'.join(sorted(OPENERS))}),? (?:[a-z]|[A-Z]{{3}})"
_BEFORE_RUN_IN_SENTENCE = re.compile(rf"(?<![^ ])([a-z][a-z’]*+)([ {SEAM}])(?={_OPENER}|{_NUMBERED_HEADING})")
_BEFORE_CAPITAL = re.compile(rf"(?<![^ ])[a-z][a-z’-]*+[ {SEAM}](?=[A-Z])")
_LABELLED = re.compile(r"[^.:]{2,70}:")
_CHARACTERS_TO_A_SIGN = 60_000  # any long page has a sentence or two that lack their end


def cuts_sentences(text: str) -> bool:
    """Whether a text, which must not be wrapped, often has a sentence that stops where it cannot end."""
    line_ends = (found.start() for found in _BEFORE_SENTENCE.finditer(text))
    indexes = (found.start() for found in INDEX.finditer(text))
    signs = sum(bool(_OPEN_END.search(text, max(0, end - 60), end)) for end in line_ends)
    signs += sum(bool(_OPEN_BEFORE_INDEX.search(text, max(0, end - 120), end)) for end in indexes)
    return signs * _CHARACTERS_TO_A_SIGN > len(text)


def with_cuts_marked(line: str, following: str) -> str:
    """A line, with `CUT` wherever a sentence stops short in it or at its end."""
    line = _BEFORE_RUN_IN_SENTENCE.sub(_cut_after_word, line)
    if is_closed(line) or following[:1].islower():
        return line
    if needs_more(line):
        return line + CUT
    heading = None if CELL in line or _LABELLED.match(following) else _run_in_heading(line)
    return line[: heading - 1] + CUT + line[heading:] if heading else line


def _cut_after_word(found: re.Match[str]) -> str:
    """The word before a capital, with `CUT` if no sentence goes on so. "can be used Once per battle" does."""
    is_numbered = found.string[found.end()].isdigit() and found[1] != "see"
    return found[1] + CUT if is_numbered or found[2] == SEAM or needs_more(found[1]) else found[0]


def _run_in_heading(line: str) -> int | None:
    """Where the title starts that a line ends with, after the opening of a sentence."""
    sentence = max([line.rfind(LOST) + 1, *(end.end() for end in SENTENCE_END.finditer(line))])
    for word in _BEFORE_CAPITAL.finditer(line, sentence):
        heading = line[word.end() :]
        if is_title(heading) or (heading.count(" ") == 1 and heading[-1].islower()):
            opening = line[sentence : word.end()]
            return word.end() if word[0].endswith(SEAM) or is_sentence(opening, fewest_words=3) else None
    return None
