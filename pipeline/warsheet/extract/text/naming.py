"""Name a card that has no title, from its own words or from a file name that those bear out."""

import re

from warsheet.extract.extraction import Extraction
from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.model.drafts import DatasheetDraft, UnitDraft, WarscrollDraft
from warsheet.names import SMALL_WORDS, fold, singular, stem, title_case, words

_MODEL = re.compile(r"(\d{1,3}(?:-\d{1,3})?) ([^(]{1,120}?)(?: models?)?\*?(?: ?[–-] EPIC HERO\*?)?")
_ADDRESS = re.compile(r"[A-Z][a-z]*(?:-[A-Za-z][a-z]*)*")
_COPY_MARK = re.compile(r"(?:[ _-]+(?:copy|\(?\d\)?))+$|\.\w{2,4}$", re.IGNORECASE)
_NO_NAMES = frozenset(map(fold, (*SHARED_KEYWORDS, *FACTION_KEYWORDS)))
_FILE_WORDS = frozenset(words("copy datasheet dump file final input new old page sample saved stdin test text unit"))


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
            extraction.report("inferred", f"the card has no title; it is taken to be {guess}", found.line)
        extraction.found[position] = found._replace(draft=draft._replace(name=name or guess), guessed=bool(guess))


def _stems(text: str) -> set[str]:
    return {singular(word) for word in words(text) if word not in SMALL_WORDS}


def _own_words(draft: DatasheetDraft) -> set[str]:
    keywords = (keyword for line in draft.keywords or () for keyword in line.keywords)
    return _stems(" ".join((*keywords, *(draft.composition or ()))))


def _heading(draft: UnitDraft) -> str | None:
    """The line above a stat line is the name, unless it is a note that someone put there."""
    if isinstance(draft, WarscrollDraft) or not draft.name:
        return draft.name
    own, named = _own_words(draft), _stems(draft.name)
    is_title = all(not word[0].islower() or word in SMALL_WORDS for word in draft.name.split()[:2])
    return draft.name if is_title and (not own or 2 * len(own & named) >= len(named) > 0) else None


def _guess(draft: UnitDraft, file_stem: str) -> str | None:
    file_name = _COPY_MARK.sub("", file_stem[:120])
    named = _stems(file_name.replace("-s-", "s-"))
    if len(file_name) < 3 or fold(file_name) in _NO_NAMES or not _FILE_WORDS.isdisjoint(words(file_name)):
        named = set()
    if isinstance(draft, WarscrollDraft):
        return _warscroll_name(draft, file_name, named) if named else None
    from_card = _datasheet_name(draft)
    own = _own_words(draft)
    others = (*(row.name for row in draft.weapons or ()), *(ability.name or "" for ability in draft.abilities or ()))
    known = own | _stems(" ".join((*others, *(draft.faction_keywords or ()))))
    is_borne_out = bool(named & own) and named <= known
    keywords = {fold(keyword) for line in draft.keywords or () for keyword in line.keywords}
    if from_card and named and _ADDRESS.fullmatch(file_name):
        # The card's word may be its models' name, or lack "The" or "on Bikes".
        is_longer = _stems(from_card) <= named and len(SMALL_WORDS & set(words(file_name))) > len(
            SMALL_WORDS & set(words(from_card))
        )
        if is_longer or (_stems(from_card) & named and fold(file_name) in keywords and fold(from_card) not in keywords):
            return _spelt(file_name)
    # "Captain.txt" may hold a Captain in Gravis Armour, so a file name may add to the card's word, never take from it.
    if is_borne_out and (_stems(from_card) < named if from_card else _ADDRESS.fullmatch(file_name)):
        return _spelt(file_name)
    return from_card


def _datasheet_name(draft: DatasheetDraft) -> str | None:
    """The name that the card's keywords and its models agree on. Half a name, such as CANOPTEK, is no answer."""
    models = [found for line in draft.composition or () if (found := _MODEL.fullmatch(line))]
    keywords = [keyword for line in draft.keywords or () for keyword in line.keywords]
    own = [keyword for keyword in keywords if fold(keyword) not in _NO_NAMES]
    if not models or not own:
        return None
    main = max(models, key=lambda model: int(model[1].rpartition("-")[2]))
    model_words, last = _stems(" ".join(model[2] for model in models)), _stems(own[-1])
    if stem(own[-1]) == stem(main[2]):
        return main[2] if fold(own[-1]) == fold(main[2]) or main[1] == "1" else title_case(own[-1])
    if last & model_words and last - model_words and len(draft.keywords or ()) == 1:  # INTERCESSOR SQUAD
        return title_case(own[-1])
    is_whole_unit = len(models) == 1 or main[1] != "1"
    spelt_out = _stems(main[2]) <= _stems(" ".join(keywords)) and last <= _stems(main[2])
    return main[2] if is_whole_unit and spelt_out else None


def _warscroll_name(draft: WarscrollDraft, file_name: str, named: set[str]) -> str | None:
    """A warscroll has no keyword for its name, but its flavour text and abilities use it."""
    boxes = (f"{box.flavour} {box.text}" for box in draft.abilities or ())
    rows = (row.name for row in draft.weapons or ())
    text = " ".join(filter(None, (draft.flavour, draft.description, *boxes, *rows)))
    shared = named & _stems(text)
    is_address = bool(_ADDRESS.fullmatch(file_name))
    # Any word of the flavour text could be a file's name, so the card must use it as a proper noun.
    proper = _stems(" ".join(word for word in text.split() if not word.islower()))
    if shared & proper and (shared == named or (is_address and 2 * len(shared) >= len(named))):
        pattern = r"\b" + r"\W{1,2}".join(map(re.escape, re.findall(r"[^\W_]+", file_name))) + r"\b"
        printed = re.search(pattern, text, re.IGNORECASE)
        return printed[0] if printed and printed[0][0].isupper() and not printed[0].isupper() else _spelt(file_name)
    return None


def _spelt(file_name: str) -> str:
    """ "Hargax-s-Pit-beasts" is "Hargax’s Pit-beasts": the address keeps the name's capitals."""
    name = file_name.replace("-s-", "’s-").replace("_", " ")
    if name.islower():
        return title_case(name.replace("-", " "))
    first, *rest = name.split("-")
    spaced = [word[:1].isupper() or word in SMALL_WORDS for word in (first, *rest)]
    after_small = [word in SMALL_WORDS for word in (first, *rest)]
    return first + "".join((" " if spaced[n] or after_small[n - 1] else "-") + word for n, word in enumerate(rest, 1))
