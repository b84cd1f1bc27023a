"""From bytes to text, whatever saved them."""

import logging
import re

from warsheet.diagnostics import Refusal

REPLACEMENT = "\ufffd"
# Tried in turn, unless a byte order mark tells. Latin-1 stands for Windows-1252 with one of its five unassigned bytes.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
_SAMPLE = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")  # in text copied from a terminal browser
# UTF-8 that was taken for Windows-1252 or Latin-1: how a quotation mark or dash starts, the same taken so twice, ⌀,
# and a byte order mark.
_GARBLED = re.compile("â€|â\x80|Ã¢|âŒ€|ï»¿")
# The start of a UTF-8 character at the end of a cut-off file, which would make all of it pass for Windows-1252.
_CUT_CHARACTER = re.compile(rb"(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})\Z")
logging.getLogger("bs4").addHandler(logging.NullHandler())  # or it prints a warning for an empty file


def decode(data: bytes) -> str:
    """Text with plain line feeds. Refuses an empty or binary file."""
    from bs4 import UnicodeDammit  # slow to import

    cut = _CUT_CHARACTER.search(data, max(len(data) - 3, 0))
    text = UnicodeDammit(data[: cut.start()] if cut else data, user_encodings=_ENCODINGS).unicode_markup or ""
    text += REPLACEMENT if cut else ""
    if not _is_text(text):
        raise Refusal("binary", "is a binary file, or UTF-16 with no byte order mark; save it as HTML or text in UTF-8")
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
