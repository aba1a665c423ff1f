"""Find an encoder by name on this computer, or fetch it from Hugging Face. This is all the program's use of a network.

Only the model's name is ever sent. These functions run in the encoders' process.
"""

import contextlib
import fnmatch
import io
import logging
import os
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wvexplorer.analysis.senses.encoders.transformer import load_tokeniser, loader
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress

_SMALL = ("config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
_TOKENISER = ("tokenizer.json", "vocab.txt", "vocab.json", "merges.txt", "bpe.codes", "dict.txt", "*.model", "*.spm")
# Only the first kind that the model has is needed.
_WEIGHTS = (
    ("model.safetensors",),
    ("model.safetensors.index.json", "model-*-of-*.safetensors"),
    ("pytorch_model.bin",),
    ("pytorch_model.bin.index.json", "pytorch_model-*-of-*.bin"),
)


class NotDownloaded(UserError):
    """The encoder may exist by name, but the user has not agreed to fetch it."""


@dataclass(frozen=True)
class Download:
    name: str
    sizes: dict[str, int]  # in bytes, by file

    @property
    def size(self) -> str:
        total = sum(self.sizes.values())
        return f"{total / 1e9:.1f} GB" if total >= 1e9 else f"{max(1, total / 1e6):.0f} MB"


def client() -> Any:
    """huggingface_hub, which reads these settings as it is imported; so do transformers and torch."""
    os.environ.update(
        HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_IMPLICIT_TOKEN="1", DISABLE_SAFETENSORS_CONVERSION="1"
    )
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # torch's threads must not spin while training has the cores
    import huggingface_hub
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # its own is a semaphore of the system, which a killed process would leave behind
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    return huggingface_hub


def needed(files: Sequence[str]) -> list[str]:
    """Configuration, tokeniser and one copy of the weights, in that order; never code. Empty if a part is missing."""

    def matching(patterns: Sequence[str]) -> list[str]:
        return [file for pattern in patterns for file in fnmatch.filter(files, pattern) if "/" not in file]

    tokeniser, weights = matching(_TOKENISER), next(filter(None, map(matching, _WEIGHTS)), [])
    return [*matching(_SMALL), *tokeniser, *weights] if "config.json" in files and tokeniser and weights else []


def on_disk(name: str) -> Path | None:
    """The folder of a finished download, found without the network."""
    try:
        config = client().try_to_load_from_cache(name, "config.json")
    except ValueError:
        return None
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    files = needed([each.name for each in folder.iterdir() if each.exists()])
    shards = [file for file in files if "-of-" in file]
    expected = int(Path(shards[0]).stem.rpartition("-")[2]) if shards else 0
    whole = len(shards) == expected and bool(shards) == any(file.endswith(".index.json") for file in files)
    return folder if files and whole else None


def _gated(name: str) -> UserError:
    return UserError(
        f"“{name}” is given only to those who sign in and accept its terms; "
        "download its files from its page on Hugging Face, and choose their folder."
    )


@contextlib.contextmanager
def _explained(name: str) -> Iterator[None]:
    """The client raises its own exceptions, the system's, and those of whichever HTTP library it is built on."""
    try:
        yield
    except Exception as error:
        cause = error.__cause__ or error if type(error).__name__ == "LocalEntryNotFoundError" else error
        kind, status = type(cause), getattr(getattr(cause, "response", None), "status_code", 0)
        if kind.__name__ == "GatedRepoError":
            raise _gated(name) from error
        if status in (401, 404) or kind.__name__ == "HFValidationError":
            said = f"“{name}” is neither a folder nor a model that Hugging Face offers openly; check its spelling."
        elif status == 429:
            said = f"Hugging Face is limiting requests from this network; wait a few minutes, then try “{name}” again."
        elif status >= 500:
            said = f"Hugging Face has a fault of its own (error {status}); try “{name}” again later."
        elif status >= 400:
            said = (
                f"Hugging Face, or this network, refuses to give “{name}” (error {status}); "
                "choose another encoder, or a folder that holds the model."
            )
        elif kind.__module__.startswith(("http", "huggingface_hub", "requests")) or isinstance(cause, ConnectionError):
            said = (
                f"“{name}” is not on this computer and Hugging Face cannot be reached; "
                "connect to the internet to download it once, or choose a folder that holds the model."
            )
        else:
            raise
        raise UserError(said) from error


def plan(name: str) -> Download:
    """Ask what a download would fetch."""
    hub = client()
    with _explained(name):
        about = hub.model_info(name, files_metadata=True, timeout=20, token=False)
        if about.gated:
            raise _gated(name)
        listed = {each.rfilename: each.size for each in about.siblings}
        sizes = {
            file: listed[file] or hub.get_hf_file_metadata(hub.hf_hub_url(name, file), token=False).size or 0
            for file in needed(list(listed))
        }
    if not sizes:
        raise UserError(f"“{name}” lacks a configuration, a tokeniser or PyTorch weights; choose another encoder.")
    return Download(name, sizes)


def fetch(download: Download, progress: Progress) -> Path:
    """The weights come last, so an unsuitable model is refused before them, and a stopped download looks unfinished."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **details: Any) -> None:
            super().__init__(file=io.StringIO(), disable=True)

        def update(self, n: float | None = 1) -> None:
            progress.advance(n or 0)

    hub, name, done = client(), download.name, 0
    progress.stage(f"Downloading {name} ({download.size})", sum(download.sizes.values()))
    last_small = [file for file in download.sizes if not file.startswith(("model.safe", "model-", "pytorch_model"))][-1]
    for file, size in download.sizes.items():
        with _explained(name):
            path = Path(hub.hf_hub_download(name, file, tqdm_class=Bar, token=False))
        if file == "config.json":
            loader(path, name)
        if file == last_small:
            load_tokeniser(path.parent, name)
        done += size
        progress.advance(done - progress.done)
    return path.parent
