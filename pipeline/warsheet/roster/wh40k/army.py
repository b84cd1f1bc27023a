"""The faction, chapter and detachments that a 40k list's header names."""

from dataclasses import dataclass, field

from warsheet.games.wh40k.factions import CHAPTER_PARENT, CHAPTERS
from warsheet.games.wh40k.lists import DETACHMENT_SEPARATOR
from warsheet.model.wh40k import Detachment
from warsheet.names import fold, title_case
from warsheet.roster.catalogue import Catalogue, Index, prefer
from warsheet.roster.judgement import Judgement
from warsheet.roster.lines import without_aside

_CHAPTERS = {fold(chapter): chapter for chapter in CHAPTERS}
_MOST_PIECES = 15


@dataclass
class Army:
    faction: str | None = None
    chapter: str | None = None
    detachments: list[Detachment] = field(default_factory=list)
    all_detachments_found: bool = False


def find_army(names: list[str], catalogue: Catalogue, detachments: Index[Detachment], judgement: Judgement) -> Army:
    army = Army()
    others = []
    for name in names:
        if fold(name) in _CHAPTERS:
            army.faction, army.chapter = catalogue.faction(CHAPTER_PARENT), _CHAPTERS[fold(name)]
        elif faction := catalogue.faction(name):
            army.faction = faction
        else:
            others.append(_split(without_aside(name), detachments))
    # A title can run over several lines, but the detachments' line is the last.
    wanted = next((run for run in reversed(others) if any(map(detachments.named, run))), others[-1] if others else [])
    for name in wanted:
        found = prefer(detachments.find(name, army.faction, judgement), lambda detachment: detachment.mode is None)
        if detachment := detachments.one(found, "detachment", name, army.faction, judgement):
            _join(detachment, army, judgement)
    army.all_detachments_found = bool(wanted) and len(army.detachments) == len(wanted)
    if not wanted:
        judgement.unknown("the list names no detachment")
    if not army.faction:
        judgement.unknown("the list names no faction that is known")
    return army


def _split(text: str, detachments: Index[Detachment]) -> list[str]:
    """The names in "Hammer and Anvil and Night Watch", where one can hold a separator itself."""
    pieces = DETACHMENT_SEPARATOR.split(text, maxsplit=_MOST_PIECES)  # names, with their separators between
    names = []
    while pieces:
        ends = range(len(pieces), 0, -2)
        end = next((end for end in ends if detachments.named(without_aside("".join(pieces[:end])))), 1)
        names.append(without_aside("".join(pieces[:end])))
        del pieces[: end + 1]
    return names if any(map(detachments.named, names)) else [text]


def _join(detachment: Detachment, army: Army, judgement: Judgement) -> None:
    army.detachments.append(detachment)
    army.faction = army.faction or detachment.faction
    army.chapter = army.chapter or detachment.chapter
    if detachment.faction != army.faction:
        judgement.illegal(f"{detachment.name} is a detachment of another faction ({detachment.faction})")
    elif detachment.chapter and detachment.chapter != army.chapter:
        judgement.illegal(f"{detachment.name} is a detachment of the {title_case(detachment.chapter)}")
