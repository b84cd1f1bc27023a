"""The fields that a fragment has in every game."""

import hashlib
from typing import Any

from warsheet.model.drafts import FragmentDraft
from warsheet.names import fold
from warsheet.normalise.context import Context


def fragment_fields(draft: FragmentDraft, context: Context) -> dict[str, Any]:
    """The id is a hash of the words, so the same fragment in two documents is one record."""
    digest = hashlib.sha256(fold(f"{draft.name or ''} {draft.flavour} {draft.text}").encode()).hexdigest()[:10]
    return {
        "id": context.id("fragment", draft.detachment, digest),
        "kind": draft.kind,
        "detachment": context.id("detachment", draft.detachment) if draft.detachment else None,
        "text": draft.text,
        "flavour": draft.flavour,
        "name": draft.name,
        "cost": context.number(draft.cost, "the cost"),
    }
