"""Sort the lines below a unit into models, wargear and the rest."""

from collections import Counter
from dataclasses import dataclass, field

from warsheet.army.groups import ModelGroup
from warsheet.army.names import item_named, model_named, own_wargear
from warsheet.games.wh40k import lists
from warsheet.model.wh40k import Datasheet, Enhancement
from warsheet.names import fold, stem, words
from warsheet.roster.catalogue import Index
from warsheet.roster.lines import Line, counted, labelled, priced
from warsheet.roster.wh40k.read import Entry, shared_by

_MOST_ITEMS = 20  # of one model


@dataclass
class _Models:
    """A model's line, and the wargear below it."""

    name: str | None
    count: int
    wargear: Counter[str] = field(default_factory=Counter)
    alike: list[tuple[int, Counter[str]]] = field(default_factory=list)  # "2 with …": how many, and their totals

    def counters(self) -> list[Counter[str]]:
        return [self.wargear, *(wargear for _, wargear in self.alike)]

    def groups(self) -> list[ModelGroup]:
        parts = [ModelGroup(self.name, count, wargear) for count, wargear in self.alike]
        rest = self.count - sum(part.count for part in parts)
        return [*parts, ModelGroup(self.name, rest, self.wargear)] if rest > 0 else parts


@dataclass
class Kit:
    models: list[ModelGroup] = field(default_factory=list)
    wargear: Counter[str] = field(default_factory=Counter)  # on no model in particular
    enhancements: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)  # chosen while mustering
    role: str | None = None  # in an attached unit
    unread: list[str] = field(default_factory=list)
    is_counted: bool = False  # the list says how many models there are
    loose_lines: list[str] = field(default_factory=list)  # taken for wargear, though nothing in the layout says so


def read_kit(entry: Entry, unit: Datasheet, enhancements: Index[Enhancement]) -> Kit:
    kit = Kit(enhancements=list(entry.enhancements))
    whole = _Models(None, entry.size or 1)
    _add_run(entry.inline, whole, kit)
    listed = _read_lines(entry, unit, whole, kit)
    kit.is_counted = bool(listed or entry.size)
    for wargear in (wargear for models in (whole, *listed) for wargear in models.counters()):
        # Some list builders print an enhancement like any other item.
        for name in [name for name in wargear if enhancements.named(name) and not item_named(unit, name)]:
            kit.enhancements.append(name)
            del wargear[name]
    for models in listed or [whole]:
        kit.models += models.groups()
        if sum(count for count, _ in models.alike) >= models.count:
            kit.wargear += models.wargear
    for wargear in whole.counters() if listed else ():
        kit.wargear += wargear
    return kit


def _read_lines(entry: Entry, unit: Datasheet, whole: _Models, kit: Kit) -> list[_Models]:
    """The models that the lines name. Wargear above the first of them goes to `whole`."""
    listed: list[_Models] = []
    lines = [line for line in entry.details if not _take_remark(line.text, kit)]
    for at, line in enumerate(lines):
        count, text = counted(line.text)
        name, run = labelled(text)
        holder = listed[-1] if listed else whole
        if shared_by(text)[0] is not None:
            _add_run(text, holder, kit)
        elif name and count is not None:
            listed.append(_Models(_model(name, unit), count))
            _add_run(run, listed[-1], kit)
        elif name:
            kit.unread.append(line.text)
        elif count is not None and _is_model(text, line, lines[at + 1 : at + _MOST_ITEMS], unit):
            listed.append(_Models(_model(text, unit), count))
        else:
            holder.wargear[priced(text).name] += 1 if count is None else count
            if count and line.bulleted and not line.depth[0]:
                kit.loose_lines.append(text)
    return listed


def _take_remark(text: str, kit: Kit) -> bool:
    """Whether the text is about something else than models and wargear."""
    label, value = labelled(text)
    if fold(label) in lists.ENHANCEMENT_LABELS:
        kit.enhancements.append(priced(value).name)
    elif fold(label) == lists.ATTACHMENT_LABEL:
        kit.role = next(iter(words(value)), None)
    elif lists.KEYWORD_LABEL.fullmatch(label) or fold(text) in lists.CHOSEN_KEYWORDS:
        kit.keywords.append(value)
    else:
        return fold(text) in lists.MARKS
    return True


def _add_run(run: str, models: _Models, kit: Kit) -> None:
    """`Lamp, 4 with Glim rifle, 2x Lamp hook`: what follows "4 with" is carried by each of the four."""
    holder, bearers = models.wargear, 1
    for part in filter(None, run.split(", ")):
        sharing, part = shared_by(part)
        if sharing is not None:
            holder, bearers = Counter(), sharing
            models.alike.append((sharing, holder))
        if not _take_remark(part, kit):
            count, name = counted(part)
            holder[priced(name).name] += bearers * (1 if count is None else count)


def items_in(text: str, unit: Datasheet) -> set[str]:
    """The unit's items in "Gaff" or "Gaff and prism gun"; none if the text names anything else."""
    items = set(own_wargear(unit, {text: 1}))
    return items if all(item_named(unit, item) for item in items) else set()


def _model(label: str, unit: Datasheet) -> str | None:
    """List builders can label a model by its gear alone, which leaves open what model it is."""
    is_gear = fold(label) in lists.GEAR_LABELS or items_in(label, unit)
    return None if is_gear and not model_named(unit, label) else label


def _is_model(name: str, line: Line, later: list[Line], unit: Datasheet) -> bool:
    """Indentation is mostly lost, so the datasheet decides. Layout settles the names that it has twice or lacks."""
    is_model, is_item = model_named(unit, name) is not None, item_named(unit, name) is not None
    if is_model != is_item:
        return is_model
    if fold(name) in lists.GEAR_LABELS:
        return True
    if later and line.bulleted and (later[0].depth > line.depth or shared_by(later[0].text)[0] is not None):
        return True
    if not is_item and later and item_named(unit, counted(later[0].text)[1]) in items_in(name, unit):
        return True
    # A gun that is named after its weapon stands twice, and first as the model.
    is_weapon = any(stem(weapon.name) == stem(name) for weapon in unit.weapons or ())
    return is_model and (not is_weapon or any(stem(counted(other.text)[1]) == stem(name) for other in later))
