"""What an option offers: items in its sentence, or a list below it."""

import re

from warsheet.derive.wargear.options.reading import Reading, phrase
from warsheet.model.wargear import Choice, Item
from warsheet.normalise.values import COUNT, count

_LIST = phrase(
    rf"(?:(?:either )?(?P<or>.+?),? or |(?P<with>.+?),? and )?"
    rf"(?:(?P<any>any(?: number)?)|(?P<most>up to )?(?P<count>{COUNT}|on))"
    r"(?P<different> different)?(?: (?:weapons?|items?|options?))?"
    r" (?:of|from) the following(?: (?:list|options|weapons))?"
    r"(?P<duplicates>,? \(?(?:and|but) (?:it )?can(?P<no>not)? (?:take|have|be equipped with) duplicates?"
    r"(?: of the same weapon)?\)?| \(duplicates are (?P<none>not )?allowed\)"
    r"| \((?P<once>you cannot select the same (?:option|weapon) more than once)\))?"
)
_UNFINISHED = phrase(rf"(?:up to )?(?:{COUNT}|any) (?:of|from)(?: the)?|{COUNT}")
_UP_TO = phrase(r"up to (.+)")
_OR = re.compile(r",? or ")


def read_choices(reading: Reading, text: str, entries: list[str]) -> bool:
    if found := _LIST.fullmatch(text):
        choices = _list(reading, found, entries) if entries else []
    elif text.lower() in ("", "the following"):
        choices = [_choice(reading, entry, []) for entry in entries]
        # Several entries could all be gained together, unless they are bundles themselves.
        reading.whole &= len(choices) == 1 or any(len(choice.items) > 1 for choice in choices)
    elif entries or _UNFINISHED.fullmatch(text):
        return False
    else:
        resolves = all(item.kind and not item.inferred_from for item in reading.armoury.gained(text))
        choices = [
            _choice(reading, entry, []) for entry in ([text] if resolves else _OR.split(text.removeprefix("either ")))
        ]
    reading.fields["choices"] = choices
    return bool(choices)


def _list(reading: Reading, opening: re.Match[str], entries: list[str]) -> list[Choice]:
    most = len(entries) if opening["any"] else 1 if opening["count"] == "on" else count(opening["count"])
    each_once = opening["any"] and not opening["duplicates"]
    forbidden = each_once or any(opening[words] for words in ("different", "no", "none", "once"))
    reading.fields |= {
        "picks_minimum": 1 if opening["most"] or opening["any"] else most,
        "picks_maximum": most,
        "no_duplicates": True if forbidden else False if opening["duplicates"] else None,
    }
    alongside = reading.armoury.gained(opening["with"]) if opening["with"] else []
    reading.whole &= not alongside or most == 1
    choices = [_choice(reading, entry, alongside) for entry in entries]
    if opening["or"]:  # "1 twin claws, or two different weapons from the following list"
        choices.insert(0, _choice(reading, opening["or"], []).model_copy(update={"picks": most}))
    return choices


def _choice(reading: Reading, entry: str, alongside: list[Item]) -> Choice:
    text, limits = reading.annotations(entry)
    up_to = _UP_TO.fullmatch(text)
    items = reading.armoury.gained(up_to[1] if up_to else text)
    return Choice(items=[*alongside, *items], up_to=bool(up_to), conditions=limits)
