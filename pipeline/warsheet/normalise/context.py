"""The game and faction that a draft is normalised in, and what comes of it."""

from dataclasses import dataclass, field

from warsheet.diagnostics import Finding
from warsheet.games.game import Game
from warsheet.model.base import Book, Entry, Fragment
from warsheet.model.claims import Claim
from warsheet.model.drafts import BookDraft, StatLine, UnitDraft, WeaponRow
from warsheet.names import CORE, HOLE, UNKNOWN_FACTION, excerpt, faction_slug, record_id
from warsheet.normalise.values import is_odd, whole_number


@dataclass
class Context:
    game: Game
    faction: str | None
    lossy: bool
    claims: list[Claim] = field(default_factory=list)
    problems: list[Finding] = field(default_factory=list)

    def id(self, kind: str, *names: str | None, core: bool = False, faction: str | None = None) -> str:
        faction = faction or self.faction
        owner = CORE if core else faction_slug(faction) if faction else UNKNOWN_FACTION
        return record_id(self.game.id, owner, kind, *names)

    def add(self, kind: str, record: Entry | Fragment, certainty: str = "placed", alias: str | None = None) -> None:
        self.claims.append(Claim(kind, record.id, record.model_dump_json(), self.faction, certainty, alias))

    def report(self, code: str, message: str, *, field: str | None = None) -> None:
        """A correction of `field` settles the problem."""
        self.problems.append(Finding(code, message, field=field))

    def number(self, text: str | None, what: str) -> int | None:
        number = whole_number(text) if text else None
        if text and number is None:
            self.report("odd-value", f"{what} {excerpt(text)} is not a number, so it is left out")
        return number

    def report_odd_values(self, draft: UnitDraft) -> None:
        rows: list[StatLine | WeaponRow] = [*(draft.models or ()), *(draft.weapons or ())]
        for row in rows:
            for text in filter(is_odd, row.values):
                self.report("odd-value", f"{row.name or 'the stat line'} has the value {excerpt(text)}, kept as text")

    def text(self, text: str | None) -> str | None:
        """A text that announces a list or table and then stops has lost it."""
        return f"{text} {HOLE}" if text and self.lossy and text.endswith(":") else text


def book(draft: BookDraft | None) -> Book | None:
    return Book(name=draft.name, kind=draft.kind, version=draft.version) if draft else None
