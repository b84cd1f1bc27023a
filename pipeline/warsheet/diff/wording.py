"""Two versions of a text as one, with the words that went and came marked."""

from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from warsheet.dataset.comparison import gist

_CONTEXT_WORDS = 6
_SHORTEST_KEPT = 3  # fewer shared words between two changes only chop up the sentence


class WordRun(NamedTuple):
    """A stretch of a changelog's line."""

    text: str
    style: Literal["plain", "gone", "new"] = "plain"


class _Edit(NamedTuple):
    """Where the words that went stand in the old text, and those that came in the new."""

    old: slice
    new: slice


def reworded(old: str, new: str) -> list[WordRun]:
    """Every word that changed, with a few on either side. Case and punctuation are no change."""
    before, after = _words(old), _words(new)
    marked: list[WordRun] = []
    shown = 0
    for edit in _edits(before, after):
        marked.append(_unchanged(after[shown : edit.new.start], opens=not marked, closes=False))
        marked += WordRun(" ".join(before[edit.old]), "gone"), WordRun(" ".join(after[edit.new]), "new")
        shown = edit.new.stop
    if not marked:  # the words are the same, and only fall into other entries of a list
        return [WordRun(old, "gone"), WordRun(new, "new")]
    marked.append(_unchanged(after[shown:], opens=False, closes=True))
    return [words for words in marked if words.text]


def _words(text: str) -> list[str]:
    """A lone dash or bullet goes with the word before it."""
    found: list[list[str]] = []
    for piece in text.split():
        if gist(piece) or not found:
            found.append([])
        found[-1].append(piece)
    return list(map(" ".join, found))


def _edits(before: list[str], after: list[str]) -> list[_Edit]:
    matcher = SequenceMatcher(None, list(map(gist, before)), list(map(gist, after)), autojunk=False)
    edits: list[_Edit] = []
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag == "equal":
            continue
        if edits and new_start - edits[-1].new.stop < _SHORTEST_KEPT:
            last = edits.pop()
            old_start, new_start = last.old.start, last.new.start
        edits.append(_Edit(slice(old_start, old_end), slice(new_start, new_end)))
    return edits


def _unchanged(words: list[str], opens: bool, closes: bool) -> WordRun:
    """Those next to a change. `opens` and `closes` tell whether the text starts or ends with them."""
    head = [] if opens else words[:_CONTEXT_WORDS]
    tail = [] if closes else words[-_CONTEXT_WORDS:]
    is_cut = len(words) > len(head) + len(tail) + 2
    return WordRun(" ".join([*head, "…", *tail] if is_cut else words))
