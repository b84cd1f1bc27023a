"""Wahapedia's HTML as blocks of plain text. Pages and the export's cells both come through here."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, TypeAlias

from lxml import etree

from warsheet.diagnostics import Refusal
from warsheet.extract.grids import WIDEST, Cell, table_blocks
from warsheet.games.site import DIE_PICTURE
from warsheet.model.blocks import Block, markdown
from warsheet.names import HOLE, tidy
from warsheet.read import limits

Element: TypeAlias = etree._Element

# The HTML parser loads no DTD, entity or address, whatever the markup says.
_PARSER = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True, collect_ids=False)
_SKIPPED_TAGS = frozenset({"script", "style", "select", "form", "svg", "iframe", "noscript", "button", "head"})
_BLOCK_TAGS = frozenset({"div", "p", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "td", "th", "center", "hr", "section"})
_INLINE_TAGS = frozenset({"span", "a", "b", "i"})
_HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4"})
_ROLES = (
    ("skip", re.compile(r"faqErrata|^faq\b|noprint|ezoic|page_ads|abKeywords$|tooltip_templates|^h2_Army")),
    ("skip", re.compile(r"wTable2_long|wsDataRow_short")),  # a weapon's name again, for narrow screens
    ("copy", re.compile(r"\bsnFl\b")),
    ("flavour", re.compile(r"\bShowFluff\b")),
    ("box", re.compile(r"\b(?:str1\dWrap|abWrap|abBody|EnhancementsPts|datasheet|PitchedBattleProfile|detachName)\b")),
    ("box", re.compile(r"\bwTable\b")),
    (
        "inline",
        re.compile(
            r"whiteDiamond(?!Line)|redDiamondSpan|dsChar(?:Name|Frame|Value)|cruWE(?!wrapAll)|cruD6wrap|h_number"
        ),
    ),
    ("picture", re.compile(r"^cru(?:D\dw?|Plusw|ORw)\b")),
    ("figure", re.compile(r"\bimg-opa\b")),
)
# The site's own templates, left unfilled: a link to a tooltip, the place for the FAQ, and other rules to be embedded.
_PLACEHOLDER = re.compile(r"%\d{9}([^%]{0,200})%?|\$[A-Z_]{2,20}\$")
_EMBEDDED = re.compile(r"(?:\$\d{9})+\$?")
# Tags that the site escaped by mistake. "<CLAN>" is no tag, but a keyword to be chosen.
_ESCAPED_TAG = re.compile(r"</?(?:ky|span|b|i)(?: [^<>]{0,300})?>", re.IGNORECASE)
# A span that merely styles its words, or links them to a tooltip. The class kwbw marks a weapon's ability.
_STYLED_WORDS = re.compile(r'<span class="(?:kwb(?!w|[^"<>]{0,40} kwbw)|tt |tooltip\d*")[^<>]{0,200}>([^<]*)</span>')
# Its groups are the first of a keyword's hidden copies, without the list of filters.
_FILTER = r'<span style="display:none;" class="snFl [^"]{0,2000}">'
_COPIES = re.compile(
    rf'(snFl) [^"]{{0,2000}}(">)((?:<span class="[^"]{{0,40}}">[^<]{{0,40}}</span> ?){{1,6}}</span>)(?:{_FILTER}\3)*+'
)
_ASTERISK_PICTURE = "asterix.png"
_LONGEST_STEPS = 100
_CUT_AT = 1024  # characters; several of the export's columns hold no more
_CUT_WORD = re.compile(r"[^\s>]{1,40}$")
_CUT_TAG = re.compile(r"<(?:/?[a-z]{1,8}(?:\s[^<>]{0,2000})?)?$")
_SPANS = {str(span): span for span in range(2, WIDEST + 1)}
_DIE_AND_PLUS = re.compile(r"^([1-6]) \+$")
_BREAK = Block("break", "")


def parse(html: str) -> Element:
    """The body of a page or of a piece of one."""
    root = etree.fromstring(b"<body>" + html.encode(errors="replace"), _PARSER)
    for error in _PARSER.error_log:
        if error.level_name == "FATAL" and "depth" in error.message:
            limits.check(limits.HTML_DEPTH + 1, limits.HTML_DEPTH, "levels of nested markup")
        if error.level_name == "FATAL":
            raise Refusal("over-limit", f"has markup beyond the HTML parser's limits: {error.message.strip()}")
    return root[0]


def without_hidden_copies(html: str) -> str:
    """The HTML with one of each run of a keyword's hidden copies. They are most of a rule, and slow to parse."""
    return "".join(_COPIES.split(html))


def unstyled(html: str) -> str:
    """The HTML without the spans that only style their words, which are a third of all elements."""
    for _ in ("styles", "the links around them"):
        html = "".join(_STYLED_WORDS.split(html))
    return html


@lru_cache(maxsize=4096)
def _role(classes: str) -> str | None:
    return next((role for role, pattern in _ROLES if pattern.search(classes)), None)


def has_class(element: Element, name: str) -> bool:
    classes = element.get("class")
    return classes is not None and name in classes and name in classes.split()


def by_class(root: Element, name: str, tag: str | None = None) -> Iterator[Element]:
    for element in root.iter(tag):
        if name in (classes := element.get("class") or "") and name in classes.split():
            yield element


def first(root: Element, name: str, tag: str | None = None) -> Element | None:
    return next(by_class(root, name, tag), None)


def classed(root: Element, *tags: str) -> dict[str, Element]:
    """The first element with each class, for reading many parts of one small box."""
    found: dict[str, Element] = {}
    for element in root.iter(*tags):
        for name in (element.get("class") or "").split():
            found.setdefault(name, element)
    return found


def words_of(element: Element | None) -> str:
    """The text of a name or a cell, which has no structure and nothing hidden."""
    if element is None:
        return ""
    if not len(element):
        return _tidy_cell(element.text or "")
    return _tidy_cell(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


_tidy_cell = lru_cache(maxsize=8192)(tidy)


def take(element: Element | None) -> str:
    """An element's words, which are then gone from the tree."""
    text = words_of(element)
    if element is not None:
        element.clear(keep_tail=True)
    return text


def _step_number(item: Element) -> int | None:
    """An item's number in a numbered list. It can be a dice result or a step that a rule refers to."""
    parent = item.getparent()
    if parent is None or parent.tag != "ol" or len(parent) > _LONGEST_STEPS:
        return None
    start = parent.get("start") or ""
    return sum(1 for _ in item.itersiblings("li", preceding=True)) + (int(start[:4]) if start.isdecimal() else 1)


def _image_text(source: str) -> str:
    if die := DIE_PICTURE.search(source):
        return die[1]
    return "*" if _ASTERISK_PICTURE in source else ""


def _picture_text(picture: Element) -> str:
    """What a style sheet draws for the class cruD4 or cruD4w (a die, perhaps in white), cruPlusw or cruORw."""
    shown = (picture.get("class") or "").split()[0].removeprefix("cru").strip("Dw")
    return shown.replace("Plus", "+")


class Flattener:
    """Walks a tree. With `outline`, headings, boxes and flavour text are handed over whole, as elements."""

    def __init__(self, outline: bool) -> None:
        self.outline = outline
        self.parts: list[Block | Element] = []
        self.pending: list[str] = []
        self.depth = -1

    def flush(self) -> None:
        text = tidy("".join(self.pending))
        self.pending.clear()
        if "<" in text:
            text = tidy(_ESCAPED_TAG.sub("", text))
        if "%0" in text or "$" in text:
            text = _EMBEDDED.sub(HOLE, _PLACEHOLDER.sub(r"\1", text)).strip()
        if text:
            self.parts.append(Block("item", text, self.depth) if self.depth >= 0 else Block("prose", text))

    def end_block(self) -> None:
        if self.depth >= 0:
            self.pending.append(" ")
        elif self.pending:
            self.flush()

    def children(self, element: Element) -> None:
        if text := element.text:
            self.pending.append(text)
        if not len(element):
            return
        in_copies = False
        for child in element:
            role = _role(child.get("class") or "")
            if role is None and child.tag in _INLINE_TAGS:
                self.children(child)
            # The faction keyword stands only in hidden spans, once for each filter setting.
            elif not (role == "copy" and in_copies):
                self.element(child, role)
            if tail := child.tail:
                self.pending.append(tail)
            in_copies = role == "copy" and not tail

    def element(self, element: Element, role: str | None) -> None:
        tag = element.tag
        if tag == "img":
            self.pending.append(_image_text(element.get("src") or ""))
        elif role == "skip" or tag in _SKIPPED_TAGS:
            return
        elif self.outline and (role in ("box", "flavour") or tag in _HEADING_TAGS):
            self.flush()
            self.parts.append(element)
        elif role == "picture":
            self.pending.append(" " + _picture_text(element))
        elif role == "figure" and not words_of(element):
            self._figure()
        elif role == "inline":
            self.pending.append(" ")
            self.children(element)
        else:
            self._by_tag(element)

    def _by_tag(self, element: Element) -> None:
        tag = element.tag
        if tag == "br":
            self.end_block()
        elif tag == "li":
            self._item(element)
        elif tag in ("ul", "ol"):
            self._list(element)
        elif tag == "table":
            self._table(element)
        elif tag in _BLOCK_TAGS:
            self.end_block()
            self.children(element)
            self.end_block()
        else:
            self.children(element)

    def _item(self, item: Element) -> None:
        """A numbered step becomes a paragraph that starts with its number."""
        self.flush()
        number = _step_number(item) if self.depth < 0 else None
        indent = 0 if number else 1
        if number:
            self.pending.append(f"{number}. ")
        self.depth += indent
        self.children(item)
        self.flush()
        self.depth -= indent

    def _figure(self) -> None:
        """Mark a hole for a picture that a sentence announces, since that holds rules."""
        self.end_block()
        last = self.parts[-1] if self.parts and not self.pending else None
        if isinstance(last, Block) and last.text.endswith(":"):
            self.parts[-1] = last._replace(text=f"{last.text} {HOLE}")

    def _list(self, element: Element) -> None:
        # A list can be nested straight inside another, with no item around it.
        parent = element.getparent()
        nested = int(parent is not None and parent.tag in ("ul", "ol"))
        self.flush()
        self.depth += nested
        self.children(element)
        self.flush()
        self.depth -= nested

    def _table(self, table: Element) -> None:
        shown = (row for row in table_rows(table) if _role(row.get("class") or "") != "skip")
        rows = [list(row.iterchildren("td", "th")) for row in shown]
        if any(has_class(cell, "abHeader") for row in rows for cell in row):
            return  # read with the ability's body
        self.flush()
        if cells := _data_cells(table, rows):
            self.parts += table_blocks(cells)
            return
        for row in rows:
            for cell in row:
                self.element(cell, None)
        self.flush()
        if self.outline:
            self.parts.append(_BREAK)


def _data_cells(table: Element, rows: list[list[Element]]) -> list[list[Cell]] | None:
    """A table's cells, or None if it only frames another table or lays text out."""
    if not 1 < max(map(len, rows), default=0) <= WIDEST or next(table.iterdescendants("table"), None) is not None:
        return None
    cells = [[Cell(_cell_line(td), span_of(td, "colspan"), span_of(td, "rowspan")) for td in row] for row in rows]
    return cells if any(sum(bool(cell.text) for cell in row) > 1 for row in cells) else None


def _cell_line(cell: Element) -> str:
    """A cell's text. Pictures of dice side by side are a range of rolls, and a plus after one is part of it."""
    _bracket_abilities(cell)
    text = line_of(cell)
    if len(text) > 1 and text[0].isdigit() and text in "1 2 3 4 5 6" and not words_of(cell):
        return f"{text[0]}-{text[-1]}"
    return _DIE_AND_PLUS.sub(r"\1+", text)


def _bracket_abilities(cell: Element) -> None:
    """Put a weapon's abilities in brackets. From December 2025 only their styling sets them apart."""
    tags = list(by_class(cell, "kwbw", "span"))
    if tags and "[" not in words_of(cell):
        abilities = ", ".join(filter(None, map(take, tags)))
        tags[0].text = abilities and f" [{abilities}]"


def table_rows(table: Element) -> Iterator[Element]:
    """A table's own rows. The site nests `tbody` inside rows, so they can be at any depth."""
    return (row for row in table.iter("tr") if next(row.iterancestors("table"), None) is table)


def span_of(cell: Element, direction: Literal["colspan", "rowspan"]) -> int:
    """How many columns or rows a cell takes."""
    return _SPANS.get(cell.get(direction) or "", 1)


def outline(element: Element) -> list[Block | Element]:
    flattener = Flattener(outline=True)
    flattener.children(element)
    flattener.flush()
    return flattener.parts


def blocks_of(element: Element) -> list[Block]:
    flattener = Flattener(outline=False)
    if element.tag == "table":
        flattener.element(element, None)
    else:
        flattener.children(element)
    flattener.flush()
    return [part for part in flattener.parts if isinstance(part, Block)]


def line_of(element: Element) -> str:
    return " ".join(block.text for block in blocks_of(element))


def cell_blocks(html: str) -> list[Block]:
    """The paragraphs of an export's cell, which can stop in the middle of a word or a tag."""
    is_cut = len(html) == _CUT_AT or (len(html) == _CUT_AT - 1 and not html.endswith((".", ">")))
    if "<" in html:
        html = _CUT_TAG.sub("", html)
    if is_cut:
        html = f"{_CUT_WORD.sub('', html)} {HOLE}"
    if "<span" in html:
        html = unstyled(html)
    if "<" in html or "&" in html or "%0" in html or "$" in html:
        return blocks_of(parse(html))
    return [Block("prose", text)] if (text := tidy(html)) else []


@lru_cache(maxsize=4096)
def cell_text(html: str) -> str | None:
    return markdown(cell_blocks(html))


@lru_cache(maxsize=4096)
def cell_line(html: str) -> str:
    return " ".join(block.text for block in cell_blocks(html))
