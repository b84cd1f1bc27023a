"""The lines, sections and labels that the cards of every game are made of."""

from collections.abc import Iterable, Iterator

from warsheet.dataset.describe import price_label
from warsheet.model.base import Json
from warsheet.names import title_case
from warsheet.show.card import Card, CardLine, CardRow, CardSection, Mark, Names, Term

NONE = (CardLine(text="None."),)
NAMELESS = Mark("gap", "name lost", "The source lost this text’s heading.", code="nameless-text")
_UNPLACED = Mark("gap", "place lost", "Nothing shows where this text belongs or ends.", code="nameless-text")
_UNREAD = {
    "partial": ("partly parsed", "The data lacks some of what the words say"),
    "unparsed": ("unparsed", "The words are kept, but not read into data"),
}


def status_marks(part: Json | None, what: str = "") -> tuple[Mark, ...]:
    """The mark of a sentence, timing or keyword test that is not wholly parsed, with the reason if it has one."""
    if not part or part["status"] not in _UNREAD:
        return ()
    label, detail = _UNREAD[part["status"]]
    test = part.get("keywords")
    lacks = part.get("lacks") or (test["lacks"] if isinstance(test, dict) else None)
    return (
        Mark("doubt", f"{what} {label}".strip(), f"{detail}: {lacks}." if lacks else f"{detail}.", code="unparsed"),
    )


def unlinked(detail: str, name: str) -> Mark:
    return Mark("note", "unlinked", detail, code="unlinked", about=name)


def text_section(record: Json, field: str, label: str | None = None, marks: tuple[Mark, ...] = ()) -> CardSection:
    """One text field, with no heading of its own."""
    return CardSection(None, (field,), (CardLine(label, record[field], marks=marks),) if record[field] or marks else ())


def texts(*values: str | None) -> tuple[CardLine, ...]:
    return tuple(CardLine(text=value) for value in values if value)


def terms(values: Iterable[str | None]) -> tuple[Term, ...]:
    return tuple(Term(value) for value in values if value)


def listing(label: str, values: Iterable[str | None] | None) -> tuple[CardLine, ...]:
    found = terms(values or ())
    return (CardLine(label, terms=found),) if found else ()


def links(names: Names, *ids: str | None) -> tuple[Term, ...]:
    return tuple(Term(names[id_], id_) if id_ in names else Term(id_) for id_ in ids if id_)


def keyword_test(test: Json) -> str:
    """What the data makes of a sentence: INFANTRY and (FLY or BEAST) and not HERO."""

    def clause(parts: Json) -> str:
        either = " or ".join(parts["any_of"])
        needed = [*parts["all_of"], f"({either})" if len(parts["any_of"]) > 1 else either]
        return " and ".join(filter(None, [*needed, *(f"not {keyword}" for keyword in parts["none_of"])])) or "any"

    return "; or ".join(map(clause, test["clauses"])) or "none"


def as_label(word: str | None) -> str | None:
    """A value of the model as a label: boarding-actions is "Boarding actions"."""
    return word and word.replace("-", " ").replace("_", " ").capitalize()


def points(cost: int | None) -> str | None:
    return None if cost is None else f"{cost} pts"


def lowest_price(prices: list[Json] | None) -> str | None:
    costs = {price["cost"] for price in prices or () if price["kind"] == "unit"}
    return f"{'from ' * (len(costs) > 1)}{min(costs)} pts" if costs else None


def price_section(prices: list[Json] | None) -> CardSection:
    rows = tuple(
        CardRow(
            price_label(price) + " (in dispute)" * bool(price["disputed"]),
            (f"{'+' * (price['kind'] != 'unit')}{price['cost']}",),
        )
        for price in prices or ()
    )
    marks = tuple(dict.fromkeys(mark for price in prices or () for mark in _price_marks(price)))
    return CardSection("Points", ("points",), NONE if prices == [] else (), rows=rows, place="side", marks=marks)


def _price_marks(price: Json) -> Iterator[Mark]:
    text = f"“{price['text']}”"
    if price["disputed"]:
        yield Mark("doubt", "in dispute", f"The source gives {text} more than one cost.", code="conflict", about=text)
    if price["status"] == "partial":
        yield unlinked(f"{text} names something that the card does not have.", text)


def fragment_card(fragment: Json, section: CardSection, names: Names) -> Card:
    """The card of rules text that lost its name or its place."""
    kind, cost = fragment["kind"], fragment["cost"]
    return Card(
        f"{'Unplaced' if fragment['name'] else 'Nameless'} {kind or 'text'}",
        (section,),
        links(names, fragment["detachment"]),
        None if cost is None else {"stratagem": f"{cost}CP", "enhancement": points(cost)}.get(kind, f"Cost {cost}"),
        marks=(_UNPLACED if fragment["name"] else NAMELESS,),
    )


def version_of(id_: str) -> str:
    """The chapter, game mode or owner that tells a record from its namesakes: Black Templars, Spearhead."""
    return title_case(", ".join(id_.split("/")[3:-1]).replace("-", " "))


def book_label(book: Json | None) -> str | None:
    """Where a card is published: `Codex: Lantern Wardens 1.1`."""
    if not book:
        return None
    return ": ".join(filter(None, [book["kind"], f"{book['name']} {book['version'] or ''}".strip()]))


def unit_labels(unit: Json) -> tuple[Term, ...]:
    return terms(
        [
            unit["role"],
            as_label(unit.get("mode")) or version_of(unit["id"]),
            "Ally" if unit.get("ally") else None,
            "Legends" if unit["legends"] else unit.get("legends_from") and f"Legends from {unit['legends_from']}",
            book_label(unit["book"]),
        ]
    )


def keyword_section(label: str, field: str, lines: tuple[CardLine, ...], unit: Json) -> CardSection:
    return CardSection(
        None, (field,), lines or ((CardLine(label, "None."),) if unit[field] == [] else ()), place="foot"
    )


def weapon_sections(weapons: list[Json] | None, tables: Iterable[CardSection]) -> list[CardSection]:
    """The ranged and melee tables that have rows. The marks of the field `weapons` stand below the last table."""
    filled = [table for table in tables if table.rows] or [CardSection("Weapons", (), NONE if weapons == [] else ())]
    return [
        *(table._replace(continues=("weapons",)) for table in filled[:-1]),
        filled[-1]._replace(fields=("weapons",)),
    ]
