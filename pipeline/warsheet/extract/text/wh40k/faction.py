"""A 40k faction page as text: chapters under headings, with no card."""

import re
from dataclasses import dataclass, field
from itertools import takewhile

from warsheet.clean.words import BULLETS, HEADING, Run, around
from warsheet.extract.text.contents import Contents, skip, take_contents, without_last_menus
from warsheet.extract.text.landmarks import (
    Head,
    Section,
    discard_furniture,
    furniture,
    in_order,
    joined,
    sections,
    whole,
)
from warsheet.extract.text.prose import is_flavour
from warsheet.extract.text.reading import Reading
from warsheet.extract.text.spans import run_in_name_end
from warsheet.extract.text.wh40k.core import is_core_rules, read_core_rules
from warsheet.extract.text.wh40k.owned import Evidence, owned_heads, priced_heads
from warsheet.extract.text.wh40k.rules import NO_LISTS, read_owned, read_rule, read_tooltips, without_rulings
from warsheet.extract.text.wh40k.stratagems import read_stratagem, stratagem_heads
from warsheet.games.chapters import ASIDES, CAMPAIGNS, RULINGS
from warsheet.games.furniture import INDEX
from warsheet.games.site import KEYWORDS
from warsheet.games.wh40k.chapters import (
    ARMY_RULE_PARTS,
    BOARDING_ACTIONS,
    DETACHMENT_RULE_PARTS,
    NOTE_HEADINGS,
    PARTS,
    STOCK_SENTENCE,
)
from warsheet.games.wh40k.headings import BOARDING_RULES, ENHANCEMENTS, PART_HEADING, STRATAGEMS
from warsheet.games.wh40k.naming import boarding_name, type_line_parts
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_RULES, CORE_SCOPES
from warsheet.model.blocks import markdown
from warsheet.model.drafts import DetachmentDraft, FragmentDraft, RuleDraft
from warsheet.model.wh40k import Mode, RuleKind
from warsheet.names import fold

_POINTS = re.compile(r"(.+?) ?(?:(\d) ?DP)?")
_LEADING_POINTS = re.compile(r"(\d) ?DP\b")
_STRUCTURE = PARTS | BOARDING_RULES | ASIDES | CAMPAIGNS | {BOARDING_ACTIONS}
_GLOSSARY = CORE_RULES | ARMY_RULES


def is_rules_page(page: Run) -> bool:
    return is_core_rules(page) or bool(PART_HEADING.search(page.text))


def read_rules_page(reading: Reading) -> None:
    contents, body = take_contents(reading, reading.page)
    body = without_last_menus(reading, body)
    stratagems = stratagem_heads(body, set())
    detachments = frozenset(fold(type_line_parts(head.detail or "")[0]) for head in stratagems).difference(CORE_SCOPES)
    heads = in_order([*furniture(body), *stratagems, *owned_heads(body, Evidence(detachments)), *priced_heads(body)])
    names = _GLOSSARY | ASIDES | CAMPAIGNS | (contents.names if contents else frozenset())
    if is_core_rules(reading.page) and not reading.has_breaks:
        _read_core_tooltips(reading, sections(body, heads, _GLOSSARY))
        return
    if is_core_rules(reading.page):
        read_core_rules(reading, sections(body, heads, names), contents)
        return
    found = sections(body, heads, names | _STRUCTURE | detachments)
    end = _tooltips_start(found)
    _FactionPage(reading, contents, aside="contents" if contents else None).read(found[:end])
    _read_core_tooltips(reading, found[end:])


def _tooltips_start(found: list[Section]) -> int:
    """They stand last. A keyword index shows that they have begun, and outside a campaign so does a core rule."""
    last = max((n for n, section in enumerate(found) if _key(section) in PARTS | CAMPAIGNS), default=0)
    for number in range(last, len(found)):
        head = found[number].head
        is_core_rule = _key(found[last]) == fold(STRATAGEMS) and _key(found[number]) in CORE_RULES and head.has_text
        if is_core_rule or (head.furniture and INDEX.search(head.run.text)):
            return number
    return len(found)


def _key(section: Section) -> str:
    return fold(section.head.run.text) if section.head.kind == "heading" else ""


def _read_core_tooltips(reading: Reading, found: list[Section]) -> None:
    """The page's own chapters say the rest better."""
    drafts = reading.extraction.found
    before = len(drafts)
    own = {fold(each.draft.name) for each in drafts if isinstance(each.draft, RuleDraft)}
    read_tooltips(reading, found, NO_LISTS)
    drafts[before:] = [
        each
        for each in drafts[before:]
        if (isinstance(each.draft, RuleDraft) and each.draft.kind == "core" and fold(each.draft.name) not in own)
        or fold(type_line_parts(getattr(each.draft, "type_line", ""))[0]) in CORE_SCOPES
    ]


@dataclass
class _FactionPage:
    """Reads one chapter after another, and remembers the detachment and the part that it is in."""

    reading: Reading
    contents: Contents | None
    aside: str | None = None  # the heading of what is being passed over
    part: str = ""
    detachment: str | None = None
    is_lost: bool = False  # in a detachment whose heading was not found
    mode: Mode | None = None
    ordinary: set[str] = field(default_factory=set)  # the detachments above the Boarding Actions section

    def read(self, found: list[Section]) -> None:
        position = 0
        while position < len(found):
            section, position = found[position], position + 1
            if self._is_passed_over(section, found[position : position + 3]):
                skip(
                    self.reading,
                    whole(self.reading, section),
                    section.head.name if _key(section) in RULINGS | CAMPAIGNS else None,
                )
                continue
            is_detachment = self._is_detachment(section, found[position : position + 3])
            while position < len(found) and self._is_part(section, found[position], found[position + 1 : position + 4]):
                section, position = joined(self.reading, section, found[position]), position + 1
            if is_detachment:
                self._detachment(section)
            else:
                self._chapter(without_rulings(self.reading, section))

    def _is_passed_over(self, section: Section, following: list[Section]) -> bool:
        key = _key(section)
        if key == BOARDING_ACTIONS and self.ordinary:
            self.mode, self.part, self.detachment, self.aside = "boarding-actions", "", None, key
        elif key in CAMPAIGNS or (key in ASIDES and self.aside not in CAMPAIGNS):
            self.aside = key
        elif self.aside not in CAMPAIGNS and self.aside:
            # An introduction explains the parts under their names in capitals.
            is_part = key in PARTS and not section.head.run.text.isupper()
            is_box = section.head.kind in ("stratagem", "owned") and section.head.name
            is_rule = self.aside not in RULINGS and (is_box or (key in ARMY_RULES and section.head.has_text))
            self.aside = None if is_part or is_rule or self._is_detachment(section, following) else self.aside
        return self.aside is not None

    def _is_detachment(self, section: Section, following: list[Section]) -> bool:
        """Its name is known by the part that follows it. In Boarding Actions that is a rule for mustering."""
        key = _key(section)
        if not key or key in _STRUCTURE or (self.mode and self.part not in ("", "stratagems")):
            return False
        if not section.head.known and (self.aside in RULINGS or not self.reading.has_breaks):
            return False
        if section.head.run.text.isupper() and not section.head.known:
            return False
        after = next((_key(other) for other in following if other.head.known or not other.head.run.text.isupper()), "")
        is_capitals = bool(following) and following[0].head.run.text.isupper() and _key(following[0]) == after
        return not is_capitals and after in (BOARDING_RULES | PARTS if self.mode else DETACHMENT_RULE_PARTS)

    def _is_part(self, last: Section, section: Section, following: list[Section]) -> bool:
        """Whether a heading is one within the chapter above."""
        key, head = _key(section), section.head
        if not key or last.head.kind in ("start", "furniture") or self._is_detachment(section, following):
            return False
        if key in _STRUCTURE:
            return head.run.text.isupper() and key not in CAMPAIGNS | RULINGS
        if last.head.kind != "heading":
            return last.body.text.endswith(":") or not last.body.text
        if _key(last) in PARTS:
            return False
        is_listed = bool(self.contents and self.contents.has(head.run.text)) and not head.run.text.isupper()
        is_marked = head.run.lead == HEADING and (key in NOTE_HEADINGS or not self.contents)
        is_listed |= key == fold(KEYWORDS) and head.has_text
        is_free_enhancement = self.part == fold(ENHANCEMENTS) and head.has_text
        return not (
            is_listed or is_marked or is_free_enhancement or (key in ARMY_RULES and self.part in ARMY_RULE_PARTS)
        )

    def _detachment(self, section: Section) -> None:
        title = _POINTS.fullmatch(section.head.run.text)
        assert title is not None
        self.detachment, self.part = boarding_name(title[1], self.ordinary) if self.mode else title[1], "opening"
        self.is_lost = False
        self.ordinary.update(() if self.mode else [title[1]])
        body = without_rulings(self.reading, section).body
        points = _LEADING_POINTS.match(body.text)
        self.reading.ledger.use(body)
        flavour = markdown(self.reading.passages.blocks(body.cut(points.end() if points else 0)))
        draft = DetachmentDraft(self.detachment, flavour, self.mode, points[1] if points else title[2])
        self.reading.add(draft, section.head.run)

    def _chapter(self, section: Section) -> None:
        reading, head, key = self.reading, section.head, _key(section)
        if head.kind == "furniture":
            discard_furniture(reading, section)
        elif head.kind == "stratagem":
            self._stratagem(section)
        elif head.kind == "owned" and (owner := head.detail or self.detachment):
            read_owned(reading, section._replace(head=head._replace(detail=owner)), bool(head.cost))
        elif key in PARTS:
            self._open_part(section)
        elif key and reading.has_breaks and not self.is_lost:
            self._rule(section)

    def _stratagem(self, section: Section) -> None:
        if draft := read_stratagem(self.reading, section):
            is_own = self.part == fold(STRATAGEMS) and fold(type_line_parts(draft.type_line)[0]) not in CORE_SCOPES
            owner = self.detachment if is_own else None
            self.reading.add(draft._replace(detachment=owner, mode=self.mode if owner else None), section.head.run)

    def _open_part(self, section: Section) -> None:
        key = _key(section)
        # A chapter's army rules follow the detachments of the one before. Any other part follows a lost heading.
        is_next = self.part == fold(STRATAGEMS) and key != self.part
        if is_next or (key in ARMY_RULE_PARTS and not self.mode):
            self.detachment, self.is_lost = None, bool(self.mode) or key not in ARMY_RULE_PARTS
        self.part = key
        self.reading.ledger.use(section.head.run)
        if self.reading.has_breaks and not self.is_lost:
            self._note(self._free_enhancements(section.body) if key == fold(ENHANCEMENTS) else section.body)

    def _rule(self, section: Section) -> None:
        head = section.head
        if self.part == fold(ENHANCEMENTS) and self.detachment and head.has_text:
            read_owned(self.reading, section._replace(head=head._replace(detail=self.detachment)), True)
        elif self.part == fold(STRATAGEMS) and self.contents and self.contents.has(head.run.text):
            read_rule(self.reading, section, "other")  # a section of its own, after the detachments
        elif kind := self._kind(_key(section)):
            read_rule(self.reading, section, kind, None if kind in ("army", "core") else self.detachment)

    def _kind(self, key: str) -> RuleKind | None:
        if self.part == "stratagems" or not self.part:  # a tooltip, or a page that lost its parts' headings
            return "core" if key in CORE_RULES else "army" if key in ARMY_RULES and not self.part else None
        if self.detachment is None:
            return "army"
        return "detachment" if self.part in DETACHMENT_RULE_PARTS else "other"

    def _free_enhancements(self, body: Run) -> Run:
        """With no cost to show where it ends, a name can share a line with its text. Returns the words above them."""
        lines = body.at_breaks()
        named = [
            (line, end) for line in lines if (end := run_in_name_end(line, around(self.reading.page.text, line.start)))
        ]
        if not named or not self.detachment:
            return body
        for line, end in named:
            head = Head("owned", line.cut(0, end), line.text[:end], detail=self.detachment)
            later = lines[lines.index(line) + 1 :]
            own = list(takewhile(lambda part: part.lead in BULLETS, later))
            read_owned(self.reading, Section(head, self.reading.span(line.cut(end), [line, *own][-1])), True)
        return body.before(named[0][0])

    def _note(self, body: Run) -> None:
        text = STOCK_SENTENCE.sub("", markdown(self.reading.passages.blocks(body)) or "").strip()
        if text and self.detachment and not is_flavour(text, False):
            self.reading.add(FragmentDraft("rule", None, text, self.detachment), body)
