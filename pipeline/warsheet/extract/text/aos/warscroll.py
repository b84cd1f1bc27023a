"""An Age of Sigmar card in a dump: the table of its sections, and their grammars."""

import re
from functools import partial

from warsheet.clean.ledger import Ledger
from warsheet.clean.words import BLANK, BREAK, SEAM, Run
from warsheet.extract.cards import CardBuilder, split_list
from warsheet.extract.profiles import read_battle_profile
from warsheet.extract.text.aos import card_landmarks as find
from warsheet.extract.text.aos.boxes import box_heads, read_box
from warsheet.extract.text.cards import (
    CardLayout,
    CardPlace,
    CardReading,
    Ends,
    Landmark,
    SectionRow,
    group_landmarks,
    is_card,
    read_sections,
)
from warsheet.extract.text.landmarks import Stretch, in_order
from warsheet.extract.text.reading import DumpReading
from warsheet.extract.text.weapons import Kind
from warsheet.games import faction_by_keywords, known_faction
from warsheet.games.aos.chapters import SPEARHEAD_BANNER
from warsheet.games.aos.factions import ALLIANCES
from warsheet.games.aos.headings import (
    BASE_COLUMNS,
    BATTLE_PROFILE,
    CARD_SIGNS,
    DESCRIPTION_SIGN,
    DESCRIPTION_START,
    LEGENDS_SENTENCE,
    PROFILE_LABEL,
    WARSCROLL,
)
from warsheet.games.keywords import FACTION_KEYWORDS, with_spaces
from warsheet.games.site import KEYWORDS
from warsheet.games.wording import is_sentence, is_title
from warsheet.model.blocks import Block, markdown
from warsheet.model.drafts import StatLine, WarscrollDraft
from warsheet.names import fold, title_case

BANNER, STATS = "banner", "stats"

_Scroll = CardReading[WarscrollDraft]

_ALLIANCE = re.compile(rf"(?<=[A-Z) ])(?<!, )(?:{'|'.join(ALLIANCES)})(?=,|$)")
_FACTION_KEYWORD = re.compile("|".join(FACTION_KEYWORDS))
_BASE_TABLE = re.compile(" ?".join(BASE_COLUMNS))
_BASE = r"\d[\d.]{0,4}(?: ?[×x] ?\d[\d.]{0,4})? ?mm(?: ?\[\d+\])?"
_BASE_ROW = re.compile(rf"(?:OR )?(.{{2,200}}?) ?({_BASE}(?:(?:,| or) {_BASE})*|Use model) ?")
_NAME_LINE = re.compile(r"[^\d:][^:]{0,118}(?<!\.)")
_VALUE_END = re.compile(r"(?:\d{1,4}|Yes|No)\b")


def find_warscrolls(ledger: Ledger) -> list[CardPlace]:
    page = ledger.words
    if not any(sign in page.text for sign in CARD_SIGNS):
        return []
    places: list[CardPlace] = []
    for group in group_landmarks(ledger, _LAYOUT):
        place = _with_stats(page, group, places[-1].end if places else 0)
        if is_card(page, place):
            places.append(place)
    return places


def _with_stats(page: Run, place: CardPlace, earliest: int) -> CardPlace:
    first, *others = place.landmarks
    if place.opens_with(BANNER):
        span = find.stats_under_banner(page, first.end, others[0].start if others else page.end)
        return CardPlace((first, Landmark(_STAT_LINE, *span), *others)) if span else place
    span = find.stats_above(page, earliest, first.start)
    return CardPlace((Landmark(_STAT_LINE, *span), *place.landmarks)) if span else place


def banner_faction(page: Run, place: CardPlace) -> str | None:
    """The faction that a card's banner names. A Spearhead's names none."""
    first = place.landmarks[0]
    name = page.text[first.start : first.end].removesuffix(WARSCROLL).strip()
    if not place.opens_with(BANNER) or name in ("", SPEARHEAD_BANNER):
        return None
    return known_faction(name) or title_case(name)


def read_warscroll(reading: DumpReading, place: CardPlace, limit: int) -> tuple[CardBuilder[WarscrollDraft], int]:
    """Read a card that does not reach beyond `limit`. Returns it, and where it does end."""
    card = CardBuilder(WarscrollDraft(), reading.ledger.line(place.start))
    scroll = CardReading(reading, card, place, reading.page.cut(place.start, place.start))
    below_head = (start for section, start, _ in place.landmarks if section.name not in (BANNER, STATS))
    reading.read_book(card, place.start, next(below_head, limit))
    end = read_sections(scroll, _LAYOUT, limit)
    if scroll.weapons:
        scroll.put_weapons(row.weapon for row in scroll.weapons)
    if card.draft.unit_size and card.draft.keywords:
        scroll.set_empty_if_whole("abilities")
    return card, end


def _first_box(run: Run) -> int | None:
    """Where the first ability starts, or a Legends notice, whose star would be taken for a cell."""
    notice = LEGENDS_SENTENCE.search(run.text)
    starts = [head.run.start - run.start for head in box_heads(run)]
    return min([*starts, notice.start()] if notice else starts, default=None)


def _read_between(scroll: _Scroll, run: Run, is_open: bool) -> Run:
    """Read the description and the abilities. After a card's last landmark, they may be tooltips."""
    heads = in_order(box_heads(run))
    unheaded = run.before(heads[0].run) if heads else run
    if is_open:
        notice = LEGENDS_SENTENCE.search(unheaded.text)
        _read_description(scroll, unheaded.cut(notice.start() if notice else len(unheaded.text)))
        return run
    _read_description(scroll, unheaded)
    for head, following in zip(heads, [*heads[1:], None], strict=False):
        body = (run.before(following.run) if following else run).after(head.run)
        notice = LEGENDS_SENTENCE.search(body.text)
        own = body.cut(0, notice and notice.start())
        box, rest = read_box(scroll.reading, Stretch(head, own))
        _read_description(scroll, body.after(own))
        _read_description(scroll, rest)
        if box.name or box.text:
            scroll.card.extend(scroll.reading.line(head.run), abilities=(box,))
        else:
            scroll.reading.ledger.reject(head.run)
            scroll.is_whole = False
    return run.after(run)


def _weapons(kind: Kind, scroll: _Scroll, head: Run, body: Run) -> Run:
    return scroll.read_weapons(head, body, kind, find.TABLE)


def _banner(scroll: _Scroll, head: Run, body: Run) -> Run:
    """Read the name under a banner. Both stand twice, once for narrow screens."""
    reading, card = scroll.reading, scroll.card
    card.put(reading.line(head), mode="spearhead" if head.text.startswith(SPEARHEAD_BANNER) else None)
    end, name = len(body.text), card.draft.name or ""
    if head.start > scroll.place.start:  # the second; if the first lost its name, a weapon's may stand here
        end = next((n for n in range(len(name), 2 * len(name) + 1) if fold(body.text[:n]) == fold(name)), 0)
    lines: list[str] = []
    for line in body.cut(0, end).at_breaks():
        if len(lines) < 2 and _NAME_LINE.fullmatch(line.text):
            lines.append(line.text)
        else:
            end = line.start - body.start
            break
    reading.ledger.use(body.cut(0, end))
    if lines and not card.draft.name:
        card.put(reading.line(body), name=" ".join(lines))
    return body.cut(end)


def _stats(scroll: _Scroll, head: Run, body: Run) -> Run:
    """Read move, health, save, control and perhaps a ward, which have no labels; then the flavour text."""
    reading, card = scroll.reading, scroll.card
    found = find.find_stats(head)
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


def _profile(scroll: _Scroll, _: Run, body: Run) -> Run:
    reading, card = scroll.reading, scroll.card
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


def _read_description(scroll: _Scroll, run: Run) -> None:
    reading, card = scroll.reading, scroll.card
    if notice := LEGENDS_SENTENCE.search(run.text):
        card.put(reading.line(run), legends=True)
        reading.ledger.use(run.cut(*notice.span()))
        run = run.cut(0, notice.start()) if notice.start() else run.cut(notice.end())
    if DESCRIPTION_SIGN.search(run.text) and not card.draft.description:
        reading.ledger.use(run)
        is_italic = run.text[0] == run.text[-1] == "*"  # across paragraphs, which Markdown does not allow
        own = run.cut(1, len(run.text) - 1) if is_italic else run
        card.put(reading.line(run), description=markdown(reading.passages.blocks(own._replace(lead=BLANK))))
    elif is_sentence(run.text):  # perhaps an ability that lost its head
        scroll.is_whole = False


def _keywords(scroll: _Scroll, head: Run, body: Run) -> Run:
    """Read both lines, which `head` holds. The second starts with a grand alliance, or has the faction in it."""
    reading, card = scroll.reading, scroll.card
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
        _read_description(scroll, body.cut(0, notice.end()))
    return body.cut(notice.end()) if notice else reading.page.cut(listed.start + end, body.end)


def _weapon_table(kind: Kind) -> SectionRow[WarscrollDraft]:
    return SectionRow(kind, partial(find.weapon_headers, kind), partial(_weapons, kind), proves_card=True, most=1)


# It has no landmark of its own, so `_with_stats` finds it once the card is known.
_STAT_LINE = SectionRow(STATS, lambda _: (), _stats, proves_card=True)
_BELOW_STATS: tuple[SectionRow[WarscrollDraft], ...] = (
    _weapon_table("ranged"),
    _weapon_table("melee"),
    SectionRow(BATTLE_PROFILE, find.battle_profiles, _profile, proves_card=True, most=1),
    SectionRow(KEYWORDS, find.keyword_lines, _keywords, Ends.WITH_CARD),
)
_OTHERS = tuple(section.name for section in _BELOW_STATS)
_BANNERS = SectionRow(BANNER, find.banners, _banner, proves_card=True, never_after=_OTHERS, most=2)
_LAYOUT = CardLayout((_BANNERS, _STAT_LINE, *_BELOW_STATS), _first_box, _read_between)
