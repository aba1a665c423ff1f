"""Downloads, from a stand-in for Hugging Face on this computer."""

import json
import sys
import threading
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

import pytest

from tests.analysis.senses.sentences import RIVER
from wvexplorer import Progress, UserError
from wvexplorer.analysis.senses.encoders import encode as encoding
from wvexplorer.analysis.senses.encoders import hub, transformer
from wvexplorer.analysis.senses.encoders.interface import EncoderOptions, Use
from wvexplorer.base.compute.process import run_in_process, shutdown

USES = [Use("a secret ", "bank", " here")]
REFUSALS = {
    "me/limited": (429, "", "wait a few minutes"),
    "me/gated": (401, "GatedRepo", "accept its terms"),
    "me/blocked": (403, "", "refuses"),
    "me/broken": (503, "", "fault of its own"),
}


def run(name, **options):
    return encoding.encode(USES, None, EncoderOptions(name, **options), None, Progress())


def save_tiny_bert(folder, progress):
    hub.client()
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "ban", "##k", "here"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 8}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(words))
    (folder / "pytorch_model.bin").write_bytes(bytes(3_000_000))
    (folder / "own.py").write_text("")


def save_tiny_albert(folder, progress):
    """With a SentencePiece model as its only tokeniser."""
    import sentencepiece
    import transformers

    sizes = {"hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 8}
    transformers.AlbertModel(transformers.AlbertConfig(vocab_size=70, **sizes)).save_pretrained(folder)
    (folder / "vocab.txt").unlink()
    with (folder / "spiece.model").open("wb") as file:
        marks = {"control_symbols": ["<pad>", "[CLS]", "[SEP]", "[MASK]"], "minloglevel": 2}
        lines = (line.lower() for line in RIVER)
        sentencepiece.SentencePieceTrainer.train(sentence_iterator=lines, model_writer=file, vocab_size=60, **marks)


@pytest.fixture
def server(tmp_path, monkeypatch):
    folder, asked = tmp_path / "model", []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append((self.command, self.path, str(self.headers)))
            files = {each.name: each.read_bytes() for each in folder.iterdir()}
            listing = {"id": "me/tiny", "siblings": [{"rfilename": n, "size": len(b)} for n, b in files.items()]}
            body = files.get(self.path.partition("?")[0].rpartition("/")[2], json.dumps(listing).encode())
            refusal = REFUSALS.get(next((name for name in REFUSALS if name in self.path), ""))
            self.send_response(refusal[0] if refusal else 200 if "me/tiny" in self.path else 404)
            self.send_header("X-Error-Code", refusal[1] if refusal else "")
            for header in (
                ("Content-Length", len(body)),
                ("ETag", sha1(body).hexdigest()),
                ("X-Repo-Commit", "a" * 40),
            ):
                self.send_header(*header)
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.folder, made.asked = folder, asked
        threading.Thread(target=made.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{made.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache/hub"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HF_TOKEN", "hf_secret")
        shutdown(encoding.WORKER)
        yield made
        shutdown(encoding.WORKER)
        made.shutdown()


@pytest.mark.skipif(not (find_spec("torch") and find_spec("transformers")), reason="needs the extra")
def test_a_download_needs_consent_takes_only_what_is_needed_and_is_the_last_use_of_the_network(server):
    def fetched():
        return {path.rpartition("/")[2] for method, path, _ in server.asked if method == "GET" and "/resolve/" in path}

    run_in_process(save_tiny_bert, server.folder, worker=encoding.WORKER)
    with pytest.raises(hub.NotDownloaded):
        run("me/tiny", offline=True)
    assert server.asked == []
    with pytest.raises(hub.NotDownloaded, match=r"\(1 MB\), add --download"):
        run("me/tiny")
    assert fetched() == set()
    with pytest.raises(UserError, match="check its spelling"):
        run("me/other")

    for name, (_, _, message) in REFUSALS.items():
        with pytest.raises(UserError, match=message):
            run(name, download=True)
    with pytest.raises(UserError, match="accept its terms"):
        encoding.download_encoder(hub.Download("me/gated", {"config.json": 1}))

    assert run("me/tiny", download=True).pieces == [["ban", "##k"]]
    assert fetched() == {"config.json", "vocab.txt", "model.safetensors"}
    assert "secret" not in str(server.asked)
    assert "torch/" not in str(server.asked)
    assert all("me/" in path for _, path, _ in server.asked)

    server.asked.clear()
    assert run("me/tiny", download=True).vectors.shape == (1, 8)
    assert encoding.missing_download("me/tiny") is None
    assert encoding.substitutes(USES, EncoderOptions("me/tiny"), Progress()) == [{}]  # rather than guess at random
    assert server.asked == []

    run_in_process(save_tiny_albert, server.folder, worker=encoding.WORKER)
    assert "".join(run("me/tiny-pieces", download=True).pieces[0]).strip("␣") == "bank"
    (server.folder / "spiece.model").write_bytes(b"damaged")
    server.asked.clear()
    with pytest.raises(UserError, match="tokeniser"):
        run("me/tiny-damaged", download=True)
    assert fetched() == {"config.json", "spiece.model"}

    server.shutdown()
    server.server_close()
    with pytest.raises(UserError, match="cannot be reached"):
        run("me/another", download=True)


@pytest.mark.parametrize(
    "error",
    [
        RuntimeError("DefaultCPUAllocator: not enough memory: you tried to allocate 93763584 bytes."),
        RuntimeError("DefaultCPUAllocator: can't allocate memory"),
        RuntimeError("bad allocation"),
        OSError("Le fichier de pagination est insuffisant pour terminer cette opération. (os error 1455)"),
    ],
)
def test_a_lack_of_memory_is_named_on_every_system(error, tmp_path):
    assert "memory" in transformer._load_problem(error, tmp_path)


def test_only_one_copy_of_the_weights_is_needed():
    old = ["config.json", "vocab.txt", "pytorch_model.bin", "tf_model.h5", "onnx/model.safetensors", "model.py"]
    assert hub.needed(old) == old[:3]
    assert hub.needed([*old, "model.safetensors"])[-1] == "model.safetensors"
    assert hub.needed(["config.json", "vocab.txt", "tf_model.h5"]) == []


def test_a_wrong_folder_is_not_taken_for_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(encoding, "run_in_process", None)
    (tmp_path / "models").mkdir()
    for name in (str(tmp_path / "gone"), "models/gone", "./gone", r"C:\models\gone", "my model"):
        with pytest.raises(UserError, match="There is no folder"):
            run(name)
    with pytest.raises(UserError, match="holds no encoder"):
        run("models")


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(encoding, "find_spec", lambda _: None)
    with pytest.raises(UserError, match="extra “contextual”; see Installing"):
        run("me/tiny")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(UserError, match="get the contextual edition"):
        run("me/tiny")
