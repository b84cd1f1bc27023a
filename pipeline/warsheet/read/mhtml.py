"""A browser's single-file save: the page with its pictures, in the form of a mail."""

import re

from warsheet.diagnostics import Refusal
from warsheet.read.address import own_path
from warsheet.read.dates import capture_date, read_date
from warsheet.read.kinds import HEAD

_START = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}?content-type: *multipart/related", re.IGNORECASE)


def is_mhtml(data: bytes) -> bool:
    return bool(_START.match(data, 0, HEAD))


def read_mhtml(data: bytes) -> tuple[bytes, str | None, str | None]:
    """The page, its address and the date of the save."""
    from email import message_from_bytes  # slow to import

    message = message_from_bytes(data)
    page = next((part for part in message.walk() if part.get_content_type() == "text/html"), None)
    html = page.get_payload(decode=True) if page else None
    if page is None or not isinstance(html, bytes):
        raise Refusal("unreadable", "is a single-file save with no page in it; save the page again")
    address = "".join(str(page.get("Content-Location") or message.get("Snapshot-Content-Location", "")).split())
    return html, None if own_path(address) is None else address, read_date(capture_date(address, message.get("Date")))
