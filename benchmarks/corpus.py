"""Where the corpus of real pages is. It holds the publisher's rules, so it lies beside the project, not in it."""

import subprocess
import sys
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
WARSHEET = [sys.executable, "-m", "warsheet"]


def find_corpus() -> Path | None:
    unpack = SHARED / "corpus" / "unpack"
    if not unpack.exists():
        return None
    return Path(subprocess.check_output([sys.executable, unpack], text=True).strip())


def need_corpus() -> Path:
    return find_corpus() or sys.exit("the corpus of real pages is absent: it belongs in ../shared/corpus")
