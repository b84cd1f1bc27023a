"""Cut the text of a card's section into named abilities."""

import re

from warsheet.clean.paragraphs import is_closed, split_paragraphs
from warsheet.clean.words import BOLD, BREAK, BREAKS, BULLETS, CELL, SEAM, Run, around
from warsheet.extract.sections import PrintedAbility
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import known_prefix, title_ends, title_starts, word_at, word_before
from warsheet.games.wh40k.headings import ABILITY_SECTIONS, REMARKS, SHARED_ABILITIES
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_ABILITIES
from warsheet.games.wording import JOINING, OPENERS, RULE_OPENERS, is_title
from warsheet.model.blocks import Block
from warsheet.model.drafts import AbilityDraft, DatasheetDraft
from warsheet.names import HOLE, SMALL_WORDS, fold, stem

SHARED_LABEL = re.compile(r"(CORE ABILITIES|ARMY RULES|(?:CORE|FACTION|Core|Faction)(?=:)):? ?")
_CORE = re.compile(
    rf"(?i:{'|'.join(name.replace(' ', ' ?') for name in CORE_ABILITIES)})(?![a-z])"
    r'(?: ?(?:\d?D\d(?:\+\d{1,2})?|\d{1,2}[+"]?)(?![a-z]))?\*{0,2}(?: \([^()]{1,60}\)(?!:))?'
)
_COLON = re.compile(r":(?: |$)")
_WORD_START = re.compile(r"(?<![^ ])[^ (]")
_BRACKETS = re.compile(r" ?\([^()]*\)")
_ANNOUNCES_LIST = re.compile(r"\b(?:below|following|follows)\b|:$")
_LONGEST_NAME = 100
_LONGEST_NAME_WORDS = 12
_LONGEST_SENTENCE_CASE_NAME = 4


def shared_abilities(reading: DumpReading, body: Run) -> tuple[list[PrintedAbility], Run]:
    """The core and faction abilities that these words open with, and the words after them."""
    found = []
    while label := SHARED_LABEL.match(body.text):
        is_core = SHARED_ABILITIES[label[1].upper()] == "core"
        names, rest = [], body.cut(label.end())
        while end := _shared_end(reading, rest, is_core):
            names.append(rest.text[:end].rstrip(","))
            more = rest.text.startswith(",", end) or rest.text[end - 1] == ","
            rest = rest.cut(end + rest.text.startswith(",", end))
            if not more:
                break
        reading.ledger.use(body.before(rest) if rest.text else body)
        found += [PrintedAbility(label[1].upper(), [Block("prose", ", ".join(names))])] * bool(names)
        body = rest
    return found, body


def _shared_end(reading: DumpReading, run: Run, is_core: bool) -> int | None:
    """Where one name ends: by the vocabulary, at a comma or a break, or as the page's own tooltip spells it."""
    text = run.text
    if not text or SHARED_LABEL.match(text) or run.lead in BULLETS:
        return None
    if is_core and (core := _CORE.match(text)):
        return core.end()
    stops = (BREAK.search(run.marked), re.search(",", text), SHARED_LABEL.search(text))
    line = run.cut(0, min((stop.start() for stop in stops if stop), default=None))
    known = known_prefix(text, 0, ARMY_RULES)
    if (
        is_title(line.text)
        and line.text.count("(") == line.text.count(")")
        and ":" not in text[len(line.text) : len(line.text) + 1]
    ):
        return max(len(line.text), known or 0)
    page = around(reading.page.text, line.start)
    repeated = (end for end in reversed(title_ends(text, 0)) if page.count(f"{text[:end]} ") > 1)
    return known or next((end for end in repeated if word_before(text, end + 1) not in JOINING), None)


def named_abilities(reading: DumpReading, body: Run, heading: str, has_headings: bool = True) -> list[PrintedAbility]:
    """A section's abilities. Text before the first name, or a list that nothing announces, is one with no name.

    Unless the card `has_headings`, a later paragraph may be another section's, and is left to be reported.
    """
    names = _names(body)
    found = _with_text(reading, None, body.cut(0, names[0][0] if names else None), heading)
    for (start, end), following in zip(names, [*names[1:], None], strict=False):
        reading.ledger.use(body.cut(start, end + 1))
        text = body.cut(end + 1, following[0] if following else None)
        sure = text if has_headings else _sure_part(text)
        found += _with_text(reading, body.text[start:end], sure, heading)
        if sure.end < text.end:
            found[-1].blocks.append(Block("prose", HOLE))
    return found


def _sure_part(text: Run) -> Run:
    """A text's first paragraph, and the bullets and remarks below it."""
    later = (part for part in split_paragraphs(text)[1:] if not (part.lead in BULLETS or part.text.startswith(REMARKS)))
    other = next(later, None)
    return text.before(other) if other else text


def _with_text(reading: DumpReading, name: str | None, text: Run, heading: str) -> list[PrintedAbility]:
    """An ability, and any list after it that it does not announce: trafilatura can drop the paragraph that did."""
    blocks = reading.passages.blocks(reading.passages.own(text)) if text.text else []
    first = next((n for n, block in enumerate(blocks) if block.kind == "item"), 0)
    if name and first and heading in ABILITY_SECTIONS and not _ANNOUNCES_LIST.search(blocks[first - 1].text):
        return [PrintedAbility(name, blocks[:first]), PrintedAbility(None, blocks[first:])]
    return [PrintedAbility(name, blocks)] if name or blocks else []


def _names(body: Run) -> list[tuple[int, int]]:
    """Where each ability's name starts and ends."""
    names: list[tuple[int, int]] = []
    reached = 0
    in_list = False  # of headed parts of one ability, where no bullets show that
    for colon in _COLON.finditer(body.text):
        start = _name_start(body, reached, colon.start())
        if start is not None and body.gap_before(start) not in BULLETS:
            is_next = in_list and body.gap_before(start) != BOLD and _lists_on(body, names[-1][1], start, colon.start())
            in_list = is_next or (bool(names) and _is_announced(body, names[-1], start, colon.start()))
            if not in_list:
                names.append((start, colon.start()))
        reached = colon.end()
    return names


def _is_announced(body: Run, ability: tuple[int, int], start: int, end: int) -> bool:
    """Whether an ability announces this name as its part: by a colon, or as "Battle Orders" does "Hasty Order"."""
    name, above = body.text[slice(*ability)], body.text[ability[1] : start]
    is_akin = stem(body.text[start:end].rpartition(" ")[2]) == stem(name.rpartition(" ")[2]) and not name.endswith(")")
    return above.endswith(": ") or (is_akin and " below" in above)


def _lists_on(body: Run, ability: int, start: int, end: int) -> bool:
    """Whether this name is the second of an ability's parts. One with a tag, such as "(Aura)", is no part."""
    return len(_COLON.findall(body.text, ability + 1, start)) < 3 and body.text[end - 1] != ")"


def _name_start(body: Run, earliest: int, end: int) -> int | None:
    text = body.text
    earliest = max(earliest, end - _LONGEST_NAME)
    starts = [word.start() for word in _WORD_START.finditer(text, earliest, end) if not word[0].islower()]
    for start in reversed(starts):
        name = text[start:end]
        if name.count(")") <= name.count("(") and _is_anew(body.gap_before(start), word_before(text, start)):
            is_bold = body.gap_before(start) == BOLD and name not in REMARKS
            if is_bold or len(name.split()) <= _LONGEST_NAME_WORDS:
                return start if (is_bold or _is_name(name)) and CELL not in body.marked[start:end] else None
            break
    return _after_open_sentence(body, earliest, end)


def _is_anew(gap: str, before: str) -> bool:
    """Whether a name can start after this word and gap. One can hold an exclamation mark, or be "McRae"."""
    if not before or (is_closed(before) and not (before.endswith("!") and gap not in BREAKS and is_title(before))):
        return True
    is_in_word = gap == SEAM and before[0].isupper() and before[-1].islower() and len(before) < 4
    return gap in BREAKS and before not in JOINING and not is_in_word


def _after_open_sentence(body: Run, earliest: int, end: int) -> int | None:
    """Where a name starts, if the ability before it lacks its full stop."""
    start = min((start for start in title_starts(body, end) if start >= earliest), default=end)
    name, before = body.text[start:end], word_before(body.text, start)
    is_named = before.islower() and before not in JOINING and " " in name and not name.isupper()
    return start if is_named and word_at(body.text, end + 2) in OPENERS and _is_name(name) else None


def _is_name(text: str) -> bool:
    """Whether these words are in title case, or very few. "Roll one D6: on a 2+" is a sentence."""
    words = _BRACKETS.sub("", text).split()
    if (
        not words
        or text in REMARKS
        or words[-1] in ("D6", "D3", "2D6")
        or (not any(map(str.isalpha, words[0])) and len(words) == 1)
    ):
        return False
    lower = sum(word[0].islower() and word not in SMALL_WORDS for word in words)
    if lower and words[0] in RULE_OPENERS - {"The", "A"}:
        return False
    return lower * 3 <= len(words) or len(words) <= _LONGEST_SENTENCE_CASE_NAME


def with_wargear_marked(draft: DatasheetDraft) -> tuple[AbilityDraft, ...] | None:
    """The abilities, with as wargear those that have a bearer and are carried. 11th edition has only an icon."""
    carried = fold(" ".join((*(draft.loadouts or ()), *(line.text for line in draft.options or ()))))

    def is_wargear(ability: AbilityDraft) -> bool:
        has_bearer = ability.kind == "unit" and "bearer" in (ability.text or "")
        return has_bearer and bool(ability.name) and fold(ability.name or "") in carried

    return draft.abilities and tuple(a._replace(kind="wargear") if is_wargear(a) else a for a in draft.abilities)
