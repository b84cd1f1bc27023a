"""What the extract stage gives for one document."""

from dataclasses import dataclass, field

from warsheet.diagnostics import Finding
from warsheet.games.game import Game
from warsheet.model.drafts import Draft, Found


@dataclass
class Extraction:
    """All that one document says."""

    game: Game
    faction: str | None = None
    found: list[Found] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    date: str | None = None
    covers: tuple[str, ...] = ()  # for a complete export, the factions that it lists in full

    def add(self, draft: Draft, line: int) -> None:
        self.found.append(Found(draft, line))

    def report(self, code: str, message: str, line: int | None = None) -> None:
        self.findings.append(Finding(code, message, line))
