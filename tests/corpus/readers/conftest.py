from dataclasses import dataclass

import pytest

from wvexplorer.base.progress import Progress
from wvexplorer.corpus.document import Account
from wvexplorer.corpus.importing.read_options import ReadOptions
from wvexplorer.corpus.importing.sources import read_documents


@dataclass
class Read:
    name: str
    lines: list
    sentences: list
    metadata: dict


class Reader:
    """Writes files below one folder, and reads them as documents that are used up in turn."""

    def __init__(self, folder, **options):
        self.folder, self.options = folder, options

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def lazily(self, *paths, keep_lines=False, **options):
        self.account, self.progress = Account(), Progress()
        return read_documents(
            paths, ReadOptions(**self.options | options), self.account, self.progress, keep_lines=keep_lines
        )

    def all(self, *paths, **options):
        return [
            Read(
                each.name, list(filter(None, "".join(each.text).split("\n"))), list(each.sentences or ()), each.metadata
            )
            for each in self.lazily(*paths, **options)
        ]

    def file(self, name, content, **options):
        return self.all(self.write(name, content), **options)

    def lines(self, name, content, **options):
        return [line for document in self.file(name, content, **options) for line in document.lines]


@pytest.fixture
def read(tmp_path):
    (tmp_path / "texts").mkdir()
    return Reader(tmp_path / "texts")


@pytest.fixture(scope="module")
def reused(tmp_path_factory):
    """For property tests, whose examples share a fixture and need not look like running text."""
    return Reader(tmp_path_factory.mktemp("texts"), if_not_text="keep")
