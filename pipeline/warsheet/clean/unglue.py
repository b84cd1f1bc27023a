"""Separate what a converter ran together: "…ability.HEROIC INTERVENTION"."""

import re

_LABELS = r"(?:WHEN|TARGET|EFFECT|RESTRICTIONS|Declare|Effect|Used By):"
# Each alternative starts with the character before the seam.
_SEAM = re.compile(
    r"[.!?](?<=[a-z0-9)\]’\"+A-Z][.!?])(?<!\b[A-Za-z]\.)[’)]?"
    r"(?=[A-Z‘]|\[[A-Z -]{4,30}\] ?\d\d\.|- |\| |\*+ ?[A-Z]|(?<!\d\.)\d{1,2}\.\d{0,2} [A-Z])"
    r"|:(?=- |\| |(?<=[a-z]:)[A-Z][a-z]|(?<=datasheets:)\S|(?<=warscrolls:)\S)"
    r"|,(?=[A-Z][^.:,]{2,60} Detachment$)"
    r"|d(?<=s collated)(?=[A-Z0-9])|\)(?<=mm\))(?=M$)"
    rf"|\w(?={_LABELS})|[A-Z:](?=STRATAGEMS$|×$)"
    # An ability that lacks its full stop runs into the next: "…Normal moveStrategic Mastery: Once".
    r"|[a-z](?<=[a-z]{3})(?=[A-Z][a-z]{2,20}(?: [A-Za-z’-]{1,20}){0,4}(?: \(\w{1,20}\))?: [A-Z])"
    r"|[a-z)\]\"](?=The (?:[A-Z][A-Z ]{0,60} )?keywords? (?:is|are) used|Army List$)"
)
# A quick look for what those need, since most paragraphs have no seam: a mark or capital that lacks its space.
_SUSPECT = re.compile(
    r"[.!?:,A-Z×](?:(?<=[.!?:,])\S|(?<=[a-z)\]\"][A-Z])|(?<=×)"
    r"|(?<=\w.)(?:HEN:|ARGET:|FFECT:|ESTRICTIONS:|eclare:|ffect:|sed By:|TRATAGEMS))"
)
_OPEN_SEAM = re.compile(r"\b[a-z]{1,30}(?=[A-Z][A-Za-z’ -]{2})")
_LONGEST_HEADING = 70
_HEADINGS = (
    "RANGED WEAPONS|MELEE WEAPONS|WARGEAR OPTIONS|WARGEAR ABILITIES|UNIT COMPOSITION|DETACHMENT ABILITY|ENHANCEMENTS"
    "|(?<!WARGEAR )(?<!CORE )ABILITIES|CORE ABILITIES|ARMY RULES|BATTLE PROFILE|LED BY"
)
_GLUED_SEAM = re.compile(
    rf"(?<=\S)(?={_HEADINGS}|FACTION:|CORE:|FACTION KEYWORDS:)"
    r"|(?<=[a-z)][a-z)+])(?=[A-Z][A-Za-z ’])|(?<=[a-z)][a-z)])(?<!model)(?<!models)(?=\d{1,3}(?:-\d{1,3})? [A-Za-z])"
    r"|(?<= –)(?=[A-Z]{2})|(?<=[A-Z)])(?=KEYWORDS)"
    r"|(?<=[a-z)][.:])(?=\d{1,3}(?:-\d{1,3})? [A-Za-z])"
    r"|(?<=WARSCROLL•)|(?<=[a-z])(?=\d{1,2}\"\d|•[A-Z])|(?<=\.)(?=•)"
    r"|(?<=[A-Za-z!?)])(?=\dCP[A-Z1-9])|(?<=\dCP)(?=[A-Z1-9])"
    r"|(?<=[ls]\d\d)(?=[A-Z])|(?<=[ls]\d\d\d)(?=[A-Z])"  # "1 model45LEADER"
)
_GLUED_HEADING = re.compile(rf"(?:{_HEADINGS}|LEADER|TRANSPORT|DAMAGED: \S+ WOUNDS REMAINING)(?=[A-Z0-9])")
_GLUED_TABLE = re.compile(r"(?:RANGED|MELEE) WEAPONS(?:RANGE|Rng|Atk)")
_AFTER_TABLE = re.compile(rf"(?<=.)(?={_HEADINGS})")
# The badge of a core stratagem runs into the next name: "Epic DeedBAINSANE BRAVERY".
_GLUED_BADGE = re.compile(r"(Boarding Actions – [A-Za-z ]{4,16}[a-z])BA|(Core – [A-Za-z ]{4,16}[a-z])C")


def unglue(text: str, glued: bool) -> list[str]:
    pieces, start = [], 0
    for seam in _SEAM.finditer(text) if _SUSPECT.search(text) or "collated" in text else ():
        pieces.append(text[start : seam.end()])
        start = seam.end()
    # A paragraph that lost its end runs into the next heading with no full stop between: "…has thePrecision".
    last = text[start:]
    open_seam = _OPEN_SEAM.search(last, max(0, len(last) - _LONGEST_HEADING)) if not last.endswith((".", ":")) else None
    if open_seam and (last[0].islower() or open_seam.end() > _LONGEST_HEADING // 2) and not glued:
        pieces.append(last[: open_seam.end()])
        last = last[open_seam.end() :]
    pieces.append(last)
    if glued:
        pieces = [part for piece in pieces for table in _AFTER_TABLE.split(piece) for part in _split_all(table)]
    return [piece.strip() for piece in pieces if piece.strip()]


def _split_all(text: str) -> list[str]:
    if _GLUED_TABLE.match(text):
        return [text]
    if heading := _GLUED_HEADING.match(text):
        return [heading[0], *_GLUED_SEAM.split(text[heading.end() :])]
    return _GLUED_SEAM.split(_GLUED_BADGE.sub(lambda found: found[1] or found[2], text))
