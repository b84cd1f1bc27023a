"""The Age of Sigmar export: warscrolls, Regiments of Renown and the factions' rules."""

from collections import defaultdict

from warsheet.extract.cards import CardBuilder, is_legends, split_list
from warsheet.extract.markup import cell_line, cell_text
from warsheet.extract.tables.source import Export, flag
from warsheet.games.aos import tables
from warsheet.games.aos.vocabulary import ARMY_CATEGORIES, BATTLE_TRAITS, PATH_TO_GLORY, SPEARHEAD_TRAITS
from warsheet.model.aos import AosMode
from warsheet.model.drafts import (
    AbilityBox,
    BookDraft,
    Found,
    LooseAbilityDraft,
    RegimentDraft,
    Section,
    SectionDraft,
    StatLine,
    WarscrollDraft,
    WeaponRow,
)
from warsheet.names import fold
from warsheet.read.tables import Row

_PARTS = ("abilities", "bases", "keywords", "weapons", "organisation", "RoRfactions")
Parts = dict[str, dict[str, list[Row]]]


def read_aos(export: Export) -> None:
    rows: dict[str, Row] = {}
    for row in export.rows("Warscrolls"):
        if row.cells["id"] in rows or not cell_line(row.cells["name"]):
            export.report("bad-row", "the warscroll has no name or repeats an id", "Warscrolls", row.line)
        else:
            rows[row.cells["id"]] = row
    parts = {part: export.grouped(f"Warscrolls_{part}", "warscroll_id", rows) for part in _PARTS}
    regiments: dict[str, list[Row]] = defaultdict(list)
    for row in rows.values():
        faction = export.faction(row.cells["faction_id"], row.cells.get("link", ""))
        if row.cells["role"] == tables.REGIMENT_ROLE:
            regiments[fold(row.cells["name"])].append(row)
        elif faction:
            export.extraction.found.append(_warscroll(export, row, parts).found(faction))
        else:
            export.report("bad-row", "the warscroll has no known faction, so it is left out", "Warscrolls", row.line)
    for copies in regiments.values():
        _regiment(export, copies, parts)
    _faction_rules(export)


def _box(row: Row) -> AbilityBox:
    cell = defaultdict(str, row.cells)
    timing = cell_line(cell["condition"])
    if timing and cell["is_reaction"] == "true" and tables.REACTION not in timing:
        timing = f"{tables.REACTION}: {timing}"  # as the page prints it
    return AbilityBox(
        cell_line(cell["name"]) or None,
        timing or None,
        cell_text(cell["legend"]),
        cell_text(cell["description"]),
        split_list(cell_line(cell["keywords"])) if "keywords" in row.cells else None,
        cell["points"] or None,
        cell["points_type"] or None,
    )


def _mode(row: Row) -> AosMode | None:
    if not flag(row, "virtual"):
        return None
    if tables.SPEARHEAD_NOTE in cell_line(row.cells.get("notes", "")):
        return "spearhead"
    return "path-to-glory" if row.cells["name"].endswith(tables.BLANK_HERO_ENDING) else "virtual"


def _reinforceable(row: Row) -> bool | None:
    """Whether the unit can be reinforced. The column is filled in, and means nothing, with no battle profile."""
    forbidden = flag(row, "no_reinforced")
    has_profile = row.cells.get("cost") and row.cells.get("unitsize")
    return not forbidden if forbidden is not None and has_profile else None


def _legends(row: Row, source: BookDraft | None) -> bool | None:
    """Whether the unit is Legends. A row with no book is of its faction's battletome, so it is not."""
    if source:
        return is_legends(source)
    return False if row.cells.get("source_id") == "" else None


def _warscroll_row(export: Export, row: Row) -> WarscrollDraft:
    cell = defaultdict(str, row.cells)
    source = export.books.get(cell["source_id"])
    values = tuple(cell_line(cell[column]) for column in tables.STAT_COLUMNS)
    return WarscrollDraft(
        name=cell_line(cell["name"]),
        flavour=cell_text(cell["legend"]),
        mode=_mode(row),
        role=cell["role"] or None,
        book=source,
        legends=_legends(row, source),
        models=(StatLine(values, extra_save=cell_line(cell["ward"]) or None),) if all(values) else None,
        description=cell_text(cell["description"]),
        unit_size=cell["unitsize"].strip("-") or None,
        points=row.cells.get("cost"),
        reinforceable=_reinforceable(row),
        regiment_options=cell_line(cell["regiment_options"]) or None,
        notes=cell_line(cell["notes"]) or None,
        wahapedia_id=cell["id"],
        url=cell["link"] or None,
    )


def _warscroll(export: Export, row: Row, parts: Parts) -> CardBuilder[WarscrollDraft]:
    card = CardBuilder(_warscroll_row(export, row), row.line, export.files["Warscrolls"])

    def rows_of(part: str) -> list[tuple[Row, str]]:
        return [(found, export.files[f"Warscrolls_{part}"]) for found in parts[part].get(row.cells["id"], ())]

    for found, file in rows_of("abilities"):
        card.extend(found.line, file, abilities=(_box(found),))
    for found, file in rows_of("weapons"):
        card.extend(found.line, file, weapons=(_weapon(found),))
    bases = [(found, file) for found, file in rows_of("bases") if found.cells.get("model") != tables.BASE_SEPARATOR]
    for found, file in bases:
        model = cell_line(found.cells.get("model", "")) if len(bases) > 1 else None
        card.extend(found.line, file, base_sizes=((model or None, cell_line(found.cells["base"])),))
    for found, file in rows_of("keywords"):
        own, faction = ((), _keyword(found)) if flag(found, "is_faction_keyword") else (_keyword(found), ())
        card.extend(found.line, file, keywords=own, faction_keywords=faction)
    card.none_if_absent(*(part for part in ("abilities", "weapons") if export.has(f"Warscrolls_{part}")))
    return card


def _keyword(row: Row) -> tuple[str, ...]:
    """The row's keyword as the card prints it, or nothing if it is blank."""
    word, parameter = cell_line(row.cells["keyword"]), row.cells["parameter"]
    if not word:
        return ()
    return (f"{word} ({parameter})" if parameter else word,)


def _weapon(row: Row) -> WeaponRow:
    cell = row.cells
    values = [cell_line(cell[column]) for column in tables.PROFILE_COLUMNS]
    # "#3" starts a cell that spans three columns and reads "See below".
    span = next((n for n, value in enumerate(values) if value.startswith("#")), None)
    if span is not None:
        values[span:] = [value if value and value[0] != "#" else tables.SPANNING_CELL for value in values[span:]]
    if values[0].isdecimal():
        values[0] += '"'
    abilities = split_list(cell_line(cell["abilities"]))
    is_ranged = cell["type"].upper() == "RANGED"
    damaged = flag(row, "has_battle_damage")
    return WeaponRow(
        "ranged" if is_ranged else "melee", cell_line(cell["name"]), abilities, tuple(values), None, damaged
    )


def _regiment(export: Export, copies: list[Row], parts: Parts) -> None:
    """Add a Regiment of Renown. One row holds its cost and abilities; each faction that may take it has a copy."""
    row = max(copies, key=lambda copy: (bool(copy.cells.get("cost")), bool(flag(copy, "virtual")), copy.cells["id"]))
    cell = defaultdict(str, row.cells)
    codes = [found.cells["faction_id"] for found in parts["RoRfactions"].get(cell["id"], ())]
    codes = codes or [copy.cells["faction_id"] for copy in copies if copy is not row]
    units = tuple(
        (cell_line(u.cells["unit"]), u.cells.get("size", "")) for u in parts["organisation"].get(cell["id"], ())
    )
    draft = RegimentDraft(
        name=cell_line(cell["name"]),
        flavour=cell_text(cell["legend"]),
        book=export.books.get(cell["source_id"]),
        points=cell["cost"] or None,
        factions=tuple(filter(None, map(export.faction, codes))) or None,
        units=units or None,
        abilities=tuple(map(_box, parts["abilities"].get(cell["id"], ()))) or None,
        notes=cell_text("<br>".join((cell["description"], cell["notes"]))),
        wahapedia_id=cell["id"],
        url=cell["link"] or None,
    )
    export.extraction.found.append(Found(draft, row.line, (), export.files["Warscrolls"]))
    if len(copies) > 1:
        message = f"the Regiment of Renown {draft.name} stands in {len(copies)} rows, and is stored once"
        export.report("skipped", message, "Warscrolls", row.line)


def _faction_rules(export: Export) -> None:
    """Add the factions' rules. A row's type is a category (Spell Lore), or an army whose subtypes are categories."""
    table = "Faction_abilities"
    rows = sorted(export.rows(table), key=lambda row: row.cells.get("line", "").zfill(6))
    subtypes: dict[tuple[str, str], set[str]] = defaultdict(set)
    for row in rows:
        subtypes[row.cells["faction_id"], row.cells["type_name"]].add(row.cells["subtype_name"])
    types, lists = (
        {(row.cells["faction_id"], row.cells["id"]): row for row in export.rows(name)}
        for name in ("Faction_ability_types", "Faction_ability_subtypes")
    )
    described: set[tuple[str, Section]] = set()

    def describe(section: Section, row: Row, about: Row | None) -> str | None:
        cells = about.cells if about else {}
        text = cell_text(cells.get("description", ""))
        if (row.cells["faction_id"], section) not in described:
            described.add((row.cells["faction_id"], section))
            draft = SectionDraft(section, cell_text(cells.get("legend", "")), text, None, cells.get("id"))
            export.add(draft, table, row)
        return text

    for row in rows:
        cell = defaultdict(str, row.cells)
        code, kind, subtype = cell["faction_id"], cell_line(cell["type_name"]), cell_line(cell["subtype_name"])
        siblings, of_type = subtypes[code, cell["type_name"]], types.get((code, cell["type_id"]))
        if fold(kind) == fold(PATH_TO_GLORY):
            export.report(
                "skipped", f"{cell_line(cell['name'])} is for Path to Glory, which is not covered", table, row.line
            )
            continue
        if kind != BATTLE_TRAITS and not siblings.isdisjoint(ARMY_CATEGORIES):
            section = Section(subtype, None, kind, "spearhead" if SPEARHEAD_TRAITS in siblings else "army-of-renown")
            describe(section._replace(category=""), row, of_type)
        else:
            section = Section(kind, subtype if subtype and subtype != kind else None)
            if kind == BATTLE_TRAITS:
                describe(Section(kind), row, of_type)
        bearer = describe(section, row, lists.get((code, cell["subtype_id"])))
        if not bearer and of_type and not section.army:
            bearer = cell_text(of_type.cells.get("description", ""))
        export.add(LooseAbilityDraft(_box(row), section=section, bearer=bearer), table, row)
