"""The rules that follow a 40k card in a dump: stratagems, detachment rules, enhancements and the glossary."""

import re

from warsheet.clean.ledger import CLUTTER, REPEAT, Ledger
from warsheet.extract.extraction import Extraction
from warsheet.extract.listed import Listed
from warsheet.extract.text.prose import is_flavour, split_flavour
from warsheet.games.site import RULE_NUMBER, rule_name_parts
from warsheet.games.wh40k.headings import DETACHMENT_LINE, STRATAGEM_LABEL
from warsheet.games.wh40k.naming import boarding_name, enhancement_name_parts
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_RULES
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import DetachmentDraft, EnhancementDraft, FragmentDraft, RuleDraft, StratagemDraft
from warsheet.model.wh40k import Mode, RuleKind
from warsheet.names import excerpt, fold

_PRICED = re.compile(r"(.{0,70}?) ?(\d{1,3}) ?pts")
_DETACHMENT_POINTS = re.compile(r"(.{0,70}?) ?(\d) ?DP")
_OF_A_BEARER = re.compile(r"\bbearer\b|\bmodels? only\b")
# A faction page's own headings.
_PARTS = {"detachmentrule": "detachment", "detachmentrules": "detachment", "enhancements": "enhancement",
          "stratagems": "", "armyrules": "army", "armyrule": "army"}  # fmt: skip
RULINGS = ("errata", "erratashow", "faq", "faqshow")  # "Show" is the button beside the heading
_ASIDES = (*RULINGS, "books", "introduction", "crusaderules")
_RULING_LINE = re.compile(r", | [-–] |^[QA]:|^Show$")
_BOARDING_OPENINGS = ("musteringaboardingpatrol", "armyrule", "detachmentrule")
_SHORTEST_INTRODUCTION = 200
_BODY = ("prose", "item", "row")
_SUBHEADINGS = ("desperateescapetests",)


def has_body(blocks: list[Block], position: int) -> bool:
    """Whether a stratagem's header starts the whole rule, and is not just its entry in a list."""
    body = blocks[position + 1 : position + 3]
    return bool(body) and body[0].kind != "stratagem" and any(STRATAGEM_LABEL.match(block.text) for block in body)


class RuleReader:
    """Reads one rule after another. It remembers the detachment and part of a faction page that it is in."""

    def __init__(self, extraction: Extraction, ledger: Ledger, listed: list[Listed], army_rules: set[str]) -> None:
        self.extraction = extraction
        self.ledger = ledger
        self.listed = {fold(entry.mention.name): entry.field for entry in listed if entry.field != "stratagems"}
        self.army_rules = ARMY_RULES | army_rules
        self.blocks: list[Block] = []
        self.detachment: str | None = None
        self.part = ""
        self.mode: Mode | None = None
        self.ordinary: set[str] = set()  # the detachments above the Boarding Actions section

    def read(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        position = 0
        while position < len(blocks):
            if blocks[position].kind in ("break", "index"):
                position += 1
                continue
            found = self._stratagem(position) or self._page_heading(position) or self._owned_rule(position)
            position = found or self._rule(position) or self._unknown(position)

    def _text(self, position: int) -> str:
        return self.blocks[position].text if position < len(self.blocks) else ""

    def _heading(self, position: int) -> str:
        """A short line, folded. A question stands for the FAQ heading that a dump can lose."""
        block = self.blocks[position]
        return "faq" if block.text.startswith("Q:") else fold(block.text) if block.kind == "label" else ""

    def _take(self, start: int, end: int) -> int:
        self.ledger.use(self.blocks[start:end])
        return end

    def _unknown(self, start: int) -> int:
        self.ledger.reject([self.blocks[start]])
        return start + 1

    def _stratagem(self, start: int) -> int | None:
        head = self.blocks[start]
        if head.kind != "stratagem":
            return None
        end = self._body_end(start + 1, subheadings=False) if has_body(self.blocks, start) else start + 1
        # Where a faction page lost its headings, the next detachment's flavour text follows the last stratagem.
        end = next((at for at in range(start + 3, end) if self._is_introduction(at)), end)
        body = self.blocks[start + 1 : end]
        flavour = body.pop(0).text if body and not STRATAGEM_LABEL.match(body[0].text) else None
        draft = StratagemDraft(head.text, head.cells[0], head.cells[1], flavour, markdown(body))
        self.extraction.add(draft, head.line)
        return self._take(start, end)

    def _is_introduction(self, position: int) -> bool:
        text = self._text(position)
        is_apart = self._text(position - 1).endswith(".") and ":" not in text[:20]
        return is_apart and len(text) > _SHORTEST_INTRODUCTION and is_flavour(text, usual=True)

    def _page_heading(self, start: int) -> int | None:
        block, key = self.blocks[start], self._heading(start)
        if key in _PARTS and not self.listed:
            self.part = _PARTS[key]
            return self._take(start, start + 1)
        if key == "boardingactions" and self.ordinary:
            self.mode, self.part = "boarding-actions", ""
            return self._take(start, start + 1)
        if key in _ASIDES:
            return self._aside(start, key)
        end = self._detachment_head(start)
        if end is None:
            return None
        head = self.blocks[start:end]
        title = " ".join(block.text for block in head if block.kind != "prose")
        priced = _DETACHMENT_POINTS.match(title)
        name, points = priced.groups() if priced else (head[0].text, None)
        self.detachment, self.part = boarding_name(name, self.ordinary) if self.mode else name, "opening"
        self.ordinary.update(() if self.mode else [name])
        flavour = markdown(block for block in head if block.kind == "prose")
        self.extraction.add(DetachmentDraft(self.detachment, flavour, self.mode, points), block.line)
        return self._take(start, end)

    def _detachment_head(self, start: int) -> int | None:
        """A detachment's name is known by the heading "Detachment Rule" below it. Returns where that is.

        In Boarding Actions other rules stand between the two, so there a name can only follow the stratagems above.
        """
        if self.blocks[start].kind != "label" or self.listed or (self.mode and self.part):
            return None
        openings = _BOARDING_OPENINGS if self.mode else ("detachmentrule", "detachmentrules")
        for position in range(start + 1, min(start + 4, len(self.blocks))):
            block = self.blocks[position]
            if self._heading(position) in openings and not block.text.isupper():
                return position
            if block.kind != "prose" and not block.text.isupper():
                break
        return None

    def _aside(self, start: int, key: str) -> int:
        """Errata quote rules that the page has already applied; Crusade rules are not covered."""
        end = start + 1
        while end < len(self.blocks):
            if key == "crusaderules":
                if self._heading(end) == "boardingactions":
                    break
            elif self._is_part(end) or (key in RULINGS and self._ends_rulings(end)):
                break
            end += 1
        for block in self.blocks[start:end]:
            self.ledger.discard(block, CLUTTER, "not-covered")
        self.extraction.report(
            "skipped", f"the section {excerpt(self._text(start))} is not covered", self.blocks[start].line
        )
        return end

    def _is_part(self, position: int) -> bool:
        is_stratagem = self.blocks[position].kind == "stratagem"
        return is_stratagem or self._heading(position) in _PARTS or bool(self._detachment_head(position))

    def _ends_rulings(self, position: int) -> bool:
        """In 11th edition they follow any rule or tooltip, so the next one starts after them with no other sign."""
        block, before = self.blocks[position], self._text(position - 1)
        if block.kind == "index" or self._owned_head(position):
            return True
        if block.kind != "label" or before in ("Q:", "A:") or fold(before) in RULINGS:
            return False
        is_placed = self.listed or self.part
        return bool(self._kind(block.text) or (is_placed and not _RULING_LINE.search(block.text)))

    def _owned_head(self, start: int) -> tuple[str | None, str | None, str | None, int] | None:
        """The name, cost and detachment above an enhancement or detachment rule, and where its text starts."""
        if self.blocks[start].kind not in ("label", "item", "row"):
            return None
        name, cost, end = self._text(start), None, start + 1
        if nameless := DETACHMENT_LINE.fullmatch(name):
            return (None, None, nameless[1], end) if self.blocks[start].kind == "label" else None
        if name.endswith("pts") and (priced := _PRICED.fullmatch(name)) and priced[1] and priced[1][-1] != "o":
            name, cost = priced[1], priced[2]
        elif self._text(end).endswith("pts") and (priced := _PRICED.fullmatch(self._text(end))) and not priced[1]:
            cost, end = priced[2], end + 1
        owner = DETACHMENT_LINE.fullmatch(self._text(end))
        if owner and not name.endswith(".") and (cost or self._can_name(start, end + 1)):
            return name, cost, owner[1], end + 1
        is_free = self.mode and self.blocks[start].kind == "label" and self._text(end).endswith(".")
        return (name, cost, self.detachment, end) if (cost or is_free) and self.part == "enhancement" else None

    def _can_name(self, start: int, body: int) -> bool:
        """An enhancement can lose its name, and then whatever line ended the rule before stands in its place."""
        if self.blocks[start].kind != "label":
            return False
        text = " ".join(block.text for block in self.blocks[body : body + 2])
        return fold(self._text(start)) in self.listed or not (self.listed and _OF_A_BEARER.search(text))

    def _owned_rule(self, start: int) -> int | None:
        head = self._owned_head(start)
        if head is None:
            return None
        heading, cost, detachment, body = head
        name, upgrade = enhancement_name_parts(heading) if heading else (None, None)
        field = self.listed.get(fold(name or ""))
        opening = " ".join(block.text for block in self.blocks[body : body + 2])
        is_listed = field == "enhancements" or (self.mode and self.part == "enhancement")
        is_enhancement = cost or is_listed or (field is None and _OF_A_BEARER.search(opening))
        end = self._body_end(body, subheadings=not is_enhancement)
        flavour, text = split_flavour(self.blocks[body:end], usual=True)
        line = self.blocks[start].line
        if name is None:
            kind = FragmentDraft("enhancement" if is_enhancement else "rule", flavour, text, detachment)
            self.extraction.add(kind, line)
        elif is_enhancement:
            self.extraction.add(EnhancementDraft(name, cost, detachment, flavour, text, upgrade), line)
        else:
            self.extraction.add(RuleDraft(name, "detachment", flavour, text, detachment), line)
        return self._take(start, end)

    def _kind(self, heading: str) -> RuleKind | None:
        number, name = rule_name_parts(heading)
        if fold(name) in self.army_rules:
            return "army"
        return "core" if fold(name) in CORE_RULES or RULE_NUMBER.fullmatch(number or "") else None

    def _rule(self, start: int) -> int | None:
        head = self.blocks[start]
        if head.kind != "label" or len(head.text) < 3 or not fold(head.text):
            return None
        body = start + 1
        if fold(self._text(body)) == fold(head.text):  # "Feel No Pain", then "FEEL NO PAIN"
            self.ledger.discard(self.blocks[body], REPEAT, "repeated-heading")
            body += 1
        if body == len(self.blocks) or self.blocks[body].kind != "prose":
            return None
        kind = self._kind(head.text) or "other"
        is_boarding = bool(self.mode and self.part)
        if self.detachment and (self.part == "enhancement" or (is_boarding and self.part != "detachment")):
            kind = "other"
        elif self.part == "detachment" and self.detachment:
            kind = "detachment"
        elif kind == "other" and (
            self.part == "army" or "your Army Faction is" in self._text(body) + self._text(body + 1)
        ):
            kind = "army"
        if kind == "other" and not is_boarding and not self._is_mentioned(head.text, start):
            return None
        end = self._body_end(body, subheadings=kind in ("army", "detachment"))
        flavour, text = split_flavour(self.blocks[body:end])
        detachment = self.detachment if kind == "detachment" or is_boarding else None
        self.extraction.add(RuleDraft(head.text, kind, flavour, text, detachment), head.line)
        self.ledger.use([head])
        return self._take(body, end)

    def _is_mentioned(self, heading: str, start: int) -> bool:
        """A tooltip exists because another rule names it. This keeps any headed paragraph from becoming a rule."""
        nearby = self.blocks[max(0, start - 200) : start + 200]
        heading = heading.lower().rstrip("s")
        return any(heading in block.text.lower() for block in nearby if block.kind == "prose")

    def _body_end(self, start: int, subheadings: bool) -> int:
        end = start
        while end < len(self.blocks):
            block = self.blocks[end]
            if block.text.startswith("Q:") or (block.kind != "prose" and self._owned_head(end)):
                break
            if block.kind not in _BODY and not (block.kind == "label" and self._is_inside(end, subheadings)):
                break
            end += 1
        return end

    def _is_inside(self, position: int, subheadings: bool) -> bool:
        """Whether a short line is a subheading, a table cell or a list entry of the rule above."""
        text = self._text(position)
        key = fold(text)
        if key in _SUBHEADINGS or not key or (text.isupper() and self.blocks[position - 1].text.endswith("below.")):
            return True
        if self._kind(text) or key in _PARTS or key in _ASIDES or self._detachment_head(position):
            return False
        return subheadings or self.blocks[position - 1].text.endswith(":")
