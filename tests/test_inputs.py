"""Input as people save it, and input beyond the limits."""

import gzip
import os
import re
import shutil
import sys
import zipfile

import pytest

from tests.containers import tar_of
from tests.support import (
    RAW,
    build,
    codes,
    convert_bytes,
    convert_text,
    copy_of_raw,
    diagnostics,
    edit,
    facts,
    parse,
    read_json,
    records,
    run,
    sample,
    write,
)
from warsheet.read import limits
from warsheet.read.decode import decode
from warsheet.read.detect import dump_game

SAMPLES = ["dumps/lantern-guard.txt", "dumps/pasted-from-browser.txt", "dumps/mirefolk-tooltips.txt",
           "dumps/Reed-Stalkers.txt", "dumps/ferry-crew-11e.md", "pages/Beacon-Crawler.html", "pages/mirefolk.html"]  # fmt: skip
VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252", "replace"),
    "saved twice": lambda text: text.encode().decode("latin-1").translate(_AS_1252).encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no-break spaces": lambda text: re.sub(r"(?<=\w) (?=\w[^<>]*(?:<|$))", "\xa0", text, flags=re.MULTILINE).encode(),
    "straight quotes": lambda text: text.replace("’", "'").replace("‘", "'").encode(),
    "curly inches": lambda text: re.sub(r'(?<=[ >]\d)"|(?<=[ >]\d\d)"(?![^<>]*>)', "”", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "a note above": lambda text: f"Saved for the club night\n\n{text}".encode(),
    "colour codes": lambda text: f"\x1b[1;32m{text}\x1b[0m".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}
_AS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", SAMPLES)
def test_how_a_file_was_saved_changes_no_result(name, variant):
    text = sample(name)
    assert facts(convert_bytes(VARIANTS[variant](text), name)) == facts(convert_text(text, name))


def test_a_last_keyword_with_no_line_break_is_kept_if_it_is_known_to_be_whole():
    pasted, single = sample("dumps/pasted-from-browser.txt"), sample("dumps/ferry-crew-11e.md")
    assert convert_text(pasted.rstrip()) == convert_text(pasted)
    doubted = convert_text(single.rstrip())
    assert doubted["units"][0]["faction_keywords"] is None and "cut-off" in codes(doubted)


def test_archives_and_standard_input(tmp_path):
    text = sample("dumps/lantern-guard.txt")
    with zipfile.ZipFile(tmp_path / "saved.zip", "w") as archive:
        archive.writestr("army/guard.txt", text)
        archive.writestr("army/guard_files/logo.png", b"\x89PNG")
    expected = facts(convert_text(text))
    assert [facts(document) for document in parse(tmp_path / "saved.zip")] == [expected]
    assert '"Lantern Guard"' in run("parse", "-", input=text).stdout


def test_only_a_browsers_own_folder_is_passed_over(tmp_path):
    page = sample("pages/Beacon-Crawler.html")
    saved = {"Crawler.html": page, "Crawler_files/logo.svg": "<svg/>", "Old name_files/site.css": "p {}"}
    write(tmp_path, {f"html_files/{name}": text for name, text in saved.items()})
    assert [document["source"] for document in parse(tmp_path)] == [str(tmp_path / "html_files" / "Crawler.html")]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_linked_folder_is_read_and_a_loop_is_not(tmp_path):
    write(tmp_path, {"elsewhere/guard.txt": sample("dumps/lantern-guard.txt"), "raw/.keep": ""})
    (tmp_path / "raw" / "dumps").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "back").symlink_to(tmp_path / "raw")
    assert [document["source"] for document in parse(tmp_path / "raw")] == [str(tmp_path / "raw/dumps/guard.txt")]


def test_a_character_cut_in_half_is_reported():
    document = convert_bytes(sample("dumps/lantern-guard.txt").encode() + "’".encode()[:2])
    assert "bad-encoding" in codes(document) and document["units"][0]["name"] == "Lantern Guard"


def test_the_game_can_be_given_but_not_forced():
    assert parse(RAW / "dumps" / "Moth-Riders.txt", "--game", "wh40k-11e")[0]["units"][0]["id"].startswith("wh40k-11e/")
    assert "is aos-4e" in run("parse", RAW / "dumps" / "Reed-Stalkers.txt", "--game", "wh40k-10e", expect=1).stderr


@pytest.mark.parametrize("sign", "◦➤⌀▪●é")
def test_valid_utf_8_is_read_as_that(sign):
    text = f"My list\n{sign} 1x Glim rifle\n{sign} 1x Lamp hook\n"
    assert decode(text.encode()) == text
    assert decode((text + sign).encode()[:-1]) == text + "\ufffd"


def test_a_table_in_windows_1252_is_not_taken_for_utf_16():
    for padding in ("", " "):
        text = f"datasheet_id|line|name|A|S|AP|D|\n000000501|1|Keeper’s hook{padding}|1|4|-1|1|\n"
        assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("DIG IN\n1CP\nCore – Battle Tactic Stratagem\nWHEN: Any phase.\nEFFECT: It hides.", "wh40k-10e"),
        ("Passive\nMARSH LIGHTS: They glow.\nEffect: It is seen from afar.", "aos-4e"),
        ("Your Movement Phase\nWADE: It is wet.\nEffect: It crosses water.", "aos-4e"),
        ("UNIT COMPOSITION\n1 Cart\nYOUR 1ST UNIT COSTS\n1 model 60\nFACTION KEYWORDS: QUARRY FOLK", "wh40k-11e"),
        ("The datasheet of this resistor is attached.", None),
    ],
)
def test_a_game_is_known_whatever_the_spacing_and_case(text, game):
    for form in (text, text.upper(), text.lower(), "".join(text.split()), text.replace(" ", "\n\xa0")):
        assert getattr(dump_game(form), "id", None) == game


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "DIG IN 1CP\nQuarry Folk – Battle Tactic Stratagem\nUse this Stratagem in your Morale phase. It hides.",
            "9th edition",
        ),
        ("DIG IN\n1CP\nFirefight Ploy\nA friendly operative hides until the next turning point.", "Kill Team"),
        ("Reed Stalkers warscroll\nMove 5 Save 4+ Bravery 6\nRange Attacks To Hit To Wound Rend", "3rd edition"),
        (sample("pages/mirefolk.html").replace("/aos4/", "/aos3/") + '<img src="/aos3/img/a.png">', "3rd edition"),
    ],
    ids=["9th edition", "Kill Team", "3rd edition", "a page of the 3rd edition"],
)
def test_another_game_is_refused_by_name(text, title):
    document = convert_text(text)
    assert document["game"] is None and title in document["diagnostics"][0]["message"]


@pytest.mark.parametrize(("folder", "title"), [("kill-team", "Kill Team"), ("wh40k-9e", "9th edition")])
def test_real_files_of_other_games_are_refused_by_name(corpus, folder, title):
    errors = run("parse", corpus / "other" / folder, "--game", "wh40k-10e", expect=1).stderr.splitlines()
    assert len(errors) == 3 and all(title in error for error in errors)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\nKEYWORDS", "is a PDF"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "is an image"),
        (
            b'<html><body><div class="line-gutter-backdrop"></div>&lt;div class="dsH2Header"&gt;',
            "view of a page's source",
        ),
    ],
)
def test_what_cannot_be_read_says_why_and_what_to_do(data, cause):
    (refusal,) = convert_bytes(data)["diagnostics"]
    assert cause in refusal["message"] and "save the page" in refusal["message"]


def test_utf_16_with_no_byte_order_mark_is_refused_as_that():
    (refusal,) = convert_bytes(sample("dumps/lantern-guard.txt").encode("utf-16-le"))["diagnostics"]
    assert "UTF-16 with no byte order mark" in refusal["message"]


def entry(path, **values):
    return f"[[source]]\npath = '{path}'\n" + "".join(f"{key} = {value}\n" for key, value in values.items())


@pytest.mark.parametrize(
    "path", ["./pages", ".", "pages/", "../raw [1]/pages", "{}/pages", "./p*s", "pages\\guard.txt"]
)
def test_a_path_in_the_settings_is_read_as_a_shell_would(tmp_path, path):
    folder = tmp_path / "raw [1]"
    settings = entry(path.format(folder), date="2026-04-01")
    write(folder, {"pages/guard.txt": sample("dumps/lantern-guard.txt"), "sources.toml": settings})
    assert parse(folder)[0]["date"] == "2026-04-01"


def test_a_setting_that_applies_to_nothing_is_reported(tmp_path):
    settings = entry("README.md", date="2026-04-01") + entry("..", name="'Guard'") + entry("guard.txt#2", name="'X'")
    write(
        tmp_path / "in",
        {"guard.txt": sample("dumps/lantern-guard.txt"), "README.md": "Hello", "sources.toml": settings},
    )
    messages = [entry["message"] for entry in diagnostics(build(tmp_path / "out", tmp_path / "in"), "unused-setting")]
    assert len(messages) == 2 and "#2" in messages[0] and "README.md" in messages[1]


def test_an_empty_path_in_the_settings_is_not_every_file(tmp_path):
    files = {"riders.txt": sample("dumps/Moth-Riders.txt"), "sources.toml": '[[source]]\npath = ""\nname = "Moths"\n'}
    done = run("parse", write(tmp_path, files))
    assert "matches no input" in done.stderr and "Moths" not in done.stdout


@pytest.mark.parametrize("line", ["path = “pages”", 'path =\xa0"pages"'])
def test_typeset_signs_in_the_settings_are_named(tmp_path, line):
    write(tmp_path, {"guard.txt": sample("dumps/lantern-guard.txt"), "sources.toml": f"[[source]]\n{line}\n"})
    assert "line 2" in (error := run("parse", tmp_path, expect=1).stderr) and "as plain ones" in error


def test_a_setting_can_name_one_document_of_a_file(tmp_path):
    both = sample("pages/Beacon-Crawler.html") + sample("dumps/Moth-Riders.txt")
    write(tmp_path, {"both.txt": both, "sources.toml": entry("both.txt#2", name="'Moth Lancers'")})
    assert [document["units"][0]["name"] for document in parse(tmp_path)] == ["Beacon Crawler", "Moth Lancers"]


@pytest.mark.parametrize("way", ["zip", "gztar", "capitals", "each name"])
def test_the_settings_are_found_however_the_folder_is_given(tmp_path, samples, way):
    raw = copy_of_raw(tmp_path)
    given = [raw]
    if way == "capitals":
        (raw / "sources.toml").rename(raw / "Sources.TOML")
        (raw / "corrections.toml").rename(raw / "Corrections.toml")
    elif way == "each name":
        given = [path for path in raw.iterdir() if path.name != "README.md"]
    else:
        given = [shutil.make_archive(tmp_path / "packed", way, raw)]
    output = build(tmp_path / "out", *given)
    assert records(output) == records(samples) and diagnostics(output, "corrected")
    assert "2026-04-01" in {entry["date"] for entry in read_json(output / "manifest.json")["inputs"]}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such names")
def test_two_names_that_are_not_utf_8_stay_two(tmp_path):
    write(tmp_path, {os.fsdecode(name): sample("dumps/lantern-guard.txt") for name in (b"caf\xe9.txt", b"caf\xe8.txt")})
    assert [document["source"][-10:] for document in parse(tmp_path)] == ["caf%E8.txt", "caf%E9.txt"]


def test_inputs_of_one_name_get_their_folders_in_front(tmp_path):
    guard = sample("dumps/lantern-guard.txt")
    for month, cost in (("jan", "90"), ("jun", "95")):
        folder = write(tmp_path / month / "raw", {"guard.txt": guard.replace("| 90 |", f"| {cost} |"), "empty.txt": ""})
        edit(
            shutil.copytree(RAW / "export-wh40k-10e", folder / "export") / "Datasheets_models_cost.csv",
            "|55|",
            f"|{cost}|",
        )
    write(tmp_path, {"jun/raw/riders.txt": sample("dumps/Moth-Riders.txt")})
    run("build", tmp_path / "jun/raw", tmp_path / "jan/raw", "-o", tmp_path / "out", expect=1)
    names = [entry["source"] for entry in read_json(tmp_path / "out/manifest.json")["inputs"]]
    assert names == ["jan/raw/export", "jan/raw/guard.txt", "jun/raw/export", "jun/raw/guard.txt", "riders.txt"]
    assert [entry["source"] for entry in diagnostics(tmp_path / "out", "empty")] == [
        "jan/raw/empty.txt",
        "jun/raw/empty.txt",
    ]


def test_a_path_that_an_archive_holds_twice_gives_two_names(tmp_path):
    texts = [sample("dumps/lantern-guard.txt"), sample("dumps/Moth-Riders.txt")]
    (tmp_path / "a.tar").write_bytes(b"".join(tar_of({"card.txt": text.encode()}) for text in texts))
    inputs = read_json(build(tmp_path / "out", tmp_path / "a.tar") / "manifest.json")["inputs"]
    assert [entry["source"] for entry in inputs] == ["a.tar/card.txt", "a.tar/card.txt (2)"]


def test_our_own_output_among_the_input_is_passed_over(tmp_path, samples):
    folder = shutil.copytree(samples, tmp_path / "in")
    run("report", samples, "-o", folder / "site")
    for form, name in (("csv", "tables"), ("jsonl", "rules.jsonl"), ("40kdc", "community")):
        run("export", samples, "--format", form, "-o", folder / name)
    write(folder, {"site/mine.txt": sample("dumps/lantern-guard.txt")})
    assert [document["source"] for document in parse(folder)] == [str(folder / "site" / "mine.txt")]


def test_no_name_places_a_file_outside_the_output(tmp_path):
    page = sample("pages/Beacon-Crawler.html").replace(">Lantern Wardens</span>", ">../../../away</span>")
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in" / "saved.zip", "w") as archive:
        archive.writestr("../../escaped.html", page)
        archive.writestr("/absolute.txt", sample("dumps/lantern-guard.txt"))
    output = build(tmp_path / "deep" / "output", tmp_path / "in")
    assert (output / "wh40k-10e" / "away.json").exists()
    assert [path.name for path in tmp_path.rglob("*") if path.is_file() and output not in path.parents] == ["saved.zip"]


def test_markup_opens_no_file(tmp_path):
    secret = write(tmp_path, {"secret.txt": "swordfish"}) / "secret.txt"
    entity = f'<!DOCTYPE html [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    page = sample("pages/Beacon-Crawler.html").replace("<!DOCTYPE html>", entity)
    document = convert_text(page.replace("single salvo", f'{entity}&x;<iframe src="{secret.as_uri()}"></iframe>'))
    assert document["units"] and "swordfish" not in str(document)


def oversized(folder):
    with gzip.open(folder / "bomb.gz", "wb", compresslevel=1) as file:
        for _ in range(limits.FILE_BYTES // 10**7 + 1):
            file.write(b" " * 10**7)
    with (folder / "large.txt").open("wb") as file:
        file.truncate(50 * limits.FILE_BYTES)
    with zipfile.ZipFile(folder / "crowded.zip", "w") as archive:
        for number in range(limits.ARCHIVE_MEMBERS + 1):
            archive.writestr(str(number), "")
    (folder / "nested.gz").write_bytes(gzip.compress(gzip.compress(b"text")))
    deep = sample("pages/Beacon-Crawler.html").replace("single salvo", "<div>" * 100_000)
    write(
        folder,
        {
            "long.txt": "a" * (limits.DUMP_CHARACTERS + 1),
            "tall.txt": "a\n" * (limits.DUMP_LINES + 1),
            "deep.html": deep,
        },
    )


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory and time with setrlimit")
def test_input_beyond_a_limit_is_refused_under_caps(tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1_000_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    oversized(tmp_path)
    errors = run("parse", tmp_path, "--jobs", 1, expect=1, preexec_fn=cap).stderr.splitlines()
    assert len(errors) == 7 and all(error.endswith("[over-limit]") and "memory" not in error for error in errors), (
        errors
    )
