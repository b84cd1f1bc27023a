"""The stage that turns a dump into words and hints, on invented text."""

import pytest

from warsheet.clean.cutoff import whole_part
from warsheet.clean.drops import may_be_dropped_between
from warsheet.clean.holes import mark_holes
from warsheet.clean.joining import read_words
from warsheet.clean.ledger import Ledger
from warsheet.clean.paragraphs import paragraphs
from warsheet.clean.words import BLANK, BOLD, BULLETS, CELL, CUT, HEADING, LINE, LOST, SEAM, WEAK, run_of
from warsheet.clean.wrapping import wrap_width

SIGNS = {LINE: "/", BLANK: "//", CELL: "|", SEAM: "^", WEAK: "~", BOLD: "<b>", HEADING: "<h>", LOST: "<lost>"}
SIGNS |= {bullet: f"<{depth}>" for depth, bullet in enumerate(BULLETS)}
FLAVOUR = "A steady flame makes for a steady hand on a dark night."
RULE = "Each time a model in your unit makes an attack, it hits on a roll of 2."


def hints(text):
    """The words, with a visible sign for the hint in each gap that has one."""
    return read_words(text).run.marked.translate(str.maketrans(SIGNS))


def texts(text, echoes=False):
    return [found.block.text for found in paragraphs(read_words(text).run, echoes) if found.repeats is None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lamp\nHook\n\nWick", "Lamp/Hook//Wick"),
        ('| Lamp hook | Melee | 3 |\n|---|---|\n| Wick | 12" |', 'Lamp hook|Melee|3/Wick|12"'),
        ("│ Lamp hook │ Melee │\n├───┼───┤", "Lamp hook|Melee"),
        ("Take:\n- one lamp\n  - one wick\n- one hook", "Take:<0>one lamp<1>one wick<0>one hook"),
        ("It burns.Heavy Smoke", "It burns.^Heavy Smoke"),
        ("# Lamp\n\n**Wick:** It [burns](/rules/#fire) low.", "Lamp<b>Wick: It burns low."),
        ("Lamp\n\n## Wick\n\nIt burns.", "Lamp<h>Wick//It burns."),
        ("It is eligible to[declare a charge](/a/b)in the dark.", "It is eligible to declare a charge in the dark."),
        ("<p>Lamp &amp; hook</p><script>lit()</script>", "Lamp & hook"),
        ("[abOffensive.png] Passive [12]Lamp", "Passive Lamp"),
        ("Roll │ [d4] │", "Roll|4"),
        ("Lamp\n\n   1. https://example.org/lamp\n   2. file:///wick/hook", "Lamp"),
        ("a lamp\n, a hook\n.", "a lamp, a hook."),
        ("a lamp\n,\nWARD\n(\n5+\n)\n, a hook\n, a wick\n.", "a lamp,\x85WARD\x85(5+), a hook, a wick."),
        ("It is dark.\n| ||||\nIt is late.", "It is dark.<lost>It is late."),
    ],
)
def test_notation_becomes_hints(text, expected):
    assert hints(text) == expected


def test_a_drawn_table_is_read_cell_by_cell_and_its_lines_keep_their_numbers():
    rows = ["│ Long lamp │     │", "│ hook      │ Atk │", "│           │     │", "│ Wick      │     │"]
    text = "\n".join(["Arms", "┌───────────┬─────┐", *rows, "└───────────┴─────┘", "Done"])
    assert hints(text) == "Arms/Long lamp~hook/Wick|Atk/Done"
    ledger = Ledger(text)
    assert [ledger.line(ledger.words.text.index(word)) for word in ("hook", "Wick", "Atk")] == [4, 6, 4]


def test_a_wrapped_line_end_is_weak_and_a_short_line_ends_its_paragraph():
    full = "the wardens walk the long sea wall from dusk until the dawn and\n"
    text = f"{full * 3}then sleep.\nLamp Drill\n"
    assert wrap_width(text) == len(full) - 1
    assert hints(text).endswith("dawn and~then sleep./Lamp Drill")


def test_a_few_long_lines_before_a_link_do_not_make_a_text_wrapped():
    before_link = "the wardens walk the long sea wall from dusk until the dawn and\nsleep\n"
    assert wrap_width(before_link * 2 + f"{RULE * 3}\n" * 30) == 0


@pytest.mark.parametrize("width", [55, 56, 64, 71])
def test_copies_of_a_keyword_are_one_wherever_lynx_breaks_them(width):
    copies = "TYRANIDS" * 10
    assert texts(f"One\n{copies[:width]}\n{copies[width:]} unit.") == ["One TYRANIDS unit."]


def test_a_paragraph_that_is_printed_twice_is_kept_once():
    assert texts(f"{FLAVOUR}\n{RULE}\n{RULE}", echoes=True) == [FLAVOUR, RULE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pick an unit.", "Pick an […] unit."),
        ("Pick a INFANTRY unit.", "Pick a […] INFANTRY unit."),
        ("It does not have the Faction keyword.", "It does not have the […] Faction keyword."),
        ("Its rank is shown after the keyword, in brackets.", "Its rank is shown after the keyword, in brackets."),
    ],
)
def test_a_hole_is_marked_only_where_a_word_is_missing(text, expected):
    assert mark_holes(text) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("If it is dark, the unit must take a", "If it is dark, the unit must take a […]<lost>"),
        ("If it is dark, the unit must take a Lamp Drill", "If it is dark, the unit must take a […]<lost>Lamp Drill/"),
        ("It acts in either player’sLamp Drill", "It acts in either player’s […]<lost>Lamp Drill/"),
        ("It adds 1 to its If it is dark, it hides.", "It adds 1 to its […]<lost>If it is dark, it hides./"),
        ("It can be used Once per battle.", "It can be used Once per battle./"),
        ("FACTION: Shadow in the Fen", "FACTION: Shadow in the Fen/"),
    ],
)
def test_a_dump_that_cuts_sentences_has_each_cut_marked(line, expected):
    sure_cut = f"Roll one D6 for the\n{FLAVOUR}\n"
    assert hints(f"{sure_cut}{line}\n{FLAVOUR}").endswith(f"night./{expected}{FLAVOUR}")


def test_a_sentence_without_its_full_stop_is_no_cut():
    words = read_words(f"On a 6 the attack scores a Lucky Hit\n{FLAVOUR}\n")
    assert not words.habits.cuts_sentences and CUT not in words.run.marked


@pytest.mark.parametrize(
    ("above", "below", "is_in_doubt"),
    [
        (FLAVOUR, RULE, False),
        (FLAVOUR, "WHEN: Your Shooting phase.", False),
        ("WHEN: Your Shooting phase.", "TARGET: One unit from your army.", False),
        ("WHEN: Just after dusk, when a unit from your army hides.", "TARGET: That unit.", False),
        (RULE, "This model’s lamp hook can be replaced with 1 oil thrower.", False),
        (RULE, f"Owl Eyes: {RULE}", False),
        (FLAVOUR, FLAVOUR, True),
        (RULE, FLAVOUR, True),
        (RULE, RULE, True),
        (FLAVOUR, "TARGET: One unit from your army.", True),
        ("EFFECT: Your unit hides.", "TARGET: One unit from your army.", True),
        ("WHEN: Just after dusk, when a unit from your army hides.", "TARGET: One unit from your army.", True),
    ],
)
def test_where_paragraphs_are_dropped_only_its_words_join_a_text(above, below, is_in_doubt):
    assert may_be_dropped_between(above, below) == is_in_doubt


@pytest.mark.parametrize(("entries", "drops"), [("", True), ("Characters\nLamplighter\nWick Boy\n", False)])
def test_an_index_without_its_links_shows_that_paragraphs_were_dropped(entries, drops):
    ledger = Ledger(f"The SCOUT keyword is used in the following Fen datasheets:\n{entries}{RULE}\n{RULE}\n")
    assert ledger.habits.drops_paragraphs == (CUT in ledger.words.marked) == drops
    assert ("hole" in [finding.code for finding in ledger.findings()]) == drops


@pytest.mark.parametrize(
    ("text", "whole"), [("Lamp\n5 models 17", "Lamp"), ("Lamp\n5 models 170\n", None), ("Lamp\nIt burns.", None)]
)
def test_a_last_line_that_could_go_on_as_a_value_is_left_out(text, whole):
    assert whole_part(text) == (whole or text)


def test_a_part_of_a_run_keeps_its_place_and_the_hint_before_it():
    part = run_of(f"Lamp{LINE}Hook and{CELL}wick").cut(4, 14)
    assert (part.text, part.start, part.lead) == ("Hook and", 5, LINE)


def test_the_ledger_gives_each_line_a_fate_and_counts_only_lines_with_words():
    ledger = Ledger("Lamp\n\nMenu\nOdd words\n\n|---|\n\nMore odd words\n")
    lamp, menu, *_ = ledger.words.at_breaks()
    ledger.use(lamp)
    ledger.discard(menu, "menu")
    fates = [(number, fate) for number, fate, _, _ in ledger.fates()]
    assert fates == [(1, "used"), (3, "clutter"), (4, "not-understood"), (6, "clutter"), (8, "not-understood")]
    (finding,) = ledger.findings()
    assert finding.line == 4 and finding.message.startswith("2 lines are not understood")
