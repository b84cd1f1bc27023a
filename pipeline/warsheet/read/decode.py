"""From bytes to text, whatever saved them."""

import math
import re

from charset_normalizer import from_bytes

from warsheet.diagnostics import Refusal

REPLACEMENT = "\ufffd"
# Latin-1 stands for Windows-1252 with one of its five unassigned bytes.
_NARROW = ["utf_8", "cp1252", "latin_1"]
# Offered only bytes with a zero among them: any others also spell Chinese in UTF-16, which looks tidier than a table.
_ALL = [*_NARROW, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_SAMPLE = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")  # in text copied from a terminal browser
# UTF-8 that was taken for Windows-1252 or Latin-1: how a quotation mark or dash starts, the same taken so twice, ⌀,
# and a byte order mark.
_GARBLED = re.compile("â€|â\x80|Ã¢|âŒ€|ï»¿")


def decode(data: bytes) -> str:
    """Text with plain line feeds. Refuses an empty or binary file."""
    # No threshold of "mess": stat lines and markup are messy, and are text all the same.
    match = from_bytes(
        data, cp_isolation=_ALL if 0 in data else _NARROW, threshold=math.inf, preemptive_behaviour=False
    ).best()
    text = str(match)
    sample = text[:_SAMPLE]
    if match is None or sample.startswith("%PDF") or len(_CONTROL.findall(sample)) * 100 > len(sample):
        raise Refusal("binary", "is a binary file, not a saved page or text")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if ("â" in text or "ï" in text or "Ã" in text) and _GARBLED.search(text):
        text = _restore(text)
    text = text.removeprefix("\ufeff")
    if not text or text.isspace():
        raise Refusal("empty", "is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _restore(garbled: str) -> str:
    from ftfy import fix_encoding  # slow to import and to run

    return _GARBLED.sub(REPLACEMENT, fix_encoding(garbled))  # what is left has lost a byte
