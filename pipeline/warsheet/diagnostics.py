"""Everything that the pipeline can report: each cause, how bad it is, and what to do about it."""

from typing import Literal, NamedTuple


class Cause(NamedTuple):
    severity: Literal["error", "warning", "info"]
    meaning: str
    remedy: str


_ADD_SOURCE = "Add the saved page or the export, which carry it."
_CHECK_LINE = "Compare the line with the page. If the site's layout changed, report it with the file."

CAUSES = {
    "unreadable": Cause("error", "A file cannot be opened or unpacked.", "Check the path, or save the file again."),
    "empty": Cause("error", "A file or folder holds nothing.", "Save the page again, or remove the file."),
    "binary": Cause("error", "A file is not text.", "Save the page as HTML or text, or remove the file."),
    "over-limit": Cause("error", "An input is beyond a stated limit.", "Split it, or check that it is the right file."),
    "unsupported-page": Cause(
        "error",
        "A file is not a datasheet, warscroll, faction page, core rules page or export.",
        "Remove it, or save the page again if it is an error page.",
    ),
    "wrong-game": Cause("error", "A file is of another game than the one given.", "Correct the game or move the file."),
    "unknown-edition": Cause(
        "error", "Nothing tells which edition a 40k text is of.", "Give `--game`, or `game` in `sources.toml`."
    ),
    "bad-export": Cause("error", "An export cannot be read safely.", "Download it again, and do not re-save it."),
    "stale-correction": Cause(
        "error", "A correction no longer applies, so nothing is written.", "Update or remove it in `corrections.toml`."
    ),
    "internal-error": Cause("error", "warsheet failed on a file.", "Report it with the file."),
    "not-understood": Cause("warning", "Text was neither used nor known to be clutter.", _CHECK_LINE),
    "broken-table": Cause("warning", "Cells are glued or lost, so their values were left out.", _ADD_SOURCE),
    "glued-words": Cause(
        "warning", "A dump lost the spaces around its links.", "Convert the page again, with a separator."
    ),
    "cut-off": Cause("warning", "A file ends in the middle of a card or rule.", "Save the page again."),
    "missing-card": Cause("warning", "A dump has a unit's tooltips, but not its card.", _ADD_SOURCE),
    "bad-encoding": Cause("warning", "Some bytes were not text and were replaced.", "Save the file again as UTF-8."),
    "missing-field": Cause("warning", "No source gives a part of a record.", _ADD_SOURCE),
    "hole": Cause("warning", "A text lost words; the place is marked […].", _ADD_SOURCE),
    "nameless-text": Cause(
        "warning", "Rules text lost its name or place. It is kept, and given to no record.", _ADD_SOURCE
    ),
    "unidentified": Cause(
        "warning",
        "No source says which unit, faction or detachment a record is of, and its facts fit none or several.",
        "Add the saved page or the export, or give `name` or `faction` for the file in `sources.toml`.",
    ),
    "conflict": Cause(
        "warning",
        "Sources disagree; the highest-ranking one was used.",
        "Run `warsheet explain`. Date the sources in `sources.toml`, or add a correction.",
    ),
    "odd-value": Cause("warning", "A value has no known form.", "Check it against the card, and add a correction."),
    "unparsed": Cause(
        "warning", "A sentence is kept as text, but its structure is incomplete.", "Use the text for this entry."
    ),
    "missing-table": Cause("warning", "An export lacks a table or column; its facts are unknown.", "Download it."),
    "unknown-table": Cause("warning", "An export has a table or column that is not read.", "Report it."),
    "bad-row": Cause(
        "warning",
        "A row is malformed or points to no record.",
        "If the file was edited or cut, download it again. Otherwise the slip is Wahapedia's, and the row is lost.",
    ),
    "unused-copy": Cause(
        "warning", "An export's folder holds a table twice; one was read.", "Keep the right one only."
    ),
    "bad-record": Cause("warning", "A crawl's record of a faction's or unit's page is of no use.", "Crawl it again."),
    "unused-setting": Cause("warning", "An entry in `sources.toml` matches no input.", "Correct or remove it."),
    "superseded": Cause("info", "A newer source changed a value.", "Nothing; `warsheet explain` shows both."),
    "skipped": Cause("info", "A row, section or file holds nothing that the dataset covers.", "Nothing."),
    "inferred": Cause(
        "info",
        "A name, faction or misprinted item was worked out from the card.",
        "Check it; `sources.toml` or a correction can overrule it.",
    ),
    "repaired": Cause("info", "Another source mended or completed a record.", "Nothing."),
    "corrected": Cause("info", "An entry of `corrections.toml` was applied.", "Nothing."),
    "unlinked": Cause(
        "info", "A name refers to a record that the dataset lacks.", "Add the page that defines it, if you need it."
    ),
    "unlisted": Cause("info", "A newer, complete export lacks a record.", "Remove its source if it was withdrawn."),
}
SEVERITIES = ("error", "warning", "info")


class Finding(NamedTuple):
    """A diagnostic on its way through the stages."""

    code: str
    message: str
    line: int | None = None
    record: str | None = None
    source: str | None = None
    field: str | None = None  # the record's field, where a correction of it can settle the finding

    @property
    def severity(self) -> str:
        return CAUSES[self.code].severity

    def as_json(self) -> dict[str, str | int | None]:
        keys = ("code", "severity", "message", "source", "line", "record")
        return {key: getattr(self, key) for key in keys}

    def order(self) -> tuple[int, str, int, str, str, str, str]:
        rank = SEVERITIES.index(self.severity)
        return rank, self.source or "", self.line or 0, self.record or "", self.code, self.message, self.field or ""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line) if part)
        return f"{place + ': ' if place else ''}{self.message} [{self.code}]"


class WarsheetError(Exception):
    """Something that a user can put right. The message names the file and the cause."""


class Refusal(WarsheetError):
    """One input cannot be used; the others can."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
