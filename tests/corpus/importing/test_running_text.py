"""The check that stops an import at what is not running text."""

import codecs
import json

import pytest

from wvexplorer.base.io.text_files import read_text
from wvexplorer.cli.main import main
from wvexplorer.corpus.importing.load import load_corpus
from wvexplorer.corpus.importing.running_text import NotRunningText, fault_in

PROSE = "The miller walked to the river and sat with his dog, for the wheel had not turned since they came. "


def shifted(text, by):
    return "".join(chr((ord(char) - 97 + by) % 26 + 97) if char.isalpha() else char for char in text.lower())


@pytest.mark.parametrize(
    ("what", "text"),
    [
        ("markup", f"{PROSE}<br /><br />{PROSE}"),
        ("markup", f"<A Lee>\n<T Mills>\n{PROSE}"),
        ("markup", "\\section{Mills} The \\emph{wheel} turned \\cite{lee}.\\label{a}\\par"),
        ("markup", "A '''mill''' grinds [[grain]] by a [[river|stream]].{{citation needed}} See [[flour]]."),
        ("tags", "(S (NP (DT The) (NN mill)) (VP (VBD stood) (RB there)))"),
        ("tiers", "*CHI:\tmore boat .\n%mor:\tqn|more .\n*MOT:\there it is .\n%com:\tpoints"),
        ("time codes", "".join(f"[1/2/21, 9:1{i}:00 PM] Ann: come by the river\n" for i in range(3))),
        ("time codes", "".join(f"Ann Lee  0:1{i}\n{PROSE}\n\n" for i in range(3))),
        ("time codes", "".join(f"[10:1{i}] <ann> the mill is open\n" for i in range(3))),
        ("fields", f"Mill news\nBYLINE: Staff\n{PROSE * 300}\nLOAD-DATE: March 4, 1997\n"),
        ("reading aids", "水車《すいしゃ》は川《かわ》のそばに立《た》っていた。"),
        ("columns", "".join(f"ann\t2020\t{PROSE}\n" for _ in range(3))),
        ("numbered lines", "".join(f"{i}0 {PROSE}\n" for i in range(1, 5))),
        ("garbled", "Elle a été au café.".encode().decode("cp1252")),
        ("garbled", "Мельница стояла у реки.".encode().decode("cp1251")),
        ("garbled", "(cid:12)(cid:7) (cid:33)(cid:9)"),
        ("garbled", shifted(PROSE, 3)),
        ("garbled", codecs.encode(PROSE, "rot13")),
    ],
)
def test_what_is_seen(tmp_path, what, text):
    (tmp_path / "a.txt").write_text(text, "utf-8")
    with pytest.raises(
        NotRunningText, match=f"“a.txt” does not look like running text: it has (the )?{what}.*such as “."
    ):
        load_corpus(tmp_path / "a.txt", file_format="text")


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{i if i % 5 == 0 else ''}\tThe river runs beneath the hill\n" for i in range(1, 30)),
        "ANN: Who's there?\nBOB: [Aside] A friend.\nANN:\t(Laughing) Come in.\n[Exeunt]\n" * 9,
        "RT @ann_lee: omg <3 <3 >_< see u at 10:30!!! https://t.co/x1 #mill_life\n<user> lol brb w/ <url> ¯\\_(ツ)_/¯\n"
        * 9,
        "Whan yͤ Queene hadde ſpoken, ſhe wente vnto yᵉ mylle & ſayd, þat yt was goode, &c. " * 9,
        "Strč prst skrz krk, vlk zmrzl a zhltl hrst zrn, řekl nám včera večer náš učitel.",
        "NÃO HÁ IRMÃS. «Déjà» — voilà\xa0! SÅ ÄR DET",
        "the <unk> of <unk> rose N % in the <unk> quarter\n" * 9,
        "1. All are born free.\n2. All are equal.\n3. All may speak.\n",
        "We met at 9:15, ate at 12:30 and left at 17:45, having won 3:1 (see Luke 10:25).",
    ],
)
def test_what_passes(text):
    assert fault_in(text) is None


def test_no_stretch_of_real_text_is_stopped(data):
    for path in [*data.glob("corpora/plain/*/*.txt"), *data.glob("corpora/shakespeare-spoken/h*.txt")]:
        text = read_text(path)
        assert not any(fault_in(text[at : at + size]) for size in (150, 1500) for at in range(0, len(text), 1500)), path


def test_the_user_decides(tmp_path, capsys):
    (tmp_path / "good.txt").write_text(PROSE)
    rows = ["He didn’t go.", "The café shut."]
    (tmp_path / "rows.jsonl").write_text("\n".join(json.dumps({"text": row.encode().decode("cp1252")}) for row in rows))
    assert main(["vocab", str(tmp_path)]) != 0
    said = capsys.readouterr()
    assert not said.out and "didnâ€™t" in said.err and "--repair-letters" in said.err
    skipped = load_corpus(tmp_path, if_not_text="skip")
    assert skipped.n_documents == 1 and "garbled letters" in skipped.account.skipped[0][1]
    kept = load_corpus(tmp_path, if_not_text="keep")
    assert kept.n_documents == 3 and "rows.jsonl" in kept.account.notes[0]
    assert {"didn't", "café"} <= set(load_corpus(tmp_path, repair_letters=True).words)
