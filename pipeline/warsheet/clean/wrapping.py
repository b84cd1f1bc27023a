"""Tell the line ends that wrapping made from those of the page."""

import re

_MID_SENTENCE = re.compile(r"\n(?<=[a-z,]\n)[ \t]*[a-z]")
_OVERLONG = re.compile(r"\n.{150}")
_NARROWEST, _WIDEST = 40, 135
_SAMPLE = 200_000


def wrap_width(text: str) -> int:
    """The length of the long lines that stop in the middle of a sentence; 0 if the text is not wrapped."""
    ends = (found.start() for found in _MID_SENTENCE.finditer(text, 0, _SAMPLE))
    long = [length for end in ends if (length := end - 1 - text.rfind("\n", 0, end)) >= _NARROWEST]
    plausible = sorted(length for length in long if length <= _WIDEST)
    if len(plausible) < 2 or len(plausible) * 4 <= len(long) * 3:
        return 0
    if len(_OVERLONG.findall(text, 0, _SAMPLE)) > 10 * len(plausible):  # a few links stood at the end of a long line
        return 0
    return plausible[-1 - len(plausible) // 8]  # a few run over, as words that are glued together cannot be broken


def is_wrapped(line: str, following: str, width: int) -> bool:
    """Whether the next line's first word would not have fitted."""
    word = following.lstrip().partition(" ")[0]
    fits = len(line) <= width + 4 or " " not in line.strip()
    return fits and len(line) + 1 + len(word) > width - 2 and "|" not in line[-1:] + following[:1]
