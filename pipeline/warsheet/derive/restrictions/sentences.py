"""Cut a rule into sentences, each with the list or table that stands below it."""

import re
from dataclasses import dataclass, field

from warsheet.games.wh40k.army import BATTLE_SIZE_NAMES

_SIZE = "|".join(BATTLE_SIZE_NAMES)
_SENTENCE_END = re.compile(r"(?<!e\.g\.)(?<!i\.e\.)(?<=\.)\*? ?(?=[A-Z*])")
_BULLET = re.compile(r" *[-■•] ")
_SIZE_ROW = re.compile(rf"(?P<size>{_SIZE}):(?P<cell>.+)", re.IGNORECASE)
_LIST_IN_LINE = re.compile(r"(?P<opening>.*\b(?:following|below)\b.*): (?P<items>[^:]+)")
_ITEM_SEPARATOR = re.compile(r"[;,] ")
_SEE = re.compile(r" \((?:see|e\.g\.|i\.e\.) [^()]*\)")
_RUN_IN_HEADING = re.compile(r"^[A-Z][\w’]+(?: [A-Z][\w’]+){0,3}: (?=[A-Z][a-z]+ [a-z])")
_DESIGNERS_NOTE = re.compile(r"\*?Designer’s Note.*")
_LONGEST_ITEM = 60
_LONGEST_SENTENCE = 600


@dataclass
class ListingSentence:
    printed: str
    text: str  # without its last stop, its cross-references, and the list that it ends in
    items: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)  # the cells of its table


def sentences(text: str) -> list[ListingSentence]:
    found: list[ListingSentence] = []
    for line in text.split("\n"):
        bullet = _BULLET.match(line)
        words = " ".join(_DESIGNERS_NOTE.sub("", line[bullet.end() if bullet else 0 :]).split())
        if found and words.startswith("|"):
            found[-1].rows.append([cell.strip(" :") for cell in words.strip("|").split("|")])
        elif found and (row := _SIZE_ROW.fullmatch(words)):
            found[-1].rows.append([row["size"], row["cell"].strip()])
        elif found and bullet and _is_item(words):
            found[-1].items.append(_SEE.sub("", words).rstrip("."))
        elif words:
            found += map(_sentence, _SENTENCE_END.split(words))
    return found


def _is_item(words: str) -> bool:
    """Whether a bullet is a name or keyword, and no sentence. 11th edition puts a stop after a keyword too."""
    return len(words) <= _LONGEST_ITEM and (words.isupper() or not words.endswith((".", ":")))


def _sentence(printed: str) -> ListingSentence:
    text = _RUN_IN_HEADING.sub("", _SEE.sub("", printed[:_LONGEST_SENTENCE])).rstrip(".:* ")
    if listing := _LIST_IN_LINE.fullmatch(text):
        return ListingSentence(printed, listing["opening"], _ITEM_SEPARATOR.split(listing["items"]))
    return ListingSentence(printed, text)
