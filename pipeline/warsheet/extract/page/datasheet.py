"""A 40k card on a page. Each part is taken out of the tree as it is read, and what is left is reported."""

import re

from lxml.etree import XPath

from warsheet.extract.cards import CardBuilder, base_size, book, is_legends, split_list
from warsheet.extract.extraction import Extraction
from warsheet.extract.listed import ListedRule
from warsheet.extract.markup import Element, by_class, classed, first, has_class, line_of, take, words_of
from warsheet.extract.page.columns import read_column
from warsheet.extract.page.lists import take_listed, take_recurring
from warsheet.extract.page.slices import Slice
from warsheet.extract.page.weapons import read_weapon_table
from warsheet.games.wh40k.headings import STAT_LABELS
from warsheet.model.drafts import DatasheetDraft, KeywordLine, StatLine
from warsheet.names import excerpt, tidy

# The 10th edition's "Col" starts with a Cyrillic letter, which Windows-1252 turns into a question mark.
_COLUMN = re.compile(r"ds(?:Left|Right).{1,8}?ol(KW)?")
_KEYWORD_LABEL = re.compile(r"(?:FACTION )?(?:KEYWORDS)?(?: ?[–-] ?)?([^:]*): ?(.*)", re.DOTALL)
_ROWS = XPath("./div[starts-with(@class, 'ds2col') or starts-with(@class, 'dsBannerWrap')]")
_SEPARATOR = "\ue000"


def read_datasheet(
    part: Slice, url: str | None, extraction: Extraction
) -> tuple[CardBuilder[DatasheetDraft], list[ListedRule] | None]:
    html, recurring = take_recurring(part.html)
    root, line = part._replace(html=html).element(), part.line
    card = CardBuilder(DatasheetDraft(url=url), line)
    listed = None
    has_all_weapons = True
    for row in _ROWS(root):
        at = line + (row.sourceline or 1) - 1
        columns = [(found[1], child) for child in row if (found := _COLUMN.match(child.get("class") or ""))]
        if has_class(row, "dsBannerWrap"):
            base = _read_title(card, row, has_class(root, "sLegendary"))
            _read_stat_lines(card, row, base, extraction)
        elif has_class(row, "ShowDatasheetFeatures"):
            listed = [
                ListedRule(field, mention, cost, at, mode) for field, mention, cost, _, mode in recurring
            ] + take_listed(row, at)
            _read_led_by(card, row)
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


def _read_led_by(card: CardBuilder[DatasheetDraft], row: Element) -> None:
    """Read LED BY and SUPPORTED BY, which stand among the lists under a card."""
    for column in row:
        if words_of(column):
            read_column(card, column, headed_only=True)
    card.none_if_absent("led_by", "supported_by")


def _read_title(card: CardBuilder[DatasheetDraft], banner: Element, legendary: bool) -> str | None:
    """Read the name, book and flavour. Returns the base size of each model that has none of its own."""
    parts = classed(banner, "div", "span", "img")
    header = parts.get("dsH2Header")
    source = book(tidy(parts["logo3"].get("title") or "")) if "logo3" in parts else None
    flavour = tidy(parts["picLegend"].get("title") or "") if "picLegend" in parts else None
    base = base_size(take(parts.get("dsModelBase2")))
    name = take(next(header.iterchildren("div"), None)) if header is not None else ""
    legends = legendary or (is_legends(source) if source else None)
    card.put(card.line, name=name or None, flavour=flavour or None, book=source, legends=legends)
    return base


def _read_stat_lines(
    card: CardBuilder[DatasheetDraft], banner: Element, base: str | None, extraction: Extraction
) -> None:
    lines: list[StatLine] = []
    for part in list(banner.iter("div")):
        classes = (part.get("class") or "").split()
        if "dsProfileBaseWrap" in classes:
            labels = [words_of(label).upper() for label in by_class(part, "dsCharName", "div")]
            values = tuple(words_of(value) for value in by_class(part, "dsCharValue", "div"))
            if len(values) != len(STAT_LABELS) or tuple(labels) not in (STAT_LABELS, ()):
                extraction.report("broken-table", f"a stat line has the columns {labels} and {values}", card.line)
                return
            name, own_base = take(first(part, "dsModelName")), base_size(take(first(part, "dsModelBase")))
            lines.append(StatLine(values, name or None, own_base or base))
            card.places.setdefault("models", ("", card.line + (part.sourceline or 1) - 1))
            take(first(part, "dsProfileWrap"))
        elif lines and "dsInvulWrap" in classes:
            lines[-1] = lines[-1]._replace(extra_save=words_of(first(part, "dsCharInvulValue")) or None)
            if lines[-1].extra_save:
                take(part)
        elif lines and "dsInvulComment" in classes:
            lines[-1] = lines[-1]._replace(extra_save_note=take(part))
    card.put(card.line, models=tuple(lines) or None)


def _read_weapons(card: CardBuilder[DatasheetDraft], column: Element, extraction: Extraction) -> bool:
    """Read a column's weapon table. Returns False if a row has unknown columns."""
    table = first(column, "wTable", "table")
    if table is None:
        return True
    weapons, unknown_row = read_weapon_table(table)
    if unknown_row is not None:
        message = f"the weapon row {excerpt(line_of(unknown_row))} has unknown columns, so the weapons are left out"
        extraction.report("broken-table", message, card.line + (unknown_row.sourceline or 1) - 1)
    elif weapons:
        card.extend(card.line + (table.sourceline or 1) - 1, weapons=weapons)
    table.clear(keep_tail=True)
    return unknown_row is None


def _read_keywords(card: CardBuilder[DatasheetDraft], column: Element, line: int) -> None:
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
