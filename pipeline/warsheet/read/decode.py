"""From bytes to text, whatever saved them."""

import math
import re

from charset_normalizer import from_bytes

from warsheet.diagnostics import Refusal

REPLACEMENT = "\ufffd"
# The library goes by how tidy a text looks, by which "◦" loses to "â—¦", and a table to its bytes read as Chinese. So
# the lowest rank that fits wins, and the library looks at the least of the text. Latin-1 stands for Windows-1252 with
# one of its five unassigned bytes.
_RANKS = {"utf_8": 0, "cp1252": 1, "latin_1": 2, "utf_16": 3, "utf_16_le": 3, "utf_16_be": 3, "utf_32": 3}
_SAMPLE = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")  # in text copied from a terminal browser
# UTF-8 that was taken for Windows-1252 or Latin-1: how a quotation mark or dash starts, the same taken so twice, ⌀,
# and a byte order mark.
_GARBLED = re.compile("â€|â\x80|Ã¢|âŒ€|ï»¿")


def decode(data: bytes) -> str:
    """Text with plain line feeds. Refuses an empty or binary file."""
    matches = from_bytes(
        data, steps=1, chunk_size=64, cp_isolation=list(_RANKS), threshold=math.inf, preemptive_behaviour=False
    )
    ranked = sorted(matches, key=lambda match: min(_RANKS[name] for name in match.could_be_from_charset))
    text = next(filter(_is_text, map(str, ranked)), None)
    if text is None:
        raise Refusal("binary", "is a binary file, not a saved page or text")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if ("â" in text or "ï" in text or "Ã" in text) and _GARBLED.search(text):
        text = _restore(text)
    text = text.removeprefix("\ufeff")
    if not text or text.isspace():
        raise Refusal("empty", "is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _is_text(text: str) -> bool:
    sample = text[:_SAMPLE]
    return len(_CONTROL.findall(sample)) * 100 <= len(sample)


def _restore(garbled: str) -> str:
    from ftfy import fix_encoding  # slow to import and to run

    return _GARBLED.sub(REPLACEMENT, fix_encoding(garbled))  # what is left has lost a byte
