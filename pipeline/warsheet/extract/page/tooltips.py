"""The rules in a page's tooltips."""

import re

from warsheet.extract.markup import Element, classed, has_class, outline, parse, words_of
from warsheet.extract.page.boxes import (
    Boxed,
    enhancement_head,
    split_flavour,
    take_boxes,
)
from warsheet.games.aos.chapters import LINK_LISTS, UNIVERSAL_HEADING
from warsheet.games.aos.vocabulary import AOS_CORE_ABILITIES
from warsheet.games.chapters import KEYWORD_INDEX
from warsheet.games.game import Game
from warsheet.games.site import rule_name_parts
from warsheet.games.wh40k.chapters import DETACHMENT_SUFFIX
from warsheet.model.blocks import Block
from warsheet.model.drafts import Draft, EnhancementDraft, LooseAbilityDraft, RuleDraft
from warsheet.model.wh40k import RuleKind
from warsheet.names import excerpt, fold

# Keyword indexes and menus have names for ids; rules have numbers, which mean nothing off their page.
_NAMED_ID = re.compile(r"""id=["']?tooltip_content[^\d\s"']""")
_NUMBERS = re.compile(r"tooltip(?:_content)?\d+")
# The markup's walk skips these too, but Space Marines pages have ten thousand, and not parsing them is quicker.
_HIDDEN = r'<span style="display:none;" class="snFl [^"]{0,2000}">'
_COPIES = re.compile(
    rf'({_HIDDEN}((?:<span class="[^"]{{0,40}}">[^<]{{0,40}}</span> ?){{1,6}})</span>)(?:{_HIDDEN}\2</span>)++'
)
_MOST_REMEMBERED = 8000
_seen: dict[tuple[str, Game], tuple[tuple[Draft, ...], str | None]] = {}


def read_tooltip(html: str, game: Game) -> tuple[tuple[Draft, ...], str | None]:
    """A tooltip's drafts, and an excerpt if it was not understood. Each distinct one is parsed once."""
    if _NAMED_ID.search(html, 0, 200) or KEYWORD_INDEX in html:
        return (), None
    key = _NUMBERS.sub("", html), game
    if key not in _seen:
        if len(_seen) >= _MOST_REMEMBERED:
            _seen.clear()
        body = parse(_COPIES.sub(r"\1", html))
        wrapper = body[0] if len(body) else body
        wrapper.attrib.clear()
        _seen[key] = ((), None) if "<form" in html else _read(wrapper, game)
    return _seen[key]


def _read(tooltip: Element, game: Game) -> tuple[tuple[Draft, ...], str | None]:
    name, link = _take_header(tooltip)
    kind = _kind(name, link, game)
    # The boxes in an army rule, such as its stances, are its own text and no core rules.
    boxes, parts = ([], outline(tooltip)) if kind == "army" else take_boxes(outline(tooltip))
    is_core = kind == "core" or name.startswith(UNIVERSAL_HEADING)
    drafts: list[Draft] = [_placed(box, is_core) for box, _ in boxes]
    rest: list[Block | Element] = []
    detachment = priced = None
    for part in parts:
        if not isinstance(part, Block) and has_class(part, "detachName"):
            detachment = words_of(part).removesuffix(DETACHMENT_SUFFIX)
        elif not isinstance(part, Block) and has_class(part, "EnhancementsPts"):
            priced = enhancement_head(part)
        else:
            rest.append(part)
    flavour, text = split_flavour(rest)
    if text and text.startswith(LINK_LISTS):
        return (), None
    if priced:
        title, cost, upgrade = priced
        drafts.append(EnhancementDraft(title, cost, detachment, flavour, text, upgrade))
    elif name and text:
        drafts.append(RuleDraft(name, "detachment" if detachment else kind, flavour, text, detachment))
    elif text:
        return tuple(drafts), excerpt(text)
    return tuple(drafts), None


def _take_header(tooltip: Element) -> tuple[str, str]:
    """A tooltip's name, and the address of the rule that it shows."""
    parts = classed(tooltip, "div", "p")
    header = parts.get("tooltip_header", parts.get("impact18"))
    if header is None:
        return "", ""
    name = words_of(header)
    link = next((anchor.get("href") or "" for anchor in header.itersiblings("a") if not words_of(anchor)), "")
    # An order or a doctrine links to the rule that it is part of, which may be the army's or a detachment's.
    is_part = "tooltip_header" not in parts and "/factions/" in link
    header.clear(keep_tail=True)
    return name, "" if is_part else link


def _placed(box: Boxed, in_core_rule: bool) -> Boxed:
    if isinstance(box, LooseAbilityDraft):
        return box._replace(core=in_core_rule or fold(box.box.name or "") in AOS_CORE_ABILITIES)
    return box


def _kind(name: str, link: str, game: Game) -> RuleKind:
    number, bare = rule_name_parts(name)
    if "/the-rules/" in link or fold(bare) in game.core_rules or (number and game.numbers_mark_core_rules):
        return "core"
    return "army" if fold(bare) in game.army_rules or (game.army_rules and "/factions/" in link) else "other"
