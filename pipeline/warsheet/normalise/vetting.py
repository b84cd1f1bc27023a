"""The check on every form's drafts: no name or keyword holds notation, a footnote mark, a script or a sentence."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from warsheet.model.drafts import (
    AbilityBox,
    AbilityDraft,
    DatasheetDraft,
    DetachmentDraft,
    Draft,
    EnhancementDraft,
    FragmentDraft,
    LooseAbilityDraft,
    RuleDraft,
    SectionDraft,
    StratagemDraft,
    UnitLink,
    WarscrollDraft,
)
from warsheet.names import SMALL_WORDS, excerpt
from warsheet.normalise.context import Context

Unit = TypeVar("Unit", DatasheetDraft, WarscrollDraft)

_FOOTNOTE = re.compile(r"(?<=[\w)+\"’!]) ?(?:[*†‡¹²³]{1,3}|\[\^?\d{1,4}\])$")
_NOTATION = re.compile(
    r"[{}|\\`_=#^~]|\*\*|^\*|\][\[(]|\[\^?\d+\]|</|<[a-z]|[a-z\"]>|&\w{2,8};|://|\w\(\)|\[…\]|\bfunction\b"
)
_COST = re.compile(r"\d+ ?(?:CP|pts)?")
_TWO_SENTENCES = re.compile(r" [a-z]{3,}[.;] [A-Z]|[a-z]{2} [a-z]{2,} [a-z]{3,}\.$")
_MOST_WORDS = 16
_MOST_IN_LOWER_CASE = 4


@lru_cache(maxsize=16384)
def is_name(text: str, in_title_case: bool = True) -> bool:
    """Only a weapon's name is usually in sentence case."""
    words = text.split()
    lower = [word for word in words if word[0].islower() and word not in SMALL_WORDS]
    is_prose = len(lower) > _MOST_IN_LOWER_CASE and 2 * len(lower) >= len(words)
    if len(words) > _MOST_WORDS or (in_title_case and is_prose):
        return False
    if text.count("[") != text.count("]"):
        return False
    return not (_NOTATION.search(text) or _COST.fullmatch(text) or _TWO_SENTENCES.search(text))


def vetted(draft: Draft, context: Context) -> Draft | None:
    """The draft without what is no name, which is reported. None if nothing of it can stand."""
    match draft:
        case DatasheetDraft():
            return _datasheet(_unit(draft, context), context)
        case WarscrollDraft():
            return _warscroll(_unit(draft, context), context)
        case RuleDraft() | EnhancementDraft() | StratagemDraft():
            return _rule(draft, context)
        case FragmentDraft():
            return draft._replace(name=_name(draft.name, context), detachment=_name(draft.detachment, context))
        case LooseAbilityDraft():
            box = _box(draft.box, context)
            return draft._replace(box=box) if box.name or not draft.box.name else None
        case DetachmentDraft():
            return draft if _name(draft.name, context) else None
        case SectionDraft():
            return draft if _all_names((draft.section.table, draft.section.army), context) else None
    return draft


def _name(text: str | None, context: Context, in_title_case: bool = True) -> str | None:
    if not text:
        return text
    bare = _FOOTNOTE.sub("", text)
    if is_name(bare, in_title_case):
        return bare
    context.report("not-understood", f"{excerpt(text)} stands where a name should, and is not taken for one")
    return None


def _all_names(texts: Iterable[str | None], context: Context) -> bool:
    return all(not text or _name(text, context) for text in texts)


def _keywords(keywords: tuple[str, ...] | None, context: Context) -> tuple[str, ...] | None:
    """A list with a gap would deny the unit a keyword, so all of it is unknown."""
    names = tuple(name for keyword in keywords or () if (name := _name(keyword, context)))
    return names if keywords is not None and len(names) == len(keywords) else None


def _rule(draft: RuleDraft | EnhancementDraft | StratagemDraft, context: Context) -> Draft | None:
    name, detachment = _name(draft.name, context), _name(draft.detachment, context)
    if name is not None:
        return draft._replace(name=name, detachment=detachment)
    if not draft.text or context.game.family != "wh40k":
        return None
    return FragmentDraft(
        "enhancement" if isinstance(draft, EnhancementDraft) else "rule", draft.flavour, draft.text, detachment
    )


def _unit(draft: Unit, context: Context) -> Unit:
    models = draft.models and tuple(line._replace(name=_name(line.name, context)) for line in draft.models)
    names = [_name(row.name, context, in_title_case=False) for row in draft.weapons or ()]
    rows = tuple(
        row._replace(name=name) for row, name in zip(draft.weapons or (), names, strict=True) if name is not None
    )
    return draft._replace(
        name=_name(draft.name, context),
        models=models,
        weapons=draft.weapons and (rows if len(rows) == len(names) else None),
        faction_keywords=_keywords(draft.faction_keywords, context),
    )


def _datasheet(draft: DatasheetDraft, context: Context) -> DatasheetDraft:
    lines = [line._replace(keywords=_keywords(line.keywords, context) or ()) for line in draft.keywords or ()]
    is_whole = all(new.keywords or not old.keywords for new, old in zip(lines, draft.keywords or (), strict=True))
    leader = draft.leader and draft.leader._replace(units=_links(draft.leader.units, context))
    return draft._replace(
        abilities=draft.abilities and tuple(_ability(ability, context) for ability in draft.abilities),
        keywords=draft.keywords and (tuple(lines) if is_whole else None),
        leader=leader,
        led_by=_links(draft.led_by, context),
        supported_by=_links(draft.supported_by, context),
    )


def _links(units: tuple[UnitLink, ...] | None, context: Context) -> tuple[UnitLink, ...] | None:
    names = _keywords(tuple(unit.name for unit in units or ()), context)
    if units is None or names is None:
        return None
    return tuple(unit._replace(name=name) for unit, name in zip(units, names, strict=True))


def _ability(ability: AbilityDraft, context: Context) -> AbilityDraft:
    name = _name(ability.name, context)
    if name is not None or not ability.name:
        return ability._replace(name=name)
    return ability._replace(name=None, text=": ".join(filter(None, (ability.name, ability.text))))


def _warscroll(draft: WarscrollDraft, context: Context) -> WarscrollDraft:
    boxes = draft.abilities and tuple(_box(box, context) for box in draft.abilities)
    return draft._replace(abilities=boxes, keywords=_keywords(draft.keywords, context))


def _box(box: AbilityBox, context: Context) -> AbilityBox:
    return box._replace(name=_name(box.name, context), keywords=_keywords(box.keywords, context))
