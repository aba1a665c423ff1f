import bz2
import gzip
import json
import lzma
import pickle
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from hypothesis import given, settings
from hypothesis import strategies as st

from wvexplorer.base.errors import Cancelled, UserError
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.combination import VECTOR_CHOICES
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats import container
from wvexplorer.vectors.formats.files import load_vectors, looks_like_vectors
from wvexplorer.vectors.formats.saving import save_vectors

WORDS = ["the", "naïve", "日本", "1\xa01/2", "<b>", "last"]
TARGET, CONTEXT = np.random.default_rng(1).standard_normal((2, 6, 12), np.float32)
MODEL = Embedding(WORDS, TARGET, np.arange(6, 0, -1), TARGET, CONTEXT, {"settings": {"min_count": 1}})


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One file of each format, and gensim's own view of the fastText model."""
    folder = tmp_path_factory.mktemp("formats")
    for suffix in ("wvx", "vec", "bin", "tsv"):
        MODEL.save(folder / f"m.{suffix}")
    with zipfile.ZipFile(folder / "m.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("m.vec"), (folder / "m.vec").read_bytes(), zipfile.ZIP_DEFLATED)
    sentences = [["the", "naïve", "日本", "a", "😀", "liberty"]] * 3
    fasttext = FastText(sentences, vector_size=4, min_count=1, min_n=2, max_n=5, bucket=97, workers=1)
    save_facebook_model(fasttext, str(folder / "m.fasttext"))
    fasttext.wv.save(str(folder / "gensim.model"))
    return folder


@pytest.mark.parametrize("suffix", ["wvx", "vec", "bin", "tsv"])
def test_round_trip_and_first_words(folder, suffix):
    for limit in (None, 2, 99):
        model = load_vectors(folder / f"m.{suffix}", limit)
        assert model.name == "m" and model.words == WORDS[:limit] and np.array_equal(model.vectors, TARGET[:limit])
    assert looks_like_vectors(folder / f"m.{suffix}")


@pytest.mark.parametrize("suffix", ["vec", "bin"])
def test_gensim_reads_exports_even_with_spaces_in_words(tmp_path, suffix):
    MODEL.replace(words=["a b", "a_b", *WORDS[2:]]).save(tmp_path / f"m.{suffix}")
    read = KeyedVectors.load_word2vec_format(tmp_path / f"m.{suffix}", binary=suffix == "bin")
    assert read.index_to_key == ["a_b_", "a_b", *WORDS[2:]] and np.array_equal(read.vectors, TARGET)


def test_projector_files(folder, tmp_path):
    assert np.array_equal(np.loadtxt(folder / "m.tsv", np.float32, delimiter="\t"), TARGET)
    assert (folder / "m_metadata.tsv").read_text("utf-8").startswith("word\tcount\nthe\t6\n")
    (tmp_path / "alone.tsv").write_bytes((folder / "m.tsv").read_bytes())
    with pytest.raises(UserError, match="numbers but no words"):
        load_vectors(tmp_path / "alone.tsv")


@pytest.mark.parametrize("end", [b"", b"\n"])
def test_binary_across_blocks_with_and_without_line_ends(tmp_path, end):
    vectors = np.random.default_rng(1).standard_normal((3000, 300), np.float32)
    words = [f"é{row}" for row in range(3000)]
    records = [word.encode() + b" " + row.tobytes() + end for word, row in zip(words, vectors, strict=True)]
    (tmp_path / "m").write_bytes(b"3000 300\n" + b"".join(records))
    model = load_vectors(tmp_path / "m")
    assert model.words == words and np.array_equal(model.vectors, vectors)


def test_binary_that_was_converted_like_text_is_refused(tmp_path):
    vectors = np.float32([[1, 2], [3, 4]]).tobytes()
    content = b"2 2\ntea \n" + vectors[1:8] + b"\nmilk " + vectors[8:] + b"\n"  # one byte of a number is a line feed
    (tmp_path / "m").write_bytes(content)
    assert load_vectors(tmp_path / "m").words == ["tea", "milk"]
    (tmp_path / "m").write_bytes(content.replace(b"\n", b"\r\n"))
    with pytest.raises(UserError, match="line ends were converted"):
        load_vectors(tmp_path / "m")


def test_binary_of_doubles_is_refused(tmp_path):
    (tmp_path / "m").write_bytes(b"6 12\n" + b"".join(b"w " + row.astype(float).tobytes() for row in TARGET / 3))
    with pytest.raises(UserError, match="damaged"):
        load_vectors(tmp_path / "m")


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress])
@pytest.mark.parametrize("suffix", ["vec", "bin", "fasttext"])
def test_packed_files_are_known_by_content(folder, tmp_path, pack, suffix):
    packed, path = pack((folder / f"m.{suffix}").read_bytes()), tmp_path / "download"
    path.write_bytes(packed)
    assert np.array_equal(load_vectors(path).vectors, load_vectors(folder / f"m.{suffix}").vectors)
    path.write_bytes(packed[:-30])
    with pytest.raises(UserError, match="cut short"):
        load_vectors(path)


def test_zip_archives(folder, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README", "About these vectors.")
        archive.write(folder / "m.vec", "one.txt")
    assert looks_like_vectors(tmp_path / "a.zip") and load_vectors(tmp_path / "a.zip").words == WORDS
    with zipfile.ZipFile(tmp_path / "a.zip", "a") as archive:
        archive.write(folder / "m.vec", "two.txt")
    with pytest.raises(UserError, match=r"several.*one.txt.*two.txt"):
        load_vectors(tmp_path / "a.zip")


def test_limits(tmp_path):
    (tmp_path / "bomb").write_bytes(gzip.compress(b"a 0.1 0.2 0.3\n" * 3 + (b" " * 9999 + b"\n") * 2000))
    with pytest.raises(UserError, match="unpacks to over"):
        load_vectors(tmp_path / "bomb")
    (tmp_path / "wide").write_bytes(b"1 90000\nw " + bytes(360_000))
    with pytest.raises(UserError, match="limit is 20,000"):
        load_vectors(tmp_path / "wide")


def test_fasttext_equals_gensim_on_known_and_unknown_words(folder, tmp_path):
    reference, model = KeyedVectors.load(str(folder / "gensim.model")), load_vectors(folder / "m.fasttext")
    model.save(tmp_path / "m.wvx")
    assert model.words == reference.index_to_key and model.counts.tolist() == [3] * 6
    for each in (model, load_vectors(tmp_path / "m.wvx")):
        for word in [*model.words, "liberties", "ï", "日本語😀"]:
            assert np.allclose(each[word], reference[word], atol=1e-6)
        assert "liberties" not in each and len(each.most_similar("liberties")) == 6
    assert np.array_equal(load_vectors(folder / "m.fasttext", 2).vectors, model.vectors[:2])
    assert model.replace(vectors=-model.vectors).subwords is None


def test_fasttexts_end_of_line_has_no_subwords(tmp_path):
    trained = FastText([["tea", "</s>"]], vector_size=4, min_count=1, bucket=97, workers=1)
    save_facebook_model(trained, str(tmp_path / "m.bin"))
    own = trained.wv.vectors_vocab[trained.wv.key_to_index["</s>"]]
    assert np.array_equal(load_vectors(tmp_path / "m.bin")["</s>"], own)


def test_quantised_fasttext_is_refused_by_cause(folder, tmp_path):
    content = (folder / "m.fasttext").read_bytes()
    at = content.index(struct.pack("<2q", 6 + 97, 4))
    (tmp_path / "m.ftz").write_bytes(content[: at - 1] + b"\1" + content[at:])
    with pytest.raises(UserError, match="quantised"):
        load_vectors(tmp_path / "m.ftz")


@pytest.mark.parametrize("protocol", range(6))
def test_a_pickle_is_never_opened(folder, tmp_path, protocol):
    (tmp_path / "m.bin").write_bytes(pickle.dumps({"the": [1.0]}, protocol))
    for path in (tmp_path / "m.bin", folder / "gensim.model"):
        assert looks_like_vectors(path)
        with pytest.raises(UserError, match=r"pickle.*save_word2vec_format"):
            load_vectors(path)


@pytest.mark.parametrize(
    "content",
    [
        "",
        "It was the best of times.\nIt was 1775.\n",
        "1914 1918\nThe war, as told by a naïve soldier.\n",
        "1914 1918\nThe war ended in 1918\n",
        "the 120\nof 80\nand 75\n",
        "word\t1990\t2000\t2010\nthe\t5\t6\t7\nof\t1\t2\t3\n",
        "text,x,y,z\nhello,0.5,0.25,-1.5\nbye,0.1,0.2,0.3\n",
        "tiger cat 7.35\nbook paper 7.46\n",
        "1\n00:00:01,000 --> 00:00:02,000\nHello\n",
        "1\tThe\tthe\tDET\t_\t_\t2\tdet\t_\t_\n",
    ],
)
def test_texts_and_tables_do_not_look_like_vectors(tmp_path, content):
    (tmp_path / "a.txt").write_text(content, "utf-8")
    assert not looks_like_vectors(tmp_path / "a.txt") and not looks_like_vectors(tmp_path)


@settings(max_examples=200)
@given(
    st.sampled_from(["wvx", "vec", "bin", "fasttext", "zip"]),
    st.integers(0, 1500),
    st.binary(max_size=4),
    st.booleans(),
)
def test_damage_gives_a_sound_model_or_a_message(folder, suffix, at, junk, cut):
    content = (folder / f"m.{suffix}").read_bytes()
    at %= len(content)
    (folder / "damaged").write_bytes(content[:at] + (b"" if cut else junk + content[at + len(junk) :]))
    try:
        model = load_vectors(folder / "damaged")
    except UserError:
        return
    assert np.isfinite(model.vectors).all() and len(set(model.words)) == len(model.vectors)
    assert suffix != "wvx" or (model.words == WORDS and np.array_equal(model.vectors, TARGET))


@given(st.lists(st.text(), min_size=6, max_size=6, unique=True))
def test_wvx_keeps_any_words(folder, words):
    MODEL.replace(words=words).save(folder / "any.wvx")
    assert load_vectors(folder / "any.wvx").words == words


@pytest.mark.parametrize("choice", VECTOR_CHOICES)
@pytest.mark.parametrize("mapped_from", [1, 1 << 30])
def test_wvx_keeps_everything_once_and_in_the_same_bytes(tmp_path, monkeypatch, choice, mapped_from):
    monkeypatch.setattr(container, "MAPPED_FROM", mapped_from)
    model = MODEL.with_vectors(choice)
    model.save(tmp_path / "a.wvx")
    again = load_vectors(tmp_path / "a.wvx")
    again.save(tmp_path / "b.wvx")
    for part in ("vectors", "target", "context", "counts"):
        assert np.array_equal(getattr(again, part), getattr(model, part))
    assert again.provenance == model.provenance and "vectors" not in container.read_arrays(tmp_path / "a.wvx")[1]
    assert (tmp_path / "a.wvx").read_bytes() == (tmp_path / "b.wvx").read_bytes()


def test_wvx_version_1_opens_and_a_newer_one_says_so(tmp_path):
    stored = Path(__file__).with_name("version-1.wvx")
    model = load_vectors(stored)
    assert model.words == ["tea", "café"] and model.vectors.tolist() == [[1.5, 2], [3, 3]]
    assert model.counts.tolist() == [7, 5] and model.provenance["settings"]["vectors"] == "sum"
    (tmp_path / "new.wvx").write_bytes(stored.read_bytes()[:8] + b"\2" + stored.read_bytes()[9:])
    with pytest.raises(UserError, match="newer version"):
        load_vectors(tmp_path / "new.wvx")


@pytest.mark.parametrize("suffix", ["wvx", "vec", "bin", "tsv"])
def test_a_refused_or_stopped_save_leaves_the_old_file(tmp_path, suffix):
    path, stopped = tmp_path / f"m.{suffix}", Progress()
    path.write_bytes(b"old")
    stopped.cancel()
    with pytest.raises(UserError, match="NaN"):
        MODEL.replace(vectors=TARGET * np.nan).save(path)
    with pytest.raises(UserError, match="which format"):
        MODEL.save(tmp_path / "m.doc")
    with pytest.raises(Cancelled):
        save_vectors(MODEL, path, stopped)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


def test_looking_up_a_word_imports_nothing_heavy(folder):
    script = (
        "import sys; from wvexplorer import load_vectors\n"
        "for path in sys.argv[1:]: load_vectors(path).most_similar('the')\n"
        "print({'numba', 'scipy', 'pandas'} & set(sys.modules))"
    )
    paths = [folder / name for name in ("m.wvx", "m.bin", "m.fasttext")]
    assert subprocess.check_output([sys.executable, "-c", script, *paths], text=True).strip() == "set()"


def test_other_programs_files_load_as_in_gensim(data):
    root = data / "vector-files"
    for name, expected in json.loads((root / "expected.json").read_text("utf-8")).items():
        assert looks_like_vectors(root / name), name
        if name.endswith("pretrained.vec"):
            with pytest.raises(UserError, match="cut short"):
                load_vectors(root / name)
            continue
        model = load_vectors(root / name)
        if "words" in expected:
            assert (len(model), model.dim) == (expected["words"], expected["dim"]), name
            assert model.words[0] == expected["first_word"], name
            assert sum(not word.isascii() for word in model.words) == expected["non_ascii_words"], name
            if not (model.subwords and model.words[0] == "</s>"):  # to which gensim, unlike fastText, adds n-grams
                assert np.allclose(model.vectors[0, :3], expected["first_values"], atol=1e-6), name
    for name in ("pang_lee_polarity_fasttext", "lee_fasttext", "crime-and-punishment"):
        binary, text = (load_vectors(root / f"gensim/{name}.{suffix}") for suffix in ("bin", "vec"))
        assert np.allclose(binary.vectors, text.vectors, atol=1e-4), name
    assert not [file for file in (data / "corpora").rglob("*") if looks_like_vectors(file)]
