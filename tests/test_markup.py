"""HTML in a page or an export's cell, as rules text."""

import pytest

from warsheet.diagnostics import Refusal
from warsheet.extract.markup import cell_blocks, cell_text, parse


def table(*rows):
    """A cell is its text, or its attributes and its text."""
    cells = ([("", cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    lines = ("".join(f"<td {attributes}>{text}</td>" for attributes, text in row) for row in cells)
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def rows_of(html):
    return [block.cells or block.text for block in cell_blocks(html)]


def dice(*faces):
    return " ".join(f'<img src="/img/d{face}.png">' for face in faces)


def test_a_head_of_two_rows_becomes_one():
    html = table([("rowspan=2", "SIZE"), ("colspan=2", "CARTS")], ["FULL", "EMPTY"], ["Small", "2", "3"])
    assert rows_of(html) == [("SIZE", "CARTS: FULL", "CARTS: EMPTY"), ("Small", "2", "3")]


def test_a_cell_that_spans_stands_in_each_place():
    html = table(["SHIFT", "PIT", "PAY"], [("rowspan=2", "Day"), "North", "2"], ["South", "3"], ["Night", ("colspan=2", "Shut")])  # fmt: skip
    assert rows_of(html)[1:] == [("Day", "North", "2"), ("Day", "South", "3"), ("Night", "Shut", "Shut")]


def test_a_title_stands_above_its_table_and_subheadings_stay_in_it():
    title, head, result = [("colspan=2", "WAGES")], ["SHIFT", "PAY"], ["Day", "2"]
    assert rows_of(table(title, head, result)) == ["WAGES", ("SHIFT", "PAY"), ("Day", "2")]
    assert rows_of(table(title, result, title, result)) == [("WAGES", ""), ("Day", "2")] * 2


def test_a_column_of_arrows_is_dropped():
    html = table(['<img src="arrow.png">', "Wet", "SLIPS"], [("colspan=2", "Dry"), "HOLDS"])
    assert rows_of(html) == [("Wet", "SLIPS"), ("Dry", "HOLDS")]


def test_a_first_result_is_no_head():
    text = cell_text(table(["1", "The roof falls."], ["2-6", "It holds."]))
    assert text == "|  |  |\n| --- | --- |\n| 1 | The roof falls. |\n| 2-6 | It holds. |"


def test_dice_side_by_side_are_a_range():
    html = table([dice(1, 2), "Slate"], [dice(3, 4, 5), "Tin"], [dice(6) + "<div>+</div>", "Gold"], ["1 2", "Typed"])
    assert [row[0] for row in rows_of(html)] == ["1-2", "3-5", "6+", "1 2"]


def test_a_weapon_in_a_rule_stands_once():
    html = table(["WEAPONS", "RANGE"], ["Dust jet", '12"'])
    narrow = '<tr class="wTable2_long"><td colspan="6">Dust jet</td></tr>'
    assert rows_of(html.replace("</tr>", "</tr>" + narrow, 1)) == [("WEAPONS", "RANGE"), ("Dust jet", '12"')]


@pytest.mark.parametrize("abilities", [["[assault, rapid fire 1]"], ["assault", "rapid fire 1"]])
def test_the_abilities_of_a_weapon_in_a_rule_stand_apart_from_its_name(abilities):
    tags = " ".join(f'<span class="kwb2 kwbw"><span>{ability}</span></span>' for ability in abilities)
    html = table(["WEAPONS", "RANGE"], [f"Dust jet {tags}", '12"'])
    assert rows_of(html)[1] == ("Dust jet [assault, rapid fire 1]", '12"')


def test_wild_spans_do_not_multiply_a_text():
    html = table([("colspan=20 rowspan=20", "word " * 1000), ("colspan=99999", "x")], *[["y"]] * 30)
    assert len(cell_text(html)) < 2 * len(html)


def test_a_badge_stands_apart_from_its_rule():
    badge = '<div class="dsCharWrap"><div class="dsCharName">M</div><div class="dsCharValue">+2"</div></div>'
    assert cell_text(f'{badge}The cart rolls 2" further.') == 'M +2"\n\nThe cart rolls 2" further.'


def test_an_accent_is_one_character_however_it_was_saved():
    assert cell_text("The Ka\u0302hl digs.") == "The K\u00e2hl digs."


def test_an_escaped_tag_is_dropped_and_a_keyword_in_brackets_kept():
    assert cell_text('A &lt;SPAN CLASS="KWB"&gt;CART&lt;/SPAN&gt; of your &lt;CLAN&gt;.') == "A CART of your <CLAN>."


@pytest.mark.parametrize("slips", [0, 300])
def test_markup_too_deep_is_refused_however_many_slips_come_first(slips):
    with pytest.raises(Refusal, match="levels of nested markup"):
        parse("</x><section>a & b</section>" * slips + "<div>" * 400)
