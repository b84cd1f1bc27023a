"""A sentence as its clauses and the effects that it states."""

import re
from functools import lru_cache
from typing import NamedTuple

from warsheet.derive.effects.clauses import Clause, cut, read_clauses
from warsheet.derive.effects.placing import SUBORDINATE, Placed, lead_in, place
from warsheet.derive.effects.qualifiers import DURATION, OPENER, holder_scope
from warsheet.derive.effects.scope import Scope, WordedCondition, worded
from warsheet.derive.effects.statements import What, statements
from warsheet.games.effect_words import EffectWords

_LONGEST = 1500
_JOINED_CONDITION = re.compile(rf"(?:[,;]| and| but| or) {OPENER}")
# After a statement, these open a clause that says something else and sets no condition.
_ANOTHER_CLAUSE = re.compile(
    rf",? and,? (?P<opened>{OPENER})(?=.*,)|(?P<outcome>; on an? \d)"
    r"|(?:,? and,?|[,;]) (?:(?:it|they|you|(?:this|that|your|enemy) (?:units?|models?)|the bearer) )?"
    r"(?:can|cannot|must|is eligible|are eligible|(?:has|have|gains?) the \S+(?: \S+)? keyword)\b"
)
_RELATIVE = re.compile(r" that (?!unit|attack|model)")


class Stated(NamedTuple):
    """The effects of one statement."""

    effects: tuple[What, ...]
    scope: Scope
    shares_holder: bool  # with the statement before, or with its list's lead-in


class Parts(NamedTuple):
    """A sentence's clauses and statements, in printed order. It has none unless it has a statement."""

    parts: tuple[Clause | Stated, ...] = ()
    mentioned: tuple[What, ...] = ()  # abilities that it names without granting them
    says_more: bool = False  # it goes on with a clause that is no effect and no condition


@lru_cache(maxsize=16384)
def parts_of_sentence(text: str, words: EffectWords, is_listed: bool) -> Parts:
    placed: list[Placed] = []
    mentioned: tuple[What, ...] = ()
    earlier, end = None, 0
    for statement in statements(text, words) if len(text) <= _LONGEST else ():
        if statement.start < end:
            continue
        if one := place(statement, text[end : statement.start], earlier, is_listed):
            placed.append(one)
            earlier, end = one, statement.end
        elif statement.form == "grant":
            mentioned += statement.effects
    if not placed:
        if not (one := lead_in(text)):
            return Parts((), mentioned)
        placed, end = [one], len(text)
    split = [_split_tail(tail) for tail in (*(one.earlier_tail for one in placed[1:]), text[end:])]
    parts: list[Clause | Stated] = []
    for one, scope in zip(placed, _scopes(placed, [own for own, _ in split], text), strict=True):
        parts += *read_clauses(one.clauses), Stated(one.statement.effects, scope, one.holder is None)
    if last_clause := split[-1][1]:
        parts += read_clauses(cut(last_clause))
    return Parts(tuple(parts), mentioned, any(other for _, other in split))


def _split_tail(tail: str) -> tuple[str, str]:
    """The words that qualify a statement, and any clause after them that says something else."""
    if not (found := _ANOTHER_CLAUSE.search(tail)):
        return tail, ""
    own, other = tail[: found.start()], tail[found.start() :]
    if found["outcome"]:
        return own, other
    if SUBORDINATE.search(own) or _RELATIVE.search(own):  # "that is near and can Fly" is one condition
        return tail, ""
    if found["opened"]:
        return own, other
    # A condition or duration at the end of the sentence may govern both clauses.
    if _closing_condition(other):
        return tail, ""
    duration = DURATION.search(other)
    return f"{own} {duration[0]}" if duration else own, other


def _closing_condition(tail: str) -> str:
    """The words from "if", "while" or the like to the end; empty if there are none."""
    found = SUBORDINATE.search(DURATION.sub("", tail))
    return found.string[found.start() :].strip(" .") if found else ""


def _scopes(placed: list[Placed], tails: list[str], sentence: str) -> list[Scope]:
    """Read from the last statement to the first, since the words that end a sentence can govern all of them."""
    scopes: list[Scope] = []
    later: Placed | None = None
    later_tail = ending = ""
    is_choice = False
    for one, tail in zip(reversed(placed), reversed(tails), strict=True):
        holder = one.holder or one.statement.holder
        if later and not later.clauses and not tail.strip() and _shares_tail(one, later):
            holder, tail = holder or later.statement.holder, later_tail
        scope = holder_scope(holder, tail).copy()
        if later and not later.clauses:
            _share_ending(one, scope, scopes[-1], "" if _closing_condition(tail) else ending)
        if one is not placed[0]:
            ending = "" if one.clauses else _closing_condition(tail) or ending
        if later and later.joint:  # "[A], [B] or [C]" is a choice of all three
            is_choice = later.joint in ("or", "and/or")
        if is_choice or one.joint in ("or", "and/or"):
            scope.require(WordedCondition("choice", sentence.rstrip(".")))
        _add_own_conditions(one, scope, sentence)
        scopes.append(scope)
        later, later_tail = one, tail
    return scopes[::-1]


def _shares_tail(one: Placed, later: Placed) -> bool:
    """As in "[A] and [B] while", and in "add 1 to the Attacks and add 2 to the Strength of its weapons"."""
    kinds = [[what.kind for what in each.statement.effects[:1]] for each in (one, later)]
    if one.statement.form == "command":
        return later.statement.form == "command" and not one.statement.holder and kinds[0] == kinds[1]
    return later.holder is None and kinds == [["weapon-ability"]] * 2


def _share_ending(one: Placed, scope: Scope, later: Scope, ending: str) -> None:
    """A closing duration holds for both statements. A closing condition may, so its words are kept."""
    if not any(what.kind == "mortal-wounds" for what in one.statement.effects):
        scope.duration = scope.duration or later.duration
    if ending:
        scope.require(worded(ending))


def _add_own_conditions(one: Placed, scope: Scope, sentence: str) -> None:
    statement, before = one.statement, one.earlier_tail
    if statement.condition:
        scope.require(WordedCondition(statement.condition, sentence.rstrip(".")))
    if one.holder and statement.holder:  # "this unit can re-roll the bearer’s rolls"
        scope.require(worded(sentence.rstrip(".")))
    # Where a comma or full stop is missing, the condition that ends the statement before could open this one.
    if before and (_JOINED_CONDITION.search(before) or (not one.joint and _closing_condition(before))):
        scope.require(worded(before.strip(" ,;")))
