"""The weapon options in a warscroll's description."""

import re
from collections.abc import Iterator
from functools import cached_property

from warsheet.derive.name_runs import by_stem, cut
from warsheet.games.aos import profiles
from warsheet.model.aos import WeaponChoice, WeaponOption
from warsheet.model.base import Json
from warsheet.names import fold

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z\d])")
_ASIDE = re.compile(r" \([^()]{1,200}\)")  # the kinds of a weapon that share one profile
_BULLETS = ("- ", "• ")
_LONGEST = 400


class _WarscrollNames:
    """What the sentences of one warscroll can name."""

    def __init__(self, unit: Json) -> None:
        self.weapons = by_stem(weapon["name"] for weapon in unit["weapons"] or ())
        self.abilities = unit["abilities"] or ()
        self.default: list[str] | None = None

    @cached_property
    def rules(self) -> str:
        return fold(" ".join(f"{one['name']} {one['declare']} {one['effect']}" for one in self.abilities))

    def named(self, phrase: str) -> list[str] | None:
        return cut(_ASIDE.sub("", phrase), self.weapons, profiles.FILLER_WORDS)

    def gained(self, phrase: str) -> list[str] | None:
        """The weapons that a phrase names, or wargear such as Wings, which shows only in the unit's abilities."""
        name = " ".join(word for word in phrase.split() if word not in ("a", "an"))
        return self.named(phrase) or ([name] if fold(name) and fold(name) in self.rules else None)

    def given_up(self, phrase: str | None) -> list[str] | None:
        if phrase is None:
            return []
        return self.default if phrase in profiles.ALL_WEAPONS else self.named(phrase)


def weapon_options(unit: Json) -> list[WeaponOption]:
    names = _WarscrollNames(unit)
    options: list[WeaponOption] = []
    for sentence, entries in _sentences(unit["description"] or ""):
        plain = sentence[:_LONGEST].rstrip(".;")
        if barred := profiles.CHAMPION_BARRED.fullmatch(plain):
            options = [_without_champion(option, barred["item"], names) for option in options]
        elif profiles.WEAPON_OPTION_SIGN.search(sentence):
            text = "\n- ".join([sentence, *entries])
            options.append(_option(text, plain, entries, names))
        elif default := profiles.DEFAULT_WEAPONS.fullmatch(plain):
            names.default = names.named(default[1])
    return options


def _sentences(description: str) -> Iterator[tuple[str, list[str]]]:
    """Each sentence, with the entries of the list that it announces."""
    lines = [line for line in description.split("\n") if line]
    at = 0
    while at < len(lines):
        *sentences, last = _SENTENCE_END.split(_unbulleted(lines[at]))
        yield from ((sentence, []) for sentence in sentences)
        at += 1
        entries = []
        while last.endswith(profiles.LIST_FOLLOWS) and at < len(lines) and lines[at].startswith(_BULLETS):
            entries.append(_unbulleted(lines[at]))
            at += 1
        yield last, entries


def _unbulleted(line: str) -> str:
    return line[2:] if line.startswith(_BULLETS) else line


def _option(text: str, sentence: str, entries: list[str], names: _WarscrollNames) -> WeaponOption:
    subject = profiles.WEAPON_OPTION_SUBJECT.fullmatch(sentence)
    forms = (form.fullmatch(subject["rest"]) for form in profiles.WEAPON_OPTION_FORMS) if subject else ()
    form = next(filter(None, forms), None)
    if not subject or not form:
        return WeaponOption(text=text, status="unparsed")
    parts = form.groupdict()
    phrases = entries if parts["new"].endswith(profiles.LIST_FOLLOWS) else [parts["new"]]
    gains = [names.gained(phrase[:_LONGEST]) for phrase in phrases]
    replaces = names.given_up(parts.get("old"))
    models = 1 if subject["champion"] else None
    return WeaponOption(
        text=text,
        status="parsed" if gains and all(gains) and replaces is not None else "partial",
        required=not parts["can"],
        models=int(subject["models"]) if subject["models"] else models,
        per_models=int(subject["per"]) if subject["per"] else None,
        champion=True if subject["champion"] else None,
        replaces=replaces or [],
        choices=[WeaponChoice(items=items) for items in gains if items],
    )


def _without_champion(option: WeaponOption, item: str | None, names: _WarscrollNames) -> WeaponOption:
    """The option, barred to the champion if it gives this item or, where none is named, replaces anything."""
    if item:
        barred = set(names.gained(item) or ())
        applies = any(barred.intersection(choice.items) for choice in option.choices)
    else:
        applies = bool(option.replaces)
    return option.model_copy(update={"champion": False}) if applies and not option.champion else option
