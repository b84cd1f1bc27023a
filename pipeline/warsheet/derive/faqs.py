"""Link each question and erratum to the records that it names."""

import re
from collections import defaultdict

from warsheet.games.wording import OPENERS
from warsheet.model.base import Json
from warsheet.names import CORE, SMALL_WORDS, fold, id_faction, id_kind

_WORD = r"[A-Z‘][\w’'!-]*+"
# Words with capitals, and the small words between them: "Oath of Moment", "Bully Boyz Detachment".
_NAMES = re.compile(rf"{_WORD}(?: (?:(?:{'|'.join(sorted(SMALL_WORDS))}) ){{0,2}}{_WORD}){{0,11}}")
_POSSESSIVE = re.compile(r"[’']s?$")
_OPENERS = OPENERS | {"Are", "Can", "Do", "Does", "Is", "Will"}  # have a capital, and start no name
_KIND_WORDS = ("stratagem", "enhancement", "detachment")


def link_faqs(records: dict[str, Json]) -> None:
    """Fill in `subjects`, in place. A name that fits several records links to none."""
    faqs = [record for id_, record in records.items() if id_kind(id_) == "faq"]
    by_name: dict[tuple[str, str], list[str]] = defaultdict(list)
    for id_, record in records.items() if faqs else ():
        if id_kind(id_) not in ("faq", "fragment"):
            by_name[id_faction(id_), fold(record["name"])].append(id_)
    for faq in faqs:
        texts = (faq[field] or "" for field in ("heading", "question", "text"))
        runs = (run.split() for text in texts for run in _NAMES.findall(text))
        faq["subjects"] = sorted({id_ for run in runs for id_ in _named(run, id_faction(faq["id"]), by_name)})


def _named(words: list[str], faction: str, by_name: dict[tuple[str, str], list[str]]) -> list[str]:
    """The longest names in a run of words. One that is only part of a longer name, such as "Assault Ramp", is none."""
    found = []
    start = 0
    while start < len(words):
        for end in range(len(words), start, -1):
            spelt = " ".join(words[start:end])
            keys = ((owner, fold(name)) for owner in (faction, CORE) for name in (spelt, _POSSESSIVE.sub("", spelt)))
            if ids := next(filter(None, map(by_name.get, keys)), None):
                found += _the_one(ids, words, start, end)
                start = end - 1
                break
        start += 1
    return found


def _the_one(ids: list[str], words: list[str], start: int, end: int) -> list[str]:
    before, after = words[start - 1] if start else "the", words[end] if end < len(words) else "the"
    kind = after.lower() if after.lower() in _KIND_WORDS else None
    opens = before.lower() in SMALL_WORDS or before in _OPENERS or _POSSESSIVE.search(before)
    closes = kind or after in SMALL_WORDS or _POSSESSIVE.search(words[end - 1])
    fitting = [id_ for id_ in ids if id_kind(id_) == kind] or ids
    return fitting if len(fitting) == 1 and opens and closes else []
