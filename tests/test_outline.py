"""Each rule that decides where a dump's chapters start, on a few invented lines."""

import pytest
from bs4 import BeautifulSoup
from markdownify import markdownify

from tests.support import codes, convert_text, named, sample
from warsheet.extract.outline import Level
from warsheet.extract.text import outline
from warsheet.extract.text.outline import RULES
from warsheet.extract.text.outline.position import Stays

STORY = "The marsh has swallowed better armies than this one, and it is patient beyond all reckoning.\n"
RULE = "Each time a unit from your army wades, add 1 to its Advance roll.\n"
ENHANCEMENT = f"Tall Stilts 10 pts\n{STORY}ORKS model only. The bearer never sinks.\n"
CRUSADE = "Here are rules for playing Crusade battles in a marsh.\n"
SPEARHEAD = "This Spearhead army consists of three frogs.\n"


def stratagem(name="DUCK", owner="Bog Mob"):
    labels = "WHEN: Your Movement phase.\nTARGET: One unit from your army.\nEFFECT: Your unit hides.\n"
    return f"{name}\n1CP\n{owner} – Battle Tactic Stratagem\n{STORY}{labels}"


def detachment(name="Bog Mob", rule=f"Wading\n{STORY}{RULE}"):
    return f"{name}\nDetachment Rule\n{rule}Enhancements\n{ENHANCEMENT}Stratagems\n{stratagem(owner=name)}"


def ability(name, timing="Passive"):
    return f"{timing}\n{name}: It is very wet.\nEffect: Add 1 to save rolls for this unit.\n"


def with_part(heading, above=RULE, text=STORY + RULE):
    return detachment(rule=f"Wading\n{STORY}{above}{heading}\n{text}")


FACTION = detachment()
TRAITS = f"Faction Rules\nBattle Traits\n{ability('WEBBED FEET')}"
PRICES = "BATTLE PROFILE\nName\tPoints\nJAR OF MIDGES\t20\n"
CORE = "Core Rules\n\nIntroduction\nWelcome to the rules of a wet game, with a Fight phase and Battle-shock.\n"
GLOSSARY = f"Deep Strike\n{RULE}"
NUMBERED = f"7.0 Combat Range\nEach model has a range of 3 inches, and uses this ability:\n{ability('SPLASH')}"

# The rule, a text, the words that it decides on, and its verdict.
CASES = [
    ("campaign_runs_on", f"{FACTION}Crusade Rules\nEnhancements\n{RULE}", "Enhancements", Stays.TEXT),
    ("stock_sentence", FACTION + CRUSADE, "Here are", Level.MAIN),
    ("box_ends_uncovered_section", FACTION + CRUSADE + stratagem("DIVE"), "DIVE", Level.UNKNOWN),
    ("box_without_its_heading", f"{TRAITS}Spell Lore\n{ability('FOG')}", "Passive FOG", Level.UNKNOWN),
    ("ability_in_or_after_rule", NUMBERED, "Passive SPLASH", Stays.BOX),
    ("landmark", FACTION, "DUCK", Stays.BOX),
    ("label", f"{TRAITS}Army of Renown\nThe Waders\n{STORY}", "Army of Renown", Stays.LABEL),
    ("named_by_layout", FACTION, "Stratagems", Level.PLAIN),
    ("opens_detachment", FACTION, "Bog Mob", Level.MAIN),
    ("opens_army", f"{TRAITS}Frog Pack\n{STORY}{SPEARHEAD}", "Frog Pack", Level.MAIN),
    ("announced_by_box", f"{FACTION[:-2]} as follows:\nDeep Water\n{RULE}", "Deep Water", Stays.TEXT),
    ("army_rule_by_name", f"Waaagh!\n{STORY}{RULE}{FACTION}", "Waaagh!", Level.PLAIN),
    ("inside_uncovered_section", f"Introduction\n{STORY}Wet Socks\n{RULE}{FACTION}", "Wet Socks", Stays.TEXT),
    ("needs_line_breaks", f"{FACTION}Stealth {RULE * 60}{FACTION}".replace("\n", " "), "Stealth", Level.UNKNOWN),
    ("heads_abilities", f"{TRAITS}Spell Lore\nLore of Silt\n{ability('FOG')}", "Lore of Silt", Level.PLAIN),
    ("enhancement_without_cost", FACTION.replace(" 10 pts", ""), "Tall Stilts", Stays.BOX),
    ("follows_boxes", f"{FACTION}Pet Newts\n{RULE}", "Pet Newts", Level.UNKNOWN),
    ("first_rule_of_part", FACTION, "Wading", Level.PLAIN),
    ("note_beside_rule", with_part("Restrictions", text=RULE), "Restrictions", Level.UNKNOWN),
    (
        "next_in_contents",
        f"Contents\nBooks\nWading\nDiving\nStratagems\nBooks\n{STORY}{with_part('Diving')}",
        "Diving",
        Level.PLAIN,
    ),
    ("subheading_or_rule", with_part("Diving"), "Diving", Level.UNKNOWN),
    ("subheading_or_rule", with_part("Diving", "Select one of the drills below.\n"), "Diving", Stays.TEXT),
    ("core_ability", f"{CORE}STEALTH\n{RULE}", "STEALTH", Stays.BOX),
    ("core_rules_heading", f"{CORE}Wet Ground\n{RULE}", "Wet Ground", Level.PLAIN),
    ("known_subheading", f"{GLOSSARY}Fall Back Moves\n{RULE}Desperate Escape Tests\n{RULE}", "Desperate", Stays.TEXT),
    ("known_rule", GLOSSARY, "Deep Strike", Level.PLAIN),
    ("inside_40k_tooltip", f"{GLOSSARY}DEEP WATER\n{RULE}", "DEEP WATER", Stays.TEXT),
    ("inside_aos_tooltip", f"{NUMBERED}DEEP WATER\n{RULE}", "DEEP WATER", Stays.TEXT),
    ("named_by_another_rule", f"{stratagem()[:-2]} in Deep Water.\nDeep Water\n{RULE}", "Deep Water", Level.PLAIN),
]


@pytest.mark.parametrize(("rule", "text", "words", "verdict"), CASES, ids=[case[0] for case in CASES])
def test_a_rule_decides(monkeypatch, rule, text, words, verdict):
    decided = []

    def decide(at, rules):
        answers = ((each.__name__, answer) for each in rules if (answer := each(at)))
        name, answer = next(answers, (None, Level.UNKNOWN))
        if (at.title or at.stretch.body.text).startswith(words):
            decided.append((name, answer))
        return answer

    monkeypatch.setattr(outline, "decide", decide)
    convert_text(text)
    assert decided[-1] == (rule, verdict)


def test_every_rule_has_a_case():
    assert {case[0] for case in CASES} == {rule.__name__ for rule, _ in RULES}


def ids(document, *kinds):
    return sorted(record["id"].split("/", 2)[2] for kind in kinds for record in document[kind])


def test_a_story_after_a_stratagem_is_not_its_text_and_type_lines_name_the_owners():
    mob = stratagem() + stratagem("DIVE") + stratagem("PADDLE", "Bog Mbo")
    document = convert_text(f"{ENHANCEMENT}{mob}{STORY}{RULE}{stratagem('SOAR', 'Sky Mob')}")
    assert named(document["stratagems"], "PADDLE")["effect"] == "Your unit hides."
    assert ids(document, "stratagems", "enhancements") == [
        "enhancement/bog-mob/tall-stilts",
        *(f"stratagem/bog-mob/{name}" for name in ("dive", "duck", "paddle")),
        "stratagem/sky-mob/soar",
    ]
    assert "not-understood" in codes(document)


def test_a_box_under_no_heading_is_a_fragment_with_its_name_cost_and_timing():
    document = convert_text(f"{TRAITS}{PRICES}{ability('JAR OF MIDGES', 'Any Combat Phase')}")
    (jar,) = document["fragments"]
    assert (jar["name"], jar["kind"], jar["cost"]) == ("JAR OF MIDGES", "enhancement", 20)
    assert jar["ability"]["timing"]["phases"] == ["combat"]
    assert ids(document, "rules", "enhancements") == ["rule/webbed-feet"]
    assert "nameless-text" in codes(document)


def test_an_introduction_whose_end_is_lost_is_reported_and_not_skipped():
    document = convert_text(f"Introduction\n{STORY}{RULE}{ENHANCEMENT}Stratagems\n{stratagem()}")
    assert ids(document, "enhancements") == ["enhancement/bog-mob/tall-stilts"]
    assert "not-understood" in codes(document)


@pytest.mark.parametrize("gap", ["", " ", " | ", "\n"])
@pytest.mark.parametrize("opening", ["Contents\n\n", ""])
def test_the_faq_ends_whatever_parts_the_links_of_the_contents(gap, opening):
    parts = ["Detachment Rule", "Wading", "Enhancements", "Stratagems"]
    entries = ["Books", "FAQ", "Bog Mob", *parts, "Sky Mob", *parts, "Crusade Rules"]
    links = gap.join(f"[{entry}](#{number})" for number, entry in enumerate(entries))
    body = f"Books\n{STORY}FAQ\nQ: Can a unit wade twice?\nA: No.\n{detachment()}{detachment('Sky Mob')}"
    lines = (f"## {line}" if line in entries else line for line in body.split("\n"))
    document = convert_text(f"# Orks\n\n{opening}{links}\n\n" + "\n\n".join(lines))
    assert ids(document, "rules", "enhancements", "stratagems") == [
        f"{kind}/{owner}/{name}"
        for kind, name in (("enhancement", "tall-stilts"), ("rule", "wading"), ("stratagem", "duck"))
        for owner in ("bog-mob", "sky-mob")
    ]


@pytest.mark.parametrize("convert", [markdownify, lambda html: BeautifulSoup(html, "lxml").get_text("\n")])
def test_the_sample_battletome_reads_the_same_as_text(convert):
    html = sample("pages/mirefolk.html")
    page, text = convert_text(html), convert_text(convert(html))
    for kind in ("rules", "enhancements", "formations", "lores"):
        said, true = ([(each["id"], each["text"], each["cost"]) for each in form[kind]] for form in (text, page))
        assert said == true != []
