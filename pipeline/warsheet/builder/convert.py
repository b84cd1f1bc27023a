"""One input through the stages that need no other: read, clean, extract and normalise."""

import hashlib
from typing import NamedTuple

from warsheet.clean import clean
from warsheet.clean.ledger import Ledger
from warsheet.diagnostics import Finding, Refusal, WarsheetError
from warsheet.extract.extraction import Extraction
from warsheet.extract.page import extract_page, unsupported
from warsheet.extract.tables import extract_export
from warsheet.extract.text import extract_dump
from warsheet.games import known_faction
from warsheet.games.game import Game
from warsheet.model.blocks import Block
from warsheet.model.claims import Document, Source
from warsheet.model.drafts import DatasheetDraft, RuleDraft, WarscrollDraft
from warsheet.names import tidy
from warsheet.normalise import normalise
from warsheet.read.decode import REPLACEMENT, decode
from warsheet.read.detect import dump_game, is_page, page_game, settle
from warsheet.read.inputs import File, Input, discover, read_bytes
from warsheet.read.settings import Hints


class Content(NamedTuple):
    """An input's bytes, by the name of each of its files."""

    source: Input
    files: dict[str, bytes]

    def hashes(self) -> tuple[str, dict[str, str]]:
        """The whole input's hash, and each table's if it is an export."""
        each = {name: hashlib.sha256(data).hexdigest() for name, data in self.files.items()}
        if not self.source.is_export:
            return next(iter(each.values())), {}
        return hashlib.sha256(repr(sorted(each.items())).encode()).hexdigest(), each


def load(source: Input) -> Content:
    return Content(source, {_base_name(file): _read(file, source.is_export) for file in source.files})


def _base_name(file: File) -> str:
    return file.name.rpartition("/")[2]


def _read(file: File, is_table: bool) -> bytes:
    try:
        return read_bytes(file)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{_base_name(file)} {refusal}" if is_table else str(refusal)) from refusal


def convert(content: Content, hints: Hints) -> tuple[Document, Ledger | None]:
    """The document without its hashes, and for a dump the account of its lines. Raises `Refusal`."""
    ledger = None
    if content.source.is_export:
        form, extraction = "export", extract_export(_decode_tables(content), hints.game)
    else:
        text = decode(next(iter(content.files.values())))
        if is_page(text):
            game = page_game(text)
            if game is None:
                raise unsupported(text)
            form, extraction = "page", extract_page(text, settle(game, hints.game), content.source.files[0].stem)
        else:
            form, (extraction, ledger) = "dump", _extract_dump(text, content.source.files[0].stem, hints)
        if REPLACEMENT in text:
            extraction.report("bad-encoding", "some bytes are not text, and stand as �", _line_of(REPLACEMENT, text))
        _apply(hints, extraction)
    claims, findings = normalise(extraction, lossy=form == "dump")
    name, game_id, date = content.source.name, extraction.game.id, extraction.date or hints.date
    source = Source(name, "", form, game_id, extraction.faction, date, extraction.covers, {})
    return Document(source, claims, extraction.findings + findings), ledger


def _line_of(character: str, text: str) -> int:
    return text.count("\n", 0, text.index(character)) + 1


def _decode_tables(content: Content) -> dict[str, str]:
    texts = {}
    for name, data in content.files.items():
        try:
            texts[name] = decode(data)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"{name} {refusal}") from refusal
    return texts


def _extract_dump(text: str, file_stem: str, hints: Hints) -> tuple[Extraction, Ledger]:
    detected = dump_game(text)
    extraction, ledger = extract_dump(text, detected, file_stem)
    drafts = (found.draft for found in extraction.found)
    if all(isinstance(draft, RuleDraft) and draft.kind == "other" for draft in drafts):
        raise Refusal("unsupported-page", "is not a rules page: it holds no datasheet, warscroll, stratagem or rule")
    extraction.game = settle(detected, hints.game)
    return extraction, ledger


def read_dump(path: str, given: str | None) -> tuple[list[Block], Game]:
    """The cleaned blocks of the one text dump at `path`."""
    sources, errors = discover([path])
    if errors:
        raise WarsheetError(str(errors[0]))
    try:
        text = decode(read_bytes(sources[0].files[0]))
        if len(sources) > 1 or sources[0].is_export or is_page(text):
            raise WarsheetError(f"{path}: is not one text dump; `warsheet parse` reads pages, exports and folders")
        game = _extract_dump(text, "", Hints(game=given))[0].game
        return clean(text, game)[0], game
    except Refusal as refusal:
        raise WarsheetError(str(failure(refusal, sources[0]))) from refusal


def _apply(hints: Hints, extraction: Extraction) -> None:
    """The user's word overrules what was read or guessed."""
    units = [n for n, found in enumerate(extraction.found) if isinstance(found.draft, DatasheetDraft | WarscrollDraft)]
    if hints.faction:
        extraction.faction = known_faction(hints.faction) or tidy(hints.faction)
        extraction.found = [found._replace(faction=None) for found in extraction.found]
    if hints.name and len(units) == 1:
        found = extraction.found[units[0]]
        assert isinstance(found.draft, DatasheetDraft | WarscrollDraft)
        extraction.found[units[0]] = found._replace(draft=found.draft._replace(name=tidy(hints.name)), guessed=False)
        extraction.findings = [finding for finding in extraction.findings if finding.code != "inferred"]
    elif hints.name:
        extraction.report("unused-setting", f"sources.toml gives one name, but the file holds {len(units)} units")


def failure(error: Exception, source: Input) -> Finding:
    """Why an input could not be used. A fault of our own costs that input only, and shows no traceback."""
    if isinstance(error, Refusal):
        return Finding(error.code, str(error), source=source.shown)
    if isinstance(error, MemoryError | RecursionError):
        return Finding("over-limit", "needs more memory than there is", source=source.shown)
    return Finding("internal-error", f"could not be converted: {type(error).__name__}: {error}", source=source.shown)
