"""Take the converter's notation off one line: Markdown, bullets, table bars and repeated keywords."""

import html
import re
from typing import NamedTuple

from warsheet.diagnostics import Refusal
from warsheet.games.keywords import FACTION_KEYWORDS
from warsheet.games.site import DIE_PICTURE
from warsheet.names import tidy


class Style(NamedTuple):
    """What a whole dump's look says about each of its lines."""

    markdown: bool
    star_bullets: bool  # otherwise a leading star is a footnote mark
    glued: bool  # block ends were dropped throughout, so "LeaderEvery model" is two blocks


_BOLD = re.compile(r"\*\*(?<![\w*]\*\*)\w[^*\n]{0,80}\*\*")
# A search for a pattern that starts with plain letters is many times faster, so this looks back for the rest.
_GLUED = re.compile(r"CP(?<=[A-Za-z]\dCP)[A-Z]")
_RUN_ON = re.compile(
    r"(?:S AP D|Wnd Rnd Dmg) +[A-Z].{20,3000}? (?:ABILITIES|WARGEAR OPTIONS|MELEE WEAPONS|BATTLE PROFILE) "
)
_BOOK_IMAGE = re.compile(r'!\[[^\[\]]{0,80}\]\([^()"]{0,300} "([^"]{1,200}edition[^"]{0,40})"\)')
_TARGET = r'\((?:[^()"]|"[^"]{0,600}"|\([^()]{0,100}\)){0,600}+\)'
_IMAGE = re.compile(rf"!\[[^\[\]]{{0,200}}\]{_TARGET}")
_LINK = re.compile(rf"\[((?:[^\[\]]|\[[^\[\]]{{0,60}}\]){{0,200}}+)\]{_TARGET}")
_LINK_HALF = re.compile(rf"^\s*(?:\[\s*$|\]{_TARGET})")
_EMPHASIS = re.compile(r"(\*\*\*|\*\*|\*(?<![\w*]\*))(?=[^\s*])([^*]{1,2000}+)\1|\*\*( ?:? ?)\*\*")
_UNDERSCORES = re.compile(r"(?<![^\W_])_+|_+(?![^\W_])")
_ESCAPE = re.compile(r"\\([-\\`*_{}\[\]()#+.!|>~=])")
_STAR, _BAR = "\ue000", "\ue001"  # escaped characters, hidden while the notation is taken off
_HEADING_MARK = re.compile(r"\s*#{1,6}\s+")
_TAG = re.compile(r"</?(?:br|b|i|u|span|div|sup|a|img)\b[^<>]{0,600}>")
_IMAGE_NAME = re.compile(
    r"\[(?:[\w%-]{1,60}\.(?:png|jpe?g|gif|svg|webp)|[A-Za-z]{1,30}_\w{0,30}|[A-Z][a-z]+[A-Z][A-Za-z]+|(?:ab|ws)[A-Z]\w{1,12}|)\]"
)
_BULLET = re.compile(r"(\s*)(?:([-+*o])(?:\s+|$)(?=\S)|[•◦▪■○●·‣]\s*)")
_RULE = re.compile(r"[\s|:+=_─━│┌┐└┘├┤┬┴┼-]{3,}|\s*\* \* \*\s*|\s*\|\s*")
_CELL_BORDER = re.compile(r"[|│\t]")
_CAPITALS = re.compile(r"[A-Z][A-Z’ -]{7,}")
# Any other words need three glued copies: THE FOE FORESEEN and DAKKA DAKKA DAKKA are names.
_DOUBLED = re.compile(rf"({'|'.join(FACTION_KEYWORDS)})(?: ?\1)+|\b([A-Z][A-Z’ -]{{2,30}}?[A-Z])\2{{2,}}")


def style_of(text: str) -> Style:
    if ("S AP D " in text or "Rnd Dmg " in text) and _RUN_ON.search(text):
        message = "has spaces where the page had line ends, so no rule's end can be found; save it with its line breaks"
        raise Refusal("unsupported-page", message)
    markdown = "](" in text or bool(_BOLD.search(text))
    stars = text.count("\n* ") + text.count("  * ") if "*" in text else 0
    star_bullets = stars > 0 and stars > text.count("\n- ") + text.count("  • ") and (markdown or "  * " in text)
    return Style(markdown, star_bullets, "SSAPD" in text or "AtkHitW" in text or bool(_GLUED.search(text)))


def _hide(found: re.Match[str]) -> str:
    return {"*": _STAR, "|": _BAR}.get(found[1], found[1])


def _die(image: re.Match[str]) -> str:
    die = DIE_PICTURE.search(image[0])
    return die[1] if die else ""


def _unmark(line: str) -> str:
    if book := _BOOK_IMAGE.fullmatch(line.strip()):
        return book[1]
    if "](" in line:
        line = _LINK.sub(r"\1", _IMAGE.sub(_die, line))
    line = _LINK_HALF.sub("", line)
    if "_" in line:
        line = _UNDERSCORES.sub("", line)
    for _ in range(2):  # italics inside bold
        if "*" in line:
            line = _EMPHASIS.sub(lambda found: found[2] or found[3], line)
    return line


def _once(run: re.Match[str]) -> str:
    # A page holds a hidden copy of the faction keyword for each filter setting: ORKSORKSORKS.
    return _DOUBLED.sub(r"\1\2", run[0])


def plain(line: str, style: Style) -> tuple[int | None, list[str]]:
    """A line's indent if it is a list item, and its cells: one, unless it is a table row."""
    if _RULE.fullmatch(line) and line.strip() != "-":
        return None, []
    if "\\" in line:
        line = _ESCAPE.sub(_hide, line)
    if "&" in line:
        line = html.unescape(line)
    if "[" in line and not style.markdown:
        line = _IMAGE_NAME.sub(" ", line)
    if "<" in line:
        line = _TAG.sub(" ", line)
    if heading := _HEADING_MARK.match(line):
        line = line[heading.end() :]
    indent = None
    bullet = _BULLET.match(line)
    if bullet and (bullet[2] != "*" or style.star_bullets) and (bullet[2] != "o" or bullet[1]):
        indent, line = len(bullet[1]), line[bullet.end() :]
    if style.markdown:
        line = _unmark(line)
    cells = (_CAPITALS.sub(_once, tidy(cell)) for cell in _CELL_BORDER.split(line) if cell)
    return indent, [cell.replace(_STAR, "*").replace(_BAR, "|") for cell in cells if cell and cell != "---"]
