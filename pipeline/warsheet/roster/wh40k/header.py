"""The faction, chapter and detachments that a 40k list's header names."""

from warsheet.army.wh40k.army import Army
from warsheet.games.wh40k.factions import CHAPTER_PARENT, CHAPTERS
from warsheet.games.wh40k.lists import DETACHMENT_POINTS, DETACHMENT_SEPARATOR, FORCE_DISPOSITIONS
from warsheet.model.wh40k import Detachment
from warsheet.names import fold
from warsheet.roster.catalogue import Catalogue, Index, name_key, prefer
from warsheet.roster.lines import ListLine, split_names, without_asides
from warsheet.roster.wh40k.read import ArmyList

_CHAPTERS = {fold(chapter): chapter for chapter in CHAPTERS}


def faction_named(name: str, catalogue: Catalogue) -> str | None:
    """A chapter stands for its faction."""
    return catalogue.faction(CHAPTER_PARENT if fold(name) in _CHAPTERS else name)


def detachment_names(text: str, detachments: Index[Detachment]) -> list[str]:
    """The names in one line. If none of them is known, the line may as well be one name."""
    names = split_names(without_asides(text), DETACHMENT_SEPARATOR, lambda name: detachments.has(without_asides(name)))
    names = [without_asides(name) for name in names]
    return names if any(map(detachments.has, names)) else [without_asides(text)]


def resolve_header(listed: ArmyList, army: Army, catalogue: Catalogue, detachments: Index[Detachment]) -> None:
    result = army.judgement
    for name in (*listed.factions, *(line.text for line in listed.names)):
        result.faction = faction_named(name, catalogue) or result.faction
        army.chapter = _CHAPTERS.get(fold(name), army.chapter)
    army.battle_size = next(iter(listed.battle_sizes), None)
    if len(set(listed.battle_sizes)) > 1:
        result.doubt_whole_list(f"the list names several battle sizes: {', '.join(listed.battle_sizes)}")
    if len({faction_named(name, catalogue) for name in listed.factions} - {None}) > 1:
        result.doubt_whole_list(f"the list names several factions: {', '.join(listed.factions)}")
    for line in () if result.faction else listed.preamble:  # it may be the faction's line
        result.report_unread_line(line.number, line.text)
    others = [line for line in listed.names if not faction_named(line.text, catalogue)]
    known = [line for line in others if any(map(detachments.has, detachment_names(line.text, detachments)))]
    lines = [*listed.detachments, *known] or [line for line in others if not _is_disposition(line, army)][:1]
    taken: set[str] = set()
    for line in lines:  # a tournament header can repeat the app's line
        names = [name for name in detachment_names(line.text, detachments) if name_key(name) not in taken]
        taken.update(map(name_key, names))
        for name in names:
            _take_detachment(name, army, detachments)
    stated = [int(found["points"]) for line in lines for found in DETACHMENT_POINTS.finditer(line.text)]
    army.stated_detachment_points = sum(stated) if stated else None
    for line in others:
        if line not in lines and not _is_disposition(line, army):
            result.report_unread_line(line.number, line.text)
    if not lines:
        result.doubt_whole_list("the list names no detachment")
    if not result.faction:
        result.doubt_whole_list("the list names no faction that is known")


def _take_detachment(name: str, army: Army, detachments: Index[Detachment]) -> None:
    result = army.judgement
    found = prefer(detachments.find(name, army.faction, result), lambda detachment: detachment.mode is None)
    if detachment := detachments.one(found, "detachment", name, army.faction, result):
        army.detachments.append(detachment)
        result.choices.append(detachment.id)
        result.faction = result.faction or detachment.faction
    else:
        result.is_misread = True  # its rules could allow anything


def _is_disposition(line: ListLine, army: Army) -> bool:
    """Some versions of the app print the force dispositions without a label."""
    own = {fold(name) for detachment in army.detachments for name in detachment.force_dispositions or ()}
    return all(fold(name) in FORCE_DISPOSITIONS | own for name in line.text.split(","))
