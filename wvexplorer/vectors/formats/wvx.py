"""Read a .wvx file: everything in an `Embedding` except its corpus and, outside a project, its name."""

import json
from pathlib import Path

from wvexplorer.vectors.combination import combine
from wvexplorer.vectors.embedding import Embedding
from wvexplorer.vectors.formats.container import damaged, read_arrays
from wvexplorer.vectors.subwords import Subwords


def read_wvx(path: Path, limit: int | None = None) -> Embedding:
    about, arrays = read_arrays(path)
    try:
        words: list[str] = []
        for line in arrays.pop("words").tobytes().splitlines():
            words += json.loads(line)
        subwords = None
        if about["subwords"]:
            (shortest, longest), rows = about["subwords"], arrays.pop("subword_rows", None)
            subwords = Subwords(arrays.pop("subwords"), shortest, longest, rows)
            if rows is not None and not 0 <= rows.min() <= rows.max() < len(subwords.vectors):
                raise damaged(path)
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
