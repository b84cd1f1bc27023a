"""Tell a whole table or page from an error page or a broken download, by reading it as `build` will."""

from warsheet.diagnostics import Refusal
from warsheet.extract.page import extract_page, unsupported
from warsheet.fetch.client import Failure
from warsheet.games.game import Game
from warsheet.read.decode import decode
from warsheet.read.detect import is_page, page_game, settle
from warsheet.read.tables import parse_table


class WebPage(Failure):
    """A page came in the place of a table."""


def check_table(body: bytes, layout: str, saved: bytes | None) -> None:
    """`layout` is the table's line in `tables_of`, and `saved` the copy that it would replace."""
    try:
        text = decode(body).strip()
        if text.startswith("<"):
            raise WebPage("is a web page, not a table")
        table = parse_table(text)
    except Refusal as refusal:
        raise Failure(str(refusal)) from refusal
    if missing := [column for column in layout.partition(";")[0].split() if column not in table.columns]:
        raise Failure(f"is not the expected table: it has no column {', '.join(missing)}")
    last_row = table.rows[-1].line if table.rows else 0
    if not text.endswith("|") or any(line > last_row for line in table.bad_lines):
        raise Failure("stops in the middle of a row")
    if not table.rows and saved and b"\n" in saved.strip():
        raise Failure("has no rows, unlike the copy here; delete that copy if this is right")


def check_page(body: bytes, game: Game) -> None:
    try:
        text = decode(body)
        detected = page_game(text) if is_page(text) else None
        if detected is None:
            raise unsupported(text)
        if "</html>" not in text.lower():
            raise Failure("stops before the end of the page")
        if not extract_page(text, settle(detected, game.id)).found:
            raise unsupported(text)
    except Refusal as refusal:
        raise Failure(str(refusal)) from refusal
