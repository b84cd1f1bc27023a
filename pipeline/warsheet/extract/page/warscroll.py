"""An Age of Sigmar card on a page. Each part is taken out of the tree as it is read, and what is left is reported."""

from warsheet.extract.cards import Card, book, is_legends, split_list
from warsheet.extract.extraction import Extraction
from warsheet.extract.markup import (
    Element,
    blocks_of,
    by_class,
    classed,
    first,
    has_class,
    line_of,
    table_rows,
    words_of,
)
from warsheet.extract.page.boxes import read_ability_box
from warsheet.extract.profiles import read_battle_profile
from warsheet.games.aos.headings import BATTLE_PROFILE, LEGENDS_NOTICE, RANGE_COLUMN, WEAPON_COLUMNS
from warsheet.model.blocks import markdown
from warsheet.model.drafts import Found, RegimentDraft, StatLine, WarscrollDraft, WeaponRow
from warsheet.names import excerpt, tidy

_STATS = ("wsMove", "wsWounds", "wsSave", "wsBravery")
_READ = ("wsHeader_short", "wsHeader_long", "wsLegend", "wsWard", "wsDiscipline", "wsKeywordHeader", "wsKeywordLine1",
         "wsKeywordLine2", "wsDescription", "wsFooter", *_STATS)  # fmt: skip


def read_warscroll(root: Element, line: int, url: str | None, extraction: Extraction) -> Found:
    card = Card(WarscrollDraft(url=url), line)
    parts = classed(root)
    text = {name: line_of(parts[name]) for name in (*_READ, "wsHeaderIn", "nails-header") if name in parts}
    banner = text.get("nails-header", "")
    source = book(tidy(parts["logo3"].get("title") or "")) if "logo3" in parts else None
    is_legend = bool(LEGENDS_NOTICE.search(text.get("wsFooter", ""))) or bool(source and is_legends(source))
    card.put(line, name=text.get("wsHeaderIn") or None, flavour=text.get("wsLegend") or None, book=source)
    card.put(line, legends=is_legend, mode="spearhead" if "SPEARHEAD" in banner else None)
    if all(text.get(name) for name in _STATS):
        values = tuple(text[name] for name in _STATS)
        card.put(line, models=(StatLine(values, extra_save=text.get("wsWard"), discipline=text.get("wsDiscipline")),))
    if "wsKeywordLine1" in text:
        second = split_list(text.get("wsKeywordLine2", ""))
        card.put(line, keywords=split_list(text["wsKeywordLine1"]), faction_keywords=second)
    notes = [block for name in ("wsDescription", "wsFooter") if name in parts for block in blocks_of(parts[name])]
    card.put(line, description=markdown(block for block in notes if not LEGENDS_NOTICE.search(block.text)))
    whole = all([_read_weapons(card, table, extraction) for table in list(by_class(root, "wTable", "table"))])  # noqa: C419
    for body in list(by_class(root, "abBody", "div")):
        card.extend(_line(card, root, body), abilities=(read_ability_box(body),))
    unread = []
    if (profile := parts.get("PitchedBattleProfile")) is not None:
        blocks = (block._replace(line=_line(card, root, profile)) for block in blocks_of(profile))
        unread = read_battle_profile(card, [block for block in blocks if block.text != BATTLE_PROFILE])
        if card.draft.notes and all(block.kind == "prose" for block in unread):  # the notes come last
            card.put(line, notes=" ".join([card.draft.notes, *(block.text for block in unread)]))
            unread = []
        profile.clear(keep_tail=True)
    for name in _READ:
        if name in parts:
            parts[name].clear(keep_tail=True)
    left = " ".join(block.text for block in (*unread, *blocks_of(root)))
    draft = card.draft
    if "REGIMENT OF RENOWN" in banner and draft.name:
        regiment = RegimentDraft(draft.name, draft.flavour, draft.book, draft.points, abilities=draft.abilities)
        return Found(regiment._replace(notes=left or None), line)
    if left:
        extraction.report("not-understood", f"part of the card is not understood: {excerpt(left)}", line)
    elif draft.keywords is not None:
        card.none_if_absent("weapons", "abilities")
        card.put(line, points=draft.points or "")
    if not whole:
        card.put(line, weapons=None)
    return card.found()


def _line(card: Card[WarscrollDraft], root: Element, part: Element) -> int:
    return card.line + (part.sourceline or 1) - (root.sourceline or 1)


def _read_weapons(card: Card[WarscrollDraft], table: Element, extraction: Extraction) -> bool:
    """False if a row has unknown columns."""
    columns: list[str] = []
    for row in list(table_rows(table)):
        if has_class(row, "wsHeaderRow"):
            columns = [text for cell in by_class(row, "wsHeaderCell", "td") if (text := words_of(cell))]
        elif not has_class(row, "wsDataRow_short") and words_of(row):  # that one repeats the name for narrow screens
            cells = [cell for cell in row.iterchildren("td") if words_of(cell)]
            spans = [(line_of(cell), cell.get("colspan") or "1") for cell in cells[1:]]
            values = [text for text, span in spans for _ in range(int(span) if span in list("12345") else 1)]
            if tuple(columns) not in (WEAPON_COLUMNS, (RANGE_COLUMN, *WEAPON_COLUMNS)) or len(values) != len(columns):
                message = f"the weapon row {excerpt(line_of(row))} has unknown columns, so the weapons are left out"
                extraction.report("broken-table", message, card.line)
                table.clear(keep_tail=True)
                return False
            tags = list(by_class(cells[0], "wsWeaponAbility"))
            abilities = tuple(ability for tag in tags for ability in split_list(words_of(tag)))
            for tag in tags:
                tag.clear(keep_tail=True)
            is_ranged, damaged = RANGE_COLUMN in columns, first(cells[0], "wsDamage") is not None
            name, printed = line_of(cells[0]).strip(", "), tuple(values if is_ranged else ["", *values])
            weapon = WeaponRow("ranged" if is_ranged else "melee", name, abilities, printed, battle_damage=damaged)
            card.extend(card.line, weapons=(weapon,))
    table.clear(keep_tail=True)
    return True
