"""An Age of Sigmar faction page as text: battle traits, formations, enhancements, lores and armies of their own."""

import re
from dataclasses import dataclass, field

from warsheet.clean.paragraphs import is_closed
from warsheet.clean.words import HEADING, Run
from warsheet.extract.text.aos.boxes import read_box
from warsheet.extract.text.aos.rules import read_tooltips, rule_sections
from warsheet.extract.text.contents import Contents, skip
from warsheet.extract.text.landmarks import Section, joined, whole
from warsheet.extract.text.prose import split_flavour
from warsheet.extract.text.reading import Reading
from warsheet.games.aos.chapters import BATTLE_TRAITS, FACTION_RULES, SPEARHEAD
from warsheet.games.aos.headings import (
    BATTLE_PROFILE,
    CATEGORIES,
    FACTION_PAGE_SIGN,
    NEW_CATEGORY_SIGN,
    UNIVERSAL_TITLE,
)
from warsheet.games.aos.vocabulary import AOS_CORE_RULES
from warsheet.games.chapters import ASIDES, CAMPAIGNS, RULINGS
from warsheet.games.site import KEYWORDS
from warsheet.model import drafts
from warsheet.model.drafts import LooseAbilityDraft, SectionDraft
from warsheet.names import fold

_RULE_NUMBER = re.compile(r"\d+\.\d ")
_BRACKETED = re.compile(r" (\([^()]{1,80}\))$")  # who may take a category's enhancements
_PRICES = re.compile(rf"{BATTLE_PROFILE}(?: Name Points)?")
_PRICE = re.compile(r" ?(?:Points:|(\D{2,80}?)) (\d{1,3})(?!\d)")
_LONGEST_BEARER = 120
_STRUCTURE = CATEGORIES | ASIDES | CAMPAIGNS | {FACTION_RULES, SPEARHEAD}


def is_faction_page(page: Run) -> bool:
    return bool(FACTION_PAGE_SIGN.search(page.text))


def _key(section: Section) -> str:
    return fold(_BRACKETED.sub("", section.head.run.text)) if section.head.kind == "heading" else ""


@dataclass
class FactionPage:
    """Reads one chapter after another, and remembers where in the faction's rules it is."""

    reading: Reading
    contents: Contents | None
    aside: str | None = None  # the heading of what is being passed over
    is_lost: bool = False  # past the battle traits of a page with no breaks, nothing shows whose an ability is
    place: drafts.Section = field(default_factory=drafts.Section)
    bearer: str | None = None  # the text above the abilities
    preface: str | None = None  # that of their category
    points: dict[str, str] = field(default_factory=dict)

    def read(self, run: Run) -> None:
        names = AOS_CORE_RULES | _STRUCTURE | (self.contents.names if self.contents else frozenset())
        found = self._chapters(rule_sections(run, names))
        for number, section in enumerate(found):
            key, head = _key(section), section.head
            if self._starts_tooltips(section):
                self._tooltips(found[number:])
                return
            self.aside = self._aside_after(key)
            if not self.reading.has_breaks and self.place.category and key in _STRUCTURE:
                self.is_lost = True
            if self.is_lost:
                continue
            if self.aside or head.kind == "start":
                skip(self.reading, whole(self.reading, section), head.name if key in RULINGS | CAMPAIGNS else None)
            elif head.kind == "box":
                self._ability(section)
            else:
                self._chapter(section, found[number + 1 : number + 2])

    def _starts_tooltips(self, section: Section) -> bool:
        head, key = section.head, _key(section)
        is_core_rule = key in AOS_CORE_RULES or head.run.text[:1].isdigit() or UNIVERSAL_TITLE.match(head.run.text)
        is_rule = head.known and is_core_rule and key not in _STRUCTURE and self.place.category
        is_numbered = (self.is_lost or self.aside in CAMPAIGNS) and _RULE_NUMBER.match(head.run.text)
        return head.kind == "furniture" or bool(is_rule and (is_numbered or not (self.aside or self.is_lost)))

    def _aside_after(self, key: str) -> str | None:
        """A campaign runs on through every heading, up to the Spearheads."""
        if key in CAMPAIGNS or key == SPEARHEAD:
            return key if key in CAMPAIGNS else None
        if self.aside in CAMPAIGNS or key not in _STRUCTURE:
            return self.aside
        return key if key in ASIDES else None

    def _tooltips(self, found: list[Section]) -> None:
        """The page's own chapters say the rest better."""
        added = self.reading.extraction.found
        before = len(added)
        read_tooltips(self.reading, found)
        added[before:] = [each for each in added[before:] if getattr(each.draft, "core", True)]

    def _chapters(self, found: list[Section]) -> list[Section]:
        """Without the headings that are only a table's cells or stand within a text."""
        kept: list[Section] = []
        for section, following in zip(found, [*found[1:], None], strict=False):
            is_open = kept and section.head.kind == "heading" and kept[-1].head.kind != "furniture"
            if is_open and not self._is_chapter(section, kept[-1], following):
                kept[-1] = joined(self.reading, kept[-1], section)
            else:
                kept.append(section)
        return kept

    def _is_chapter(self, section: Section, last: Section, following: Section | None) -> bool:
        title = section.head.run.text
        if _key(section) in _STRUCTURE:
            return True
        if title == BATTLE_PROFILE or title.isdigit() or (last.head.kind == "box" and last.body.text.endswith(":")):
            return False
        if last.head.kind == "heading" and BATTLE_PROFILE in last.body.text:
            return _ends_prices(section, last, following)
        is_listed = self.contents.has(title) if self.contents else not title.isupper()
        is_tooltip = section.head.known and section.head.has_text
        return is_listed or is_tooltip or section.head.run.lead == HEADING or _heads_boxes(section, last, following)

    def _chapter(self, section: Section, following: list[Section]) -> None:
        key, title = _key(section), section.head.run.text
        is_army = self._move_on(section, _key(following[0]) if following else "")
        self.reading.ledger.use(section.head.run)
        body = self._without_prices(section.body)
        flavour, text = split_flavour(self.reading.passages.blocks(body))
        is_category = self.place.category == title
        self.preface = text if is_category else self.preface
        self.bearer = text or self.preface
        has_boxes = bool(following) and following[0].head.kind == "box"
        is_record = is_army or has_boxes or (text and not self.place.table)
        if is_record and (self.place.category or self.place.army):
            cost = self.points.get(key) if not is_category or has_boxes else None
            self.reading.add(
                SectionDraft(self.place, flavour, text, cost or self.points.pop("", None)), section.head.run
            )

    def _move_on(self, section: Section, after: str) -> bool:
        """To the place that a heading opens. `after` is the next heading, if one follows at once. True for an army."""
        key, title, place = _key(section), section.head.run.text, self.place
        is_new_kind = NEW_CATEGORY_SIGN in section.body.text
        is_army = after == BATTLE_TRAITS and key not in CATEGORIES
        if key in (SPEARHEAD, FACTION_RULES):
            self.place = drafts.Section(army_kind="spearhead" if key == SPEARHEAD else place.army_kind)
        elif is_army or (place.army_kind == "spearhead" and key not in CATEGORIES and not place.category):
            self.place, is_army = drafts.Section(army=title, army_kind=place.army_kind), True
        elif key in CATEGORIES or is_new_kind or (place.category if place.army else after and after not in _STRUCTURE):
            self.place = place._replace(category=_BRACKETED.sub("", title), table=None)
        elif place.category and not place.army:
            self.place = place._replace(table=title)
        return is_army

    def _without_prices(self, body: Run) -> Run:
        table = _PRICES.search(body.text)
        if table is None:
            return body
        position = table.end()
        while row := _PRICE.match(body.text, position):
            self.points[fold(row[1] or "")], position = row[2], row.end()
        self.reading.ledger.use(body.cut(table.start(), position))
        return body.cut(0, table.start())

    def _ability(self, section: Section) -> None:
        box, _ = read_box(self.reading, section)
        if box.name and (self.place.category or self.place.army):
            draft = LooseAbilityDraft(
                box, section=self.place, bearer=self.bearer, points=self.points.get(fold(box.name))
            )
            self.reading.add(draft, section.head.run)
        else:
            self.reading.ledger.reject(self.reading.span(section.head.run, section.body))


def _ends_prices(section: Section, table: Section, following: Section | None) -> bool:
    """A row of the table ends with its price."""
    is_priced = section.head.run.text[-1].isdigit() or section.body.text[:1].isdigit()
    is_followed = section.body.text or (following and following.head.kind == "box")
    return table.body.text[-1].isdigit() and bool(is_followed) and not is_priced


def _heads_boxes(section: Section, last: Section, following: Section | None) -> bool:
    """Whether it stands between the end of what is above and a box."""
    is_after_end = last.head.kind != "box" or is_closed(last.body.text) or KEYWORDS in last.body.text[-80:]
    is_before_box = following is not None and following.head.kind == "box" and len(section.body.text) < _LONGEST_BEARER
    return is_after_end and is_before_box and not section.head.run.text.isupper()
