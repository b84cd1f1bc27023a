"""The chapters that Wahapedia's long pages have in every game. The names are folded."""

from warsheet.games.game import folded

CORE_RULES_TITLES = folded("Core Rules, The Core Rules")
COLLATED_PAGES = ("datasheets", "warscrolls")  # the last part of the address of all a faction's cards

# Rules that are not covered: rulings on other rules, and campaigns, which run to the next main heading.
RULINGS = folded("FAQ, Errata, Designers' Commentary")
CAMPAIGNS = folded("Crusade Rules, Path to Glory")
ASIDES = RULINGS | folded("Books, Introduction, Contents")

KEYWORD_INDEX = " used in the following "  # in the heading of a list of the cards that have a keyword
