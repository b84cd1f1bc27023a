"""Take one kind of evidence from a page, and convert it. That may cost claims, with a warning, but changes none."""

import random
import re
from collections import Counter
from functools import cache

import lxml.html
import pytest

from tests.support import RAW, convert_all, convert_bytes
from tests.test_damage import values_of_units
from tests.test_dumps import CONVERTERS as ALL_CONVERTERS
from warsheet.extract.text import extract_dump
from warsheet.extract.text.dump import Dump
from warsheet.games import GAMES
from warsheet.names import fold, slug

CONVERTERS = {name: ALL_CONVERTERS[name] for name in ("markdownify", "html2text", "inscriptis", "get_text")}
KINDS = ("stratagems", "enhancements", "rules", "detachments", "formations", "lores")
PARTS = ("when", "target", "used_by", "declare", "effect", "restrictions", "text")
LINK = re.compile(r"\]\([^)\s]*(?: \"[^\"]*\")?\)")
TYPE_LINE = re.compile(r'class="str10Name[^>]*>([^<]+)<.{1,900}?class="str10Type[^>]*>([^<]+?) –', re.DOTALL)
LAST_LETTERS = 25


def without(path):
    def remove(html, convert, chance):
        page = lxml.html.fromstring(html)
        for element in page.xpath(path):
            element.drop_tree()
        return convert(lxml.html.tostring(page, encoding="unicode"))

    return remove


def without_short_lines(html, convert, chance):
    shortest = chance.randint(20, 40)
    return "\n".join(line for line in convert(html).split("\n") if not 0 < len(line.strip()) < shortest) + "\n"


def without_tail(html, convert, chance):
    text = convert(html)
    return text[: chance.randint(len(text) // 3, len(text))]


REMOVALS = {
    **{tag: without(f"//{tag}") for tag in ("h1", "h2", "h3", "h4")},
    "labels": without("//b[contains('|WHEN:|TARGET:|EFFECT:|Declare:|Effect:|', concat('|', ., '|'))]"),
    "links": without("//a[@href] | //span[starts-with(@class, 'tooltip')]"),
    "short lines": without_short_lines,
    "tail": without_tail,
}


def records(*documents):
    return {record["id"]: record for document in documents for kind in KINDS for record in document.get(kind, ())}


def letters(record):
    return fold("".join(record.get(part) or "" for part in PARTS))


def unowned(id_):
    """The kind and name. A dump can lose its faction and edition too."""
    steps = id_.split("/")
    return steps[2], steps[-1]


def stands_for(record, true):
    """It has the page's owner or none, the page's cost or none, and no letter that the page lacks."""
    steps, true_steps = record["id"].split("/"), true["id"].split("/")
    return (
        unowned(record["id"]) == unowned(true["id"])
        and steps[1] in ("unknown", true_steps[1])
        and steps[3:-1] in ([], true_steps[3:-1])
        and (not isinstance(record.get("cost"), int) or record["cost"] == true["cost"])
        and Counter(letters(record)) <= Counter(letters(true) + fold(true["flavour"] or ""))
    )


def as_misprinted(page, html):
    """With no heading, a stratagem belongs to the detachment that its type line names, even by a slip of the site's."""
    for name, owner in TYPE_LINE.findall(html):
        for record in page["stratagems"]:
            if fold(record["name"]) == fold(name) and record["detachment"]:
                start, end = record["id"].partition("/stratagem/")[0], record["id"].rpartition("/")[2]
                yield record | {"id": f"{start}/stratagem/{slug(owner)}/{end}"}
                yield {"id": f"{start}/detachment/{slug(owner)}", "flavour": None}


def silent_losses(page, text, documents):
    """The page's records whose last words are in the text, and yet neither in a record nor reported."""
    if not documents[0]["game"]:  # refused, with an error
        return []
    given = [*records(*documents).values(), *(each for document in documents for each in document["fragments"])]
    _, ledger = extract_dump(Dump(text), GAMES[documents[0]["game"]], "")
    accounted = fold(str(given) + str([document["units"] for document in documents])) + "".join(map(letters, given))
    accounted += fold(" ".join(run.text for run in ledger.not_understood()))
    words = fold(LINK.sub("", text))
    ends = {id_: letters(record)[-LAST_LETTERS:] for id_, record in records(page).items()}
    named = set(map(unowned, records(*documents)))
    return [id_ for id_, end in ends.items() if end in words and end not in accounted and unowned(id_) not in named]


@cache
def parsed_page(path):
    return convert_bytes(path.read_bytes())


def faults(path, removal, converter):
    page = parsed_page(path)
    chance = random.Random(f"{path.name} {removal} {converter}")
    text = REMOVALS[removal](path.read_text(encoding="utf-8"), CONVERTERS[converter], chance)
    documents = convert_all(text.encode())
    true = [*records(page).values(), *as_misprinted(page, path.read_text(encoding="utf-8"))]
    invented = [id_ for id_, record in records(*documents).items() if not any(stands_for(record, t) for t in true)]
    on_cards = {value for document in documents for value in values_of_units(document["units"])}
    crashes = [d["message"] for document in documents for d in document["diagnostics"] if d["code"] == "internal-error"]
    return [
        *crashes,
        *invented,
        *(on_cards - set(values_of_units(page["units"]))),
        *(f"lost {id_}" for id_ in silent_losses(page, text, documents)),
    ]


@pytest.mark.parametrize("removal", REMOVALS)
@pytest.mark.parametrize("path", sorted((RAW / "pages").iterdir()), ids=lambda path: path.stem)
def test_the_sample_pages(path, removal):
    assert {converter: faults(path, removal, converter) for converter in CONVERTERS} == {
        name: [] for name in CONVERTERS
    }


CORPUS_PAGES = (
    "faction-pages/wh40k-10e/orks.html",
    "faction-pages/aos-4e/nighthaunt.html",
    "pages/wh40k-10e/*/Broodlord.html",
    "pages/aos-4e/*/Beastlord.html",
)


@pytest.mark.parametrize("removal", REMOVALS)
@pytest.mark.parametrize("pattern", CORPUS_PAGES, ids=lambda pattern: pattern.rpartition("/")[2])
def test_real_pages(corpus, pattern, removal):
    """Each by one converter, drawn by the seed, to keep the test quick."""
    path = min(corpus.glob(pattern))
    assert faults(path, removal, random.Random(f"{path.name}{removal}").choice(sorted(CONVERTERS))) == []
