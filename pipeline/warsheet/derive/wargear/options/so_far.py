"""What is known of an option while its sentence is read."""

import re
from dataclasses import dataclass, field
from typing import Any

from warsheet.derive.wargear.options.conditions import conditions
from warsheet.derive.wargear.own_names import OwnNames
from warsheet.model.wargear import Condition
from warsheet.normalise.option_lines import MARK

# "(you cannot select the same option more than once)" is no remark: it belongs to the opening of a list.
_BRACKET = re.compile(
    r" ?[(\[]((?:th(?:is|at|ese)|to a|maximum|a model|its?|you(?![^()]{0,60} once\))) [^()\[\]]*)[)\]]", re.IGNORECASE
)
_NOTHING_ADDED = re.compile(r"[^*(\[.]*")
_LATER_SENTENCE = re.compile(r"(?<=[a-z)])\. (?=[A-Z])")


def ignoring_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


@dataclass
class OptionSoFar:
    """An option as far as it has been read."""

    own_names: OwnNames
    footnotes: dict[str, str]
    fields: dict[str, Any] = field(default_factory=dict)
    conditions: list[Condition] = field(default_factory=list)
    is_whole: bool = True  # no word was passed over
    per_models: int | None = None  # the N of "for every N models"
    counted: list[str] = field(default_factory=list)  # the models named there

    def without_remarks(self, text: str) -> tuple[str, list[Condition]]:
        """A phrase without its footnote marks and bracketed remarks, and what those say."""
        if _NOTHING_ADDED.fullmatch(text):
            return text.strip(" :;,"), []
        marks = dict.fromkeys(MARK.findall(text))
        self.is_whole &= all(mark in self.footnotes for mark in marks)
        text = MARK.sub("", text)
        remarks = [*(self.footnotes.get(mark, "") for mark in marks), *_BRACKET.findall(text)]
        first, *later = _LATER_SENTENCE.split(_BRACKET.sub("", text))
        found = [condition for remark in (*remarks, *later) for condition in conditions(remark, self.own_names)]
        return first.strip(" .:;,"), found
