"""What a field is for. It says so in its annotation, and merging, `diff`, `--no-text` and the loss guard go by that."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar, get_args

from pydantic import BaseModel


class Role(Enum):
    # Every field that holds text has one of these five. `--no-text` keeps only labels.
    LABEL = auto()  # a name, keyword or printed value
    RULES = auto()  # rules text, or parts that hold it: a record is `lossy` if these come from a dump
    NOTE = auto()  # other prose
    CLAUSE = auto()  # words of a rule that stand for a value, so that `diff` tells a change as more than wording
    QUALIFIER = auto()  # a clause that limits the value beside it, so that `--no-text` leaves a mark in its place

    DERIVED = auto()  # worked out by the build, so sources are not compared in it and it cannot be corrected
    COSMETIC = auto()  # sources differ in it, or lack it, without being wrong about the rules
    UNGUARDED = auto()  # the loss guard watches every field but these, whose coming and going loses no rules
    UNORDERED = auto()  # a list whose order means nothing
    LISTED = auto()  # ids that the site lists by its settings, so that two different lists can both be right


WITHHELD = (Role.RULES, Role.NOTE, Role.CLAUSE, Role.QUALIFIER)

Label: TypeAlias = Annotated[str, Role.LABEL]
RulesText: TypeAlias = Annotated[str, Role.RULES]
Note: TypeAlias = Annotated[str, Role.NOTE]
Flavour: TypeAlias = Annotated[str, Role.NOTE, Role.COSMETIC]
Clause: TypeAlias = Annotated[str, Role.CLAUSE]
Qualifier: TypeAlias = Annotated[str, Role.QUALIFIER]


@dataclass(frozen=True)
class ReadFrom:
    """The field follows from this one beside it, so a change is told only once."""

    field: str
    also: tuple[str, ...] = ()  # others that have a say in it


@dataclass(frozen=True)
class NoneBeside:
    """Null says "none" in a source that has this other field: a withdrawn restriction must not come back."""

    field: str
    if_whole: bool = False  # not in a dump, which could have lost it


@dataclass(frozen=True)
class LabelIf:
    """The text is a mere label while this other field has one of these values."""

    field: str
    values: tuple[str, ...]


Mark = TypeVar("Mark", ReadFrom, NoneBeside, LabelIf)


def _within(annotation: Any) -> Iterator[Any]:
    """A type, and every type and mark that it is put together from."""
    yield annotation
    for argument in get_args(annotation):
        yield from _within(argument)


@cache
def terms_of(model: type[BaseModel]) -> dict[str, tuple[Any, ...]]:
    """The types and marks in each field's annotation."""
    return {name: (*field.metadata, *_within(field.annotation)) for name, field in model.model_fields.items()}


@cache
def parts_of(model: type[BaseModel]) -> dict[str, type[BaseModel]]:
    """The type of the part or parts in each field that holds any."""
    return {
        name: term
        for name, terms in terms_of(model).items()
        for term in terms
        if isinstance(term, type) and issubclass(term, BaseModel)
    }


@cache
def fields_with(model: type[BaseModel], *roles: Role) -> frozenset[str]:
    """The fields that have any of these roles."""
    return frozenset(name for name, terms in terms_of(model).items() if any(term in roles for term in terms))


@cache
def marks_of(model: type[BaseModel], mark: type[Mark]) -> dict[str, Mark]:
    return {name: term for name, terms in terms_of(model).items() for term in terms if isinstance(term, mark)}


def parts_below(models: Iterable[type[BaseModel]]) -> set[type[BaseModel]]:
    """The types of their parts, at any depth."""
    own = {part for model in models for part in parts_of(model).values()}
    return own | parts_below(own) if own else own
