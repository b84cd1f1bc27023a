"""Input as people save it, and input beyond the limits."""

import gzip
import re
import sys
import zipfile

import pytest

from tests.support import RAW, build, codes, convert_bytes, convert_text, facts, parse, run, sample, write
from warsheet.read import limits

SAMPLES = ["dumps/lantern-guard.txt", "dumps/pasted-from-browser.txt", "dumps/mirefolk-tooltips.txt",
           "dumps/Reed-Stalkers.txt", "dumps/ferry-crew-11e.md", "pages/Beacon-Crawler.html", "pages/mirefolk.html"]  # fmt: skip
VARIANTS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252", "replace"),
    "saved twice": lambda text: text.encode().decode("latin-1").translate(_AS_1252).encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no-break spaces": lambda text: re.sub(r"(?<=\w) (?=\w[^<>]*(?:<|$))", "\xa0", text, flags=re.MULTILINE).encode(),
    "straight quotes": lambda text: text.replace("’", "'").replace("‘", "'").encode(),
    "curly inches": lambda text: re.sub(r'(?<=[ >]\d)"|(?<=[ >]\d\d)"(?![^<>]*>)', "”", text).encode(),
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
