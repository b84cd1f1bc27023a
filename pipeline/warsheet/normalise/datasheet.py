"""A 40k datasheet."""

import re
from functools import partial
from typing import get_args

from warsheet.games.wh40k.vocabulary import DAMAGED_ABILITY
from warsheet.model.base import Link
from warsheet.model.drafts import AbilityDraft, DatasheetDraft, KeywordLine, LeaderDraft, Mention, StatLine, UnitLink
from warsheet.model.wh40k import (
    Ability,
    AbilityKind,
    Damaged,
    DatasheetEntry,
    Leader,
    Model,
    ModelKeywords,
    Transport,
)
from warsheet.names import excerpt, fold
from warsheet.normalise.allegiance import own_keywords
from warsheet.normalise.context import Context, book
from warsheet.normalise.ids import mentioned_id, unit_id
from warsheet.normalise.values import optional_value, value
from warsheet.normalise.wargear import wargear_fields
from warsheet.normalise.weapons import weapons

_TAGS = re.compile(r"(.+?) ?\(([^()]{1,80})\)")
_PARAMETER = re.compile(r'(.+?) (\d?D\d(?:\+\d{1,2})?|\d{1,2}[+"]?)\*?')
CAPACITY = re.compile(r"transport capacity of (\d{1,3})\b ?")
_BRACKET = re.compile(r"(\d{1,3}) ?[-–] ?(\d{1,3})")
_KIND_ORDER = get_args(AbilityKind)


def datasheet(draft: DatasheetDraft, context: Context) -> DatasheetEntry:
    context.report_odd_values(draft)
    abilities = _abilities(draft.abilities, context)
    allegiance = None if draft.faction_keywords is None else own_keywords(context.faction, draft.faction_keywords)
    return DatasheetEntry(
        id=unit_id(context, draft),
        name=draft.name,
        flavour=draft.flavour,
        wahapedia_id=draft.wahapedia_id,
        url=draft.url,
        lossy=context.lossy,
        role=draft.role,
        book=book(draft.book),
        legends=draft.legends,
        models=_models(draft.models),
        weapons=weapons(draft),
        abilities=abilities,
        **wargear_fields(draft, context),
        keywords=_keywords(draft.keywords),
        model_keywords=_model_keywords(draft.keywords),
        conditional_keywords=_capitals(draft.conditional_keywords),
        faction_keywords=_capitals(allegiance),
        damaged=_damaged(*draft.damaged, context) if draft.damaged else _damaged_by(abilities),
        transport=_transport(*draft.transport) if draft.transport else None,
        leader=_leader(draft.leader) if draft.leader else None,
        led_by=_links(draft.led_by),
        supported_by=_links(draft.supported_by),
        stratagems=_ids("stratagem", draft.stratagems, context),
        enhancements=_ids("enhancement", draft.enhancements, context),
        detachment_rules=_ids("rule", draft.detachment_rules, context),
    )


def _capitals(keywords: tuple[str, ...] | None) -> list[str] | None:
    return None if keywords is None else list(dict.fromkeys(keyword.upper() for keyword in keywords))


def _keywords(lines: tuple[KeywordLine, ...] | None) -> list[str] | None:
    return _capitals(tuple(word for line in lines for word in line.keywords)) if lines else None


def _model_keywords(lines: tuple[KeywordLine, ...] | None) -> list[ModelKeywords] | None:
    if not lines:
        return None
    return [
        ModelKeywords(model=line.model.upper(), keywords=_capitals(line.keywords) or []) for line in lines if line.model
    ]


def _models(lines: tuple[StatLine, ...] | None) -> list[Model] | None:
    return [_model(line) for line in lines] if lines else None


def _model(line: StatLine) -> Model:
    move, toughness, save, wounds, leadership, control = map(value, line.values)
    invulnerable = optional_value((line.extra_save or "").rstrip("*"))
    note = (line.extra_save_note or "").lstrip("* ") or None
    return Model(
        name=line.name,
        move=move,
        toughness=toughness,
        save=save,
        wounds=wounds,
        leadership=leadership,
        objective_control=control,
        invulnerable_save=invulnerable,
        invulnerable_save_condition=note,
        base_size=line.base,
        base_size_note=line.base_note,
    )


def _abilities(drafts: tuple[AbilityDraft, ...] | None, context: Context) -> list[Ability] | None:
    if drafts is None:
        return None
    ordered = sorted(drafts, key=lambda ability: _KIND_ORDER.index(ability.kind))
    return [datasheet_ability(draft._replace(text=context.text(draft.text))) for draft in dict.fromkeys(ordered)]


def datasheet_ability(draft: AbilityDraft) -> Ability:
    base, tags, parameter = draft.name, [], None
    if base and (tagged := _TAGS.fullmatch(base[:200])):
        base, tags = tagged[1], [tag.strip() for tag in tagged[2].split(",")]
    if base and draft.kind in ("core", "faction") and (found := _PARAMETER.fullmatch(base[:200])):
        base, parameter = found[1], value(found[2])
    return Ability(
        name=draft.name,
        kind=draft.kind,
        text=draft.text,
        base_name=base,
        value=parameter,
        tags=tags,
        section=draft.section,
    )


def _damaged(bracket: str, text: str | None, context: Context) -> Damaged:
    found = _BRACKET.fullmatch(bracket)
    if not found:
        context.report("odd-value", f"the damaged bracket {excerpt(bracket)} is not a range of wounds")
    return Damaged(minimum=int(found[1]) if found else None, maximum=int(found[2]) if found else None, text=text)


def _damaged_by(abilities: list[Ability] | None) -> Damaged | None:
    """The bracket that the core ability "Damaged 5" gives."""
    for ability in abilities or ():
        if ability.kind == "core" and fold(ability.base_name or "") == fold(DAMAGED_ABILITY) and ability.value:
            return Damaged(minimum=1, maximum=ability.value.number, text=None)
    return None


def _transport(text: str | None) -> Transport:
    found = CAPACITY.search(text or "")
    return Transport(capacity=int(found[1]) if found else None, text=text)


def _leader(draft: LeaderDraft) -> Leader:
    return Leader(role=draft.role, units=_links(draft.units), text=draft.text)


def _links(links: tuple[UnitLink, ...] | None) -> list[Link] | None:
    if links is None:
        return None
    ordered = sorted(set(links), key=lambda link: (fold(link.name), link.url or "", link.name))
    return [Link(name=link.name, url=link.url) for link in ordered]


def _ids(kind: str, mentions: tuple[Mention, ...] | None, context: Context) -> list[str] | None:
    if mentions is None:
        return None
    return sorted(set(map(partial(mentioned_id, context.game.id, context.faction, kind), mentions)))
