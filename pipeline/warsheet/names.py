"""How text is spelt and compared, and how names become ids."""

import hashlib
import re
import unicodedata
from functools import lru_cache

HOLE = "[…]"
CORE = "core"
UNKNOWN_FACTION = "unknown"

_PLAIN = {
    **dict.fromkeys("‘’ʼ`´", "'"),
    **dict.fromkeys("“”″", '"'),
    **dict.fromkeys("‐‑−", "-"),
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", ""),
}
# Control characters and direction overrides would let a name rewrite a terminal.
_UNPLAIN = re.compile(f"[{''.join(_PLAIN)}\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")
_CLOSING_QUOTE = re.compile(r"(?<=\S)'(?!\w)")
_OPENING_QUOTE = re.compile(r"(?<![^\s(\[])'(?=\S)")
_WORD = re.compile(r"[a-z0-9]+")
_TITLE_WORD = re.compile(r"[^\s-]+")
# The site's editors type on a Russian keyboard: "Сharacters" starts with a Cyrillic letter.
_LOOKALIKES = str.maketrans("асеорхукмтвн", "aceopxykmtbh", "'’‘")
_SAME_SHAPE = str.maketrans("АВЕКМНОРСТХасеорху", "ABEKMHOPCTXaceopxy")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_ANY_WORD = re.compile(r"\w+")
PLURALS = (("men", "man"), ("ies", "y"), ("ives", "ife"), ("ves", "f"), ("ii", "ius"), ("ae", "a"), ("feet", "foot"))
_SMALL_WORD_LIST = "a an and as at by for from in into of on or the to with"
SMALL_WORDS = frozenset(_SMALL_WORD_LIST.split())
_LONGEST_SLUG = 100


def tidy(text: str) -> str:
    """One spelling for spaces, hyphens, quotes and accents, however the file was saved."""
    if not (text.isascii() and text.isprintable()) or "`" in text:
        text = unicodedata.normalize("NFC", _UNPLAIN.sub(_plain, text))
    text = " ".join(text.split())
    if not text.isascii() and _CYRILLIC.search(text):
        text = _ANY_WORD.sub(_in_latin, text)
    if "'" not in text:
        return text
    # A quote opens only if another one closes it: ‘Leader’, but ’Ard Case.
    if " '" in text or "('" in text or text[0] == "'":
        end = max((found.start() for found in _CLOSING_QUOTE.finditer(text)), default=0)
        text = _OPENING_QUOTE.sub("‘", text[:end]) + text[end:]
    return text.replace("'", "’")


def _plain(found: re.Match[str]) -> str:
    return _PLAIN.get(found[0], "")


def _in_latin(found: re.Match[str]) -> str:
    """A word that is Latin but for some look-alikes. A Russian word stays as it is."""
    word = found[0]
    latin = word.translate(_SAME_SHAPE)
    return word if _CYRILLIC.search(latin) or not _CYRILLIC.sub("", word) else latin


def words(text: str) -> list[str]:
    """The words of a text in lower case, without accents or apostrophes."""
    text = text.lower().replace("’", "")
    if text.isascii():
        return _WORD.findall(text.replace("'", ""))
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return _WORD.findall(text.translate(_LOOKALIKES))


@lru_cache(maxsize=32768)
def fold(name: str) -> str:
    """Letters and digits only, so that case, spacing and punctuation never decide a match."""
    return "".join(words(name))


@lru_cache(maxsize=32768)
def singular(word: str) -> str:
    """A form that a word shares with its plural. It need not be English: axe and axes give "ax"."""
    for plural, ending in PLURALS:
        if word.endswith(plural):
            word = word.removesuffix(plural) + ending
            break
    return word.rstrip("sze") or word


@lru_cache(maxsize=32768)
def stem(name: str) -> str:
    """Like `fold`, and blind to plurals: "Sisters of Battle" is "Sister of Battle"."""
    return "".join(map(singular, words(name)))


@lru_cache(maxsize=32768)
def slug(name: str) -> str:
    """A name as part of an id: "Reaper’s Wager" is reapers-wager."""
    spelt = "-".join(words(name))[:_LONGEST_SLUG].rstrip("-")
    return spelt or hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]


@lru_cache(maxsize=256)
def faction_slug(name: str) -> str:
    """A faction as Wahapedia's address spells it: "T’au Empire" is t-au-empire."""
    spelt = slug(name.replace("’", " ").replace("'", " "))
    return f"{spelt}-faction" if spelt in (CORE, UNKNOWN_FACTION) else spelt


def record_id(game: str, faction: str, kind: str, *names: str | None) -> str:
    """An id from a record's owners, outermost first, and its own name."""
    return "/".join([game, faction, kind, *map(slug, filter(None, names))])


def id_game(id_: str) -> str:
    return id_.partition("/")[0]


def id_faction(id_: str) -> str:
    """The id of a record's faction, or `core`."""
    return id_.split("/", 2)[1]


def id_kind(id_: str) -> str:
    """What a record is: `unit`, `rule` and so on."""
    return id_.split("/", 3)[2]


def title_case(name: str) -> str:
    """A name in capitals as a title: "LORD OF THE HOST" is "Lord of the Host"."""

    def spell(found: re.Match[str]) -> str:
        word = found[0].lower()
        return word if found.start() and word in SMALL_WORDS else word.capitalize()

    return _TITLE_WORD.sub(spell, name)


def quantity(count: int, noun: str) -> str:
    """A number with its noun: "1 unit", "1,200 units"."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def excerpt(text: str, length: int = 80) -> str:
    """The start of a text on one line, for a message."""
    text = " ".join(text[: length * 4].split())
    return f"“{text if len(text) <= length else text[: length - 1] + '…'}”"


def shorten(text: str, length: int = 160) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
