"""A 40k card's keyword lines in a dump."""

import re

from warsheet.clean.ledger import Ledger
from warsheet.extract.cards import Card, split_list
from warsheet.games.keywords import SHARED_KEYWORDS
from warsheet.games.wh40k.headings import CARD_HEADINGS, COST_HEADING
from warsheet.model.blocks import Block
from warsheet.model.drafts import DatasheetDraft, KeywordLine
from warsheet.names import stem

FACTION_KEYWORDS = re.compile(r"FACTION KEYWORDS ?:?")
_KEYWORDS = re.compile(r"KEYWORDS(?: ?[–—-] ?([^:]{1,80}))? ?:")
_INLINE_FACTION = re.compile(r" ?(?=FACTION KEYWORDS)")
_COUNT = re.compile(r"^[\d -]+| [–-] .*")
_GROUPS = ("ALL OTHER MODELS", "OTHER MODELS", "ALL MODELS")


def is_keyword_line(block: Block) -> bool:
    return bool(_KEYWORDS.match(block.text) or FACTION_KEYWORDS.match(block.text))


def faction_keywords(line: str) -> list[str]:
    """The page holds hidden copies of each, which can run together."""
    words = split_list(FACTION_KEYWORDS.sub("", line))
    return [word[: (word + word).index(word, 1)] for word in words]


def read_keywords(card: Card[DatasheetDraft], blocks: list[Block], ledger: Ledger) -> None:
    own: list[Block] = []
    faction: list[Block] = []
    for block in blocks:
        is_list = block.text.replace("non-", "").isupper() and not _is_heading(block.text)
        if not is_list and not is_keyword_line(block):
            ledger.reject([block])
            continue
        for text in filter(None, _INLINE_FACTION.split(block.text)):
            (faction if faction or FACTION_KEYWORDS.match(text) else own).append(block._replace(text=text))
    # Without their label, the faction keywords would run into the last keyword above.
    if not faction and len(own) > 1 and ":" not in own[-1].text and not own[-2].text.endswith((",", ";", ":")):
        ledger.reject([own.pop()])
    if own:
        lines = _keyword_lines(card.draft, own)
        card.put(own[0].line, keywords=lines or None)
        if not lines:
            ledger.reject(own)
    if faction:
        listed = [word for block in faction for word in faction_keywords(block.text)]
        card.put(faction[0].line, faction_keywords=tuple(dict.fromkeys(listed)) or None)


def _is_heading(text: str) -> bool:
    return text in CARD_HEADINGS or text == "LEADER" or bool(COST_HEADING.fullmatch(text))


def _keyword_lines(draft: DatasheetDraft, blocks: list[Block]) -> tuple[KeywordLine, ...]:
    """Empty if a model's label cannot be told from the keyword that it ran into."""
    opening = _KEYWORDS.match(blocks[0].text)
    if not opening:
        return ()
    text = blocks[0].text[opening.end() :] + "".join(("\n" if ":" in b.text else " ") + b.text for b in blocks[1:])
    label: str | None = opening[1]
    lines = []
    *labelled, last = text.split(":")
    for piece in labelled:
        split = _split_label(piece, draft)
        if split is None:
            return ()
        lines.append(KeywordLine(label, split_list(split[0].replace("\n", ","))))
        label = split[1]
    return (*lines, KeywordLine(label, split_list(last.replace("\n", ","))))


def _split_label(piece: str, draft: DatasheetDraft) -> tuple[str, str] | None:
    """ "…, COMMAND SQUADCADIAN COMMANDER" ends with a model's name, which the card gives elsewhere."""
    keywords, newline, label = piece.rpartition("\n")
    if newline and keywords.strip():
        return keywords, label.strip()
    names = [_COUNT.sub("", line) for line in draft.composition or ()] + [m.name or "" for m in draft.models or ()]
    known = {stem(name) for name in (*names, *_GROUPS) if name}
    last = max(piece.rfind(","), piece.rfind(";"), len(piece) - 120) + 1
    for start in range(last + 3, len(piece) - 2):
        label = piece[start:].removesuffix(" ONLY").removesuffix(" MODEL")
        if piece[start] != " " and all(stem(part) in known for part in re.split(r" AND |/", label)):
            return piece[:start], piece[start:]
    tail = piece[last:].strip()
    endings = (word for name in names for word in name.upper().split()[-1:] if tail.endswith(word) and tail != word)
    if ending := next((word for word in endings if tail[-len(word) - 1] != " "), None):  # UNDERSEER for short
        return piece.rstrip().removesuffix(ending), ending
    shared = next((word for word in SHARED_KEYWORDS if tail.startswith(word) and tail[len(word) :][:1].isalpha()), None)
    return (piece[:last] + shared, tail[len(shared) :]) if shared else None
