"""JSON Lines, a JSON array, or indented objects one after another: to a stream these are all the same."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from warsheet.diagnostics import Refusal
from warsheet.read import limits
from warsheet.read.crawls.fields import documents_in, has_content_field, no_content, record_in
from warsheet.read.crawls.record import CrawlEntry
from warsheet.read.packing import CHUNK, Stream

_BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")
# Within a string a quotation mark is escaped, and an object after a colon is a field's value.
_NEXT_OBJECT = re.compile(r'\{(?<!:\{)(?<!: \{)\s*"')
_LONGEST_START = 1000
_DECODE = json.JSONDecoder().raw_decode


def read_objects(stream: Stream) -> Iterator[CrawlEntry | None]:
    has_content = False
    for row in _Objects(stream):
        if isinstance(row, Refusal):
            has_content = True
            yield CrawlEntry(row)
            continue
        for document in documents_in(row):
            has_content = has_content or has_content_field(document)
            yield record_in(document)
    if not has_content and not stream.raw.damage:
        raise no_content()


class _Objects:
    """The objects in a stream, through a window of text that grows until it holds the next one whole."""

    def __init__(self, stream: Stream) -> None:
        is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        self._decoder = codecs.getincrementaldecoder("utf-16" if is_wide else "utf-8-sig")("replace")
        self._stream, self._text, self._at = stream, "", 0

    def __iter__(self) -> Iterator[dict[str, Any] | Refusal]:
        depth = 0  # of arrays
        while True:
            between = _BETWEEN.match(self._text, self._at)
            assert between
            depth += between[0].count("[") - between[0].count("]")
            self._at = between.end()
            if self._at < len(self._text):
                row = self._object()
                depth = depth if isinstance(row, dict) else 0  # the damage is told once
                yield row
            elif not self._read_more():
                break
        if depth > 0:
            yield Refusal("unreadable", "is missing: the array is not closed")

    def _object(self) -> dict[str, Any] | Refusal:
        while True:
            try:
                row, end = _DECODE(self._text, self._at)
            except json.JSONDecodeError as error:
                fault, why = error.pos, error.msg.removesuffix(" at").removesuffix(" starting")
            except (ValueError, RecursionError):
                return self._pass_over(Refusal("unreadable", "has a number or nesting beyond what is read"))
            else:
                if not isinstance(row, dict):
                    return self._pass_over(Refusal("unreadable", "is not a JSON object"))
                self._at = end
                return row
            if len(self._text) - self._at > limits.FILE_BYTES:
                return self._pass_over(limits.exceeded(limits.FILE_BYTES, "bytes"))
            # With no other object after the fault, the window may just be too short.
            if _NEXT_OBJECT.search(self._text, fault) or not self._read_more():
                return self._pass_over(Refusal("unreadable", f"is cut off or not valid JSON ({why})"))

    def _pass_over(self, refusal: Refusal) -> Refusal:
        """Go to the start of the next object."""
        self._stream.raw.allow(limits.ARCHIVE_BYTES)
        self._at += 1
        while not (following := _NEXT_OBJECT.search(self._text, self._at)):
            self._at = max(self._at, len(self._text) - _LONGEST_START)
            if not self._read_more():
                break
        self._at = following.start() if following else len(self._text)
        return refusal

    def _read_more(self) -> bool:
        """Doubles the window, so that a long object is read in linear time."""
        held = len(self._text) - self._at
        data = self._stream.read(max(CHUNK, min(held, limits.FILE_BYTES + 1 - held)))
        if data:
            self._text, self._at = self._text[self._at :] + self._decoder.decode(data), 0
        return bool(data)
