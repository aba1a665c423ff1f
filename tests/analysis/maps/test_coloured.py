import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from tests.toy import TOPICS
from wvexplorer import Embedding, Progress, Project, UserError, load_corpus, map_words, train
from wvexplorer.analysis.maps import projection
from wvexplorer.analysis.maps.coloured import ColouredMapOptions, marks_for
from wvexplorer.project import budget


def colour_of(result):
    return dict(zip(result.words, result.table[result.table.names[-1]], strict=True))


def test_clusters_are_the_topics_and_do_not_depend_on_the_view(toy_model):
    words = [word for topic in TOPICS.values() for word in topic]
    flat, solid = (map_words(toy_model, words, None, ColouredMapOptions(dimensions=d, clusters=3)) for d in (2, 3))
    assert colour_of(flat) == colour_of(solid)
    for topic in TOPICS.values():
        (name,) = {colour_of(flat)[word] for word in topic}
        assert set(name.split(", ")) <= set(topic)


def test_the_start_of_a_map_has_the_same_bytes_on_any_number_of_threads():
    model = Embedding([f"w{i}" for i in range(1000)], np.random.default_rng(0).normal(size=(1000, 100)).astype("f"))
    maps = []
    for threads in (1, 2):
        with threadpool_limits(threads, "blas"):
            maps.append(map_words(model).points.tobytes())
    assert maps[0] == maps[1]


def test_a_neighbourhood_is_the_word_and_its_nearest(toy_model):
    result = map_words(toy_model, around="river", options=ColouredMapOptions(n=8))
    assert list(result.words) == ["river", *(word for word, _ in toy_model.most_similar("river", topn=7))]
    assert result.summary.startswith(f"8 of {len(toy_model)} words")
    with pytest.raises(UserError, match="one or the other"):
        map_words(toy_model, ["sea"], "river")


def test_colour_by_list(toy_model):
    lists = {"wet": ["River", "bank", "unheard"], "rich": ["gold", "bank"]}
    options = ColouredMapOptions(colour="list")
    result = map_words(toy_model, ["river", "gold", "bank", "king"], None, options, lists=lists)
    assert colour_of(result) == {"river": "wet", "gold": "rich", "bank": "In several lists", "king": ""}
    assert "word list" in map_words(toy_model, options=options).notes[0]


def test_colour_by_frequency_falls_back_on_rank(toy_model, toy):
    options = ColouredMapOptions(colour="frequency")
    assert colour_of(map_words(toy_model, options=options))["gold"] == toy.counts["gold"]
    assert colour_of(map_words(toy_model.replace(counts=None), options=options))[toy_model.words[2]] == 3


def test_colour_by_part_of_speech(toy_model, tmp_path):
    tags = {"dogs": "NOUN", "chase": "VERB", "cats": "NOUN"}
    lines = [f"{i}\t{word}\t{word}\t{tag}\t_\t_\t0\tdep\t_\t_\n" for i, (word, tag) in enumerate(tags.items(), 1)]
    (tmp_path / "a.conllu").write_text(("".join(lines) + "\n") * 10)
    options = ColouredMapOptions(colour="tag")
    assert colour_of(map_words(train(load_corpus(tmp_path), dim=4, epochs=1), options=options)) == tags
    assert "tagged texts" in map_words(toy_model, options=options).notes[0]


def test_marks_follow_the_cosine_even_for_a_word_off_the_map(toy_model):
    nearest = [word for word, _ in toy_model.most_similar("river")]
    whole, rest = map_words(toy_model), map_words(toy_model, [w for w in toy_model.words if w != "river"])
    for result in (whole, rest):
        assert [result.words[each] for each in marks_for(result, "River").neighbours] == nearest
    assert whole.words[marks_for(whole, "river").point] == "river"
    assert marks_for(rest, "river").point is None
    assert not len(marks_for(whole, "unheard").neighbours)


def test_layouts_are_kept_in_the_project_and_the_oldest_make_room(toy_model, tmp_path, monkeypatch):
    seeds, published, progress = [], [], Progress()
    progress.publish = published.append

    def arrange(unit, options, *_):
        seeds.append(options.seed)
        return np.random.default_rng(options.seed).random((len(unit), 2), np.float32)

    def ask(seed, **others):
        model = toy_model.replace()  # as after a restart: nothing is in memory
        options = ColouredMapOptions(method="umap", seed=seed, **others)
        return map_words(model, options=options, cache=project.cache, progress=progress)

    monkeypatch.setattr(projection, "arrange", arrange)
    monkeypatch.setattr(budget, "BUDGET", 4_000_000)
    project = Project.scratch()
    first = ask(1)
    assert np.array_equal(ask(1, colour="frequency").points, first.points)
    assert [(each.method, each.colouring.kind) for each in published] == [("pca", "cluster")]
    for seed in (2, 3, 4, 2, 1):
        ask(seed)
    assert seeds == [1, 2, 3, 4, 1]
    assert len(project.kept_keys("map/")) == 3
    monkeypatch.setattr(projection.metadata, "version", lambda _: "99")
    ask(1)
    assert seeds[5:] == [1]
    project.discard()
