"""Which of a model's files make an encoder. These functions run in the encoders' process."""

import fnmatch
from collections.abc import Sequence
from pathlib import Path

from wvexplorer.analysis import hub
from wvexplorer.analysis.hub import Download
from wvexplorer.analysis.hub import NotDownloaded as NotDownloaded
from wvexplorer.analysis.hub import client as client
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


def needed(files: Sequence[str]) -> list[str]:
    """Configuration, tokeniser and one copy of the weights, in that order; never code. Empty if a part is missing."""

    def matching(patterns: Sequence[str]) -> list[str]:
        return [file for pattern in patterns for file in fnmatch.filter(files, pattern) if "/" not in file]

    tokeniser, weights = matching(_TOKENISER), next(filter(None, map(matching, _WEIGHTS)), [])
    return [*matching(_SMALL), *tokeniser, *weights] if "config.json" in files and tokeniser and weights else []


def on_disk(name: str) -> Path | None:
    """The folder of a finished download, found without the network."""
    if not (folder := hub.cached_folder(name, "config.json")):
        return None
    files = needed([each.name for each in folder.iterdir() if each.exists()])
    shards = [file for file in files if "-of-" in file]
    expected = int(Path(shards[0]).stem.rpartition("-")[2]) if shards else 0
    whole = len(shards) == expected and bool(shards) == any(file.endswith(".index.json") for file in files)
    return folder if files and whole else None


def plan(name: str) -> Download:
    download = hub.plan(name, needed)
    if not download.sizes:
        raise UserError(f"“{name}” lacks a configuration, a tokeniser or PyTorch weights; choose another encoder.")
    return download


def fetch(download: Download, progress: Progress) -> Path:
    """The weights come last, so an unsuitable model is refused before them, and a stopped download looks unfinished."""
    last_small = [file for file in download.sizes if not file.startswith(("model.safe", "model-", "pytorch_model"))][-1]
    for path in hub.fetch(download, progress):
        if path.name == "config.json":
            loader(path, download.name)
        if path.name == last_small:
            load_tokeniser(path.parent, download.name)
    return path.parent
