"""The English in which the rules are written: what starts a sentence, what joins one, and what a name looks like."""

import re

from warsheet.names import SMALL_WORDS


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# With a capital, these start a sentence far more often than they stand inside a name.
OPENERS = _words("""
    A Add Additionally After All Also Alternatively Although An Any As At Before Both But By Designer’s During Each
    Enemy Even Every Few For Friendly From However If Improve In Instead It Its Many Most No Note On Once One Only Other
    Otherwise Pick Reduce Select Several Should So Some Subtract Such That The Their Then There These They This Those
    Though Through Throughout To Two Unless Unlike Until Up Upon What When Whenever Where Whether While Whilst With
    Within Worsen You Your
""")
# These too start the sentences of a rule, but many names as well.
RULE_OPENERS = OPENERS | _words("""
    Attacks Can Cannot Do Does Example Inflict Make Melee Model Models Move Must Place Ranged Remove Resolve Return Roll
    Set Take Unit Units Weapons
""")
# A sentence goes on after these, whatever follows.
JOINING = SMALL_WORDS | _words("""
    additional any are be both but contain contains each either every excluding friendly has have include includes is
    its least maximum more non one only other per plus replace select take than that their these this those within your
""")
NEEDS_NOUN = _words("a an the your its their of to within")  # no sentence ends with one
NAME_WORDS = SMALL_WORDS | _words("da de der du el la le n’ o’ ’em ’n’ upon over under is be not against without")
# A word that can be part of a name, as it is written in a title.
TITLE_WORD = re.compile(
    rf"[(\[‘’]?(?:non-)?[A-ZÀ-Þ\d][^\s.,:;]{{0,40}}+(?:\.\d\d?)*+,?|(?:{'|'.join(sorted(NAME_WORDS))})(?= )|[–&/-](?= )"
    r"|\([^()]{1,40}\)"
)
_TITLE = re.compile(rf"(?![a-z])(?:(?:{TITLE_WORD.pattern}) ){{0,11}}(?:{TITLE_WORD.pattern})(?<![,–-])")
RULES_WORD = re.compile(
    r"\d(?!\d*(?:st|nd|rd|th)\b)|(?-i:\b[A-Z]{4})"
    r"|\b(?:units?\b|models?\b|bearer|roll|dice|phase|turn\b|battle round|abilit|stratagem|cannot"
    r"|characteristic|your army|objective marker|terrain feature|token|player|opponent’s|rules?\b|keyword|tests?\b"
    r"|saving throw|enhancement|modifier|cumulative|select|pick\b|spend the)",
    re.IGNORECASE,
)
# Flavour text has these too.
GAME_WORD = re.compile(
    r"\b(?:attack|weapon|battle|wound|damage|move|target|arm(?:y|ies)|enemy|objective|terrain|opponent|effect|result"
    r"|save|range|charge|point|spell|prayer|order|shoot)",
    re.IGNORECASE,
)
# The labels of a rule's paragraphs, each with those that it can follow. "" stands for the flavour text.
LABEL_ORDER = {
    "WHEN": ("",),
    "TRIGGER": ("",),
    "TARGET": ("WHEN",),
    "TARGETS": ("WHEN",),
    "EFFECT": ("TARGET", "TARGETS", "TRIGGER"),
    "RESTRICTION": ("EFFECT",),
    "RESTRICTIONS": ("EFFECT",),
    "Used By": ("",),
    "Declare": ("", "Used By"),
    "Effect": ("", "Used By", "Declare"),
}
NAMED = re.compile(r"[A-Z‘’][^.:\n]{2,70}: [A-Z]")  # how an ability starts
# An option, a loadout or a footnote, of which a card prints one after another.
WARGEAR_SENTENCE = re.compile(r"^\*|\bcan\b[^.]{0,120}\b(?:replaced?|be equipped)\b|\b(?:equipped with:|armed with)")
OWN_UNIT_TRIGGER = re.compile(r"\b(?:just|when)\b.*\b(?:your army|you (?:have|make))\b")
# Single words, although their letter case or a digit looks like two that ran together.
WHOLE_WORDS = ("EtaCarn", "HYLas", "MultiCOG", "Tx42", "Xv9")


def needs_more(text: str) -> bool:
    """Whether a sentence goes on after these words, whatever follows."""
    return text.rpartition(" ")[2] in JOINING or text.endswith("’s")


def is_sentence(text: str, fewest_words: int = 6) -> bool:
    """Whether these words open as a sentence does, with so many in lower case."""
    return sum(map(str.islower, text[:300].split())) >= fewest_words


def is_title(text: str) -> bool:
    """Whether these words are written as a name or heading is."""
    return len(text) < 90 and text not in RULE_OPENERS and bool(_TITLE.fullmatch(text))
