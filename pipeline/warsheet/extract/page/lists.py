"""What Wahapedia lists under a 40k card: stratagems, detachment rules and enhancements."""

from collections.abc import Iterator
from functools import lru_cache

from warsheet.extract.listed import ListedRule
from warsheet.extract.markup import Element, first, parse, words_of
from warsheet.games.wh40k.headings import DETACHMENT_ABILITY, ENHANCEMENTS, STRATAGEMS
from warsheet.model.drafts import Mention
from warsheet.model.wh40k import Mode

_ENTRY_CLASSES = ("s10Wrap", "s10EnhWrap", "dsHeader")
_STRATAGEM_START = '<div class="s10Wrap'


def take_recurring(html: str) -> tuple[str, list[ListedRule]]:
    """A card without the stratagems that can be cut cleanly out of it, and those.

    They are half of a card, and the same on most cards of a faction, so each is parsed only once.
    """
    card, *pieces = html.split(_STRATAGEM_START)
    kept, listed = [card], []
    for piece in pieces[:-1]:
        if entry := _lone_stratagem(_STRATAGEM_START + piece):
            listed.append(entry)
        kept.append("\n" * piece.count("\n") if entry else _STRATAGEM_START + piece)
    kept += (_STRATAGEM_START + piece for piece in pieces[-1:])  # the last runs on to the end of the card
    return "".join(kept), listed


@lru_cache(maxsize=4096)
def _lone_stratagem(html: str) -> ListedRule | None:
    if html.count("<div") != html.count("</div"):
        return None
    body = parse(html)
    return _stratagem(body[0], line=0) if len(body) == 1 and not (body[0].tail or "").strip() else None


def take_listed(row: Element, line: int) -> list[ListedRule]:
    """Takes the entries and their headings out of the row."""
    listed = []
    heading = ""
    for part, classes in _entries(row):
        if classes.startswith("dsHeader"):
            heading = words_of(part)
            if heading in (STRATAGEMS, ENHANCEMENTS, DETACHMENT_ABILITY):
                part.clear()
        elif entry := _stratagem(part, line) if classes.startswith("s10Wrap") else _other(part, heading, line):
            listed.append(entry)
            part.clear()
    return listed


def _entries(holder: Element) -> Iterator[tuple[Element, str]]:
    """The headings and entries, with their classes."""
    for child in holder.iterchildren("div"):
        classes = child.get("class") or ""
        if classes.startswith(_ENTRY_CLASSES):
            yield child, classes
        else:
            yield from _entries(child)


def _stratagem(entry: Element, line: int) -> ListedRule | None:
    """A stratagem's entry. Its name and cost stand side by side, and its type line below them."""
    texts = first(entry, "s10NameWrap", "div")
    rows = [] if texts is None else list(texts.iterchildren("div"))
    cells = [words_of(cell) for cell in (*rows[0].iterchildren("div"), rows[1])] if len(rows) > 1 else []
    if len(cells) != 3 or not all(cells) or not cells[1].endswith("CP"):
        return None
    name, cost, type_line = cells
    mode: Mode | None = "boarding-actions" if "sShowBoardingActions" in entry.attrib["class"] else None
    return ListedRule("stratagems", Mention(name, type_line), cost.removesuffix("CP"), line, mode)


def _other(entry: Element, heading: str, line: int) -> ListedRule | None:
    """The entry of an enhancement or a detachment rule. They look alike, so the heading tells which."""
    if not len(entry) or heading not in (ENHANCEMENTS, DETACHMENT_ABILITY):
        return None
    mention, price = Mention(words_of(entry.find("div")), None), words_of(first(entry, "PriceTag")) or None
    return ListedRule("enhancements" if heading == ENHANCEMENTS else "detachment_rules", mention, price, line)
