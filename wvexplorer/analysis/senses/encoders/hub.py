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

from wvexplorer.analysis.senses.encoders.transformer import loader
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress

_SMALL = ("config.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
# Of each of these lists, only the first kind that the model has is needed.
_TOKENISERS = (("tokenizer.json",), ("vocab.txt", "vocab.json", "merges.txt", "*.model"))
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
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", DISABLE_SAFETENSORS_CONVERSION="1")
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

    tokeniser, weights = (next(filter(None, map(matching, kinds)), []) for kinds in (_TOKENISERS, _WEIGHTS))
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


@contextlib.contextmanager
def _explained(name: str) -> Iterator[None]:
    """The client raises its own exceptions, the system's, and those of whichever HTTP library it is built on."""
    try:
        yield
    except Exception as error:
        origin = type(error).__module__
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status in (401, 403, 404) or type(error).__name__ == "HFValidationError":
            raise UserError(
                f"“{name}” is neither a folder nor a model that Hugging Face offers openly; check its spelling."
            ) from error
        if origin.startswith(("http", "huggingface_hub", "requests")) or isinstance(error, ConnectionError):
            raise UserError(
                f"“{name}” is not on this computer and Hugging Face cannot be reached; "
                "connect to the internet to download it once, or choose a folder that holds the model."
            ) from error
        raise


def plan(name: str) -> Download:
    """Ask what a download would fetch."""
    hub = client()
    with _explained(name):
        listed = {each.rfilename: each.size for each in hub.model_info(name, files_metadata=True, timeout=20).siblings}
        sizes = {
            file: listed[file] or hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0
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
    for file, size in download.sizes.items():
        with _explained(name):
            path = Path(hub.hf_hub_download(name, file, tqdm_class=Bar))
        if file == "config.json":
            loader(path, name)
        done += size
        progress.advance(done - progress.done)
    return path.parent
