"""Find the lists in a file, tell their game, and hand each to the checker of that game."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Protocol, get_args

from warsheet.dataset.records import Records
from warsheet.diagnostics import Refusal
from warsheet.games import GAMES
from warsheet.games.aos import lists as aos
from warsheet.games.game import Family
from warsheet.games.wh40k import lists as wh40k
from warsheet.model.base import GameId, Record
from warsheet.model.roster import Roster
from warsheet.names import fold
from warsheet.read.decode import decode
from warsheet.read.limits import check
from warsheet.roster.aos.check import AosChecker
from warsheet.roster.catalogue import Catalogue
from warsheet.roster.judgement import ListJudgement
from warsheet.roster.lines import Line, counted, labelled, lines_of, priced
from warsheet.roster.wh40k.check import Wh40kChecker

FILE_BYTES = 2_000_000
LIST_LINES = 2000


class _Checker(Protocol):
    def check(self, lines: list[Line]) -> ListJudgement: ...


_CHECKERS: dict[Family, Callable[[Catalogue], _Checker]] = {"wh40k": Wh40kChecker, "aos": AosChecker}
_SIGNS: dict[Family, re.Pattern[str]] = {"wh40k": wh40k.LIST_SIGN, "aos": aos.LIST_SIGN}
_GAME_IDS: tuple[GameId, ...] = get_args(GameId)
_FOOTERS = (wh40k.APP_FOOTER, aos.APP_FOOTER)


class Referee:
    """Checks any number of lists, and indexes each game once."""

    def __init__(self, dataset: Records, game: GameId | None = None) -> None:
        self._dataset = dataset
        self._game = game
        self._held: dict[GameId, bool] = {}
        self._checkers: dict[GameId, _Checker] = {}

    def check_file(self, source: str, data: bytes) -> list[Roster]:
        """A result for each list in a file. Raises `Refusal` if it holds none."""
        check(len(data), FILE_BYTES, "bytes")
        judgements: list[ListJudgement] = []
        unused: list[Line] = []
        for lines in _split([line for line in lines_of(decode(data)) if not aos.APP_VERSION.match(line.text)]):
            check(len(lines), LIST_LINES, "lines in one list")
            game = self._game_of(lines)
            judgement = self._check(game, lines) if game else None
            if judgement and judgement.units:
                judgements.append(judgement)
            else:
                unused += lines
        if not judgements:
            raise Refusal("unsupported-page", "holds no army list as the official apps or the tournament form print it")
        if unused:
            judgements[-1].remark(f"the text from line {unused[0].number} is no part of a list")
        if len(judgements) == 1:
            return [judgements[0].result(source)]
        return [judgement.result(f"{source}#{at}") for at, judgement in enumerate(judgements, 1)]

    def _holds(self, game: GameId) -> bool:
        if game not in self._held:
            self._held[game] = bool(self._dataset.all(Record, game=game))
        return self._held[game]

    def _check(self, game: GameId, lines: list[Line]) -> ListJudgement:
        if game not in self._checkers:
            self._checkers[game] = _CHECKERS[GAMES[game].family](Catalogue(self._dataset, game))
        judgement = self._checkers[game].check(lines)
        if not self._holds(game):
            judgement.reasons = [("unknown", f"the dataset holds nothing of {GAMES[game].title}")]
        return judgement

    def _game_of(self, lines: list[Line]) -> GameId | None:
        """Where the list does not tell its edition, the first that the dataset holds."""
        if self._game:
            return self._game
        texts = [line.text.lstrip("+ ") for line in lines]
        counts = {family: sum(bool(sign.match(text)) for text in texts) for family, sign in _SIGNS.items()}
        family = max(counts, key=counts.__getitem__)
        if not counts[family]:
            return None
        games = [game for game in _GAME_IDS if GAMES[game].family == family]
        told = [game for game, sign in wh40k.EDITION_SIGNS.items() if game in games and any(map(sign.search, texts))]
        return told[0] if told else next(filter(self._holds, games), games[0])


def _is_of_a_unit(line: Line) -> bool:
    is_enhancement = fold(labelled(line.text)[0]) in wh40k.ENHANCEMENT_LABELS
    return bool(line.bulleted or counted(line.text)[0] or priced(line.text).rest or is_enhancement)


def _split(lines: list[Line]) -> list[list[Line]]:
    """A list ends with its app's footer, or where another header follows its units."""
    starts = {0, len(lines)}
    units_end = None
    for at, line in enumerate(lines):
        if any(footer.match(line.text) for footer in _FOOTERS):
            starts.add(at + 1)
            units_end = None
        elif line.text.startswith(wh40k.TOURNAMENT_HEADER) or aos.TOTAL.search(line.text):
            starts.add(at if units_end else 0)
            units_end = None
        elif fold(priced(line.text).name) in wh40k.BATTLE_SIZES:  # the title and faction stand above it
            starts.add(units_end or 0)
            units_end = None
        elif _is_of_a_unit(line):
            units_end = at + 1
    return [lines[start:end] for start, end in pairwise(sorted(starts))]


def unreadable(source: str, problem: str) -> Roster:
    return Roster(
        source=source,
        game=None,
        faction=None,
        points=None,
        stated_points=None,
        verdict="unknown",
        problems=[problem],
        units=[],
        choices=[],
        not_checked=[],
    )
