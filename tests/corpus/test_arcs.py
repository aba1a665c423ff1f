"""Dependencies are read, and stay with their tokens through every change to a corpus."""

import numpy as np
import pytest

import wvexplorer as wv
from tests.parsed import UNIVERSAL, conllu, parsed_corpus
from wvexplorer.corpus.writing import writer
from wvexplorer.corpus.writing.trimming import trimmed


def arcs_of(corpus):
    """Each parsed token, with its relation and its head."""
    store, found = corpus.store, []
    forms = [store.lines("forms.txt")[token] for token in store.tokens.array]
    for start, end in zip(corpus.extent.starts, corpus.extent.ends, strict=True):
        for at, (head, relation) in enumerate(store.arcs.array[start:end].tolist(), start):
            found += [(forms[at], store.relations[relation], forms[at + head] if head else None)] if relation else []
    return found


def expected(*names):
    sentences = [[word.split("/") for word in each.split()] for name in names for each in UNIVERSAL[name]]
    return [(w[0], w[4], words[int(w[3]) - 1][0] if w[3] != "0" else None) for words in sentences for w in words]


@pytest.mark.parametrize("batch", [10, 1 << 18])
def test_every_arc_is_read(tmp_path, monkeypatch, batch):
    monkeypatch.setattr(writer, "BATCH", batch)
    assert arcs_of(parsed_corpus(tmp_path)) == expected("farm", "town")


def test_contractions_empty_nodes_and_missing_heads(tmp_path):
    rows = ["1-2 du _ _ _ _ _ _", "1 de de ADP _ _ 3 case", "2 le le DET _ _ 9 det", "2.1 x x X _ _ _ _"]
    (tmp_path / "a.conllu").write_text("\n".join([*rows, "3 pain pain NOUN _ _ 0 root", ""]).replace(" ", "\t"))
    found = arcs_of(wv.load_corpus(tmp_path / "a.conllu"))
    assert found == [("de", "case", "pain"), ("le", "det", None), ("pain", "root", None)]


def test_texts_without_heads_have_no_layer(tmp_path):
    assert parsed_corpus(tmp_path, {"a": ["Cats/cat/NOUN/_/_ purr/purr/VERB/_/_"]}).store.arcs is None


def test_another_parse_is_another_corpus(tmp_path):
    one, other = (parsed_corpus(tmp_path, {"a": [f"Go/go/VERB/0/root home/home/NOUN/1/{r}"]}) for r in ("obj", "obl"))
    assert one.hash != other.hash and one.store != other.store


def test_arcs_survive_adding_splitting_again_cutting_and_trimming(tmp_path):
    town = parsed_corpus(tmp_path, {"town": UNIVERSAL["town"]})
    farm = parsed_corpus(tmp_path, {"farm": UNIVERSAL["farm"]})
    mixed = wv.add_texts(wv.add_texts(wv.corpus_from_texts({"plain": "Nothing is parsed here."}), town), farm)
    assert arcs_of(mixed) == expected("town", "farm")
    assert arcs_of(mixed.with_options(mixed.options.replace(tokeniser="whitespace"))) == expected("town", "farm")
    assert arcs_of(wv.cut_into_passages(farm, 7)) == expected("farm")
    (kept,) = trimmed([wv.remove_documents(mixed, ["town"])], wv.Progress())
    assert arcs_of(kept) == expected("farm")


def test_a_cut_inside_a_sentence_leaves_no_arc_across_it(tmp_path):
    cut = wv.cut_into_passages(parsed_corpus(tmp_path), 2)
    positions = np.arange(len(cut.store.tokens.array))
    documents = np.searchsorted(cut.extent.starts, positions, "right")
    assert (documents[positions + cut.store.arcs.array["head"]] == documents).all()
    assert ("The", "det", None) in arcs_of(cut) or ("farmer", "nsubj", None) in arcs_of(cut)


def test_damage_to_the_arcs_is_noticed(tmp_path):
    (tmp_path / "a.conllu").write_text(conllu())
    wv.load_corpus(tmp_path / "a.conllu").save_store(tmp_path / "store")
    assert arcs_of(wv.Corpus.open(tmp_path / "store")) == expected("farm", "town")
    path = tmp_path / "store" / "arcs.bin"
    path.write_bytes(b"\x07" + path.read_bytes()[1:])
    with pytest.raises(wv.UserError, match=r"arcs\.bin is not as it was written"):
        wv.Corpus.open(tmp_path / "store")
