"""One line of a dump as words. Its bullet, bars and bold become hints."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

from warsheet.clean.holes import mark_stranded_punctuation
from warsheet.clean.markdown import ADDRESS, BAR, BOLD_MARK, CELL_MARK, EMPTY, HEADING_MARK, STAR, WRAP_MARK
from warsheet.clean.seams import with_seams
from warsheet.clean.words import BLANK, BOLD, BULLETS, CELL, HEADING, LINE, LOST, WEAK
from warsheet.games.keywords import FACTION_KEYWORDS
from warsheet.games.site import LOGO
from warsheet.games.wording import NEEDS_NOUN
from warsheet.names import tidy

_BULLET = re.compile(r"(\s*)(?:([-+*])\s+(?=[^\s\d|]|\d+[^\d+]\D|\d\W\d+ \w)|(?<=\s)o\s+(?=\S)|[•◦▪■□☆○●·‣]\s*)")
_INNER_BULLET = re.compile(r" ?(?:[•◦▪‣] ?)+|(?<=[.:]) ?-(?: |$)(?![\d-]+\+? [\d-])")
_MAY_HOLD_BULLET = re.compile(r"[•◦▪‣]|-(?: |$)")
_RULE = re.compile(r"(?!\s*[-*]\s*$)[\s|:+=_*─━│┌┐└┘├┤┬┴┼-]{3,}|\s*\|\s*")
_EMPTY_TABLE = re.compile(r"\| ?\|{2,}$|^\|$")
_LOST_TABLE = "[TABLE]"  # pandoc's
_CELL_BORDER = re.compile(r"[|│\t]")
# What terminal browsers write for pictures and links; and the site's own unfilled tooltips and broken tags.
_PLACEHOLDER = re.compile(
    r"\[(?:[\w%-]{1,60}\.(?:png|jpe?g|gif|svg|webp)|[A-Za-z]\w{0,30}_\w{0,30}|[A-Z][a-z]+[A-Z][A-Za-z]+"
    r"|IMG|(?:ab|ws)[A-Z]\w{1,12}|\d{1,5}|(?:https?:|[/#]|\.\.?/)[^\s\]]{0,400}|)\]|%\d{9}([^%]{0,200})%"
    r'|<?(?:(?:\b\w{1,20})?="[^"]{0,200}" ?){1,8}>|/div>'
)
_CLINGS = re.compile(r"[,;:)\]!?](?!\d)|\.(?![.\d])|’s\b")
_CLOSING = re.compile(rf" (?:(?={_CLINGS.pattern})|(?<=[(\[] )|(?<=[A-Za-z]{{2}}- )(?!and |or )(?=[A-Za-z]))")
_CLUNG_TO = re.compile(r"(?:[(\[‘/]|[A-Za-z]{2}[-‑])$")
_DIE = re.compile(r"\[d([1-6])\]")  # how w3m writes the picture of one
_LONGEST_WORD = 54


class Line(NamedTuple):
    marked: str = ""
    lead: str = ""  # the hint of its own notation; a bullet's depth is still open
    tail: str = ""
    indent: int = 0
    clings: bool = False  # it starts with punctuation
    clung_to: bool = False
    logos: tuple[str, ...] = ()
    is_open: bool = False  # its last word needs another


@lru_cache(maxsize=65536)  # most of a dump is menus and tooltips that other dumps repeat
def read_line(raw: str, stars: bool) -> Line:
    """A line's words and hints. With `stars`, a leading star is a bullet."""
    if raw.startswith(EMPTY):  # the rest of a line, after an address that was wrapped
        return read_line(raw[1:], stars) if raw[1:].strip() else Line(lead=LINE)
    if WRAP_MARK in raw:
        return read_line(raw.replace(WRAP_MARK, "") or " ", stars)._replace(tail=WEAK)
    if raw.endswith(CELL_MARK):
        return read_line(raw[:-1], stars)._replace(tail=CELL)
    if not raw.strip():
        return Line(lead=WEAK if raw == " " else BLANK)
    if raw.strip() == _LOST_TABLE:
        return Line(lead=LOST)
    if _RULE.fullmatch(raw) or ADDRESS.fullmatch(raw):
        return Line(lead=LOST if _EMPTY_TABLE.search(raw) else LINE)
    lead, indent, line = _opening(raw, stars)
    marked, logos = _content(line)
    if not marked:
        return Line(lead=lead if lead == BULLETS[0] else LINE, logos=logos)
    tail = WEAK if raw[-1] == " " and not raw[-2].isspace() and raw[-2] != "|" else LINE  # after an inline element
    clings = bool(_CLINGS.match(marked))
    clung_to = bool(_CLUNG_TO.search(marked, max(0, len(marked) - 3))) or _breaks_keyword(marked)
    return Line(marked, lead, tail, indent, clings, clung_to, logos, raw.rpartition(" ")[2] in NEEDS_NOUN)


def _breaks_keyword(line: str) -> bool:
    """Whether a line stops inside the run-on copies of a faction keyword, which lynx breaks anywhere."""
    return len(line) > _LONGEST_WORD and line.isupper() and " " not in line and not line.endswith(FACTION_KEYWORDS)


def _content(line: str) -> tuple[str, tuple[str, ...]]:
    """The words, and the titles of any books' logos."""
    if "&" in line:
        line = html.unescape(line)
    if "[" in line or "%0" in line or ">" in line:
        line = _PLACEHOLDER.sub(_instead, _DIE.sub(r"\1", line))
    logos = tuple(map(tidy, LOGO.findall(line))) if "edition" in line else ()
    line = LOGO.sub(" ", line) if logos else line
    cells = [_words(cell) for cell in _CELL_BORDER.split(line.replace(BOLD_MARK, "").replace(HEADING_MARK, ""))]
    return CELL.join(cell for cell in cells if cell and cell != "---"), logos


def _opening(raw: str, stars: bool) -> tuple[str, int, str]:
    """What a line's start hints at, its indent, and the rest of it."""
    if raw[0] == HEADING_MARK:
        return HEADING, 0, raw
    if raw[0] == BOLD_MARK:
        return BOLD, 0, raw
    line = raw[2:] if raw.startswith("| * ") else raw
    bullet = _BULLET.match(line)
    if bullet and (bullet[2] != "*" or stars or bullet[1] or line is not raw):
        return BULLETS[0], len(bullet[1]), line[bullet.end() :]
    return WEAK if raw[0] == " " and not raw[1].isspace() else "", 0, raw


def _instead(placeholder: re.Match[str]) -> str:
    """What a placeholder stands for: mostly nothing. Words that only lost their spaces recur without brackets."""
    inner = placeholder[0][1:-1]
    is_words = inner.isalpha() and inner in placeholder.string[placeholder.end() : placeholder.end() + 200]
    return placeholder[0] if is_words else placeholder[1] or " "


def _words(cell: str) -> str:
    if not cell.strip():
        return ""
    text = _CLOSING.sub("", mark_stranded_punctuation(tidy(cell)))
    text = with_seams(_INNER_BULLET.sub(BULLETS[0], text) if _MAY_HOLD_BULLET.search(text) else text)
    return text.strip().replace(STAR, "*").replace(BAR, "|")
