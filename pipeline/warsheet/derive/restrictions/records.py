"""Each record's `army_restrictions`. They name other records, so they stay null in one that is read alone."""

from collections.abc import Iterator

from warsheet.derive.context import Context
from warsheet.derive.restrictions import aos, wh40k
from warsheet.derive.restrictions.reading import Grammar, RestrictionReading, read_restrictions
from warsheet.games.wh40k.army import BOARDING_PATROL_RULE
from warsheet.model.base import Json
from warsheet.names import CORE, excerpt, fold, id_faction


def datasheet_restrictions(unit: Json, context: Context) -> Json:
    if not context.is_whole or unit["abilities"] is None:
        return {}
    texts = [ability["text"] for ability in unit["abilities"]]
    texts += [unit["leader"] and unit["leader"]["text"], unit["composition_notes"]]
    reading = RestrictionReading("\n".join(filter(None, texts)), context.keywords, unit["lossy"], unit=unit["name"])
    return _fields(wh40k.GRAMMAR, reading)


def rule_restrictions(rule: Json, context: Context) -> Json:
    """The core rules of mustering are data in `games/`, so a core rule has none."""
    if not context.is_whole or rule["text"] is None or fold(rule["name"]) == fold(BOARDING_PATROL_RULE):
        return {}
    text = "" if id_faction(rule["id"]) == CORE else rule["text"]
    detachment = rule["detachment"]
    reading = RestrictionReading(
        text, context.keywords, rule["lossy"], detachment=detachment, grants=context.grants(detachment)
    )
    return _fields(wh40k.GRAMMAR, reading)


def warscroll_restrictions(unit: Json, context: Context) -> Json:
    if not context.is_whole:
        return {}
    reading = RestrictionReading(
        aos.with_stops(unit["notes"] or ""), context.keywords, unit["lossy"], unit=unit["name"]
    )
    return _fields(aos.GRAMMAR, reading)


def enhancement_restrictions(enhancement: Json, context: Context) -> Json:
    if not context.is_whole:
        return {}
    return _fields(aos.GRAMMAR, RestrictionReading(enhancement["bearer"] or "", context.keywords, enhancement["lossy"]))


def restriction_gaps(record: Json) -> Iterator[tuple[str, str]]:
    """The code and message for each sentence about mustering that is not wholly understood."""
    restrictions = record.get("army_restrictions") or ()
    for text, lacks in dict.fromkeys((one["text"], one["lacks"]) for one in restrictions if one["lacks"]):
        yield "unparsed", f"{record['name']}: a restriction cannot be checked, as {lacks}: {excerpt(text)}"


def _fields(grammar: Grammar, reading: RestrictionReading) -> Json:
    return {"army_restrictions": [found.model_dump() for found in read_restrictions(grammar, reading)]}
