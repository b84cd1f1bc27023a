"""Price and check a 40k list."""

from collections import Counter
from collections.abc import Mapping

from warsheet.army.check import check_unit
from warsheet.army.eligibility import may_bear
from warsheet.army.names import wargear_names
from warsheet.army.price import unit_price
from warsheet.army.sizes import size_ranges
from warsheet.games.wh40k import lists
from warsheet.model.roster import RosterItem, RosterModels
from warsheet.model.wh40k import Datasheet, Detachment, Enhancement
from warsheet.names import excerpt, fold, title_case
from warsheet.roster.catalogue import Catalogue, prefer
from warsheet.roster.judgement import ListJudgement, UnitJudgement
from warsheet.roster.lines import Line, without_aside
from warsheet.roster.wh40k.army import Army, find_army
from warsheet.roster.wh40k.attachments import Member, check_attachment
from warsheet.roster.wh40k.kit import Kit, items_in, read_kit
from warsheet.roster.wh40k.read import ArmyList, Entry, read_list


class Wh40kChecker:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.units = catalogue.index(Datasheet)
        self.detachments = catalogue.index(Detachment)
        self.enhancements = catalogue.index(Enhancement)
        self.wargear = wargear_names(self.units.records)

    def check(self, lines: list[Line]) -> ListJudgement:
        listed = read_list(lines)
        result = ListJudgement(game=self.catalogue.game, stated_points=listed.points, not_checked=lists.NOT_CHECKED)
        army = find_army(listed.names, self.catalogue, self.detachments, result)
        result.faction, result.choices = army.faction, [detachment.id for detachment in army.detachments]
        for line in listed.strays:
            result.unknown(f"line {line.number} is not understood: {excerpt(line.text)}")
        _hand_out_enhancements(listed, result)
        copies: Counter[str] = Counter()
        attached: dict[str, list[Member]] = {}
        for entry in listed.entries:
            member = self._unit(entry, army, copies)
            result.units.append(member.judgement)
            if entry.group and lists.ATTACHED_HEADING.fullmatch(entry.group):
                attached.setdefault(entry.group, []).append(member)
        for members in attached.values():
            check_attachment(members)
        return result

    def _unit(self, entry: Entry, army: Army, copies: Counter[str]) -> Member:
        judgement = UnitJudgement(name=entry.name, line=entry.line, group=entry.group, stated_points=entry.points)
        unit = self._datasheet(entry, army, judgement)
        if unit is None:
            return Member(judgement, None)
        judgement.id = unit.id
        _check_allegiance(unit, army, judgement)
        kit = read_kit(entry, unit, self.enhancements)
        copies[unit.id] += 1
        allied = army.faction not in (None, unit.faction)
        judgement.points = unit_price(unit, kit.models, copy=copies[unit.id], allied=allied)
        self._check_models(unit, entry, kit, judgement)
        if judgement.points is None and judgement.verdict == "legal":
            judgement.remark("the dataset has no price for it")
        if len(kit.enhancements) > 1:
            judgement.illegal("a unit can have only one enhancement")
        enhancements = [self._enhancement(name, unit, kit, army, judgement) for name in kit.enhancements]
        for enhancement in enhancements:
            judgement.pay(enhancement.cost if enhancement else None)
        return Member(judgement, unit, kit.role, [enhancement for enhancement in enhancements if enhancement])

    def _datasheet(self, entry: Entry, army: Army, judgement: UnitJudgement) -> Datasheet | None:
        name, legends = lists.LEGENDS_MARK.subn("", entry.name)
        allies = lists.ALLIES.get(army.faction or "", ())
        # Where the army's own namesake is another chapter's, an ally is meant: the Deathwatch serve as Agents too.
        found = prefer(
            self.units.named(name) or self.units.find(name, army.faction, judgement),
            lambda unit: unit.faction in (army.faction, *allies),
            lambda unit: unit.faction != army.faction or unit.chapter in (None, army.chapter),
            lambda unit: unit.faction == army.faction,
            lambda unit: fold(unit.name) == fold(name),
            lambda unit: unit.chapter == army.chapter,
            lambda unit: not unit.ally,
            lambda unit: unit.faction not in lists.BORROWERS,
            lambda unit: unit.legends or not legends,
            lambda unit: not unit.unlisted,
            lambda unit: check_unit(unit, read_kit(entry, unit, self.enhancements).models).verdict == "legal",
            lambda unit: any(price.cost == entry.points for price in unit.points or ()),
            lambda unit: not unit.legends,
        )
        return self.units.one(found, "unit", name, army.faction, judgement)

    def _size_is_in_doubt(self, unit: Datasheet, kit: Kit) -> bool:
        """A line that names nothing known may be a model's."""
        if all(sizes == range(1, 2) for sizes in size_ranges(unit)):
            return False
        strange = (name for name in kit.loose_lines if not items_in(name, unit) and name not in self.wargear)
        return any(strange) or not (kit.is_counted or any(1 in sizes for sizes in size_ranges(unit)))

    def _check_models(self, unit: Datasheet, entry: Entry, kit: Kit, judgement: UnitJudgement) -> None:
        check = check_unit(unit, kit.models, kit.wargear, elsewhere=self.wargear)
        judgement.models = [_models(group.name, group.count, group.wargear) for group in check.models]
        if kit.wargear:
            judgement.models.append(_models(None, None, kit.wargear))
        verdict, problems = check.verdict, check.problems
        if verdict != "legal" and (entry.is_cut_short or self._size_is_in_doubt(unit, kit)):
            judgement.points = None
            if verdict == "illegal":
                verdict, problems = "unknown", ("it is not clear from the list which models and wargear it has",)
        for problem in problems:
            judgement.add(verdict, problem)
        for text in kit.unread:
            judgement.unknown(f"{excerpt(text)} is not understood")
        size = sum(group.count for group in kit.models)
        if entry.size not in (None, 1, size):
            judgement.unknown(f"the list says {entry.size} models, and names {size}")

    def _enhancement(
        self, name: str, unit: Datasheet, kit: Kit, army: Army, judgement: UnitJudgement
    ) -> Enhancement | None:
        own = [detachment.id for detachment in army.detachments]
        found = self.enhancements.named(name) or self.enhancements.find(without_aside(name), army.faction, judgement)
        found = prefer(found, lambda one: one.detachment in own, lambda one: one.faction == army.faction)
        if army.all_detachments_found and found and all(one.detachment not in (None, *own) for one in found):
            judgement.illegal(f"{found[0].name} is an enhancement of another detachment")
        enhancement = self.enhancements.one(found, "enhancement", name, army.faction, judgement)
        if enhancement is None:
            return None
        judgement.enhancements.append(enhancement.id)
        picked = [keyword for keyword in unit.optional_keywords or () if fold(keyword) in map(fold, kit.keywords)]
        allowed = may_bear(enhancement, unit.model_copy(update={"optional_keywords": picked}) if picked else unit)
        if allowed is None:
            judgement.unknown(f"the dataset does not say whether it can bear {enhancement.name}")
        elif not allowed:
            judgement.illegal(f"cannot bear {enhancement.name}")
        if enhancement.cost is None:
            judgement.remark(f"the dataset has no price for {enhancement.name}")
        return enhancement


def _models(name: str | None, count: int | None, wargear: Mapping[str, int]) -> RosterModels:
    return RosterModels(name=name, count=count, wargear=[RosterItem(name=n, count=c) for n, c in wargear.items()])


def _check_allegiance(unit: Datasheet, army: Army, judgement: UnitJudgement) -> None:
    if unit.faction == army.faction:
        # An army that names no chapter takes that of its first such unit.
        army.chapter = army.chapter or unit.chapter
        if unit.chapter and army.chapter and unit.chapter != army.chapter:
            judgement.illegal(f"is of the {title_case(unit.chapter)}, in an army of the {title_case(army.chapter)}")
        return
    is_ally = unit.faction in (lists.ANYONES_ALLY, *lists.ALLIES.get(army.faction or "", ()))
    if army.faction and not is_ally:
        judgement.unknown(f"was found only in another faction ({unit.faction}), which is no known ally")


def _hand_out_enhancements(listed: ArmyList, result: ListJudgement) -> None:
    """The tournament header repeats the enhancements. One that stands only there still counts."""
    for text in listed.enhancements:
        found = lists.HEADER_ENHANCEMENT.fullmatch(text)
        name = found["name"] if found else text
        texts = (text for entry in listed.entries for text in (entry.inline, *(line.text for line in entry.details)))
        if any(fold(name) in fold(text) for text in texts):
            continue
        bearers = [entry for entry in listed.entries if found and fold(entry.name) == fold(found["unit"])]
        bearers = prefer(bearers, lambda entry: found and entry.tag == found["tag"])  # noqa: B023
        if len(bearers) == 1:
            bearers[0].enhancements.append(name)
        else:
            result.unknown(f"the header names the enhancement {excerpt(name)}, and its bearer is not found")
