"""Name the rules of the core rules page, where a heading can stand more than once."""

import re
from typing import NamedTuple

from warsheet.extract.extraction import Extraction
from warsheet.games.site import rule_name_parts
from warsheet.model.drafts import RuleDraft
from warsheet.names import fold, title_case

_CHAPTER_NUMBER = re.compile(r"^(\D+) (\d\d)$")  # "Core Concepts 01"
_OPENING = "Introduction"  # tells the text that opens a section from an earlier rule of the same name


class Headed(NamedTuple):
    """What stands under a heading. It may be no text at all."""

    draft: RuleDraft
    listed: bool  # in the page's table of contents
    line: int


def with_number_first(title: str, step: str | None = None) -> str:
    title = _CHAPTER_NUMBER.sub(r"\2. \1", title)
    return f"{step}. {title}" if step else title


def name_key(draft: RuleDraft) -> str:
    return fold(rule_name_parts(draft.name)[1])


def add_core_rules(chapters: list[Headed], extraction: Extraction) -> None:
    """ "Fights First" is both an ability and a step of the Fight phase. The step is named after its section."""
    taken = {name_key(found.draft) for found in extraction.found if isinstance(found.draft, RuleDraft)}
    section = ""
    for draft, listed, line in chapters:
        number, name = rule_name_parts(draft.name)
        if draft.text and draft.name:
            qualified = f"{number}. " * bool(number) + f"{name} ({_OPENING if listed else section})"
            extraction.add(draft._replace(name=qualified) if name_key(draft) in taken else draft, line)
            taken.add(name_key(draft))
        section = title_case(name) if listed else section
