"""Sentences about mustering an army, as data: allies, limits, the Warlord, and who shares a unit."""
