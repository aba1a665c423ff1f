"""The language is found by itself and decides where words and sentences end. Stored corpora stay as they were."""

import pytest

from wvexplorer.analysis.starting_words import starting_words
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.importing.load import corpus_from_texts, load_corpus
from wvexplorer.corpus.tokenise import detect_language
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions

FRENCH = "L'eau du puits est froide. Il n'y a plus d'eau dans la maison, et l'homme cherche une eau claire."


def sentences(corpus):
    return " ".join("|" if i < 0 else corpus.words[i] for i in corpus.stream())


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        (
            "Sie kam am 12. Mai in die Stadt. Es war 1850. Berlin schlief.",
            "de",
            "mai in die stadt | es war 1850 | berlin",
        ),
        ("Das steht in Abs. 4 und gilt seit 800 n. Chr. für alle.", "de", "abs 4 und gilt seit 800 n chr für"),
        ("Die Lehrer*innen und die Schüler:in lasen die Fürsten⸗Tugend.", "de", "schüler:in lasen die fürsten-tugend"),
        ("Er hat es nicht gekauft, weil er zu spät kam. Meier lachte.", "de", "kam | meier"),
        ("Nous avons vu M. Le Goff hier. « Bonjour », dit-il.", "fr", "vu m le goff hier | bonjour"),
        ("Мы были в г. Туле у проф. Иванова. Он спал.", "ru", "в г туле у проф иванова | он"),
        ("Πού είναι το σπίτι σου; Είναι κοντά στη θάλασσα.", "el", "σου | είναι"),
        ("ཁང་པ་འདུག། ང་འགྲོ།", "bo", "འདུག | ང"),
        ("He came on the 3. Mary went; Tom stayed with the rest.", "en", "3 | mary went tom"),
        ("cat dog w1 w2", "en", "cat dog w1 w2"),
    ],
)
def test_sentences_end_as_the_detected_language_has_it(text, language, expected):
    corpus = corpus_from_texts([text])
    assert corpus.options.language == language and expected in sentences(corpus)
    assert bool(corpus.account.notes) == (language != "en")


def test_a_chosen_language_stands_and_can_be_changed():
    corpus = corpus_from_texts([FRENCH], language="en")
    assert corpus.counts["eau"] == 1
    assert corpus.with_options(TokeniserOptions()).counts["eau"] == 3


def test_looking_ahead_loses_no_text(monkeypatch):
    texts = [f"{FRENCH} {n}" for n in range(5)]
    whole = corpus_from_texts(texts, language="fr")
    monkeypatch.setattr(detect_language, "LOOK_AHEAD", 250)
    assert corpus_from_texts(texts).hash == whole.hash


def test_options_that_were_stored_without_the_later_ones_keep_their_words_and_hash(tmp_path):
    stored = dict(list(TokeniserOptions(language="fr").to_dict().items())[:13])
    assert list(stored)[-1] == "phrase_threshold" and TokeniserOptions.pick(stored).to_dict() == stored
    corpus = corpus_from_texts(["l'eau houſe كَتَبَ"], **stored)
    corpus.save_store(tmp_path)
    described = corpus.describe() | {"options": stored | {"language": "it", "lowercase": False}}
    view = Corpus.open(tmp_path, described)
    assert view.store == corpus.store and set(view.words) == {"l'eau", "houſe", "كَتَبَ"}
    assert list(view.describe()["options"]) == list(stored)


def test_german_nouns_keep_their_lemmas_and_are_no_stop_words():
    text = "Hat Gott die Tage im Garten gezählt, und tage ich im Haus?"
    corpus = corpus_from_texts([text], language="de", unit="lemma", stop_words=True)
    assert sentences(corpus).startswith("gott tag garten zählen tagen haus")
    assert corpus.find("Gärten") == corpus.index["garten"]
    as_stored = corpus.with_options(corpus.options.replace(language_rules=False))
    assert set(as_stored.words) == {"garen", "zählen", "hausen"}


def test_the_german_verb_war_is_no_word_to_start_with():
    others = [f"wort{n}" for n in range(500)]
    assert starting_words(["und", "war", *others]) != ["war"] == starting_words(["and", *others, "war"])


def test_french_ligatures_are_spelled_out_and_danish_letters_are_not():
    assert corpus_from_texts(["Cœur, coeur"], language="fr").counts["coeur"] == 2
    assert corpus_from_texts(["være"], language="da").counts["være"] == 1


def test_a_list_that_matches_nothing_says_so():
    corpus = corpus_from_texts(["The mill of the queene."], stop_words=True, stop_list=["le"], variants=["a=b"])
    variants, stop_list = corpus.account.notes
    assert "variant spellings (“a”)" in variants and "stop list (“le”)" in stop_list
    options = corpus.options.replace(stop_list=["le", "Mill"], variants=["queene=queen"])
    assert not corpus.with_options(options).account.notes


def test_the_languages_of_real_texts(data):
    for path in [*data.glob("corpora/plain/*/*.txt"), *data.glob("corpora/conllu/*")]:
        assert load_corpus(path).options.language == path.name[:2], path


def test_german_sentences_end_where_the_treebank_has_them(data):
    lines = (data / "corpora/plain/pud/de.txt").read_text("utf-8").splitlines()
    ended = [line for line in lines if line.endswith(".")]
    assert abs(sentences(corpus_from_texts([" ".join(ended)])).count("|") - len(ended)) <= 3
