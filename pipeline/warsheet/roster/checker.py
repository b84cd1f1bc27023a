"""Check the army lists in a file: tell each one's game and edition, and hand it to the code for that game."""

from collections.abc import Callable
from typing import Protocol, get_args

from warsheet.army.judgements import ListJudgement
from warsheet.dataset.records import Records
from warsheet.diagnostics import Refusal
from warsheet.games import GAMES
from warsheet.games.game import Family
from warsheet.games.wh40k.lists import EDITION_SIGNS
from warsheet.model.base import GameId
from warsheet.model.roster import Roster
from warsheet.names import fold
from warsheet.roster.aos.resolve import AosResolver
from warsheet.roster.catalogue import Catalogue
from warsheet.roster.files import family_of, is_of_a_unit, other_form, parts_of
from warsheet.roster.lines import ListLine, priced
from warsheet.roster.wh40k.resolve import Wh40kResolver


class _Resolver(Protocol):
    catalogue: Catalogue

    def check(self, lines: list[ListLine]) -> ListJudgement: ...


_RESOLVERS: dict[Family, Callable[[Catalogue], _Resolver]] = {"wh40k": Wh40kResolver, "aos": AosResolver}
_GAME_IDS: tuple[GameId, ...] = get_args(GameId)
_TEXT = "text"  # the source of a list that comes from no file
_NO_LIST = "holds no army list as the official apps, New Recruit or Sigdex export it"


class RosterChecker:
    """Checks any number of lists, and indexes each game once."""

    def __init__(self, records: Records) -> None:
        records.require("0.3.0")
        self._records = records
        self._resolvers: dict[GameId, _Resolver] = {}

    def check_one(self, text: str | bytes, game: GameId | None = None) -> Roster:
        first, *others = self.check_file(_TEXT, text.encode(errors="replace") if isinstance(text, str) else text, game)
        return unreadable(_TEXT, f"holds {len(others) + 1} lists; give one at a time") if others else first

    def check_file(self, source: str, data: bytes, game: GameId | None = None) -> list[Roster]:
        """A result for each list in a file. One that is refused, like a file that holds none, has no `game`.

        The argument `game` overrules what the lists show.
        """
        if game not in (None, *_GAME_IDS):
            raise ValueError(f"game must be one of {', '.join(_GAME_IDS)}")
        try:
            results = self._check_parts(parts_of(data), game)
        except Refusal as refusal:
            results = [str(refusal)]
        sources = [source] if len(results) == 1 else [f"{source}#{at}" for at in range(1, len(results) + 1)]
        return [
            unreadable(name, result) if isinstance(result, str) else result.result(name)
            for name, result in zip(sources, results, strict=True)
        ]

    def _check_parts(self, parts: list[list[ListLine]], game: GameId | None) -> list[ListJudgement | str]:
        """The judgement on each list, or why it is refused."""
        results: list[ListJudgement | str] = []
        unused: list[ListLine] = []
        for lines in parts:
            if result := other_form(lines) or self.judge(lines, game):
                results.append(result)
            else:
                unused += lines
        judged = [result for result in results if not isinstance(result, str)]
        if unused and judged:
            _report_unused(unused, judged[-1])
        return results or [_NO_LIST]

    def _resolver(self, game: GameId) -> _Resolver:
        if game not in self._resolvers:
            self._resolvers[game] = _RESOLVERS[GAMES[game].family](Catalogue(self._records, game))
        return self._resolvers[game]

    def judge(self, lines: list[ListLine], game: GameId | None = None) -> ListJudgement | None:
        """The list as read for the edition that fits it best. None if the lines hold no unit."""
        games = [game] if game else self._games_for(lines)
        readings = sorted((self._resolver(one).check(lines) for one in games), key=_misfit)
        if not (readings and readings[0].units):
            return None
        best = readings[0]
        if self._resolver(best.game).catalogue.is_empty:
            best.reasons = [("unknown", f"the dataset holds nothing of {GAMES[best.game].title}")]
        elif len(readings) > 1 and _misfit(best) == _misfit(readings[1]):
            best.doubt_whole_list("its names and prices fit both editions; say which game it is")
        return best

    def _games_for(self, lines: list[ListLine]) -> list[GameId]:
        """The edition that the list's wording shows; or else those that the dataset holds its detachments in."""
        family = family_of(lines)
        games = [game for game in _GAME_IDS if GAMES[game].family == family]
        for game, sign in EDITION_SIGNS.items():
            if game in games and any(sign.search(line.text.lstrip("+ ")) for line in lines):
                return [game]
        held = [game for game in games if not self._resolver(game).catalogue.is_empty] or games[:1]
        named = {game: _detachments_named(lines, self._resolver(game).catalogue) for game in held}
        return [game for game in held if named[game] == max(named.values())]


def _detachments_named(lines: list[ListLine], catalogue: Catalogue) -> int:
    header = fold(" ".join(line.text for line in lines if not is_of_a_unit(line) and priced(line.text).points is None))
    return sum(name in header for name in set(map(fold, catalogue.names("detachment").values())))


def _misfit(judgement: ListJudgement) -> tuple[bool, int]:
    """How badly a list fits an edition: whether its header failed, and how many units lack their card or price."""
    return judgement.is_misread, sum(unit.points != unit.stated_points for unit in judgement.units)


def _report_unused(lines: list[ListLine], judgement: ListJudgement) -> None:
    """Chat around a list decides nothing. Lines that look like a unit's may be a part of it."""
    if lost := next((line for line in lines if is_of_a_unit(line) or priced(line.text).points is not None), None):
        judgement.report_unread_line(lost.number, lost.text)
    else:
        judgement.remark(f"the text from line {lines[0].number} is no part of a list")


def unreadable(source: str, problem: str) -> Roster:
    return Roster(
        source=source,
        game=None,
        faction=None,
        points=None,
        stated_points=None,
        points_limit=None,
        verdict="unknown",
        problems=[problem],
        units=[],
        warlord=None,
        choices=[],
        not_checked=[],
    )
