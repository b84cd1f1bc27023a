"""From bytes to text, whatever saved them."""

import codecs
import re

from warsheet.diagnostics import Refusal

REPLACEMENT = "\ufffd"
_SAMPLE = 4096
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")  # in text copied from a terminal browser
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# UTF-8 that an editor opened as Windows-1252 and saved again: an apostrophe reads "â€™".
_AS_BYTE = {bytes([byte]).decode("cp1252", "ignore") or chr(byte): byte for byte in range(0x80, 0x100)}
_TRAIL = "".join(character for character, byte in _AS_BYTE.items() if byte < 0xC0)
_MANGLED_SIGN = re.compile(f"â[{_TRAIL}]{{2}}")  # a quotation mark, a dash or ⌀
_MOJIBAKE = re.compile(f"[Â-ß][{_TRAIL}]|[à-ï][{_TRAIL}]{{2}}")


def decode(data: bytes) -> str:
    """Text with plain line feeds. Refuses an empty or binary file."""
    text = _decode(data).removeprefix("\ufeff")
    sample = text[:_SAMPLE]
    if not text or text.isspace():
        raise Refusal("empty", "is empty")
    if sample.startswith("%PDF") or len(_CONTROL.findall(sample)) * 100 > len(sample):
        raise Refusal("binary", "is a binary file, not a saved page or text")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if "â" in text and _MANGLED_SIGN.search(text):
        text = _MOJIBAKE.sub(_unmangle, text).removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _unmangle(found: re.Match[str]) -> str:
    return bytes(_AS_BYTE[character] for character in found[0]).decode(errors="replace")


def _decode(data: bytes) -> str:
    head = data[:_SAMPLE]
    if head.startswith(_WIDE_MARKS):
        return _dammit(data, [])
    if head.count(0) * 3 > len(head):
        order = "le" if head[1::2].count(0) > head[::2].count(0) else "be"
        return data.decode(f"utf-16-{order}", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        text = data.decode(errors="replace")
    # A few bad bytes, as where a download stopped inside a character, do not make a file Windows-1252.
    bad = text.count(REPLACEMENT)
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return text if good > bad else _dammit(data, ["windows-1252", "latin-1"])


def _dammit(data: bytes, encodings: list[str]) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import, and most files are UTF-8

    return UnicodeDammit(data, known_definite_encodings=encodings).unicode_markup or ""
