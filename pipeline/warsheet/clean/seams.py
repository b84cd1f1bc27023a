"""Find where a converter ran two parts of a page together."""

import re

from warsheet.clean.words import SEAM, SHRED, WEAK
from warsheet.games.site import HEADINGS_IN_CAPITALS
from warsheet.games.wording import JOINING, OPENERS, WHOLE_WORDS

_AFTER_KEYWORD = r"unit|model|keyword|abilit|(?:or|and|from|that|can|only|have|has|with)(?![a-z])"
# Each alternative is the character before the seam.
_BEFORE_SEAM = (
    r"[a-z](?=[A-Z]|\d(?<!\dx\d)(?<![^a-z]d[36])|‘\w)"
    r"|[.!?:)\]\"*](?<!\b[A-Za-z]\.)(?<![\s(\[][\"*])(?=[A-Z‘\[©]|’[A-Z]|(?<=[^\d][.:)\]*])\d)"
    r"|[a-z](?=\([A-Z]{4})"
    rf"|[A-Z](?={'|'.join(HEADINGS_IN_CAPITALS)})"
    r"|’(?<=[.!?]’)(?=[A-Z\d])"
    rf"|[A-Z\d+](?<=[A-Z\d+]{{2}})(?=[A-Z](?!{_AFTER_KEYWORD})[a-z]{{2}}|[AI][fnst] )"
    r"|[\d+,](?=[A-Z][a-z])"
    r"|[\d+](?=(?!CP|DP|VP|(?<=1)ST|(?<=2)ND|(?<=3)RD|TH\b)[A-Z]{2}|[AI] [A-Za-z])"
    r"|[A-Z](?<=[A-Z]{2})(?=\d\d?\.\d|(?:(?<=[A-Z]{3})|(?<=OR))\d[\d-]* [A-Za-z])"
)
# The character after it. Few can be one, so most of a text is passed over at once.
_SEAM = re.compile(rf"[A-Z\d‘’\[(©](?<=[^ ].)(?<=(?={_BEFORE_SEAM})..)")
_KEYWORD_END = re.compile(r"[A-Z]{3}(?=[a-z]{2})")  # "INFANTRYunit"
_GOES_ON = "|".join(sorted((JOINING | OPENERS) - {"Other"}))  # which also heads a list of datasheets
_OPEN_SENTENCE = re.compile(rf"(?:(?<!\S)(?:{_GOES_ON}){SEAM}|’s{SEAM}|\s[a-z]++\s[a-z])[^.:!?]*+")
_LETTER_SEAM = re.compile(rf"(?<=[A-Za-z,\]]){SEAM}(?=[A-Za-z\[‘])")
_LONE_WORD = r"[A-Z][a-z’-]++"
_LONE_WORDS = re.compile(rf"(?<={SEAM}){_LONE_WORD}(?:{SEAM}{_LONE_WORD}(?={SEAM}))++")
_GLUED_ARTICLE = re.compile(rf"{SEAM}(?:(?<= the.)|(?<= a.))")
_FEWEST_GLUED_LINKS = 8


def _parted(text: str) -> str:
    return _KEYWORD_END.sub(r"\g<0> ", _SEAM.sub(rf"{SEAM}\g<0>", text))


_PARTED_WORDS = {_parted(word): word for word in WHOLE_WORDS}


def with_seams(text: str) -> str:
    text = _parted(text)
    for parted, word in _PARTED_WORDS.items() if SEAM in text else ():
        text = text.replace(parted, word)
    return text


def has_glued_links(marked: str) -> bool:
    return len(_GLUED_ARTICLE.findall(marked)) >= _FEWEST_GLUED_LINKS


def without_false_seams(marked: str) -> str:
    """Where links ran into the words around them, a seam shows no boundary in a sentence or between two lone words."""
    marked = _OPEN_SENTENCE.sub(lambda sentence: _LETTER_SEAM.sub(WEAK, sentence[0]), marked)
    return _LONE_WORDS.sub(lambda words: words[0].replace(SEAM, SHRED), marked)
