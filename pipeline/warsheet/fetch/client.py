"""Ask one site for files, politely."""

import datetime
import time
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import NamedTuple

import httpx
from protego import Protego

from warsheet.diagnostics import WarsheetError
from warsheet.read.limits import MEGABYTE
from warsheet.version import __version__

_ROBOT = "warsheet"
USER_AGENT = f"{_ROBOT}/{__version__} (turns Wahapedia's pages and export into a JSON dataset)"
_TEMPORARY = frozenset({408, 429, 500, 502, 503, 504})
_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_ROBOTS_TXT = "/robots.txt"
_IF_REFUSED = "save the pages or the export with a browser and put them in the input folder, or give --base-url"
_IF_TOO_MANY = "wait an hour or more, then run the command again"


class RequestLimits(NamedTuple):
    """How often to ask, and when to give up. Times are in seconds."""

    interval: float = 1
    attempts: int = 4
    redirects: int = 5
    longest_wait: float = 300
    silence: float = 30
    longest_download: float = 600
    most_bytes: int = 50 * MEGABYTE
    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def is_delimited(self) -> bool:
        """Whether a lost connection would have been told from the end of the file."""
        return "content-length" in self.headers or "transfer-encoding" in self.headers


class Failure(WarsheetError):
    """One file cannot be had; others may."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Disallowed(Failure):
    """robots.txt forbids this file."""


class StopFetching(WarsheetError):
    """Nothing more may be asked of the site."""


def http_date(text: str) -> datetime.datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)


def _retry_after(headers: httpx.Headers) -> float:
    text = headers.get("retry-after", "").strip()
    if text.isdecimal():
        return float(text)
    # Measured against the server's own clock, which ours need not agree with.
    until, now = http_date(text), http_date(headers.get("date", "")) or datetime.datetime.now(datetime.UTC)
    return (until - now).total_seconds() if until else 0


def _origin(url: httpx.URL) -> tuple[str, bytes, int | None]:
    return url.scheme, url.raw_host, url.port


def _answer(status: int) -> str:
    return f"the server answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip()


def open_session(limits: RequestLimits) -> httpx.Client:
    try:
        return httpx.Client(headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}, timeout=limits.silence)
    except (ImportError, ValueError, httpx.InvalidURL) as error:
        raise WarsheetError(f"the proxy that the environment names cannot be used: {error}") from error


class Site:
    """A site, its robots.txt and the time at which it may next be asked."""

    def __init__(self, session: httpx.Client, root: httpx.URL, limits: RequestLimits) -> None:
        self._session, self._root, self._limits = session, root, limits
        self._interval = limits.interval
        self._not_before = limits.now()
        self._robots: Protego | None = None

    def address(self, path: str) -> str:
        """A path's full address, without the password that a mirror's may hold."""
        return str(self._root.copy_with(userinfo=b"").join(path))

    def get(self, path: str, conditions: Mapping[str, str]) -> Reply:
        """A whole file, or 304 if `conditions` allow it. Raises `Failure` or `StopFetching`."""
        if self._robots is None:
            self._robots = self._read_robots()
        reply = self._follow(self._root.join(path), conditions)
        if reply.status == HTTPStatus.OK or (reply.status == HTTPStatus.NOT_MODIFIED and conditions):
            return reply
        if reply.status == HTTPStatus.FORBIDDEN:
            raise StopFetching(f"{_answer(reply.status)}, so the run stops; {_IF_REFUSED}")
        raise Failure(_answer(reply.status), reply.status)

    def _read_robots(self) -> Protego:
        """As in RFC 9309: no file allows everything, and one that cannot be reached allows nothing."""
        try:
            reply = self._follow(self._root.join(_ROBOTS_TXT), {})
            if reply.status // 100 not in (2, 4):
                raise Failure(_answer(reply.status))
        except Failure as failure:
            raise StopFetching(
                f"{self.address(_ROBOTS_TXT)} cannot be read, so nothing is fetched: {failure}"
            ) from failure
        robots = Protego.parse(reply.body.decode("utf-8-sig", errors="replace"))
        self._interval = max(self._interval, robots.crawl_delay(_ROBOT) or 0)
        self._delay_next_request(self._interval)
        return robots

    def _follow(self, url: httpx.URL, conditions: Mapping[str, str]) -> Reply:
        """Only robots.txt itself, which is asked for before there are rules, may lead to another site (RFC 9309)."""
        for _ in range(self._limits.redirects + 1):
            if self._robots is not None and not self._robots.can_fetch(str(url), _ROBOT):
                raise Disallowed(f"robots.txt forbids {url.raw_path.decode()}")
            reply = self._ask_with_retries(url, conditions)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                return reply
            url = url.join(reply.headers["location"])
            may_leave = self._robots is None and url.scheme in ("http", "https")
            if _origin(url) != _origin(self._root) and not may_leave:
                raise Failure(f"the server redirects to another site, {url.scheme}://{url.netloc.decode()}")
        raise Failure(f"the server redirects more than {self._limits.redirects} times")

    def _ask_with_retries(self, url: httpx.URL, conditions: Mapping[str, str]) -> Reply:
        problem, status = "", None
        for attempt in range(self._limits.attempts):
            try:
                reply = self._ask(url, conditions)
                if reply.status not in _TEMPORARY:
                    return reply
                problem, status = _answer(reply.status), reply.status
                self._delay_next_request(_retry_after(reply.headers))
            except httpx.RequestError as error:
                problem, status = f"the transfer failed: {str(error) or type(error).__name__}", None
            except (httpx.InvalidURL, UnicodeError) as error:
                raise Failure(f"the server's answer is malformed: {error}") from error
            self._delay_next_request(self._limits.interval * 2**attempt)
        problem += f" (tried {self._limits.attempts} times)"
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            raise StopFetching(f"{problem}, so the run stops; {_IF_TOO_MANY}")
        raise Failure(problem)

    def _delay_next_request(self, seconds: float) -> None:
        self._not_before = max(self._not_before, self._limits.now() + seconds)

    def _ask(self, url: httpx.URL, conditions: Mapping[str, str]) -> Reply:
        wait = self._not_before - self._limits.now()
        if wait > self._limits.longest_wait:
            raise StopFetching(f"the server asks for a pause of {wait:,.0f} seconds; try again later")
        if wait > 0:
            self._limits.sleep(wait)
        try:
            with self._session.stream("GET", url, headers=conditions) as response:
                body = self._read(response) if response.is_success else b""
                return Reply(response.status_code, response.headers, body)
        finally:
            self._delay_next_request(self._interval)

    def _read(self, response: httpx.Response) -> bytes:
        """The body, within the limits of time and of unpacked size."""
        body, deadline = bytearray(), self._limits.now() + self._limits.longest_download
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > self._limits.most_bytes:
                raise Failure(f"has more than {self._limits.most_bytes:,} bytes, which is the limit")
            if self._limits.now() > deadline:
                raise Failure(f"takes more than {self._limits.longest_download:.0f} seconds, which is the limit")
        return bytes(body)
