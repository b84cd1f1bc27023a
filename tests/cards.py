"""Invented 40k datasheets, from the few lines that a test is about."""

from warsheet.derive import derive_alone
from warsheet.games import GAMES
from warsheet.model.drafts import AbilityDraft, DatasheetDraft, OptionLine, PriceRow, StatLine, WeaponRow
from warsheet.model.wh40k import Datasheet
from warsheet.normalise.context import Context
from warsheet.normalise.datasheet import datasheet

RANGED = ("Glim rifle", "Oil thrower", "Flare gun", "Ember pistol")
MELEE = ("Lamp hook", "Snuffer pole")


def card(
    *options,
    models=("1 Wick Sergeant", "4-9 Watchmen"),
    loadouts=("Every model is equipped with: glim rifle; lamp hook.",),
    ranged=RANGED,
    abilities=(("wargear", "Signal Mirror", "It shines."), ("wargear", "Rattle (Aura)", "It rattles.")),
    stat_lines=(None,),
    points=(),
    notes=None,
):
    """Each option is a line, or a tuple of its sentence and the lines below it. Each price is a text and a cost."""
    lines = (line for option in options for line in ((option,) if isinstance(option, str) else option))
    shot = ("2", "4+", "4", "0", "1")
    draft = DatasheetDraft(
        name="Watch",
        models=tuple(StatLine(name=name, values=('6"', "3", "4+", "1", "7+", "1")) for name in stat_lines),
        weapons=(
            *(WeaponRow("ranged", name, ("Pistol",) * name.endswith("pistol"), ('12"', *shot)) for name in ranged),
            *(WeaponRow("melee", name, (), ("Melee", *shot)) for name in MELEE),
        ),
        abilities=tuple(AbilityDraft(*ability) for ability in abilities),
        composition=models,
        composition_notes=notes,
        loadouts=loadouts,
        options=tuple(map(OptionLine, lines)),
        points=tuple(PriceRow(text, cost and str(cost)) for text, cost in points),
    )
    entry = datasheet(draft, Context(GAMES["wh40k-10e"], "Lantern Wardens", lossy=False))
    record = entry.model_dump()
    derive_alone(record, "wh40k-10e", "units", "Lantern Wardens")
    return Datasheet.model_validate(record)
