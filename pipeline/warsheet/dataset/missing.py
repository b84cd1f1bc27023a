"""Which parts of a record no source gives."""

from warsheet.games.wh40k import WH40K_11E
from warsheet.model.base import Json
from warsheet.names import id_game

# What every such record should have. Other fields are null when a card simply has no such part.
EXPECTED = {
    "units": ("name", "models", "weapons", "abilities", "composition", "loadouts", "options", "points", "keywords",
              "faction_keywords"),
    "stratagems": ("cost", "when", "effect"),
    "enhancements": ("detachment", "text"),
    "rules": ("text",),
    "regiments": ("cost", "units"),
}  # fmt: skip


def missing_fields(kind: str, record: Json) -> list[str]:
    missing = [field for field in EXPECTED.get(kind, ()) if record.get(field, "") is None]
    if record.get("kind") == "detachment" and record["detachment"] is None:
        missing.append("detachment")
    if kind == "detachments" and _has_a_cost(record) and record["detachment_points"] is None:
        missing.append("detachment_points")
    if record.get("leader") and record["leader"]["units"] is None:
        missing.append("leader.units")
    if any(a["name"] is None and a["kind"] in ("core", "faction") for a in record.get("abilities") or ()):
        missing.append("the names of its core and faction abilities")
    return missing + [f"the loadout of {name}" for name in _unarmed(record)]


def _has_a_cost(detachment: Json) -> bool:
    """Those of 11th edition do, except in a game mode of their own."""
    return id_game(detachment["id"]) == WH40K_11E.id and detachment["mode"] is None


def _unarmed(record: Json) -> list[str]:
    """The models that no loadout names. A scraper can drop one such sentence and keep the next."""
    loadouts, lines = record.get("loadouts"), record.get("composition")
    if not loadouts or not lines or not all(loadout["models"] for loadout in loadouts):
        return []
    armed = {name for loadout in loadouts for name in loadout["models"]}
    return list(
        dict.fromkeys(model["name"] for line in lines for model in line["models"] if model["name"] not in armed)
    )
