"""Sort the lines below a 40k unit into models, wargear and the rest. The unit's card tells which is which."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

from warsheet.army.groups import ModelGroup
from warsheet.army.names import given_items, item_named, model_named, own_wargear
from warsheet.games.wh40k import lists
from warsheet.games.wh40k.vocabulary import CHARACTER
from warsheet.games.wh40k.wargear import ARMY_DRONES
from warsheet.model.wh40k import Datasheet
from warsheet.names import fold, stem
from warsheet.roster.lines import ListLine, counted, labelled, priced, split_names, with_aside
from warsheet.roster.wh40k.read import ListedUnit, shared_by

_MOST_ITEMS = 20  # of one model
_COMMA = re.compile(r"(, )(?![^()]{0,200}\))")
# One of New Recruit's forms runs an item into the next: "Moth droneSpark gun".
_SEAM = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_GEAR_IN_LABEL = re.compile(r".+? (?:\((?P<bracketed>[^()]+)\)|(?:w/ ?|with )(?P<trailing>.+))", re.IGNORECASE)
_AND = re.compile(r"(,? (?:and|&) |, )", re.IGNORECASE)


@dataclass
class Marks:
    """What a unit's lines say besides its models and wargear."""

    is_warlord: bool = False
    enhancements: list[str] = field(default_factory=list)
    picked_keywords: list[str] = field(default_factory=list)
    claimed_keywords: list[str] = field(default_factory=list)
    role: str | None = None  # under an "Attached unit" heading, folded
    leads: re.Match[str] | None = None  # see `LEADING`
    led_by: list[str] = field(default_factory=list)

    def take(self, text: str) -> bool:
        """Whether the text is such a mark."""
        label, value = labelled(text)
        if fold(label) in lists.ENHANCEMENT_LABELS:
            self.enhancements.append(priced(value).name)
        elif role := lists.ROLE.fullmatch(text):
            self.role = fold(role["role"])
            self.claimed_keywords += (role["keywords"] or "").upper().split(", ")
        elif leads := lists.LEADING.fullmatch(text):
            self.leads = leads
        elif led := lists.LED_BY.fullmatch(text):
            self.led_by.append(led["unit"])
        elif (not label or lists.KEYWORD_LABEL.fullmatch(label)) and (pick := lists.KEYWORD_CHOICE.fullmatch(value)):
            self.picked_keywords.append(pick["keyword"].upper())
        elif lists.KEYWORD_LABEL.fullmatch(label):
            self.claimed_keywords += value.upper().split(", ")
        elif lists.SELECTED_CHARACTER.fullmatch(text):
            self.claimed_keywords.append(CHARACTER)
        else:
            self.is_warlord |= fold(text) == lists.WARLORD
            return fold(text) in lists.MARKS
        return True


@dataclass
class Details:
    marks: Marks = field(default_factory=Marks)
    models: list[ModelGroup] = field(default_factory=list)
    wargear: Counter[str] = field(default_factory=Counter)  # on no model in particular
    unread: list[ListLine] = field(default_factory=list)
    is_counted: bool = False  # the list says how many models there are


@dataclass
class _Models:
    """A model's line, and the wargear below it."""

    name: str | None
    count: int
    label: str = ""
    wargear: Counter[str] = field(default_factory=Counter)
    alike: list[tuple[int, Counter[str]]] = field(default_factory=list)  # "2 with …": how many, and their totals
    last_with: ListLine | None = None  # the line of the last of those

    @property
    def rest(self) -> int:
        return self.count - sum(count for count, _ in self.alike)

    def groups(self) -> list[ModelGroup]:
        parts = [ModelGroup(self.name, count, wargear) for count, wargear in self.alike]
        return [*parts, ModelGroup(self.name, self.rest, self.wargear)] if self.rest > 0 else parts


def read_details(listed: ListedUnit, card: Datasheet, is_enhancement: Callable[[str], bool]) -> Details:
    return _Reader(card, is_enhancement).read(listed)


def items_in(text: str, card: Datasheet) -> set[str]:
    """The unit's items in "Gaff" or "Gaff and prism gun"; none if the text names anything else."""
    items = set(own_wargear(card, {text: 1}))
    return items if all(item_named(card, item) for item in items) else set()


class _Reader:
    def __init__(self, card: Datasheet, is_enhancement: Callable[[str], bool]) -> None:
        self.card, self.is_enhancement = card, is_enhancement
        self._item = cache(partial(item_named, card))
        self.given = {item.name for item in given_items(card)}  # by a loadout or an option
        self.details = Details()

    def read(self, listed: ListedUnit) -> Details:
        details, whole = self.details, _Models(None, listed.size or 1)
        self._add_run(listed.inline, whole)
        named = self._read_lines(listed.details, whole)
        details.is_counted = bool(named or listed.size)
        for models in named or [whole]:
            self._add_gear_of_label(models)
            for wargear in (models.wargear, *(wargear for _, wargear in models.alike)):
                self._count_drones_once(wargear)
            details.models += models.groups()
            if models.rest <= 0:
                details.wargear += models.wargear
        if named:
            details.wargear += sum((wargear for _, wargear in whole.alike), whole.wargear)
        return details

    def _read_lines(self, lines: list[ListLine], whole: _Models) -> list[_Models]:
        """The models that the lines name. Wargear above the first of them goes to `whole`."""
        named: list[_Models] = []
        lines = [line for line in lines if not self.details.marks.take(line.text)]
        for at, line in enumerate(lines):
            count, text = counted(line.text)
            label, run = labelled(text)
            if label and (count is not None or model_named(self.card, label)):
                named.append(models := self._models(priced(label).name, 1 if count is None else count))
                self._add_run(run, models, 1 if _gives_totals(run, models.count) else models.count)
            elif label:
                self.details.unread.append(line)
            elif count is not None and _is_model(text, line, lines[at + 1 : at + _MOST_ITEMS], self.card):
                named.append(self._models(text, count))
            else:
                self._add_line(line, named[-1] if named else whole)
        return named

    def _models(self, label: str, count: int) -> _Models:
        """List builders can label a model by its gear alone, which leaves open what model it is."""
        is_gear = fold(label) in lists.GEAR_LABELS or items_in(label, self.card)
        return _Models(None if is_gear and not model_named(self.card, label) else label, count, label)

    def _add_line(self, line: ListLine, models: _Models) -> None:
        """A line that is indented below "4 with …" has more that each of the four carries."""
        if shared_by(line.text)[0] is not None:
            models.last_with = line
        elif models.last_with and line.depth > models.last_with.depth:
            bearers, wargear = models.alike[-1]
            for part in split_names(line.text, _COMMA, self._is_known):
                self._add_item(part, bearers, wargear)
            return
        self._add_run(line.text, models)

    def _add_run(self, run: str, models: _Models, bearers: int = 1) -> None:
        """Add `Lamp, 4 with Glim rifle, 2x Lamp hook`, where each of the four carries all that follows "4 with"."""
        wargear = models.wargear
        for part in split_names(run, _COMMA, self._is_known):
            sharing, part = shared_by(part)
            if sharing is not None:
                wargear, bearers = Counter(), sharing
                models.alike.append((sharing, wargear))
            self._add_item(part, bearers, wargear)

    def _is_known(self, text: str) -> bool:
        name = priced(counted(text)[1]).name
        return bool(self._item(name)) or self.is_enhancement(labelled(name)[1])

    def _add_item(self, text: str, bearers: int, wargear: Counter[str]) -> None:
        count, name = counted(text)
        name, total = priced(name).name, bearers * (1 if count is None else count)
        outer, inner = with_aside(name)
        if self.details.marks.take(text):
            return
        if item := self._item(name):
            # New Recruit prints a weapon that comes with a drone twice: with the drone, and with the other weapons.
            wargear[name] = wargear[name] + total if item in self.given else max(wargear[name], total)
        elif self.is_enhancement(name):  # New Recruit prints it like any other item
            self.details.marks.enhancements.append(name)
        elif inner and self._item(outer):  # "Moth drone (Spark gun)"
            wargear[outer] += total
        elif inner and all(map(self._is_known, parts := split_names(inner, _COMMA, self._is_known))):
            for part in parts:  # "Sponsons (2x Flare gun)"
                self._add_item(part, total, wargear)
        elif len(parts := _SEAM.split(text, maxsplit=_MOST_ITEMS)) == 2:
            for part in parts:
                self._add_item(part, bearers, wargear)
        elif not (count is None and self._says_nothing(name)):
            wargear[name] += total

    def _says_nothing(self, name: str) -> bool:
        """New Recruit puts a unit's own name among the wargear of a model that has an option."""
        own = (self.card.name, *(model.name for line in self.card.composition or () for model in line.models))
        return stem(name) in map(stem, own) or bool(lists.ENHANCED_WEAPON.fullmatch(name))

    def _count_drones_once(self, wargear: Counter[str]) -> None:
        """Lists print a drone's weapon beside the drone, and New Recruit at times in its place."""
        for drone, weapon in ARMY_DRONES.items():
            if weapon and self._item(drone) and not self._item(weapon):
                weapons = sum(wargear.pop(name) for name in list(wargear) if stem(name) == stem(weapon))
                drones = sum(count for name, count in wargear.items() if stem(name) == stem(drone))
                if weapons > drones:
                    wargear[drone] += weapons - drones

    def _add_gear_of_label(self, models: _Models) -> None:
        """Add the items that only the label names, as in "Lantern Guard (Banner & Lamp hook)"."""
        found = _GEAR_IN_LABEL.fullmatch(models.label)
        if not found or stem(models.label) == stem(model_named(self.card, models.label) or ""):
            return
        names = split_names(found["bracketed"] or found["trailing"], _AND, self._is_known)
        items = [item for name in names if (item := self._item(name))]
        for count, wargear in models.alike or [(models.count, models.wargear)]:
            own = own_wargear(self.card, wargear + models.wargear)
            wargear.update({item: count for item in items if item not in own})


def _gives_totals(run: str, models: int) -> bool:
    """Whether the run after "4x Trooper:" counts the items of all four. New Recruit gives those of each."""
    counts = [counted(part)[0] for part in run.split(", ")]
    return all(count is not None for count in counts) and models in counts


def _is_model(name: str, line: ListLine, later: list[ListLine], card: Datasheet) -> bool:
    """Indentation is mostly lost, so the datasheet decides. Layout settles the names that it has twice or lacks."""
    is_model, is_item = model_named(card, name) is not None, item_named(card, name) is not None
    if is_model != is_item:
        return is_model
    if fold(name) in lists.GEAR_LABELS:
        return True
    if later and line.bulleted and (later[0].depth > line.depth or shared_by(later[0].text)[0] is not None):
        return True
    if not is_item and later and item_named(card, counted(later[0].text)[1]) in items_in(name, card):
        return True
    # A gun that is named after its weapon stands twice, and first as the model.
    is_weapon = any(stem(weapon.name) == stem(name) for weapon in card.weapons or ())
    return is_model and (not is_weapon or any(stem(counted(other.text)[1]) == stem(name) for other in later))
