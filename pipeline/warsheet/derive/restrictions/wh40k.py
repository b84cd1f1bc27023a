"""The 40k wordings about mustering: the Warlord, copies, units that are barred or required, and gained keywords."""

import re

from warsheet.derive.keywords.clauses import having, lacking
from warsheet.derive.keywords.grants import chapter_of
from warsheet.derive.restrictions import allies, leaders
from warsheet.derive.restrictions.reading import Fields, Grammar, RestrictionReading, opening, wording
from warsheet.games.wh40k.army import BATTLE_SIZE_NAMES, BATTLELINE
from warsheet.games.wh40k.vocabulary import CHARACTER
from warsheet.normalise.values import COUNT, count

_SIGN = re.compile(
    r"\b(?:be|as) your Warlord|\bcan(?:not)? be included|\b(?:you|army|it) (?:can|cannot|must)(?: only)? "
    r"(?:include|contain)\b(?! one or more of)|\bIf your army includes [^.,]*$|\bpermitted in your army"
    r"|\bcombined points (?:cost|value) of|\byou include in this way|\bYou cannot (?:use the [^.]{1,60} "
    r"(?:rule|Detachment)\b|select the [^.]{1,30} keyword)|\bmust increase the points cost|\bEnhancements? (?:selected"
    r"|included)\b|\bunits? (?:\w+ ){0,3}(?:gains?|have) (?:the )?Battleline\b|\bgains? the Character keyword"
    r"|\bMuster Armies step, you can select|\bmustering your army, select \w+ [^.]{1,40} units"
    r"|\bis your Warlord, [^.]{1,60} have:?$|\bLeader units (?:attached )?to it\b(?! become)"
    r"|\beven if [^.]{1,120} been attached|\bcan only be attached to a unit if"
    r"|\bcannot be attached to [^.]{1,80} unless",
    re.IGNORECASE | re.MULTILINE,
)
_THIS = r"this (?:model|unit)"
_GAIN = re.compile(r"to gain the Character keyword|(?:selected|those) units (?:gain|have) the Character", re.IGNORECASE)


def _said_elsewhere(*_: object) -> list[Fields]:
    return []


def _chapters_rule(_: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    """A detachment's `chapter` holds this sentence. In an army rule, what follows is for that chapter at most."""
    if not reading.detachment and (chapter := chapter_of(reading.sentence.printed)):
        unsure = "its text does not say which of the chapter's armies it is for"
        reading.conditions = {"if_any": reading.units(chapter), "lacks": unsure}
    return []


def _only(kind: str, **fields: object) -> list[Fields]:
    return [{"kind": kind, **fields}]


def _required(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    units = reading.units(found["who"])
    required = _only("required", units=units, count=count(found["fewest"] or "1"))
    return required + (_only("warlord", units=units) if found["warlord"] else [])


def _excluded(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    units = reading.units(found["who"])
    if found["exception"]:
        units &= lacking([[found["exception"].upper()]])
    return _only("excluded", units=units)


def _excluded_list(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    """Where a chapter has its own cards of these names, only the common ones are barred."""
    units = reading.listed()
    if found["unless"]:
        units &= lacking([[found["unless"].upper()]])
    elif found["book"] and (chapter := reading.conditions.get("if_any")):
        units &= lacking([clause.all_of for clause in chapter.clauses])
    others = _only("excluded", units=reading.units(found["who"])) if found["who"] else []
    return others + _only("excluded", units=units)


def _battleline(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    if not found["stated"] and BATTLELINE not in reading.sentence.items:
        return []
    return _only("gains_keyword", name=BATTLELINE, units=reading.units(found["who"]))


def _characters(found: re.Match[str], reading: RestrictionReading) -> list[Fields]:
    """The units are selected in one sentence, and the next may say what for."""
    if not _GAIN.search(reading.text):
        return []
    most = count(found["most"]) if found["most"] else None
    return _only("gains_keyword", name=CHARACTER, units=reading.grants.widen(reading.units(found["who"])), count=most)


def _only_at_size(found: re.Match[str], _: RestrictionReading) -> list[Fields]:
    smaller = BATTLE_SIZE_NAMES[: BATTLE_SIZE_NAMES.index(found["size"].title())]
    return [{"kind": "limit", "count": 0, "battle_size": size} for size in smaller]


def _own_warlord(_: re.Match[str], reading: RestrictionReading) -> Fields:
    return {"if_warlord": having([[(reading.unit or "").upper()]])}


_OPENINGS = (
    opening(
        r"(?:When mustering your army|In addition|In this case|If you select this Detachment|Unless otherwise stated"
        rf"|If {_THIS} is (?:in your army|not already attached to a unit)"
        r"|In the (?:Muster Armies|Select Warlord) step)",
        lambda *_: {},
    ),
    # Units are allies only in another faction's army, so this says nothing more.
    opening(r"If your Army Faction is not [^,]{1,40},(?: but)?", lambda *_: {}),
    opening(r"If your Army Faction is (?P<who>[^,]{1,40})", lambda found, _: {"if_faction": found["who"].upper()}),
    opening(
        r"(?:If )?every model (?:in|from) your army has the (?P<who>[^,]{1,60}) keyword",
        lambda found, reading: {"if_every": reading.units(found["who"])},
    ),
    opening(
        r"If your army includes (?:one or more )?(?:units from the )?(?P<who>[^,]{1,80}?)"
        r"(?: Chapter[^,]{0,60})?(?=,|$)",
        lambda found, reading: {"if_any": reading.units(found["who"])},
    ),
    opening(rf"If {_THIS}(?:’s [^,]{{1,40}} model)? is your Warlord", _own_warlord),
    opening(
        r"If (?P<who>[^,]{1,60}) is your Warlord", lambda found, reading: {"if_warlord": reading.units(found["who"])}
    ),
    opening(
        r"If this unit has a Starting Strength of (?P<size>\d{1,2})", lambda found, _: {"if_models": int(found["size"])}
    ),
)
_WORDINGS = (
    wording(r".*\bit cannot include [^.]{1,60} any other Chapter", _chapters_rule),
    wording(r"you cannot include units from more than one Chapter in your army", _said_elsewhere),
    wording(r"(?:if this causes your army to exceed|note that you can include) .+", _said_elsewhere),
    wording(r"the selected units gain the Character keyword", _said_elsewhere),
    wording(r"your army cannot include duplicates of the same model\b.*", _said_elsewhere),
    wording(r"(?:it|its [^.]{1,40} model|this model) must be your Warlord", lambda *_: _only("warlord")),
    wording(
        rf"{_THIS} cannot be (?:selected (?:as|to be) )?your Warlord"
        r"(?:,? and (?:it )?cannot be given (?:an )?Enhancements?)?",
        lambda *_: _only("not_warlord"),  # `enhanceable` holds the rest
    ),
    wording(
        r"(?P<who>an? [^,]{1,60} model) must be your Warlord(?:, and [^.]{1,80} lose the .+)?",
        lambda found, reading: _only("warlord", units=reading.units(found["who"])),
    ),
    wording(
        r"(?:select )?(?P<who>[^,]{1,60}?) (?:loses the [^,]{1,40} rule and can|to) be your Warlord"
        r"(?:, even though .+)?",
        lambda found, reading: _only("may_be_warlord", units=reading.units(found["who"])),
    ),
    wording(
        rf"you cannot include more than (?P<most>{COUNT}) of {_THIS} in your army",
        lambda found, _: _only("copies", count=count(found["most"])),
    ),
    wording(
        rf"you can include up to (?P<most>{COUNT}) of each of the following (?:models|units) in your army",
        lambda found, reading: _only("copies", units=reading.listed(), count=count(found["most"])),
    ),
    wording(
        rf"(?:you|your army) (?:cannot include more than|can only include) (?P<most>{COUNT}) (?P<who>.+?)"
        r"(?: in your army)?",
        lambda found, reading: _only("limit", units=reading.units(found["who"]), count=count(found["most"])),
    ),
    wording(
        rf"you can only include this \w+ in your army in games of (?P<size>{'|'.join(BATTLE_SIZE_NAMES)})"
        r"(?: ?\([^()]*\))? size or greater",
        _only_at_size,
    ),
    wording(
        r"your army cannot (?:contain|include) both (?P<one>.+?) and (?P<other>.+)",
        lambda found, reading: _only("limit", units=reading.units(f"{found['one']} or {found['other']}"), count=1),
    ),
    wording(
        r".*\bcannot be included in an army that includes (?P<who>any other .+)",
        lambda found, reading: _only("excluded", units=reading.units(found["who"])),
    ),
    wording(
        r"(?:your army|it|you) cannot include (?:(?P<who>any [^,]+), and cannot include )?(?:any of )?the following "
        r"\w+(?: that do not have the (?P<unless>[^.]{1,40}) keyword|(?P<book> from Codex: [^.]{1,40}))?",
        _excluded_list,
    ),
    wording(
        r"(?:with the exception of (?P<exception>[^,]{1,60}), )?(?:your army|it|you) cannot include "
        r"(?P<who>(?:(?!, but ).)+?)(?: in your army)?",
        _excluded,
    ),
    wording(
        r"you cannot select the (?P<mark>[^.]{1,30}) keyword for (?P<who>.+)",
        lambda found, reading: _only("excluded", units=reading.units(found["mark"]) & reading.units(found["who"])),
    ),
    wording(
        rf"(?:you|your army) must include (?:(?P<fewest>{COUNT}) or more )?(?P<who>.+?)(?: in your army)?"
        r"(?P<warlord>, and one of those models must be your Warlord)?",
        _required,
    ),
    wording(
        r"you cannot use the (?P<name>.+?) (?:army rule|rule|Detachment)",
        lambda found, _: _only("barred", name=found["name"]),
    ),
    wording(
        r"(?P<who>[^,]+? (?:units|models))(?: (?:from|in) your army)? (?:gains?|have)"
        r"(?P<stated> (?:the )?Battleline(?: keyword)?(?:,? and .+)?)?",
        _battleline,
    ),
    wording(
        rf"(?:you can )?select (?:one or more|(?:up to )?(?P<most>{COUNT})) (?P<who>.+?) from your army"
        r"(?: to gain the \w+ keyword)?",
        _characters,
    ),
    wording(
        r"each (?P<who>.+?) from your army has the relevant [^,]{1,80}, and you must increase the points cost .+",
        lambda found, reading: (
            _only("required_enhancement", units=reading.units(found["who"])) + _only("uncounted_enhancements")
        ),
    ),
    wording(
        r"Enhancements selected from this detachment do not count towards .+"
        r"|each \w+ Enhancement included in your army must be unique",
        lambda *_: _only("uncounted_enhancements"),
    ),
    wording(r"if a unit is given an? \w+ Enhancement, you must increase the points cost .+", _said_elsewhere),
)
GRAMMAR = Grammar(_SIGN, (*allies.WORDINGS, *leaders.WORDINGS, *_WORDINGS), _OPENINGS)
