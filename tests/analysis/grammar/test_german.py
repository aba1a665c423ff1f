"""Sentences as spaCy's German pipelines annotate them."""

import pytest

from wvexplorer.analysis.grammar.german import mend

spacy = pytest.importorskip("spacy")


def mended(*rows):
    words, lemmas, pos, tags, heads, deps = map(list, zip(*map(str.split, rows), strict=True))
    fields = {"lemmas": lemmas, "pos": pos, "tags": tags, "heads": list(map(int, heads)), "deps": deps}
    return mend(spacy.tokens.Doc(spacy.vocab.Vocab(lex_attr_getters={spacy.attrs.LOWER: str.lower}), words, **fields))


def test_lemmas_are_those_of_a_dictionary():
    doc = mended(
        "Edle edl ADJ ADJA 1 nk",
        "Herren Herren NOUN NN 2 sb",
        "standen stehen VERB VVFIN 2 ROOT",
        "auf auf ADP PTKVZ 2 svp",
        "Czako -- PUNCT $( 2 punct",
    )
    assert [token.lemma_ for token in doc] == ["edel", "Herr", "aufstehen", "auf", "Czako"]


@pytest.mark.parametrize(("auxiliary", "relation"), [("hat haben", "sb"), ("wurde werden", "nsubj:pass")])
def test_a_subject_belongs_to_the_full_verb(auxiliary, relation):
    doc = mended("Er er PRON PPER 1 sb", f"{auxiliary} AUX VAFIN 1 ROOT", "gerufen rufen VERB VVPP 1 oc")
    assert (doc[0].head.text, doc[0].dep_) == ("gerufen", relation)
