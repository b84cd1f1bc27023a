"""A real dump says the same however its white space was changed, and whatever stray lines stand at its ends."""

import random
import re
import textwrap
from collections import Counter

import pytest

from tests.support import convert_bytes, convert_text
from warsheet.names import fold

FORMS = ("trafilatura", "resiliparse", "markdown", "get-text", "get-text-plain", "one-line")
DUMPS_OF_A_GAME = 6
STRAY_LINES = (
    ".",
    ",",
    "|",
    "Skip to content",
    "Share this page",
    "Accept all cookies",
    "1",
    "Print",
    "---",
    "Page 1 of 2",
)
CARD = (
    "name",
    "models",
    "weapons",
    "abilities",
    "points",
    "keywords",
    "faction_keywords",
    "composition",
    "loadouts",
    "options",
)
TEXTS = ("flavour", "text", "when", "target", "declare", "effect", "restrictions")


def wrapped(text, chance):
    width = chance.randint(60, 120)
    lines = (
        textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False) if len(line) > width else [line]
        for line in text.split("\n")
    )
    return "\n".join(part for parts in lines for part in parts)


def doubled(text, chance):
    return text.replace(" ", "  ").replace("\n", "\n\n")


def collapsed(text, chance):
    return re.sub(r"\n\s*\n", "\n", re.sub(r"[ \t]+", " ", text))


def with_stray_lines(text, chance):
    before, after = (chance.choices(STRAY_LINES, k=chance.randint(1, 3)) for _ in range(2))
    return "\n".join([*before, text, *after]) + "\n"


def shape(value):
    """Without spelling, and without the places in a text, which move with it."""
    if isinstance(value, dict):
        return {key: shape(part) for key, part in value.items() if key not in ("start", "end")}
    if isinstance(value, list):
        return [shape(part) for part in value]
    return fold(value) if isinstance(value, str) else value


def cards(document):
    return [{field: shape(unit.get(field)) for field in CARD} for unit in document["units"]]


def texts(document):
    for kind in ("rules", "enhancements", "stratagems"):
        for record in document.get(kind, ()):
            text = fold("".join(record.get(part) or "" for part in TEXTS))
            yield (kind, fold(record["name"])), record.get("detachment"), Counter(text)


def inventions(document, page):
    """The records that the page lacks, gives another owner, or gives fewer letters."""
    true = list(texts(page))
    return [
        key
        for key, owner, letters in texts(document)
        if not any(
            key == other and owner in (None, its_owner) and letters <= its_letters
            for other, its_owner, its_letters in true
        )
    ]


@pytest.mark.parametrize("change", [wrapped, doubled, collapsed, with_stray_lines])
@pytest.mark.parametrize("form", FORMS)
def test_white_space_and_stray_lines_change_no_card_and_add_nothing(corpus, form, change):
    chance = random.Random(f"{form} {change.__name__}")
    for game in ("wh40k-10e", "aos-4e"):
        for path in chance.sample(sorted(corpus.glob(f"dumps/{form}/{game}/*/*")), DUMPS_OF_A_GAME):
            text = path.read_text(encoding="utf-8")
            before, after = convert_text(text, path.name), convert_text(change(text, chance), path.name)
            assert cards(after) == cards(before), path.name
            page = corpus / "pages" / path.relative_to(corpus / "dumps" / form).with_suffix(".html")
            assert inventions(after, convert_bytes(page.read_bytes())) == [], path.name
