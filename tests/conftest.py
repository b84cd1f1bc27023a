import os

import pytest
from benchmarks.corpus import find_corpus
from hypothesis import HealthCheck, settings

from tests.support import RAW, build

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests neither read nor fill the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARSHEET_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def corpus():
    folder = find_corpus()
    if folder is None:
        (pytest.fail if os.environ.get("WARSHEET_TEST_ALL") else pytest.skip)("the corpus of real pages is absent")
    return folder


@pytest.fixture(scope="session")
def samples(tmp_path_factory, private_cache):
    """The dataset of raw/. Copy it before changing it."""
    return build(tmp_path_factory.mktemp("samples") / "output", RAW)


@pytest.fixture(scope="session")
def export_dataset(corpus, tmp_path_factory, private_cache):
    """A function from the name of one of the corpus's exports to its dataset, each built once."""
    built = {}

    def dataset(name):
        if name not in built:
            built[name] = build(tmp_path_factory.mktemp(name) / "output", corpus / "exports" / name)
        return built[name]

    return dataset
