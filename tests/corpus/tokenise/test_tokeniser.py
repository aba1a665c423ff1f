import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvexplorer.base.errors import UserError
from wvexplorer.corpus.tokenise import splitting
from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions, normalise, tokenise


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("“Don’t,” said the mother-in-law--'twas _very_ late.", {}, "don't said the mother-in-law twas very late"),
        ("The U.S. owed $1,000.50, e.g., at 10:30.", {}, "the u.s. owed 1,000.50 e.g. at 10:30"),
        ("भारत की हिन्दी भाषा। తెలుగు భాష", {}, "भारत की हिन्दी भाषा తెలుగు భాష"),
        ("اللُّغَة العربـية، جميلة؟", {"vowel_marks": True}, unicodedata.normalize("NFC", "اللُّغَة العربية جميلة")),
        ("我们喜欢学习。", {}, "我们 喜欢 学习"),
        ("私は東京に行く", {}, "私 は 東京 に 行く"),
        ("ภาษาไทยง่าย", {}, "ภาษา ไทย ง่าย"),
        ("ISPARTA İstanbul'da", {"language": "tr"}, "ısparta istanbul'da"),
        ("ISPARTA İstanbul ΟΔΟΣ", {}, "isparta istanbul οδος"),
        ("\ufeffcafe\u0301 café li\u00adberty ﬁne\u00a0day", {}, "café café liberty fine day"),
        ("good 👍🏽 © \ufffd", {}, "good 👍🏽"),
        ("I like NLP.", {"lowercase": False, "punctuation": True}, "I like NLP ."),
        ("我们喜欢 n't a.b , x", {"tokeniser": "whitespace"}, "我们喜欢 n't a.b x"),
        ("O’er the 2 hills", {"tokeniser": "pattern", "pattern": "[a-z']+"}, "o'er the hills"),
        ("हिन्दी भाषा", {"tokeniser": "pattern"}, "हिन्दी भाषा"),
        ("in 1848 the 3rd 2.5", {"numbers": "drop"}, "in the 3rd"),
        ("in 1848 or 2.5", {"numbers": "merge"}, "in <number> or <number>"),
        ("The state of the World", {"stop_words": True, "lowercase": False}, "state World"),
        ("der Hund und die Katze", {"stop_words": True, "language": "de"}, "hund katze"),
        ("Thou art kind", {"stop_list": ["THOU", " art"]}, "kind"),
        ("Queene vertue", {"variants": ["queene = queen", "vertue,virtu", "virtu\tvirtue", ""]}, "queen virtue"),
        ("L’eau qu'il boit aujourd'hui", {"language": "fr"}, "l' eau qu' il boit aujourd'hui"),
        ("L'eau qu'il boit", {"language": "fr", "stop_words": True}, "eau boit"),
        ("Veux-tu, a-t-il, donne-le-moi, va-t’en", {"language": "fr"}, "veux tu a t-il donne le moi va t' en"),
        ("ce beau-père-là, celui-ci", {"language": "fr"}, "ce beau-père là celui-ci"),
        ("rendez-vous moi-même Aix-la-Chapelle", {"language": "fr"}, "rendez-vous moi-même aix-la-chapelle"),
        ("La force de l'État", {"language": "fr", "stop_words": True}, "force état"),
        ("L'eau d'ici", {"language": "fr", "language_rules": False}, "l'eau d'ici"),
        ("l'eau O'Brien don't", {"language": "en"}, "l'eau o'brien don't"),
        ("Dell'anno un'amica di O'Brien", {"language": "it"}, "dell' anno un' amica di o'brien"),
        ("L'aigua, porta'l", {"language": "ca"}, "l' aigua porta 'l"),
        ("ἀλλ’ ἀλλʼ ἀλλ᾽ ‘λόγος’", {"language": "grc"}, "ἀλλ' ἀλλ' ἀλλ' λόγος"),
        ("houſe fuͤr ＡＢ１ ﻛﺘﺐ كَتَبَ", {}, "house für ab1 كتب كتب"),
        ("houſe", {"letter_shapes": True}, "houſe"),
        ("שָׁלוֹם", {"language": "he"}, "שלום"),
        ("See https://t.co/a1, (www.a.org/b_(c)) or jo@a.org. And/or", {}, "see or and or"),
        ("See https://t.co/a?b=1.", {"addresses": True}, "see https://t.co/a?b=1"),
        ("见http://a.cn/x了", {"addresses": True}, "见 http://a.cn/x 了"),
        ("saw saws", {"unit": "lemma", "lemma_corrections": ["saw=saw", "saws/see=x"]}, "saw saw"),
        ("The Mice were running", {"unit": "lemma"}, "the mouse be run"),
    ],
)
def test_tokens(text, options, expected):
    assert tokenise(text, TokeniserOptions(**options)) == expected.split()


PIECES = st.sampled_from(["l'", "'l", "λ’", "http://", "www.", "a@b.org", "a", ".", "/", " "]) | st.text(max_size=3)


@given(
    st.lists(PIECES).map("".join), st.sampled_from(["unicode", "whitespace"]), st.sampled_from(["", "ca", "el", "fr"])
)
def test_pieces_add_up_to_the_text(text, rule, language):
    assert "".join(splitting.split(text, rule, language)) == text


@given(st.text("aéñÅệ한글й'-. "))
def test_composed_and_decomposed_text_agree(text):
    assert tokenise(unicodedata.normalize("NFD", text)) == tokenise(text)


@pytest.mark.parametrize(
    ("typed", "options", "expected"),
    [
        (" Don’t ", {}, "don't"),
        ("Cafe\u0301", {"lowercase": False}, "Café"),
        ("Queenes", {"variants": ["queenes=queens"], "unit": "lemma"}, "queen"),
        ("Run_verb", {"unit": "lemma_pos"}, "run_VERB"),
        ("New York", {"phrases": True}, "new_york"),
        ("1848", {"numbers": "merge"}, "<number>"),
        ("", {"unit": "lemma"}, ""),
    ],
)
def test_typed_words_are_spelled_as_in_the_corpus(typed, options, expected):
    assert normalise(typed, TokeniserOptions(**options)) == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tokeniser": "pattern", "pattern": "(a"}, "not a regular expression"),
        ({"tokeniser": "pattern", "pattern": ""}, "empty"),
        ({"variants": ["queene"]}, "not a pair"),
        ({"variants": ["a=b", "b=c", "c=b"]}, "circle"),
        ({"variants": ["a=b", "a=c"]}, "two standard"),
        ({"stop_list": [1]}, "only text"),
        ({"stop_words": True, "language": "und"}, "no built-in stop words"),
        ({"unit": "lemma", "language": "th"}, "no dictionary of lemmas"),
    ],
)
def test_impossible_options_are_explained(options, message):
    with pytest.raises(UserError, match=message):
        tokenise("word", TokeniserOptions(**options))


def test_a_pattern_that_never_finishes_is_stopped(monkeypatch):
    monkeypatch.setattr(splitting, "PATTERN_SECONDS", 0.05)
    with pytest.raises(UserError, match="too long"):
        tokenise("a" * 60, TokeniserOptions(tokeniser="pattern", pattern=r"(a|aa)+\d"))


def test_importing_a_corpus_module_loads_nothing_heavy():
    heavy = "{'numba', 'icu4py', 'pandas', 'scipy', 'simplemma'}"
    modules = "wvexplorer.corpus.importing.load, wvexplorer.analysis.texts.concordance"
    code = f"import sys, {modules}; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
