"""What an option offers: items in its sentence, or a list below it."""

import re

from warsheet.derive.wargear.options.so_far import OptionSoFar, ignoring_case
from warsheet.model.wargear import Choice, Item
from warsheet.normalise.values import COUNT, count

_LIST = ignoring_case(
    rf"(?:(?:either )?(?P<or>.+?),? or |(?P<with>.+?),? and )?"
    rf"(?:(?P<any>any(?: number)?)|(?P<most>up to )?(?P<count>{COUNT}|on))"
    r"(?P<different> different)?(?: (?:weapons?|items?|options?))?"
    r" (?:of|from) the following(?: (?:list|options|weapons))?"
    r"(?P<duplicates>,? \(?(?:and|but) (?:it )?can(?P<no>not)? (?:take|have|be equipped with) duplicates?"
    r"(?: of the same weapon)?\)?| \(duplicates are (?P<none>not )?allowed\)"
    r"| \((?P<once>you cannot select the same (?:option|weapon) more than once)\))?"
)
_UNFINISHED = ignoring_case(rf"(?:up to )?(?:{COUNT}|any) (?:of|from)(?: the)?|{COUNT}")
_UP_TO = ignoring_case(r"up to (.+)")
_OR = re.compile(r",? or ")


def read_choices(so_far: OptionSoFar, text: str, entries: list[str]) -> bool:
    if found := _LIST.fullmatch(text):
        choices = _list(so_far, found, entries) if entries else []
    elif text.lower() in ("", "the following"):
        choices = [_choice(so_far, entry, []) for entry in entries]
        # Several entries could all be gained together, unless they are bundles themselves.
        so_far.is_whole &= len(choices) == 1 or any(len(choice.items) > 1 for choice in choices)
    elif entries or _UNFINISHED.fullmatch(text):
        return False
    else:
        resolves = all(item.kind and not item.inferred_from for item in so_far.own_names.gained(text))
        choices = [
            _choice(so_far, entry, []) for entry in ([text] if resolves else _OR.split(text.removeprefix("either ")))
        ]
    so_far.fields["choices"] = choices
    return bool(choices)


def _list(so_far: OptionSoFar, opening: re.Match[str], entries: list[str]) -> list[Choice]:
    most = len(entries) if opening["any"] else 1 if opening["count"] == "on" else count(opening["count"])
    each_once = opening["any"] and not opening["duplicates"]
    forbidden = each_once or any(opening[words] for words in ("different", "no", "none", "once"))
    so_far.fields |= {
        "picks_minimum": 1 if opening["most"] or opening["any"] else most,
        "picks_maximum": most,
        "no_duplicates": True if forbidden else False if opening["duplicates"] else None,
    }
    alongside = so_far.own_names.gained(opening["with"]) if opening["with"] else []
    so_far.is_whole &= not alongside or most == 1
    choices = [_choice(so_far, entry, alongside) for entry in entries]
    if opening["or"]:  # "1 twin claws, or two different weapons from the following list"
        choices.insert(0, _choice(so_far, opening["or"], []).model_copy(update={"picks": most}))
    return choices


def _choice(so_far: OptionSoFar, entry: str, alongside: list[Item]) -> Choice:
    text, limits = so_far.without_remarks(entry)
    up_to = _UP_TO.fullmatch(text)
    items = so_far.own_names.gained(up_to[1] if up_to else text)
    return Choice(items=[*alongside, *items], up_to=bool(up_to), conditions=limits)
