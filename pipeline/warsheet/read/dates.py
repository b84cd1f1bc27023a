"""The date of a crawl's record, in the form by which sources are ranked."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime

from warsheet.read.address import wayback_stamp

_COMPACT = re.compile(r"(\d{8})(\d{6})")  # as in the Wayback Machine's addresses
_EPOCH = re.compile(r"(\d{10})(?:\d{3}){0,3}(?:\.\d+)?")  # in seconds, or down to nanoseconds


def capture_date(address: str | None, fetched: object) -> object:
    """When the site served a page that was fetched at this date. For the Wayback Machine, only its address tells.

    A shorter stamp, such as /web/2023/, asks for the nearest capture, and so gives no date.
    """
    stamp = wayback_stamp(address or "")
    if stamp is None:
        return fetched
    return stamp if _COMPACT.fullmatch(stamp) else None


def read_date(value: object) -> str | None:
    """A date in ISO 8601, HTTP's form or Unix time. None for any other, since 01/02/2026 has two readings."""
    if value is None:
        return None
    if type(value) is date:
        return value.isoformat()
    text = str(value).strip().replace("/", "-")
    with suppress(ValueError):
        return date.fromisoformat(text).isoformat()
    with suppress(ValueError, OverflowError):
        moment = _moment(text)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).replace(tzinfo=None).isoformat(" ", "seconds")
    return None


def _moment(text: str) -> datetime:
    if epoch := _EPOCH.fullmatch(text):
        return datetime.fromtimestamp(int(epoch[1]), UTC)
    if "," in text:
        from email.utils import parsedate_to_datetime  # slow to import

        return parsedate_to_datetime(text)
    return datetime.fromisoformat(_COMPACT.sub(r"\1T\2", text))
