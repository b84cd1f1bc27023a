"""The faction, formation and lores that an Age of Sigmar list's header names."""

from dataclasses import dataclass

from warsheet.games.aos.factions import AOS_NO_ARMIES
from warsheet.model.aos import Formation, Lore
from warsheet.names import fold
from warsheet.roster.aos.read import ArmyList
from warsheet.roster.catalogue import Catalogue, Index, prefer
from warsheet.roster.judgement import ListJudgement
from warsheet.roster.lines import Priced, without_aside


@dataclass
class Army:
    faction: str | None = None
    renown: Formation | None = None  # its Army of Renown
    is_plain: bool = False  # it has a battle formation, so no rules of its own change who can do what


class ArmyFinder:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.formations = Index(one for one in catalogue.index(Formation).records if one.kind != "spearhead")
        self.lores = catalogue.index(Lore)

    def find(self, listed: ArmyList, result: ListJudgement) -> Army:
        # "Orruk Warclans | Ironjawz | Weirdfist": the formation follows the last name that is a faction's.
        factions = [self.catalogue.faction(name.name) for name in listed.names]
        at = max((at for at, faction in enumerate(factions) if faction), default=None)
        army = Army(None if at is None else factions[at])
        rest = listed.names if at is None else listed.names[at + 1 :]
        wanted = prefer(rest, lambda name: self.formations.named(without_aside(name.name)))
        if wanted and (at is not None or len(wanted) == 1):
            self._formation(wanted[0], army, result)
        elif at is not None:
            result.unknown("the list names no battle formation")
        if not army.faction:
            result.unknown("the list names no faction that is known")
        for kind, name in listed.lores:
            self._lore(kind, name, army, result)
        return army

    def _formation(self, stated: Priced, army: Army, result: ListJudgement) -> None:
        name = without_aside(stated.name)
        found = prefer(self.formations.find(name, army.faction, result), lambda one: one.kind == "battle-formation")
        if formation := self.formations.one(found, "formation", name, army.faction, result):
            army.faction = army.faction or formation.faction
            army.is_plain = formation.kind == "battle-formation"
            army.renown = None if army.is_plain else formation
            _take(formation, stated, result)
            if formation.faction != army.faction and army.is_plain:
                result.illegal(f"{formation.name} is a formation of another faction ({formation.faction})")

    def _lore(self, kind: str, stated: Priced, army: Army, result: ListJudgement) -> None:
        name, renown = without_aside(stated.name), army.renown
        # An Army of Renown has one lore of each kind, which the app names after it.
        own = [lore for lore in self.lores.records if renown and lore.formation == renown.id and lore.kind == kind]
        is_own = own and renown and fold(renown.name) in fold(name)
        found = own if is_own else self.lores.find(name, army.faction, result)
        found = prefer(found, lambda lore: lore.kind == kind, lambda lore: lore.formation is None)
        if lore := self.lores.one(found, "lore", name, army.faction, result):
            _take(lore, stated, result)
            if army.is_plain and lore.faction != army.faction and lore.faction not in AOS_NO_ARMIES:
                result.illegal(f"{lore.name} is a lore of another faction ({lore.faction})")


def _take(choice: Formation | Lore, stated: Priced, result: ListJudgement) -> None:
    result.choices.append(choice.id)
    result.choices_cost += choice.cost or 0
    if choice.cost is None and stated.points:
        result.remark(f"the dataset has no price for {choice.name}; the list says {stated.points}")
    result.compare(choice.cost, stated.points or 0, choice.name)
