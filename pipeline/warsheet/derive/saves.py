"""When an invulnerable save with a note applies."""

import re

from warsheet.model.base import Status, Value
from warsheet.model.wh40k import ConditionalSave
from warsheet.names import stem
from warsheet.normalise.values import value

_AGAINST = re.compile(
    r"(?:(?:this model has|models in this unit have) an? |this invulnerable save is improved to )?"
    r"(?:(?P<save>\d\+) )?(?:invulnerable save )?against (?P<attacks>ranged|melee|psychic) attacks(?: only)?\.?",
    re.IGNORECASE,
)
_MODEL_ONLY = re.compile(r"(?P<model>.{1,80}?)(?: models?)? only\.?")


def conditional_save(save: Value | None, note: str | None, model: str | None) -> ConditionalSave | None:
    """`model` is the name of the stat line."""
    if not save or not note:
        return None
    against: dict[str, Value | None] = {"ranged": None, "melee": None, "psychic": None}
    status: Status = "parsed"
    only = _MODEL_ONLY.fullmatch(note)
    if found := _AGAINST.fullmatch(note):
        # A note with a roll of its own improves the printed save. Any other limits it.
        if found["save"] and found["save"] != save.text:
            against |= {"ranged": save, "melee": save}
        against[found["attacks"].lower()] = value(found["save"] or save.text)
    elif only and model and stem(only["model"]) == stem(model):
        against |= {"ranged": save, "melee": save}
    else:
        status = "unparsed"
    return ConditionalSave(status=status, **against)
