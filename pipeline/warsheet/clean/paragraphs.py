"""A rule's words as paragraphs, lists and tables. A break counts only where the words can end."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

from warsheet.clean.holes import mark_holes
from warsheet.clean.words import BLANK, BOLD, BREAK, BULLETS, CELL, FIRM_BREAKS, LINE, LOST, SEAM, Run
from warsheet.games.keywords import FACTION_KEYWORDS
from warsheet.games.wording import JOINING, OPENERS, is_title
from warsheet.model.blocks import Block
from warsheet.names import HOLE, SMALL_WORDS

SENTENCE_END = re.compile(r"[.!?](?<!\be\.g.)(?<!\bi\.e.)[’)\"*]{0,2}(?= [^a-z]|$)")
_CLOSED = re.compile(r"[.!?:][’)\"*]{0,2}$")
_CAPITALS = re.compile(r"[A-Z][A-Z’ -]{7,}")
# A page holds a hidden copy of the faction keyword for each filter setting: ORKSORKSORKS.
# Other words need more copies, as THE FOE FORESEEN and DAKKA DAKKA DAKKA are names.
_COPIES = re.compile(
    rf"({'|'.join(FACTION_KEYWORDS)})(?: ?\1)++|\b([A-Z][A-Z’ -]{{2,30}}?[A-Z])(?:\2{{2,}}+|(?: \2){{3,}}+)"
    r"|\b([A-Z’-]{2,20} [A-Z’-]{2,20})(?: \3){2}"
)
_KEYWORD_GOES_ON = re.compile(r"[A-Z]{2} [A-Z’-]{2,}+(?!:)")
_AFTER_KEYWORD = re.compile(r"(?:unit|model)s?\b|or ")
_BEARER_ONLY = re.compile(r"models? only\b")
_ANNOUNCES = re.compile(r"(?::|\b(?:below|table)\b[^.]{0,60}\.)$")
_SHOWN_BELOW = "as shown below."  # at a text's end, a picture was lost
_NEVER_LAST = (SMALL_WORDS - {"in", "on"}) | {"excluding", "friendly", "your"}
_SHORTEST_REPEAT = 20
_MOST_COMPARED = 30


class Paragraph(NamedTuple):
    block: Block
    start: int
    end: int
    repeats: int | None = None  # where its first copy starts


def without_copies(text: str) -> str:
    """The text with each run of a keyword's hidden copies cut to one."""
    return _CAPITALS.sub(lambda run: _COPIES.sub(r"\1\2\3", run[0]), text)


def is_closed(text: str) -> bool:
    return bool(_CLOSED.search(text[-3:]))


def paragraphs(run: Run, echoes: bool) -> list[Paragraph]:
    """A text's paragraphs, with places counted from the run's start. With `echoes`, the dump prints some twice."""
    found: list[Paragraph] = []
    own = split_paragraphs(run._replace(start=0))
    outermost = min((BULLETS.index(part.lead) for part in own if part.lead in BULLETS), default=0)
    for part in own:
        if part.lead == LOST and found and _ANNOUNCES.search(found[-1].block.text[-80:]):
            found.append(Paragraph(Block("prose", HOLE), part.start, part.start))
        found.append(Paragraph(_block(part, outermost), part.start, part.end))
    if found and found[-1].block.text.endswith(_SHOWN_BELOW):
        found.append(Paragraph(Block("prose", HOLE), found[-1].end, found[-1].end))
    return _with_repeats_marked(_with_strays_placed(found), echoes)


def split_paragraphs(run: Run) -> list[Run]:
    parts = run.split([gap.start() for gap in BREAK.finditer(run.marked) if gap[0] != CELL])
    starts: list[int] = []
    first = 0
    for number in range(1, len(parts)):
        if _starts_paragraph(parts[first], parts[number - 1], parts[number]) and not _is_link(
            parts[number - 1 : number + 2]
        ):
            starts.append(parts[number].start - run.start)
            first = number
    return run.split(starts)


def _is_link(parts: list[Run]) -> bool:
    """Whether the second of three stands inside a sentence that runs from the first to the last."""
    before, part, *after = parts
    is_open = before.text.rpartition(" ")[2].isalpha() and before.text.rpartition(" ")[2].islower()
    is_inline = part.lead not in BULLETS and CELL not in before.marked + part.marked and is_title(part.text)
    return is_open and bool(after) and after[0].text[0].islower() and after[0].lead not in BULLETS and is_inline


def _starts_paragraph(first: Run, last: Run, part: Run) -> bool:
    """Whether `part` starts anew after the part that runs from `first` to `last`."""
    if part.lead in BULLETS or (CELL in last.marked + part.marked and part.lead != SEAM):
        return True
    if part.text[0].islower():
        return is_closed(last.text) and bool(_AFTER_KEYWORD.match(part.text))
    if part.lead in (SEAM, LINE, BLANK, BOLD) and last.text.rpartition(" ")[2].lstrip("(") in _NEVER_LAST:
        return False
    if part.lead in FIRM_BREAKS or is_closed(last.text):
        return True
    # A heading, or a list's entry with no full stop. A keyword after either goes on with the sentence.
    if part.lead == LINE and part.text.partition(" ")[0] in OPENERS and last.text.rpartition(" ")[2] not in JOINING:
        is_subheading = first is last and is_title(last.text)
        return (is_subheading or len(last.text) > _SHORTEST_REPEAT) and not last.text.endswith((",", ";"))
    if _KEYWORD_GOES_ON.match(f"{last.text[-2:]} {part.text[:20]}") and part.lead != SEAM:
        return False
    is_short = first is last and (first.lead in BULLETS or is_title(first.text))
    return is_short or (part.lead == SEAM and not part.text[0].isdigit())


def _block(part: Run, outermost: int) -> Block:
    text = mark_holes(without_copies(part.text))
    if CELL in part.marked:
        cells = tuple(without_copies(" ".join(cell.split())) for cell in part.marked.split(CELL))
        return Block("row", text, 0, cells)
    return Block("item", text, BULLETS.index(part.lead) - outermost) if part.lead in BULLETS else Block("prose", text)


def _with_strays_placed(found: list[Paragraph]) -> list[Paragraph]:
    """The paragraphs, with a hole before one that starts with "unit" or "model only".

    trafilatura moves the words between such a keyword and the next link to the end of the paragraph. Only an
    enhancement's opening shows where they came from.
    """
    placed: list[Paragraph] = []
    for paragraph in found:
        block, text = paragraph.block, paragraph.block.text
        if _AFTER_KEYWORD.match(text):
            text = f"{HOLE} {text}"
            if block.kind == "prose" and not is_closed(text):
                is_opening = placed and _BEARER_ONLY.match(block.text) and placed[-1].block.kind == "prose"
                text = f"{text} {placed.pop().block.text if is_opening else HOLE}"
        placed.append(paragraph._replace(block=block._replace(text=text)))
    return placed


def _with_repeats_marked(found: list[Paragraph], echoes: bool) -> list[Paragraph]:
    """The paragraphs, with trafilatura's second copies marked. Under a new heading, the same words are meant."""
    marked: list[Paragraph] = []
    seen: dict[str, int] = {}
    said: set[str] = set()
    is_repeating = is_headed = False
    for paragraph in found:
        text = paragraph.block.text
        bare = text.replace(HOLE, "").strip()
        # A copy can be cut short, or start after a hidden keyword.
        first = seen.get(text)
        if first is None and (echoes or HOLE in text) and len(bare) > _SHORTEST_REPEAT:
            first = next(
                (start for earlier, start in islice(reversed(seen.items()), _MOST_COMPARED) if bare in earlier), None
            )
        is_repeating = first is not None and (is_repeating or (len(text) > _SHORTEST_REPEAT and not is_headed))
        if is_repeating:
            marked.append(paragraph._replace(repeats=first))
            continue
        sentences = _sentences(text) if echoes else []
        own = _without_echoes(sentences, said) if echoes and not is_headed else text
        said.update(sentences)
        marked.append(paragraph._replace(block=paragraph.block._replace(text=own), repeats=None if own else 0))
        is_headed = text not in seen and is_title(text)
        seen.setdefault(text, paragraph.start)
    return marked


def _sentences(text: str) -> list[str]:
    ends = [end.end() for end in SENTENCE_END.finditer(text)]
    return [sentence for start, end in pairwise([0, *ends, None]) if (sentence := text[start:end].strip())]


def _without_echoes(sentences: list[str], said: set[str]) -> str:
    """Where line ends were lost too, the second copy is only some of a paragraph."""
    kept: list[str] = []
    own: set[str] = set()
    is_echoing = False
    for sentence in sentences:
        is_echoing = (sentence in said or sentence in own) and (is_echoing or len(sentence) > 2 * _SHORTEST_REPEAT)
        kept += [sentence] * (not is_echoing)
        own.add(sentence)
    return " ".join(kept)
