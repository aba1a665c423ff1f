import csv
import io
from dataclasses import dataclass

import pytest

from tests.toy import toy_texts
from wvexplorer.cli.main import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture
def cli(capsys):
    """Run a command in this process. With `--format csv`, `rows` is its table."""

    def run(*words):
        status = main([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def toy_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    lines = ["file,year,party"]
    for number, (name, text) in enumerate(toy_texts().items()):
        (folder / f"{name}.txt").write_text(text)
        lines.append(f"{name}.txt,{1900 + number},{('Left', 'Right')[number % 2]}")
    (folder / "metadata.csv").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="session")
def toy_file(toy_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "toy.wvx"
    toy_model.save(path)
    return path
