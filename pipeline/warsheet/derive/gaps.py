"""What a record lacks. It runs on merged records, so that a gap that another source filled is not reported."""

from collections.abc import Iterator

from warsheet.dataset.describe import field_label
from warsheet.dataset.missing import missing_fields
from warsheet.derive.context import Context
from warsheet.derive.restrictions.records import restriction_gaps
from warsheet.games.wh40k import WH40K_11E
from warsheet.model.base import Json
from warsheet.names import HOLE, excerpt, id_game, id_kind

_SENTENCES = ("composition", "loadouts", "options", "regiment_slots", "weapon_options", "units")


def gaps_of(kind: str, record: Json, has_hole: bool) -> Iterator[tuple[str, str]]:
    """The code and message of each thing that a record lacks, or has only as text."""
    name = record.get("name") or "the unit"
    if kind == "fragments":
        yield "nameless-text", _fragment_message(record)
        return
    if missing := missing_fields(kind, record):
        yield "missing-field", f"{name} lacks {', '.join(missing)}"
    if has_hole:
        yield "hole", f"{name} lost words from its text, at {HOLE}"
    yield from _nameless_abilities(name, record)
    yield from _unparsed_wargear(name, record)
    for timing in _unread_timings(record):
        yield "unparsed", f"{name}: the timing {excerpt(timing)} is not wholly understood"
    for model in record.get("models") or ():
        if (saves := model.get("invulnerable_against")) and saves["status"] != "parsed":
            note = excerpt(model["invulnerable_save_condition"])
            yield "unparsed", f"{name}: the note {note} on its invulnerable save is not understood"


def dataset_gaps(record: Json, context: Context) -> Iterator[tuple[str, str]]:
    """The code and message of each gap that only a whole dataset shows. One page knows too few keywords and rules."""
    name = record.get("name")
    tests = {
        "target": record.get("target_keywords"),
        "bearer": record.get("bearer_keywords"),
        "passengers": (record.get("transport") or {}).get("passengers"),
    }
    for whose, test in tests.items():
        if test and test["status"] != "parsed":
            yield "unparsed", f"{name}: the test for its {whose} is partial, as {test['lacks']}"
    is_detachment = id_kind(record["id"]) == "detachment"
    if is_detachment and id_game(record["id"]) == WH40K_11E.id and record["id"] not in context.detachment_rules:
        yield "missing-field", f"{name} lacks its detachment rule"
    yield from restriction_gaps(record)


def _fragment_message(record: Json) -> str:
    if record["name"]:
        return f"nothing shows where {record['name']} belongs or ends, so it is kept as a fragment"
    text = excerpt(record["text"] or record["flavour"] or "")
    return f"the text of one {record['kind'] or 'rule'} lost its name, and is kept as a fragment: {text}"


def _nameless_abilities(name: str, record: Json) -> Iterator[tuple[str, str]]:
    for ability in record.get("abilities") or ():
        if ability["name"] is None and (text := ability.get("text") or ability.get("effect")):
            yield "nameless-text", f"an ability of {name} lost its heading, and is kept without one: {excerpt(text)}"


def _unparsed_wargear(name: str, record: Json) -> Iterator[tuple[str, str]]:
    for field in _SENTENCES:
        for sentence in record.get(field) or ():
            if sentence["status"] in ("partial", "unparsed"):
                message = f"{name}: {sentence['status']} in {field_label(field)}: {excerpt(sentence['text'])}"
                lacks = (sentence.get("keywords") or {}).get("lacks")
                yield "unparsed", f"{message}, as {lacks}" if lacks else message
    if "composition" in record:
        yield from _wargear_gaps(name, record)


def _unread_timings(record: Json) -> Iterator[str]:
    """The printed words of each timing that is not `parsed`."""
    if record.get("when") and not record.get("timing"):
        yield record["when"]
    for part in (record, record.get("ability") or {}, *(record.get("abilities") or ())):
        if part.get("timing") and part["timing"]["status"] != "parsed":
            yield part.get("when") or part["timing"]["text"]


def _wargear_gaps(name: str, unit: Json) -> Iterator[tuple[str, str]]:
    """The code and message for each name that was inferred, and each that leads nowhere."""
    inferred = {item["inferred_from"]: item["name"] for item in _items(unit) if item["inferred_from"]}
    for written, meant in inferred.items():
        yield "inferred", f"{name}: {excerpt(written)} is taken to be its {meant}"
    for link in unit.get("stat_line_links") or ():
        if link["status"] != "parsed":
            yield "unlinked", f"{name}: no stat line is known to be that of {link['model']}"
    for price in unit.get("points") or ():
        if price.get("status") == "partial":
            what = "an item" if price["kind"] == "wargear" else "a model or condition"
            yield "unlinked", f"{name}: the price “{price['text']}” names {what} that its card does not have"
    if unknown := [drone["name"] for drone in unit.get("drones") or () if drone["status"] != "parsed"]:
        yield "unlinked", f"{name}: no source has the rules of its {', '.join(unknown)}"


def _items(unit: Json) -> Iterator[Json]:
    for line in unit.get("loadouts") or ():
        yield from line["items"]
    for option in unit.get("options") or ():
        for part in (option, *option["choices"]):
            yield from (*part.get("items", ()), *(part["replaces"] or ()))
            yield from (item for condition in part["conditions"] for item in condition["items"])
