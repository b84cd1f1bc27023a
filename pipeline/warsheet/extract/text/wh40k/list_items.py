"""Cut a card's wargear options and composition into their entries, where bullets and breaks may be lost."""

import re

from warsheet.clean.paragraphs import is_closed
from warsheet.clean.words import BREAKS, BULLETS, FIRM_BREAKS, LINE, Run
from warsheet.extract.text.spans import word_before
from warsheet.games.wording import JOINING, OPENERS

_WORD = re.compile(r"(?<![^ ])\S+")
_COUNT = re.compile(r"\d{1,3}(?:-\d{1,3})?x?")
_GOES_ON = (",", ";", "’s", "s’", "(", "–", "-")
_OFFER = re.compile(r"[^.]{0,300}?\b(?:can(?! only)|must|may|is equipped with:|are equipped with:)(?: |$)")
_ARMED = re.compile(r"(?:is|are) equipped with: $")
_STARS = re.compile(r"\*{1,3}(?= ?[A-Z])")
_OR = ("OR", "OR:")


def list_items(run: Run) -> list[Run]:
    notes = [stars.start() for stars in _STARS.finditer(run.text) if _starts_footnote(run, stars)]
    found = [entry for part in run.split(notes) for entry in _items(part, run.lead in BULLETS)]
    return [entry.cut(2) if entry.text.startswith("- ") else entry for entry in found]


def _items(run: Run, has_bullets: bool) -> list[Run]:
    starts = [0]
    brackets = 0
    for word in _WORD.finditer(run.text):
        is_bullet = run.gap_before(word.start()) in BULLETS
        if is_bullet or (
            not brackets and _starts_entry(run, word, has_bullets, run.text[starts[-1] : word.start()][-400:])
        ):
            starts.append(word.start())
        brackets = max(0, brackets * (not is_bullet) + word[0].count("(") - word[0].count(")"))
    return run.split(starts)


def _starts_footnote(run: Run, stars: re.Match[str]) -> bool:
    """Whether stars open a footnote. They belong to the words before, if what follows offers wargear."""
    if run.gap_before(stars.start()) in FIRM_BREAKS | {LINE}:
        return True
    return run.gap_after(stars.end()) not in FIRM_BREAKS | {LINE} and not _OFFER.match(run.text, stars.end())


def _starts_entry(run: Run, found: re.Match[str], has_bullets: bool, entry: str) -> bool:
    """Whether a word starts another item. `entry` holds the words so far of the one before."""
    word, gap, before = found[0], run.gap_before(found.start()), word_before(run.text, found.start())
    if word == "-":  # a bullet whose line end was lost
        return is_closed(before) or bool(_COUNT.match(run.text, found.end() + 1)) or _is_opener(run, found.end() + 1)
    if word in _OR or before in _OR:
        return True
    if word[0] == "*" or _needs_more(entry, before):
        return False
    if word[0].islower():
        return gap in BREAKS and entry.endswith(": ")
    if gap in FIRM_BREAKS:
        return True
    if is_closed(before):
        # "That model's rifle cannot be replaced" is an afterthought, and no option of its own.
        return gap in BREAKS or before.endswith(":") or bool(_OFFER.match(run.text, found.start()))
    if has_bullets:
        return gap in BREAKS or (bool(_COUNT.match(entry)) and _is_opener(run, found.start()))
    is_after_item = gap in BREAKS and _COUNT.match(entry) and not _COUNT.fullmatch(before)
    return bool(_COUNT.fullmatch(word) or is_after_item) or _is_opener(run, found.start())


def _needs_more(entry: str, last_word: str) -> bool:
    if entry.strip("* ") in ("", "-") or last_word.endswith(_GOES_ON):
        return True
    is_loadout = entry.endswith("equipped with: ") and not _OFFER.match(_ARMED.sub("", entry))
    return is_loadout or last_word.lower().lstrip("*") in JOINING or last_word in OPENERS


def _is_opener(run: Run, position: int) -> bool:
    word = run.text[position : position + 20].partition(" ")[0]
    offer = _OFFER.match(run.text, position) if word in OPENERS else None
    return offer is not None and OPENERS.isdisjoint(offer[0].split()[1:])  # "1 Old One Eye This model is…"
