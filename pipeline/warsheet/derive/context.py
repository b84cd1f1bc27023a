"""What the sentence grammars know beyond the record that they read."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from warsheet.derive.keywords.grants import Grants, gained_keywords, grants
from warsheet.derive.keywords.runs import NO_KEYWORDS, Keywords
from warsheet.derive.regiments import Warscrolls
from warsheet.games.wh40k.vocabulary import EPIC_HERO
from warsheet.games.wh40k.wargear import DRONE_RULE
from warsheet.model.base import Json
from warsheet.names import id_faction, id_kind, stem


class Context:
    """The records of one game. For a record that is read alone, `records` is None and only its faction is known."""

    def __init__(self, records: Iterable[Json] | None, faction: str | None = None) -> None:
        self.is_whole = records is not None
        self.faction = faction
        self.units: list[Json] = []
        self.detachment_rules: dict[str, str] = defaultdict(str)  # their text, by the detachment's id
        self.drone_rules: dict[str, Json] = {}  # by the faction's id
        for record in records or ():
            self._add(record)
        heroic: set[str] = set()
        ordinary: set[str] = set()
        for unit in self.units:
            own = {unit["name"], *(unit["keywords"] or ()), *(unit["faction_keywords"] or ())}
            (heroic if EPIC_HERO in own else ordinary).update(own)
        gained = {keyword for rules in self.detachment_rules.values() for keyword in gained_keywords(rules)}
        # Every unit's keywords help to cut a run of them in a rule, and its name can stand for one.
        self.keywords = Keywords([*sorted(gained), *sorted(heroic | ordinary), *filter(None, [faction])])
        self._heroes = frozenset(map(stem, heroic)) - frozenset(map(stem, ordinary))
        # The site prints a detachment's own keyword, such as SHADOW LEGION, on the cards of those that can gain it.
        self._printed = set(map(stem, heroic | ordinary)) - NO_KEYWORDS.known.keys()
        self._grants: dict[str | None, Grants] = {}

    def _add(self, record: Json) -> None:
        kind = id_kind(record["id"])
        if kind == "unit":
            self.units.append(record)
        elif kind == "rule":
            if record.get("detachment") and record["text"]:
                self.detachment_rules[record["detachment"]] += record["text"] + "\n"
            if record["name"] == DRONE_RULE:
                self.drone_rules[id_faction(record["id"])] = record

    def faction_of(self, record: Json) -> str | None:
        """The id or name of a record's faction. A unit with no name has no id that would tell it."""
        return id_faction(record["id"]) if self.is_whole else self.faction

    def grants(self, detachment: str | None) -> Grants:
        """The keywords that units gain in an army of this detachment."""
        if detachment not in self._grants:
            found = grants(self.detachment_rules.get(detachment or "", ""), self.keywords)
            wanted = (grant for grant in found if grant.is_pick or stem(grant.keyword) not in self._printed)
            self._grants[detachment] = Grants(tuple(wanted), self._heroes)
        return self._grants[detachment]

    @cached_property
    def warscrolls(self) -> Warscrolls:
        return Warscrolls(self.units)
