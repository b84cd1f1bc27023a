"""The 40k export's datasheets, gathered from their tables."""

from collections import defaultdict
from collections.abc import Callable

from warsheet.extract.cards import CardBuilder, is_legends
from warsheet.extract.markup import cell_blocks, cell_line, cell_text
from warsheet.extract.sections import read_composition
from warsheet.extract.tables.profiles import weapon_rows, with_mark
from warsheet.extract.tables.rules import Shared
from warsheet.extract.tables.source import Export, flag
from warsheet.games.wh40k.tables import ABILITY_TYPES
from warsheet.model.blocks import markdown
from warsheet.model.drafts import (
    AbilityDraft,
    DatasheetDraft,
    KeywordLine,
    LeaderDraft,
    Mention,
    OptionLine,
    PriceRow,
    StatLine,
    UnitLink,
)
from warsheet.read.tables import Row

_LISTS = (
    ("stratagems", "Datasheets_stratagems", "stratagem_id", "Stratagems"),
    ("enhancements", "Datasheets_enhancements", "enhancement_id", "Enhancements"),
    ("detachment_rules", "Datasheets_detachment_abilities", "detachment_ability_id", "Detachment_abilities"),
)
Cards = dict[str, CardBuilder[DatasheetDraft]]


def read_datasheets(export: Export, shared: Shared) -> None:
    cards: Cards = {}
    rows: dict[str, Row] = {}
    for row in export.rows("Datasheets"):
        name, key = cell_line(row.cells["name"]), row.cells["id"]
        if key in rows or not name:
            export.report("bad-row", f"the datasheet {key} has no name or repeats an id", "Datasheets", row.line)
            continue
        rows[key] = row
        if flag(row, "virtual"):
            export.report("skipped", f"{name} is a virtual datasheet, not a unit", "Datasheets", row.line)
        elif not export.faction(row.cells["faction_id"], row.cells.get("link", "")):
            export.report("bad-row", f"{name} has no known faction, so it is left out", "Datasheets", row.line)
        else:
            cards[key] = _card(export, row, name)

    def fill(table: str, reader: Callable[[CardBuilder[DatasheetDraft], list[Row], str], None], *none: str) -> None:
        groups = export.grouped(table, "datasheet_id", rows)
        for key, card in cards.items():
            if key in groups:
                reader(card, groups[key], export.files[table])
            elif export.has(table):
                card.none_if_absent(*none)

    fill("Datasheets_models", _models)
    # No rows does not mean no weapons: older exports lack those of 300 units.
    fill("Datasheets_wargear", lambda card, found, file: _weapons(card, found, file, export))
    fill("Datasheets_abilities", lambda card, found, file: _abilities(card, found, file, export, shared), "abilities")
    fill("Datasheets_keywords", _keywords)
    fill("Datasheets_options", _options, "options")
    fill("Datasheets_unit_composition", _composition)
    fill("Datasheets_models_cost", _prices)
    for key, card in cards.items():
        read_composition(card, cell_blocks(rows[key].cells.get("loadout", "")), card.line, card.table, counted=False)
        if "loadout" in rows[key].cells:
            card.none_if_absent("loadouts")
    for field, table, column, target in _LISTS:
        if export.has(table) and export.has(target):
            _mentions(export, cards, rows, field, table, column, getattr(shared, field))
    _leaders(export, cards, rows)
    for key, card in cards.items():
        cells = rows[key].cells
        export.extraction.found.append(card.found(export.faction(cells["faction_id"], cells.get("link", ""))))


def _card(export: Export, row: Row, name: str) -> CardBuilder[DatasheetDraft]:
    cell = defaultdict(str, row.cells)
    source = export.books.get(cell["source_id"])
    draft = DatasheetDraft(
        name=name,
        flavour=cell_text(cell["legend"]),
        role=cell["role"] or None,
        book=source,
        legends=is_legends(source) if source else None,
        damaged=(cell["damaged_w"], cell_text(cell["damaged_description"])) if cell["damaged_w"] else None,
        transport=(cell_text(cell["transport"]),) if cell["transport"] else None,
        wahapedia_id=cell["id"],
        url=cell["link"] or None,
    )
    return CardBuilder(draft, row.line, export.files["Datasheets"])


def _models(card: CardBuilder[DatasheetDraft], rows: list[Row], file: str) -> None:
    models = []
    for row in rows:
        cell = defaultdict(str, {column: cell_line(text) for column, text in row.cells.items()})
        values = (
            with_mark(cell["m"], '"'),
            cell["t"],
            with_mark(cell["sv"], "+"),
            cell["w"],
            with_mark(cell["ld"], "+"),
            cell["oc"],
        )
        save = with_mark(cell["inv_sv"], "+").strip("-") or None
        name = cell["name"].upper() if len(rows) > 1 else None
        notes = cell["base_size"] or None, cell["base_size_descr"] or None, save, cell["inv_sv_descr"] or None
        models.append(StatLine(values, name, *notes))
    card.put(rows[0].line, file, models=tuple(models))


def _weapons(card: CardBuilder[DatasheetDraft], rows: list[Row], file: str, export: Export) -> None:
    card.put(rows[0].line, file, weapons=weapon_rows(export, "Datasheets_wargear", rows))


def _abilities(card: CardBuilder[DatasheetDraft], rows: list[Row], file: str, export: Export, shared: Shared) -> None:
    abilities = []
    for row in rows:
        cell = row.cells
        kind = next((kind for start, kind in ABILITY_TYPES.items() if cell["type"].startswith(start)), None)
        if kind is None:
            export.report(
                "odd-value", f"the ability type “{cell['type']}” is not known", "Datasheets_abilities", row.line
            )
        if cell["ability_id"]:
            name = shared.abilities.get(cell["ability_id"])
            printed = f"{name} {cell_line(cell['parameter'])}".strip() if name else None
            ability = AbilityDraft("core" if kind == "core" else "faction", printed)
        else:
            ability = AbilityDraft(kind or "special", cell_line(cell["name"]) or None, cell_text(cell["description"]))
        abilities.append(ability)
    card.put(rows[0].line, file, abilities=tuple(abilities))


def _keywords(card: CardBuilder[DatasheetDraft], rows: list[Row], file: str) -> None:
    """Give the card its keywords, sorted: the rows' order means nothing, and changes with each export."""
    own: dict[str, list[str]] = defaultdict(list)
    faction: list[str] = []
    for row in sorted(rows, key=lambda row: (row.cells.get("model", ""), row.cells["keyword"].upper())):
        if keyword := cell_line(row.cells["keyword"]):
            (faction if flag(row, "is_faction_keyword") else own[cell_line(row.cells.get("model", ""))]).append(keyword)
    lines = tuple(KeywordLine(model or None, tuple(keywords)) for model, keywords in own.items())
    card.put(rows[0].line, file, keywords=lines, faction_keywords=tuple(faction))


def _options(card: CardBuilder[DatasheetDraft], rows: list[Row], file: str) -> None:
    options: list[OptionLine] = []
    for row in rows:
        blocks = cell_blocks(row.cells["description"])
        lines = [OptionLine(block.text, block.depth + 1 if block.kind == "item" else 0) for block in blocks]
        if lines and row.cells.get("button") == "*" and not lines[0].text.startswith("*"):
            lines[0] = OptionLine(f"* {lines[0].text}")
        options += lines
    card.put(rows[0].line, file, options=tuple(options))


def _composition(card: CardBuilder[DatasheetDraft], rows: list[Row], file: str) -> None:
    lines = (block.text for row in rows for block in cell_blocks(row.cells["description"]))
    card.put(rows[0].line, file, composition=tuple(lines))


def _prices(card: CardBuilder[DatasheetDraft], rows: list[Row], file: str) -> None:
    prices = (PriceRow(cell_line(row.cells["description"]), cell_line(row.cells["cost"]) or None) for row in rows)
    card.put(rows[0].line, file, points=tuple(prices))


def _mentions(
    export: Export,
    cards: Cards,
    rows: dict[str, Row],
    field: str,
    table: str,
    column: str,
    known: dict[str, Mention | None],
) -> None:
    groups = export.grouped(table, "datasheet_id", rows)
    export.report_dangling(
        table, column, [row for group in groups.values() for row in group if row.cells[column] not in known]
    )
    for key, card in cards.items():
        group = groups.get(key, [])
        mentions = tuple(filter(None, [known.get(row.cells[column]) for row in group]))
        line, file = (group[0].line, export.files[table]) if group else (card.line, card.table)
        card.put(line, file, **{field: mentions})


def _leaders(export: Export, cards: Cards, rows: dict[str, Row]) -> None:
    table = "Datasheets_leader"
    groups = export.grouped(table, "leader_id", rows)
    dangling = [row for group in groups.values() for row in group if row.cells["attached_id"] not in cards]
    export.report_dangling(table, "attached_id", dangling)

    def link(key: str) -> UnitLink:
        return UnitLink(cards[key].draft.name or "", cards[key].draft.url)

    for key, card in cards.items():
        is_support = flag(rows[key], "is_support")
        pairs = [row for row in groups.get(key, ()) if row.cells["attached_id"] in cards]
        for row in pairs:
            field = "supported_by" if is_support else "led_by"
            cards[row.cells["attached_id"]].extend(row.line, export.files[table], **{field: (link(key),)})
        notes = [
            block
            for column in ("leader_head", "leader_footer")
            for block in cell_blocks(rows[key].cells.get(column, ""))
        ]
        if pairs or notes:
            units = tuple(link(row.cells["attached_id"]) for row in pairs) if export.has(table) else None
            place = (pairs[0].line, export.files[table]) if pairs else (card.line, card.table)
            card.put(*place, leader=LeaderDraft("support" if is_support else "leader", units, markdown(notes)))
    for card in cards.values() if export.has(table) else ():
        card.none_if_absent("led_by", "supported_by")
