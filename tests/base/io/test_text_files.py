import pytest

import wvexplorer as wv
from wvexplorer.base.io.text_files import read_text

TEXTS = {
    "cp1252": "Les élèves étaient déjà à côté de la rivière, près du café fermé.\n",
    "cp1250": "Příliš žluťoučký kůň pil vodu z řeky, která teče městem.\n",
    "cp1251": "Старая мельница стояла у реки, и мельник спал весь день.\n",
    "gb18030": "我们今天在河边散步，看见很多小鸟在树上唱歌。\n",
    "cp874": "โรงสีเก่าตั้งอยู่ริมแม่น้ำ และชาวนากำลังนอนหลับอยู่ในบ้าน\n",
}


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "a.txt").write_bytes(data)
        return read_text(tmp_path / "a.txt")

    return read


@pytest.mark.parametrize("stray", [b"\x93", b"\xe9 ", b" \x96 ", b"\xe2\x80 "])
@pytest.mark.parametrize("language", TEXTS)
def test_a_stray_byte_stops_the_import_until_utf_8_is_chosen(tmp_path, language, stray):
    half, path = TEXTS[language].encode() * 12, tmp_path / "a.txt"
    for data in (half + b"so" + stray + half, stray + half + half, half + half + b"so" + stray + b"it ends."):
        path.write_bytes(data)
        with pytest.raises(wv.UserError, match="probably utf-8"):
            wv.load_corpus(path)
        assert read_text(path, "utf-8") == data.decode(errors="replace")


@pytest.mark.parametrize("encoding", TEXTS)
def test_older_encodings(read, encoding):
    assert read(TEXTS[encoding].encode(encoding) * 3) == TEXTS[encoding] * 3


@pytest.mark.parametrize("word", ["café", "мельница", "我们今天", "😀", "don’t"])
@pytest.mark.parametrize("before", ["a ", "The mill.\x1a\n" + "Plain words.\n" * 9000], ids=["short", "late"])
def test_one_word_of_utf_8_is_enough(read, before, word):
    assert read(f"{before}{word} again".encode()) == f"{before}{word} again"


@pytest.mark.parametrize(
    "text",
    [
        "Il ponte è già chiuso, però la città è lontana.",
        ("\xa0" * 21 + "Já tão cedo na rua, e a mãe não vem à missa?\n") * 20,
    ],
)
def test_western_accents_are_never_counted_as_russian(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    try:
        words = wv.load_corpus(tmp_path / "a.txt").words
    except wv.UserError as stop:
        assert "probably cp1252" in str(stop)
    else:
        assert words == wv.corpus_from_texts([text]).words


def test_a_terminals_codes_are_no_sign_of_a_binary_file(read):
    assert read(b"\x1b[1;32mGreen\x1b[0m\x1b[K caf\xc3\xa9\n") == "Green café\n"
