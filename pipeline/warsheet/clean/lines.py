"""From a dump's lines to blocks, each classed by its own look."""

import re
from functools import lru_cache

from warsheet.clean.holes import mark_holes
from warsheet.clean.ledger import CLUTTER, Ledger
from warsheet.clean.markup import Style, plain, style_of
from warsheet.clean.unglue import unglue
from warsheet.clean.unwrap import unwrap
from warsheet.model.blocks import Block, Kind

_LONGEST_LABEL = 70
_LONGEST_CACHED = 4000
_LABELLED = re.compile(r"[^:]{2,60}: \S")
_SENTENCE_END = (".", ":", ",", ";", ".’", ".)", '."', ".*")
_INDEX = re.compile(
    r"keywords? (?:is|are) used in the following (.{0,60}?) ?(?:datasheets|warscrolls)(?: \(.{1,80}\))?:$"
)
_TABLE_AFTER_TEXT = re.compile(r"(?:[.:]|collated)(?=\| )")  # "…no effect.| Passive |"
_MENU = re.compile(
    r"Army List|(?:Datasheets|Warscrolls)(?: collated)?|Faction Rules|Contents|Disable Ads|Settings|×"
    r"|Th(?:ose|is) HERO(?:ES)? can join an eligible regiment as .{1,60}|Alternative models.{0,60}"
    r"|Detachments: ?Select All ?/ ?Unselect All.{0,40}"
)
# Lines that the site repeats on every page, by the name of the rule that discards them.
_CLUTTER = re.compile(
    r"(?P<filter_notice>This (?:datasheet|warscroll) does not meet the selection criteria.*|\[? ?No [Ff]ilter.*|[\[\]])"
    r"|(?P<profile_hint>Before selecting targets for this weapon, select one of its profiles.{0,40})"
    r"|(?P<advert>Boosty subscribers .*|\d\. (?:Enter|Press) (?:e-mail|Get new|pin code).*|Note that login database .*"
    r"|E-mail:.{0,60}|Pin code:.{0,60}|video of: .*|Watch on|Video channel logo|Advertisement|[x•])"
    r"|(?P<shop_price>\$\d{1,4}\.\d\d(?:\]\(\S{1,300}\))?)"
    r"|(?P<footer>© ?\w.{0,60}|Powered by Wahapedia\.?)"
    r"|(?P<separator>={2,}[ A-Z]*={2,}|Show|Hide|Search for model’s image on the Internet)"
)


def _classify(text: str, indent: int | None) -> Block:
    if text.endswith(":") and (index := _INDEX.search(text, max(0, len(text) - 220))):
        return Block("index", text, 0, (index[1],))
    if len(text) < 120 and _MENU.fullmatch(text):
        return Block("menu", text)
    if clutter := _CLUTTER.fullmatch(text):
        return Block("break", text, 0, (str(clutter.lastgroup).replace("_", "-"),))
    text = mark_holes(text)
    if text.startswith("- "):
        text, indent = text[2:], 0
    if indent is not None:
        return Block("item", text, indent)
    is_label = len(text) <= _LONGEST_LABEL and not text.endswith(_SENTENCE_END) and not _LABELLED.match(text)
    kind: Kind = "label" if is_label else "prose"
    return Block(kind, text)


def _read_line(line: str, style: Style) -> tuple[Block, ...]:
    if "| " in line and (table := _TABLE_AFTER_TEXT.search(line)) and "|" not in line[: table.end()]:
        return _read_line(line[: table.end()], style) + _read_line(line[table.end() :], style)
    if line.startswith("| * ") and line.count("|") == 2:  # a whole rule in one cell, its line ends turned to spaces
        return tuple(block for part in f"-{line[3:].strip('|')}".split("  ") for block in _read_line(part, style))
    indent, cells = plain(line, style)
    if not cells:
        return ()
    if len(cells) > 1:
        return (Block("row", " ".join(cells), 0, tuple(cells)),)
    first, *rest = unglue(cells[0], style.glued)
    return (_classify(first, indent), *(_classify(piece, None) for piece in rest))


# Most of a dump is tooltips that other dumps repeat.
_read_known_line = lru_cache(maxsize=32768)(_read_line)


def split_lines(text: str, ledger: Ledger) -> list[Block]:
    style = style_of(text)
    blocks: list[Block] = []
    indents: list[int] = []
    for number, more, line in unwrap(ledger.lines[:-1] if ledger.cut_off else ledger.lines):
        pieces = _read_known_line(line, style) if len(line) < _LONGEST_CACHED else _read_line(line, style)
        if not pieces and line:
            ledger.discard(Block("break", "", 0, (), number, more), CLUTTER, "markup")
        for kind, words, depth, cells, _, _ in pieces:
            if kind == "item":
                indents = [*(indent for indent in indents[:8] if indent < depth), depth]
                depth = len(indents) - 1
            elif indents:
                indents = []
            blocks.append(tuple.__new__(Block, (kind, words, depth, cells, number, more)))  # half the cost of Block()
    return blocks
