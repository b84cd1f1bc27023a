"""Each field says on the model what it is for."""

import pytest

from warsheet.model.fields import PART_TYPES, RECORD_TYPES, id_fields, roles_of, roles_of_type
from warsheet.model.roles import WITHHELD, LabelIf, NoneBeside, ReadFrom, Role, fields_with, marks_of, terms_of

TYPES = sorted(RECORD_TYPES | PART_TYPES, key=lambda model: model.__name__)


def each(types):
    return pytest.mark.parametrize("model", types, ids=lambda model: model.__name__)


@each(TYPES)
def test_every_text_field_says_whether_it_may_be_published(model):
    texts = {name for name, terms in terms_of(model).items() if str in terms}
    labels, withheld = fields_with(model, Role.LABEL), fields_with(model, *WITHHELD)
    assert texts - labels - withheld == set(), "annotate it with Label, RulesText, Note, Flavour, Clause or Qualifier"
    assert labels & withheld == set()


@each(TYPES)
def test_every_field_that_the_schema_calls_an_id_is_known_as_one(model):
    """`validate` finds a record's references this way."""
    fields = model.model_json_schema()["properties"]
    assert set(id_fields(model)) == {name for name, field in fields.items() if "(/[a-z0-9-]+){3,}" in str(field)}


@each(TYPES)
def test_a_mark_names_a_field_beside_it(model):
    named = {mark.field for kind in (ReadFrom, NoneBeside, LabelIf) for mark in marks_of(model, kind).values()}
    assert named <= model.model_fields.keys()


@each(TYPES)
def test_the_names_of_a_parts_fields_tell_their_roles(model):
    """Parts are compared as plain JSON, so two types with the same fields must agree on what those are for."""
    assert roles_of(dict.fromkeys(model.model_fields)) == roles_of_type(model)


def test_which_parts_are_compared_by_their_text_alone():
    """A new field must not put a price or an ability among them, or sources could disagree unseen."""
    assert {model.__name__ for model in TYPES if roles_of_type(model).is_printed} == {
        *("Value", "WeaponAbility", "AosWeaponAbility", "TargetCondition", "AosTiming", "Transport"),
        *("CompositionLine", "Loadout", "Option", "RegimentSlot", "RegimentUnit", "WeaponOption", "Restriction"),
    }
