"""Tell a statement from a mere mention by the words before it, and find where those words begin."""

import re
from typing import NamedTuple

from warsheet.derive.effects.clauses import cut, without_linking
from warsheet.derive.effects.qualifiers import DURATION, OPENER, holder_scope
from warsheet.derive.effects.statements import Statement

_OPENS_CLAUSE = re.compile(OPENER, re.IGNORECASE)
SUBORDINATE = re.compile(r"\b(?:(?<!as )[Ii]f|[Ww]hile|[Uu]nless|[Uu]ntil|[Ww]hen|[Ee]ach time)\b")
_JOINT = re.compile(
    r"\([^()]*\)|(?P<joint>(?:[,;]? (?P<word>and/or|and|but|or|then)\b,?|[,;:])(?: then)? |/| \((?=if ))"
)
_HOLDER_START = (
    r"(?:its?|they|their|this|that|those|the|your|models|melee|ranged|weapons|attacks|friendly|enemy|each|all)\b"
)
_STARTS_HOLDER = re.compile(_HOLDER_START, re.IGNORECASE)
_NEW_HOLDER = re.compile(rf",? (?:and|but)(?: (?={_HOLDER_START})|$)")
_GRANTING = re.compile(
    r"(?:^| )(?:(?:also|instead|each) )?(?:[Hh]as|[Hh]ave|[Gg]ains?)(?: either| both)?(?: the| an?)? ?$"
)
_ALLOWING = re.compile(r"(?:^| )(?P<you>[Yy]ou )?(?P<modal>(?:[Cc]an|may|must) )?(?:(?:also|instead|then) )?$")
_ARTICLES = ("", "the ", "a ", "an ")
# After one of these a verb describes a unit, or denies the effect: "a unit that has", "cannot re-roll".
_MENTIONING = frozenset(
    {"that", "which", "who", "not", "cannot", "would", "to", "longer", "already", "never", "you", "than", "no", "of"}
)
_CHOSEN_FOR = re.compile(r"abilities (?:to apply to (.+)|for (.+) to gain)")
_LIST_VERB = re.compile(r"(?: (?:has|have|gains?|can)(?: the following)?)?:$")


class Placed(NamedTuple):
    """A statement, with the words between it and the one before."""

    statement: Statement
    earlier_tail: str  # they belong to the statement before
    joint: str  # "and", "or" and the like; empty for a comma
    clauses: list[str]
    holder: str | None  # empty if the statement names none, and None if it shares the one before


def place(statement: Statement, before: str, earlier: Placed | None, is_listed: bool) -> Placed | None:
    """`before` reaches back to the earlier statement, if there is one. None if the effect is only mentioned."""
    tail = word = ""
    if earlier:
        if not (joint := _joint(before)):
            return None
        tail, word, before = before[: joint.start()], joint["word"] or "", before[joint.end() :]
    *clauses, lead = cut(before)
    lead = without_linking(lead)
    if duration := DURATION.match(lead):
        clauses, lead = [*clauses, duration[0]], lead[duration.end() :].lstrip()
    placed = Placed(statement, tail, word, clauses, "")
    # In "if it is near and has Stealth", the verb goes on with a condition, and not with the earlier statement.
    can_share = not SUBORDINATE.search(tail) if earlier else is_listed and "select " not in before
    if statement.form == "command":
        return _command(placed, lead, can_share)
    if statement.form == "grant" and lead in _ARTICLES:  # the next entry of a list
        is_entry = can_share and (not earlier or earlier.statement.form == "grant")
        return placed._replace(holder=None) if is_entry else None
    if statement.form == "grant" and lead == "with ":  # "makes a roll, with -1 to that roll"
        return placed if any(what.roll for what in statement.effects) else None
    verb = (_GRANTING if statement.form == "grant" else _ALLOWING).search(lead)
    return _with_holder(placed, lead[: verb.start()], can_share) if verb else None


def _command(placed: Placed, lead: str, can_share: bool) -> Placed | None:
    """ "add 1", "you can re-roll", or with a holder "this unit can re-roll"."""
    verb = _ALLOWING.search(lead)
    if not verb:
        return None
    words = lead[: verb.start()]
    if verb["modal"] and not verb["you"]:
        return _with_holder(placed, words, can_share)
    if not words:
        return placed
    is_inflicted = placed.statement.effects[0].kind == "mortal-wounds" and not _is_mention(words)
    is_clause = words.endswith((" do", " does", " so", " and", " but")) or is_inflicted
    return placed._replace(clauses=[*placed.clauses, words]) if is_clause else None


def _is_mention(holder: str) -> bool:
    return holder.rpartition(" ")[2].lower() in _MENTIONING or bool(SUBORDINATE.search(holder))


def _with_holder(placed: Placed, holder: str, can_share: bool) -> Placed | None:
    if not holder:
        return placed._replace(holder=None) if can_share else None
    if _OPENS_CLAUSE.match(holder) or _is_mention(holder):
        return None
    # In "it is Battle-shocked and its weapons have", a whole clause stands before the holder.
    joints = list(_NEW_HOLDER.finditer(holder))
    if not joints or not holder_scope(clause := holder[: joints[-1].start()], "").conditions:
        return placed._replace(holder=holder)
    holder = holder[joints[-1].end() :]
    if not holder and " that " in clause:  # "a unit that is near and has"
        return None
    return placed._replace(clauses=[*placed.clauses, clause], holder=holder or "it")


def lead_in(sentence: str) -> Placed | None:
    """A sentence that names the holder of the effects in the list below it: "This unit’s attacks have:"."""
    if not sentence.endswith(":") or not (verb := _LIST_VERB.search(sentence)):
        return None
    *clauses, holder = cut(sentence[: verb.start()])
    if chosen_for := _CHOSEN_FOR.search(holder):
        clauses, holder = [*clauses, holder], DURATION.sub("", chosen_for[1] or chosen_for[2])
    scope = holder_scope(holder, "")
    if (
        _OPENS_CLAUSE.match(holder)
        or not (scope.head or scope.is_attack)
        or (verb[0] == ":" and scope.conditions and not chosen_for)
    ):
        return None
    return Placed(Statement(verb.start(), len(sentence), "grant", ()), "", "", clauses, holder)


def _joint(between: str) -> re.Match[str] | None:
    """Where the words of one statement end and those of the next begin."""
    joints = [found for found in _JOINT.finditer(between) if found["joint"]]
    for joint in joints:
        is_firm = joint["word"] or joint[0][0] in ";:" or joint[0] == " ("
        if is_firm and _OPENS_CLAUSE.match(between, joint.end()) and "," in between[joint.end() :]:
            return joint
    if not joints:
        return None
    if _ALLOWING.fullmatch(between[joints[-1].end() :]):
        return joints[-1]
    before_holder = [joint for joint in joints if _STARTS_HOLDER.match(between, joint.end())]
    return (before_holder or joints)[-1]
