"""A text as sentences, and a sentence as its clauses and the effects that it states."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from warsheet.derive.effects.clauses import Clause, cut, read_clause, without_linking
from warsheet.derive.effects.qualifiers import DURATION, OPENER, holder_scope
from warsheet.derive.effects.scope import Condition, Scope, worded
from warsheet.derive.effects.statements import Statement, What, statements
from warsheet.games.effect_words import EffectWords

# The export breaks some lines inside a sentence.
_PARAGRAPH = re.compile(
    r"^(?P<indent> *)(?P<bullet>[-▪■•*] ?(?!\d\"? )(?:■ )?|\d\. )?"
    r"(?P<text>.+(?:(?:(?<=,)\n+(?!-)|\n+(?=[a-z,])).+)*)",
    re.MULTILINE,
)
_SENTENCE_END = re.compile(r"\.[’”]?(?: +(?=[A-Z(\[])|(?=[A-Z][a-z]))")
_LONGEST = 1500

_JOINT = re.compile(r"(?:[,;]? (?P<word>and/or|and|but|or|then)\b,?|[,;:])(?: then)? |/")
_OPENS = re.compile(OPENER, re.IGNORECASE)
_SUBORDINATE = re.compile(r"\b(?:if|while|unless|until|when|each time)\b", re.IGNORECASE)
_JOINED_CONDITION = re.compile(rf"(?:[,;]| and| but| or) {OPENER}", re.IGNORECASE)
_HOLDER_START = (
    r"(?:its?|they|their|this|that|those|the|your|models|melee|ranged|weapons|attacks|friendly|enemy|each|all)\b"
)
_NEW_HOLDER = re.compile(rf",? (?:and|but) (?={_HOLDER_START}|$)")
_STARTS_HOLDER = re.compile(_HOLDER_START, re.IGNORECASE)
_GRANTING = re.compile(
    r"(?:^| )(?:(?:also|instead|each) )?(?:has|have|gains?)(?: either| both)?(?: the| an?)? ?$", re.I
)
_ARTICLE = re.compile(r"(?:the |an? )?")
_ALLOWING = re.compile(r"(?:^| )(?:you )?(?:(?:can|may|must) )?(?:(?:also|instead|then) )?$", re.IGNORECASE)
_MENTIONING = re.compile(r"\b(?:that|which|who|not|cannot|would|to|longer|already|never|you|than|no|with|of)$", re.I)
_LIST_VERB = re.compile(r"(?: (?:has|have|gains?|can)(?: the following)?)?:$")
_WITH = re.compile(r"with ")  # "makes a roll, with -1 to that roll"
# After a statement, these open a clause that says something else and sets no condition.
_ANOTHER_CLAUSE = re.compile(
    rf"(?:,? and,?|[,;]) (?:(?P<opened>{OPENER})"
    r"|(?:(?:it|they|you|(?:this|that|your|enemy) (?:units?|models?)|the bearer) )?"
    r"(?:can|cannot|must|is eligible|are eligible|(?:has|have|gains?) the \S+(?: \S+)? keyword)\b)"
)


class Sentence(NamedTuple):
    text: str
    start: int
    end: int
    depth: int  # 0 outside a list, 1 in a list, 2 in a list within that
    opens_paragraph: bool


class Stated(NamedTuple):
    """The effects of one statement."""

    effects: tuple[What, ...]
    scope: Scope
    shares_holder: bool = False  # with the statement before, or with its list's lead-in


class Parts(NamedTuple):
    """A sentence's clauses and statements, in printed order."""

    parts: tuple[Clause | Stated, ...]
    mentioned: tuple[What, ...] = ()  # abilities that it names without granting them
    says_more: bool = False  # it goes on with a clause that is no effect and no condition


def sentences(text: str) -> Iterator[Sentence]:
    for paragraph in _PARAGRAPH.finditer(text):
        depth = 1 + len(paragraph["indent"]) // 2 if paragraph["bullet"] else 0
        start, last = paragraph.span("text")
        ends = [(found.start() + 1, found.end()) for found in _SENTENCE_END.finditer(text, start, last)]
        for number, (end, next_start) in enumerate([*ends, (last, last)]):
            if words := " ".join(text[start:end].split()):
                yield Sentence(words, start, end, depth, number == 0)
            start = next_start


class _Placed(NamedTuple):
    """A statement, with the words between it and the one before."""

    statement: Statement
    earlier_tail: str  # they belong to the statement before
    joint: str
    clauses: list[str]
    holder: str | None  # None if it shares one


@lru_cache(maxsize=16384)
def read_sentence(text: str, words: EffectWords, is_listed: bool) -> Parts:
    """No parts if the sentence states no effect and leads into no list."""
    placed: list[_Placed] = []
    mentioned: list[What] = []
    found = statements(text, words) if len(text) <= _LONGEST else []
    for statement in found:
        start = placed[-1].statement.end if placed else 0
        if statement.start < start:
            continue
        if one := _place(statement, text[start : statement.start], placed, is_listed):
            placed.append(one)
        elif statement.form == "grant":
            mentioned += statement.effects
    if not placed and (lead_in := _lead_in(text)):
        placed.append(lead_in)
    if not placed:
        return Parts((), tuple(mentioned))
    tails = [*(one.earlier_tail for one in placed[1:]), text[placed[-1].statement.end :]]
    own, others = zip(*map(_split_tail, tails), strict=True)
    scopes = _scopes(placed, own, text)
    parts: list[Clause | Stated] = []
    for one, scope in zip(placed, scopes, strict=True):
        parts += clauses(one.clauses)
        parts.append(Stated(one.statement.effects, scope, one.holder is None))
    return Parts((*parts, *clauses(cut(others[-1]))), tuple(mentioned), any(others))


def clauses(pieces: list[str]) -> Iterator[Clause]:
    return filter(None, map(read_clause, pieces))


def _lead_in(text: str) -> _Placed | None:
    """ "This unit’s attacks have:" names the holder of the effects in the list below."""
    if not text.endswith(":") or not (verb := _LIST_VERB.search(text)):
        return None
    *opening, holder = cut(text[: verb.start()])
    scope = holder_scope(holder, "")
    if _OPENS.match(holder) or not (scope.head or scope.is_attack) or (verb[0] == ":" and scope.conditions):
        return None
    return _Placed(Statement(verb.start(), len(text), "grant", ()), "", "", opening, holder)


def _place(statement: Statement, before: str, earlier: list[_Placed], is_listed: bool) -> _Placed | None:
    """None if the words before it show that the effect is only mentioned."""
    tail = joint = ""
    if earlier:
        if not (found := _joint(before)):
            return None
        tail, joint, before = before[: found.start()], found["word"] or "", before[found.end() :]
    *opening, lead = cut(before)
    lead = without_linking(lead)
    if duration := DURATION.match(lead):
        opening, lead = [*opening, duration[0]], lead[duration.end() :].lstrip()
    # "if it is near and has Stealth" goes on with a condition, not with the statement before.
    can_share = (is_listed and not earlier) or (bool(earlier) and not _SUBORDINATE.search(tail))
    if statement.form == "grant" and _ARTICLE.fullmatch(lead):
        goes_on = can_share and (not earlier or earlier[-1].statement.form == "grant")
        return _Placed(statement, tail, joint, opening, None) if goes_on else None
    if statement.form == "grant" and _WITH.fullmatch(lead) and statement.effects[:1] and statement.effects[0].roll:
        return _Placed(statement, tail, joint, opening, "")
    verb = (_GRANTING if statement.form == "grant" else _ALLOWING).search(lead)
    if not verb:
        return None
    holder = lead[: verb.start()]
    if _OPENS.match(holder) and not (statement.form == "command" and holder.endswith((" do", " does", " so"))):
        return None
    return _with_holder(_Placed(statement, tail, joint, opening, holder), verb[0], can_share)


def _with_holder(placed: _Placed, verb: str, can_share: bool) -> _Placed | None:
    """Parts the holder from a clause that "and" joins to it: "it is Battle-shocked and its weapons have"."""
    holder, is_command = placed.holder or "", placed.statement.form == "command"
    splits = list(_NEW_HOLDER.finditer(f"{holder} "))
    if splits and not _SUBORDINATE.search(holder) and holder_scope(holder[: splits[-1].start()], "").conditions:
        clause, holder = holder[: splits[-1].start()], holder[splits[-1].end() :]
        if not holder and " that " in clause.partition(" ")[2] and not is_command:
            return None
        placed = placed._replace(clauses=[*placed.clauses, clause])
        holder = holder or ("" if is_command else "it")
    if _MENTIONING.search(holder) or (_SUBORDINATE.search(holder) and not _OPENS.match(holder)):
        return None
    if is_command and holder and ("you" in verb.lower() or not verb.strip()):
        is_inflicted = placed.statement.effects[0].kind == "mortal-wounds"
        return (
            placed._replace(clauses=[*placed.clauses, holder], holder="")
            if is_inflicted or _OPENS.match(holder)
            else None
        )
    if holder:
        return placed._replace(holder=holder)
    if is_command:
        return placed._replace(holder=None if can_share and "you" not in verb.lower() and verb.strip() else "")
    return placed._replace(holder=None) if can_share else None


def _joint(between: str) -> re.Match[str] | None:
    """Where the words of one statement end and those of the next begin."""
    joints = [
        found
        for found in _JOINT.finditer(between)
        if between.count("(", 0, found.start()) == between.count(")", 0, found.start())
    ]
    for found in joints:
        if (
            (found["word"] or found[0][0] in ";:")
            and _OPENS.match(between, found.end())
            and "," in between[found.end() :]
        ):
            return found
    if joints and _ALLOWING.fullmatch(between, joints[-1].end()):
        return joints[-1]
    starting = [found for found in joints if _STARTS_HOLDER.match(between, found.end())]
    return (starting or joints)[-1] if joints else None


def _split_tail(tail: str) -> tuple[str, str]:
    """The words that qualify a statement, and any clause after them that says something else."""
    found = _ANOTHER_CLAUSE.search(tail)
    if (
        not found
        or _SUBORDINATE.search(tail, 0, found.start())
        or " that " in tail[: found.start()].replace(" that unit", "").replace(" that attack", "")
    ):
        return tail, ""
    other = tail[found.start() :]
    if found["opened"]:
        return (tail[: found.start()], other) if " and" in found[0] and "," in tail[found.end() :] else (tail, "")
    # A duration or condition at the end of the sentence may govern both clauses.
    duration = DURATION.search(other)
    if _SUBORDINATE.search(DURATION.sub("", other)):
        return tail, ""
    return tail[: found.start()] + (f" {duration[0]}" if duration else ""), other


def _scopes(placed: list[_Placed], tails: tuple[str, ...], text: str) -> list[Scope]:
    """From the last statement to the first, since the words that end a sentence can govern all of them."""
    scopes: list[Scope] = []
    for number in reversed(range(len(placed))):
        one, tail = placed[number], tails[number]
        later = placed[number + 1] if scopes and not placed[number + 1].clauses else None
        holder = one.holder or one.statement.holder
        if later and not tail.strip() and _shares_tail(one, later):
            tails = (*tails[:number], tails[number + 1], *tails[number + 1 :])
            inner = later.statement.holder if one.statement.form == "command" else ""
            scope = replace(holder_scope(holder or inner, tails[number]))
        else:
            scope = replace(holder_scope(holder, tail))
            if later:
                _share_ending(scope, scopes[0], tails[number + 1], one)
        if one.holder and one.statement.holder:
            scope.require(worded(text))
        if _may_govern_next(one):
            scope.require(worded(one.earlier_tail.strip(" ,;")))
        if one.statement.condition:
            scope.require(Condition(one.statement.condition, text))
        if "or" in (one.joint, placed[number + 1].joint if scopes else "") or _is_in_choice(placed, number):
            scope.require(Condition("choice", text))
        scopes.insert(0, scope)
    return scopes


def _may_govern_next(placed: _Placed) -> bool:
    """Whether a condition after the statement before could belong to this one, as where a full stop is missing."""
    tail = placed.earlier_tail
    return bool(_JOINED_CONDITION.search(tail) or (not placed.joint and _SUBORDINATE.search(DURATION.sub("", tail))))


def _is_in_choice(placed: list[_Placed], number: int) -> bool:
    """Whether a list that it stands in ends with "or": "[A], [B] or [C]"."""
    return next((later.joint for later in placed[number + 1 :] if later.joint), "") in ("or", "and/or")


def _shares_tail(one: _Placed, later: _Placed) -> bool:
    """As in "[A] and [B] while", and in "add 1 to the Attacks and add 2 to the Strength of its weapons"."""
    kinds = [[what.kind for what in each.statement.effects[:1]] for each in (one, later)]
    if one.statement.form == "command":
        return later.statement.form == "command" and not one.statement.holder and kinds[0] == kinds[1]
    return later.holder is None and kinds == [["weapon-ability"]] * 2


def _share_ending(scope: Scope, later: Scope, later_tail: str, one: _Placed) -> None:
    """A closing duration holds for both statements. A closing condition may, so its words are kept."""
    if not any(what.kind == "mortal-wounds" for what in one.statement.effects):
        scope.duration = scope.duration or later.duration
    ending = _SUBORDINATE.search(DURATION.sub("", later_tail))
    if ending and not _has_own_ending(scope):
        scope.require(worded(ending.string[ending.start() :].strip(" .")))
    elif not later_tail.strip():
        scope.conditions += tuple(condition for condition in later.conditions if _OPENS.match(condition.text))


def _has_own_ending(scope: Scope) -> bool:
    return any(_OPENS.match(condition.text) for condition in scope.conditions)
