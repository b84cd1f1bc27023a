"""A field's value in a few words, for messages, diffs and `explain`."""

from typing import Any

from warsheet.dataset.comparison import gist
from warsheet.model.base import Json
from warsheet.model.fields import roles_of
from warsheet.names import shorten

_LONGEST = 160
_CONTEXT = 30
_UNSHOWN = frozenset({"url", "kind", "value", "section", "flavour", "status"})


def describe(value: Any) -> str:
    if value is None:
        return "null"
    if isinstance(value, list):
        return "; ".join(map(describe, value)) or "none"
    if isinstance(value, dict):
        return _describe_part(value)
    return " ".join(str(value).split()) if not isinstance(value, bool) else str(value).lower()


def price_label(price: Json) -> str:
    copies = price["copies"]
    notes = [note for note in (price["composition"], price["condition"]) if note and note not in price["text"]]
    if copies:
        first, last = copies["first"], copies["last"]
        notes.append(f"copy {first}" if first == last else f"copies {first}-{last}" if last else f"from copy {first}")
    return ", ".join(filter(None, [price["text"], *notes]))


def _describe_part(part: Json) -> str:
    if "cost" in part and "copies" in part:
        return f"{price_label(part)}: {part['cost']}"
    roles = roles_of(part)
    if part.get("text") and (roles.is_printed or part.keys().isdisjoint({"kind", "role"})):
        return describe(part["text"])
    unshown = _UNSHOWN | roles.derived
    part = {"name": part.get("name")} | part
    shown = (describe(entry) for key, entry in part.items() if key not in unshown and entry not in (None, [], False))
    return " ".join(shown)


def contrast(one: Any, other: Any) -> tuple[str, str]:
    """Two values without what they share, so that the difference is within the first words of each."""
    if isinstance(one, list) and isinstance(other, list):
        ours, theirs = set(map(gist, one)), set(map(gist, other))
        if ours != theirs:
            one, other = [e for e in one if gist(e) not in theirs], [e for e in other if gist(e) not in ours]
    texts = describe(one), describe(other)
    if max(map(len, texts)) > _LONGEST:
        pairs = enumerate(zip(texts[0].lower(), texts[1].lower(), strict=False))
        shared = next((n for n, (mine, theirs_) in pairs if mine != theirs_), min(map(len, texts)))
        start = texts[0].rfind(" ", 0, max(0, shared - _CONTEXT)) + 1
        texts = "…" * bool(start) + texts[0][start:], "…" * bool(start) + texts[1][start:]
    return shorten(texts[0]), shorten(texts[1])
