"""The 40k export's rules: abilities, detachments, enhancements and stratagems."""

from typing import NamedTuple

from warsheet.extract.markup import blocks_of, cell_line, cell_text, first, parse
from warsheet.extract.page.boxes import read_core_ability
from warsheet.extract.tables.profiles import weapon_rows
from warsheet.extract.tables.source import Export, flag
from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k import WH40K_11E
from warsheet.games.wh40k.chapters import ARMY_RULE_PARTS
from warsheet.games.wh40k.naming import boarding_name, rule_headings
from warsheet.games.wh40k.tables import BOARDING_TYPE, NEW_CORE_TYPE, OLD_CORE_TYPE
from warsheet.model.blocks import markdown
from warsheet.model.drafts import DetachmentDraft, EnhancementDraft, Mention, RuleDraft, StratagemDraft, WeaponRow
from warsheet.model.wh40k import Mode
from warsheet.names import fold
from warsheet.read.tables import Row


class Shared(NamedTuple):
    """What datasheets point to, by id. None stands for a row that is not what its table says."""

    abilities: dict[str, str]
    stratagems: dict[str, Mention | None]
    enhancements: dict[str, Mention | None]
    detachment_rules: dict[str, Mention | None]


def _texts(row: Row) -> tuple[str | None, str | None]:
    return cell_text(row.cells.get("legend", "")), cell_text(row.cells.get("description", ""))


def _named(export: Export, table: str) -> list[tuple[Row, str]]:
    """The rows with their names, latest id first, since of those that repeat a name the first is kept."""
    named = []
    for row in sorted(export.rows(table), key=lambda row: row.cells["id"], reverse=True):
        if name := cell_line(row.cells["name"]):
            named.append((row, name))
        else:
            export.report("bad-row", "the row has no name, so it is left out", table, row.line)
    return named


def read_rules(export: Export) -> Shared:
    shared = Shared({}, {}, {}, {})
    for row, name in _named(export, "Abilities"):
        shared.abilities[row.cells["id"]] = name
        rule = RuleDraft(name, "army" if row.cells.get("faction_id") else "core", *_texts(row), None, row.cells["id"])
        export.add(_unboxed(rule, row), "Abilities", row)
    detachments = _read_detachments(export)

    def owner(row: Row) -> tuple[str | None, Mode | None]:
        known = detachments.get(row.cells.get("detachment_id", ""))
        return (known.name, known.mode) if known else (cell_line(row.cells["detachment"]) or None, None)

    def mention(row: Row, name: str, scope: str | None) -> Mention:
        return Mention(name, scope, export.faction(row.cells["faction_id"]))

    for row, name in _named(export, "Detachment_abilities"):
        detachment, _ = owner(row)
        export.add(
            RuleDraft(name, "detachment", *_texts(row), detachment, row.cells["id"]), "Detachment_abilities", row
        )
        shared.detachment_rules[row.cells["id"]] = mention(row, name, detachment)
    armed = _enhancement_weapons(export)
    for row, name in _named(export, "Enhancements"):
        detachment, _ = owner(row)
        attachment = cell_line(row.cells.get("support_leader", "")) or None
        draft = EnhancementDraft(name, row.cells.get("cost") or None, detachment, *_texts(row), flag(row, "upgrade"))
        draft = draft._replace(attachment=attachment, wahapedia_id=row.cells["id"], weapons=armed.get(row.cells["id"]))
        export.add(draft, "Enhancements", row)
        shared.enhancements[row.cells["id"]] = mention(row, name, detachment)
    has_new_core = export.extraction.game is WH40K_11E and any(
        row.cells["type"] == NEW_CORE_TYPE for row in export.rows("Stratagems")
    )
    for row, name in _named(export, "Stratagems"):
        detachment, mode = owner(row)
        type_line, cost = cell_line(row.cells["type"]), row.cells["cp_cost"]
        if has_new_core and type_line.startswith(OLD_CORE_TYPE):
            export.report("skipped", f"{name} is left over from the 10th edition's core rules", "Stratagems", row.line)
            shared.stratagems[row.cells["id"]] = None
            continue
        if cost or "Stratagem" in type_line:
            stratagem = StratagemDraft(name, cost or None, type_line, *_texts(row), detachment, mode, row.cells["id"])
            export.add(stratagem, "Stratagems", row)
            shared.stratagems[row.cells["id"]] = mention(row, name, detachment or type_line)
            continue
        export.add(_misfiled(row, name, detachment), "Stratagems", row)
        export.report("skipped", f"{name} is an ability, not a stratagem; it is kept as a rule", "Stratagems", row.line)
        shared.stratagems[row.cells["id"]] = None
    return shared


def _enhancement_weapons(export: Export) -> dict[str, tuple[WeaponRow, ...] | None]:
    """The weapons that each enhancement gives, by its id. Empty if the export lacks the table."""
    table, ids = "Enhancements_wargear", {row.cells["id"] for row in export.rows("Enhancements")}
    rows = export.grouped(table, "enhancement_id", ids)
    return {id_: weapon_rows(export, table, rows.get(id_, ())) for id_ in ids if export.has(table)}


def _misfiled(row: Row, name: str, detachment: str | None) -> RuleDraft:
    """An ability that stands among the stratagems."""
    rule = RuleDraft(name, "other", *_texts(row), detachment, row.cells["id"])
    if not row.cells["faction_id"]:
        return rule._replace(kind="core", detachment=None)
    # The Agile Manoeuvres have the page's heading "Army Rules" for a detachment.
    return rule._replace(detachment=None) if fold(detachment or "") in ARMY_RULE_PARTS else rule


def _unboxed(rule: RuleDraft, row: Row) -> RuleDraft:
    """The rule without the name, number and flavour text that a core ability's cell has above it."""
    html = row.cells.get("description", "")
    frame = first(parse(html), "abWrap") if rule.kind == "core" else None
    if frame is None or (box := read_core_ability(frame)) is None:
        return rule
    around = next(frame.iterancestors("body"))
    frame.clear(keep_tail=True)
    text = "\n\n".join(filter(None, (box.text, markdown(blocks_of(around)))))
    numbers = {fold(name): number for number, name in map(rule_name_parts, rule_headings(box.name))}
    name = f"{rule.name} {numbers.get(fold(rule.name)) or ''}".strip()
    return rule._replace(name=name, flavour=rule.flavour or box.flavour, text=text or None)


def _read_detachments(export: Export) -> dict[str, DetachmentDraft]:
    named = _named(export, "Detachments")
    costs = export.grouped("Detachments_chapter_dp", "detachment_id", {row.cells["id"] for row, _ in named})
    boarding = {row.cells["id"] for row, _ in named if row.cells.get("type", "").startswith(BOARDING_TYPE)}
    ordinary = [(row.cells["faction_id"], name) for row, name in named if row.cells["id"] not in boarding]
    detachments = {}
    for row, name in named:
        cells = row.cells
        if cells["id"] in boarding:
            name = boarding_name(name, [other for faction, other in ordinary if faction == cells["faction_id"]])
        chapters = tuple((cell_line(cost.cells["keyword"]), cost.cells["dp"]) for cost in costs.get(cells["id"], ()))
        detachments[cells["id"]] = DetachmentDraft(
            name,
            _texts(row)[0],
            "boarding-actions" if cells["id"] in boarding else None,
            cells.get("dp") or None,
            chapters if export.has("Detachments_chapter_dp") else None,
            cells.get("force_disposition") or None,
            cells["id"],
        )
        export.add(detachments[cells["id"]], "Detachments", row)
    return detachments
