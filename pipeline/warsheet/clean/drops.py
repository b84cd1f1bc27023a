"""Notice a converter that drops whole paragraphs, and tell where it may have done so.

jusText and boilerpipe judge each paragraph alone. They drop one that is full of links, and the headings beside it, so
that one rule's text runs on into another's. In such a dump a text goes on only where its own words show that it does.
"""

import re
from itertools import pairwise

from warsheet.clean.paragraphs import is_closed
from warsheet.games.aos.headings import WARSCROLL
from warsheet.games.furniture import INDEX, MORE_LINKS
from warsheet.games.wording import LABEL_ORDER, NAMED, OWN_UNIT_TRIGGER, RULES_WORD, WARGEAR_SENTENCE, is_sentence

_LABEL = re.compile(rf"({'|'.join(LABEL_ORDER)}): ?")
_STRATAGEM_PART = re.compile(r"\n(WHEN|TARGET|EFFECT|TRIGGER): .{0,40}")
_NUMBERED_RULE = re.compile(r"\n\d{1,2}\.\d [A-Z]")
_BULLET = re.compile(r"\n *[•*-][^\S\n]")
_LINE = re.compile(r"\S\n")
_SHORT_LINE = re.compile(r"\n[^\S\n]*+\S[^\n]{0,6}+[^\S\n]*+\n")
_FEWEST_LINES = 100
_CHARACTERS_TO_A_SIGN = 60_000


def drops_paragraphs(text: str) -> bool:
    """Whether a text, which must not be wrapped, shows that whole paragraphs are missing."""
    has_notation = "\n|" in text or "\n\n" in text or _BULLET.search(text)
    return _has_stray_labels(text) or (not has_notation and _lost_its_links(text))


def lacks_short_lines(text: str, has_paragraphs: bool) -> bool:
    """Whether a filter took the short lines out, headings among them. Any long page has "1CP" or "Passive".

    A page that was put on one line and then wrapped has none either, nor any blank line.
    """
    has_own_lines = has_paragraphs or "\n\n" in text
    return has_own_lines and not _SHORT_LINE.search(text) and len(_LINE.findall(text)) >= _FEWEST_LINES


def _has_stray_labels(text: str) -> bool:
    """Whether several a TARGET follows another stratagem's text, with no head between, and is no second copy."""
    parts = list(_STRATAGEM_PART.finditer(text))
    strays = 0
    for number, (last, part) in enumerate(pairwise(parts), 1):
        if part[1] == "TARGET" and last[1] != "WHEN" and text.find("Stratagem\n", last.end(), part.start()) < 0:
            strays += all(earlier[0] != part[0] for earlier in parts[max(0, number - 3) : number])
    return strays > 1 and strays * _CHARACTERS_TO_A_SIGN > len(text)


def _lost_its_links(text: str) -> bool:
    """Whether many keyword indexes are empty, or a warscroll's page has its tooltips but no index among them."""
    indexes = list(INDEX.finditer(text))
    if not indexes:
        return f"{WARSCROLL}•\n" in text and bool(_NUMBERED_RULE.search(text))
    return 4 * sum(_is_empty(text[index.end() : index.end() + 400]) for index in indexes) >= len(indexes)


def _is_empty(below_index: str) -> bool:
    """Whether a sentence follows at once, or after one line: a heading, or a role with no units under it."""
    rest_of_line, *lines = below_index.split("\n")
    first = [line for line in map(str.strip, lines) if line not in ("", MORE_LINKS)][:2]
    return not rest_of_line and (not first or any(map(is_sentence, first)))


def may_be_dropped_between(above: str, below: str) -> bool:
    """Whether two paragraphs follow each other, and nothing shows that they are of one text."""
    label = _LABEL.match(below)
    if not is_closed(above):  # a stratagem's labels follow no heading at once
        return below.startswith(("WHEN:", "TARGET:")) and not is_sentence(above, fewest_words=2)
    if not (label or is_sentence(below)) or INDEX.search(below):
        return False
    own = _LABEL.match(above)
    is_flavour = not own and not RULES_WORD.search(above)
    if label and own:
        return own[1] not in LABEL_ORDER[label[1]] or _misses_trigger(above, below[label.end() :])
    if label:  # in Age of Sigmar, an ability's name in capitals opens its flavour text
        return "" not in LABEL_ORDER[label[1]] or not (is_flavour or label[1].istitle())
    if NAMED.match(below) or WARGEAR_SENTENCE.search(below):
        return False
    is_rules = len(RULES_WORD.findall(below)) > 1
    return not (is_rules and (is_flavour or above.endswith(":")))


def _misses_trigger(when: str, target: str) -> bool:
    """Whether a TARGET cannot be this WHEN's. A stratagem that your own unit triggers targets "That unit"."""
    return when.startswith("WHEN") and bool(OWN_UNIT_TRIGGER.search(when)) != target.startswith(("That ", "The "))
