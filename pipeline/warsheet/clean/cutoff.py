"""Tell whether a dump stops in the middle of a value: "170" cut to "17" would read as a price."""

import re

from warsheet.games.keywords import FACTION_KEYWORDS

_OPEN_VALUE = re.compile(r"(?:\d|D\d\+)$")
_LONGEST_ROW = 160


def is_cut(lines: list[str]) -> bool:
    """Many converters write no last line break, so only a last line that could go on as a value is doubted."""
    last = lines[-1].strip()
    if _OPEN_VALUE.search(last[-3:]):
        return len(last) < _LONGEST_ROW and "©" not in last  # the page's footer ends in a year
    before = next((line for line in reversed(lines[:-1]) if line.strip()), "")
    lists_keywords = last.isupper() and ("KEYWORDS" in last or "KEYWORDS" in before)
    if not lists_keywords or last.rstrip("* ").endswith((*FACTION_KEYWORDS, "|", ":")):
        return False
    return not any(line.strip() == last for line in lines[:-1])  # as on the card before
