"""An Age of Sigmar ability's box in a dump: timing bar, name, labelled paragraphs and keywords."""

import re
from collections.abc import Iterator

from warsheet.clean.paragraphs import SENTENCE_END
from warsheet.clean.words import BREAK, BREAKS, SEAM, Run
from warsheet.extract.cards import split_list
from warsheet.extract.text.landmarks import Head, Stretch
from warsheet.extract.text.passages import Passages
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import begins_anew, word_before
from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.aos.headings import ABILITY_LABEL, EXAMPLE_LABEL, TIMING
from warsheet.games.aos.vocabulary import AOS_UNIT_TYPES
from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.games.site import HEADINGS_IN_CAPITALS, KEYWORDS
from warsheet.games.wording import JOINING, is_title
from warsheet.model.drafts import AbilityBox

_TIMING_START = re.compile(r"(?:Once|Reaction|P[Aa]ssive|Your|Any|Enemy|Deployment|Start|End)\b")
_CORNER = re.compile(r" ?(\d{1,2})(?= |$)")
_CAPITALS = r"[‘’]?[A-Z\d](?:[^a-z:.]|\.\.\.){1,80}?"
_NAME = re.compile(rf"({_CAPITALS})(?::| ?(?={ABILITY_LABEL.pattern}))")
_TITLE_NAME = re.compile(r"([A-Z‘’][^.:]{2,60}):")
_BARE_NAME = re.compile(r"(?<![^ ])[‘’]?([A-Z][A-Z’!,&() -]{2,80})(?::| (?=Effect:|Declare:))")
_WORD = rf"(?:(?!EXAMPLE|{KEYWORDS}|{'|'.join(HEADINGS_IN_CAPITALS)})[A-Z’-]){{2,}}+(?![a-z])"
_KEYWORD = rf"{_WORD}(?: (?:{_WORD}|\([^()]{{1,12}}\)))*+(?:\([^()]{{1,12}}\))?"
KEYWORD_LINE = re.compile(
    rf"{KEYWORDS}:? ?((?:(?:{_KEYWORD})(?:, ?| ?(?=[A-Z]{{3}})(?<=\) )|(?<=\))))*+(?:{_KEYWORD})?)"
)
_KNOWN_KEYWORD = re.compile(
    "|".join(sorted({*SHARED_KEYWORDS, *FACTION_KEYWORDS, *AOS_UNIT_TYPES}, key=len, reverse=True))
)
_UNIT_TYPE = re.compile(
    rf"(?:{'|'.join(AOS_UNIT_TYPES).replace(' ', ' ?')})(?:$| ?(?:{'|'.join(ALLIANCES)})| [A-Z]{{3}})"
)
_LONGEST_TRIGGER = 220
_LONGEST_FLAVOUR = 900


def are_a_units(keywords: str) -> bool:
    return any(map(_UNIT_TYPE.match, split_list(keywords)))


def box_heads(run: Run) -> list[Head]:
    timed = list(_timed(run))
    named = {head.run.end for head in timed}
    # A box whose timing was lost is known by its name and the label after its flavour text.
    ends = sorted(named)
    untimed = [
        Head("box", run.cut(*found.span()), EXAMPLE_LABEL.sub("", found[0].rstrip(": ")).strip())
        for found in _BARE_NAME.finditer(run.text)
        if run.start + found.start() + len(found[0].rstrip()) not in named and _is_untimed(run, found, ends)
    ]
    return [*timed, *untimed]


def _is_untimed(run: Run, found: re.Match[str], timed: list[int]) -> bool:
    label = ABILITY_LABEL.search(run.text, found.end(), found.end() + _LONGEST_FLAVOUR)
    if not label or not begins_anew(run, found.start()) or found[0].startswith(KEYWORDS):
        return False
    between = run.text[found.end() : label.start()]
    return ":" not in between and not any(found.start() < end - run.start <= label.start() for end in timed)


def _timed(run: Run) -> Iterator[Head]:
    reached = 0
    for word in _TIMING_START.finditer(run.text):
        start = word.start() - (run.text[word.start() - 1 : word.start()] == "‘")
        timing = TIMING.match(run.text, start) if start >= reached else None
        if timing and (head := _head(run, timing)):
            example = EXAMPLE_LABEL.search(run.text, max(reached, start - 22), start)
            reached = head.run.end - run.start
            start = example.start() if example and example.end() + 1 >= start else _title_start(run, start, head.name)
            yield head._replace(run=run.cut(start, reached))


def _title_start(run: Run, timing: int, name: str | None) -> int:
    """A tooltip has the ability's name above its box too."""
    start = timing - len(name or "") - 1
    is_titled = name and start >= 0 and run.text[start : timing - 1].upper() == name
    return start if is_titled and (begins_anew(run, start) or word_before(run.text, start).isupper()) else timing


def _head(run: Run, timing: re.Match[str]) -> Head | None:
    text, start, end = run.text, timing.start(), timing.end()
    if word_before(text, start) in JOINING and run.gap_before(start) not in BREAKS:
        return None
    end = _trigger_end(run, end) if timing["reaction"] else end
    corner = _CORNER.match(text, end)
    bar_end = corner.end() if corner else end
    after = bar_end + (text[bar_end : bar_end + 1] in (" ", ""))
    is_anew = begins_anew(run, start)
    name = _name(text, after, is_anew)
    is_alone = is_anew and run.gap_after(after - 1) in BREAKS and not text[after : after + 1].islower()
    if not (name or is_alone or ABILITY_LABEL.match(text, after) or TIMING.match(text, after)):
        return None
    head = run.cut(start, name.end() if name else after)
    return Head("box", head, name and name[1].strip(), corner and corner[1], text[start:end])


def _name(text: str, start: int, is_sure: bool) -> re.Match[str] | None:
    """An ability's name: in capitals, or in title case after what `is_sure` to be a timing bar."""
    name = _NAME.match(text, start)
    if name is None and is_sure and (title := _TITLE_NAME.match(text, start)):
        name = (
            title if is_title(title[1]) and not ABILITY_LABEL.match(title[0]) and not TIMING.match(title[0]) else None
        )
    return None if name and (name[1].startswith(KEYWORDS) or TIMING.match(name[1])) else name


def _trigger_end(run: Run, start: int) -> int:
    """A reaction's trigger runs up to the number in the box's corner, or the name in capitals."""
    text = run.text
    colon = text.find(":", start, start + _LONGEST_TRIGGER + 90)
    label = ABILITY_LABEL.search(text, start, colon + 1) if colon > 0 else None
    rest = run.cut(start, label.start() if label else colon if colon > 0 else start + _LONGEST_TRIGGER)
    lines = rest.at_breaks()
    capitals = re.search(r"(?<![^ ])[^a-z]+$", rest.text)
    if capitals is None or SENTENCE_END.search(rest.text, 0, max(0, capitals.start() - 2)):
        return lines[0].end - run.start if lines else start
    name = rest.cut(capitals.start())
    marked = [line for line in name.at_breaks() if line.lead in BREAKS]
    if word_before(rest.text, capitals.start()) in JOINING and not (
        marked and marked[0].start == name.start and name.lead != SEAM
    ):
        is_parted = marked and marked[0].start > name.start  # "…for this HERO", and then the name
        name = marked[0] if is_parted else name.cut(_keyword_length(name.text, text))
    return rest.before(name).end - run.start


def _keyword_length(words: str, page: str) -> int:
    """A keyword that ran into the next word is a known one, or stands alone elsewhere."""
    if known := _KNOWN_KEYWORD.match(words):
        return known.end()
    first = words.partition(" ")[0]
    return next((end for end in range(len(first) - 2, 3, -1) if f" {first[:end]} " in page), len(first))


def read_box(reading: DumpReading, stretch: Stretch) -> tuple[AbilityBox, Run]:
    return ability_box(reading.passages, stretch)


def ability_box(passages: Passages, stretch: Stretch) -> tuple[AbilityBox, Run]:
    """The box, and the words after it."""
    head, body = stretch
    passages.ledger.use(head.run)
    flavour, text, keywords, end = passages.once(_contents, body)
    return AbilityBox(head.name, head.detail, flavour, text, keywords, head.cost), body.cut(end)


def _contents(passages: Passages, body: Run) -> tuple[str | None, str | None, tuple[str, ...], int]:
    """The flavour text, the rules text, the keywords, and where they end."""
    line = KEYWORD_LINE.search(body.text)
    line = line if line and line[1] and not are_a_units(line[1]) and not line[1].startswith(ALLIANCES) else None
    own, end = body.cut(0, line and line.start()), len(body.text)
    keywords: tuple[str, ...] = ()
    if line:
        listed = body.cut(line.start(1), line.end())
        gaps = (gap.start() for gap in BREAK.finditer(listed.marked) if listed.text[gap.start() - 1] != ",")
        listed = listed.cut(0, next(gaps, None))
        keywords, end = split_list(listed.text), listed.end - body.start
        passages.ledger.use(body.cut(line.start(), end))
    label = ABILITY_LABEL.search(own.text, 0, _LONGEST_FLAVOUR)
    if label is None and line is None:
        return None, None, (), 0
    if label is None:
        return " ".join(block.text for block in passages.blocks(own)) or None, None, keywords, end
    flavour = " ".join(block.text for block in passages.blocks(own.cut(0, label.start())))
    rules = own.cut(label.start())
    text = passages.labelled(rules if line else passages.own(rules, tight=True), ABILITY_LABEL)
    return flavour or None, text, keywords, end
