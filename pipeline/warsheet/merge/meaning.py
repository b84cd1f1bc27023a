"""Work out again what depends on several fields, or on the whole game, now that they are merged."""

from collections import defaultdict
from collections.abc import Callable

from warsheet.games import GAMES
from warsheet.games.wh40k.vocabulary import EPIC_HERO
from warsheet.merge.combine import Merged
from warsheet.model import aos, wh40k
from warsheet.model.base import Json, Part
from warsheet.names import stem
from warsheet.normalise import mustering
from warsheet.normalise.datasheet import mustering_fields
from warsheet.normalise.keywords import Keywords
from warsheet.normalise.targets import bearer_test, enhancement_test, target_test
from warsheet.normalise.timing import stratagem_timing
from warsheet.normalise.transport import transport
from warsheet.normalise.wh40k import force_dispositions


class _Game:
    """What one game's records tell of each other."""

    def __init__(self, records: list[Merged]) -> None:
        self.rules: dict[str, str] = defaultdict(str)  # the text of each detachment's rules
        heroic: set[str] = set()
        ordinary: set[str] = set()
        for merged in records:
            record = merged.record
            if merged.kind == "units":
                own = {record["name"], *(record["keywords"] or ()), *(record["faction_keywords"] or ())}
                (heroic if EPIC_HERO in own else ordinary).update(own)
            elif merged.type is wh40k.Rule and record["detachment"] and record["text"]:
                self.rules[record["detachment"]] += record["text"] + "\n"
        gained = {keyword for rules in self.rules.values() for keyword in mustering.gained_keywords(rules)}
        # Every unit's keywords help to cut a run of them in a rule, and its name can stand for one.
        self.keywords = Keywords([*sorted(gained), *sorted(heroic | ordinary)])
        self._heroes = frozenset(map(stem, heroic)) - frozenset(map(stem, ordinary))
        # The site prints a detachment's own keyword, such as SHADOW LEGION, on the cards of those that can gain it.
        self._printed = set(map(stem, heroic | ordinary)) - Keywords().known.keys()
        self._musters: dict[str | None, mustering.Muster] = {}

    def muster(self, detachment: str | None) -> mustering.Muster:
        if detachment not in self._musters:
            grants = mustering.grants(self.rules.get(detachment or "", ""), self.keywords)
            wanted = (grant for grant in grants if grant.is_pick or stem(grant.keyword) not in self._printed)
            self._musters[detachment] = mustering.Muster(tuple(wanted), self._heroes)
        return self._musters[detachment]


def reinterpret(records: dict[str, Merged]) -> None:
    for game_id in GAMES:
        own = [merged for id_, merged in records.items() if id_.startswith(f"{game_id}/")]
        game = _Game(own)
        for merged in own:
            if derive := _DERIVED.get(merged.type):
                merged.record |= derive(merged.record, game)


def _datasheet(unit: Json, game: _Game) -> Json:
    texts = None if unit["abilities"] is None else [ability["text"] for ability in unit["abilities"]]
    fields = mustering_fields(unit["id"].split("/")[1], unit["faction_keywords"], texts)
    if unit["transport"]:
        read = transport(unit["transport"]["text"], unit["lossy"], game.keywords)
        fields["transport"] = unit["transport"] | read.model_dump(include={"passengers", "bulky"})
    return fields


def _stratagem(stratagem: Json, game: _Game) -> Json:
    when, target, restrictions, effect = (stratagem[name] for name in ("when", "target", "restrictions", "effect"))
    muster = game.muster(stratagem["detachment"])
    test = target_test(when, target, restrictions, stratagem["lossy"], game.keywords, muster, effect)
    return {"timing": _dump(stratagem_timing(when) if when else None), "target_keywords": _dump(test)}


def _enhancement(enhancement: Json, game: _Game) -> Json:
    muster = game.muster(enhancement["detachment"])
    test = enhancement_test(enhancement["text"], enhancement["upgrade"], enhancement["lossy"], game.keywords, muster)
    return {"bearer_keywords": _dump(test)}


def _detachment(detachment: Json, game: _Game) -> Json:
    rules = game.rules.get(detachment["id"], "")
    return {
        "chapter": mustering.chapter_of(rules),
        "exclusive_tags": mustering.exclusive_tags(rules) if rules else None,
        "force_dispositions": force_dispositions(detachment["force_disposition"]),
    }


def _aos_enhancement(enhancement: Json, game: _Game) -> Json:
    return {"bearer_keywords": _dump(bearer_test(enhancement["bearer"], enhancement["lossy"], game.keywords))}


_DERIVED: dict[type[Part], Callable[[Json, _Game], Json]] = {
    wh40k.Datasheet: _datasheet,
    wh40k.Stratagem: _stratagem,
    wh40k.Enhancement: _enhancement,
    wh40k.Detachment: _detachment,
    aos.AosEnhancement: _aos_enhancement,
}


def _dump(part: Part | None) -> Json | None:
    return part.model_dump() if part else None
