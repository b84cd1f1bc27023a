"""Score any converter's text of the corpus's pages: `python -m benchmarks.converters 'pandoc -f html -t plain'`.

The command reads a page on standard input and prints its text. That is held to the answer keys of the `get-text`
dumps, which lost nothing, and to the page. So whatever the converter itself drops counts as not found.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.corpus import SHARED, WARSHEET, need_corpus

FORM = "get-text"


def convert(command: str, root: Path, dump: str) -> None:
    page = root / "pages" / Path(dump).relative_to(f"dumps/{FORM}").with_suffix(".html")
    text = subprocess.run(shlex.split(command), input=page.read_bytes(), stdout=subprocess.PIPE, check=True).stdout
    (root / dump).parent.mkdir(parents=True, exist_ok=True)
    (root / dump).write_bytes(text)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    corpus = need_corpus()
    keys = sorted(corpus.glob(f"keys/*.{FORM}.json"))
    dumps = [document["file"] for path in keys for document in json.loads(path.read_bytes())["documents"]]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        root = Path(scratch)
        for folder in ("pages", "keys"):
            (root / folder).symlink_to(corpus / folder)
        list(pool.map(partial(convert, sys.argv[1], root), dumps))
        for tool, sets in (("score", [path.stem for path in keys]), ("agree", [FORM])):
            arguments = [SHARED / tool, root, *sets, "--run", shlex.join(WARSHEET), "--show", "8"]
            subprocess.run([sys.executable, *arguments], check=True)


if __name__ == "__main__":
    main()
