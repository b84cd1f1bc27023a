"""How the versions of a faction's book follow each other."""

import re

# Each kind of book replaced those before it. In other games, only versions of one kind of book are compared.
KINDS_IN_ORDER = {"wh40k-10e": (("Index", "Datasheet"), ("Codex", "Codex Supplement"), ("Faction Pack",))}
# "Legends: Orks" and "Orks (Warhammer Legends)" are parts of the book "Orks", and carry its version.
PART_OF_BOOK = re.compile(r"^(?:Legends|Imperial Armour): | \((?:Warhammer Legends|Forge World)\)$")
RENAMED_BOOKS = {"Agents of the Imperium": "Imperial Agents", "Heretic Astartes": "Chaos Space Marines"}
