"""Which units a stratagem can target, and who can bear an enhancement, as a test on keywords."""

import re
from collections.abc import Iterable
from functools import lru_cache

from warsheet.games.keywords import FACTION_KEYWORDS, SHARED_KEYWORDS
from warsheet.model.base import KeywordClause, KeywordTest
from warsheet.names import HOLE, stem
from warsheet.normalise.values import COUNT

# The export prints keywords in title case as often as in capitals, so a capital letter is all that marks one.
_WORD = r"(?:non-)?[A-ZÀ-Þ‘’][\w’‘!-]{0,30}+"
_RUN = rf"{_WORD}(?:(?:, or | or |, and | and/or | and |, |/| of the | of | the | with | in | on | ){_WORD}){{0,24}}"
_NOUN = r"(?:units?|models?)\b"
_EXCLUDING = r"(?: \(excluding (?P<{}>[^()]{{1,300}})\))?"
_DETERMINER = rf"(?i:one or more|(?:either )?(?:up to )?{COUNT}|any number of|that|those|the|an?|each|your|all)"
_TARGET = re.compile(
    rf"(?:^|,? (?:or|and|and/or) |, |\b(?:select|target) )(?:Select )?{_DETERMINER}(?: of (?:your|those|the))?"
    rf"(?: (?:other|friendly|unengaged|engaged|destroyed|different|additional|eligible)){{0,3}}"
    rf"(?: (?P<run>{_RUN})(?: {_NOUN})?| {_NOUN}){_EXCLUDING.format('early')}"
    rf"(?P<own> from your army| in your army)?{_EXCLUDING.format('late')}"
)
_IN_WHEN = re.compile(rf"\b(?:an?|one|your|more)(?: friendly)? (?P<run>{_RUN}) {_NOUN}{_EXCLUDING.format('early')}")
_LATE_EXCLUSION = re.compile(r"\(excluding ([^()]{1,300})\)")
_BEARER = re.compile(
    rf"(?:^|\n|\. )(?P<run>{_RUN})(?: {_NOUN})?{_EXCLUDING.format('early')}(?P<more> [^.:]{{1,80}}?)?? only\b"
    rf"{_EXCLUDING.format('late')}"
)
_RESTRICTION = re.compile(
    rf"You cannot (?:target|select) an? (?P<never>{_RUN}) {_NOUN}(?: with| for|\.)"
    rf"|You can only select an? (?P<unless>{_RUN}) unit from your army if it is an? (?P<also>{_RUN})\."
)
# Capitalised like keywords, but they tell a unit's state in a game.
_STATES = re.compile(r"\b(?:Attached|Bodyguard|Battle-shocked|Reserves?)\b ?", re.IGNORECASE)
# Only a CHARACTER can have these roles, but not each one has.
_ROLES = re.compile(r"(?:^|(?<= ))(?:Leader|Warlord)$", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"(?:, or | or |, and | and/or | and |, |/)")
_PLAIN_RUN = re.compile(rf"({_RUN})(?: {_NOUN})?")
_LONGEST_KEYWORD = 8  # words
_LONGEST = 1500


class Keywords:
    """The known keywords, by which a run such as "Orks Infantry Character" is cut."""

    def __init__(self, more: Iterable[str] = ()) -> None:
        self.known = {stem(keyword): keyword.upper() for keyword in (*more, *SHARED_KEYWORDS, *FACTION_KEYWORDS)}
        self.exact = {keyword.upper() for keyword in (*more, *SHARED_KEYWORDS, *FACTION_KEYWORDS)}

    def split(self, run: str) -> tuple[list[str], bool]:
        """The keywords of a run, and whether that is sure. Unknown words next to each other count as one keyword.

        One that no unit has may be granted by a detachment, as TANK ACE is, so the test cannot settle it alone.
        """
        words = run.upper().split()
        keywords: list[str] = []
        unknown: list[str] = []
        sure = True
        while words:
            sizes = range(min(len(words), _LONGEST_KEYWORD), 0, -1)
            size = next((size for size in sizes if stem(" ".join(words[:size])) in self.known), 0)
            if size:
                phrase = " ".join(words[:size])
                keywords += [" ".join(unknown)] * bool(unknown)
                keywords.append(phrase if phrase in self.exact else self.known[stem(phrase)])
                unknown = []
            else:
                unknown.append(words[0])
                sure = False
            del words[: size or 1]
        return keywords + [" ".join(unknown)] * bool(unknown), sure


@lru_cache(maxsize=64)
def known_keywords(faction: str | None) -> Keywords:
    """What one document can know. Merging reads the texts again with every unit's keywords."""
    return Keywords([faction] if faction else [])


def target_test(
    when: str | None, target: str | None, restrictions: str | None, lossy: bool, keywords: Keywords
) -> KeywordTest | None:
    """Every phrase that names units of your own as a target is a way to pass."""
    text = (target or "").replace(HOLE + " ", "")[:_LONGEST]
    reader = _Reader(keywords)
    for found in _TARGET.finditer(text):
        if found.start() and not (_STATES.sub("", found["run"] or "") or found["own"]):
            continue
        run, exclusions = found["run"], [found["early"], found["late"]]
        refers_back = not found.start() and text.startswith(("That ", "Those "))
        earlier = _IN_WHEN.search((when or "")[:_LONGEST]) if refers_back else None
        if earlier and (not run or stem(run) in stem(earlier["run"])):
            run, exclusions = earlier["run"], [*exclusions, earlier["early"]]
        reader.add(run, exclusions)
    reader.sure &= len(_LATE_EXCLUSION.findall(text)) <= reader.exclusions
    for found in _RESTRICTION.finditer((restrictions or "")[:_LONGEST]):
        reader.restrict(found["never"] or found["unless"], found["also"])
    return reader.test(lossy)


def bearer_test(text: str | None, lossy: bool, keywords: Keywords) -> KeywordTest | None:
    """From "ORKS INFANTRY model only". A text that names no bearer lets every unit pass."""
    if not text:
        return None
    found = _BEARER.search(text.replace(HOLE + " ", "")[:_LONGEST])
    reader = _Reader(keywords)
    if found and (not found.start() or not found["more"]):
        reader.add(found["run"], [found["early"], found["late"]])
        reader.sure &= not found["more"]
    else:
        reader.add(None, [])
        reader.sure &= " only." not in text[:200] or lossy
    return reader.test(lossy)


class _Reader:
    def __init__(self, keywords: Keywords) -> None:
        self.keywords = keywords
        self.clauses: list[KeywordClause] = []
        self.sure = True
        self.exclusions = 0

    def _alternatives(self, run: str) -> list[list[str]]:
        parts = [run] if stem(run) in self.keywords.known else _ALTERNATIVE.split(run)
        split = [self.keywords.split(part) for part in parts]
        self.sure &= all(sure for _, sure in split)
        return [keywords for keywords, _ in split]

    def add(self, run: str | None, exclusions: list[str | None]) -> None:
        run = _STATES.sub("", run or "").strip()
        if _ROLES.search(run) and stem(run) not in self.keywords.known:
            run, self.sure = _ROLES.sub("CHARACTER", run), False
        negated = re.findall(r"non-(\S+)", run)
        alternatives = self._alternatives(re.sub(r"non-\S+ ?", "", run)) if run else [[]]
        common = [keyword for keyword in alternatives[0] if all(keyword in other for other in alternatives)]
        none_of = [keyword.upper() for word in negated for keyword in word.strip(",").split("/")]
        for text in filter(None, exclusions):
            self.exclusions += 1
            none_of += self._excluded(text, common)
        rests = [[keyword for keyword in keywords if keyword not in common] for keywords in alternatives]
        if all(len(rest) == 1 for rest in rests):
            self.clauses.append(KeywordClause(all_of=common, any_of=[rest[0] for rest in rests], none_of=none_of))
        else:
            self.clauses += (KeywordClause(all_of=keywords, any_of=[], none_of=none_of) for keywords in alternatives)

    def _excluded(self, text: str, required: list[str]) -> list[str]:
        """An exclusion that takes two keywords together, or is no keyword at all, cannot be put as "none of"."""
        found = _PLAIN_RUN.fullmatch(re.sub(rf" {_NOUN}(?=,| and | or )", "", text))
        alternatives = self._alternatives(found[1]) if found else []
        rests = [[keyword for keyword in keywords if keyword not in required] for keywords in alternatives]
        self.sure &= bool(found) and all(len(rest) == 1 for rest in rests)
        return [rest[0] for rest in rests if len(rest) == 1]

    def restrict(self, run: str, exception: str | None) -> None:
        """No unit with these keywords passes, unless it also has those of the exception."""
        barred = self._excluded(run, [])
        allowed = self.keywords.split(exception)[0] if exception else None
        self.clauses = [
            *(clause.model_copy(update={"none_of": clause.none_of + barred}) for clause in self.clauses),
            *(clause.model_copy(update={"all_of": clause.all_of + allowed}) for clause in self.clauses if allowed),
        ]

    def test(self, lossy: bool) -> KeywordTest | None:
        clauses = [clause for n, clause in enumerate(self.clauses) if clause not in self.clauses[:n]]
        return (
            KeywordTest(clauses=clauses, status="parsed" if self.sure else "partial", lossy=lossy) if clauses else None
        )
