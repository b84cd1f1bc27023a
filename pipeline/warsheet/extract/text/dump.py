"""A text dump, with what both the search for its pages and its reader need to know of it."""

from dataclasses import dataclass
from functools import cached_property

from warsheet.clean.ledger import Ledger
from warsheet.extract.text.aos.warscroll import find_warscrolls
from warsheet.extract.text.cards import CardPlace
from warsheet.extract.text.wh40k.datasheet import find_datasheets
from warsheet.games.game import Family


@dataclass(frozen=True)
class Dump:
    """Each part is worked out when it is first asked for. A dump is read once, since reading fills its ledger."""

    text: str

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.text)

    @cached_property
    def cards(self) -> dict[Family, list[CardPlace]]:
        return {"wh40k": find_datasheets(self.ledger), "aos": find_warscrolls(self.ledger)}
