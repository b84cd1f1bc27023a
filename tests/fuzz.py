"""Fuzz one parser with atheris: `python -m tests.fuzz dump|page|export|option [-max_total_time=600]`.

Install it first: `.venv/bin/pip install atheris`. Keep each kind of failure in fuzz-finds.json.
"""

import sys
import tempfile
from pathlib import Path

RAW = Path(__file__).resolve().parents[1] / "raw"
TABLE = b"\n===\n"


def check(files, is_export=False):
    """An input is converted, merged and valid, or it is refused. Anything else raises."""
    from warsheet.builder.convert import Content, Converted, convert
    from warsheet.dataset.references import references
    from warsheet.diagnostics import Refusal
    from warsheet.merge import merge
    from warsheet.model.files import record_type
    from warsheet.read.files import File
    from warsheet.read.inputs import Input
    from warsheet.read.settings import Hints

    source = Input("input", "input", (File("input", "input", "input"),), is_export)
    try:
        results = list(convert(Content(source, files), Hints()))
    except Refusal:
        return
    converted = [one for one in results if isinstance(one, Converted)]
    for one in results:
        assert isinstance(one, Converted) or one.finding.code != "internal-error", one.finding
    assert all(one.ledger is None or one.account() for one in converted)
    records = merge([one.document.source for one in converted], [one.document for one in converted], []).records
    for id_, merged in records.items():
        record_type(id_, merged.kind).model_validate(merged.record)
        assert id_.split("/")[2] == merged.kind[:-1]
        assert all(target in records for _, target in references(merged.type, merged.record) if target), id_


def document(data):
    check({"input": data})


def export(data):
    """Tables stand one after another, each below its file's name."""
    tables = (table.partition(b"\n") for table in data.split(TABLE))
    check({name.decode(errors="replace"): content for name, _, content in tables}, is_export=True)


def option(data):
    from warsheet.derive import derive_alone
    from warsheet.games.wh40k import WH40K_10E
    from warsheet.model.drafts import DatasheetDraft, OptionLine, WeaponRow
    from warsheet.names import tidy
    from warsheet.normalise.context import Context
    from warsheet.normalise.datasheet import datasheet

    lines = [line for line in data.decode(errors="replace").split("\n") if tidy(line)]
    weapons = tuple(WeaponRow("ranged", name, (), ("1",) * 6) for name in ("Glim rifle", "Oil thrower", "Lamp hook"))
    options = tuple(OptionLine(tidy(line), line.startswith(" ")) for line in lines)
    texts = tuple(map(tidy, lines))
    draft = DatasheetDraft("Guard", weapons=weapons, options=options, composition=("5 Guards", *texts), loadouts=texts)
    record = datasheet(draft, Context(WH40K_10E, "Orks", lossy=False)).model_dump()
    derive_alone(record, WH40K_10E.id, "units", "Orks")


TARGETS = {"dump": document, "page": document, "export": export, "option": option}
OPTIONS = """For every 5 models in this unit:
 1 Guard’s glim rifle can be replaced with one of the following*:
  1 oil thrower (that model’s lamp hook cannot be replaced)
If this unit contains 10 or more models, up to two Guards equipped with a glim rifle can each replace their hook with:
 up to 2 glim rifles
Each of this model’s 2 glim rifles can be replaced with 1 lamp hook, or two different weapons from the following list:
 1 oil thrower
* You cannot select the same option more than once per unit unless it contains 20 models. Maximum one per model.
Every other Guard is equipped with: glim rifle; 2 lamp hooks.
"""


def seeds(target):
    if target == "option":
        return [OPTIONS.encode()]
    if target == "export":
        return [
            TABLE.join(f"{path.name}\n".encode() + path.read_bytes() for path in folder.iterdir())
            for folder in RAW.glob("export-*")
        ]
    cases = (RAW.parent / "tests" / "cases").glob("*.txt") if target == "dump" else ()
    return [path.read_bytes() for path in (*(RAW / f"{target}s").iterdir(), *cases)]


def main():
    import atheris

    target = sys.argv[1]
    with atheris.instrument_imports(include=["warsheet"]):
        import warsheet.builder.run  # noqa: F401
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds(target)):
            Path(folder, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], "-timeout=10", *sys.argv[2:], folder], TARGETS[target])
        atheris.Fuzz()


if __name__ == "__main__":
    main()
