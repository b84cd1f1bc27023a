"""Each field says on the model what it is for."""

import pytest

from warsheet.model.fields import PART_TYPES, RECORD_TYPES, UNCOMPARED_IN_PARTS, id_fields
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


@each([model for model in TYPES if model in PART_TYPES and "status" not in model.model_fields])
def test_no_field_escapes_comparison_by_sharing_a_name(model):
    """Parts are compared as plain JSON, where only a field's name tells its role."""
    assert model.model_fields.keys() & UNCOMPARED_IN_PARTS <= fields_with(model, Role.DERIVED, Role.COSMETIC)
