"""The faction, formation and lores that an Age of Sigmar list's header names."""

from warsheet.army.aos.army import Army
from warsheet.games.aos.army import SEASON
from warsheet.model.aos import Formation, Lore
from warsheet.names import fold
from warsheet.roster.aos.read import ArmyList
from warsheet.roster.catalogue import Catalogue, Index, prefer
from warsheet.roster.lines import Priced, with_aside


class HeaderResolver:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.formations = Index[Formation](catalogue.records, catalogue.names("formation"))
        self.lores = Index[Lore](catalogue.records, catalogue.names("lore"))
        marks = (SEASON.search(name) for name in catalogue.names("unit").values())
        self._seasons = {fold(mark[0]) for mark in marks if mark}

    def plain_name(self, name: str) -> str:
        """A name without its remark in brackets. The mark of a season that the dataset lacks is part of the name."""
        mark = SEASON.search(name)
        return name if mark and fold(mark[0]) not in self._seasons else with_aside(name)[0]

    def resolve(self, listed: ArmyList, army: Army) -> None:
        result = army.judgement
        factions = [self.catalogue.faction(stated.name) for _, stated in listed.names]
        result.faction = next(filter(None, reversed(factions)), None)
        others = [pair for pair, faction in zip(listed.names, factions, strict=True) if not faction]
        chosen = prefer(others, lambda pair: self.formations.has(self.plain_name(pair[1].name)))[:1]
        for line, stated in others:
            if (line, stated) in chosen:
                self._take_formation(stated, army)
            else:
                result.report_unread_line(line.number, stated.name)
        if not chosen:
            result.unknown("the list names no battle formation")
        if not result.faction:
            result.doubt_whole_list("the list names no faction that is known")
        for kind, stated in listed.lores:
            self._take_lore(kind, stated, army)

    def _take_formation(self, stated: Priced, army: Army) -> None:
        result, name = army.judgement, self.plain_name(stated.name)
        found = [one for one in self.formations.find(name, army.faction, result) if one.kind != "spearhead"]
        found = prefer(found, lambda one: one.kind == "battle-formation")
        army.formation = self.formations.one(found, "formation", name, army.faction, result)
        if army.formation:
            result.faction = result.faction or army.formation.faction
            _pay_for(army.formation, stated, army)

    def _take_lore(self, kind: str, stated: Priced, army: Army) -> None:
        result, name, renown = army.judgement, self.plain_name(stated.name), army.army_of_renown
        found = []
        if renown and fold(renown.name) in fold(name):  # it has one lore of each kind, which the app names after it
            lores = self.catalogue.all(Lore, renown.faction)
            found = [lore for lore in lores if lore.formation == renown.id and lore.kind == kind]
        found = found or self.lores.find(name, army.faction, result)
        found = prefer(found, lambda lore: lore.kind == kind, lambda lore: lore.formation is None)
        if lore := self.lores.one(found, "lore", name, army.faction, result):
            army.lores.append(lore)
            if lore.kind != kind:
                result.unknown(f"{lore.name} is a {lore.kind} lore, and the list gives it as the {kind} lore")
            _pay_for(lore, stated, army)


def _pay_for(choice: Formation | Lore, stated: Priced, army: Army) -> None:
    result = army.judgement
    result.choices.append(choice.id)
    result.other_points += choice.cost or 0
    if choice.cost is None and stated.points:
        army.unpriced_points += stated.points
        result.remark(f"the dataset has no price for {choice.name}; the list says {stated.points}")
    result.compare(choice.cost, stated.points or 0, choice.name)
