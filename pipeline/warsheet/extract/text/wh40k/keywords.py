"""A 40k card's keyword lines."""

import re

from warsheet.clean.paragraphs import without_copies
from warsheet.clean.words import BREAK, BREAKS, FIRM_BREAKS, Run
from warsheet.extract.cards import CardBuilder, split_list
from warsheet.extract.text.reading import DumpReading
from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS, with_spaces
from warsheet.games.wh40k.headings import DETACHMENT_ABILITY, ENHANCEMENTS, LED_BY, MODEL_GROUPS, STRATAGEMS
from warsheet.games.wh40k.vocabulary import ARMY_RULES, CORE_RULES
from warsheet.model.drafts import DatasheetDraft, KeywordLine
from warsheet.names import fold, stem

OWN_LABEL = re.compile(r"KEYWORDS(?: ?[–—-] ?([^:]{1,80}))? ?: ?", re.IGNORECASE)
_KNOWN_FACTION = re.compile(
    "|".join(word.replace(" ", " ?") for word in sorted(FACTION_KEYWORDS, key=len, reverse=True)), re.IGNORECASE
)
_FACTIONS = {fold(keyword): keyword for keyword in FACTION_KEYWORDS}
_CAPITALS = re.compile(r"[A-Z‘’][A-Z’-]++(?: [A-Z‘’][A-Z’-]++(?![a-z])){0,40}+")
_LIST_HEADING = re.compile(rf" ?(?:{STRATAGEMS}|{LED_BY}|{DETACHMENT_ABILITY}|{ENHANCEMENTS})")
_SEPARATOR = re.compile(r"(?:[,;] ?| )?")
_NO_KEYWORD = re.compile(r"[.!?]{1}(?: |$)|\b[a-z]{3,} [a-z]{3,}")
_COUNT = re.compile(r"^[\d -]+| [–-] .*")
_MODEL_SUFFIX = re.compile(r"(?: MODELS?)?(?: ONLY)?$")


def faction_keywords(run: Run, only_known: bool) -> tuple[tuple[str, ...], int]:
    """The keywords that the words after the label open with, and their end. The page holds hidden copies of each.

    `only_known` is for a dump that may have dropped them, so that any heading can follow the label.
    """
    found: dict[str, None] = {}
    end = 0
    while True:
        separator = _SEPARATOR.match(run.text, end)
        assert separator is not None
        start, is_listed = separator.end(), not found or separator[0].strip()
        keyword = next((keyword for keyword in found if run.text.startswith(keyword, start)), None)
        length = len(keyword) if keyword else 0
        if keyword is None and is_listed:
            keyword, length = _faction_keyword(run.cut(start, start + 400), only_known)
        if not keyword:
            return tuple(found), end
        found[keyword], end = None, start + length


def _faction_keyword(run: Run, only_known: bool) -> tuple[str | None, int]:
    known = _KNOWN_FACTION.match(run.text)
    if known and not run.text[known.end() : known.end() + 1].islower():
        return _FACTIONS[fold(known[0])], known.end()
    if only_known:
        return None, 0
    stops = (BREAK.search(run.marked), _LIST_HEADING.search(run.text))
    line = run.cut(0, min((stop.start() for stop in stops if stop), default=None))
    capitals = _CAPITALS.match(line.text)
    # Where the keyword was lost, the first tooltip's heading stands in its place.
    if (
        not capitals
        or fold(capitals[0]) in CORE_RULES | ARMY_RULES
        or re.match(r" ?\d ?CP", run.text[capitals.end() :])
    ):
        return None, 0
    keyword = _first_copy(capitals[0])
    return keyword, len(keyword)


def _first_copy(text: str) -> str:
    copies = re.match(r"(.{3,}?)(?: ?\1)+$", text)
    return copies[1] if copies else text


def read_keywords(reading: DumpReading, card: CardBuilder[DatasheetDraft], run: Run, has_faction_line: bool) -> Run:
    """Read the list up to the next label, or else the first break outside it. Returns the words after it."""
    label = OWN_LABEL.match(run.text)
    if label is None:  # another landmark stands inside it
        return run
    body = run.cut(label.end())
    lines = body.at_breaks()
    count = 1
    while count < len(lines) and _goes_on(lines[count - 1], lines[count], has_faction_line):
        count += 1
    own = body.cut(0, lines[count - 1].end - body.start) if lines else body
    found = _keyword_lines(card.draft, own, label[1]) if not _NO_KEYWORD.search(own.text) else ()
    if found and (has_faction_line or own.end < run.end or own.lead in BREAKS or len(own.text) < 200):
        card.put(reading.line(run), keywords=found)
        reading.ledger.use(reading.span(run.cut(0, label.end()), own))
    return body.after(own)


def _goes_on(line: Run, following: Run, has_faction_line: bool) -> bool:
    if line.text.endswith((",", ";", ":")) or (":" in following.text and following.text.partition(":")[0].isupper()):
        return True
    return has_faction_line and following.text.replace("non-", "").isupper() and following.lead not in FIRM_BREAKS


def _keyword_lines(draft: DatasheetDraft, run: Run, label: str | None) -> tuple[KeywordLine, ...]:
    """Each model's keywords; none at all if a model's label cannot be told from the keyword that it ran into."""
    lines = []
    *labelled, last = run.split([at for colon in re.finditer(":", run.text) for at in (colon.end(),)]) or [run]
    for part in labelled:
        start = _label_start(part.cut(0, len(part.text) - 1), draft)
        if start is None:
            return ()
        lines.append(KeywordLine(label, _listed(part.text[:start], draft)))
        label = part.text[start:-1].strip()
    listed = _listed(last.text, draft)
    return (*lines, KeywordLine(label, listed)) if listed else ()


def _model_names(draft: DatasheetDraft) -> list[str]:
    models = (model.name or "" for model in draft.models or ())
    return [name for name in (*(_COUNT.sub("", line) for line in draft.composition or ()), *models) if name]


def _listed(text: str, draft: DatasheetDraft) -> tuple[str, ...]:
    """The keywords in a list. One that lost its spaces gets them back from the card: SLATEHAULER."""
    spellings = {fold(name): name.upper() for name in (draft.name or "", *_model_names(draft))}
    keywords = split_list(without_copies(text))
    return tuple(spellings.get(fold(word), with_spaces(word)) if word.isalpha() else word for word in keywords)


def _label_start(part: Run, draft: DatasheetDraft) -> int | None:
    """Where the model's name starts that ends these keywords: "…, COMMAND SQUADCADIAN COMMANDER"."""
    text = part.text
    last = max(text.rfind(","), text.rfind(";"), len(text) - 120) + 1
    names = _model_names(draft)
    known = {stem(name) for name in (*names, *MODEL_GROUPS)}
    for start in range(last + 3, len(text) - 2):
        label = text[start:] if text[start:] in MODEL_GROUPS else _MODEL_SUFFIX.sub("", text[start:])
        if text[start] != " " and all(stem(part) in known for part in re.split(r" AND |/", label)):
            return start
    lines = part.at_breaks()
    if len(lines) > 1 and not lines[-2].text.endswith((",", ";")):
        return lines[-1].start - part.start
    endings = (word for name in names for word in name.upper().split()[-1:])  # UNDERSEER for short
    if ending := next((word for word in endings if text.endswith(word) and len(text) - len(word) > last + 3), None):
        return len(text) - len(ending)
    tail = text[last:].lstrip()
    shared = next((word for word in SHARED_KEYWORDS if tail.startswith(word) and len(tail) > len(word) + 2), None)
    return len(text) - len(tail) + len(shared) if shared else None
