"""Stage 4: from drafts to typed records with ids. It knows nothing of the source's form."""

from functools import lru_cache

from pydantic_core import from_json

from warsheet.dataset.comparison import differing_fields, is_part_of
from warsheet.dataset.describe import disagreement, name_with_game
from warsheet.diagnostics import Finding
from warsheet.extract.extraction import Extraction
from warsheet.games.game import Game
from warsheet.model.claims import Claim
from warsheet.model.drafts import DatasheetDraft, Draft, FaqDraft, Found, WarscrollDraft
from warsheet.normalise import aos, wh40k
from warsheet.normalise.context import Context
from warsheet.normalise.faqs import add_faq
from warsheet.normalise.ids import unit_id
from warsheet.normalise.vetting import vetted

_ADD_RECORDS = {"wh40k": wh40k.add_records, "aos": aos.add_records}


def normalise(extraction: Extraction, lossy: bool) -> tuple[list[Claim], list[Finding]]:
    """The document's records, each id once."""
    claims: dict[str | int, Claim] = {}
    findings: list[Finding] = []
    for found in _mark_namesakes(extraction):
        is_unit = isinstance(found.draft, DatasheetDraft | WarscrollDraft)
        build = _records if is_unit else _known_records
        records, problems = build(found.draft, extraction.game, found.faction or extraction.faction, lossy)
        about = records[0].id if records else None
        for problem in problems:
            findings.append(problem._replace(line=found.line, record=about, source=found.table or None))
        for kind, id_, body, faction, certainty, alias, *_ in records:
            if certainty == "implied" and id_ in claims and not found.guessed:
                continue
            certainty = "guessed" if found.guessed else certainty
            claim = Claim(kind, id_, body, faction, certainty, alias, found.line, found.table, found.places)
            # A nameless unit has no id, and is never the same as another.
            first = claims.setdefault(claim.id or len(claims), claim)
            if first is not claim:
                claims[claim.id or ""] = _one_of(first, claim, findings)
    return list(claims.values()), findings


def _records(draft: Draft, game: Game, faction: str | None, lossy: bool) -> tuple[list[Claim], list[Finding]]:
    if getattr(draft, "name", None) == "":
        return [], [Finding("nameless-text", "a rule's name is blank, so it is left out")]
    context = Context(game, faction, lossy)
    if isinstance(draft, FaqDraft):
        add_faq(draft, context)
    elif sound := vetted(draft, context):
        _ADD_RECORDS[game.family](sound, context)
    return context.claims, context.problems


# Stratagems and glossary entries recur on page after page.
_known_records = lru_cache(maxsize=8192, typed=True)(_records)


def _mark_namesakes(extraction: Extraction) -> list[Found]:
    """Flag the units that would share an id although their addresses differ."""
    marked = list(extraction.found)
    by_id: dict[str | None, list[tuple[int, DatasheetDraft | WarscrollDraft]]] = {}
    for position, found in enumerate(marked):
        if isinstance(found.draft, DatasheetDraft | WarscrollDraft) and found.draft.url:
            context = Context(extraction.game, found.faction or extraction.faction, lossy=False)
            by_id.setdefault(unit_id(context, found.draft), []).append((position, found.draft))
    for units in by_id.values():
        if len({draft.url for _, draft in units}) > 1:
            for position, draft in units:
                marked[position] = marked[position]._replace(draft=draft._replace(namesake=True))
    return marked


def _one_of(first: Claim, second: Claim, findings: list[Finding]) -> Claim:
    """A document can hold one record twice. The fuller copy is kept, and a real difference is reported.

    An export's row with an id of its own lacks nothing by accident, so there any difference is real.
    """
    if first.certainty == "implied":
        return second
    is_row = bool(second.table) and second.kind in ("units", "stratagems", "enhancements", "detachments")
    if first.body != second.body:
        one, other = from_json(first.body), from_json(second.body)
        fields = differing_fields(one, other)
        if not is_row and fields and all(is_part_of(one[field], other[field]) for field in fields):
            return second
        if disputed := [field for field in fields if is_row or not is_part_of(other[field], one[field])]:
            for field in disputed:
                told = disagreement(field, one[field], f"line {first.line} (which is kept)", other[field])
                message = f"{name_with_game(one.get('name'), first.id)} stands twice, and {told}"
                findings.append(Finding("conflict", message, second.line, first.id, second.table or None, field))
            return first
    if is_row:
        message = f"the row repeats {first.id}, which is stored once, from line {first.line}"
        findings.append(Finding("skipped", message, second.line, first.id, second.table))
    return first
