import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness

from wvexplorer.analysis.chosen_words import chosen_rows
from wvexplorer.analysis.maps import projection
from wvexplorer.analysis.maps.pca import principal_components
from wvexplorer.analysis.maps.projection import MapOptions, map_rows, warm_up
from wvexplorer.base.compute import process
from wvexplorer.base.errors import Cancelled, UnknownWord, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.embedding import Embedding


@pytest.fixture(scope="module")
def model():
    """Six groups of words; word i is in group i % 6. The last has no data."""
    random = np.random.default_rng(0)
    vectors = random.normal(size=(6, 24))[np.arange(301) % 6] + 0.5 * random.normal(size=(301, 24))
    vectors[-1] = 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_THREADING_LAYER", "workqueue")
        yield Embedding([f"w{i}" for i in range(301)], vectors.astype(np.float32))
    process.shutdown()


def word_map(model, words=None, options=None, progress=None):
    """A map before it is coloured."""
    options, progress = options or MapOptions(), progress or Progress()
    return map_rows(model, *chosen_rows(model, words, options.n), options, progress, progress.publish)


class Watcher(Progress):
    def __init__(self, stop_at=None):
        super().__init__()
        self.published, self.stop_at = [], stop_at

    def publish(self, partial):
        self.published.append(partial)

    def changed(self):
        if self.stop_at and self.stop_at in self.text:
            self.cancel()


@pytest.mark.parametrize("n", [10, 300])
def test_pca_agrees_with_scikit_learn(model, n):
    result = word_map(model, None, MapOptions(n=n, dimensions=3, x_component=4, y_component=1, z_component=2))
    reference = PCA(4, svd_solver="full")
    expected = reference.fit_transform(model.unit[:n].astype(float))[:, [3, 0, 1]]
    assert result.points == pytest.approx(expected, abs=1e-4)
    assert result.explained == pytest.approx(reference.explained_variance_ratio_[[3, 0, 1]], abs=1e-5)
    assert result.table.names == ["word", "x", "y", "z"]
    assert result.summary.startswith(f"{n} of 301 words")


def test_pca_of_many_rows_far_from_the_origin_keeps_its_precision():
    rows = (np.random.default_rng(0).normal(size=(26_001, 4)) * (0.04, 0.03, 0.02, 0.01) + 10).astype(np.float32)
    points, shares = principal_components(rows)
    reference = PCA(2, svd_solver="full")
    assert np.abs(points - reference.fit_transform(rows.astype(float))).max() < 1e-5
    assert shares == pytest.approx(reference.explained_variance_ratio_, abs=1e-5)


def test_preserved_share_matches_a_direct_count(model, monkeypatch):
    result = word_map(model)
    true = cdist(result.unit, result.unit, "cosine").argsort()[:, 1:11]
    shown = cdist(result.points, result.points).argsort()[:, 1:11]
    expected = np.mean([len(set(a) & set(b)) / 10 for a, b in zip(true, shown, strict=True)])
    assert result.preserved == pytest.approx(expected, abs=1e-3)
    monkeypatch.setattr(projection, "_COMPARISONS", 1)
    sampled = word_map(model)
    assert "about" in sampled.summary
    assert sampled.preserved == pytest.approx(expected, abs=0.05)


def test_a_collapsed_map_keeps_only_what_chance_would(model):
    share, _, _ = projection.preserved_share(model.unit[:101], np.zeros((101, 2)), Progress())
    assert share == pytest.approx(0.1)


def test_unusable_words_are_named_and_repeats_dropped(model):
    result = word_map(model, ["w5", "nonsense", "W5", "w300", "w2", ""])
    assert (result.table["word"], list(result.rows)) == (["w5", "w2"], [5, 2])
    assert "“nonsense”, “w300”" in result.notes[0]


def test_own_axes_are_cosines(model):
    result = word_map(model, None, MapOptions(method="axes", x_axis="w1 - w2", y_axis="w3"))
    axes = [model.unit[1] - model.unit[2], model.unit[3]]
    assert result.points == pytest.approx(1 - cdist(model.vectors[:300], axes, "cosine"), abs=1e-5)
    with pytest.raises(UnknownWord, match="woman"):
        word_map(model, None, MapOptions(method="axes"))


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ([], {}, "no words"),
        (["nonsense"], {}, "nonsense"),
        (None, {"y_component": 1}, "same component"),
        (None, {"y_component": 25}, "only 24"),
        (None, {"method": "axes", "x_axis": " "}, "empty"),
        (None, {"method": "tsne", "dimensions": 3}, "up to 100 words"),
    ],
)
def test_impossible_maps_are_explained(model, words, options, message, monkeypatch):
    monkeypatch.setitem(projection.LIMITS, ("tsne", 3), 100)
    with pytest.raises(UserError, match=message):
        word_map(model, words, MapOptions(**options))


def test_warm_up_leaves_only_the_maps_process(model):
    warm_up()
    assert (process._workers["warm-up"].alive, process._workers["map"].alive) == (False, True)


@pytest.mark.parametrize("method", ["pca", "umap", "tsne"])
@pytest.mark.parametrize(("n", "dimensions"), [(1, 2), (2, 3), (3, 2), (5, 2), (5, 3), (20, 2)])
def test_a_few_words_give_a_map(model, method, n, dimensions):
    result = word_map(model, None, MapOptions(method=method, n=n, dimensions=dimensions))
    assert result.points.shape == (n, dimensions)
    assert np.isfinite(result.points).all()
    assert len(np.unique(result.points, axis=0)) == n
    assert result.method == (method if n >= 5 else "pca")


@pytest.mark.parametrize("method", ["pca", "umap", "tsne"])
def test_identical_vectors_give_a_map(model, method):
    same = Embedding(list("abcdefgh"), np.ones((8, 4), np.float32))
    assert np.isfinite(word_map(same, None, MapOptions(method=method)).points).all()


@pytest.mark.parametrize("method", ["umap", "tsne"])
def test_arranged_maps_beat_their_stand_in_and_repeat(model, method):
    options, watcher = MapOptions(method=method, n=150), Watcher()
    result = word_map(model, None, options, watcher)
    (stand_in,) = watcher.published
    assert stand_in.method == "pca"
    assert "has not finished" in stand_in.notes[-1]
    assert result.preserved > stand_in.preserved + 0.1
    assert trustworthiness(result.unit, result.points, metric="cosine") > 0.96
    assert np.array_equal(word_map(model.replace(), None, options).points, result.points)
    assert not np.array_equal(word_map(model, None, options.replace(seed=2)).points, result.points)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("wvexplorer.analysis.maps.projection.arrange", lambda *_: pytest.fail("arranged again"))
        assert np.array_equal(word_map(model, None, options).points, result.points)


@pytest.mark.parametrize("method", ["umap", "tsne"])
def test_arranging_can_be_stopped(model, method):
    with pytest.raises(Cancelled):
        word_map(model, None, MapOptions(method=method), Watcher(stop_at="Arranging"))
