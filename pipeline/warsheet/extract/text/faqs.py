"""The questions and answers in a dump, where the end of the answer is known."""

import re

from warsheet.clean.paragraphs import is_closed, split_paragraphs
from warsheet.clean.words import BULLETS, Run
from warsheet.extract.text.landmarks import Head, Stretch, whole
from warsheet.extract.text.prose import sentences
from warsheet.extract.text.reading import DumpReading
from warsheet.games.chapters import FIRST_CHAPTERS
from warsheet.model.blocks import markdown
from warsheet.model.drafts import FaqDraft
from warsheet.names import fold

_QUESTION = "Q:"
_ANSWER = re.compile(r"(?<![^ ])A: ?")


def read_ruling(reading: DumpReading, stretch: Stretch, following: Head | None, is_core: bool) -> None:
    """Read a question, or pass over errata. What has no known end is left to be reported."""
    head, body = stretch
    # Another question surely ends it, and so does the chapter that follows the FAQ.
    is_followed = following is not None and (following.kind == "ruling" or fold(following.run.text) in FIRST_CHAPTERS)
    if head.run.text == _QUESTION:
        _read_question(reading, stretch, is_followed, is_core)
    elif is_followed and not is_closed(body.text):  # a heading, and under it perhaps a book's title
        reading.ledger.use(whole(reading, stretch))
    elif body.text.endswith(("’", "’.")) or len(sentences(body)) == 1:
        # Nothing shows where one erratum ends and the next starts. The last ends with the rule that it quotes.
        reading.results.skip(reading.place(head.run, body), head.run.text)


def _read_question(reading: DumpReading, stretch: Stretch, is_followed: bool, is_core: bool) -> None:
    head, body = stretch
    label = _ANSWER.search(body.text)
    answer = label and _answer(body.cut(label.end()), is_followed)
    is_whole = label and "?" in body.text[: label.start()]  # trafilatura can cut a cell short
    if not (label and answer and is_whole) or reading.ledger.habits.drops_paragraphs:
        return
    reading.ledger.use(whole(reading, stretch))
    question, text = (markdown(reading.passages.blocks(run)) for run in (body.cut(0, label.start()), answer))
    reading.extraction.add(FaqDraft("question", question, text, is_core=is_core), reading.line(head.run))


def _answer(words: Run, is_followed: bool) -> Run | None:
    """Without the title of the next book. A second paragraph could be a rule's, unless a known start follows."""
    paragraphs = split_paragraphs(words)
    while len(paragraphs) > 1 and not is_closed(paragraphs[-1].text) and paragraphs[-1].lead not in BULLETS:
        paragraphs.pop()
    if not paragraphs or not (is_followed or all(later.lead in BULLETS for later in paragraphs[1:])):
        return None
    return words.cut(0, paragraphs[-1].end - words.start)
