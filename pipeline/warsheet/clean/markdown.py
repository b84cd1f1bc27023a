"""Markdown, and HTML that a converter left in it, as plain lines. Only what hints at structure is kept."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from warsheet.clean.wrapping import is_wrapped
from warsheet.games.site import BOOK, DIE_PICTURE
from warsheet.games.wording import JOINING, needs_more
from warsheet.names import tidy

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Private characters, with which a plain line can say what no plain notation does.
HEADING_MARK, BOLD_MARK, WRAP_MARK, EMPTY, STAR, BAR, CELL_MARK = "\ue000\ue001\ue002\ue003\ue004\ue005\ue006"

# What is written for a link with no words, and an entry of the list of links that lynx ends with.
ADDRESS = re.compile(r"\s*(?:(?:https?:/)?/[\w.-]+/|\d{1,5}\. (?:https?|file|mailto|javascript):)\S*\s*")

_TAG = re.compile(
    r"<!(?i:doctype)|</?(?:table|tbody|t[rdh]|div|span|[ou]l|li|h[1-6]|br|img|sup|script|style|em|strong|[abipu])\b"
)
_BLOCK_TAGS = ["table", "tr", "div", "p", "br", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"]
_ANGLED_KEYWORD = re.compile(r"<(?=[A-Z]{3})")  # <CHAPTER>
_SIGNS = (
    re.compile(r"\]\([^\s\]]"),
    re.compile(r"\]: +<?(?:https?:|[/#])"),
    re.compile(r"\*\*(?<!\S\*\*)\w[^*\n]{0,200}\*\*"),
    re.compile(r"\n##{0,5} "),
    re.compile(r"\\[*\[_]"),
)
_NOTATION = re.compile(r"[\[\]*_\\<&#>`~=]|--")
_CHUNK_END = re.compile(r"(\n(?:[ \t]*\n)+)")
_DEFINITION = re.compile(
    r"^ {0,3}\[([^\[\]\n]{1,200})\]: +<?(?:https?:|[/#.]|\S+\s*$).*(?:\n(?! *\[).+){0,4}", re.MULTILINE
)
_LABEL = re.compile(r"\[([^\[\]]{1,200})\]")
_NUMBERED_LINK = re.compile(r"\]\[\d{1,6}\]")
# html2text wraps an address at its hyphens. The line ends after the rest of the word instead.
_WRAPPED_ADDRESS = re.compile(
    r"\]\([^\s()]{1,600}+\n(?:[^\s()]{1,600}+\n){0,6}[^\s()]{1,600}+(?: \"[^\"]{0,600}\")?\)\S{0,40}(?: (?=\S))?"
)
_PLAIN_ADDRESS = re.compile(r"\]\([\w/:.#%-]++(?<!\.png)\)")
_WRAPPED_HEADING = re.compile(r"#{1,6} .{60,}\n[^\n.:|]{1,60}")
_GOES_ON = re.compile(r' *(?![-*+•] [^|]|[#|"]|\d+\. |[=-]{3})\S')
_IS_WHOLE = re.compile(r"#|.*  $")
_INNER_BULLET = re.compile(r" ([*+]) (?=[A-Z*\[]|\d[\d-]* [A-Za-z])")
_LONGEST_PARAGRAPH = 3000
_LONE_DASH = re.compile(r"(?<=\n) *-(?= \||$)", re.MULTILINE)  # a value: no bullet, and no heading's underline
_ATTRIBUTES = re.compile(r"\{[.#][^{}]{0,400}\}|^ *:{3,}.*", re.MULTILINE)  # pandoc's
# What is left of a link or emphasis that spans paragraphs, or stands where CommonMark allows none.
_LOOSE_MARKS = re.compile(r"\]\((?:https?:|[/#])\S{0,600}?(?: \"[^\"]{0,600}\")?\)|(?<![^\W_])_+|_+(?![^\W_])")
_LOOSE_STARS = re.compile(r"\*{2,}")
_FOOTNOTE = re.compile(r"\*+ [A-Z][^*]*")
_ESCAPED = {"*": STAR, "|": BAR}
_STRETCH = re.compile(r".{1,20000}(?:\. (?=[A-Z])|\n|$)|.{1,20000}", re.DOTALL)  # keeps the parser's work linear
_LONGEST_REMEMBERED = 20_000


def is_markdown(text: str) -> bool:
    return text.startswith("# ") or any(sign.search(text) for sign in _SIGNS) or bool(_TAG.search(text))


def plain_lines(text: str, width: int) -> list[tuple[int, str]]:
    """Each line's number and text. A page's menus and tooltips recur, so it is read a paragraph at a time."""
    labels = frozenset(label.upper() for label in _DEFINITION.findall(text)) if "]: " in text else frozenset()
    if labels:
        text = _NUMBERED_LINK.sub("](#)", _DEFINITION.sub(lambda found: "\n" * found[0].count("\n"), text))
    text = _WRAPPED_ADDRESS.sub(_unwrapped, text) if "-\n" in text else text
    text = _with_wraps_marked(text, width) if width else text
    lines: list[tuple[int, str]] = []
    number = 1
    parts = _CHUNK_END.split(text)
    for chunk, gap in zip(parts[::2], [*parts[1::2], ""], strict=True):
        for stretch in (chunk,) if len(chunk) <= _LONGEST_REMEMBERED else _STRETCH.findall(chunk):
            used = labels and labels.intersection(map(str.upper, _LABEL.findall(stretch)))
            for offset, line in _read_chunk(stretch, used):
                lines.append((number + offset, line))
            number += stretch.count("\n")
        lines.append((number, ""))
        number += gap.count("\n")
    return lines


def _with_wraps_marked(text: str, width: int) -> str:
    """The text with a mark on each wrapped line, which will look short once its links' addresses are gone."""
    lines = text.split("\n")
    for number, (line, following) in enumerate(pairwise(lines.copy())):
        if is_wrapped(line, following, width) and _GOES_ON.match(following) and not _IS_WHOLE.match(line):
            lines[number] += f" {WRAP_MARK}"
    return "\n".join(lines)


def _unwrapped(address: re.Match[str]) -> str:
    return address[0].replace("\n", "").rstrip() + f"{WRAP_MARK}\n" * address[0].count("\n") + EMPTY


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most input has no use for it

    # Converters indent what is no code, and write tables too ragged for the table rule: bars are read as in plain text.
    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough").disable(["code", "fence", "text_join"])


@lru_cache(maxsize=32768)
def _read_chunk(chunk: str, labels: frozenset[str]) -> tuple[tuple[int, str], ...]:
    last = chunk.count("\n")
    if chunk.rstrip().endswith("["):  # the start of a link that spans paragraphs
        chunk = chunk.rstrip()[:-1]
        if not chunk.strip():
            return ()
    if not last and len(chunk) > _LONGEST_PARAGRAPH:  # the page is on one line, and its lists with it
        chunk = _INNER_BULLET.sub(lambda bullet: "\n* " if bullet[1] == "*" else "\n  + ", chunk)
    if _TAG.search(chunk):
        chunk = _without_html(chunk)
    if not _NOTATION.search(chunk):
        return tuple((min(number, last), line) for number, line in enumerate(chunk.split("\n")))
    chunk = chunk.replace("\n", " ") if _WRAPPED_HEADING.fullmatch(chunk) else chunk
    chunk = _PLAIN_ADDRESS.sub("](#)", chunk)  # the parser would spend most of its time on them
    chunk = _LONE_DASH.sub(r"\\-", _ATTRIBUTES.sub("", chunk))
    references = {label: {"href": "", "title": ""} for label in labels}
    indent = " " * (len(chunk) - len(chunk.lstrip(" ")))
    lines: list[tuple[int, str]] = []
    prefix = ""
    for token in _parser().parse(chunk, {"references": references}):
        if token.type == "heading_open":
            prefix = HEADING_MARK
        elif token.type == "list_item_open":
            prefix = f"{token.info}. " if token.info else f"{indent}{' ' * (token.level - 1)}• "
        elif token.type == "inline" and token.map:
            words = _inline(token.children) if token.children else ""
            own = (
                prefix + (words if "•" in prefix or _FOOTNOTE.fullmatch(words) else _LOOSE_STARS.sub("", words))
            ).split("\n")
            lines += ((min(token.map[0] + number, last), line) for number, line in enumerate(own))
            lines += [(lines[-1][0], "")] * (prefix == HEADING_MARK)
            prefix = ""
    return tuple(lines)


def _inline(tokens: list["Token"]) -> str:
    parts: list[str] = []
    for before, token, after in zip([tokens[0], *tokens], tokens, [*tokens[1:], tokens[-1]], strict=False):
        # trafilatura breaks the line before a link, and drops the spaces around it.
        if token.type == "softbreak" and after.type == "link_open" and needs_more(before.content):
            parts.append(f" {WRAP_MARK}\n")
        elif token.type == "link_open" and needs_more(before.content):
            parts.append(" ")
        elif token.type == "link_close":
            parts.append(" " if after.content.partition(" ")[0] in JOINING else "")
        elif token.type in ("softbreak", "hardbreak"):
            parts.append("\n")
        elif token.type == "strong_open" and (not any(parts) or parts[-1] == "\n"):
            parts.append(BOLD_MARK)
        elif token.type == "image":
            parts.append(_picture(str(token.attrs.get("src")), str(token.attrs.get("title", token.content))))
        elif token.type == "text_special":
            parts.append(_ESCAPED.get(token.content, token.content))
        elif token.content and not ADDRESS.fullmatch(token.content):
            parts.append(token.content)
    return _LOOSE_MARKS.sub("", "".join(parts))


def _picture(address: str, title: str) -> str:
    """The words that a picture stands for: a die's number, a book's title, or none."""
    die = DIE_PICTURE.search(address)
    title = tidy(title.replace(WRAP_MARK, ""))
    return die[1] if die else f" {title} " if BOOK.fullmatch(title) else ""


def _without_html(chunk: str) -> str:
    from bs4 import BeautifulSoup  # slow to import too

    soup = BeautifulSoup(_ANGLED_KEYWORD.sub("&lt;", chunk), "html.parser")
    for tag in soup.find_all(True):
        if tag.name in ("script", "style"):
            tag.clear()
        elif tag.name == "img":
            tag.append(_picture(str(tag.get("src")), str(tag.get("title"))))
        elif tag.name in ("td", "th"):
            tag.append(" | ")
        elif tag.name == "li" or tag.name in _BLOCK_TAGS:
            tag.insert(0, "\n• " if tag.name == "li" else "\n")
            tag.append("\n")
    return soup.get_text()
