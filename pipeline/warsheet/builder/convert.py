"""One input through the stages that need no other: read, clean, extract and normalise."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from warsheet.builder.file_parts import FilePart, split
from warsheet.builder.loading import Content, Foreign, NoGameError, failure
from warsheet.builder.overrides import apply_address, apply_hints
from warsheet.clean.ledger import Ledger
from warsheet.diagnostics import Finding, Refusal, WarsheetError
from warsheet.extract.extraction import Extraction
from warsheet.extract.page import extract_page, unsupported
from warsheet.extract.tables import extract_export
from warsheet.extract.text import extract_dump
from warsheet.extract.text.dump import Dump
from warsheet.games import GAMES
from warsheet.games.chapters import CORE_RULES_TITLES
from warsheet.games.game import Game
from warsheet.games.wh40k import WH40K_10E
from warsheet.model.claims import Document, Source
from warsheet.model.drafts import FaqDraft, RuleDraft
from warsheet.names import fold
from warsheet.normalise import normalise
from warsheet.normalise.books import book_versions
from warsheet.read import limits
from warsheet.read.address import Address, read_address, stated_address
from warsheet.read.dates import capture_date, read_date
from warsheet.read.decode import REPLACEMENT, decode
from warsheet.read.detect import UNKNOWN_EDITION, dump_game, game_at, is_page, named_game, page_game, settle
from warsheet.read.files import File, read_bytes
from warsheet.read.inputs import Problem, discover
from warsheet.read.mhtml import is_mhtml, read_mhtml
from warsheet.read.settings import Hints

_SIGNS_IN_A_FILE = 2
# Nobody chose a crawl's records, and many a game has a "Passive" with an "Effect:".
_SIGNS_IN_A_CRAWL = 5


class Converted(NamedTuple):
    """One of an input's documents. Its source has no name yet, and a hash only if it is one of several."""

    document: Document
    part: FilePart = FilePart(Dump(""))
    ledger: Ledger | None = None

    def account(self) -> str | None:
        """The table of what became of each line, if the document is a dump."""
        return self.ledger.as_table(self.part.lines_before) if self.ledger else None


def convert(content: Content, hints: Hints) -> Iterator[Converted | Problem | Foreign]:
    """Each of an input's documents, or why it cannot be used. Raises `Refusal` if that holds for all the input."""
    if content.source.is_export:
        yield _convert_export(content, hints)
        return
    text, file = _text(next(iter(content.files.values())), content.source.files[0])
    parts = [FilePart(Dump(text))] if file.address else split(text)  # an address is one page's
    for part in parts:
        try:
            yield _convert_part(part, file, hints)
        except Exception as error:
            yield failure(error, content.source.marked(part.mark))


def _convert_export(content: Content, hints: Hints) -> Converted:
    files = content.source.files
    addressed = game_at(read_address(files[0].address).game)
    extraction = extract_export(content.files, hints.game or (addressed.id if addressed else None))
    _report_odd_dates(files, hints, extraction)
    date = extraction.date or hints.date
    if captured := [hints.date or file.date for file in files if file.date]:
        date = min(filter(None, [date, *captured]))  # a crawled export is no newer than its oldest table
    return Converted(_document(extraction, "export", date, None))


def _text(data: bytes, file: File) -> tuple[str, File]:
    if is_mhtml(data):
        data, address, date = read_mhtml(data)
        file = file._replace(address=address, date=date)
    return decode(data), file


def _convert_part(part: FilePart, file: File, all_hints: Hints) -> Converted:
    text, hints, ledger = part.text, all_hints.for_document(part.number), None
    if is_page(text):
        stated = stated_address(text)
        address = stated or file.address
        # After a redirect, the page knows better than the crawler.
        extraction = _extract_page(text, file._replace(address=None) if read_address(stated).game else file, hints)
    else:
        address = file.address
        extraction, ledger = _extract_dump(part.dump, file, hints, is_alone=not part.mark)
    if REPLACEMENT in text:
        line = text.count("\n", 0, text.index(REPLACEMENT)) + 1
        extraction.report("bad-encoding", "some bytes are not text, and stand as �", line)
    if part.mark and all_hints.name:
        hints = all_hints._replace(name=None).for_document(part.number)
    apply_hints(hints, extraction)
    _report_odd_dates([file], hints, extraction)
    if part.number == 1:
        _report_unused(all_hints, part, extraction)
    part.shift_line_numbers(extraction)
    date = hints.date or file.date or read_date(capture_date(address, None))
    document = _document(extraction, "dump" if ledger else "page", date, address)
    sha256 = hashlib.sha256(text.encode(errors="replace")).hexdigest() if part.mark else ""
    return Converted(document._replace(source=document.source._replace(sha256=sha256)), part, ledger)


def _report_odd_dates(files: Iterable[File], hints: Hints, extraction: Extraction) -> None:
    odd = next(filter(None, (file.odd_date for file in files)), None)
    if odd and not hints.date:
        extraction.report("odd-value", f"{odd} is not a date such as 2026-04-01, so it does not rank the record")


def _report_unused(hints: Hints, part: FilePart, extraction: Extraction) -> None:
    if hints.name and part.mark:
        extraction.report("unused-setting", f"sources.toml gives one name, but the file holds {part.total} documents")
    for number, _ in hints.by_document:
        if not 1 <= number <= part.total:
            extraction.report("unused-setting", f"sources.toml names #{number}, but the file has no such document")


def _document(extraction: Extraction, form: str, date: str | None, address: str | None) -> Document:
    claims, findings = normalise(extraction, lossy=form == "dump")
    game, books = extraction.game.id, book_versions(extraction.game.id, extraction.found)
    source = Source("", "", form, game, extraction.faction, date, extraction.covers, {}, books, address)
    return Document(source, claims, extraction.findings + findings)


def _game(detected: Game | None, file: File, hints: Hints) -> Game | None:
    """The document's game. Its address overrules the edition in its content, and the user's word overrules both."""
    addressed = game_at(read_address(file.address).game)
    if detected and addressed and detected.family != addressed.family:
        raise Refusal("wrong-game", f"is {detected.id}, but its address is of {addressed.id}")
    game = addressed or detected
    return settle(game, hints.game) if game else None


def _extract_page(html: str, file: File, hints: Hints) -> Extraction:
    address = read_address(file.address)
    game = _game(page_game(html), file, hints)
    if game is None:
        raise NoGameError("unsupported-page", str(unsupported(html)))
    if address.rules and fold(address.rules) not in CORE_RULES_TITLES:
        raise unsupported(html)
    extraction = extract_page(html, game, address.page or file.stem)
    apply_address(address, extraction)
    return extraction


def _dump_game(text: str, file: File, hints: Hints) -> Game | None:
    told = GAMES.get(hints.game or "") or game_at(read_address(file.address).game) or named_game(file.name)
    edition = told or GAMES.get(hints.trial_edition or "")
    fewest_signs = _SIGNS_IN_A_CRAWL if file.is_record and not file.address else _SIGNS_IN_A_FILE
    game = _game(dump_game(text, fewest_signs, edition), file, hints)
    return game or (GAMES[hints.game] if hints.game and not file.crawl else None)


def _extract_dump(dump: Dump, file: File, hints: Hints, is_alone: bool = True) -> tuple[Extraction, Ledger]:
    """A dump's drafts. Only where it `is_alone` in its file can the file's name be its unit's."""
    text = dump.text
    limits.check(len(text), limits.DUMP_CHARACTERS, "characters")
    limits.check(text.count("\n"), limits.DUMP_LINES, "lines")
    name = file.stem if is_alone and not file.is_record else ""
    try:
        game = _dump_game(text, file, hints)
    except Refusal as refusal:
        if refusal.code == UNKNOWN_EDITION:  # no use asking for the edition of a text that holds no rules
            _extract_rules(dump, WH40K_10E, Address(), name)
        raise
    if game is None:
        raise NoGameError(
            "unsupported-page", "is not a rules page: it shows no sign of Warhammer 40,000 or Age of Sigmar"
        )
    return _extract_rules(dump, game, read_address(file.address), name)


def _extract_rules(dump: Dump, game: Game, address: Address, name: str) -> tuple[Extraction, Ledger]:
    if address.rules and fold(address.rules) not in CORE_RULES_TITLES:
        raise Refusal("unsupported-page", f"is not a supported page: its address is that of {address.rules}")
    extraction, ledger = extract_dump(dump, game, address.page or name)
    drafts = (found.draft for found in extraction.found)
    if all(isinstance(draft, FaqDraft) or (isinstance(draft, RuleDraft) and draft.kind == "other") for draft in drafts):
        raise NoGameError(
            "unsupported-page", "is not a rules page: it holds no datasheet, warscroll, stratagem or rule"
        )
    apply_address(address, extraction)
    return extraction, ledger


def read_dumps(path: str, given: str | None) -> list[tuple[Extraction, Ledger]]:
    """What is read in each text dump in the one file at `path`."""
    other = WarsheetError(f"{path}: is not one text dump; `warsheet parse` reads pages, exports, crawls and folders")
    with discover([path]) as found:
        if found.problems:
            raise WarsheetError(str(found.problems[0].finding))
        if len(found.inputs) != 1 or found.inputs[0].is_export:
            raise other
        try:
            text, file = _text(read_bytes(found.inputs[0].files[0]), found.inputs[0].files[0])
            dumps = [part.dump for part in split(text)]
            if any(is_page(dump.text) for dump in dumps):
                raise other
            return [_extract_dump(dump, file, Hints(game=given)) for dump in dumps]
        except Refusal as refusal:
            raise WarsheetError(str(Finding(refusal.code, str(refusal), source=found.inputs[0].shown))) from refusal
