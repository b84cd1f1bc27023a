"""An Age of Sigmar card on a page. Each part is taken out of the tree as it is read, and what is left is reported."""

from warsheet.extract.cards import CardBuilder, book, is_legends, split_list
from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import (
    Element,
    blocks_of,
    by_class,
    classed,
    first,
    has_class,
    line_of,
    span_of,
    table_rows,
    words_of,
)
from warsheet.extract.page.boxes import read_ability_box
from warsheet.extract.profiles import read_battle_profile
from warsheet.games.aos.chapters import REGIMENT_BANNER, SPEARHEAD_BANNER
from warsheet.games.aos.headings import BATTLE_PROFILE, LEGENDS_NOTICE, RANGE_COLUMN, WEAPON_COLUMNS
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import Found, RegimentDraft, StatLine, WarscrollDraft, WeaponRow
from warsheet.names import excerpt, tidy

_STATS = ("wsMove", "wsWounds", "wsSave", "wsBravery")
_READ = ("wsHeader_short", "wsHeader_long", "wsLegend", "wsWard", "wsDiscipline", "wsKeywordHeader", "wsKeywordLine1",
         "wsKeywordLine2", "wsDescription", "wsFooter", *_STATS)  # fmt: skip


def read_warscroll(root: Element, line: int, url: str | None, extraction: Extraction) -> Found:
    card = CardBuilder(WarscrollDraft(url=url), line)
    parts = classed(root)
    text = {name: line_of(parts[name]) for name in (*_READ, "wsHeaderIn", "nails-header") if name in parts}
    _read_title(card, parts, text)
    _read_stats_and_keywords(card, text)
    has_all_weapons = True
    for table in list(by_class(root, "wTable", "table")):
        has_all_weapons &= _read_weapons(card, table, extraction)
    for body in list(by_class(root, "abBody", "div")):
        card.extend(_line(card, root, body), abilities=(read_ability_box(body),))
    profile = parts.get("PitchedBattleProfile")
    unread = [] if profile is None else _read_profile(card, profile, _line(card, root, profile))
    for name in parts.keys() & _READ:
        parts[name].clear(keep_tail=True)
    left = " ".join(block.text for block in (*unread, *blocks_of(root)))
    draft = card.draft
    if REGIMENT_BANNER in text.get("nails-header", "") and draft.name:
        regiment = RegimentDraft(draft.name, draft.flavour, draft.book, draft.points, abilities=draft.abilities)
        return Found(regiment._replace(notes=left or None), line)
    if left:
        extraction.report("not-understood", f"part of the card is not understood: {excerpt(left)}", line)
    elif draft.keywords is not None:  # the card is whole, so what it does not show is not there
        card.none_if_absent("weapons", "abilities")
        card.put(line, points=draft.points or "")
    if not has_all_weapons:
        card.put(line, weapons=None)
    return card.found()


def _line(card: CardBuilder[WarscrollDraft], root: Element, part: Element) -> int:
    return card.line + (part.sourceline or 1) - (root.sourceline or 1)


def _read_title(card: CardBuilder[WarscrollDraft], parts: dict[str, Element], text: dict[str, str]) -> None:
    """The name and what stands around it, and the notes at the card's foot."""
    source = book(tidy(parts["logo3"].get("title") or "")) if "logo3" in parts else None
    notes = [block for name in ("wsDescription", "wsFooter") if name in parts for block in blocks_of(parts[name])]
    card.put(
        card.line,
        name=text.get("wsHeaderIn") or None,
        flavour=text.get("wsLegend") or None,
        book=source,
        legends=bool(LEGENDS_NOTICE.search(text.get("wsFooter", ""))) or bool(source and is_legends(source)),
        mode="spearhead" if SPEARHEAD_BANNER in text.get("nails-header", "") else None,
        description=markdown(block for block in notes if not LEGENDS_NOTICE.search(block.text)),
    )


def _read_stats_and_keywords(card: CardBuilder[WarscrollDraft], text: dict[str, str]) -> None:
    values = tuple(text.get(name, "") for name in _STATS)
    if all(values):
        stats = StatLine(values, extra_save=text.get("wsWard"), discipline=text.get("wsDiscipline"))
        card.put(card.line, models=(stats,))
    if "wsKeywordLine1" in text:
        second = split_list(text.get("wsKeywordLine2", ""))
        card.put(card.line, keywords=split_list(text["wsKeywordLine1"]), faction_keywords=second)


def _read_profile(card: CardBuilder[WarscrollDraft], profile: Element, line: int) -> list[Block]:
    """Read the battle profile. Returns the blocks that are not understood."""
    blocks = [block._replace(line=line) for block in blocks_of(profile) if block.text != BATTLE_PROFILE]
    profile.clear(keep_tail=True)
    unread = read_battle_profile(card, blocks)
    if card.draft.notes and all(block.kind == "prose" for block in unread):  # the notes come last
        card.put(card.line, notes=" ".join([card.draft.notes, *(block.text for block in unread)]))
        return []
    return unread


def _read_weapons(card: CardBuilder[WarscrollDraft], table: Element, extraction: Extraction) -> bool:
    """Read a weapon table. Returns False if a row has unknown columns."""
    columns: tuple[str, ...] = ()
    for row in list(table_rows(table)):
        if has_class(row, "wsHeaderRow"):
            columns = tuple(text for cell in by_class(row, "wsHeaderCell", "td") if (text := words_of(cell)))
        elif has_class(row, "wsDataRow_short") or not words_of(row):  # the name again, for narrow screens
            continue
        elif weapon := _weapon(row, columns):
            card.extend(card.line, weapons=(weapon,))
        else:
            message = f"the weapon row {excerpt(line_of(row))} has unknown columns, so the weapons are left out"
            extraction.report("broken-table", message, card.line)
            table.clear(keep_tail=True)
            return False
    table.clear(keep_tail=True)
    return True


def _weapon(row: Element, columns: tuple[str, ...]) -> WeaponRow | None:
    cells = [cell for cell in row.iterchildren("td") if line_of(cell)]
    # "See below" can stand across several columns.
    values = tuple(line_of(cell) for cell in cells[1:] for _ in range(span_of(cell, "colspan")))
    if columns not in (WEAPON_COLUMNS, (RANGE_COLUMN, *WEAPON_COLUMNS)) or len(values) != len(columns):
        return None
    tags = list(by_class(cells[0], "wsWeaponAbility"))
    abilities = tuple(ability for tag in tags for ability in split_list(words_of(tag)))
    for tag in tags:
        tag.clear(keep_tail=True)
    name, damaged = line_of(cells[0]).strip(", "), first(cells[0], "wsDamage") is not None
    if RANGE_COLUMN in columns:
        return WeaponRow("ranged", name, abilities, values, battle_damage=damaged)
    return WeaponRow("melee", name, abilities, ("", *values), battle_damage=damaged)
