"""The dataset's record types: the one source of the JSON Schemas and of what `warsheet.load` returns."""
