"""A text as its sentences, each with its place in the text and in any list."""

import re
from collections.abc import Iterable, Iterator
from string import digits
from typing import NamedTuple

# The export breaks some lines inside a sentence: after a comma, or before a word in lower case.
_PARAGRAPH = re.compile(
    r"^(?P<indent> *)(?P<bullet>[-▪■•*] ?(?!\d\"? )(?:■ )?|\d\. )?(?P<text>.+(?:(?:(?<=,)\n+(?!-)|\n+(?=[a-z,])).+)*)",
    re.MULTILINE,
)
_SENTENCE_END = re.compile(r"\.[’”]?(?: +(?=[A-Z(\[])|(?=[A-Z][a-z]))")
_BEARER = re.compile(r"(?![^.]* (?:has|have|can|is|are) )[^.:]{1,200} only(?: \([^()]*\))?\.")
_REMARKS = ("designer’s note", "example")


class Sentence(NamedTuple):
    text: str
    lower: str  # the text in lower case
    start: int
    end: int
    depth: int  # 0 outside a list, 1 in a list, 2 in a list within that
    opens_paragraph: bool

    @property
    def words(self) -> str:
        """The text as a condition quotes it."""
        return self.text.rstrip(".:")

    def says(self, phrases: Iterable[str]) -> bool:
        """Whether it holds one of these, which are in lower case."""
        return any(map(self.lower.__contains__, phrases))


def sentences(text: str) -> Iterator[Sentence]:
    outer_mark = ""  # the bullet of the outermost list that is open
    for paragraph in _PARAGRAPH.finditer(text):
        mark = (paragraph["bullet"] or "")[:1].strip(digits)
        outer_mark = mark and (outer_mark or mark)
        depth = 1 + (len(paragraph["indent"]) // 2 or mark != outer_mark) if paragraph["bullet"] else 0
        first, last = paragraph.span("text")
        start = first
        for stop in (*_SENTENCE_END.finditer(text, first, last), None):
            end = stop.start() + 1 if stop else last
            if words := " ".join(text[start:end].split()):
                yield Sentence(words, words.lower(), start, end, depth, start == first)
            start = stop.end() if stop else last


def rule_sentences(text: str) -> list[Sentence]:
    """Those that do something in a game: not "ORKS model only", a designer's note or an example."""
    kept: list[Sentence] = []
    is_remark = False
    for sentence in sentences(text):
        is_remark = sentence.lower.startswith(_REMARKS) or (is_remark and not sentence.opens_paragraph)
        is_bearer = not kept and " only" in sentence.text and _BEARER.fullmatch(sentence.text)
        if not is_remark and not is_bearer:
            kept.append(sentence)
    return kept
