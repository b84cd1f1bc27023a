"""An effect in plain words, so that a reader can hold it against the rule's text.

The wording is not the publisher's, so that a dataset without text does not get its sentences back.
"""

from warsheet.model.base import Json
from warsheet.show.card import CardLine, CardSection
from warsheet.show.layout import keyword_test

_WHO = {
    "model": "this model",
    "unit": "this unit",
    "bearer": "the bearer",
    "target": "the target",
    "general": "your general",
    "friendly": "friendly units",
    "enemy": "enemy units",
    None: "whoever the text names",
}
_REROLLS = {"ones": "re-roll {} rolls of 1", "one": "re-roll one {} roll", "any": "re-roll {} rolls"}
_DURATIONS = {
    "attacks": "lasts those attacks",
    "phase": "lasts the phase",
    "turn": "lasts the turn",
    "battle-round": "lasts the battle round",
    "battle": "lasts the battle",
    "your-next-turn": "lasts to your next turn",
    "your-next-command-phase": "lasts to your next Command phase",
}
_CONDITIONS = {
    "used": "once it is used",
    "equipped": "if equipped with it",
    "leading": "when leading",
    "led": "while led{by}",
    "charged": "if {source} charged this turn",
    "damaged": "while {source} has {number}+ damage",
    "target": "against {keywords}",
    "attacker": "from {keywords}",
    "stronger": "if Strength exceeds Toughness",
    "successful": "if the roll succeeds",
    "within": 'up to {number}" from {source}',
    "wholly-within": 'all of it up to {number}" from {source}',
    "near-friendly": 'while {source} is up to {number}" from a friendly unit{which}',
    "near-enemy": 'while {source} is up to {number}" from an enemy unit{which}',
    "against-mortal-wounds": "against mortal wounds",
    "against-psychic-attacks": "against Psychic attacks",
}


def read_as(part: Json) -> tuple[CardLine, ...]:
    """The line beneath the text of an ability, stratagem, enhancement or rule, if it has effects."""
    said = dict.fromkeys(map(effect_in_words, part["effects"] or ()))
    return (CardLine("Read as", ". ".join(said) + "."),) if said else ()


def effect_section(record: Json) -> CardSection:
    return CardSection(None, ("effects",), read_as(record))


def effect_in_words(effect: Json) -> str:
    """As "+1 to hit rolls, for melee attacks by this unit, when leading"."""
    data = [_condition(condition) for condition in effect["conditions"] if condition["kind"] in _CONDITIONS]
    parts = [_what(effect), f"for {_whom(effect)}", *data, _DURATIONS.get(effect["duration"])]
    if effect["status"] != "parsed":
        parts.append("subject to the text")
    sentence = ", ".join(filter(None, parts))
    return sentence[0].upper() + sentence[1:]


def _what(effect: Json) -> str:
    value = effect["value"]["text"] if effect["value"] else ""
    signed = value if value.startswith("-") else f"+{value}"
    if effect["kind"] == "characteristic":
        name, change = effect["characteristic"].replace("_", " ").title(), effect["change"]
        return {"add": f"{signed} {name}", "set": f"{name} becomes {value}"}.get(change, f"{change} {name} by {value}")
    if effect["kind"] == "reroll":
        return _REROLLS[effect["reroll"]].format(effect["roll"])
    if effect["kind"] == "weapon-ability":
        return str(effect["weapon_ability"]["text"])
    return {
        "roll-modifier": f"{signed} to {effect['roll']} rolls",
        "core-ability": f"{effect['core_ability']} {value}".strip(),
        "invulnerable-save": f"{value} invulnerable save",
        "ward": f"ignore damage on {value}",
        "critical": f"critical {effect['roll']}s on {value}",
        "mortal-wounds": f"{value or 'some'} mortal damage",
    }[effect["kind"]]


def _whom(effect: Json) -> str:
    who = _WHO[effect["who"]] + (f" [{keyword_test(effect['keywords'])}]" if effect["keywords"] else "")
    if not effect["attacks"]:
        return who
    attacks = " ".join(filter(None, [effect["attack_kind"], "attacks"]))
    weapons = f" with {' or '.join(effect['weapons'])}" if effect["weapons"] else ""
    return f"{attacks} {'by' if effect['attacks'] == 'made' else 'on'} {who}{weapons}"


def _condition(condition: Json) -> str:
    keywords = condition["keywords"] and keyword_test(condition["keywords"])
    return _CONDITIONS[condition["kind"]].format(
        keywords=keywords,
        by=f" by {keywords}" if keywords else "",
        which=f" [{keywords}]" if keywords else "",
        number=condition["number"],
        source=_WHO[condition["source"]] if condition["source"] else "it",
    )
