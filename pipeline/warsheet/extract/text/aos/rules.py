"""The landmarks and boxes of Age of Sigmar rules that stand outside a warscroll."""

from collections.abc import Iterable

from warsheet.clean.words import Run
from warsheet.extract.text.aos.boxes import ability_box, box_heads
from warsheet.extract.text.landmarks import Head, Stretch, furniture, in_order, page_furniture, ruling_heads, stretches
from warsheet.extract.text.passages import Passages
from warsheet.games.aos.chapters import BATTLETOME
from warsheet.games.aos.headings import EXAMPLE_LABEL, FACTION_PAGE_SIGN, UNIVERSAL_TITLE
from warsheet.games.aos.vocabulary import AOS_CORE_ABILITIES, AOS_CORE_RULES
from warsheet.games.site import rule_name_parts
from warsheet.model.drafts import LooseAbilityDraft
from warsheet.names import fold


def rule_stretches(run: Run, names: frozenset[str] = AOS_CORE_RULES, more: Iterable[Head] = ()) -> list[Stretch]:
    """`names` are the headings to look for, and `more` are further landmarks."""
    titles = [
        Head("heading", run.cut(*found.span()), found[0], known=True, has_text=True, home="core")
        for found in UNIVERSAL_TITLE.finditer(run.text)
    ]
    boxes = box_heads(run)
    around = page_furniture(run, boxes) if names is not AOS_CORE_RULES else furniture(run)
    heads = in_order([*more, *around, *ruling_heads(run), *titles, *boxes])
    return [_with_home(stretch) for stretch in stretches(run, heads, names)]


def _with_home(stretch: Stretch) -> Stretch:
    head, body = stretch
    if head.kind == "box" and fold(head.name or "") in AOS_CORE_ABILITIES:
        return Stretch(head._replace(home="core"), body)
    if head.kind != "heading" or not head.known:
        return stretch
    number, name = rule_name_parts(head.run.text)
    return (
        Stretch(head._replace(home="core"), body) if "." in (number or "") or fold(name) in AOS_CORE_RULES else stretch
    )


def read_ability(passages: Passages, stretch: Stretch) -> LooseAbilityDraft | None:
    box, _ = ability_box(passages, stretch)
    return LooseAbilityDraft(box, example=bool(EXAMPLE_LABEL.match(stretch.head.run.text))) if box.name else None


def is_faction_page(page: Run) -> bool:
    return bool(FACTION_PAGE_SIGN.search(page.text)) or any(sign.words in page.text for sign in BATTLETOME.signs)
