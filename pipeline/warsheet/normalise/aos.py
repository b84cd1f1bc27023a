"""Age of Sigmar drafts as records."""

from typing import Any

from warsheet.games.aos.profiles import LONGEST_UNIT_LINE
from warsheet.games.aos.vocabulary import BATTLE_FORMATIONS, LORE_CATEGORIES, STOCK_INTRODUCTION, TRAIT_CATEGORIES
from warsheet.games.site import rule_name_parts
from warsheet.model.aos import (
    AbilityText,
    AosEnhancement,
    AosFragment,
    AosRule,
    AosRuleKind,
    Formation,
    Lore,
    Regiment,
    RegimentUnit,
)
from warsheet.model.drafts import (
    Draft,
    FragmentDraft,
    LooseAbilityDraft,
    RegimentDraft,
    RuleDraft,
    Section,
    SectionDraft,
    WarscrollDraft,
)
from warsheet.names import faction_slug
from warsheet.normalise.context import Context, book
from warsheet.normalise.fragments import fragment_fields
from warsheet.normalise.values import whole_number
from warsheet.normalise.warscroll import ability, ability_fields, warscroll

_RULE_CATEGORIES = (*TRAIT_CATEGORIES, BATTLE_FORMATIONS)
_NO_ABILITY: dict[str, Any] = dict.fromkeys(AbilityText.model_fields)


def add_records(draft: Draft, context: Context) -> None:
    match draft:
        case WarscrollDraft():
            context.add("units", warscroll(draft, context))
        case RuleDraft():
            _rule(draft, context)
        case LooseAbilityDraft() if draft.box.name:
            _loose_ability(draft, draft.box.name.upper(), context)
        case LooseAbilityDraft():
            context.report("nameless-text", "an ability has no name, so it is left out")
        case FragmentDraft():
            context.add("fragments", _fragment(draft, context))
        case SectionDraft():
            _section(draft, context)
        case RegimentDraft():
            context.add("regiments", _regiment(draft, context))


def _owners(section: Section) -> tuple[str | None, ...]:
    """What stands in an id between the kind and the name. An Army of Renown's lists have no names of their own."""
    if section.army:
        return section.army_kind, section.army  # a battle formation can have the same name
    return (section.table,) if section.category == BATTLE_FORMATIONS or section.category in LORE_CATEGORIES else ()


def _formation_id(section: Section, context: Context) -> str | None:
    is_formation = section.army or (section.category == BATTLE_FORMATIONS and section.table)
    return context.id("formation", *_owners(section)) if is_formation else None


def _lore_id(section: Section, context: Context) -> str | None:
    if section.category not in LORE_CATEGORIES:
        return None
    return context.id("lore", *(_owners(section) if section.army else ()), section.table or section.category)


def _section(draft: SectionDraft, context: Context) -> None:
    section = draft.section
    shared: dict[str, Any] = {
        "flavour": draft.flavour,
        "wahapedia_id": draft.wahapedia_id,
        "cost": context.number(draft.points, "the cost"),
        "text": draft.text,
    }
    formation = _formation_id(section, context)
    if lore := _lore_id(section, context):
        name = section.table or section.category
        context.add(
            "lores", Lore(id=lore, name=name, kind=LORE_CATEGORIES[section.category], formation=formation, **shared)
        )
    elif formation and section.army and not section.category:
        context.add("formations", Formation(id=formation, name=section.army, kind=section.army_kind, **shared))
    elif formation and section.table:
        context.add("formations", Formation(id=formation, name=section.table, kind="battle-formation", **shared))
    elif section.category in _RULE_CATEGORIES and (note := _note(draft.text)):
        rule = AosRule(
            id=context.id("rule", *_owners(section), section.category),
            name=section.category,
            kind="formation" if section.category == BATTLE_FORMATIONS else "battle-trait",
            number=None,
            example=False,
            formation=formation,
            lore=None,
            text=note,
            **_NO_ABILITY,
        )
        context.add("rules", rule)


def _note(text: str | None) -> str:
    """What a section says besides its stock introduction and its subheadings."""
    paragraphs = (text or "").split("\n\n")
    return "\n\n".join(part for part in paragraphs if not (part.isupper() or STOCK_INTRODUCTION.fullmatch(part)))


def _rule(draft: RuleDraft, context: Context) -> None:
    number, name = rule_name_parts(draft.name)
    rule = AosRule(
        id=context.id("rule", name, core=draft.kind == "core"),
        name=name,
        flavour=draft.flavour,
        lossy=context.lossy,
        kind="core" if draft.kind == "core" else "other",
        number=number,
        example=False,
        formation=None,
        lore=None,
        text=draft.text,
        **_NO_ABILITY,
    )
    context.add("rules", rule)


def _without_labels(fields: dict[str, Any]) -> str | None:
    """An ability's Used By, Declare and Effect texts as one."""
    return "\n\n".join(filter(None, (fields["used_by"], fields["declare"], fields["effect"]))) or None


def _fragment(draft: FragmentDraft, context: Context) -> AosFragment:
    if draft.box is None:
        return AosFragment(**fragment_fields(draft, context))
    fields = ability_fields(draft.box, context)
    draft = draft._replace(name=draft.name and draft.name.upper(), text=_without_labels(fields))
    return AosFragment(**fragment_fields(draft, context), ability=AbilityText(**fields))


def _loose_ability(draft: LooseAbilityDraft, name: str, context: Context) -> None:
    section = draft.section or Section()
    fields = ability_fields(draft.box, context)
    shared: dict[str, Any] = {
        "name": name,
        "flavour": draft.box.flavour,
        "lossy": context.lossy,
        "formation": _formation_id(section, context),
        "text": _without_labels(fields),
    }
    lore = _lore_id(section, context)
    if not (lore or section.category in _RULE_CATEGORIES):
        enhancement = AosEnhancement(
            id=context.id("enhancement", *_owners(section), section.table, name),
            category=section.category,
            table=section.table,
            cost=context.number(draft.points, "the cost"),
            ability=AbilityText(**fields),
            bearer=draft.bearer,
            **shared,
        )
        context.add("enhancements", enhancement)
        return
    kind: AosRuleKind = "core" if draft.core else "other"
    if draft.section:
        kind = "lore" if lore else "formation" if section.category == BATTLE_FORMATIONS else "battle-trait"
    identity = context.id("rule", *_owners(section), name, core=draft.core)
    rule = AosRule(id=identity, kind=kind, number=None, example=draft.example, lore=lore, **shared, **fields)
    context.add("rules", rule, "unplaced" if kind == "other" else "placed")


def _regiment(draft: RegimentDraft, context: Context) -> Regiment:
    lines = draft.units or ()
    rules = [text for text, size in lines if not size and len(text.split()) > LONGEST_UNIT_LINE]
    units = [RegimentUnit(text=text, count=whole_number(size)) for text, size in lines if text not in rules]
    return Regiment(
        id=context.id("regiment", draft.name, core=True),
        name=draft.name,
        flavour=draft.flavour,
        wahapedia_id=draft.wahapedia_id,
        url=draft.url,
        book=book(draft.book),
        cost=context.number(draft.points, "the cost"),
        factions=sorted(set(map(faction_slug, draft.factions))) if draft.factions else None,
        units=units or None,
        abilities=[ability(box, context) for box in draft.abilities] if draft.abilities else None,
        notes="\n\n".join(filter(None, [*rules, draft.notes])) or None,
    )
