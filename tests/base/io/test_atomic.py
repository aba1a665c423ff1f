import os
import stat
import sys

import pytest

import wvexplorer as wv
from wvexplorer.base.io import atomic
from wvexplorer.base.io.export import write_table
from wvexplorer.base.table import Column, Table
from wvexplorer.figures.export import write

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")
TABLE = Table(Column("word", ["tea"]))


def export(path, model):
    if path.suffix in (".csv", ".xlsx"):
        write_table(TABLE, path)
    elif path.suffix == ".svg":
        write(b"<svg/>", path)
    else:
        model.save(path)


@posix
@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".svg", ".wvx", ".vec", ".bin", ".tsv"])
def test_an_export_keeps_permissions_and_links(tmp_path, toy_model, suffix):
    (tmp_path / "shared").mkdir()
    real, link = tmp_path / "shared" / "real", tmp_path / f"link{suffix}"
    real.write_bytes(b"old")
    real.chmod(0o640)
    os.utime(real, (0, 0))
    link.symlink_to("shared/real")
    export(link, toy_model)
    assert link.is_symlink()
    assert real.read_bytes() != b"old"
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    assert real.stat().st_mtime > 0
    assert os.listdir(real.parent) == ["real"]


@posix
def test_new_content_is_private_while_it_is_written(tmp_path):
    (tmp_path / "a").touch(0o600)
    with atomic.replacing(tmp_path / "a") as scratch:
        assert stat.S_IMODE(scratch.stat().st_mode) == 0o600


@posix
def test_a_link_that_is_not_trusted_is_itself_replaced(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "elsewhere")
    with atomic.replacing(tmp_path / "link", follow_links=False) as scratch:
        scratch.write_text("new")
    assert os.listdir(tmp_path) == ["link"]


@posix
def test_what_is_no_ordinary_file_or_is_read_only_stays(tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(wv.UserError, match="not an ordinary file"):
        write_table(TABLE, tmp_path / "pipe.csv")
    (tmp_path / "a.csv").write_text("old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # no mode stops the superuser
    with pytest.raises(wv.UserError, match="read-only"):
        write_table(TABLE, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "old"


@pytest.mark.parametrize("refusals", [3, 100])
def test_a_passing_lock_is_waited_for(tmp_path, monkeypatch, refusals):
    left, replace = iter(range(refusals)), os.replace

    def locked(source, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied", str(source))
        replace(source, target)

    monkeypatch.setattr(os, "replace", locked)
    monkeypatch.setattr(atomic.time, "sleep", lambda _: None)
    if refusals == 3:
        write_table(TABLE, tmp_path / "a.csv")
        assert os.listdir(tmp_path) == ["a.csv"]
    else:
        with pytest.raises(PermissionError, match=r"a\.csv"):
            write_table(TABLE, tmp_path / "a.csv")
        assert os.listdir(tmp_path) == []
