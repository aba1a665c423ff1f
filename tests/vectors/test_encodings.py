"""The encoding of a vector file's words."""

import itertools

import numpy as np
import pytest

from wvexplorer.vectors.formats.files import load_vectors

PLAIN = "the of and to in that is was it for with as his on be at by had not are but from or have".split()
TEXTS = {
    "cp1252": "der die und für über können müssen größer während zurück Mädchen Straße schön hören natürlich",
    "cp1250": "je se na že který může být také ještě všechno člověk příliš město řeka děkuji čtyři žádný",
    "cp1251": "и в не на что он она это было когда человек время жизнь сказал только может",
    "cp1253": "και το να της είναι από για που την άνθρωπος θάλασσα σήμερα πόλη νερό καλός",
    "gbk": "的 是 我们 他们 中国 时间 学习 喜欢 问题 因为 所以 可以 没有 什么 工作 生活",
    "cp932": "の に は を する ある 日本 時間 学校 言葉 これ それ こと ため 東京 先生",
    "utf-8": "भाषा हिन्दी لغة שפה ภาษา 언어 tiếng 😀 don’t",
}
VECTOR = np.float32([0.5, -1.25, 3])


@pytest.fixture(params=["text", "binary", "binary with CRLF"])
def load(request, tmp_path):
    numbers = b"0.5 -1.25 3" if request.param == "text" else VECTOR.tobytes()
    end = b"\r\n" if "CRLF" in request.param else b"\n"

    def load(words):
        lines = [b"%d 3" % len(words), *(b"%b %b" % (word, numbers) for word in words)]
        (tmp_path / "v").write_bytes(end.join(lines) + end)
        model = load_vectors(tmp_path / "v")
        assert (model.vectors == VECTOR).all()
        return model

    return load


def pieces(word):
    """What is left of a word that is cut inside a character: its head, alone or in a phrase, and its tail."""
    for at in [at for at, byte in enumerate(word) if 0x80 <= byte < 0xC0]:
        yield from (word[:at], word[:at] + b"_NOUN", word[at:])


@pytest.mark.parametrize("kept", [1, 99])
@pytest.mark.parametrize("language", TEXTS)
def test_utf_8_stays_utf_8_however_many_words_are_cut(load, language, kept):
    accented = [word for word in TEXTS[language].split() if not word.isascii()]
    cut = [piece for word in accented for piece in pieces(word.encode())]
    words = [*PLAIN, *accented[:kept]]
    whole = [word.encode() for word in words]
    clean = load(whole)
    assert clean.words == words and not clean.provenance["notes"]
    assert load([*cut * 20, *whole]).words[-len(words) :] == words


@pytest.mark.parametrize("cut", [b"na\xc3", "日本".encode() + b"\xe8", b"x" * 97 + b"\xe2", b"\xa0"])
def test_a_cut_word_may_be_the_only_one_beyond_ascii(load, cut):
    assert load([*map(str.encode, PLAIN), cut]).words[-1] == cut.decode(errors="replace")


@pytest.mark.parametrize("encoding", [name for name in TEXTS if name != "utf-8"])
def test_older_encodings(load, encoding):
    words = TEXTS[encoding].split()
    model = load([word.encode(encoding) for word in words])
    assert model.words == words and "not in UTF-8" in model.provenance["notes"][0]


def test_thousands_of_plain_words_do_not_drown_the_accents(load):
    parts = [*TEXTS["cp1252"].split(), *"haus zeit land arbeit kinder wasser stadt schule leben sprache".split()]
    words = ["".join(three) for three in itertools.product(parts, repeat=3)][::2]
    assert load([word.encode("cp1252") for word in words]).words == words


def test_an_accent_at_the_end_of_a_short_word_is_not_a_cut(load):
    assert load([word.encode("cp1252") for word in [*PLAIN, "café"]]).words[-1] == "café"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"])
def test_wide_text_with_or_without_a_byte_order_mark(tmp_path, encoding, end):
    words = ["上海", *TEXTS["utf-8"].split()]  # one byte of 上 is that of a line feed
    (tmp_path / "v").write_bytes("".join(f"{word}\t0.5\t-1.25\t3.0{end}" for word in words).encode(encoding))
    model = load_vectors(tmp_path / "v")
    assert model.words == words and (model.vectors == VECTOR).all()
