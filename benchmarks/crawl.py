"""A crawl that is mostly other sites, against its bare library: `python -m benchmarks.crawl [MEGABYTES] [FORM ...]`.

A hundredth of the crawl is real Wahapedia pages. The rest is seeded random words, 10 kB to a document.
"""

import gzip
import io
import json
import multiprocessing
import os
import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import WARSHEET, need_corpus

DATE = "2026-04-01T00:00:00Z"
DOCUMENT_BYTES = 10_000
Documents = Iterator[tuple[str, str]]  # address and text


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def own_pages(corpus: Path, size: int) -> list[Path]:
    chosen: list[Path] = []
    for path in sorted(corpus.glob("pages/aos-4e/*/*"), key=lambda path: path.name):
        if size <= 0:
            break
        chosen.append(path)
        size -= path.stat().st_size
    return chosen


def documents(pages: list[Path], size: int) -> Documents:
    rng = random.Random(1)
    words = ["".join(rng.choices("etaoinshrdlucmfwyp", k=rng.randint(2, 9))) for _ in range(20_000)]
    prose = " ".join(word.title() + ".\n" if rng.random() < 0.05 else word for word in rng.choices(words, k=10**6))
    for number, page in enumerate(pages):
        yield f"https://wahapedia.ru/aos4/factions/{page.parent.name}/{page.stem}", page.read_text(encoding="utf-8")
        for other in range(size * 99 // 100 // DOCUMENT_BYTES // len(pages)):
            start = rng.randrange(len(prose) - DOCUMENT_BYTES)
            yield f"https://site{other}.example/{number}", prose[start : start + DOCUMENT_BYTES]


def write_warc(path: Path, crawl: Documents) -> None:
    from warcio.statusandheaders import StatusAndHeaders
    from warcio.warcwriter import WARCWriter

    with path.open("wb") as file:
        writer = WARCWriter(file, gzip=path.suffix == ".gz")
        for url, text in crawl:
            http = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
            body, dated = io.BytesIO(text.encode()), {"WARC-Date": DATE}
            record = writer.create_warc_record(url, "response", body, http_headers=http, warc_headers_dict=dated)
            writer.write_record(record)


def write_lines(path: Path, crawl: Documents) -> None:
    with gzip.open(path, "wb", 1) if path.suffix == ".gz" else path.open("wb") as file:
        file.writelines(json.dumps({"url": url, "text": text, "date": DATE}).encode() + b"\n" for url, text in crawl)


def write_parquet(path: Path, crawl: Documents) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    schema = pyarrow.schema({"url": pyarrow.string(), "text": pyarrow.string()})
    with ParquetWriter(path, schema) as writer:
        while rows := [{"url": url, "text": text} for url, text in islice(crawl, 1000)]:
            writer.write_table(pyarrow.Table.from_pylist(rows, schema))


def write_tar(path: Path, crawl: Documents) -> None:
    with tarfile.open(path, "w:gz", compresslevel=1) as archive:
        for url, text in crawl:
            member, data = tarfile.TarInfo(url.partition("//")[2]), text.encode()
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))


_WARC = "from warcio import ArchiveIterator\nfor r in ArchiveIterator(open(path, 'rb')): r.content_stream().read()"
_PARQUET = "from pyarrow.parquet import ParquetFile\nfor b in ParquetFile(path).iter_batches(1000): b.to_pylist()"
_TAR = "import tarfile\nt = tarfile.open(path, 'r|gz')\nfor member in t: t.extractfile(member).read()"
# How each form is written, and a program that only goes through it.
FORMS: dict[str, tuple[Callable[[Path, Documents], None], str]] = {
    "warc.gz": (write_warc, _WARC),
    "warc": (write_warc, _WARC),
    "jsonl.gz": (write_lines, "import gzip, json\nfor line in gzip.open(path): json.loads(line)"),
    "jsonl": (write_lines, "import json\nfor line in open(path, 'rb'): json.loads(line)"),
    "parquet": (write_parquet, _PARQUET),
    "tar.gz": (write_tar, _TAR),
}


def cost(*command: object) -> Cost:
    """The better of two runs."""
    costs = []
    for _ in range(2):
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"failed: {command}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        costs.append(Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes))
    return Cost(*map(min, zip(*costs, strict=True)))


def build(scratch: Path, *inputs: Path) -> Cost:
    shutil.rmtree(scratch / "output", ignore_errors=True)
    return cost(*WARSHEET, "build", *inputs, "--no-cache", "-o", scratch / "output")


def write(form: str, path: Path, size: int) -> None:
    """In a process of its own, since a child's peak memory starts from its parent's."""
    writer = multiprocessing.Process(target=_write, args=(form, path, size))
    writer.start()
    writer.join()


def _write(form: str, path: Path, size: int) -> None:
    FORMS[form][0](path, documents(own_pages(need_corpus(), size // 100), size))


def measure(form: str, size: int, scratch: Path) -> str:
    crawl = scratch / f"crawl.{form}"
    write(form, crawl, size // 10)
    small = build(scratch, crawl)
    write(form, crawl, size)
    bare = cost(sys.executable, "-c", f"import sys\npath = sys.argv[1]\n{FORMS[form][1]}", crawl)
    whole, loose = build(scratch, crawl), build(scratch, *own_pages(need_corpus(), size // 100))
    crawl.unlink()
    return (
        f"{form:9} {whole.seconds:5.1f} s / ({bare.seconds:.1f} + {loose.seconds:.1f}) = "
        f"{whole.seconds / (bare.seconds + loose.seconds):.2f}"
        f"   in CPU time {whole.cpu_seconds / (bare.cpu_seconds + loose.cpu_seconds):.2f}"
        f"   {whole.megabytes:.0f} MB / {small.megabytes:.0f} = {whole.megabytes / small.megabytes:.2f}"
    )


def main() -> None:
    size = next((int(word) for word in sys.argv[1:] if word.isdecimal()), 1000) * 10**6
    print("build / (bare library + the pages loose), and peak memory / that for a tenth the size. Target: 1.5 each.")
    with tempfile.TemporaryDirectory() as scratch:
        for form in [word for word in sys.argv[1:] if not word.isdecimal()] or FORMS:
            print(measure(form, size, Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
