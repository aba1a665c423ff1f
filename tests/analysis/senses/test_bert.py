"""With a real model, which is downloaded once."""

import json
import shutil
from importlib.util import find_spec

import numpy as np
import pytest

import wvexplorer as wv
from tests.analysis.senses.sentences import MONEY, ONE_SENSE, RIVER
from wvexplorer import Progress, UserError, compare_uses, word_senses
from wvexplorer.analysis.senses.encoders import hub
from wvexplorer.analysis.senses.encoders.encode import WORKER, encode
from wvexplorer.analysis.senses.encoders.interface import EncoderOptions, Use
from wvexplorer.analysis.senses.senses import SenseOptions
from wvexplorer.base.compute.process import run_in_process
from wvexplorer.base.errors import Cancelled
from wvexplorer.corpus.importing.load import corpus_from_texts

pytestmark = pytest.mark.skipif(not (find_spec("torch") and find_spec("transformers")), reason="needs the extra")
NAME = "distilbert/distilbert-base-uncased"
BERT = SenseOptions(encoder=NAME, download=True)


def vectors(*uses, options=BERT, layers=None, progress=None):
    return encode(uses, None, options, layers, progress or Progress()).vectors


def where(progress):
    return hub.on_disk(NAME)


def by_hand(text, progress):
    """The last layer as transformers itself gives it."""
    import transformers

    tokens = transformers.AutoTokenizer.from_pretrained(where(progress))(text, return_tensors="pt")
    network = transformers.AutoModel.from_pretrained(where(progress))
    hidden = network(input_ids=tokens["input_ids"]).last_hidden_state[0].detach().numpy()
    return tokens.tokens(), hidden


def test_river_and_money_separate_and_one_sense_stays_whole():
    texts = {f"{kind} {i}": text for kind, each in (("river", RIVER), ("money", MONEY)) for i, text in enumerate(each)}
    found = word_senses(corpus_from_texts(texts), "bank", options=BERT)
    river = np.array([name.startswith("river") for name in found.table["document"]])
    assert len(found.names) == 2
    assert sum(np.bincount(river[found.labels == sense]).max() for sense in (0, 1)) >= 0.9 * 40
    water = found.names[found.labels[river][0]]
    assert {"shore", "river", "side", "edge"} & set(water.split(", "))
    assert "bank" not in str(found.names)
    for word, sentences in (("oxygen", ONE_SENSE), ("bank", RIVER), ("bank", MONEY)):
        assert word_senses(corpus_from_texts(sentences), word, options=BERT).labels.max() == 0


def test_change_in_context_finds_the_sense_that_came():
    texts = [*RIVER, *ONE_SENSE[::2], *MONEY[:16], *RIVER[:4], *ONE_SENSE[1::2]]
    corpus = corpus_from_texts(texts, {"year": [1850] * 30 + [1990] * 30})
    found = wv.change_in_context(corpus, "oxygen, bank, willows, snarkle", encoder=NAME, download=True)
    assert (found.table["word"], list(found.table["significant"])) == (["bank", "oxygen"], [True, False])
    assert found.table["came_line"][0] in MONEY
    assert found.table["went_line"][0] in RIVER
    assert "(0% → 80%)" in found.table["came"][0]
    assert found.table["came"][1] == ""
    assert "“willows”, “snarkle”" in found.notes[0]


def test_real_words_of_the_sample(sample):
    options = BERT.replace(uses=40)
    assert len(word_senses(sample, "treaty", options=options).names) == 1
    found = word_senses(sample, "capital", options=options)
    assert 2 <= len(found.names) <= 4


def test_pieces_are_pooled_by_their_characters_and_padding_changes_nothing():
    use = Use("The café's ", "flibbertigibbet", " left.")
    found = vectors(use, Use("a " * 15, "bank", " b" * 15), layers="last")[0]
    tokens, hidden = run_in_process(by_hand, use.text, worker=WORKER)
    first, stop = tokens.index("s") + 1, tokens.index("left")
    assert stop - first > 2
    np.testing.assert_allclose(found, hidden[first:stop].mean(axis=0), atol=1e-4)


def test_a_target_far_into_a_paragraph_gets_its_own_vector():
    before, after = "money and the loans of the bank and " * 250, " and the fish swam in the stream" * 100
    left, right = "then we rowed down the river past the willows and reeds to the muddy ", after[:160]
    far, near, money = vectors(
        Use(before + left, "bank", after), Use(before[-72:] + left, "bank", right), Use("The ", "bank", " lent money.")
    )
    np.testing.assert_allclose(far, near, atol=1e-4)
    corpus = corpus_from_texts({"long": before + left + "bank" + after})
    row = word_senses(corpus, "muddy bank", options=BERT).uses[0]
    assert row.left.endswith("reeds to the ")
    river = vectors(Use("We fished from the river ", "bank", "."))[0]
    assert far @ river / np.linalg.norm(river) > far @ money / np.linalg.norm(money)


def test_two_sentences_part_layer_by_layer(toy_model):
    found = compare_uses("bank", RIVER[0], MONEY[1], toy_model, BERT)
    assert len(found.layers) == 7
    assert found.static == pytest.approx(1)
    assert found.layers[0] > found.layers[5] < compare_uses("bank", RIVER[0], RIVER[1], options=BERT).layers[5]
    unknown = compare_uses("snarkle", "A snarkle flew by.", "They [snarkled] loudly.", toy_model, BERT)
    assert "".join(unknown.pieces[1]).replace("##", "") == "snarkled"
    assert np.isfinite(unknown.layers).all()
    assert "no static vector" in unknown.notes[1]


def test_unsuitable_folders_are_explained_and_their_code_is_never_run(tmp_path):
    use = Use("a ", "bank", "")
    vectors(use)
    source = run_in_process(where, worker=WORKER)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    own = {"model_type": "homemade", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}
    for config, message in (({"model_type": "gpt2"}, "is a gpt2 model"), (own, "never run"), ([], "damaged")):
        (tmp_path / "config.json").write_text(json.dumps(config))
        with pytest.raises(UserError, match=message):
            vectors(use, options=EncoderOptions(str(tmp_path)))
    assert not (tmp_path / "ran").exists()
    shutil.copyfile(source / "config.json", tmp_path / "config.json")

    def refused(message):
        with pytest.raises(UserError, match=message):
            vectors(use, options=EncoderOptions(str(tmp_path)))

    refused("lacks its tokeniser")  # rather than use a vocabulary of [UNK] alone
    shutil.copyfile(source / "tokenizer.json", tmp_path / "tokenizer.json")
    refused("lacks its weights")
    for content, message in ((b"version https://git-lfs.github.com/spec/v1", "pointer"), (b"\x40" * 99, "cut short")):
        (tmp_path / "model.safetensors").write_bytes(content)
        refused(message)
    shutil.copyfile(source / "model.safetensors", tmp_path / "model.safetensors")
    np.testing.assert_allclose(vectors(use, options=EncoderOptions(str(tmp_path))), vectors(use), atol=1e-5)
    config = json.loads((source / "config.json").read_text())
    (tmp_path / "config.json").write_text(json.dumps(config | {"vocab_size": 100}))
    refused("do not fit")
    (tmp_path / "model.safetensors").unlink()


def test_it_reports_progress_and_stops():
    class Stopping(Progress):
        def changed(self):
            if self.text.startswith("Reading") and self.done:
                self.cancel()

    progress = Stopping()
    with pytest.raises(Cancelled):
        vectors(*[Use("by the ", "bank", " of the river")] * 2000, progress=progress)
    assert 0 < progress.fraction < 0.5
