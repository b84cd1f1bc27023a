"""Put lines together again where a converter gave every link and bold word a line of its own."""

import re
from collections.abc import Iterator

from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.aos.headings import TIMING
from warsheet.games.site import RULE_NUMBER
from warsheet.games.wh40k.headings import CARD_HEADINGS

_LONE_PUNCTUATION = (",", ".", ":", ";")
_FEWEST_SIGNS = 2
_LONGEST = 5000
_CLINGS = tuple(",.;:)]’!?*/")
_CLUNG_TO = ("(", "[", "non-", "‘", "/")
_CAPITAL_WORD = re.compile(r"[A-Z‘’][A-Z’!,-]*")
_NO_NAME = CARD_HEADINGS | {"KEYWORDS", "RANGE", "BS", "WS", "AP", "SV", "LD", "OC", "BA", "INSV", "OR", *"MTWASDC"}
_OPENS_BLOCK = re.compile(
    r"(?!HITS:|WOUNDS:)[A-Z][^.,]{1,60}:$|(?:RANGED|MELEE) WEAPONS|KEYWORDS|DAMAGED:"
    r"|\d ?CP$|CORE ABILITIES|ARMY RULES|•"
)
_SENTENCE = re.compile(r": |(?: [a-z’]+){2}$|(?: [a-z’]+){4}")
_RANGE = re.compile(r'\d{1,3}"|Melee')
_LABELS = ("Unit Size", "Points", "Base size")


def is_shredded(lines: list[str]) -> bool:
    sample = lines[:5000]
    return sum(map(_LONE_PUNCTUATION.__contains__, map(str.strip, sample))) >= max(_FEWEST_SIGNS, len(sample) / 300)


def reassemble(lines: list[str]) -> Iterator[tuple[int, tuple[int, ...], str]]:
    """Like `unwrap`: each block's first line number, its other line numbers, and its text."""
    pieces = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    numbers: list[int] = []
    text = last = ""
    for position, (number, piece) in enumerate(pieces):
        ahead = [following for _, following in pieces[position + 1 : position + 3]]
        if numbers and len(text) < _LONGEST and _belongs(text, last, piece, ahead):
            text += piece if piece.startswith(_CLINGS) or text.endswith(_CLUNG_TO) else f" {piece}"
        else:
            if numbers:
                yield numbers[0], tuple(numbers[1:]), text
            numbers, text = [], piece
        numbers.append(number)
        last = piece
    if numbers:
        yield numbers[0], tuple(numbers[1:]), text


def _belongs(text: str, last: str, piece: str, ahead: list[str]) -> bool:
    """Whether `piece` goes on with `text`, which ends in `last`."""
    if (piece.startswith(_CLINGS) and not piece.startswith("* ")) or text.endswith((*_CLUNG_TO, ",", ";")):
        return True
    if piece == "UPGRADE" or RULE_NUMBER.fullmatch(piece):
        return True
    if piece in CARD_HEADINGS or piece in _LABELS or _OPENS_BLOCK.match(piece) or TIMING.match(piece):
        return False
    if (text.endswith((".", "!", "]")) and not piece[0].islower()) or piece.startswith("per "):
        return False
    if piece[0].islower() or (piece[0] == "(" and "⌀" not in piece) or text == "The" or piece.startswith("– "):
        return True
    if text.startswith(("CORE", "FACTION:", "ARMY RULES")) and not piece.endswith("CP"):
        return True
    if _RANGE.fullmatch(piece) and "," not in text:
        return False
    if text.endswith(":"):
        return len(text) < 70 and not text.startswith(("This model can", "This unit can")) and " following" not in text
    if (
        piece in ALLIANCES and last != "OF" and "," in text + "".join(ahead[:1])
    ):  # the start of a warscroll's second keyword line
        return False
    if _CAPITAL_WORD.fullmatch(piece) and _CAPITAL_WORD.fullmatch(last):
        is_article = {piece, last} & _NO_NAME == {"A"} and not {piece, last} & {"RANGE"} and len(last + piece) > 4
        return is_article or not {piece, last} & _NO_NAME
    if (
        text.startswith(("KEYWORDS", "FACTION KEYWORDS", "DAMAGED:"))
        or text[0].isdigit()
        or (TIMING.match(text) and "Reaction" not in text)
    ):
        return False
    # A paragraph can lack its full stop. A name with a colon or a cost after it starts the next one.
    return bool(_SENTENCE.search(text[:200])) and not (ahead and (ahead[0] == ":" or ahead[0].endswith("CP")))
