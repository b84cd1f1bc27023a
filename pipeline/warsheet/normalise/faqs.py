"""A question or an erratum as a record, in either game."""

import hashlib

from warsheet.model.base import Faq
from warsheet.model.drafts import FaqDraft
from warsheet.names import fold
from warsheet.normalise.context import Context


def add_faq(draft: FaqDraft, context: Context) -> None:
    """A question keeps its id when its answer changes. Several errata can have one heading, so their text counts."""
    words = draft.question if draft.kind == "question" else f"{draft.question} {draft.text}"
    faq = Faq(
        id=context.id("faq", hashlib.sha256(fold(words or "").encode()).hexdigest()[:10], core=draft.is_core),
        name="FAQ" if draft.kind == "question" else "Errata",
        lossy=context.lossy,
        kind=draft.kind,
        heading=draft.heading,
        question=draft.question,
        text=draft.text,
    )
    context.add("faqs", faq)
