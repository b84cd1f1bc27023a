"""Stage 2: from a text dump to blocks. It goes by what the text looks like, never by which tool made it."""

from warsheet.clean.clutter import drop_clutter
from warsheet.clean.ledger import Ledger
from warsheet.clean.lines import split_lines
from warsheet.clean.repeats import drop_repeats
from warsheet.clean.sentences import join_sentences
from warsheet.clean.tables import rebuild_tables
from warsheet.games.game import Game
from warsheet.model.blocks import Block


def clean(text: str, game: Game) -> tuple[list[Block], Ledger]:
    """The blocks worth reading, and a ledger that holds the fate of the lines that were discarded."""
    ledger = Ledger(text)
    blocks = split_lines(text, ledger)
    blocks = rebuild_tables(blocks, game, ledger)
    blocks = join_sentences(drop_clutter(blocks, ledger))
    return drop_repeats(blocks, ledger), ledger
