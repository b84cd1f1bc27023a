"""The boxed rules that tooltips, faction pages and the core rules share."""

import re
from collections.abc import Iterable
from copy import copy
from typing import TypeAlias

from warsheet.extract.cards import split_list
from warsheet.extract.markup import Element, blocks_of, by_class, classed, first, has_class, line_of, outline, words_of
from warsheet.extract.outline import Box, BoxDraft, OutlinePlace
from warsheet.extract.page.weapons import read_weapon_table
from warsheet.games.aos.headings import ABILITY_LABEL, EXAMPLE_LABEL
from warsheet.games.wh40k.naming import enhancement_name_parts
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import AbilityBox, EnhancementDraft, LooseAbilityDraft, RuleDraft, StratagemDraft, WeaponRow

Part: TypeAlias = Block | Element

_POINTS = re.compile(r"(.*?) ?(?:(\d{1,3}) ?pts)?", re.DOTALL)
_CORNER = re.compile(r"ab(\w+)PointsN")


def _is_stratagem(element: Element) -> bool:
    return has_class(element, "str10Wrap") or has_class(element, "str11Wrap")


def split_flavour(parts: Iterable[Part]) -> tuple[str | None, str | None]:
    """The flavour text above a rule, and its rules text. Flavour further down heads a part, and stays in place."""
    flavour: list[Block] = []
    text: list[Block] = []
    for part in parts:
        if not isinstance(part, Block):
            (flavour if has_class(part, "ShowFluff") and not text else text).extend(blocks_of(part))
        elif part.kind != "break":
            text.append(part)
    return markdown(flavour), markdown(text)


def take_core_boxes(parts: Iterable[Part]) -> tuple[list[Box], list[Part]]:
    """The boxes among the parts of a tooltip or of a chapter of the core rules, and the other parts."""
    boxes: list[Box] = []
    rest: list[Part] = []
    for part in parts:
        if isinstance(part, Block):
            rest.append(part)
        elif has_class(part, "abBody"):
            example = bool(rest) and isinstance(rest[-1], Block) and bool(EXAMPLE_LABEL.fullmatch(rest[-1].text))
            if example:
                rest.pop()
            boxes.append(_box(LooseAbilityDraft(read_ability_box(part), example=example), part))
        elif _is_stratagem(part) or has_class(part, "abWrap"):
            if draft := read_stratagem(part) if _is_stratagem(part) else read_core_ability(part):
                boxes.append(_box(draft, part))
        else:
            rest.append(part)
    return boxes, rest


def take_faction_boxes(parts: Iterable[Part]) -> tuple[list[Box], list[Part]]:
    """The boxes among a faction page's parts, and the others. An enhancement runs to the end of its table."""
    boxes: list[Box] = []
    rest: list[Part] = []
    enhancements: list[tuple[Element, list[Part]]] = []
    into = rest
    for part in parts:
        if isinstance(part, Block):
            into = rest if part.kind == "break" else into
            into.append(part)
        elif has_class(part, "EnhancementsPts"):
            into = []
            enhancements.append((part, into))
        elif has_class(part, "abBody"):
            boxes.append(_box(LooseAbilityDraft(read_ability_box(part)), part))
        elif _is_stratagem(part) and isinstance(draft := read_stratagem(part), StratagemDraft):
            boxes.append(_box(draft, part))
        else:
            into.append(part)
    return [*boxes, *(_box(read_enhancement(head, text, None), head) for head, text in enhancements)], rest


def _box(draft: BoxDraft, element: Element) -> Box:
    return Box(draft, OutlinePlace(element.sourceline or 1))


def read_stratagem(box: Element) -> StratagemDraft | RuleDraft | None:
    """11th edition prints its move and shooting types in the same box, with no cost."""
    found = {name[5:]: element for name, element in classed(box, "div").items() if name.startswith("str1")}
    name, cost = words_of(found.get("Name")), words_of(found.get("CP"))
    flavour = words_of(found.get("Legend")) or None
    text = markdown(blocks_of(found["Text"])) if "Text" in found else None
    if not name:
        return None
    if not cost:
        return RuleDraft(name, "core", flavour, text)
    return StratagemDraft(name, cost.removesuffix("CP"), words_of(found.get("Type")), flavour, text)


def read_core_ability(box: Element) -> RuleDraft | None:
    heading = first(box, "abName")
    name = words_of(heading)
    if heading is None or not name:
        return None
    heading.clear(keep_tail=True)
    return RuleDraft(name, "core", *split_flavour(outline(box)))


def read_enhancement(head: Element, parts: list[Part], detachment: str | None) -> EnhancementDraft:
    """An enhancement. `head` holds its name and cost, and `parts` are what follows."""
    item = next(head.iter("li"), None)
    heading = " ".join(map(line_of, item)) if item is not None and len(item) > 1 else line_of(head)
    found = _POINTS.fullmatch(" ".join(heading.split())[:300])
    assert found is not None
    name, upgrade = enhancement_name_parts(found[1])
    weapons: list[WeaponRow] = []
    text: list[Part] = []
    for part in parts:
        # A copy is read, so that a table with unknown columns can stay in the text as it is.
        if (
            not isinstance(part, Block)
            and has_class(part, "wTable")
            and (rows := read_weapon_table(copy(part)).weapons)
        ):
            weapons += rows
        else:
            text.append(part)
    return EnhancementDraft(name, found[2], detachment, *split_flavour(text), upgrade, weapons=tuple(weapons) or None)


def read_ability_box(body: Element) -> AbilityBox:
    """An Age of Sigmar ability, from its body; the timing bar stands before it and the keywords after."""
    timing = cost = cost_kind = None
    bar, after = body.getprevious(), body.getnext()
    if bar is not None and (header := first(bar, "abHeader")) is not None:
        timing = line_of(header) or None
        for name, element in classed(bar, "div").items():
            if corner := _CORNER.fullmatch(name):
                cost, cost_kind = words_of(element), corner[1]
        bar.clear(keep_tail=True)
    keywords: tuple[str, ...] = ()
    if after is not None and has_class(after, "abKeywords"):
        keywords = split_list(words_of(first(after, "abKeywordsBodyText")))
        after.clear(keep_tail=True)
    bold = next(body.iter("b"), None)
    title = words_of(bold).rstrip(": ")
    if bold is None or ABILITY_LABEL.match(title + ":"):
        title = ""
    else:
        bold.clear(keep_tail=True)
    legend = next(by_class(body, "ShowFluff"), None)
    flavour = words_of(legend)
    if legend is not None:
        legend.clear(keep_tail=True)
    text = markdown(blocks_of(body))
    body.clear(keep_tail=True)
    return AbilityBox(title or None, timing, flavour or None, text, keywords, cost, cost_kind)
