"""What was read in a dump, as Markdown for a person to check."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from warsheet.clean.ledger import Ledger
from warsheet.extract.extraction import Extraction
from warsheet.games.aos import headings as aos
from warsheet.games.site import KEYWORDS
from warsheet.games.wh40k import headings as wh40k
from warsheet.model.blocks import table_row
from warsheet.model.drafts import (
    AbilityBox,
    DatasheetDraft,
    DetachmentDraft,
    Draft,
    EnhancementDraft,
    FaqDraft,
    FragmentDraft,
    LooseAbilityDraft,
    RuleDraft,
    SectionDraft,
    StratagemDraft,
    UnitDraft,
    WarscrollDraft,
)

Paragraphs = Iterator[str | None]


def render(extraction: Extraction, ledger: Ledger) -> str:
    """The drafts as Markdown, in the dump's order. Words that were not understood stand as quotations."""
    parts = [(found.line, list(_draft(found.draft, found.faction or extraction.faction))) for found in extraction.found]
    parts += ((ledger.line(run.start), [f"> Not understood: {run.text}"]) for run in ledger.not_understood())
    parts += ((f.line or 0, [f"> {f.message}"]) for f in extraction.findings if f.code == "broken-table")
    ordered = sorted(parts, key=lambda part: part[0])
    return "\n\n".join(text for _, texts in ordered for text in texts if text) + "\n"


def _draft(draft: Draft, faction: str | None) -> Paragraphs:
    match draft:
        case DatasheetDraft() | WarscrollDraft():
            yield f"# {' – '.join(filter(None, (faction, draft.name or 'A unit with no name')))}"
            yield from _datasheet(draft) if isinstance(draft, DatasheetDraft) else _warscroll(draft)
        case StratagemDraft():
            yield from (f"### {draft.name}", f"*{draft.cost}CP, {draft.type_line}*", draft.flavour, draft.text)
        case EnhancementDraft() | RuleDraft() | FragmentDraft():
            cost = f" ({draft.cost} pts)" if isinstance(draft, EnhancementDraft) and draft.cost else ""
            doubt = " (a fragment)" if isinstance(draft, FragmentDraft) and draft.name else ""
            yield f"### {draft.name or 'A rule with no name'}{cost}{doubt}"
            yield from (draft.detachment and f"*{draft.detachment} Detachment*", draft.flavour, draft.text)
        case FaqDraft():
            yield from ("### FAQ", f"Q: {draft.question}", f"A: {draft.text}")
        case DetachmentDraft():
            yield from (f"## {draft.name}", draft.flavour)
        case SectionDraft():
            yield from (f"## {draft.section.table or draft.section.category or draft.section.army}", draft.text)
        case LooseAbilityDraft():
            yield from _box(draft.box)


def _table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str | None:
    head, body = tuple(head), list(map(table_row, rows))
    return "\n".join([table_row(head), table_row(["---"] * len(head)), *body]) if body else None


def _listed(heading: str, lines: Iterable[str]) -> Paragraphs:
    if items := "\n".join(f"- {line}" for line in lines):
        yield from (f"## {heading}", items)


def _weapons(draft: UnitDraft, columns: dict[str, tuple[str, ...]]) -> Paragraphs:
    for kind, rows in groupby(draft.weapons or (), key=lambda row: row.kind):
        cells = ((row.name + f" [{', '.join(row.abilities or ())}]" * bool(row.abilities), *row.values) for row in rows)
        yield _table((f"{kind.title()} weapons", *columns[kind]), cells)


def _datasheet(draft: DatasheetDraft) -> Paragraphs:
    lines = ((*line.values, line.extra_save or "", line.name or "") for line in draft.models or ())
    yield _table((*wh40k.STAT_LABELS, "Invulnerable", "Model"), lines)
    yield from _weapons(draft, {"ranged": wh40k.RANGED_COLUMNS, "melee": wh40k.MELEE_COLUMNS})
    yield from _listed(wh40k.OPTIONS, (line.text for line in draft.options or ()))
    yield from _listed(wh40k.ABILITIES, (": ".join(filter(None, (a.name, a.text))) for a in draft.abilities or ()))
    yield from _listed(wh40k.COMPOSITION, (*(draft.composition or ()), *(draft.loadouts or ())))
    yield _table(("Size", "Points"), ((row.text, row.cost or "") for row in draft.points or ()))
    yield from _listed("DAMAGED", [": ".join(filter(None, draft.damaged))] if draft.damaged else ())
    yield from _listed(wh40k.TRANSPORT, filter(None, draft.transport or ()))
    yield from _foot(draft)


def _foot(draft: DatasheetDraft) -> Paragraphs:
    yield from _listed(wh40k.LEADER, (unit.name for unit in (draft.leader and draft.leader.units) or ()))
    yield from _listed(wh40k.LED_BY, (unit.name for unit in draft.led_by or ()))
    yield from _listed(KEYWORDS, (", ".join(line.keywords) for line in draft.keywords or ()))
    yield from _listed(wh40k.FACTION_KEYWORDS_LABEL, draft.faction_keywords or ())


def _warscroll(draft: WarscrollDraft) -> Paragraphs:
    lines = ((*line.values, line.extra_save or "") for line in draft.models or ())
    yield from (draft.flavour, _table(("Move", "Health", "Save", "Control", "Ward"), lines))
    yield from _weapons(draft, dict.fromkeys(("ranged", "melee"), (aos.RANGE_COLUMN, *aos.WEAPON_COLUMNS)))
    yield draft.description
    profile = {"Unit Size": draft.unit_size, "Points": draft.points, "Regiment Options": draft.regiment_options}
    yield from _listed(aos.BATTLE_PROFILE, (f"{label}: {value}" for label, value in profile.items() if value))
    for box in draft.abilities or ():
        yield from _box(box)
    yield from _listed(
        KEYWORDS, filter(None, (", ".join(line or ()) for line in (draft.keywords, draft.faction_keywords)))
    )


def _box(box: AbilityBox) -> Paragraphs:
    yield from (f"### {box.name or 'An ability with no name'}", box.timing and f"*{box.timing}*", box.flavour, box.text)
    yield f"{KEYWORDS}: {', '.join(box.keywords)}" if box.keywords else None
