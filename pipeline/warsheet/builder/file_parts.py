"""The documents in one file: pages and dumps that were put one after another."""

from typing import NamedTuple

from warsheet.diagnostics import Refusal
from warsheet.extract.extraction import Extraction
from warsheet.extract.text.dump import Dump
from warsheet.extract.text.pages import split_pages
from warsheet.read import limits
from warsheet.read.detect import dump_game, is_page, page_game
from warsheet.read.pages import cut_at_pages


class FilePart(NamedTuple):
    dump: Dump  # its text, and whatever the search for pages has worked out of it
    number: int = 1
    total: int = 1
    lines_before: int = 0

    @property
    def text(self) -> str:
        return self.dump.text

    @property
    def mark(self) -> str:
        return mark_of(self.number, self.total)

    def shift_line_numbers(self, extraction: Extraction) -> None:
        """Make the line numbers those of the file."""
        if shift := self.lines_before:
            extraction.found = [
                found._replace(
                    line=found.line + shift,
                    places=tuple((name, table, line + shift) for name, table, line in found.places),
                )
                for found in extraction.found
            ]
            extraction.findings = [f._replace(line=f.line and f.line + shift) for f in extraction.findings]


def mark_of(number: int, total: int) -> str:
    """What a document's name adds to its file's."""
    return f"#{number}" if total > 1 else ""


def split(text: str) -> list[FilePart]:
    runs = (Dump(run.lstrip("\ufeff")) for run in _runs(text))
    dumps = [dump for run in runs for dump in ([run] if _is_whole(run.text) else split_pages(run))]
    parts, lines = [], 0
    for number, dump in enumerate(dumps, 1):
        parts.append(FilePart(dump, number, len(dumps), lines))
        lines += dump.text.count("\n") if number < len(dumps) else 0
    return parts


def _is_whole(run: str) -> bool:
    """Whether this needs no search for titles: it is a page, or a dump that will be refused for its size."""
    return is_page(run) or len(run) > limits.DUMP_CHARACTERS or run.count("\n") > limits.DUMP_LINES


def _runs(text: str) -> list[str]:
    """The pages, and the text between them. A note above a page, or what a browser adds below, stays with it."""
    parts = cut_at_pages(text)
    if len(parts) == 1:
        return [text]
    runs: list[list[str]] = []
    above = ""
    for part, is_html in parts:
        if is_html or _has_rules(part):
            runs.append([above, part])
            above = ""
        elif runs:
            runs[-1].append(part)
        else:
            above = part
    return ["".join(run) for run in runs]


def _has_rules(text: str) -> bool:
    try:
        return bool(page_game(text) if is_page(text) else dump_game(text))
    except Refusal:  # another game's, which is to be refused on its own
        return True
