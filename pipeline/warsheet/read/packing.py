"""A file's bytes as a stream, unpacked on the way and held to the limits."""

import io
import sys
import zlib
from collections.abc import Callable
from typing import IO, Any

from warsheet.diagnostics import Refusal
from warsheet.read import limits

_PACKED_CHUNK = 1 << 15  # small, as what follows the end of each of a WARC's members is copied
CHUNK = 1 << 18
CUT_OFF = "stops before its end"

Decompressor = tuple[Any, type[Exception]]  # and the error that it raises


def _gzip() -> Decompressor:
    return zlib.decompressobj(zlib.MAX_WBITS | 16), zlib.error


def _bzip2() -> Decompressor:
    import bz2

    return bz2.BZ2Decompressor(), OSError


def _xz() -> Decompressor:
    import lzma

    return lzma.LZMADecompressor(), lzma.LZMAError


def _zstd(dictionary: bytes = b"") -> Decompressor:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor(zstd.ZstdDict(dictionary) if dictionary else None), zstd.ZstdError
    except (ValueError, zstd.ZstdError) as error:
        raise _bad_dictionary(error) from error


def _bad_dictionary(error: Exception) -> Refusal:
    return Refusal("unreadable", f"has a damaged zstd dictionary ({error})")


_ZSTD = b"\x28\xb5\x2f\xfd"
_PACKINGS: dict[bytes, Callable[[], Decompressor]] = {
    b"\x1f\x8b\x08": _gzip,
    b"BZh": _bzip2,
    b"\xfd7zXZ\x00": _xz,
    _ZSTD: _zstd,
}
# A zstd file can also start with a frame that holds no data. In a `.warc.zst` it holds the others' dictionary.
_SKIPPABLE_FRAMES = tuple(bytes([first]) + b"\x2a\x4d\x18" for first in range(0x50, 0x60))
_DICTIONARY_FRAME = b"\x5d\x2a\x4d\x18"
_FRAME_HEADER = 8  # its mark, then its length
PACKED = (*_PACKINGS, *_SKIPPABLE_FRAMES)
SUFFIXES = (".gz", ".bz2", ".xz", ".zst")


class Unpacked(io.RawIOBase):
    """A source's unpacked bytes. Damage ends them and is noted in `damage`; `resume` goes on with the next member.

    The standard library's files cannot go on after a damaged member, and a WARC has a member for each record.
    """

    def __init__(self, source: IO[bytes]) -> None:
        self.damage: str | None = None
        self._source = source
        self._waiting = source.read(_PACKED_CHUNK)
        start = _ZSTD if self._waiting.startswith(_SKIPPABLE_FRAMES) else self._waiting
        self._magic = next((magic for magic in _PACKINGS if start.startswith(magic)), None)
        self._dictionary = b""
        self._member: Decompressor | None = None
        self.taken = len(self._waiting)  # bytes of the source
        self._given = self._records = 0
        self.allow(limits.FILE_BYTES)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unpack(len(buffer)) if self._magic else self._copy(len(buffer))
        self._given += len(data)
        if self._given > self._ceiling:
            raise limits.exceeded(*self._allowed)
        limits.check_packing(self.taken, self._given, self._records)
        buffer[: len(data)] = data
        return len(data)

    def allow(self, size: int, unread: int = 0, what: str = "bytes in one document") -> None:
        """Let about `size` bytes be read after the `unread` ones. This stops an endless record in any reader."""
        self._allowed, self._ceiling = (size, what), self._given + unread + size + 2 * CHUNK

    def count_record(self) -> None:
        self._records += 1
        if self._records > limits.MANY_RECORDS:
            limits.check_packing(self.taken, self._given, self._records)

    def resume(self) -> bool:
        """Go to the next member after a damaged one, if there is any."""
        assert self._magic
        self.damage, self._member, self._waiting = None, None, self._waiting[1:]
        while (start := self._waiting.find(self._magic)) < 0:
            if not (more := self._take(_PACKED_CHUNK)):
                return False
            self._waiting = self._waiting[-len(self._magic) :] + more
        self._waiting = self._waiting[start:]
        return True

    def _take(self, size: int) -> bytes:
        data = self._source.read(size)
        self.taken += len(data)
        return data

    def _copy(self, size: int) -> bytes:
        data, self._waiting = self._waiting[:size], self._waiting[size:]
        return data or self._take(size)

    def _unpack(self, size: int) -> bytes:
        while not self.damage and (self._member or self._start_member()):
            assert self._member
            decompressor, failure = self._member
            try:
                data: bytes = decompressor.decompress(self._waiting, size)
            except failure as error:
                self.damage = f"cannot be unpacked ({error})"
                break
            # zlib hands back the input that it has not used; the others keep it.
            self._waiting = getattr(decompressor, "unconsumed_tail", b"")
            if decompressor.eof:
                self._waiting, self._member = decompressor.unused_data, None
            elif not data and not self._waiting:
                self._waiting = self._take(_PACKED_CHUNK)
                self.damage = None if self._waiting else CUT_OFF
            if data:
                return data
        return b""

    def _start_member(self) -> bool:
        assert self._magic
        while not (start := self._waiting.lstrip(b"\0")):  # a tape's padding
            self._waiting = self._take(_PACKED_CHUNK)
            if not self._waiting:
                return False
        self._waiting = start
        if start.startswith(_DICTIONARY_FRAME):
            self._read_dictionary()
        self._member = _zstd(self._dictionary) if self._magic == _ZSTD else _PACKINGS[self._magic]()
        return True

    def _read_dictionary(self) -> None:
        """Take the dictionary from the frame that comes next. The frame stays, for the decompressor to skip."""
        end = _FRAME_HEADER + int.from_bytes(self._waiting[len(_DICTIONARY_FRAME) : _FRAME_HEADER], "little")
        limits.check(end, limits.DICTIONARY_BYTES, "bytes in its zstd dictionary")
        self._waiting += self._take(max(end - len(self._waiting), 0))
        self._dictionary = self._waiting[_FRAME_HEADER:end]
        if self._dictionary.startswith(_ZSTD):
            decompressor, failure = _zstd()
            try:
                self._dictionary = decompressor.decompress(self._dictionary, limits.DICTIONARY_BYTES)
            except failure as error:
                raise _bad_dictionary(error) from error


class Stream(io.BufferedReader):
    raw: Unpacked

    def __init__(self, source: IO[bytes]) -> None:
        super().__init__(Unpacked(source), CHUNK)

    def read_whole(self) -> bytes:
        """All the bytes, as one document. Refuses them if they are damaged or too many."""
        data = b"".join(iter(lambda: self.read1(CHUNK), b""))
        limits.check(len(data), limits.FILE_BYTES, "bytes")
        if self.raw.damage:
            raise Refusal("unreadable", self.raw.damage)
        return data
