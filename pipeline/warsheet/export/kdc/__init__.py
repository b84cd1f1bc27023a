"""40k units and weapons in the 40kdc community schemas. What does not fit is left out and reported."""

from collections import Counter, defaultdict
from pathlib import Path

from warsheet.dataset.selection import newest_date
from warsheet.dataset.store import Store
from warsheet.diagnostics import WarsheetError
from warsheet.export.kdc.units import convert_unit
from warsheet.export.kdc.values import DoesNotFit, Gap, entity_id
from warsheet.export.kdc.weapons import convert_weapon
from warsheet.export.target import as_json, write_folder
from warsheet.games.wh40k import WH40K_10E, WH40K_11E
from warsheet.games.wh40k.kdc import FACTION_IDS
from warsheet.model.base import Json
from warsheet.model.files import Manifest
from warsheet.names import quantity, slug

_REPORT = "report.json"
_EDITIONS = {WH40K_10E.id: "10th", WH40K_11E.id: "11th"}


def export_40kdc(store: Store, folder: Path) -> str:
    contents = [content for content in store.files() if content["units"]]
    if not any(content["game"] in _EDITIONS for content in contents):
        raise WarsheetError(f"{store.folder}: holds no Warhammer 40,000 units, and 40kdc describes no others")
    lists: dict[str, dict[str, Json]] = defaultdict(dict)
    report: list[Json] = []
    for content in contents:
        for unit in content["units"]:
            try:
                gaps = _add(unit, content, store.manifest, lists)
            except DoesNotFit as problem:
                gaps = [Gap("unit", "id", str(problem))]
            report += [{"record": unit["id"]} | gap._asdict() for gap in dict.fromkeys(gaps)]
    index = {
        "attribution": store.manifest.attribution,
        "resources": [{"path": path, "count": len(entries)} for path, entries in lists.items()],
        "gaps": report,
    }
    write_folder(folder, {path: as_json(list(entries.values())) for path, entries in lists.items()}, _REPORT, index)
    gone = Counter(gap["what"] for gap in report)
    written = Counter[str]()
    for path, entries in lists.items():
        written[Path(path).stem] += len(entries)
    return (
        f"{quantity(written['units'], 'unit')}, {quantity(written['weapons'], 'weapon')}; left out: "
        f"{', '.join(quantity(gone[what], what) for what in ('unit', 'weapon', 'value'))} (see {_REPORT})"
    )


def _add(unit: Json, content: Json, manifest: Manifest, lists: dict[str, dict[str, Json]]) -> list[Gap]:
    """Put a unit and its weapons into their files' lists, or raise `DoesNotFit` and put in nothing."""
    game = content["game"]
    if game not in _EDITIONS:
        raise DoesNotFit("40kdc describes only Warhammer 40,000")
    if not content["faction"]:
        raise DoesNotFit("its faction is not known")
    faction = entity_id(FACTION_IDS.get(content["faction"]["id"], content["faction"]["id"]))
    shared = {
        "faction_id": faction,
        "game_version": {"edition": _EDITIONS[game], "dataslate": _dataslate(manifest, game)},
    }
    unit_id = entity_id(*unit["id"].split("/")[3:])
    units_file, weapons_file = f"{game}/{faction}/units.json", f"{game}/{faction}/weapons.json"
    if unit_id in lists.get(units_file, {}):
        raise DoesNotFit(f"another unit has the id {unit_id}")
    weapons, gaps = _weapons(unit, unit_id, lists.get(weapons_file, {}))
    by_name = defaultdict(list)
    for weapon_id, weapon in weapons.items():
        by_name[weapon["name"]].append(weapon_id)
    converted, unit_gaps = convert_unit(unit, by_name)
    if unit["weapons"] is not None:
        converted["weapon_ids"] = list(weapons)
    references = {"warsheet": unit["id"], "wahapedia": unit["wahapedia_id"]}
    converted["external_refs"] = [{"namespace": name, "id": id_} for name, id_ in references.items() if id_]
    lists[units_file][unit_id] = {"id": unit_id} | converted | shared
    lists[weapons_file] |= {weapon_id: {"id": weapon_id} | weapon | shared for weapon_id, weapon in weapons.items()}
    return unit_gaps + gaps


def _weapons(unit: Json, unit_id: str, taken: dict[str, Json]) -> tuple[dict[str, Json], list[Gap]]:
    """A weapon's id names its unit, since weapons of one name differ from unit to unit."""
    weapons: dict[str, Json] = {}
    gaps: list[Gap] = []
    names = Counter(slug(weapon["name"]) for weapon in unit["weapons"] or ())
    for weapon in unit["weapons"] or ():
        name = slug(weapon["name"])
        weapon_id = entity_id(name, *([weapon["kind"]] if names[name] > 1 else []), unit_id)
        try:
            if weapon_id in taken or weapon_id in weapons:
                raise DoesNotFit(f"another weapon has the id {weapon_id}")
            weapons[weapon_id], found = convert_weapon(weapon)
            gaps += found
        except DoesNotFit as problem:
            gaps.append(Gap("weapon", "weapon_ids", f"{weapon['name']}: {problem}"))
    return weapons, gaps


def _dataslate(manifest: Manifest, game: str) -> str:
    """The schemas require a dataslate, which Wahapedia does not name; the newest input's date stands in."""
    return f"wahapedia-{newest_date(manifest, [game]) or 'undated'}"
