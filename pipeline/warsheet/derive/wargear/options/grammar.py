"""One wargear option's text as structure.

An option is: any opening clauses, a subject, what it gives up, what it gains, and any remarks. Each pattern matches a
whole phrase and each name must resolve, so `parsed` means that no word was passed over.
"""

import re
from dataclasses import replace

from warsheet.derive.wargear.options.choices import read_choices
from warsheet.derive.wargear.options.conditions import (
    IN_UNIT,
    PER_MODELS,
    UNIT_SIZE,
    alternatives,
    any_of,
    unit_size,
)
from warsheet.derive.wargear.options.so_far import OptionSoFar, ignoring_case
from warsheet.derive.wargear.own_names import OwnNames
from warsheet.model.wargear import Choice, Condition, Item, Limit, Option
from warsheet.normalise.values import COUNT, count

_LONGEST = 3000
_IF_EQUIPPED = ignoring_case(
    r"(if (.{1,80}?) is (not )?equipped with (.{1,160}?))[,:] ((?:its?|this model|that model)\b.+)"
)
_PER_ITEM = ignoring_case(r"(for each (.{1,60}?) (this model) is equipped with), (it .+)")
# With the slips that the cards have: "replaced with with", "replaced with equipped with", "have its X can be replaced".
_WITH = r"replaced?(?: with){0,2}(?: equipped with)?(?P<new>[ :].*|)"
# `who` gives up `old` for `new`. `share` says how many of its `old` ("each of", "up to 2 of"), and `each` that they
# are replaced one by one. `choices.py` reads `new`.
_REPLACEMENTS = (
    # "This model can have each lamp it is equipped with replaced with 1 hook"
    ignoring_case(rf"(?P<who>.+?) can(?: each)? have (?P<share>each) (?P<old>.+?) it is equipped with {_WITH}"),
    # "Any number of models can each have their lamp replaced with 1 hook"
    ignoring_case(
        r"(?P<who>.+?) can(?: each)? have (?P<share>.{0,16}?\b)??(?:its|their|it’s) (?P<old>.+?)"
        rf"(?: each| can be)? {_WITH}"
    ),
    # "1 Watchman can replace its lamp with 1 hook"
    ignoring_case(
        r"(?P<who>.+?) can(?: each)? replace (?P<share>.{0,16}?\b)??(?:its|their) (?P<old>.+?) with(?P<new>.*)"
    ),
    # "This model can replace 1 lamp with 1 hook"
    ignoring_case(r"(?P<who>.+?) can(?: each)? replace (?P<share>)(?P<old>\d .+?) with(?P<new>.*)"),
    # "The Sergeant’s lamp can be replaced with 1 hook"
    ignoring_case(
        rf"(?P<share>(?:each|both|any number(?= of this model’s)|(?:up to )?{COUNT}) of )?(?P<who>its|.+?(?:’s|s’))"
        rf" (?P<old>.+?) can(?P<each> each)?(?: be)?(?: each)? {_WITH}"
    ),
)
# "This model can be equipped with 1 hook"
_ADDITION = ignoring_case(
    r"(?P<who>.+?) (?:can|(?P<must>must))(?: each)?(?: also)? (?:be equipped with|be equipped|have|take)(?P<new>.*?)"
    r"(?: in addition to any other weapons)?"
)
# Two ways to take one option: "…can be equipped with 1 A or can replace 1 B with 1 A", or a list of such exchanges.
_TWO_EXCHANGES = ignoring_case(r"(?P<who>.+?) can (?P<first>.+?),? or can (?P<second>.+)")
_LISTED_EXCHANGES = ignoring_case(r"(?P<who>.+?) can(?: each)? do one of the following")
_SHARE = ignoring_case(rf"(?:(?P<every>each|both|any number)|(?P<up_to>up to )?(?P<count>{COUNT}))(?: of )?")
_SUBJECT = ignoring_case(
    rf"(?:(?P<any>any numbers? of|each|every)|(?P<all>all(?: of)?(?: the)?|both)|up to (?P<most>{COUNT})"
    rf"|(?P<count>{COUNT})|this unit’s|this|the|that|an?)?(?: (?P<other>other|additional)| different)? ?\b"
    rf"(?P<who>.+?){IN_UNIT}"
    r"(?: (?P<armed>(?:that (?:is|are) )?(?P<not>not )?(?:already )?equipped with (?P<items>.+)))?"
)
_ANY_WEAPON = ignoring_case(r"(ranged|melee) weapon")
_MODAL = re.compile(r"\b(?:can|must|may)\b")
_POSSESSIVE = re.compile(r"’s$|’$")


def parse_option(text: str, own_names: OwnNames) -> Option:
    sentence, entries, footnotes = _split_lines(text)
    so_far = OptionSoFar(own_names, footnotes)
    if len(text) > _LONGEST or not _read(so_far, sentence, entries):
        return Option(text=text, status="unparsed")
    option = Option(text=text, status="partial", conditions=so_far.conditions, **so_far.fields)
    is_sound = so_far.is_whole and option.models is not None and _is_resolved(option.replaces, option.conditions)
    choices = [
        choice.model_copy(update={"status": "parsed" if is_sound and _is_choice_resolved(choice) else "partial"})
        for choice in option.choices
    ]
    status = "parsed" if all(choice.status == "parsed" for choice in choices) else "partial"
    return option.model_copy(update={"status": status, "choices": choices})


def _split_lines(text: str) -> tuple[str, list[str], dict[str, str]]:
    """An option's sentence, the entries of its list, and its footnotes by their marks."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    footnotes = dict(line.partition(" ")[::2] for line in lines if line.startswith("*"))
    sentence, *entries = [line.removeprefix("- ") for line in lines if not line.startswith("*")] or [""]
    if entries and not _MODAL.search(sentence):  # an opening clause, with the option below it
        sentence = f"{sentence} {entries.pop(0)}"
    return sentence, entries, footnotes


def _is_choice_resolved(choice: Choice) -> bool:
    return _is_resolved([*choice.items, *(choice.replaces or ())], choice.conditions)


def _is_resolved(items: list[Item], limits: list[Condition]) -> bool:
    named = [*items, *(item for limit in limits for item in limit.items)]
    return all(item.kind for item in named) and all(limit.kind for limit in limits)


def _read(so_far: OptionSoFar, sentence: str, entries: list[str]) -> bool:
    sentence, so_far.conditions = so_far.without_remarks(sentence)
    sentence, antecedent = _without_opening_clauses(so_far, sentence)
    if found := _LISTED_EXCHANGES.fullmatch(sentence):
        exchanges = [(f"{found['who']} can {entry.rstrip('.')}", list[str]()) for entry in entries]
    elif found := _TWO_EXCHANGES.fullmatch(sentence):
        exchanges = [(f"{found['who']} can {found['first']}", []), (f"{found['who']} can {found['second']}", entries)]
    else:
        return _exchange(so_far, sentence, entries, antecedent)
    return _one_of_exchanges(so_far, exchanges, antecedent)


def _one_of_exchanges(so_far: OptionSoFar, exchanges: list[tuple[str, list[str]]], antecedent: str | None) -> bool:
    """Read several exchanges as the choices of one option. False if one of them is not understood."""
    choices: list[Choice] = []
    for sentence, entries in exchanges:
        part = replace(so_far, fields={}, conditions=[])
        if not _exchange(part, sentence, entries, antecedent):
            return False
        alone = Option(text=None, status="partial", **part.fields)
        so_far.is_whole &= part.is_whole and not alone.replaces_one_of and alone.times == alone.picks_maximum == 1
        so_far.conditions += [condition for condition in part.conditions if condition not in so_far.conditions]
        so_far.fields |= {name: part.fields[name] for name in ("holder", "models", "limit", "others")}
        choices += [
            choice.model_copy(update={"replaces": choice.replaces or alone.replaces}) for choice in alone.choices
        ]
    so_far.fields["choices"] = choices
    return bool(choices)


def _exchange(so_far: OptionSoFar, sentence: str, entries: list[str], antecedent: str | None) -> bool:
    found = next((found for pattern in (*_REPLACEMENTS, _ADDITION) if (found := pattern.fullmatch(sentence))), None)
    if not found:
        return False
    parts = found.groupdict()
    subject = _POSSESSIVE.sub("", parts["who"])
    if subject.lower() in ("it", "its", "that model"):
        subject = antecedent or ""
    if not _subject(so_far, subject, singly=" can each " in sentence):
        return False
    so_far.fields["required"] = bool(parts.get("must"))
    if not read_choices(so_far, parts["new"].strip(" :,"), entries):
        return False
    if parts.get("old"):
        _replaced(so_far, parts["old"], parts["share"], bool(parts.get("each")))
    return True


def _without_opening_clauses(so_far: OptionSoFar, sentence: str) -> tuple[str, str | None]:
    """The sentence without its opening clauses, and what a later "it" means."""
    antecedent = None
    while True:
        if not so_far.per_models and (found := PER_MODELS.fullmatch(sentence)):
            counted = so_far.own_names.models_meant(found["who"]) if found["who"] else []
            so_far.per_models, so_far.counted = count(found["count"]), counted or []
            so_far.is_whole &= counted is not None
            sentence, antecedent = found["rest"], antecedent or "this unit"
        elif found := UNIT_SIZE.fullmatch(sentence):
            so_far.conditions.append(unit_size(found))
            sentence, antecedent = found["rest"], antecedent or "this unit"
        elif found := _PER_ITEM.fullmatch(sentence):
            items = [so_far.own_names.item(found[2])]
            so_far.conditions.append(Condition(text=found[1], kind="per_item", items=items))
            so_far.fields["times"] = None
            sentence, antecedent = found[4], found[3]
        elif found := _IF_EQUIPPED.fullmatch(sentence):
            so_far.conditions.append(_equipped(so_far, found[1], bool(found[3]), found[4]))
            sentence, antecedent = found[5], found[2]
        else:
            return sentence, antecedent


def _equipped(so_far: OptionSoFar, text: str, negated: bool, items: str) -> Condition:
    if negated:
        return Condition(text=text, kind="not_equipped", items=any_of(items, so_far.own_names))
    return Condition(text=text, kind="equipped", items=so_far.own_names.carried(items))


def _subject(so_far: OptionSoFar, text: str, singly: bool) -> bool:
    found = _SUBJECT.fullmatch(text)
    if not found or "," in found["who"]:  # an opening clause that is not known, which may change the limit
        return False
    most = count(found["most"] or found["count"] or "1")
    if found["any"] or found["all"]:
        limit = Limit(kind="any" if found["any"] else "all", count=None, per_models=None)
        so_far.is_whole &= so_far.per_models is None
    else:
        limit = Limit(
            kind="one" if most == 1 else "up_to", count=most, per_models=so_far.per_models, counted=so_far.counted
        )
        so_far.is_whole &= most == 1 or bool(found["most"]) or singly  # "2 models can" may mean both or neither
    if found["armed"]:
        so_far.conditions.append(_equipped(so_far, found["armed"], bool(found["not"]), found["items"]))
    is_unit = found["who"].lower() == "unit"
    models = [] if is_unit else so_far.own_names.models_meant(found["who"])
    so_far.fields |= {"holder": "unit" if is_unit else "model", "models": models, "limit": limit}
    so_far.fields["others"] = bool(found["other"])
    return True


def _replaced(so_far: OptionSoFar, text: str, share: str | None, each: bool) -> None:
    ways = _ways_to_give_up(text, so_far.own_names)
    if len(ways) > 1 and any(len(way) > 1 for way in ways):  # more than `replaces_one_of` can say
        so_far.is_whole &= not share and so_far.fields.get("picks_maximum", 1) == 1
        choices = so_far.fields["choices"]
        so_far.fields["choices"] = [choice.model_copy(update={"replaces": way}) for way in ways for choice in choices]
        return
    items = [item for way in ways for item in way]
    so_far.fields["replaces_one_of"] = len(ways) > 1
    found = _SHARE.fullmatch(share or "")
    so_far.is_whole &= bool(found) or not share
    # "can each" is said of the weapons where there is only one model, and else of the models.
    if found or (each and so_far.fields["limit"].kind == "one"):
        at_once, so_far.fields["times"] = _copies_given_up(found, each, items[0].count)
        so_far.is_whole &= len(items) == 1
        items = [item.model_copy(update={"count": at_once}) for item in items]
    so_far.fields["replaces"] = items


def _ways_to_give_up(text: str, own_names: OwnNames) -> list[list[Item]]:
    """Each set of items that can be given up. In "its A and B or its C", "and" binds first."""
    items = own_names.carried(text)
    if all(item.kind and not item.inferred_from for item in items):
        return [items]
    if found := _ANY_WEAPON.fullmatch(text):
        return [[item] for item in own_names.of_kind(found[1].lower())] or [items]
    if " or " in text:
        return [own_names.carried(part) for part in alternatives(text)]
    return [items]


def _copies_given_up(share: re.Match[str] | None, each: bool, carried: int | None) -> tuple[int, int | None]:
    """How many copies are given up at once, and how often.

    "Each of its 2 flamers" is replaced singly, up to twice; "2 of its flamers", together and once.
    """
    if share is None or (share["every"] or "").lower() in ("each", "any number"):
        return 1, carried
    amount = count(share["count"]) if share["count"] else 2  # "both"
    return (1, amount) if share["up_to"] or each else (amount, 1)
