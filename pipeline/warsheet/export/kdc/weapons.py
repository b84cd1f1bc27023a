"""A weapon in the 40kdc schema."""

from warsheet.export.kdc.values import DoesNotFit, Gap, keyword_list, label, stat, whole_number
from warsheet.games.wh40k.kdc import CATALOGUE, NEED_TARGET, NEED_THRESHOLD, NEED_VALUE
from warsheet.model.base import Json
from warsheet.names import excerpt, slug

_NO_ROLL = ("N/A", "-")


def convert_weapon(weapon: Json) -> tuple[Json, list[Gap]]:
    """Raises `DoesNotFit` if a required value does not fit."""
    gaps: list[Gap] = []
    profiles = [_profile(profile, weapon, gaps) for profile in weapon["profiles"]]
    return {"name": label(weapon["name"]), "type": weapon["kind"], "profiles": profiles}, gaps


def _profile(profile: Json, weapon: Json, gaps: list[Gap]) -> Json:
    def leave_out(field: str, reason: object) -> None:
        gaps.append(Gap("value", field, f"{weapon['name']}: {reason}"))

    name = profile["name"] or weapon["name"]
    converted: Json = {"name": label(name[:1].upper() + name[1:])}
    try:
        converted["range"] = "Melee" if weapon["kind"] == "melee" else whole_number(profile, "range")
    except DoesNotFit as problem:
        leave_out("range", problem)
    skill = None if profile["skill"]["text"] in _NO_ROLL else whole_number(profile, "skill", 2, 6)
    converted["stats"] = {
        "A": stat(profile, "attacks"),
        "WS" if weapon["kind"] == "melee" else "BS": skill,
        "S": stat(profile, "strength"),
        "AP": whole_number(profile, "armour_penetration", float("-inf"), 0),
        "D": stat(profile, "damage"),
    }
    converted["keywords"] = []
    for ability in profile["abilities"]:
        try:
            converted["keywords"] += _references(ability)
        except DoesNotFit as problem:
            leave_out("keywords", f"{excerpt(ability['text'])}: {problem}")
    if profile["roll"]:
        leave_out("profiles", f"a roll of {profile['roll']} selects the profile")
    return converted


def _references(ability: Json) -> list[Json]:
    keyword, condition = slug(ability["name"]), ability["condition"]
    if keyword not in CATALOGUE:
        raise DoesNotFit("it is not in the catalogue of weapon keywords")
    if keyword in NEED_TARGET:
        if not condition or condition["negated"]:
            raise DoesNotFit(f"{ability['name']} needs a keyword that the target has")
        threshold = {"threshold": whole_number(ability, "value", 2, 6)} if keyword in NEED_THRESHOLD else {}
        return [
            {"keyword_id": keyword, "parameters": {"target_keyword": target} | threshold}
            for target in keyword_list(condition["keywords"])
        ]
    parameters: Json = {"value": stat(ability, "value")} if ability["value"] or keyword in NEED_VALUE else {}
    if condition:
        gate = "excluded_target_keywords" if condition["negated"] else "required_target_keywords_any"
        parameters[gate] = keyword_list(condition["keywords"])
    return [{"keyword_id": keyword} | ({"parameters": parameters} if parameters else {})]
