"""40k drafts as records."""

from typing import cast

from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.headings import STRATAGEM_LABEL
from warsheet.games.wh40k.naming import (
    BOARDING_SUFFIX,
    limit_parts,
    rule_headings,
    stratagem_name_parts,
    type_line_parts,
)
from warsheet.games.wh40k.vocabulary import CORE_SCOPES
from warsheet.model.base import Fragment
from warsheet.model.drafts import (
    DatasheetDraft,
    DetachmentDraft,
    Draft,
    EnhancementDraft,
    FragmentDraft,
    RuleDraft,
    StratagemDraft,
)
from warsheet.model.wh40k import ChapterCost, Detachment, Enhancement, Mode, Rule, Stratagem
from warsheet.names import HOLE, excerpt, fold, title_case
from warsheet.normalise.context import Context
from warsheet.normalise.datasheet import datasheet
from warsheet.normalise.fragments import fragment_fields
from warsheet.normalise.ids import stratagem_id
from warsheet.normalise.values import count, labelled
from warsheet.normalise.weapons import weapons


def add_records(draft: Draft, context: Context) -> None:
    """The draft's own record first, then the detachment that it implies."""
    owner, mode = None, None
    match draft:
        case DatasheetDraft():
            context.add("units", datasheet(draft, context))
        case StratagemDraft():
            # A type line can name a Boarding Actions detachment's ordinary namesake just as well.
            owner, mode = _stratagem(draft, context), draft.mode if draft.detachment else None
        case EnhancementDraft():
            owner = _enhancement(draft, context)
        case RuleDraft():
            for heading in rule_headings(draft.name) if draft.kind == "core" else [draft.name]:
                owner = _rule(draft._replace(name=heading), context)
        case FragmentDraft():
            owner = _fragment(draft, context)
        case DetachmentDraft():
            context.add("detachments", _detachment(draft, context))
    if owner:
        context.add("detachments", _detachment(DetachmentDraft(owner, mode=mode), context), "implied")


def _owner_id(name: str | None, context: Context) -> str | None:
    return context.id("detachment", name) if name else None


def _plain_id(kind: str, detachment: str | None, name: str, context: Context) -> str | None:
    """The id that a source would give if it did not know that two detachments share a name."""
    is_namesake = detachment and detachment.endswith(BOARDING_SUFFIX)
    return context.id(kind, (detachment or "").removesuffix(BOARDING_SUFFIX), name) if is_namesake else None


def _stratagem(draft: StratagemDraft, context: Context) -> str | None:
    printed, category = type_line_parts(draft.type_line)
    owner = draft.detachment or printed
    is_core = fold(owner) in CORE_SCOPES
    stray, parts = labelled(draft.text, STRATAGEM_LABEL)
    if stray:
        context.report("not-understood", f"text before the first label is left out: {excerpt(stray)}")
    when, target = parts.get("when"), parts.get("target")
    number, name = stratagem_name_parts(draft.name)
    stratagem = Stratagem(
        id=stratagem_id(context.game.id, context.faction, owner, draft.name),
        name=name.upper(),
        number=number,
        flavour=draft.flavour,
        wahapedia_id=draft.wahapedia_id,
        lossy=context.lossy and bool(parts),
        detachment=None if is_core else _owner_id(owner, context),
        mode=cast("Mode | None", CORE_SCOPES.get(fold(owner))) or draft.mode,
        category=category,
        cost=context.number(draft.cost, "the cost"),
        when=when,
        target=target,
        effect=context.text(parts.get("effect")),
        restrictions=parts.get("restriction"),
    )
    alias = stratagem_id(context.game.id, context.faction, printed, draft.name)
    context.add("stratagems", stratagem, "placed" if draft.detachment or is_core else "unplaced", alias)
    return None if is_core else owner


def _enhancement(draft: EnhancementDraft, context: Context) -> str | None:
    name, limit = limit_parts(draft.name)
    text = draft.text
    if text and text.endswith(":") and not draft.weapons:  # "has the following weapon:"
        text = f"{text} {HOLE}"
    enhancement = Enhancement(
        id=context.id("enhancement", draft.detachment, name),
        name=name,
        flavour=draft.flavour,
        wahapedia_id=draft.wahapedia_id,
        lossy=context.lossy and bool(draft.text),
        detachment=_owner_id(draft.detachment, context),
        cost=context.number(draft.cost and draft.cost.removeprefix("+"), "the cost"),
        text=text,
        upgrade=draft.upgrade,
        attachment=draft.attachment,
        limit_per_army=count(limit) if limit else None,
        weapons=weapons(DatasheetDraft(weapons=draft.weapons)),
    )
    alias = _plain_id("enhancement", draft.detachment, name, context)
    context.add("enhancements", enhancement, "placed" if draft.detachment else "unplaced", alias)
    return draft.detachment


def _rule(draft: RuleDraft, context: Context) -> str | None:
    is_core = draft.kind == "core"
    number, name = rule_name_parts(draft.name) if is_core else (None, draft.name)
    rule = Rule(
        id=context.id("rule", draft.detachment, name, core=is_core),
        name=title_case(name) if is_core and name.isupper() else name,
        flavour=draft.flavour,
        wahapedia_id=draft.wahapedia_id,
        lossy=context.lossy and bool(draft.text),
        kind=draft.kind,
        number=number,
        detachment=_owner_id(draft.detachment, context),
        text=context.text(draft.text),
    )
    certainty = "unplaced" if draft.kind == "detachment" and not draft.detachment else "placed"
    context.add("rules", rule, certainty, _plain_id("rule", draft.detachment, name, context))
    return draft.detachment


def _fragment(draft: FragmentDraft, context: Context) -> str | None:
    context.add("fragments", Fragment(**fragment_fields(draft, context)))
    return draft.detachment


def _detachment(draft: DetachmentDraft, context: Context) -> Detachment:
    chapters = [(keyword, context.number(points, "a chapter's cost")) for keyword, points in draft.chapter_points or ()]
    costs = [ChapterCost(keyword=keyword.upper(), points=points) for keyword, points in chapters if points is not None]
    return Detachment(
        id=context.id("detachment", draft.name),
        name=draft.name.removesuffix(BOARDING_SUFFIX),
        flavour=draft.flavour,
        wahapedia_id=draft.wahapedia_id,
        mode=draft.mode,
        detachment_points=context.number(draft.points, "the detachment points"),
        chapter_points=None if draft.chapter_points is None else costs,
        force_disposition=draft.force_disposition,
    )
