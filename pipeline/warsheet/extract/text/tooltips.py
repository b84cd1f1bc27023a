"""Read the tooltips of a dump, each into one chapter, and have them interpreted."""

import re
from itertools import zip_longest

from warsheet.clean.words import Run
from warsheet.extract.interpret.tooltips import keep_tooltips, tooltip_rules
from warsheet.extract.outline import Box, Chapter, Level
from warsheet.extract.text.chapters import BoxReader
from warsheet.extract.text.faqs import read_ruling
from warsheet.extract.text.landmarks import Stretch, discard_furniture, discard_menu
from warsheet.extract.text.outline import divide
from warsheet.extract.text.outline.position import Clues, PageKind, Stays
from warsheet.extract.text.passages import Passages, Texts, flavoured_texts, rule_texts
from warsheet.extract.text.prose import sentences
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.spans import PROSE
from warsheet.games.aos.headings import UNIVERSAL_TITLE
from warsheet.games.site import KEYWORDS, rule_name_parts
from warsheet.games.wh40k.headings import BEARER_OPENING
from warsheet.model.blocks import markdown
from warsheet.model.drafts import LooseAbilityDraft
from warsheet.names import HOLE

_GOES_ON = re.compile(rf'{re.escape(HOLE)}|\d+[+"] [a-z]')


def read_tooltips(
    reading: DumpReading,
    stretches: list[Stretch],
    read_box: BoxReader,
    follows_card: bool = True,
    on_long_page: bool = False,
) -> list[Box]:
    """Returns the rules that are not kept."""
    game, results = reading.extraction.game, reading.results
    page = PageKind.AOS_TOOLTIPS if game.family == "aos" else PageKind.WH40K_TOOLTIPS
    tooltips = _outline(reading, stretches, Clues(page, reading.ledger, follows_card=follows_card), read_box)
    for tooltip in tooltips:
        if tooltip.title and tooltip.boxes and not tooltip.text:
            results.use(tooltip.place)
    return keep_tooltips((rule for each in tooltips for rule in tooltip_rules(each, game)), results, on_long_page)


def _outline(reading: DumpReading, stretches: list[Stretch], clues: Clues, read_box: BoxReader) -> list[Chapter]:
    tooltips: list[Chapter] = []
    start, *divisions = divide(stretches, clues)
    discard_menu(reading, start.stretch.body)
    is_aos = clues.page is PageKind.AOS_TOOLTIPS
    for (stretch, verdict), following in zip_longest(divisions, divisions[1:]):
        head = stretch.head
        if head.kind == "furniture":
            discard_furniture(reading, stretch)
        elif head.kind == "ruling":
            is_core = bool(tooltips) and tooltips[-1].home == "core"
            read_ruling(reading, stretch, following and following.stretch.head, is_core)
        elif head.kind == "heading":
            level = Level.PLAIN if verdict is Level.PLAIN else Level.UNKNOWN
            tooltips.append(Chapter(head.run.text, level, reading.place(head.run, stretch.body), home=head.home))
            _read_text(reading.passages_of(tooltips[-1].place), stretch, tooltips[-1], is_aos)
        elif is_aos and verdict is Stays.BOX:
            _read_ability_in_rule(reading, stretch, tooltips[-1], read_box)
        else:
            place = reading.place(head.run, stretch.body)
            if draft := read_box(reading.passages_of(place), stretch):
                title = None if verdict is Level.UNKNOWN else ""
                tooltips.append(Chapter(title, Level.PLAIN, place, boxes=[Box(draft, place)]))
    return tooltips


def _read_text(passages: Passages, stretch: Stretch, tooltip: Chapter, is_aos: bool) -> None:
    head, body = stretch
    passages.ledger.use(head.run)
    if tooltip.level is Level.UNKNOWN or not body.text or UNIVERSAL_TITLE.match(head.run.text):
        return
    read = _plain_text if is_aos else {"core": _glossary_entry, "faction": flavoured_texts, None: rule_texts}[head.home]
    flavour, text = passages.once(read, body)
    # Above words that open no sentence, the heading is a link that trafilatura moved, or the last entry of a list.
    if is_aos or (text and PROSE.search(text) and not _GOES_ON.match(text)):
        tooltip.flavour, tooltip.text = flavour, text


def _plain_text(passages: Passages, body: Run) -> Texts:
    return None, markdown(passages.blocks(passages.own(body)))


def _glossary_entry(passages: Passages, body: Run) -> Texts:
    """An enhancement that lost its head can follow it."""
    if bearer := BEARER_OPENING.search(body.text):
        body = body.before(body.cut(0, bearer.end()).at_breaks()[-1])
    return rule_texts(passages, body)


def _read_ability_in_rule(reading: DumpReading, stretch: Stretch, rule: Chapter, read_box: BoxReader) -> None:
    """A rule's text runs on around the boxes that it holds."""
    head, body = stretch
    place, title = reading.place(head.run, body), rule.title or ""
    passages = reading.passages_of(place)
    draft = read_box(passages, Stretch(head, _before_rule_resumes(body, title)))
    if isinstance(draft, LooseAbilityDraft):
        rule.boxes.append(Box(draft, place))
        rest = passages.rest(body)
        if rest.text and draft.box.text and not UNIVERSAL_TITLE.match(title):
            _, more = reading.passages_of(rule.place).once(_plain_text, rest)
            rule.text = "\n\n".join(filter(None, (rule.text, more)))


def _before_rule_resumes(body: Run, heading: str) -> Run:
    """Nothing marks the end of a box without keywords, but an ability does not speak of the rule around it by name."""
    name = f" {rule_name_parts(heading)[1].lower()} "
    effect = body.text.find("Effect:")
    later = sentences(body.cut(effect))[1:] if effect >= 0 and KEYWORDS not in body.text else []
    return next((body.before(sentence) for sentence in later if name in sentence.text), body)
