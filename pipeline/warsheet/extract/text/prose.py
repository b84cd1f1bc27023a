"""Tell rules text from flavour text and from what is not the rule's at all, where no italics or boxes do."""

import re
from functools import lru_cache
from itertools import takewhile

from warsheet.clean.paragraphs import SENTENCE_END, is_closed, split_paragraphs
from warsheet.clean.words import BREAKS, BULLETS, CELL, LOST, Run, run_of
from warsheet.games.furniture import find_foreign
from warsheet.games.wh40k.headings import BEARER_OPENING, TRIGGERED_RULE
from warsheet.games.wording import GAME_WORD, RULE_OPENERS, RULES_WORD, is_title
from warsheet.model.blocks import Block, markdown
from warsheet.names import HOLE

_RULES_ONLY = re.compile(
    r'\d"|\dCP|\d\+|\b\d?D[36]\b|\b(?:[A-Z]{4,}|your army|Army Faction|Each time|rolls? of|re-roll|models? only)\b'
)
_RULES_MOSTLY = re.compile(
    r"\b(?:(?:this|that|your|each|a|enemy) (?:unit|model)|[Tt]he bearer’s|characteristics?|phase|battle round|models"
    r"|Stratagems?|markers?)\b"
)
_HEADED = re.compile(r"([A-Z][a-z’-]+)(?: (?:of|the|and|to|in))* [A-Z][a-z]+(?: [A-Z][a-z]+)* [a-z]")
_LABEL = re.compile(r"[A-Z][\w’ ]{2,20}: ")
_LONGEST_COPY = 12  # paragraphs
_SHORTEST_STORY = 10  # words
_LONGEST_BEARER = 80
_BARE_NUMBER = re.compile(r"(?<!\S)\d+(?!\S)")
_FEWEST_WORDS = 4
_WORDS_TO_A_TERM = 7


def sentences(run: Run) -> list[Run]:
    return run.split([end.end() for end in SENTENCE_END.finditer(run.text)])


def split_flavour(blocks: list[Block], usual: bool = False, run_on: bool = False) -> tuple[str | None, str | None]:
    """The flavour text, if the first paragraph is not in the rules' language, and the rules text.

    Where flavour text is `usual`, one word that is also plain English does not rule it out, and no break need follow.
    Nor need one where the text is `run_on`.
    """
    if not blocks or blocks[0].kind != "prose":
        return None, markdown(blocks)
    if len(blocks) > 1 and (usual or blocks[1].kind != "item") and is_flavour(blocks[0].text, usual):
        return blocks[0].text, markdown(blocks[1:])
    if (usual or run_on) and (end := _flavour_end(blocks[0].text)):
        return blocks[0].text[:end], markdown([Block("prose", blocks[0].text[end + 1 :]), *blocks[1:]])
    return None, markdown(blocks)


def split_at_bearer(blocks: list[Block]) -> tuple[str | None, str | None]:
    """The flavour text and the rules text of an enhancement, which opens by saying who may bear it."""
    for number, block in enumerate(blocks[:2]):
        found = BEARER_OPENING.search(block.text) if block.kind == "prose" else None
        start = sentences(run_of(block.text[: found.end()].rstrip()))[-1].start if found else 0
        if found and (number or start) and found.start() - start < _LONGEST_BEARER:
            flavour = " ".join((*(above.text for above in blocks[:number]), block.text[:start])).strip()
            if not _RULES_ONLY.search(flavour):
                return flavour, markdown([block._replace(text=block.text[start:]), *blocks[number + 1 :]])
    return split_flavour(blocks, usual=True)


@lru_cache(maxsize=4096)
def is_flavour(text: str, usual: bool) -> bool:
    is_rules = text.endswith(":") or HOLE in text or _RULES_ONLY.search(text)
    return not is_rules and len(_RULES_MOSTLY.findall(text)) <= usual


def _flavour_end(text: str) -> int:
    """The end of the opening sentences that hold no word of the rules, if a sentence that does follows."""
    end = 0
    for sentence in sentences(run_of(text)):
        if not is_flavour(sentence.text, False) or sentence.text.startswith("The bearer"):
            return end
        end = sentence.end
    return 0


def own_end(marked: str, tight: bool) -> int:
    """Where a rule's own text ends. A `tight` rule has no headed parts, so a heading of any kind ends it too."""
    before, lost, _ = marked.partition(f"{HOLE}{LOST}")  # what follows may be another rule's
    run = run_of(before + HOLE if lost else marked)
    parts = sentences(run) if tight or find_foreign(run.text) else []
    for number, sentence in enumerate(parts):
        if foreign := find_foreign(sentence.text):
            lines = [line for line in sentence.at_breaks() if line.start <= sentence.start + foreign.start()]
            run = run.cut(0, lines[-1].start)
            break
        if tight and number and _starts_with_heading(sentence) and not is_flavour(run.text[: sentence.start], True):
            run = run.cut(0, sentence.start)
            break
    own = _above_lost_heading(split_paragraphs(run), tight)
    kept = len(own)
    for number in range(len(own) - 1, 0, -1):
        if not _says_nothing(own[number]):
            break
        is_announced = own[number - 1].text.endswith(":") or not is_closed(own[number - 1].text)
        if not is_announced or (kept == number + 1 and not any(map(str.isalnum, own[number].text))):
            kept = number
    return own[kept - 1].end if own else 0


def _above_lost_heading(paragraphs: list[Run], tight: bool) -> list[Run]:
    """A story that follows rules text with no subheading opens something else, whose heading is lost.

    What stands between a `tight` rule's last sure paragraph and that story can be either's, and is left out too.
    """
    first = next((n for n, paragraph in enumerate(paragraphs) if not is_flavour(paragraph.text, True)), len(paragraphs))
    loose = None
    for number in range(first + 1, len(paragraphs)):
        above, paragraph = paragraphs[number - 1], paragraphs[number]
        said = {earlier.text for earlier in paragraphs[max(0, number - _LONGEST_COPY) : number - 1]}
        is_announced = above.text.endswith(":") or is_title(above.text)
        if is_announced or paragraph.lead in BULLETS or CELL in paragraph.marked or _LABEL.match(paragraph.text):
            continue
        loose = loose or number
        is_after_copy = above.text in said and paragraph.text not in said  # trafilatura prints a rule's end twice
        if _is_story(paragraph.text) or (tight and (is_after_copy or _opens_with_story(paragraph))):
            return paragraphs[: loose if tight else number]
    return paragraphs


def _is_story(text: str) -> bool:
    """Whether these words are background, with nothing of the game in them."""
    is_long = text.count(" ") >= _SHORTEST_STORY and text[0].isupper()
    return is_long and is_flavour(text, False) and not (RULES_WORD.search(text) or _is_terse(text))


def _opens_with_story(paragraph: Run) -> bool:
    """Whether a paragraph starts with background. trafilatura can print that and the rules in one."""
    return any(_is_story(sentence.text) for sentence in sentences(paragraph)[:2])


def _is_terse(text: str) -> bool:
    return len(GAME_WORD.findall(text)) * _WORDS_TO_A_TERM >= text.count(" ") > 0


def split_story(blocks: list[Block]) -> tuple[str | None, str | None]:
    """The flavour text and the rules text of a section that can be all story, of several paragraphs."""
    story = list(takewhile(_is_free_of_rules, blocks))
    return markdown(story), markdown(blocks[len(story) :])


def _is_free_of_rules(block: Block) -> bool:
    is_long = block.kind == "prose" and block.text.count(" ") >= _SHORTEST_STORY
    return is_long and is_flavour(block.text, True)


def _starts_with_heading(sentence: Run) -> bool:
    """Whether a tooltip's heading opens the sentence with no break after it: "Hatchway Doors bar the way"."""
    headed = _HEADED.match(sentence.text)
    is_headed = bool(headed and headed[1] not in RULE_OPENERS and sentence.lead not in BREAKS)
    return (is_headed and is_flavour(sentence.text, False)) or bool(TRIGGERED_RULE.match(sentence.text))


def _says_nothing(paragraph: Run) -> bool:
    """Whether it is a heading, a few loose words, or says nothing of the game."""
    text, spaces = paragraph.text, paragraph.text.count(" ")
    if paragraph.lead in BULLETS or CELL in paragraph.marked or text[0].islower():
        return False
    is_terse = _is_terse(text)
    is_loose = spaces < _FEWEST_WORDS and not is_closed(text) and not is_terse
    telling = text if is_closed(text) else _BARE_NUMBER.sub("", text)  # "Page 1 of 2"
    return is_title(text) or is_loose or not (RULES_WORD.search(telling) or is_terse)
