"""Name a card that has no title, from its own words or from a file name that those bear out."""

import re

from warsheet.extract.extraction import Extraction
from warsheet.games import known_faction
from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.model.drafts import DatasheetDraft, UnitDraft, WarscrollDraft
from warsheet.names import SMALL_WORDS, fold, singular, stem, title_case, words
from warsheet.read.address import spelt

_MODEL = re.compile(r"(\d{1,3}(?:-\d{1,3})?) ([^(]{1,120}?)(?: models?)?\*?(?: ?[–-] EPIC HERO\*?)?")
_ADDRESS = re.compile(r"[A-Z][a-z]*(?:-[A-Za-z][a-z]*)*")
_COPY_MARK = re.compile(r"(?:[ _-]+(?:copy|\(?\d\)?))+$|\.\w{2,4}$", re.IGNORECASE)
_VERSION = re.compile(r"(?:v?\d+(?:th|e|ed)?)?")  # or a date, or only punctuation
_NO_NAMES = frozenset(map(fold, (*SHARED_KEYWORDS, *FACTION_KEYWORDS)))
# What people add to a unit's name when they save its page.
_FILE_WORDS = frozenset(
    words("""
    40k aos backup card copy data datasheet download draft dump edition export extract file final info input latest
    new notes old output page profile raw reference rule rules sample saved scrape sheet stats stdin test text txt unit
    wahapedia warhammer warscroll wh40k
    """)
)
_NO_TITLE = "the card has no title"
GUESSES = (_NO_TITLE, "the faction is taken")  # how the notes on a guessed name or faction start


def name_units(extraction: Extraction, title: str | None, file_stem: str) -> None:
    positions = [
        n for n, found in enumerate(extraction.found) if isinstance(found.draft, DatasheetDraft | WarscrollDraft)
    ]
    for position in positions:
        found = extraction.found[position]
        draft = found.draft
        assert isinstance(draft, DatasheetDraft | WarscrollDraft)
        alone = len(positions) == 1
        name = (title if alone else None) or _heading(draft)
        guess = None if name else _guess(draft, file_stem if alone else "")
        if draft.name and not name:
            extraction.report(
                "not-understood", f"“{draft.name}” stands above the card, but is not its name", found.line
            )
        if guess:
            extraction.report("inferred", f"{_NO_TITLE}; it is taken to be {guess}", found.line)
        extraction.found[position] = found._replace(draft=draft._replace(name=name or guess), guessed=bool(guess))


def _stems(text: str) -> set[str]:
    return {singular(word) for word in words(text) if word not in SMALL_WORDS and not word.isdigit()}


def _own_words(draft: DatasheetDraft) -> set[str]:
    keywords = (keyword for line in draft.keywords or () for keyword in line.keywords)
    return _stems(" ".join((*keywords, *(draft.composition or ()))))


def _heading(draft: UnitDraft) -> str | None:
    """The name that the card prints. The line above a stat line is none if it is a note that someone put there."""
    if isinstance(draft, WarscrollDraft) or not draft.name:
        return draft.name
    own, named = _own_words(draft), _stems(draft.name)
    is_title = all(not word[0].islower() or word in SMALL_WORDS for word in draft.name.split()[:2])
    return draft.name if is_title and named and (not own or 2 * len(own & named) >= len(named)) else None


def _guess(draft: UnitDraft, file_stem: str) -> str | None:
    file_name = _without_file_words(_COPY_MARK.sub("", file_stem[:120]))
    if len(file_name) < 3 or fold(file_name) in _NO_NAMES:
        file_name = ""
    if isinstance(draft, WarscrollDraft):
        return _warscroll_name(draft, file_name)
    from_card, file_name = _datasheet_name(draft), _borne_out(draft, file_name)
    if not file_name or from_card is None:
        return _spelt(file_name) if file_name and _is_whole(draft, file_name) else from_card
    # "Captain.txt" may hold a Captain in Gravis Armour, so a file name may add to the card's word, never take from it.
    named, stated = _stems(file_name), _stems(from_card)
    is_longer = stated < named or (stated == named and len(words(file_name)) > len(words(from_card)))
    is_keyword = fold(file_name) in _keywords(draft) and fold(from_card) not in _keywords(draft)
    return _spelt(file_name) if is_longer or (is_keyword and stated & named) else from_card


def _without_file_words(file_name: str) -> str:
    """A file's name with hyphens, and no `_FILE_WORDS` at its ends: "Reed Stalkers Rules" gives "Reed-Stalkers"."""
    parts = re.split(r"[ _-]+", file_name)
    own = [n for n, part in enumerate(parts) if fold(part) not in _FILE_WORDS and not _VERSION.fullmatch(fold(part))]
    if not own:
        return ""
    start = own[0] - (own[0] > 0 and parts[own[0] - 1] == "Old")
    return "-".join(parts[start : own[-1] + 1])


def _keywords(draft: DatasheetDraft) -> dict[str, str]:
    return {fold(keyword): keyword for line in draft.keywords or () for keyword in line.keywords}


def _borne_out(draft: DatasheetDraft, file_name: str) -> str:
    """A file's name without the end words that the card lacks: "necron-immortals-v2" gives "immortals".

    A name starts with a word of the unit's own. It can go on with its wargear: "Predator-with-Lascannons".
    """
    own = [keyword for key, keyword in _keywords(draft).items() if key not in _NO_NAMES]
    first_words = _stems(" ".join((*own, *(draft.composition or ()))))
    others = (*(row.name for row in draft.weapons or ()), *(ability.name or "" for ability in draft.abilities or ()))
    known = _own_words(draft) | _stems(" ".join(others))
    parts = file_name.replace("-s-", "’s-").split("-")
    starts = [n for n, part in enumerate(parts) if _stems(part) & first_words]
    if not starts:
        return ""
    start = starts[0] - (parts[starts[0] - 1 : starts[0]] in (["The"], ["the"]))
    end = max(n for n, part in enumerate(parts) if _stems(part) & known) + 1
    kept = "-".join(parts[start:end])
    goes_on = not SMALL_WORDS.isdisjoint(parts[end : end + 1])  # "-on-Bikes"
    return kept if _stems(kept) <= known and not goes_on else ""


def _is_whole(draft: DatasheetDraft, file_name: str) -> bool:
    """Whether a file's name can stand alone: it is spelt as the site's addresses are, or is one of the keywords."""
    return bool(_ADDRESS.fullmatch(file_name.replace("’", "-"))) or fold(file_name) in _keywords(draft)


def _datasheet_name(draft: DatasheetDraft) -> str | None:
    """The name that the card's keywords and its models agree on. Half a name, such as CANOPTEK, is no answer."""
    models = [found for line in draft.composition or () if (found := _MODEL.fullmatch(line))]
    keywords = _keywords(draft)
    own = [keyword for key, keyword in keywords.items() if key not in _NO_NAMES]
    if not models or not own:
        return None
    count, main = max((model.groups() for model in models), key=lambda model: int(model[0].rpartition("-")[2]))
    model_words, last = _stems(" ".join(model[2] for model in models)), _stems(own[-1])
    if stem(own[-1]) == stem(main):
        return main if fold(own[-1]) == fold(main) or count == "1" else title_case(own[-1])
    if last & model_words and last - model_words and len(draft.keywords or ()) == 1:  # INTERCESSOR SQUAD
        return title_case(own[-1])
    is_spelt_out = last <= _stems(main) <= _stems(" ".join(keywords.values()))
    return main if is_spelt_out and (len(models) == 1 or count != "1") else None


def _warscroll_name(draft: WarscrollDraft, file_name: str) -> str | None:
    """A file's name, if the card's text has all of its words. A warscroll has no keyword for its name."""
    keywords = (*(draft.keywords or ()), *(draft.faction_keywords or ()))
    boxes = (f"{box.name} {box.flavour} {box.text}" for box in draft.abilities or ())
    rows = (row.name for row in draft.weapons or ())
    text = " ".join(filter(None, (draft.flavour, draft.description, draft.notes, *boxes, *rows, *keywords)))
    if printed := _printed(file_name, text):
        return printed
    parts = file_name.split("-")
    factions = [count for count in range(1, len(parts)) if known_faction(" ".join(parts[:count]))]
    file_name = "-".join(parts[max(factions, default=0) :])
    named = _stems(file_name.replace("-s-", "s-"))
    # Any word of the flavour text could be a file's name, so the card must use one as a proper noun.
    proper = _stems(" ".join(word for word in text.split() if not word.islower()))
    if named & proper and named <= _stems(text):
        return _printed(file_name, text) or _spelt(file_name)
    return None


def _printed(file_name: str, text: str) -> str | None:
    """The name as the card prints it, with the commas and apostrophes that a file's name has lost."""
    pattern = r"\W{1,2}".join(map(re.escape, re.findall(r"[^\W_]+", file_name)))
    found = re.search(rf"\b{pattern}\b", text, re.IGNORECASE) if pattern else None
    return found[0] if found and found[0][0].isupper() and not found[0].isupper() else None


def _spelt(file_name: str) -> str:
    return title_case(file_name.replace("-s-", "’s-").replace("-", " ")) if file_name.islower() else spelt(file_name)
