"""The questions and answers in a dump, where the end of the answer is known."""

import re

from warsheet.clean.paragraphs import is_closed, split_paragraphs
from warsheet.clean.words import BULLETS, Run
from warsheet.extract.outline import Place
from warsheet.extract.text.landmarks import Section, whole
from warsheet.extract.text.prose import sentences
from warsheet.extract.text.reading import Reading
from warsheet.model.blocks import markdown
from warsheet.model.drafts import FaqDraft

_QUESTION = "Q:"
_ANSWER = re.compile(r"(?<![^ ])A: ?")


def read_ruling(reading: Reading, section: Section, is_followed: bool, is_core: bool) -> None:
    """`is_followed`: another question or the next chapter follows. What is not read is left to be reported."""
    head, body = section
    place = Place(reading.line(head.run), whole(reading, section))
    if head.run.text == _QUESTION:
        _read_question(reading, section, is_followed, is_core)
    elif is_followed and not is_closed(body.text):  # a heading, and under it perhaps a book's title
        reading.ledger.use(whole(reading, section))
    elif body.text.endswith(("’", "’.")) or len(sentences(body)) == 1:
        # Nothing shows where one erratum ends and the next starts. The last ends with the rule that it quotes.
        reading.results.skip(place, head.run.text)


def _read_question(reading: Reading, section: Section, is_followed: bool, is_core: bool) -> None:
    head, body = section
    label = _ANSWER.search(body.text)
    answer = label and _answer(body.cut(label.end()), is_followed)
    is_whole = label and "?" in body.text[: label.start()]  # trafilatura can cut a cell short
    if not (label and answer and is_whole) or reading.ledger.habits.drops_paragraphs:
        return
    reading.ledger.use(whole(reading, section))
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
