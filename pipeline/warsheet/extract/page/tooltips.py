"""The rules in a page's tooltips."""

import re

from warsheet.extract.markup import Element, classed, has_class, outline, parse, words_of
from warsheet.extract.page.boxes import (
    enhancement_head,
    is_stratagem,
    read_ability_box,
    read_core_ability,
    read_stratagem,
    split_flavour,
)
from warsheet.games.aos.headings import EXAMPLE_LABEL
from warsheet.games.aos.vocabulary import AOS_CORE_ABILITIES
from warsheet.games.game import Game
from warsheet.games.site import rule_name_parts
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
    if _NAMED_ID.search(html, 0, 200) or " used in the following " in html:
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
    parts = classed(tooltip, "div", "p")
    header = parts.get("tooltip_header", parts.get("impact18"))  # the second heads an army rule's order or doctrine
    name, link = words_of(header), ""
    if header is not None:
        link = next((anchor.get("href") or "" for anchor in header.itersiblings("a") if not words_of(anchor)), "")
        header.clear(keep_tail=True)
    kind = _kind(name, link, game)
    drafts: list[Draft] = []
    rest: list[Block | Element] = []
    detachment = priced = None
    for part in outline(tooltip):
        if isinstance(part, Block):
            rest.append(part)
        elif has_class(part, "detachName"):
            detachment = words_of(part).removesuffix(" Detachment")
        elif has_class(part, "EnhancementsPts"):
            priced = enhancement_head(part)
        elif has_class(part, "abBody"):
            before = rest[-1] if rest else None
            example = isinstance(before, Block) and bool(EXAMPLE_LABEL.fullmatch(before.text))
            rest = rest[:-1] if example else rest
            box = read_ability_box(part)
            is_core = kind == "core" or fold(box.name or "") in AOS_CORE_ABILITIES or name.startswith("Universal")
            drafts.append(LooseAbilityDraft(box, is_core, example))
        elif is_stratagem(part) or has_class(part, "abWrap"):
            drafts += filter(None, [read_stratagem(part) if is_stratagem(part) else read_core_ability(part)])
        else:
            rest.append(part)
    flavour, text = split_flavour(rest)
    if text and text.startswith(("Those HEROES can join", "This HERO can join", "Alternative models")):  # more links
        return (), None
    if priced:
        drafts.append(EnhancementDraft(priced[0], priced[1], detachment, flavour, text, priced[2]))
    elif name and text:
        drafts.append(RuleDraft(name, "detachment" if detachment else kind, flavour, text, detachment))
    elif text:
        return tuple(drafts), excerpt(text)
    return tuple(drafts), None


def _kind(name: str, link: str, game: Game) -> RuleKind:
    number, bare = rule_name_parts(name)
    if "/the-rules/" in link or fold(bare) in game.core_rules or (number and game.numbers_mark_core_rules):
        return "core"
    return "army" if fold(bare) in game.army_rules or (game.army_rules and "/factions/" in link) else "other"
