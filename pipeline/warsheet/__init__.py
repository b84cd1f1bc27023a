"""Turn saved Wahapedia pages into one validated JSON dataset, and read such a dataset.

The public API is `load`, the `Dataset` that it returns, `WarsheetError` and the record types in `warsheet.model`.
"""

from warsheet.version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from warsheet.dataset import Dataset, load
    from warsheet.diagnostics import WarsheetError
else:

    def __getattr__(name: str) -> object:
        """Imported on first use, so that `warsheet --help` need not wait for the model."""
        if name in __all__:
            from warsheet import dataset

            return getattr(dataset, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["Dataset", "WarsheetError", "__version__", "load"]
