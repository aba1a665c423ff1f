import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from tests.toy import TOPICS
from wvexplorer import Embedding, Progress, UserError, cluster_tree, kmeans_clusters
from wvexplorer.analysis.clusters.groups import KMeansOptions
from wvexplorer.analysis.clusters.kmeans import kmeans
from wvexplorer.analysis.clusters.tree import LINKAGES, TreeOptions
from wvexplorer.base.compute import threads
from wvexplorer.base.errors import Cancelled
from wvexplorer.vectors.arithmetic import unit_rows

CONTENT = [word for topic in TOPICS.values() for word in topic]


def cloud(count, dim=16):
    random = np.random.default_rng(0)
    return unit_rows(random.normal(size=(40, dim))[random.integers(40, size=count)] + random.normal(size=(count, dim)))


def model_of(vectors):
    return Embedding([f"w{i}" for i in range(len(vectors))], np.asarray(vectors, np.float32))


def test_kmeans_fits_as_well_as_scikit_learn_on_any_number_of_cores(monkeypatch):
    unit = cloud(10_000)
    groups, closeness = kmeans(unit, 20, 1, Progress())
    centres = unit_rows(np.array([unit[groups == each].sum(axis=0) for each in range(20)]))
    assert closeness == pytest.approx((unit * centres[groups]).sum(axis=1), abs=1e-4)
    assert (np.diff(np.bincount(groups)) <= 0).all()
    peer = KMeans(20, random_state=0).fit(unit)
    assert closeness.mean() > 0.99 * (unit * unit_rows(peer.cluster_centers_)[peer.labels_]).sum(axis=1).mean()

    assert not np.array_equal(kmeans(unit, 20, 2, Progress())[0], groups)
    monkeypatch.setattr(threads, "cores", lambda: 5)
    assert np.array_equal(kmeans(unit, 20, 1, Progress())[0], groups)


def test_kmeans_finds_the_groups_among_a_few_words_of_many_dimensions():
    random, planted = np.random.default_rng(0), np.arange(24) % 2
    unit = unit_rows(random.normal(size=(2, 300))[planted] + 3 * random.normal(size=(24, 300)))
    for seed in range(10):
        assert len(set(zip(kmeans(unit, 2, seed, Progress())[0], planted, strict=True))) == 2


def test_kmeans_can_be_stopped():
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        kmeans(cloud(100), 3, 1, progress)


@pytest.mark.parametrize(("analysis", "kind"), [(kmeans_clusters, KMeansOptions), (cluster_tree, TreeOptions)])
def test_topics_become_lists(toy_model, analysis, kind):
    result = analysis(toy_model, [*CONTENT, "unheard"], None, kind(clusters=3))
    lists = result.as_lists(range(3), taken=[result.names[0]])
    assert sorted(map(sorted, lists.values())) == sorted(map(sorted, TOPICS.values()))
    assert next(iter(lists)) == f"{result.names[0]} (2)"
    assert "river" in result.words_in(result.cluster_of("sea"))
    assert "“unheard”" in result.notes[-1]


@pytest.mark.parametrize("analysis", [kmeans_clusters, cluster_tree])
@pytest.mark.parametrize("vectors", [[[1, 0]], [[1, 0], [-1, 0]], [[1, 2]] * 9, cloud(3), cloud(20)])
def test_few_or_identical_words(analysis, vectors):
    result = analysis(model_of(vectors))
    assert sum(result.overview["words"]) == len(vectors)
    assert min(result.overview["words"]) > 0


def test_more_clusters_than_distinct_words_are_not_invented():
    result = kmeans_clusters(model_of([[1, 0], [0, 1]] * 3), options=KMeansOptions(clusters=5))
    assert result.overview["words"] == [3, 3]
    assert "only 2 clusters" in result.notes[0]


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_tree_and_its_cuts_are_scipys(linkage):
    model = model_of(cloud(40))
    tree = cluster_tree(model, options=TreeOptions(n=40, linkage=linkage, clusters=6))
    unit = model[tree.words].astype(float)
    reference = hierarchy.linkage(pdist(unit, "euclidean" if linkage == "ward" else "cosine"), linkage)
    assert hierarchy.cophenet(tree.linkage) == pytest.approx(hierarchy.cophenet(reference), abs=1e-5)
    assert hierarchy.leaves_list(tree.linkage).tolist() == list(range(40))
    assert tree.similarities == pytest.approx(unit @ unit.T, abs=1e-5)
    assert adjusted_rand_score(tree.table["cluster"], hierarchy.fcluster(reference, 6, "maxclust")) == 1
    lower = cluster_tree(model, options=TreeOptions(n=40, linkage=linkage, cut=reference[20:22, 2].mean()))
    assert len(lower.names) == 19


def test_too_many_leaves_are_refused():
    model = model_of(cloud(2001))
    with pytest.raises(UserError, match="up to 2,000 words"):
        cluster_tree(model, model.words)
