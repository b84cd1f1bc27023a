"""The landmarks and boxes of Age of Sigmar rules that stand outside a warscroll."""

from warsheet.clean.words import Run
from warsheet.extract.text.aos.boxes import ability_box, box_heads
from warsheet.extract.text.contents import Contents
from warsheet.extract.text.landmarks import Head, Stretch, furniture, in_order, page_furniture, ruling_heads, stretches
from warsheet.extract.text.passages import Passages
from warsheet.extract.text.prices import price_heads, read_prices
from warsheet.games.aos.chapters import BATTLETOME
from warsheet.games.aos.headings import EXAMPLE_LABEL, FACTION_PAGE_SIGN, UNIVERSAL_TITLE
from warsheet.games.aos.vocabulary import AOS_CORE_ABILITIES, AOS_CORE_RULES
from warsheet.games.site import rule_name_parts
from warsheet.model.drafts import LooseAbilityDraft
from warsheet.names import fold


def tooltip_stretches(run: Run) -> list[Stretch]:
    return _stretches(run, [*furniture(run), *box_heads(run)], AOS_CORE_RULES)


def battletome_stretches(run: Run, cards: list[Head], contents: Contents | None) -> list[Stretch]:
    """The contents and the tables of prices name the formations and lores, whose headings are then known."""
    boxes, tables = box_heads(run), list(price_heads(run))
    priced = {fold(name) for table in tables for name in read_prices(table.run) if name and not name.isupper()}
    names = AOS_CORE_RULES | BATTLETOME.names | priced | (contents.names if contents else frozenset())
    return _stretches(run, [*cards, *tables, *page_furniture(run, boxes), *boxes], names)


def _stretches(run: Run, heads: list[Head], names: frozenset[str]) -> list[Stretch]:
    titles = (
        Head("heading", run.cut(*found.span()), found[0], known=True, has_text=True, home="core")
        for found in UNIVERSAL_TITLE.finditer(run.text)
    )
    found = stretches(run, in_order([*heads, *ruling_heads(run), *titles]), names)
    return [Stretch(head._replace(home="core") if _is_core(head) else head, body) for head, body in found]


def _is_core(head: Head) -> bool:
    if head.kind == "box":
        return fold(head.name or "") in AOS_CORE_ABILITIES
    number, name = rule_name_parts(head.run.text) if head.kind == "heading" and head.known else (None, "")
    return "." in (number or "") or fold(name) in AOS_CORE_RULES


def read_ability(passages: Passages, stretch: Stretch) -> LooseAbilityDraft | None:
    box, _ = ability_box(passages, stretch)
    return LooseAbilityDraft(box, example=bool(EXAMPLE_LABEL.match(stretch.head.run.text))) if box.name else None


def is_faction_page(page: Run) -> bool:
    return bool(FACTION_PAGE_SIGN.search(page.text)) or any(sign.words in page.text for sign in BATTLETOME.signs)
