"""What stands around the rules on a page: menus, keyword indexes, adverts and notices."""

import re
from typing import Literal, NamedTuple

# Nothing follows it; or a list of links does; or any text does, up to the next rule.
Extent = Literal["alone", "links", "text"]


class Furniture(NamedTuple):
    rule: str  # by which its lines are discarded
    extent: Extent
    first_words: str  # with which every match starts; a search for plain words is much faster
    pattern: re.Pattern[str]
    openings: tuple[str, ...] = ()  # it starts at one of these before the pattern, within one sentence
    capitals: bool = False  # it starts with the name in capitals before the pattern


def _furniture(
    rule: str, extent: Extent, first_words: str, rest: str = "", openings: tuple[str, ...] = (), capitals: bool = False
) -> Furniture:
    """A kind of furniture whose pattern is `first_words`, as they stand, and then `rest`."""
    return Furniture(rule, extent, first_words, re.compile(re.escape(first_words) + rest), openings, capitals)


_INDEX = _furniture(
    "keyword-index",
    "links",
    "used in the following ",
    r"(.{0,60}?) ?(datasheets|warscrolls)(?: \(.{1,80}?\))?:",
    ("The ", "The,", "keyword"),
)
_FILTER_NOTICE = _furniture(
    "filter-notice", "alone", "This ", r"(?:datasheet|warscroll) does not meet the selection criteria[^.]{0,80}\.?"
)
_FOOTER = _furniture("footer", "text", "©", r" ?\w[^©.]{0,60}?\d{4}(?:-\d{4})?")
INDEX, FILTER_NOTICE, FOOTER = _INDEX.pattern, _FILTER_NOTICE.pattern, _FOOTER.pattern
MORE_LINKS = "and others..."  # ends a long index
FILTER_BOX = re.compile(r"\[|(?:\w+: )?No [Ff]ilter|Detachments: ?Select All")
FURNITURE = (
    _INDEX,
    _furniture("keyword-index", "links", "While included in a", r"n? [^.:]{1,80} following units have [^.:]{0,80}:"),
    _furniture("menu", "links", "Army List", r"\b(?![,.]| [a-z])"),
    _furniture("menu", "links", "Contents ", r"(?=Characters |Battleline |(?:\w+ ){1,2}Hero(?:es)? )"),
    _furniture("menu", "links", "s collated", openings=("Datasheet", "Warscroll")),
    _furniture("menu", "links", "Th", r"(?:ose|is) HERO(?:ES)? can join an eligible ?(?:regiment ?)?as [^.]{1,60}\."),
    _furniture("menu", "links", "Detachments:", r" ?Select All"),
    _furniture("keyword-index", "text", "The ", r"(?:datasheets|warscrolls) using [^.:]{3,120} following Factions:"),
    _furniture("keyword-index", "links", "warscrolls:", r"(?<=[A-Z] warscrolls:)", capitals=True),
    _furniture("not-covered", "text", "RP", r"(?:(?<=\dRP)|(?<=\d RP))(?= [A-Z][a-z ])", capitals=True),  # Requisitions
    _FILTER_NOTICE,
    _furniture("profile-hint", "alone", "Before selecting targets for this weapon, select ", r"[^.]{0,80}\."),
    _furniture("separator", "alone", "==", r"=* ?[A-Z ]{0,40}==+"),
    _furniture("separator", "alone", "Search for model’s image on the Internet"),
    _furniture("advert", "links", "Alternative models", r"(?: by [^:]{1,60}:)?"),
    _furniture("advert", "alone", "Disable Ads", r".{0,700}?thank you!"),
    _furniture("advert", "text", "Disable Ads"),
    _furniture("advert", "text", "Boosty subscribers"),
    _furniture("advert", "alone", "Advertisement", r"\b"),
    _furniture("advert", "alone", "video of: ", r".{0,400}?Video channel logo", ("×",)),
    _furniture("advert", "text", "video of: ", openings=("×",)),
    _furniture("script", "text", "function", r" ?\w{0,40}\([\w, ]{0,60}\) ?\{", ("$(", "(")),
    _furniture("script", "text", ".push(()", r" ?=> ?\{", ("window.",)),
    _FOOTER,
    _furniture("footer", "alone", "Powered by Wahapedia", r"\.?"),
)
# Signs of a sentence that is the browser's or an advertiser's, whatever else it says.
_WEB_WORDS = (
    *("cookie", "privacy", "consent", "javascript", "browser", "website", "newsletter", "subscribe"),
    *("this site", "opt out", "sign up", "log in", "click"),
)
_CODE_MARKS = ("{", "}", "=>", "()", "://", "www.", ".png", ".js", ".css")
_FOREIGN = re.compile(
    rf"[{{}}]|=>|\w\(\)|https?://|www\.|\w\.(?:png|js|css)\b|\b(?:cookies|{'|'.join(_WEB_WORDS)})\b", re.IGNORECASE
)
# 11th edition prints these under a rule or card. They quote rules that the page has already applied.
RULINGS = re.compile(r"(?:Errata|FAQ)(?: Show)?(?= [A-Z‘]|$)|Q:")
CONTENTS = re.compile(r"Contents(?= [A-Z\d])")


def find_foreign(text: str) -> re.Match[str] | None:
    """The first sign that a text is not the page's rules. Plain searches rule out nearly all, many times faster."""
    return _FOREIGN.search(text) if any(map(text.lower().__contains__, _WEB_WORDS + _CODE_MARKS)) else None


def find_ruling(text: str) -> re.Match[str] | None:
    return RULINGS.search(text) if "Q:" in text or "FAQ" in text or "Errata" in text else None
