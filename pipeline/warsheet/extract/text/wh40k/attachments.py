"""A card's list of the units that it can lead, or be led by."""

from warsheet.clean.paragraphs import without_copies
from warsheet.clean.words import BREAKS, BULLETS, LINE, SEAM, SHRED, SPACE, WEAK, Run
from warsheet.extract.cards import CardBuilder, split_list
from warsheet.extract.sections import read_section
from warsheet.extract.text.landmarks import links_of
from warsheet.extract.text.reading import DumpReading
from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.games.wh40k.headings import STRATAGEMS, UNIT_LIST
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft


def read_attachments(reading: DumpReading, card: CardBuilder[DatasheetDraft], heading: str, body: Run) -> None:
    """Read a list of units and its notes. It is unknown if the names have lost the breaks between them."""
    intro = UNIT_LIST.search(body.text)
    rest = body.cut(intro.end()) if intro else body
    names = links_of(rest) if intro or rest.lead in BULLETS else rest.cut(0, 0)
    if SPACE in names.marked:  # which shows that its names are not shredded
        names = names._replace(marked=names.marked.replace(SHRED, LINE), lead=names.lead.replace(SHRED, LINE))
    if names.lead in BULLETS and any(bullet in names.marked for bullet in BULLETS):  # a line end is only a wrap
        names = names._replace(marked=names.marked.replace(LINE, WEAK))
    if keywords := next((line for line in names.at_breaks() if _is_keyword_line(line.text)), None):  # with no label
        body, rest, names = body.before(keywords), rest.before(keywords), names.before(keywords)
    units = names.at_breaks()
    reading.ledger.use(body)
    is_run_on = (
        names.lead not in BREAKS or SHRED in names.marked or any(u.lead == SEAM and u.text.isupper() for u in units)
    )
    if units and is_run_on and (intro is None or intro[1] or len(units) > 1):
        reading.ledger.reject(names)
        units = []
    notes = [body.cut(0, intro.start() if intro else 0), rest.after(names)]
    blocks = [Block("item", unit.text) for unit in units]
    blocks += (
        block._replace(kind="prose") if block.kind == "item" else block
        for note in notes
        for block in reading.passages.blocks(note)
    )
    read_section(card, heading, blocks, reading.line(body))


def _is_keyword_line(line: str) -> bool:
    """Whether a line is one of the two that end a card, or the heading below them."""
    keywords = split_list(without_copies(line))
    is_own = len(keywords) > 1 and keywords[0] in SHARED_KEYWORDS
    return is_own or all(keyword in (*FACTION_KEYWORDS, STRATAGEMS) for keyword in keywords)
