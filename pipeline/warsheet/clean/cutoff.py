"""Tell whether a dump stops in the middle of a value: "170" cut to "17" would read as a price."""

import re

from warsheet.games.keywords import FACTION_KEYWORDS
from warsheet.games.site import KEYWORDS

_OPEN_VALUE = re.compile(r"(?:\d|D\d\+)$")
_FOOTER = re.compile(r"©[^©]{0,60}\d{4}$")
_LONGEST_ROW = 160


def whole_part(text: str) -> str:
    """The text without a last line that could go on as a value. Many converters write no last line break."""
    before, _, last = text.rpartition("\n")
    if len(last) > _LONGEST_ROW:  # the page is on one line
        before, last = text[:-_LONGEST_ROW], text[-_LONGEST_ROW:]
        is_open = _OPEN_VALUE.search(last) and not _FOOTER.search(last)
        return before + last.rpartition(" ")[0] if is_open else text
    last = last.strip()
    if _OPEN_VALUE.search(last):
        return text if _FOOTER.search(text[-_LONGEST_ROW:]) else before
    above = before[-_LONGEST_ROW:].rstrip().rpartition("\n")[2]
    if not last.isupper() or KEYWORDS not in above + last or last.rstrip("* ").endswith((*FACTION_KEYWORDS, "|", ":")):
        return text
    return text if f"\n{last}\n" in before else before  # as on the card before
