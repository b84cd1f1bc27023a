"""The rules in a page's tooltips."""

import re
from functools import lru_cache
from typing import TypeAlias

from warsheet.extract.interpret.tooltips import tooltip_kind, tooltip_rules
from warsheet.extract.markup import Element, first, has_class, outline, parse, without_hidden_copies, words_of
from warsheet.extract.outline import Box, BoxDraft, Chapter, Home, Level, OutlinePlace
from warsheet.extract.page.boxes import Part, read_enhancement, split_flavour, take_core_boxes
from warsheet.games.aos.chapters import LINK_LISTS
from warsheet.games.chapters import KEYWORD_INDEX
from warsheet.games.game import Game
from warsheet.games.wh40k.chapters import DETACHMENT_SUFFIX
from warsheet.model.blocks import Block
from warsheet.model.drafts import RuleDraft
from warsheet.names import excerpt

# A tooltip's drafts, and an excerpt if it was not understood.
TooltipDrafts: TypeAlias = tuple[tuple[BoxDraft, ...], str | None]

_NOWHERE = OutlinePlace(0)  # the same tooltip stands on many pages, so its line is added later
# Keyword indexes and menus have names for ids, where rules have numbers.
_NAMED_ID = re.compile(r"""id=["']?tooltip_content[^\d\s"']""")
_BEFORE_FOOTER = "</span></div><!--/noindex-->"  # the last tooltip's slice runs on to the end of the page


def read_tooltip(html: str, game: Game) -> TooltipDrafts:
    """The rules in a tooltip. A keyword index, a menu and a form have none."""
    # A rule opens with its header or its box. Only the others need searching for the words of an index.
    if _NAMED_ID.search(html, 0, 200) or (html.find("<div", 1, 100) < 0 and KEYWORD_INDEX in html):
        return (), None
    return _read_rule(html, game)


@lru_cache(maxsize=4096)  # a faction's pages share most of their tooltips
def _read_rule(html: str, game: Game) -> TooltipDrafts:
    html = html.partition(_BEFORE_FOOTER)[0]
    if "<form" in html:
        return (), None
    body = parse(without_hidden_copies(html))
    wrapper = body[0] if len(body) else body
    wrapper.attrib.clear()
    has_header = "tooltip_header" in html or "impact18" in html
    name, link = _take_header(wrapper) if has_header else ("", "")
    return _read(wrapper, name, link, game)


def _read(tooltip: Element, title: str, link: str, game: Game) -> TooltipDrafts:
    home: Home | None = "core" if "/the-rules/" in link else "faction" if "/factions/" in link else None
    # The boxes in an army rule, such as its stances, are its own text and no core rules.
    is_army_rule = tooltip_kind(title, home, game) == "army"
    boxes, parts = ([], outline(tooltip)) if is_army_rule else take_core_boxes(outline(tooltip))
    chapter = Chapter(title, Level.PLAIN, _NOWHERE, boxes=boxes, home=home)
    rest: list[Part] = []
    detachment = priced = None
    for part in parts:
        if not isinstance(part, Block) and has_class(part, "detachName"):
            detachment = words_of(part).removesuffix(DETACHMENT_SUFFIX)
        elif not isinstance(part, Block) and has_class(part, "EnhancementsPts"):
            priced = part
        else:
            rest.append(part)
    flavour, text = split_flavour(rest) if priced is None else (None, None)
    if priced is not None:
        boxes.append(Box(read_enhancement(priced, rest, detachment), _NOWHERE))
    elif text and text.startswith(LINK_LISTS):
        return (), None
    elif title and text and detachment:
        boxes.append(Box(RuleDraft(title, "detachment", flavour, text, detachment), _NOWHERE))
    else:
        chapter.flavour, chapter.text = flavour, text
    return tuple(box.draft for box in tooltip_rules(chapter, game)), excerpt(text) if text and not title else None


def _take_header(tooltip: Element) -> tuple[str, str]:
    """A tooltip's name, and the address of the rule that it shows."""
    header = first(tooltip, "tooltip_header", "div")
    is_part = header is None  # an order or a doctrine, say
    header = first(tooltip, "impact18", "p") if is_part else header
    if header is None:
        return "", ""
    name = words_of(header)
    link = next((anchor.get("href") or "" for anchor in header.itersiblings("a") if not words_of(anchor)), "")
    header.clear(keep_tail=True)
    # A part links to its whole, which may be the army's rule or a detachment's.
    return name, "" if is_part and "/factions/" in link else link
