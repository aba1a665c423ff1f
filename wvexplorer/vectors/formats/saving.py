"""Save word vectors in the format that a file's suffix names."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import check_destination
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.combination import VECTOR_CHOICES, combine
from wvexplorer.vectors.formats import export
from wvexplorer.vectors.formats.container import write_arrays

if TYPE_CHECKING:
    from wvexplorer.vectors.embedding import Embedding

_WORDS_A_LINE = 50_000  # parsing one line holds the GIL for a few milliseconds


def save_vectors(model: "Embedding", path: str | Path, progress: Progress | None = None) -> None:
    """Write the format that the suffix names. An existing file is replaced whole or not at all."""
    path = Path(path).expanduser()
    check_suffix(path)
    check_finite(model)
    _WRITERS[path.suffix.lower()](model, path, progress or Progress())


def check_finite(model: "Embedding") -> None:
    for matrix in (model.vectors, model.target, model.context):
        if matrix is not None and matrix.size and not np.isfinite([matrix.min(), matrix.max()]).all():
            raise UserError(
                f"“{model.name}” was not saved, because its vectors hold NaN or infinity; "
                "train it again with a lower learning rate."
            )


def check_suffix(path: str | Path) -> None:
    """Refuse a name that `save_vectors` would refuse."""
    check_destination(Path(path).expanduser())
    if Path(path).suffix.lower() not in _WRITERS:
        raise UserError(
            f"The name “{Path(path).name}” does not say which format to save; end it in .wvx (wvexplorer), "
            ".vec or .txt (word2vec text), .bin (word2vec or fastText binary) or .tsv (Embedding Projector)."
        )


def write_wvx(model: "Embedding", path: Path, progress: Progress | None = None, *, named: bool = False) -> None:
    starts = range(0, len(model), _WORDS_A_LINE)
    lines = [json.dumps(list(model.words[at : at + _WORDS_A_LINE]), separators=(",", ":")) for at in starts]
    choice = _combination(model)
    matrices = {
        "vectors": None if choice else model.vectors,
        "target": model.target,
        "context": model.context,
        "subwords": model.subwords.vectors if model.subwords else None,
    }
    arrays = {"words": np.frombuffer("\n".join(lines).encode(), np.uint8)}
    arrays |= {name: np.asarray(matrix, np.float32) for name, matrix in matrices.items() if matrix is not None}
    if model.counts is not None:
        arrays["counts"] = np.asarray(model.counts, np.int64)
    if model.subwords and model.subwords.rows is not None:
        arrays["subword_rows"] = model.subwords.rows
    about = {
        "words": len(model),
        "dim": model.dim,
        "combination": choice,
        "subwords": [model.subwords.shortest, model.subwords.longest] if model.subwords else None,
        "provenance": model.provenance,
    }
    write_arrays(path, about | {"name": model.name} if named else about, arrays, progress)


def _write_bin(model: "Embedding", path: Path, progress: Progress) -> None:
    (export.write_fasttext if export.bin_is_fasttext(model) else export.write_binary)(model, path, progress)


def _combination(model: "Embedding") -> str | None:
    """The choice that makes `vectors` exactly from the two matrices, if there is one."""
    target, context = model.target, model.context
    if target is None or context is None or target.shape != context.shape:
        return None
    if not target.dtype == context.dtype == np.float32:
        return None
    pieces = [slice(at, at + 4096) for at in range(0, len(model), 4096)]
    for choice in VECTOR_CHOICES:
        if all(np.array_equal(combine(target[rows], context[rows], choice), model.vectors[rows]) for rows in pieces):
            return choice
    return None


_WRITERS: dict[str, Callable[["Embedding", Path, Progress], None]] = {
    ".wvx": write_wvx,
    ".vec": export.write_text,
    ".txt": export.write_text,
    ".bin": _write_bin,
    ".tsv": export.write_projector,
}
