"""Decide which claims are the same record, where a document could not know a record's whole id."""

from collections import defaultdict
from functools import cached_property

from pydantic_core import from_json

from warsheet.diagnostics import Finding
from warsheet.merge.facts import FactIndex, narrow
from warsheet.merge.pool import Groups, Pool, Witness
from warsheet.merge.wording import REWORDED_TEXT, Wording, share_within, wording
from warsheet.model.claims import Document
from warsheet.names import UNKNOWN_FACTION, faction_slug, fold
from warsheet.near_names import fits, is_slip


def identify(pool: Pool) -> tuple[Groups, dict[str, str]]:
    """Each record's witnesses, highest-ranking first, and the ids that turned out to mean another."""
    units = _Units(pool)
    for witness in sorted(_of_kind(pool, units=True), key=lambda witness: (-_certainty(witness), witness.claim.body)):
        units.place(witness)
    for document in sorted(pool.factionless, key=lambda document: document.source.sha256):
        units.adopt(document)
    groups, aliases = units.groups, _aliases(_of_kind(pool, units=False))
    for witness in _of_kind(pool, units=False):
        id_ = witness.claim.id or ""
        groups[aliases.get(id_, id_)].append(witness)
    for witnesses in groups.values():
        witnesses.sort(key=Witness.order, reverse=True)
    return groups, aliases


def _of_kind(pool: Pool, units: bool) -> list[Witness]:
    return [witness for witness in pool.witnesses.values() if (witness.claim.kind == "units") == units]


def _knows_owner(witness: Witness) -> bool:
    """Whether the document would show a chapter or a game mode. Only ordinary warscrolls have a price."""
    unit = witness.record
    return bool(unit["mode"] or unit["points"]) if "mode" in unit else unit["faction_keywords"] is not None


def _certainty(witness: Witness) -> int:
    if witness.claim.id is None:
        return 0
    if witness.claim.certainty == "guessed":
        return 1
    return 4 if witness.record["url"] else 3 if _knows_owner(witness) else 2


def _owner(id_: str) -> str:
    return id_.rpartition("/")[0]


class _Units:
    """Units are placed from the surest to the least sure, each among those before it."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.groups: Groups = defaultdict(list)
        self.by_name: dict[tuple[str, str, str], set[str]] = defaultdict(set)
        self.by_address: dict[tuple[str, str, str], str] = {}
        for witness in _of_kind(pool, units=True):
            # Only a document that holds both of two namesakes with one owner gives the second its number.
            if witness.claim.id and witness.record["url"]:
                key = self._address(witness)
                self.by_address[key] = max(self.by_address.get(key, ""), witness.claim.id)

    @staticmethod
    def _address(witness: Witness) -> tuple[str, str, str]:
        return witness.record["url"].lower(), _owner(witness.claim.id or ""), fold(witness.record["name"])

    @cached_property
    def stated(self) -> FactIndex:
        """Made when the first guessed name comes up, by which time every stated one is placed."""
        return FactIndex((id_, witness) for id_, witnesses in self.groups.items() for witness in witnesses)

    @cached_property
    def named(self) -> FactIndex:
        """Likewise, made when the first nameless unit comes up."""
        return FactIndex((id_, witness) for id_, witnesses in self.groups.items() for witness in witnesses)

    def place(self, witness: Witness) -> None:
        claim, unit, game = witness.claim, witness.record, witness.source.game
        faction = faction_slug(claim.faction or "")
        if claim.id is None:
            ids = self.named.matches(game, faction, unit)
        elif unit["url"]:
            ids = {self.by_address[self._address(witness)]}
        else:
            ids = self._by_name(witness, claim.id, self.by_name[game, faction, fold(unit["name"])])
        if len(ids) != 1:
            self._report(witness, ids)
            return
        self.groups[id_ := ids.pop()].append(witness)
        if claim.id and (unit["url"] or id_ == claim.id):
            self.by_name[game, faction, fold(unit["name"])].add(id_)
        if claim.id is None:
            self._note(witness, f"the card has no name; its facts are those of {id_}", "inferred", id_)

    def _by_name(self, witness: Witness, own: str, namesakes: set[str]) -> set[str]:
        stated = self.stated if witness.claim.certainty == "guessed" else None
        ids = {id_ for id_ in namesakes if _owner(id_) == _owner(own) or not _knows_owner(witness)}
        if len(ids) > 1:
            return narrow(witness.record, ((id_, other) for id_ in ids for other in self.groups[id_])) or ids
        if not ids and stated:
            ids = stated.matches(witness.source.game, own.split("/")[1], witness.record)
        return ids if len(ids) == 1 else {own}

    def _note(self, witness: Witness, message: str, code: str, id_: str | None = None) -> None:
        self.pool.findings.append(Finding(code, message, witness.claim.line, id_, witness.source.name))

    def _report(self, witness: Witness, ids: set[str]) -> None:
        fits = f"could be {' or '.join(sorted(ids)[:4])}" if ids else "has no name, and its facts fit no other source's"
        remedy = "add its saved page" if witness.claim.id else _how_to_say(witness.source.name, "name")
        self._note(witness, f"the unit is left out: it {fits}; {remedy}", "unidentified")

    def adopt(self, document: Document) -> None:
        """A document that names no faction takes that of the one unit that its card can be."""
        source = document.source
        cards = [claim for claim in document.claims if claim.kind == "units"]
        ids = self.named.matches(source.game, None, from_json(cards[0].body)) if len(cards) == 1 else set()
        if len(ids) != 1:
            remedy = _how_to_say(source.name, "faction", *["name"] * any(claim.id is None for claim in cards))
            message = f"{len(document.claims)} records are left out, as the file names no faction; {remedy}"
            self.pool.findings.append(Finding("unidentified", message, source=source.name))
            return
        id_ = ids.pop()
        unknown, known = f"{source.game}/{UNKNOWN_FACTION}/", f"{source.game}/{id_.split('/')[1]}/"
        claims = [
            claim._replace(
                id=claim.id and claim.id.replace(unknown, known),
                alias=claim.alias and claim.alias.replace(unknown, known),
                body=claim.body.replace(unknown, known),
            )
            for claim in document.claims
        ]
        self.pool.add_claims(source, [claim for claim in claims if claim.kind != "units"])
        self.groups[id_] += (
            Witness(claim._replace(certainty="guessed"), source) for claim in claims if claim.kind == "units"
        )
        self._note(self.groups[id_][-1], f"the file names no faction; its facts are those of {id_}", "inferred", id_)


def _how_to_say(path: str, *fields: str) -> str:
    return f'add [[source]] with path = "{path}" and ' + " and ".join(f'{f} = "…"' for f in fields) + " to sources.toml"


def _aliases(witnesses: list[Witness]) -> dict[str, str]:
    """For each id that no source vouches for, the one vouched-for record that it can mean."""
    placed: dict[tuple[str, ...], dict[str, Witness]] = defaultdict(dict)
    printed: dict[str, set[str]] = defaultdict(set)
    for witness in sorted(witnesses, key=lambda witness: witness.source.rank()):
        if witness.claim.certainty == "placed" and witness.claim.id:
            placed[without_owner(witness.claim.id)][witness.claim.id] = witness
            printed[witness.claim.alias or ""].add(witness.claim.id)
    aliases = {}
    for witness in sorted(witnesses, key=lambda witness: witness.source.rank()):
        id_ = witness.claim.id or ""
        twins = placed.get(without_owner(id_), {})
        # An older export, or a card's tooltip, gives a namesake detachment's records to the ordinary one.
        boarding = [other for other in printed.get(id_, ()) if _owner(other) == f"{_owner(id_)}-boarding-actions"]
        if boarding and not (id_ in twins and twins[id_].source == twins[boarding[0]].source):
            aliases[id_] = boarding[0]
            continue
        if witness.claim.certainty == "unplaced" and id_ not in twins:
            ids = _owned_twins(witness, twins, printed.get(id_))
            aliases.update({id_: min(ids)} if len(ids) == 1 else {})
    return aliases


def _owned_twins(witness: Witness, twins: dict[str, Witness], printed: set[str] | None) -> set[str]:
    """The records of the same name that one with no sure owner can be."""
    if witness.claim.kind == "stratagems":  # the type line names the wrong detachment, or misspells it
        return printed or {other for other in twins if _is_misspelt(witness.claim.id or "", other)}
    fitting = dict(twins)
    if own := wording(witness.record):
        shares = {other: _likeness(own, twin) for other, twin in twins.items()}
        best = max([REWORDED_TEXT, *shares.values()])
        fitting = {other: twins[other] for other, share in shares.items() if share == best}
    if len(fitting) == 1:
        return set(fitting)
    return {other for other, twin in fitting.items() if twin.record.get("cost") == witness.record.get("cost")}


def _likeness(own: Wording, twin: Witness) -> float:
    """How much of a text its namesake has, or the other way round. One with no text speaks neither for nor against."""
    theirs = wording(twin.record)
    if not theirs:
        return REWORDED_TEXT
    return max(share_within(own, wording(twin.record, with_flavour=True)), share_within(theirs, own))


def without_owner(id_: str) -> tuple[str, ...]:
    """What namesakes share: the game, faction, kind and name."""
    parts = id_.split("/")
    return *parts[:3], parts[-1]


def _is_misspelt(id_: str, other: str) -> bool:
    """Whether the detachment in one stratagem's id is a misspelling of that in its namesake's."""
    written, meant = id_.split("/")[-2], other.split("/")[-2]
    return is_slip(fold(written), fold(meant)) or fits(written, meant)
