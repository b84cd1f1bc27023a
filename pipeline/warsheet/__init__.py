"""Turn saved Wahapedia pages into one validated JSON dataset, and read such a dataset.

The public API is what this module exports. The modules below it can change in any release.
"""

from warsheet.version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from warsheet.api import Dataset, check_roster, load
    from warsheet.army.check import UnitCheck, Verdict, check_unit
    from warsheet.army.defaults import default_loadout
    from warsheet.army.groups import ModelGroup
    from warsheet.army.names import wargear_names
    from warsheet.army.price import unit_price
    from warsheet.builder.api import BuildResult, build, parse
    from warsheet.dataset.lookup import NotFoundError
    from warsheet.diagnostics import WarsheetError
    from warsheet.model.aos import AosEnhancement, AosRule, Formation, Lore, Regiment, Warscroll
    from warsheet.model.base import Dice, Faq, Record, Value
    from warsheet.model.files import AosDocument, Diagnostic, RefusedDocument, Wh40kDocument
    from warsheet.model.hits import Hit
    from warsheet.model.roster import Roster
    from warsheet.model.wh40k import Datasheet, Detachment, Enhancement, Rule, Stratagem
    from warsheet.release.ids import follow_id
else:
    _HOMES = {
        "api": "Dataset check_roster load",
        "army.check": "UnitCheck Verdict check_unit",
        "army.defaults": "default_loadout",
        "army.groups": "ModelGroup",
        "army.names": "wargear_names",
        "army.price": "unit_price",
        "builder.api": "BuildResult build parse",
        "dataset.lookup": "NotFoundError",
        "diagnostics": "WarsheetError",
        "model.aos": "AosEnhancement AosRule Formation Lore Regiment Warscroll",
        "model.base": "Dice Faq Record Value",
        "model.files": "AosDocument Diagnostic RefusedDocument Wh40kDocument",
        "model.hits": "Hit",
        "model.roster": "Roster",
        "model.wh40k": "Datasheet Detachment Enhancement Rule Stratagem",
        "release.ids": "follow_id",
    }

    def __getattr__(name: str) -> object:
        """Imported on first use, so that `warsheet --help` need not wait for the model."""
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"warsheet.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "AosDocument",
    "AosEnhancement",
    "AosRule",
    "BuildResult",
    "Dataset",
    "Datasheet",
    "Detachment",
    "Diagnostic",
    "Dice",
    "Enhancement",
    "Faq",
    "Formation",
    "Hit",
    "Lore",
    "ModelGroup",
    "NotFoundError",
    "Record",
    "RefusedDocument",
    "Regiment",
    "Roster",
    "Rule",
    "Stratagem",
    "UnitCheck",
    "Value",
    "Verdict",
    "Warscroll",
    "WarsheetError",
    "Wh40kDocument",
    "__version__",
    "build",
    "check_roster",
    "check_unit",
    "default_loadout",
    "follow_id",
    "load",
    "parse",
    "unit_price",
    "wargear_names",
]
