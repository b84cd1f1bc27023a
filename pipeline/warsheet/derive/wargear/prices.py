"""The models, item and condition that a price names."""

import re
from collections import Counter

from warsheet.derive.wargear.own_names import OwnNames
from warsheet.games.wh40k.wargear import ALLIED_BY_CONDITION
from warsheet.model.base import Json
from warsheet.model.wargear import PricedModels
from warsheet.names import fold
from warsheet.normalise.composition import model_phrases

_MODELS = re.compile(r"(\d{1,3})(?:-(\d{1,3}))? (.+)")
_VARIANT = re.compile(r" with .*")
_ALLIED = {fold(condition): allied for condition, allied in ALLIED_BY_CONDITION.items()}


def resolve_price(price: Json, own_names: OwnNames) -> Json:
    if price["kind"] == "wargear":
        item = own_names.item(price["text"].removeprefix("per "))
        return price | {"wargear": item.name if item.kind else None, "status": "parsed" if item.kind else "partial"}
    printed = f"1 {price['text']}" if price["kind"] == "extra" else price["composition"]
    counts, is_known = _model_counts(printed, own_names) if printed else (None, True)
    wargear = None
    if price["kind"] == "extra" and not is_known and (item := own_names.item(price["text"])).kind:
        counts, is_known, wargear = None, True, item.name
    allied = _ALLIED.get(fold(price["condition"] or ""))
    status = "parsed" if is_known and (allied is not None or not price["condition"]) else "partial"
    return price | {"model_counts": counts, "wargear": wargear, "allied": allied, "status": status}


def _model_counts(text: str, own_names: OwnNames) -> tuple[list[Json], bool]:
    """The models, and whether the composition has them all. "1 Veteran with A, 1 Veteran with B" is 2 Veterans."""
    least: Counter[str] = Counter()
    most: Counter[str] = Counter()
    is_known = True
    for phrase in model_phrases(text):
        found = _MODELS.fullmatch(phrase)
        meant = (
            (own_names.models_meant(found[3]) or own_names.models_meant(_VARIANT.sub("", found[3]))) if found else None
        )
        is_known &= len(meant or ()) == 1
        if found:
            name = meant[0] if meant and len(meant) == 1 else found[3]
            least[name] += int(found[1])
            most[name] += int(found[2] or found[1])
    return [PricedModels(name=name, minimum=least[name], maximum=most[name]).model_dump() for name in least], is_known
