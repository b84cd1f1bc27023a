"""One Age of Sigmar card in a dump: its banner and name, characteristics, weapons, profile, abilities and keywords."""

import re

from warsheet.clean.words import BLANK, BREAK, SEAM, Run
from warsheet.extract.cards import Card, split_list
from warsheet.extract.profiles import read_battle_profile
from warsheet.extract.text.aos.boxes import box_heads, read_box
from warsheet.extract.text.aos.outline import BANNER, KEYWORD_MARK, PROFILE, STATS, TABLE, Mark, find_stats
from warsheet.extract.text.landmarks import Head, Section, in_order
from warsheet.extract.text.reading import Reading
from warsheet.extract.text.weapons import Row, read_table
from warsheet.games import faction_by_keywords
from warsheet.games.aos.chapters import SPEARHEAD_BANNER
from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.aos.headings import (
    BASE_COLUMNS,
    DESCRIPTION_SIGN,
    DESCRIPTION_START,
    LEGENDS_SENTENCE,
    PROFILE_LABEL,
)
from warsheet.games.keywords import FACTION_KEYWORDS, with_spaces
from warsheet.games.site import KEYWORDS
from warsheet.games.wording import is_title
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import StatLine, WarscrollDraft
from warsheet.names import fold

_ALLIANCE = re.compile(rf"(?<=[A-Z) ])(?<!, )(?:{'|'.join(ALLIANCES)})(?=,|$)")
_FACTION_KEYWORD = re.compile("|".join(FACTION_KEYWORDS))
_BASE_TABLE = re.compile(" ?".join(BASE_COLUMNS))
_BASE = r"\d[\d.]{0,4}(?: ?[×x] ?\d[\d.]{0,4})? ?mm(?: ?\[\d+\])?"
_BASE_ROW = re.compile(rf"(?:OR )?(.{{2,200}}?) ?({_BASE}(?:(?:,| or) {_BASE})*|Use model) ?")
_VALUE_END = re.compile(r"(?:\d{1,4}|Yes|No)\b")


def read_warscroll(reading: Reading, marks: list[Mark], end: int) -> tuple[Card[WarscrollDraft], int]:
    """Nothing of the card stands beyond `end`. Returns the card and where it does end."""
    page = reading.page
    card = Card(WarscrollDraft(), reading.ledger.line(marks[0].start))
    rows: list[Row] | None = []
    is_whole = True
    below_head = (mark.start for mark in marks if mark.kind not in (BANNER, STATS))
    reading.read_book(card, marks[0].start, next(below_head, end))
    for mark, following in zip(marks, [*marks[1:], None], strict=True):
        head, body = page.cut(mark.start, mark.end), page.cut(mark.end, following.start if following else end)
        reading.ledger.use(head)
        if mark.kind == KEYWORD_MARK:
            end = _read_keywords(reading, card, head, body)
            break
        heads = in_order(box_heads(body))
        own = _without_notice(reading, card, body.before(heads[0].run) if heads else body)
        if mark.kind in ("ranged", "melee"):
            more, own = read_table(reading, head, own, "ranged" if mark.kind == "ranged" else "melee", TABLE)
            rows = None if rows is None or more is None else rows + more
        else:
            own = _GRAMMARS[mark.kind](reading, card, head, own)
        if following is None:  # the keywords are lost, so what follows may be a tooltip
            end = next((run.start for run in (own, *(head.run for head in heads)) if run.text), end)
            break
        _read_description(reading, card, own)
        is_whole &= _read_abilities(reading, card, heads, body)
    if rows:
        card.put(reading.line(rows[0].run), weapons=tuple(row.weapon for row in rows))
    if is_whole and card.draft.unit_size and card.draft.keywords:
        card.none_if_absent("abilities")
    return card, end


def _without_notice(reading: Reading, card: Card[WarscrollDraft], run: Run) -> Run:
    """The words before a Legends notice, whose star would be taken for a cell."""
    notice = LEGENDS_SENTENCE.search(run.text)
    if notice:
        _read_description(reading, card, run.cut(notice.start()))
    return run.cut(0, notice and notice.start())


def _read_abilities(reading: Reading, card: Card[WarscrollDraft], heads: list[Head], body: Run) -> bool:
    """True if none is lost."""
    texts = (body.before(after.run) if after else body for after in [*heads[1:], None])
    boxes = [Section(head, text.after(head.run)) for head, text in zip(heads, texts, strict=False)]
    read = [_read_ability(reading, card, box) for box in boxes]
    return all(read)


def _read_ability(reading: Reading, card: Card[WarscrollDraft], section: Section) -> bool:
    box, rest = read_box(reading, section._replace(body=_without_notice(reading, card, section.body)))
    _read_description(reading, card, rest)
    if box.name or box.text:
        card.extend(reading.line(section.head.run), abilities=(box,))
    else:
        reading.ledger.reject(section.head.run)
    return bool(box.name or box.text)


def _banner(reading: Reading, card: Card[WarscrollDraft], head: Run, body: Run) -> Run:
    """The banner and name stand twice, once for narrow screens."""
    card.put(reading.line(head), mode="spearhead" if head.text.startswith(SPEARHEAD_BANNER) else None)
    end, name = len(body.text), card.draft.name
    if name:
        end = next((n for n in range(len(name), 2 * len(name) + 1) if fold(body.text[:n]) == fold(name)), 0)
    lines: list[str] = []
    for line in body.cut(0, end).at_breaks():
        if len(lines) < 2 and len(line.text) < 120 and not line.text.endswith("."):
            lines.append(line.text)
        else:
            end = line.start - body.start
            break
    reading.ledger.use(body.cut(0, end))
    if lines and not card.draft.name:
        card.put(reading.line(body), name=" ".join(lines))
    return body.cut(end)


def _stats(reading: Reading, card: Card[WarscrollDraft], head: Run, body: Run) -> Run:
    """Move, health, save and control, perhaps a ward, all unlabelled; then the flavour text."""
    found = find_stats(head)
    assert found is not None
    values = found[2]
    ward = next((cell for cell in values[4:] if cell.endswith("+")), None)
    discipline = next((cell for cell in values[4:] if cell.isdigit()), None)
    card.put(reading.line(head), models=(StatLine(values[:4], extra_save=ward, discipline=discipline),))
    own = body.at_breaks()
    count = next((n for n, line in enumerate(own) if DESCRIPTION_SIGN.search(line.text) and n), len(own))
    if own and not is_title(own[0].text):
        flavour = reading.span(own[0], own[count - 1])
        card.put(reading.line(flavour), flavour=" ".join(block.text for block in reading.passages.blocks(flavour)))
        body = body.after(flavour)
    return body


def _profile(reading: Reading, card: Card[WarscrollDraft], _: Run, body: Run) -> Run:
    parts = body.split([label.start() for label in PROFILE_LABEL.finditer(body.text)])
    rest = body.cut(len(body.text))
    blocks: list[Block] = []
    for part in parts:
        label = PROFILE_LABEL.match(part.text)
        if label is None:
            continue
        value, line = part.cut(label.end()), reading.line(part)
        if table := _BASE_TABLE.search(value.text):
            rows, position = [], table.end()
            while row := _BASE_ROW.match(value.text, position + value.text.startswith(" ", position)):
                rows.append(Block("row", f"{row[1]} {row[2]}", line=line))
                position = row.end()
            blocks += [Block("prose", label[0] + value.text[: table.start()], line=line), *rows]
            own = value.cut(0, position)
        else:
            short = _VALUE_END.match(value.text) if label[1] in ("Unit Size", "Points", "Can be reinforced") else None
            description = DESCRIPTION_START.search(value.text)
            own = value.cut(0, short.end() if short and part is parts[-1] else description and description.start())
            blocks.append(Block("prose", label[0] + own.text, line=line))
        reading.ledger.use(reading.span(part.cut(0, label.end()), own))
        rest = value.after(own)
    read_battle_profile(card, blocks)
    return rest


_GRAMMARS = {BANNER: _banner, STATS: _stats, PROFILE: _profile}


def _read_description(reading: Reading, card: Card[WarscrollDraft], run: Run) -> None:
    if notice := LEGENDS_SENTENCE.search(run.text):
        card.put(reading.line(run), legends=True)
        reading.ledger.use(run.cut(*notice.span()))
        run = run.cut(0, notice.start()) if notice.start() else run.cut(notice.end())
    if DESCRIPTION_SIGN.search(run.text) and not card.draft.description:
        reading.ledger.use(run)
        is_italic = run.text[0] == run.text[-1] == "*"  # across paragraphs, which Markdown does not allow
        own = run.cut(1, len(run.text) - 1) if is_italic else run
        card.put(reading.line(run), description=markdown(reading.passages.blocks(own._replace(lead=BLANK))))


def _read_keywords(reading: Reading, card: Card[WarscrollDraft], head: Run, body: Run) -> int:
    """`head` holds the label and both lines. The second starts with a grand alliance, or has the faction in it."""
    listed = head.cut(len(KEYWORDS) + head.text.startswith(f"{KEYWORDS}:")) if head.text.startswith(KEYWORDS) else head
    alliance = _ALLIANCE.search(listed.text)
    gaps = [
        gap.start()
        for gap in BREAK.finditer(listed.marked)
        if listed.text[gap.start() - 1] != "," and (gap[0] != SEAM or listed.text[gap.start() - 1] == ")")
    ]
    second = alliance.start() if alliance else gaps[0] if gaps else len(listed.text)
    whole = [found.span() for found in _FACTION_KEYWORD.finditer(listed.text)]
    end = next((gap for gap in gaps if gap > second + 1 and not any(a < gap < b for a, b in whole)), len(listed.text))
    own, faction = split_list(listed.text[:second].replace(KEYWORDS, "")), split_list(listed.text[second:end])
    if alliance or faction_by_keywords(faction) or not faction:
        own, faction = tuple(map(with_spaces, own)), tuple(map(with_spaces, faction))
        card.put(reading.line(head), keywords=own, faction_keywords=faction or None)
    else:  # a wrapped cell, perhaps cut in the middle of a keyword
        reading.ledger.reject(head)
    notice = LEGENDS_SENTENCE.match(body.text) if end == len(listed.text) else None
    if notice:
        _read_description(reading, card, body.cut(0, notice.end()))
    return body.start + notice.end() if notice else listed.start + end
