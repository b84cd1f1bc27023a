"""The section of a card that says what the data makes of its rules about mustering."""

from warsheet.army.wording import in_words
from warsheet.model.base import Json
from warsheet.model.restrictions import Restriction
from warsheet.show.card import CardLine, CardSection
from warsheet.show.layout import status_marks


def restriction_section(record: Json, own: str = "this unit") -> CardSection:
    lines = tuple(_line(restriction, own) for restriction in record["army_restrictions"] or ())
    return CardSection("Mustering, read as", ("army_restrictions",), lines)


def _line(restriction: Json, own: str) -> CardLine:
    words = in_words(Restriction.model_validate(restriction, extra="ignore"), own)
    return CardLine(text=f"{words[0].upper()}{words[1:]}.", marks=status_marks(restriction), bullet=True)
