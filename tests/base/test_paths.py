import os

import pytest

from wvexplorer.base.paths import cache_dir, data_dir


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize(("variable", "folder"), [("WVEXPLORER_HOME", data_dir), ("WVEXPLORER_CACHE", cache_dir)])
def test_other_users_cannot_read_what_is_kept(tmp_path, monkeypatch, variable, folder):
    monkeypatch.setenv(variable, str(tmp_path / "new/own"))
    made = folder("texts")
    assert made == tmp_path / "new/own/texts" and made.is_dir()
    assert made.parent.stat().st_mode & 0o077 == 0
