"""The four dumps that the project was commissioned for."""

import pytest

from tests.support import build, codes, diagnostics, named, parse, read_json, records, run, snapshot, write


@pytest.fixture(scope="module")
def dumps(corpus):
    return sorted((corpus / "reference").iterdir())


@pytest.fixture(scope="module")
def documents(dumps):
    return parse(*dumps)


def costs(unit):
    return [price["cost"] for price in unit["points"]]


def test_gellerpox_infected(documents):
    document = documents[0]
    (unit,) = document["units"]
    assert (unit["name"], document["faction"]) == (
        "Gellerpox Infected",
        {"id": "death-guard", "name": "Death Guard", "army": True},
    )
    assert [(model["wounds"]["number"], model["base_size"]) for model in unit["models"]] == [(4, "40mm"), (1, "25mm")]
    assert len(unit["weapons"]) == 3
    assert [(price["models"], price["cost"]) for price in unit["points"]] == [(7, 125)]
    assert "If your Army Faction is DEATH GUARD," in named(document["rules"], "Nurgle’s Gift (Aura)")["text"]


def test_stratagems_have_their_text_once(documents):
    stratagems = documents[0]["stratagems"]
    assert len(stratagems) == 23
    for stratagem in stratagems:
        assert stratagem["when"] and stratagem["target"]
        assert stratagem["effect"].count(stratagem["effect"][:40]) == 1
        assert "TARGET" not in stratagem["effect"] + (stratagem["restrictions"] or "")
    assert {stratagem["id"] for stratagem in stratagems if stratagem["name"] == "COMMAND RE-ROLL"} == {
        "wh40k-10e/core/stratagem/command-re-roll",
        "wh40k-10e/core/stratagem/boarding-actions/command-re-roll",
    }


@pytest.mark.parametrize("name", ["HEROIC INTERVENTION", "BOILBLIGHT", "CLOUD OF FLIES"])
def test_a_glued_stratagem_leaves_no_trace(documents, name):
    assert named(documents[0]["stratagems"], name)["effect"]
    assert not any(name in rule["text"] for rule in documents[0]["rules"])


def test_nameless_enhancements_are_kept_and_not_paired(documents):
    document = documents[0]
    assert sorted((entry["cost"], entry["text"]) for entry in document["enhancements"]) == [
        (n, None) for n in (10, 15, 20, 25)
    ]
    assert [fragment["kind"] for fragment in document["fragments"]] == ["enhancement"] * 3
    assert codes(document).count("nameless-text") == 3


def test_aberrants(documents):
    document = documents[1]
    (unit,) = document["units"]
    assert (unit["name"], unit["models"], costs(unit)) == ("Aberrants", None, [135, 300])
    assert any(d["code"] == "missing-field" and "models" in d["message"] for d in document["diagnostics"])
    assert len(document["stratagems"]) == 24
    rules = {rule["name"] for rule in document["rules"] if rule["detachment"] and rule["text"]}
    assert rules == {"A Perfect Ambush", "Integrated Tactics", "Blessed Visages", "Hypermorphic Fury"}


def test_wracks(documents):
    document = documents[2]
    (unit,) = document["units"]
    assert (unit["name"], len(unit["weapons"]), costs(unit)) == ("Wracks", 7, [65, 105, 130])
    abilities = named(unit["weapons"], "Stinger pistol")["profiles"][0]["abilities"]
    assert [ability["text"] for ability in abilities] == ["Anti-Infantry 2+", "Pistol"]
    assert len(document["stratagems"]) == 40
    assert named(document["stratagems"], "DARK HARVEST")["effect"]
    assert named(unit["abilities"], "Power from Pain")["text"] is None
    assert named(unit["abilities"], None)["text"].count("- Melee weapons") == 2
    assert "nameless-text" in codes(document)


@pytest.mark.parametrize("subheading", ["Gaining Pain Tokens", "HARLEQUINS"])
def test_a_subheading_stays_apart_from_its_text(documents, subheading):
    assert any(subheading in (rule["text"] or "").split("\n\n") for rule in documents[2]["rules"])


def test_the_wracks_options(documents):
    options = documents[2]["units"][0]["options"]
    assert [option["status"] for option in options] == ["parsed"] * 6
    assert [option["limit"] for option in options[:4]] == [
        {"kind": "one", "count": 1, "per_models": 5, "counted": []}
    ] * 4
    assert [option["limit"]["per_models"] for option in options[4:]] == [None, None]
    (condition,) = options[-1]["conditions"]
    assert (options[-1]["models"], condition["kind"]) == (["Acothyst"], "not_equipped")
    assert [item["name"] for item in condition["items"]] == ["Power weapon"]


def test_nighthaunt_tooltips(documents):
    document = documents[3]
    assert (document["game"], document["faction"]["id"], document["units"]) == ("aos-4e", "nighthaunt", [])
    assert named(document["rules"], "Mortal Damage")["number"] == "17.2"
    assert "2D6" in named(document["rules"], "CHARGE")["text"]
    assert {rule["name"] for rule in document["rules"] if rule["example"]} == {"MYSTIC SHIELD", "RESURRECTION"}


def test_every_line_is_accounted_for(dumps, tmp_path):
    output = build(tmp_path / "output", *dumps)
    for dump, entry in zip(dumps, read_json(output / "manifest.json")["inputs"], strict=True):
        rows = [row.split("\t") for row in (output / entry["lines"]).read_text(encoding="utf-8").split("\n")[1:-1]]
        lines = dump.read_text(encoding="utf-8").split("\n")
        assert [int(row[0]) for row in rows] == [number for number, line in enumerate(lines, 1) if line.strip()]
        assert all(rule for _, fate, rule, *_ in rows if fate in ("repeat", "clutter"))
        reported = {d["line"] for d in diagnostics(output, "not-understood") if d["source"] == dump.name}
        assert reported <= {int(row[0]) for row in rows if row[1] == "not-understood"}
        assert bool(reported) == any(row[1] == "not-understood" for row in rows)


def test_untitled_dumps_are_named_and_a_second_build_changes_nothing(corpus, tmp_path):
    folder = corpus / "dumps" / "trafilatura"
    output = build(tmp_path / "output", folder)
    nameless = [entry for entry in diagnostics(output, "unidentified") if "which detachment" not in entry["message"]]
    assert len(nameless) <= 0.05 * len(list(folder.rglob("*.txt")))
    assert snapshot(build(tmp_path / "again", folder, "--no-cache", "--jobs", 1)) == snapshot(output)


def test_an_export_and_the_dumps_mend_each_other(corpus, dumps, tmp_path):
    output = build(tmp_path / "output", *dumps[:2], corpus / "exports" / "wh40k-10e-2025-01-01")
    found = records(output)
    assert named([record for id_, record in found.items() if "/unit/" in id_], "Aberrants")["models"]
    assert len(found["wh40k-10e/death-guard/unit/gellerpox-infected"]["weapons"]) == 3
    horror = found["wh40k-10e/death-guard/stratagem/flyblown-host/droning-horror"]
    assert "DEATH GUARD INFANTRY" in horror["target"] and not horror["lossy"]
    openings = {"rejuvenating-swarm": "regains", "droning-chorus": "ASSAULT", "insectile-murmuration": "re-roll",
                "plagueveil": '18"'}  # fmt: skip
    for name, word in openings.items():
        assert word in found[f"wh40k-10e/death-guard/enhancement/flyblown-host/{name}"]["text"]
    assert not any("/fragment/" in id_ or "death-guard/enhancement/plagueveil" in id_ for id_ in found)
    assert (
        f"filled in from {dumps[0].name}:24"
        in run("explain", "wh40k-10e/death-guard/unit/gellerpox-infected", "weapons", "-d", output).stdout
    )
    told = run("explain", horror["id"], "target", "-d", output).stdout
    assert "Stratagems.csv" in told and f"{dumps[0].name}:376" in told


def test_a_withdrawn_detachment_is_unlisted(corpus, dumps, tmp_path):
    settings = '[[source]]\npath = "dump.txt"\ndate = 2024-12-01\n'
    folder = write(tmp_path / "in", {"dump.txt": dumps[0].read_text(encoding="utf-8"), "sources.toml": settings})
    found = records(build(tmp_path / "output", folder, corpus / "exports" / "wh40k-10e-2026-06-13"))
    assert found["wh40k-10e/death-guard/detachment/plague-company"]["unlisted"]
    assert not found["wh40k-10e/death-guard/detachment/flyblown-host"]["unlisted"]
    assert not found["wh40k-10e/core/rule/hit-roll"]["unlisted"]
