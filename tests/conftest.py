"""Keeps the tests away from the user's own files and screen, and finds the optional outside data."""

import os
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = os.environ.get("WVEXPLORER_TEST_PLATFORM", "offscreen")
os.environ.setdefault("WVEXPLORER_CACHE", str(Path(tempfile.gettempdir(), "wvexplorer-test-cache")))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WVEXPLORER_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def unsynced(monkeypatch):
    """Waiting for the disk takes a tenth of a window's test, and shows nothing. Other processes still wait."""
    monkeypatch.setattr(os, "fsync", os.fstat)


def outside_folder(variable):
    return Path(os.environ.get(variable) or pytest.skip(f"{variable} is not set"))


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora and rating sets, which is not part of the project."""
    return outside_folder("WVEXPLORER_TEST_DATA")


@pytest.fixture(scope="session")
def big():
    """The folder of two pretrained models, which is not part of the project."""
    return outside_folder("WVEXPLORER_BIG_DATA")


@pytest.fixture(scope="session")
def sample():
    """The State of the Union corpus."""
    from wvexplorer.corpus.sample import load_sample

    return load_sample()


@pytest.fixture(scope="session")
def sample_model(sample):
    from wvexplorer import train

    return train(sample, dim=48, epochs=5, window=5, sample=1e-4, learning_rate=0.05)


@pytest.fixture(scope="session")
def toy():
    """A small corpus with three topics, and documents that have a year and a group."""
    from tests.toy import toy_corpus

    return toy_corpus()


@pytest.fixture(scope="session")
def toy_model(toy):
    from wvexplorer import train

    return train(toy, dim=24, epochs=5, window=4, sample=0)


@pytest.fixture(scope="session")
def toy_skipgram(toy):
    from wvexplorer import train

    return train(toy, "sgns", dim=24, epochs=5, window=4, sample=0)


@pytest.fixture(scope="session")
def roles(tmp_path_factory):
    """A small parsed corpus, in which some nouns are always subjects and the others objects."""
    from tests.parsed import planted_roles

    return planted_roles(tmp_path_factory.mktemp("roles"))


@pytest.fixture(scope="session")
def tagger():
    """The folder of spaCy's small English pipeline, which is not part of the project."""
    if not find_spec("spacy"):
        pytest.skip("needs the extra")
    return str(outside_folder("WVEXPLORER_TEST_TAGGER"))
