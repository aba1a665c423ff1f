import numpy as np
import pytest
from scipy.stats import spearmanr

from tests.toy import TOPICS
from wvexplorer import UserError, compare_uses, score_encoder
from wvexplorer.analysis.senses.wic import best_threshold, held_out_answers, read_wic


def write_wic(folder, part, flip=False, separator="\t"):
    random, rows, answers = np.random.default_rng(0), [], []
    for i in range(40):
        topics = ["water", "money" if i % 2 else "water"]
        first, second = (" ".join([f"w{i}", *random.choice(TOPICS[each], 4)]) for each in topics)
        rows.append(separator.join([f"w{i}", "N", "0-0", first, second]))
        answers.append("TF"[i % 2 ^ flip])
    (folder / f"{part}.data.txt").write_text("\n".join(rows))
    (folder / f"{part}.gold.txt").write_text("\n".join(answers))
    return folder / f"{part}.data.txt"


def test_the_threshold_is_never_chosen_on_what_it_scores(tmp_path, toy_model):
    test = write_wic(tmp_path, "test")
    assert score_encoder([test], toy_model).table["score"] == [1]
    write_wic(tmp_path, "dev", flip=True)
    misled = score_encoder([test, tmp_path / "test.gold.txt"], toy_model)
    assert misled.table["score"] == [0.5] and "is from WiC dev" in misled.summary
    cosines, same = np.array([0.1, 0.2, 0.3, 0.4]), np.array([False, False, True, True])
    assert best_threshold(cosines, same) == pytest.approx(0.25)
    assert held_out_answers(cosines, same, np.array(list("aabb"))).tolist() == [True, True, False, False]


def test_wic_as_a_spreadsheet_saves_it_and_with_mistakes(tmp_path):
    clean = read_wic(write_wic(tmp_path, "a"))
    path = write_wic(tmp_path, "b", separator=";")
    path.write_text("My set\n\nword;pos;places;one;two\n" + path.read_text() + "\n;;;;\n", "utf-16")
    assert read_wic(path).uses == clean.uses
    (tmp_path / "a.gold.txt").write_text("T\nF")
    with pytest.raises(UserError, match="2 answers for 40 pairs"):
        read_wic(tmp_path / "a.data.txt")
    (tmp_path / "a.data.txt").write_text("w\tN\t0-9\ta b\tc d")
    with pytest.raises(UserError, match="line 1"):
        read_wic(tmp_path / "a.data.txt")


def test_sts_is_the_rank_correlation_over_the_pairs_that_have_vectors(tmp_path, toy_model):
    random, words = np.random.default_rng(0), TOPICS["water"] + TOPICS["money"]
    pairs = [[" ".join(random.choice(words, 1)) + " xx yy zz qq" for _ in range(2)] for _ in range(19)]
    ratings = random.random(19).round(2)
    rows = [f"{a},{b},{rating}" for (a, b), rating in zip(pairs, ratings, strict=True)]
    (tmp_path / "sts.csv").write_text("\n".join([*rows, "xx yy zz qq,qq zz yy xx,1.0"]))
    cosines = [compare_uses("xx", a, b, toy_model).table["cosine"][1] for a, b in pairs]
    table = score_encoder([tmp_path / "sts.csv"], toy_model).table
    assert table["coverage"] == [0.95]
    assert table["score"][0] == pytest.approx(spearmanr(cosines, ratings).statistic, abs=0.01)


def test_the_published_wic(data):
    for part, size in (("dev", 638), ("test", 1400), ("train", 5428)):
        found = read_wic(data / f"eval/wic/{part}.data.txt")
        assert len(found.same) == size == 2 * found.same.sum()
    assert read_wic(data / "eval/wic/dev.data.txt").uses[1] == ("He nailed ", "boards", " across the windows .")
