"""Turn a 40k list into an army of the dataset's records, and have it judged."""

from collections import Counter
from collections.abc import Container
from functools import cached_property

from warsheet.army.check import check_unit
from warsheet.army.judgements import ListJudgement, UnitJudgement
from warsheet.army.names import item_named, model_named, wargear_names
from warsheet.army.sizes import size_ranges
from warsheet.army.wh40k.allies import possible_ally
from warsheet.army.wh40k.army import Army, ArmyUnit
from warsheet.army.wh40k.check import check_army
from warsheet.games.wh40k import lists
from warsheet.games.wh40k.army import BATTLELINE, NOT_CHECKED
from warsheet.model.wh40k import Datasheet, Detachment, Enhancement, Rule
from warsheet.names import excerpt, fold, stem
from warsheet.roster.catalogue import Catalogue, Index, name_key, prefer
from warsheet.roster.lines import ListLine, without_asides
from warsheet.roster.wh40k.attachments import FoundUnit, attach
from warsheet.roster.wh40k.details import Details, Marks, items_in, read_details
from warsheet.roster.wh40k.header import faction_named, resolve_header
from warsheet.roster.wh40k.read import ArmyList, ListedUnit, read_list


class _FactionsWargear:
    """The items of all of a faction's units. That takes time, so it waits for an item that a card lacks."""

    def __init__(self, catalogue: Catalogue, faction: str | None) -> None:
        self._catalogue, self._faction = catalogue, faction

    @cached_property
    def _names(self) -> Container[str]:
        return wargear_names(self._catalogue.all(Datasheet, self._faction))

    def __contains__(self, name: object) -> bool:
        return name in self._names


class Wh40kResolver:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, records = catalogue, catalogue.records
        self.units = Index[Datasheet](records, catalogue.names("unit"))
        self.detachments = Index[Detachment](records, catalogue.names("detachment"))
        # Lists and the site each add their own brackets to an enhancement's name: "(Aura)", "(Upgrade)".
        self.enhancements = Index[Enhancement](
            records, catalogue.names("enhancement"), lambda name: name_key(without_asides(name))
        )

    def check(self, lines: list[ListLine]) -> ListJudgement:
        listed = read_list(lines, lambda name: faction_named(name, self.catalogue) is not None)
        result = ListJudgement(
            game=self.catalogue.game,
            stated_points=listed.points,
            points_limit=listed.points_limit,
            not_checked=NOT_CHECKED,
        )
        army = Army(judgement=result)
        resolve_header(listed, army, self.catalogue, self.detachments)
        army.other_wargear = _FactionsWargear(self.catalogue, army.faction)
        for line in listed.unread:
            result.report_unread_line(line.number, line.text)
        found = [self._unit(unit, army) for unit in listed.units]
        self._take_from_header(listed, found, army)
        attach(found)
        army.units = [one.unit for one in found if one.unit]
        factions = dict.fromkeys([army.faction, *(unit.card.faction for unit in army.units)])
        army.rules = [rule for faction in factions for rule in self.catalogue.all(Rule, faction)]
        army.has_whole_faction = any(unit.card.wahapedia_id for unit in army.units if unit.card.faction == army.faction)
        # The app names every attachment. New Recruit names none, unless the player has set them.
        is_from_app = army.battle_size is not None and bool(listed.names)
        army.shows_attachments = is_from_app or any(unit.is_attached for unit in army.units)
        check_army(army)
        result.check_is_whole()
        return result

    def _unit(self, listed: ListedUnit, army: Army) -> FoundUnit:
        judgement = UnitJudgement(name=listed.name, line=listed.line, group=listed.group, stated_points=listed.points)
        army.judgement.units.append(judgement)
        card = self._card(listed, army, judgement)
        if card is None:
            marks = Marks()
            for text in (*listed.inline.split(", "), *(line.text for line in listed.details)):
                marks.take(text)
            judgement.points, judgement.is_warlord = None, marks.is_warlord
            return FoundUnit(listed, marks, None)
        details = read_details(listed, card, self.enhancements.has)
        judgement.id, judgement.is_warlord = card.id, details.marks.is_warlord
        for line in (*details.unread, *(line for line in listed.details if self._is_a_unit(line, listed, card))):
            army.judgement.report_unread_line(line.number, line.text)
        printed = [keyword for keyword in card.keywords or () if keyword not in (card.conditional_keywords or ())]
        unit = ArmyUnit(
            judgement=judgement,
            keywords=[card.name, *printed, *(card.faction_keywords or ()), *details.marks.picked_keywords],
            card=card,
            models=details.models,
            wargear=details.wargear,
            is_unclear=_is_unclear(card, details, army),
            enhancements=[],
            picked_keywords=details.marks.picked_keywords,
            claimed_keywords=_claimed_keywords(listed, details.marks),
        )
        if len(set(unit.picked_keywords)) > 1:
            judgement.unknown(f"the list gives it more than one of {' and '.join(unit.picked_keywords)}")
        if listed.size not in (None, 1, unit.size):
            judgement.unknown(f"the list says {listed.size} models, and names {unit.size}")
        for name in details.marks.enhancements:
            self._give_enhancement(name, unit, army)
        return FoundUnit(listed, details.marks, unit)

    def _is_a_unit(self, line: ListLine, above: ListedUnit, card: Datasheet) -> bool:
        """Whether a line below a unit is another unit's, which lost its price or gained a bullet."""
        found = lists.UNIT_START.match(line.text)
        if not found or not self.units.has(found["name"]) or item_named(card, found["name"]):
            return False
        if not model_named(card, found["name"]):
            return stem(found["name"]) != stem(card.name) or bool(found["price"] or not line.bulleted)
        # New Recruit prices some models too, below a unit whose own line has no wargear.
        is_model_line = line.bulleted and found["count"]
        return not is_model_line and bool(found["price"] or above.inline)

    def _card(self, listed: ListedUnit, army: Army, judgement: UnitJudgement) -> Datasheet | None:
        name, legends = lists.LEGENDS_MARK.subn("", listed.name)
        found = self.units.named(name, army.faction) or self.units.find(name, army.faction, judgement)
        if all(card.chapter not in (None, army.chapter) for card in found):  # the Deathwatch serve as Agents too
            found = self.units.named(name) or found
        found = prefer(
            found,
            lambda card: card.faction == army.faction or possible_ally(card, army.faction),
            lambda card: card.faction != army.faction or card.chapter in (None, army.chapter),
            lambda card: card.faction == army.faction,
            lambda card: fold(card.name) == fold(name),
            lambda card: card.chapter == army.chapter,
            lambda card: not card.ally,
            lambda card: card.legends or not legends,
            lambda card: not card.unlisted,
            lambda card: check_unit(card, read_details(listed, card, self.enhancements.has).models).verdict == "legal",
            lambda card: any(price.cost == listed.points for price in card.points or ()),
            lambda card: not card.legends,
        )
        return self.units.one(found, "unit", name, army.faction, judgement)

    def _give_enhancement(self, name: str, unit: ArmyUnit, army: Army) -> None:
        own, judgement = [detachment.id for detachment in army.detachments], unit.judgement
        found = self.enhancements.named(name, army.faction)
        if not found:
            likely = (one.name for one in self.catalogue.all(Enhancement, army.faction) if one.detachment in own)
            found = self.enhancements.find(without_asides(name), army.faction, judgement, likely)
        found = prefer(found, lambda one: one.detachment in own)
        if found and all(one.detachment not in (None, *own) for one in found):
            found = found[:1]  # whichever is meant, the army cannot have it
        if enhancement := self.enhancements.one(found, "enhancement", name, army.faction, judgement):
            unit.enhancements.append(enhancement)
        else:
            judgement.points = None

    def _take_from_header(self, listed: ArmyList, found: list[FoundUnit], army: Army) -> None:
        """The tournament header repeats the Warlord and the enhancements. What stands only there still counts."""
        result = army.judgement
        if listed.warlord and not result.warlords:
            if unit := _referred_to(listed.warlord, found):
                unit.judgement.is_warlord = True
            else:
                result.doubt_whole_list(
                    f"the header names the Warlord {excerpt(listed.warlord)}, and that unit is not found"
                )
        named = _referred_to(listed.warlord or "", found)
        if named and fold(named.judgement.name) not in (fold(warlord.name) for warlord in result.warlords):
            result.unknown(f"the header names {named.card.name} as the Warlord, and the list another unit")
        given = Counter(name_key(without_asides(name)) for one in found for name in one.marks.enhancements)
        for text in listed.enhancements:
            stated = lists.HEADER_ENHANCEMENT.fullmatch(text)
            name = stated["name"] if stated else text
            if given[key := name_key(without_asides(name))]:
                given[key] -= 1
            elif stated and (unit := _referred_to(stated["bearer"], found)):
                self._give_enhancement(name, unit, army)
            else:
                result.unknown(f"the header names the enhancement {excerpt(name)}, and its bearer is not found")


def _is_unclear(card: Datasheet, details: Details, army: Army) -> bool:
    """Whether the list leaves the unit's size open. A line that names nothing known may be a model's."""
    if all(sizes == range(1, 2) for sizes in size_ranges(card)):
        return False
    names = {name for group in details.models for name in group.wargear}.union(details.wargear)
    if any(not items_in(name, card) and name not in army.other_wargear for name in names):
        return True
    return not (details.is_counted or any(1 in sizes for sizes in size_ranges(card)))


def _referred_to(reference: str, found: list[FoundUnit]) -> ArmyUnit | None:
    """The one unit that "Char5: Lamplighter" means. New Recruit's tags can be wrong, so the name comes first."""
    parts = lists.UNIT_REFERENCE.fullmatch(reference)
    namesakes = [one for one in found if parts and fold(one.listed.name) == fold(parts["unit"])]
    namesakes = prefer(namesakes, lambda one: parts and one.listed.tag == parts["tag"])
    return namesakes[0].unit if len(namesakes) == 1 else None


def _claimed_keywords(listed: ListedUnit, marks: Marks) -> list[str] | None:
    """A unit that gains BATTLELINE stands under that heading. One that gains CHARACTER has a line that says so."""
    claimed = [*listed.noted_keywords, *marks.claimed_keywords]
    if fold(listed.group or "") == fold(BATTLELINE):
        claimed.append(BATTLELINE)
    return claimed if claimed or listed.group else None
