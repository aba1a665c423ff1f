"""Write vectors for other programs: word2vec, fastText, and the Embedding Projector's two tables."""

import re
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import replacing
from wvexplorer.base.progress import Progress

if TYPE_CHECKING:
    from wvexplorer.vectors.embedding import Embedding

_SPACE = re.compile(r"[ \t-\r]")
FASTTEXT_MAGIC, FASTTEXT_VERSION = struct.pack("<i", 793712314), 12
_NEGATIVE_SAMPLING, _SKIP_GRAM = 2, 2  # fastText's numbers for a loss and a model
_HEADING = b"word\tcount"


def projector_metadata(path: Path) -> Path:
    """Where the words of an Embedding Projector file are."""
    return path.with_name(f"{path.stem}_metadata.tsv")


def files_written(path: Path) -> list[Path]:
    """All that saving vectors under this name writes."""
    return [path, _labels_file(path)] if path.suffix.lower() == ".tsv" else [path]


def _labels_file(path: Path) -> Path:
    """Nobody chose this name, so it may replace only the words of an earlier export."""
    labels = projector_metadata(path)
    if labels.is_file():
        with open(labels, "rb") as file:
            first = file.readline(1000).rstrip()
        if not path.exists() or (b"\t" in first and first != _HEADING):
            raise UserError(f"The words of “{path.name}” would replace your “{labels.name}”; choose another name.")
    return labels


def write_text(model: "Embedding", path: Path, progress: Progress) -> None:
    numbers = _formatter(model.dim, b" ")
    _write_word2vec(model, path, progress, numbers)


def write_binary(model: "Embedding", path: Path, progress: Progress) -> None:
    _write_word2vec(model, path, progress, lambda vector: vector.astype("<f4").tobytes())


def bin_is_fasttext(model: "Embedding") -> bool:
    """Whether fastText was trained here. The file needs the settings and context vectors, which an opened one lacks."""
    return model.subwords is not None and model.context is not None


def write_fasttext(model: "Embedding", path: Path, progress: Progress) -> None:
    """Readers take a word's vector to be the mean of its own row and its n-grams', so that row is what they lack."""
    subwords, settings = model.subwords, model.provenance["settings"]
    assert subwords is not None and model.context is not None and model.counts is not None
    words = [word.replace("\0", "\ufffd").encode(errors="replace") for word in model.words]
    header = struct.pack(
        "<13id3i2q",
        FASTTEXT_VERSION,
        *(settings[name] for name in ("dim", "window", "epochs", "min_count", "negative")),
        *(1, _NEGATIVE_SAMPLING, _SKIP_GRAM, subwords.buckets, subwords.shortest, subwords.longest, 100),
        settings["sample"],
        *(len(words), len(words), 0, model.provenance["corpus"]["tokens"], -1),  # no labels, and nothing pruned
    )
    with replacing(path) as scratch, open(scratch, "wb") as file:
        file.write(FASTTEXT_MAGIC + header)
        file.writelines(word + struct.pack("<xqx", count) for word, count in zip(words, model.counts, strict=True))
        file.write(struct.pack("<x2q", len(words) + subwords.buckets, model.dim))
        for rows in _pieces(len(words), model.dim, progress):
            ngrams = subwords.hashed(words[rows])[1][:, None]
            ngrams[[word == b"</s>" for word in words[rows]]] = 0  # fastText's line end has none
            own = (ngrams + 1) * model.vectors[rows] - ngrams * subwords.average(words[rows])
            file.write(own.astype("<f4").tobytes())
        for rows in _pieces(subwords.buckets, model.dim, progress):
            file.write(subwords.of_buckets(rows).astype("<f4").tobytes())
        file.write(struct.pack("<x2q", len(words), model.dim) + model.context.astype("<f4").tobytes())


def write_projector(model: "Embedding", path: Path, progress: Progress) -> None:
    """The vectors go to `path`, and the words to NAME_metadata.tsv beside it."""
    words, numbers = _spellings(model, progress), _formatter(model.dim, b"\t")
    if model.counts is not None:
        words = [_HEADING, *(b"%s\t%d" % pair for pair in zip(words, model.counts.tolist(), strict=True))]
    metadata = _labels_file(path)
    with replacing(metadata) as labels, replacing(path) as scratch, open(scratch, "wb") as file:
        labels.write_bytes(b"\n".join(words) + b"\n")
        for rows in _pieces(len(model), model.dim, progress):
            file.write(b"".join([numbers(vector) + b"\n" for vector in model.vectors[rows]]))
    progress.notice(f"The words are in “{metadata.name}”; load both files into the Embedding Projector.")


def _write_word2vec(model: "Embedding", path: Path, progress: Progress, numbers: Callable[[np.ndarray], bytes]) -> None:
    words = _spellings(model, progress)
    with replacing(path) as scratch, open(scratch, "wb") as file:
        file.write(b"%d %d\n" % (len(model), model.dim))
        for rows in _pieces(len(model), model.dim, progress):
            pairs = zip(words[rows], model.vectors[rows], strict=True)
            file.write(b"".join([b"%s %s\n" % (word, numbers(vector)) for word, vector in pairs]))


def _formatter(dim: int, separator: bytes) -> Callable[[np.ndarray], bytes]:
    pattern = separator.join([b"%.9g"] * dim)  # nine digits give every float32 back exactly
    return lambda vector: pattern % tuple(vector.tolist())


def _pieces(rows: int, dim: int, progress: Progress) -> Iterator[slice]:
    step = max(1, 100_000 // dim)
    return (slice(start, start + step) for start in progress.each(range(0, rows, step), "Saving"))


def _spellings(model: "Embedding", progress: Progress) -> list[bytes]:
    """The words without spaces, which end a word in these formats, and still all different."""
    words, changed = [], {}
    for word in model.words:
        if _SPACE.search(word):
            spelling = _SPACE.sub("_", word)
            while spelling in model.index or spelling in changed:
                spelling += "_"
            changed[spelling], word = word, spelling
        words.append(word.encode(errors="replace"))
    if changed:
        progress.notice(f"This format has no spaces in words, so they became “_”, as in “{next(iter(changed))}”.")
    return words
