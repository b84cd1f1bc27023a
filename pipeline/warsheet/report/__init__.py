"""A static site for reviewing a dataset."""

from pathlib import Path

from warsheet.builder.opening import open_dataset
from warsheet.report.folder import publish
from warsheet.report.pages import render_site
from warsheet.show.library import Library


def write_report(directory: Path, output: Path, jobs: int) -> int:
    """Write the site of the dataset in `directory`, and return the number of its pages."""
    files = render_site(Library(open_dataset(directory)), jobs)
    publish(output, files)
    return sum(name.endswith(".html") for name in files)
