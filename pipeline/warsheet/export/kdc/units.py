"""A datasheet in the 40kdc schema."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable

from warsheet.export.kdc.values import DoesNotFit, Gap, keyword_list, label, stat, whole_number
from warsheet.games.wh40k.kdc import (
    ALLIED,
    ALLIED_HOST,
    FLYING_BASES,
    MOVES,
    OBJECTIVE_CONTROLS,
    OWN_ARMY,
    ROLES,
    ROLES_BY_KEYWORD,
)
from warsheet.model.base import Json
from warsheet.names import excerpt

_BASE = re.compile(r"(?P<width>[1-9]\d*(?:\.\d+)?)(?: x (?P<length>[1-9]\d*(?:\.\d+)?))?mm(?P<flying> flying base)?")


def convert_unit(unit: Json, weapon_ids: dict[str, list[str]]) -> tuple[Json, list[Gap]]:
    """`weapon_ids` is by the weapons' names. Raises `DoesNotFit` if a required value does not fit."""
    if not unit["models"]:
        raise DoesNotFit("it has no stat line")
    gaps: list[Gap] = []
    converted: Json = {
        "name": label(unit["name"]),
        "profiles": [_profile(model, unit, gaps) for model in unit["models"]],
    }
    optional: dict[str, Callable[[], object]] = {
        "role": lambda: _role(unit),
        "attachment_role": lambda: unit["leader"] and unit["leader"]["role"],
        "points": lambda: _tiers(unit, (None, OWN_ARMY)),
        "allied_points": lambda: _allied_tiers(unit),
        "wargear_costs": lambda: _wargear_costs(unit, weapon_ids, gaps),
        "keywords": lambda: unit["keywords"] and keyword_list(_sure_keywords(unit)),
        "faction_keywords": lambda: unit["faction_keywords"] and keyword_list(unit["faction_keywords"]),
        "base_size_mm": lambda: _base(unit, gaps),
        "model_count": lambda: _model_count(unit),
        "transport_capacity": lambda: _capacity(unit),
        "is_legend": lambda: unit["legends"],
    }
    for field, convert in optional.items():
        try:
            if (value := convert()) is not None:
                converted[field] = value
        except DoesNotFit as problem:
            gaps.append(Gap("value", field, str(problem)))
    for keyword in unit["conditional_keywords"] or ():
        gaps.append(Gap("value", "keywords", f"it has {keyword} only in some detachments"))
    return converted, gaps


def _profile(model: Json, unit: Json, gaps: list[Gap]) -> Json:
    move, control = model["move"]["text"], model["objective_control"]["text"]
    profile = {
        "name": model["name"] or unit["name"],
        "M": MOVES[move] if move in MOVES else stat(model, "move"),
        "T": whole_number(model, "toughness", 1),
        "W": whole_number(model, "wounds", 1),
        "Sv": whole_number(model, "save", 2, 7),
        "Ld": whole_number(model, "leadership", 2, 10),
        "OC": OBJECTIVE_CONTROLS[control]
        if control in OBJECTIVE_CONTROLS
        else whole_number(model, "objective_control"),
    }
    for field, text, conventions in (("M", move, MOVES), ("OC", control, OBJECTIVE_CONTROLS)):
        if text in conventions:
            gaps.append(Gap("convention", field, f"{excerpt(text)} is written {conventions[text]}"))
    try:
        return profile | _invulnerable_save(model)
    except DoesNotFit as problem:
        gaps.append(Gap("value", "invuln_sv", f"{profile['name']}: {problem}"))
        return profile


def _invulnerable_save(model: Json) -> Json:
    if model["invulnerable_save"] is None:
        return {}
    save, condition = whole_number(model, "invulnerable_save", 2, 6), model["invulnerable_save_condition"]
    if condition is None:
        return {"invuln_sv": save}
    against = model["invulnerable_against"]
    if not against or against["status"] != "parsed" or against["psychic"]:
        raise DoesNotFit(f"the {save}+ save has a condition: {excerpt(condition)}")
    if against["ranged"] and against["ranged"] == against["melee"]:
        return {"invuln_sv": whole_number(against, "ranged", 2, 6)}
    return {f"invuln_sv_{kind}": whole_number(against, kind, 2, 6) for kind in ("ranged", "melee") if against[kind]}


def _sure_keywords(unit: Json) -> list[str]:
    return [keyword for keyword in unit["keywords"] or () if keyword not in (unit["conditional_keywords"] or ())]


def _role(unit: Json) -> str | None:
    """Only the export states a role; on a page it follows from the keywords."""
    keywords = _sure_keywords(unit)
    by_keyword = next((role for keyword, role in ROLES_BY_KEYWORD.items() if keyword in keywords), None)
    # The export files an Epic Hero under Characters.
    return ROLES.get(unit["role"]) if unit["role"] and by_keyword != "epic-hero" else by_keyword


def _tiers(unit: Json, conditions: tuple[str | None, ...]) -> list[Json] | None:
    """The prices by unit size, all or none: a reader takes the highest that a unit reaches, so a gap misprices it."""
    tiers = []
    for price in unit["points"] or ():
        if price["kind"] != "unit" or price["condition"] not in conditions:
            continue
        if not price["models"]:
            raise DoesNotFit(f"{excerpt(price['text'])} gives no number of models")
        tier = {"models": price["models"], "cost": price["cost"]}
        if price["models_maximum"]:
            tier["models_max"] = price["models_maximum"]
        if price["copies"]:
            tier |= {"unit_count_min": price["copies"]["first"], "unit_count_max": price["copies"]["last"]}
        tiers.append(tier)
    if len({(tier["models"], tier.get("unit_count_min")) for tier in tiers}) < len(tiers):
        raise DoesNotFit("one number of models has two prices")
    return tiers or None


def _allied_tiers(unit: Json) -> list[Json] | None:
    return [{"host_faction": ALLIED_HOST} | tier for tier in _tiers(unit, (ALLIED,)) or ()] or None


def _wargear_costs(unit: Json, weapon_ids: dict[str, list[str]], gaps: list[Gap]) -> list[Json] | None:
    costs = []
    for price in unit["points"] or ():
        ids = weapon_ids.get(price["wargear"], [])
        if price["kind"] == "wargear" and len(ids) == 1 and not price["copies"] and not price["condition"]:
            costs.append({"item_id": ids[0], "cost": price["cost"]})
        elif price["kind"] != "unit" or price["condition"] not in (None, OWN_ARMY, ALLIED):
            gaps.append(Gap("value", "points", f"{excerpt(price['text'])} for {price['cost']} points has no place"))
    return costs or None


def _base(unit: Json, gaps: list[Gap]) -> Json | None:
    sizes = {model["base_size"] for model in unit["models"]}
    if sizes == {None}:
        return None
    if len(sizes) > 1 or any(model["base_size_note"] for model in unit["models"]):
        raise DoesNotFit("its models' bases differ, or have a remark")
    return _measured(sizes.pop(), gaps)


def _measured(size: str, gaps: list[Gap]) -> Json:
    found = _BASE.fullmatch(size)
    if not found:
        raise DoesNotFit(f"{excerpt(size)} is no measurement")
    width, length = (float(text) if "." in text else int(text) for text in (found["width"], found["length"] or "0"))
    if found["flying"] and not length and width in FLYING_BASES:
        # The schema asks for `draft` wherever a category stands for the shape.
        return {"shape": "flying-base", "size": FLYING_BASES[width], "diameter": width, "draft": True}
    base = {"shape": "oval", "width": width, "length": length} if length else {"shape": "round", "diameter": width}
    if found["flying"]:
        gaps.append(Gap("convention", "base_size_mm", f"{excerpt(size)} is written as plainly {base['shape']}"))
    return base


def _model_count(unit: Json) -> Json | None:
    lines = unit["composition"]
    if not lines:
        return None
    if any(line["status"] != "parsed" for line in lines):
        raise DoesNotFit("its composition is not wholly understood")
    totals: dict[str, Counter[int]] = defaultdict(Counter)
    for line in lines:
        for bound in ("minimum", "maximum"):
            totals[bound][line["alternative"]] += sum(model[bound] for model in line["models"])
    least = min(totals["minimum"].values())
    most = min([max(totals["maximum"].values()), *(line["unit_maximum"] for line in lines if line["unit_maximum"])])
    priced = (price["models"] for price in unit["points"] or () if price["kind"] == "unit" and price["models"])
    if not 1 <= least <= most or any(not least <= size <= most for size in priced):
        raise DoesNotFit(f"its composition gives {least} to {most} models, which its prices do not bear out")
    return {"min": least, "max": most}


def _capacity(unit: Json) -> Json | None:
    if unit["transport"] and not unit["transport"]["capacity"]:
        raise DoesNotFit("its capacity is not one number")
    return {"capacity": unit["transport"]["capacity"]} if unit["transport"] else None
