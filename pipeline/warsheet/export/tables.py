"""The tables of the SQLite and CSV exports. Games share them; a column that a game lacks is null.

A new column goes last in its table, as some programs read a row by position.
"""

from collections.abc import Iterator

from warsheet.export.columns import Column, Table, at, fields, link, listed, pairs, part, values
from warsheet.model.base import Json

_UNIT = link("unit_id", "units", "parent")
_REGIMENT = link("regiment_id", "regiments", "parent")
_DETACHMENT = link("detachment_id", "detachments", "detachment")
_FORMATION = link("formation_id", "formations", "formation")
_RULE = link("rule_id", "rules", "rule")
_OWNED = (*fields("string", "id game"), link("faction_id", "factions", "faction_id"))
_RECORD = (*_OWNED, *fields("string", "name"))
_ORIGIN = (*fields("string", "flavour wahapedia_id url"), *fields("boolean", "lossy unlisted"))
_BOOK = fields("string", "book=book.name book.kind book.version")
_UNIT_LISTS = ("models", "weapons", "abilities", "composition", "loadouts", "options", "points", "keywords",
               "faction_keywords", "base_sizes", "stratagems", "enhancements", "detachment_rules", "drones",
               "weapon_options")  # fmt: skip
_PRINTED_COST = fields("string", "cost_value_text=cost.value.text")
_COVERED = fields("boolean", "effects_cover_text")


def _box(prefix: str = "") -> tuple[Column, ...]:
    """The parts of an Age of Sigmar ability."""
    return (
        Column("timing_text", "string", at(f"{prefix}timing.text")),
        Column("timing", "object", at(f"{prefix}timing")),
        Column("cost_kind", "string", at(f"{prefix}cost.kind")),
        Column("cost_value", "integer", at(f"{prefix}cost.value.number")),
        *(Column(name, "string", at(prefix + name)) for name in ("used_by", "declare", "effect")),
        Column("keywords", "array", at(f"{prefix}keywords")),
    )


def _effects(name: str, parent: Column) -> Table:
    """The table of what an ability, stratagem, enhancement or rule does."""
    columns = (
        *fields("string", "kind status roll reroll characteristic change"),
        *values("value", rolled=True),
        *fields("string", "core_ability who attacks attack_kind duration"),
        *fields("object", "weapon_ability keywords"),
        *fields("array", "weapons conditions"),
        *fields("integer", "text_start=start text_end=end"),
    )
    return part(f"{name}_effects", f"What each {name.replace('_', ' ')} does.", parent, listed("effects"), *columns)


def _unknown(unit: Json) -> list[str]:
    """A table without rows cannot tell "none" from "not known"."""
    return [name for name in _UNIT_LISTS if name in unit and unit[name] is None]


def _keywords(unit: Json) -> Iterator[Json]:
    conditional = unit.get("conditional_keywords")
    for field in ("keywords", "faction_keywords"):
        for keyword in unit[field] or ():
            is_conditional = None if conditional is None else keyword in conditional
            yield {"keyword": keyword, "is_faction": field != "keywords", "is_conditional": is_conditional}


def _attachments(unit: Json) -> Iterator[Json]:
    for relation, path in (("joins", "leader.units"), ("led_by", "led_by"), ("supported_by", "supported_by")):
        for other in listed(path)(unit):
            yield {"relation": relation, "name": other["name"], "other": other["id"]}


def _regiment_units(regiment: Json) -> Iterator[Json]:
    """A part's `id` is its own row's, so the warscroll's needs another name."""
    return (line | {"unit": line["id"]} for line in regiment["units"] or ())


# fmt: off
TABLES = (
    Table("about", "The attribution, the dataset's format, and whether it holds rules text.",
          fields("string", "name value"), key=("name",)),
    Table("factions", "The factions of each game.", (
        *fields("string", "id game slug name"), *fields("boolean", "army"))),
    Table("detachments", "40k detachments.", (
        *_RECORD, *fields("string", "mode force_disposition"), *fields("integer", "detachment_points"),
        *fields("array", "chapter_points"), *_ORIGIN,
        *fields("string", "chapter"), *fields("array", "force_dispositions exclusive_tags"))),
    Table("formations", "Battle formations, Armies of Renown and Spearheads.", (
        *_RECORD, *fields("string", "kind text"), *fields("integer", "cost"), *_ORIGIN)),
    Table("lores", "Spell, prayer and manifestation lores.", (
        *_RECORD, _FORMATION, *fields("string", "kind text"), *fields("integer", "cost"), *_ORIGIN)),
    Table("rules", "Core, army and detachment rules, and Age of Sigmar abilities of no unit.", (
        *_RECORD, _DETACHMENT, _FORMATION, link("lore_id", "lores", "lore"), *fields("string", "kind number text"),
        *_box(), *fields("boolean", "example"), *_ORIGIN, *_PRINTED_COST, *_COVERED,
        *fields("array", "army_restrictions"))),
    _effects("rule", link("rule_id", "rules", "parent")),
    Table("enhancements", "Enhancements.", (
        *_RECORD, _DETACHMENT, _FORMATION, *fields("integer", "cost"),
        *fields("string", "text category table_name=table bearer attachment"), *fields("object", "bearer_keywords"),
        *fields("boolean", "upgrade"), *_box("ability."), *_ORIGIN,
        *fields("string", "cost_value_text=ability.cost.value.text"), *fields("integer", "limit_per_army"),
        *fields("array", "weapons"), *_COVERED, *fields("array", "army_restrictions"))),
    _effects("enhancement", link("enhancement_id", "enhancements", "parent")),
    Table("stratagems", "40k stratagems.", (
        *_RECORD, _DETACHMENT, *fields("integer", "cost"),
        *fields("string", "number mode category when_text=when target effect restrictions timing.status"),
        *fields("object", "target_keywords"), *_ORIGIN, *_COVERED)),
    _effects("stratagem", link("stratagem_id", "stratagems", "parent")),
    part("stratagem_windows", "Each turn and phase in which a stratagem can be used.",
         link("stratagem_id", "stratagems", "parent"), listed("timing.windows"),
         *fields("string", "turn phase moment step trigger_text=trigger"), *fields("boolean", "of_turn")),
    Table("units", "Datasheets and warscrolls.", (
        *_RECORD, *fields("string", "role mode"), *_BOOK, *fields("boolean", "legends reinforceable"),
        *fields("integer", "unit_size damaged.minimum damaged.maximum transport.capacity"),
        *fields("string", "damaged.text transport.text leader.role leader.text composition_notes option_notes"),
        *fields("string", "description notes"), *fields("array", "model_keywords regiment_options base_sizes"),
        Column("unknown", "array", _unknown), *_ORIGIN,
        *fields("string", "chapter legends_from"), *fields("boolean", "ally enhanceable"),
        *fields("object", "transport.passengers"),
        *fields("array", "transport.bulky optional_keywords joins_as joins_heroes stat_line_links army_restrictions"))),
    part("models", "A unit's stat lines.", _UNIT, listed("models"), *fields("string", "name"),
         *values("move", rolled=True), *values("toughness save wounds leadership objective_control invulnerable_save"),
         *values("health control banishment ward discipline"),
         *fields("string", "invulnerable_save_condition base_size base_size_note"),
         *fields("object", "invulnerable_against")),
    part("weapons", "A unit's weapons.", _UNIT, listed("weapons"),
         *fields("string", "name kind"), *fields("boolean", "battle_damage")),
    part("profiles", "A weapon's lines of characteristics.", link("weapon_id", "weapons", "parent"),
         listed("profiles"), *fields("string", "name roll"), *values("range"),
         *values("attacks strength damage", rolled=True), *values("skill armour_penetration hit wound rend")),
    part("weapon_abilities", "The abilities in a profile.", link("profile_id", "profiles", "parent"),
         listed("abilities"), *fields("string", "name text"), *values("value"),
         *fields("string", "condition=condition.text target effect characteristic"), *fields("integer", "bonus"),
         _RULE),
    part("abilities", "A unit's abilities.", _UNIT, listed("abilities"),
         *fields("string", "name kind text base_name section"), *values("value"), *fields("array", "tags"), _RULE,
         *_box(), *fields("string", "flavour"), *_PRINTED_COST, *_COVERED),
    _effects("ability", link("ability_id", "abilities", "parent")),
    part("keywords", "A unit's keywords and faction keywords.", _UNIT, _keywords,
         *fields("string", "keyword"), *fields("boolean", "is_faction is_conditional")),
    part("prices", "A unit's points costs.", _UNIT, listed("points"), *fields("string", "text kind"),
         *fields("integer", "models models_maximum cost copies.first copies.last"),
         *fields("string", "wargear condition composition status"), *fields("boolean", "allied"),
         *fields("array", "model_counts"), *fields("boolean", "disputed")),
    part("composition", "The lines of a unit's composition.", _UNIT, listed("composition"),
         *fields("string", "text status"), *fields("integer", "alternative unit_maximum"), *fields("array", "models")),
    part("loadouts", "What a unit's models carry by default.", _UNIT, listed("loadouts"),
         *fields("string", "text status"), *fields("array", "models items"), *fields("integer", "count"),
         *fields("boolean", "for_others=others additional in_battle"),
         *fields("integer", "per_models unit_minimum unit_maximum")),
    part("options", "A unit's wargear options.", _UNIT, listed("options"), *fields("string", "text status holder"),
         *fields("string", "limit.kind"),
         *fields("integer", "limit.count limit.per_models times picks_minimum picks_maximum"),
         *fields("boolean", "required for_others=others replaces_one_of no_duplicates"),
         *fields("array", "models limit.counted replaces choices conditions")),
    part("drones", "The drones that a unit has or may take.", _UNIT, listed("drones"),
         *fields("string", "name status"), _RULE, *fields("array", "weapons")),
    part("weapon_options", "How some of a warscroll's models are armed otherwise.", _UNIT, listed("weapon_options"),
         *fields("string", "text status"), *fields("boolean", "required champion"),
         *fields("integer", "models per_models"), *fields("array", "replaces choices")),
    part("regiment_slots", "Who may join a hero's regiment.", _UNIT, listed("regiment_slots"),
         *fields("string", "text status"), *fields("integer", "minimum maximum"), *fields("object", "keywords")),
    part("attachments", "The units that a unit joins, is led by or is supported by.", _UNIT, _attachments,
         *fields("string", "relation name"), link("other_unit_id", "units", "other")),
    pairs("unit_stratagems", "The stratagems listed for a unit.", _UNIT, "stratagems",
          link("stratagem_id", "stratagems", "value")),
    pairs("unit_enhancements", "The enhancements listed for a unit.", _UNIT, "enhancements",
          link("enhancement_id", "enhancements", "value")),
    pairs("unit_rules", "The detachment rules listed for a unit.", _UNIT, "detachment_rules",
          link("rule_id", "rules", "value")),
    # `factions` may name factions that the dataset lacks, so it cannot be a foreign key.
    Table("regiments", "Regiments of Renown.", (
        *_RECORD, *fields("integer", "cost"), *fields("array", "factions"), *_BOOK, *fields("string", "notes"),
        *_ORIGIN)),
    part("regiment_units", "What a regiment is made of.", _REGIMENT, _regiment_units,
         *fields("string", "text"), *fields("integer", "count copies unit_size"), *fields("string", "status"),
         link("unit_id", "units", "unit")),
    part("regiment_abilities", "A regiment's own abilities.", _REGIMENT, listed("abilities"),
         *fields("string", "name"), *_box(), *fields("string", "flavour"), *_PRINTED_COST, *_COVERED),
    _effects("regiment_ability", link("regiment_ability_id", "regiment_abilities", "parent")),
    Table("faqs", "Questions with their answers, and errata.", (
        *_RECORD, *fields("string", "kind heading question text"), *fields("array", "subjects"), *_ORIGIN)),
    Table("fragments", "Rules text whose name or place the source lost.", (
        *_OWNED, _DETACHMENT, *fields("string", "kind text flavour name"), *fields("integer", "cost"),
        *_box("ability."), *fields("string", "cost_value_text=ability.cost.value.text"))),
)
# fmt: on

# Why these fields reach no cell. A test changes every other field of the model, and expects some row to change.
WITHOUT_COLUMN = {
    "Value.dice": "the printed form beside it spells the roll out",
    "Link.url": "it is the `url` of the unit linked to",
    "TargetCondition.keywords": "`condition` spells them out",
    "TargetCondition.negated": "`condition` starts with `non-`",
    "Timing.turn": "it sums up the rows of `stratagem_windows`",
    "Timing.phases": "it sums up the rows of `stratagem_windows`",
    "Regiment.abilities AosAbility.kind": "it is always `unit`",
}
