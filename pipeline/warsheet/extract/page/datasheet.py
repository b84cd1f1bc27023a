"""A 40k card on a page. Each part is taken out of the tree as it is read, and what is left is reported."""

import re
from typing import Literal

from lxml.etree import XPath

from warsheet.extract.cards import Card, base_size, book, is_legends, split_list
from warsheet.extract.extraction import Extraction
from warsheet.extract.listed import Listed
from warsheet.extract.markup import Element, by_class, classed, first, has_class, line_of, words_of
from warsheet.extract.page.columns import read_column
from warsheet.games.wh40k.headings import (
    DETACHMENT_ABILITY,
    ENHANCEMENTS,
    MELEE_COLUMNS,
    RANGED_COLUMNS,
    STAT_LABELS,
    STRATAGEMS,
)
from warsheet.model.drafts import DatasheetDraft, KeywordLine, Mention, StatLine, WeaponRow
from warsheet.model.wh40k import Mode
from warsheet.names import excerpt, tidy

# The 10th edition's "Col" starts with a Cyrillic letter, which Windows-1252 turns into a question mark.
_COLUMN = re.compile(r"ds(?:Left|Right).{1,8}?ol(KW)?")
_KEYWORD_LABEL = re.compile(r"(?:FACTION )?(?:KEYWORDS)?(?: ?[–-] ?)?([^:]*): ?(.*)", re.DOTALL)
_ROWS = XPath("./div[starts-with(@class, 'ds2col') or starts-with(@class, 'dsBannerWrap')]")
_ENTRIES = XPath("./div/div | ./div/div/div | ./div/div/div/div[starts-with(@class, 's10EnhWrap')]")
_ENTRY_PARTS = XPath("./div[@class='s10NameWrap']/div[1]/div | ./div[@class='s10NameWrap']/div[2]")
_SEPARATOR = "\ue000"


def read_datasheet(
    root: Element, line: int, url: str | None, extraction: Extraction
) -> tuple[Card[DatasheetDraft], list[Listed] | None]:
    card = Card(DatasheetDraft(url=url), line)
    listed = None
    has_all_weapons = True
    rows = _ROWS(root)
    for row in rows:
        at = line + (row.sourceline or 1) - 1
        columns = [(found[1], child) for child in row if (found := _COLUMN.match(child.get("class") or ""))]
        if has_class(row, "dsBannerWrap"):
            base = _read_title(card, row, has_class(root, "sLegendary"))
            _read_stat_lines(card, row, base, extraction)
        elif has_class(row, "ShowDatasheetFeatures"):
            listed = _read_lists(card, row, at)
        else:
            for is_keywords, column in columns:
                if is_keywords:
                    _read_keywords(card, column, at)
                else:
                    has_all_weapons &= _read_weapons(card, column, extraction)
                    read_column(card, column)
    left = words_of(root) and line_of(root)
    if left:
        extraction.report("not-understood", f"part of the card is not understood: {excerpt(left)}", line)
    elif card.draft.faction_keywords is not None:  # the card is whole, so what it does not show is not there
        card.none_if_absent("weapons", "abilities", "options", "loadouts", "conditional_keywords")
    if not has_all_weapons:
        card.put(line, weapons=None)
    return card, listed


def _take(element: Element | None) -> str:
    text = words_of(element)
    if element is not None:
        element.clear(keep_tail=True)
    return text


def _read_title(card: Card[DatasheetDraft], banner: Element, legendary: bool) -> str | None:
    """Returns the base size beside the name, which holds for each model without one of its own."""
    parts = classed(banner, "div", "span", "img")
    header = parts.get("dsH2Header")
    source = book(tidy(parts["logo3"].get("title") or "")) if "logo3" in parts else None
    flavour = tidy(parts["picLegend"].get("title") or "") if "picLegend" in parts else None
    base = base_size(_take(parts.get("dsModelBase2")))
    name = _take(next(header.iterchildren("div"), None)) if header is not None else ""
    legends = legendary or (is_legends(source) if source else None)
    card.put(card.line, name=name or None, flavour=flavour or None, book=source, legends=legends)
    return base


def _read_stat_lines(card: Card[DatasheetDraft], banner: Element, base: str | None, extraction: Extraction) -> None:
    lines: list[StatLine] = []
    for part in list(banner.iter("div")):
        if has_class(part, "dsProfileBaseWrap"):
            labels = [words_of(label).upper() for label in by_class(part, "dsCharName", "div")]
            values = tuple(words_of(value) for value in by_class(part, "dsCharValue", "div"))
            if len(values) != len(STAT_LABELS) or tuple(labels) not in (STAT_LABELS, ()):
                extraction.report("broken-table", f"a stat line has the columns {labels} and {values}", card.line)
                return
            name, own_base = _take(first(part, "dsModelName")), base_size(_take(first(part, "dsModelBase")))
            lines.append(StatLine(values, name or None, own_base or base))
            card.places.setdefault("models", ("", card.line + (part.sourceline or 1) - 1))
            _take(first(part, "dsProfileWrap"))
        elif lines and has_class(part, "dsInvulWrap"):
            lines[-1] = lines[-1]._replace(extra_save=words_of(first(part, "dsCharInvulValue")) or None)
            if lines[-1].extra_save:
                _take(part)
        elif lines and has_class(part, "dsInvulComment"):
            lines[-1] = lines[-1]._replace(extra_save_note=_take(part))
    card.put(card.line, models=tuple(lines) or None)


def _read_weapons(card: Card[DatasheetDraft], column: Element, extraction: Extraction) -> bool:
    """False if a row has unknown columns."""
    table = first(column, "wTable", "table")
    if table is None:
        return True
    # The melee header sits inside the last ranged weapon's `tbody`, so only the order of rows counts.
    kind: Literal["ranged", "melee"] | None = None
    for row in table.iter("tr"):
        if has_class(row, "wTable2_long"):  # the name again, for narrow screens
            continue
        cells = list(row.iterchildren("td"))
        texts = [words_of(cell) for cell in cells[2:]]
        line = card.line + (row.sourceline or 1) - 1
        if tuple(texts) in (RANGED_COLUMNS, MELEE_COLUMNS):
            kind = "ranged" if tuple(texts) == RANGED_COLUMNS else "melee"
        elif kind is not None and len(texts) == len(RANGED_COLUMNS) and words_of(cells[1]):
            tags = list(by_class(cells[1], "kwbw", "span"))
            abilities = tuple(ability for tag in tags for ability in split_list(_take(tag).strip("[]")))
            roll = words_of(cells[0]) or None
            weapon = WeaponRow(kind, words_of(cells[1]), abilities, tuple(texts), roll)
            card.extend(line, weapons=(weapon,))
        elif words_of(row):
            message = f"the weapon row {excerpt(line_of(row))} has unknown columns, so the weapons are left out"
            extraction.report("broken-table", message, line)
            table.clear(keep_tail=True)
            return False
    table.clear(keep_tail=True)
    return True


def _read_keywords(card: Card[DatasheetDraft], column: Element, line: int) -> None:
    conditional = [words_of(span) for span in by_class(column, "clFl", "span")]
    for divider in by_class(column, "dsVertLine"):
        divider.text = _SEPARATOR
    text = line_of(column)
    groups = [_KEYWORD_LABEL.fullmatch(group.strip()) for group in text.split(_SEPARATOR)]
    if not all(groups):
        return
    lines = tuple(KeywordLine(group[1].strip() or None, split_list(group[2])) for group in groups if group)
    if text.startswith("FACTION"):
        card.put(line, faction_keywords=tuple(word for group in lines for word in group.keywords))
    else:
        card.put(line, keywords=lines)
    card.extend(line, conditional_keywords=tuple(word for text in conditional for word in split_list(text)))
    column.clear(keep_tail=True)


def _read_lists(card: Card[DatasheetDraft], row: Element, line: int) -> list[Listed]:
    """What Wahapedia adds under the card. Its LED BY section is left for `read_column`."""
    listed = []
    heading = ""
    for part in _ENTRIES(row):
        classes = part.get("class") or ""
        if classes.startswith("s10Wrap"):
            name, cost, kind = (words_of(cell) for cell in [*_ENTRY_PARTS(part), None, None, None][:3])
            if name and cost.endswith("CP") and kind:
                mode: Mode | None = "boarding-actions" if "sShowBoardingActions" in classes else None
                listed.append(Listed("stratagems", Mention(name, kind), cost.removesuffix("CP"), line, mode))
                part.clear()
        elif classes.startswith("s10EnhWrap") and len(part) and heading in (ENHANCEMENTS, DETACHMENT_ABILITY):
            mention, price = Mention(words_of(part.find("div")), None), words_of(first(part, "PriceTag")) or None
            is_enhancement = heading == ENHANCEMENTS
            listed.append(Listed("enhancements" if is_enhancement else "detachment_rules", mention, price, line))
            part.clear()
        elif classes.startswith("dsHeader"):
            heading = words_of(part)
            if heading in (STRATAGEMS, ENHANCEMENTS, DETACHMENT_ABILITY):
                part.clear()
    for column in row:
        if words_of(column):
            read_column(card, column)
    card.none_if_absent("led_by", "supported_by")
    return listed
