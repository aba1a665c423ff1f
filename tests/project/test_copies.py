import pytest

from wvexplorer.base.errors import UserError
from wvexplorer.project.copies import keep_copies, usable_paths
from wvexplorer.project.project import Project


@pytest.fixture
def kept(tmp_path):
    """An unsaved project with a copy of a file that has since been deleted, and that file's path."""
    file, companion = tmp_path / "pairs.txt", tmp_path / "gold.txt"
    file.write_text("tea milk")
    companion.write_text("T")
    with Project.scratch() as project:
        keep_copies(project, "page", [file], lambda _: [companion])
        assert usable_paths(project, "page", [file]) == (file,)
        file.unlink()
        companion.unlink()
        keep_copies(project, "page", [file])
        yield project, file


def test_a_copy_stays_with_its_saved_project(kept, tmp_path):
    project, file = kept
    project.save_as(tmp_path / "Study")
    copy, never_kept = usable_paths(project, "page", [file, tmp_path / "other.txt"])
    project.close()
    assert tmp_path / "Study" in copy.parents and never_kept == tmp_path / "other.txt"
    assert (copy.name, copy.read_text(), copy.with_name("gold.txt").read_text()) == ("pairs.txt", "tea milk", "T")


def test_a_copy_goes_with_its_discarded_project(kept):
    project, file = kept
    (copy,) = usable_paths(project, "page", [file])
    assert copy.exists()
    project.discard()
    assert not copy.exists()


def test_a_copy_is_never_unpacked_outside_the_project(kept, tmp_path):
    project, file = kept
    try:
        (project.folder / "copies").symlink_to(tmp_path, target_is_directory=True)
    except OSError:
        pytest.skip("needs symbolic links")
    with pytest.raises(UserError, match="leads out"):
        usable_paths(project, "page", [file])
    assert not list(tmp_path.iterdir())
