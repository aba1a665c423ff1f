"""Fetch a model from Hugging Face, and find one that was fetched. This is all the program's use of a network.

Only the model's name is ever sent.
"""

import contextlib
import io
import logging
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress


class NotDownloaded(UserError):
    """The model may exist by name, but the user has not agreed to fetch it."""


@dataclass(frozen=True)
class Download:
    name: str
    sizes: dict[str, int]  # in bytes, by file

    @property
    def size(self) -> str:
        total = sum(self.sizes.values())
        return f"{total / 1e9:.1f} GB" if total >= 1e9 else f"{max(1, total / 1e6):.0f} MB"

    @property
    def question(self) -> str:
        return (
            f"Download “{self.name}” ({self.size}) from Hugging Face?\n\n"
            "This is needed only once. Your texts stay on this computer."
        )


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
                "choose another model, or a folder that holds it."
            )
        elif kind.__module__.startswith(("http", "huggingface_hub", "requests")) or isinstance(cause, ConnectionError):
            said = (
                f"“{name}” is not on this computer and Hugging Face cannot be reached; "
                "connect to the internet to download it once, or choose a folder that holds the model."
            )
        else:
            raise
        raise UserError(said) from error


def cached_folder(name: str, file: str) -> Path | None:
    """The folder to which this file of a model was downloaded, found without the network."""
    try:
        path = client().try_to_load_from_cache(name, file)
    except ValueError:
        return None
    return Path(path).parent if isinstance(path, str) else None


def plan(name: str, needed: Callable[[Sequence[str]], list[str]]) -> Download:
    """Ask what a download would fetch. `needed` chooses among the model's files, and orders them."""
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
    return Download(name, sizes)


def fetch(download: Download, progress: Progress) -> Iterator[Path]:
    """Each file, as soon as it is there."""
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
            path = Path(hub.hf_hub_download(name, file, tqdm_class=Bar, token=False))
        done += size
        progress.advance(done - progress.done)
        yield path
