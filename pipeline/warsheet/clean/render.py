"""Cleaned blocks as Markdown for a person to read."""

from itertools import groupby

from warsheet.games.aos.headings import TIMING
from warsheet.games.game import Game
from warsheet.games.site import TITLE
from warsheet.games.wh40k.headings import CARD_HEADINGS, DETACHMENT_LINE
from warsheet.model.blocks import Block, markdown, table_row

_WH40K = {
    "stats": ("M", "T", "Sv", "W", "Ld", "OC"),
    "ranged": ("Ranged weapons", "Range", "A", "BS", "S", "AP", "D"),
    "melee": ("Melee weapons", "Range", "A", "WS", "S", "AP", "D"),
    "price": ("Size", "Points"),
    "entry": ("Stratagem", "CP", "Type"),
}
_AOS = {
    "stats": ("Move", "Health", "Save", "Control", "Ward", "Discipline"),
    "ranged": ("Ranged weapons", "Rng", "Atk", "Hit", "Wnd", "Rnd", "Dmg"),
    "melee": ("Melee weapons", "Rng", "Atk", "Hit", "Wnd", "Rnd", "Dmg"),
}
_TITLE_WITHIN = 3


def render(blocks: list[Block], game: Game) -> str:
    blocks = [block for block in blocks if block.kind not in ("break", "index")]
    headers = _AOS if game.family == "aos" else _WH40K
    shown = [_shown(blocks, position) for position in range(len(blocks))]
    sections: list[str] = []
    for table, group in groupby(shown, key=lambda pair: pair[0]):
        members = [block for _, block in group]
        if table in headers:
            header = Block("row", "", 0, headers[table][: len(members[0].cells)])
            members = [header, *members]
        sections.append(markdown(members) or "")
    return "\n\n".join(sections) + "\n"


def _shown(blocks: list[Block], position: int) -> tuple[str, Block]:
    """The table that a block belongs to, if any, and the block as a row or a paragraph."""
    block = blocks[position]
    after = blocks[position + 1] if position + 1 < len(blocks) else Block("break", "")
    text, cells = block.text, block.cells
    match block.kind:
        case "stats":
            return "stats", Block("row", "", 0, cells)
        case "weapon":
            return cells[0], Block("row", "", 0, (text, *cells[1:]))
        case "price":
            return "price", Block("row", "", 0, (text, *cells))
        case "stratagem" if after.kind != "prose":
            return "entry", Block("row", "", 0, (text, *cells))
        case "stratagem":
            text = f"### {text}\n\n*{cells[0]}CP, {cells[1]}*"
        case "broken":
            text = f"> Cells that cannot be told apart: {table_row([text])}"
        case "label" if position < _TITLE_WITHIN and TITLE.fullmatch(text):
            text = f"# {text}"
        case "label" if text in CARD_HEADINGS:
            text = f"## {text}"
        case "label" if TIMING.match(text) or DETACHMENT_LINE.fullmatch(text):
            text = f"*{text}*"
        case "label" if after.kind == "prose" or DETACHMENT_LINE.fullmatch(after.text):
            text = f"### {text}"
    return "", block._replace(text=text)
