"""The .wvx file: everything in an `Embedding` except its corpus and, outside a project, its name."""

import json
from pathlib import Path

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.vectors.embedding import VECTOR_CHOICES, Embedding, combine
from wvexplorer.vectors.formats.container import damaged, read_arrays, write_arrays
from wvexplorer.vectors.subwords import Subwords

_WORDS_A_LINE = 50_000  # parsing one line holds the GIL for a few milliseconds


def write_wvx(model: Embedding, path: Path, progress: Progress | None = None, *, named: bool = False) -> None:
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
    about = {
        "words": len(model),
        "dim": model.dim,
        "combination": choice,
        "subwords": [model.subwords.shortest, model.subwords.longest] if model.subwords else None,
        "provenance": model.provenance,
    }
    write_arrays(path, about | {"name": model.name} if named else about, arrays, progress)


def read_wvx(path: Path, limit: int | None = None) -> Embedding:
    about, arrays = read_arrays(path)
    try:
        words: list[str] = []
        for line in arrays.pop("words").tobytes().splitlines():
            words += json.loads(line)
        subwords = Subwords(arrays.pop("subwords"), *about["subwords"]) if about["subwords"] else None
        if any(len(array) != len(words) for array in arrays.values()):
            raise damaged(path)
        kept = {name: array[:limit] for name, array in arrays.items()}
        target, context = kept.get("target"), kept.get("context")
        choice = about["combination"]
        vectors = combine(kept["target"], kept["context"], choice) if choice else kept["vectors"]
        provenance = dict(about["provenance"])
        if len(vectors) < len(words):
            provenance["derived"] = [*provenance.get("derived", []), {"step": "first words", "words": limit}]
    except (ValueError, KeyError, TypeError):
        raise damaged(path) from None
    return Embedding(
        words[:limit], vectors, kept.get("counts"), target, context, provenance, path.stem, subwords=subwords
    )


def _combination(model: Embedding) -> str | None:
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
