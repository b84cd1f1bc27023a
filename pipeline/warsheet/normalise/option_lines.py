"""Group a datasheet's option lines into one text for each option.

A dump flattens nested lists, so the nesting is read from the wording, and indentation only settles what that leaves.
"""

import re
from typing import NamedTuple

from warsheet.model.drafts import OptionLine

MARK = re.compile(r"(?<!\*)\*{1,3}(?!\*)")
_VERB = re.compile(r"\b(?:can|cannot|must|may|is equipped|are equipped)\b|^(?:For every|If) ", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[][^()\[\]]{1,200}[)\]]")
_SCOPE = re.compile(r"(?:For every|If) [^,:]{1,120}[:,]\*{0,3}")
_OPENS_LIST = re.compile(r"(?:following(?: \w+)?|with|list|duplicates?)\W{0,4}$|:\*{0,3}$")
_COUNTED_SUBJECT = re.compile(r"(?:\d|One |Up to |It )", re.IGNORECASE)
_LOADOUT = re.compile(r"[^:]{1,100} is equipped with: .*")
_FOOTNOTE = re.compile(r"(\*{1,3}) ?(.*)")
_RESTRICTION = re.compile(r"Maximum |To a maximum |.{0,80}?\b(?:cannot|can only)\b")
_OFFER = re.compile(r"\b(?:can|must|may)\b(?! only)")
_CUT_SHORT = re.compile(r"\b(?:of|of the|from|from the)$")
_NONE = re.compile(r"None\.?", re.IGNORECASE)


class Grouped(NamedTuple):
    options: list[str]
    loadouts: list[str]  # some cards print these among their options
    notes: list[str]


class _Sentence(NamedTuple):
    scope: str | None
    text: str
    entries: list[str]


def group_options(lines: tuple[OptionLine, ...]) -> Grouped:
    loadouts: list[str] = []
    notes: list[str] = []
    footnotes: dict[str, str] = {}
    sentences: list[_Sentence] = []
    is_nested = any(line.depth for line in lines)
    scope: OptionLine | None = None
    for line in _unbroken(lines):
        text, last = line.text, sentences[-1] if sentences else None
        if _NONE.fullmatch(text):
            continue
        if note := _FOOTNOTE.fullmatch(text):
            footnotes[note[1]] = f"{footnotes.get(note[1], note[1])} {note[2]}"
        elif last and _is_entry(line, last, is_deeper=is_nested and line.depth > (1 if scope else 0)):
            last.entries.append(text)
        elif _OFFER.search(text):
            if scope and not _is_under(scope, line, last, is_nested):
                scope = None
            sentences.append(_Sentence(scope.text if scope else None, text, []))
        elif _SCOPE.fullmatch(text):
            scope = line
        elif _LOADOUT.fullmatch(text):
            loadouts.append(text)
        elif _RESTRICTION.match(text) and _awaits_footnote(sentences, footnotes):
            footnotes["*"] = f"* {text}"  # its star was taken for a bullet
        else:
            notes.append(text)
    options, unused = _with_footnotes(sentences, footnotes)
    return Grouped(options, loadouts, notes + unused)


def _unbroken(lines: tuple[OptionLine, ...]) -> list[OptionLine]:
    """A line break can stand inside a sentence: "…with one of", then "the following:"."""
    joined: list[OptionLine] = []
    for line in lines:
        if joined and line.text[:1].islower() and _CUT_SHORT.search(joined[-1].text[-10:]):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    return joined


def _is_entry(line: OptionLine, last: _Sentence, is_deeper: bool) -> bool:
    """Whether the line belongs to a list that the sentence before it opens."""
    bare = _ASIDE.sub("", line.text)
    return (
        bool(_OPENS_LIST.search(last.text)) and (is_deeper or not _VERB.search(bare)) and not _RESTRICTION.match(bare)
    )


def _with_footnotes(sentences: list[_Sentence], footnotes: dict[str, str]) -> tuple[list[str], list[str]]:
    """Each option's text with the footnotes that it marks, and the footnotes that none marks."""
    options: list[str] = []
    used: set[str] = set()
    for sentence in sentences:
        text = _as_text(sentence)
        marks = sorted(set(MARK.findall(text)) & footnotes.keys())
        used.update(marks)
        options.append("\n\n".join([text, *(footnotes[mark] for mark in marks)]))
    return options, [text for mark, text in footnotes.items() if mark not in used]


def _awaits_footnote(sentences: list[_Sentence], footnotes: dict[str, str]) -> bool:
    return not footnotes and any("*" in text for sentence in sentences for text in (sentence.text, *sentence.entries))


def _is_under(scope: OptionLine, line: OptionLine, last: _Sentence | None, is_nested: bool) -> bool:
    """In a flat list, what stands under "For every 5 models" starts with a count and is punctuated alike."""
    if is_nested:
        return line.depth > scope.depth
    if last is None or last.scope != scope.text:
        return True
    closed = last.text.rstrip("*").endswith(".")
    return bool(_COUNTED_SUBJECT.match(line.text)) and (not closed or line.text.rstrip("*").endswith((".", ":")))


def _as_text(sentence: _Sentence) -> str:
    if sentence.scope:
        return "\n".join([f"{sentence.scope}\n", f"- {sentence.text}", *(f"  - {entry}" for entry in sentence.entries)])
    return "\n\n".join(filter(None, [sentence.text, "\n".join(f"- {entry}" for entry in sentence.entries)]))
