"""Stage 6: sentences as data and names as ids, once all that the sources say is known."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from warsheet.derive import aos, wh40k
from warsheet.derive.context import Context
from warsheet.derive.effects import aos as aos_effects
from warsheet.derive.effects import wh40k as wh40k_effects
from warsheet.derive.faqs import link_faqs
from warsheet.derive.gaps import dataset_gaps
from warsheet.derive.links import link, unknown_heroes
from warsheet.derive.restrictions.records import (
    datasheet_restrictions,
    enhancement_restrictions,
    rule_restrictions,
    warscroll_restrictions,
)
from warsheet.diagnostics import Finding
from warsheet.model.aos import AosEnhancement, AosRule, Regiment, Warscroll
from warsheet.model.base import Json, Part
from warsheet.model.files import record_type, type_of
from warsheet.model.wh40k import Datasheet, Detachment, Enhancement, Rule, Stratagem
from warsheet.names import id_game
from warsheet.system.workers import run_all

_BATCH = 300  # records, so that a small dataset starts no worker

# For each type of record, the functions that give its derived fields. Each sees the fields of those before it.
_STEPS: dict[type[Part], tuple[Callable[[Json, Context], Json], ...]] = {
    Datasheet: (wh40k.datasheet_fields, datasheet_restrictions, wh40k_effects.datasheet_effects),
    Stratagem: (wh40k.stratagem_fields, wh40k_effects.stratagem_effects),
    Enhancement: (wh40k.enhancement_fields, wh40k_effects.enhancement_effects),
    Detachment: (wh40k.detachment_fields,),
    Rule: (rule_restrictions, wh40k_effects.rule_effects),
    Warscroll: (aos.warscroll_fields, warscroll_restrictions, aos_effects.ability_effects),
    Regiment: (aos.regiment_fields, aos_effects.ability_effects),
    AosEnhancement: (aos.enhancement_fields, enhancement_restrictions, aos_effects.enhancement_effects),
    AosRule: (aos_effects.rule_effects,),
}


def derive(records: Iterable[Json], jobs: int = 1) -> list[Finding]:
    """Fill in the derived fields of a dataset's records, in place. The findings name a record, but no file."""
    games: dict[str, dict[str, Json]] = defaultdict(dict)
    for record in records:
        games[id_game(record["id"])][record["id"]] = record
    return [finding for game in games.values() for finding in _derive_game(game, jobs)]


def _derive_game(records: dict[str, Json], jobs: int) -> Iterator[Finding]:
    context = Context(records.values())
    ids = list(records)
    batches = [ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH)]
    for batch in run_all(partial(_fields_of_batch, records, context), batches, jobs):
        for id_, fields in batch.items():
            records[id_] |= fields
    yield from link(records)
    link_faqs(records)
    yield from unknown_heroes(context)
    for id_, record in records.items():
        yield from (Finding(code, message, record=id_) for code, message in dataset_gaps(record, context))


def derive_alone(record: Json, game: str, kind: str, faction: str | None) -> None:
    """Fill in the derived fields of one document's record, in place. Those that need other records stay null."""
    record |= _fields(record, record_type(game, kind), _context_of(faction))


@lru_cache(maxsize=64)
def _context_of(faction: str | None) -> Context:
    return Context(None, faction)


def _fields_of_batch(records: dict[str, Json], context: Context, ids: list[str]) -> dict[str, Json]:
    return {id_: _fields(records[id_], type_of(id_), context) for id_ in ids}


def _fields(record: Json, model: type[Part], context: Context) -> Json:
    """A record's derived fields. They follow from what sources state, never from those of another record."""
    fields: Json = {}
    for step in _STEPS.get(model, ()):
        fields |= step(record | fields, context)
    return fields
