"""What `warsheet search` finds."""

from pydantic import Field

from warsheet.model.base import Id, Part


class Hit(Part):
    """A record that answers a query."""

    id: Id = Field(description="Its id, which `warsheet show` takes.")
    name: str | None = Field(description="Its name; null for a fragment that lost it.")
    kind: str = Field(description="The third step of its id: `unit`, `stratagem`, `rule` and so on.")
    game: str = Field(description="Its game's id.")
    faction: str | None = Field(description="Its faction's name; null for a core record.")
    owner: str | None = Field(description="The name of its detachment, formation or lore.")
    snippet: str = Field(description="Up to 200 characters of it, as plain text on one line; empty if it has no text.")
