"""What stands around the rules on a page: menus, keyword indexes, adverts and notices."""

import re
from typing import Literal, NamedTuple


class Furniture(NamedTuple):
    rule: str  # by which its lines are discarded
    # Nothing follows it; or a list of links does; or any text does, up to the next rule.
    extent: Literal["alone", "links", "text"]
    pattern: re.Pattern[str]  # its opening letters are sought as they stand, so it has no flags and no outermost bar
    openings: tuple[str, ...] = ()  # it starts at one of these before the pattern, within one sentence
    capitals: bool = False  # it starts with the name in capitals before the pattern


INDEX = re.compile(r"used in the following (.{0,60}?) ?(datasheets|warscrolls)(?: \(.{1,80}?\))?:")
FILTER_NOTICE = re.compile(r"This (?:datasheet|warscroll) does not meet the selection criteria[^.]{0,80}\.?")
FILTER_BOX = re.compile(r"\[|(?:\w+: )?No [Ff]ilter|Detachments: ?Select All")
FOOTER = re.compile(r"© ?\w[^©.]{0,60}?\d{4}(?:-\d{4})?")
FURNITURE = (
    Furniture("keyword-index", "links", INDEX, ("The ", "The,", "keyword")),
    Furniture(
        "keyword-index",
        "links",
        re.compile(r"While included in an? [^.:]{1,80} following units have [^.:]{0,80}:"),
    ),
    Furniture("menu", "links", re.compile(r"Army List\b(?![,.]| [a-z])")),
    Furniture("menu", "links", re.compile(r"Contents (?=Characters |Battleline |(?:\w+ ){1,2}Hero(?:es)? )")),
    Furniture("menu", "links", re.compile(r"s collated"), ("Datasheet", "Warscroll")),
    Furniture("menu", "links", re.compile(r"Th(?:ose|is) HERO(?:ES)? can join an eligible ?regiment ?as [^.]{1,60}\.")),
    Furniture("menu", "links", re.compile(r"Detachments: ?Select All")),
    Furniture(
        "keyword-index", "text", re.compile(r"The (?:datasheets|warscrolls) using [^.:]{3,120} following Factions:")
    ),
    Furniture("keyword-index", "links", re.compile(r"warscrolls:(?<=[A-Z] warscrolls:)"), capitals=True),
    Furniture(
        "not-covered", "text", re.compile(r"RP(?:(?<=\dRP)|(?<=\d RP))(?= [A-Z][a-z ])"), capitals=True
    ),  # a Requisition
    Furniture("filter-notice", "alone", FILTER_NOTICE),
    Furniture("profile-hint", "alone", re.compile(r"Before selecting targets for this weapon, select [^.]{0,80}\.")),
    Furniture("separator", "alone", re.compile(r"===* ?[A-Z ]{0,40}==+")),
    Furniture("separator", "alone", re.compile(r"Search for model’s image on the Internet")),
    Furniture("advert", "links", re.compile(r"Alternative models(?: by [^:]{1,60}:)?")),
    Furniture("advert", "alone", re.compile(r"Disable Ads.{0,700}?thank you!")),
    Furniture("advert", "text", re.compile(r"Disable Ads")),
    Furniture("advert", "text", re.compile(r"Boosty subscribers")),
    Furniture("advert", "alone", re.compile(r"Advertisement\b")),
    Furniture("advert", "alone", re.compile(r"video of: .{0,400}?Video channel logo"), ("×",)),
    Furniture("advert", "text", re.compile(r"video of: "), ("×",)),
    Furniture("script", "text", re.compile(r"function ?\w{0,40}\([\w, ]{0,60}\) ?\{"), ("$(", "(")),
    Furniture("script", "text", re.compile(r"\.push\(\(\) ?=> ?\{"), ("window.",)),
    Furniture("footer", "text", FOOTER),
    Furniture("footer", "alone", re.compile(r"Powered by Wahapedia\.?")),
)
# Signs of a sentence that is the browser's or an advertiser's, whatever else it says.
FOREIGN = re.compile(
    r"[{}]|=>|\w\(\)|https?://|www\.|\w\.(?:png|js|css)\b|\b(?:cookies?|privacy|consent|javascript|browser|website|newsletter|subscribe"
    r"|this site|opt out|sign up|log in|click)\b",
    re.IGNORECASE,
)
# 11th edition prints these under a rule or card. They quote rules that the page has already applied.
RULINGS = re.compile(r"(?:Errata|FAQ)(?: Show)?(?= [A-Z‘]|$)|Q:")
CONTENTS = re.compile(r"Contents(?= [A-Z\d])")


def find_ruling(text: str) -> re.Match[str] | None:
    return RULINGS.search(text) if "Q" in text or "Errata" in text else None
