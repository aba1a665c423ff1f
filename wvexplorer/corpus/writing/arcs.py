"""The dependency layer of a store: written from sentences, copied from other stores, and read back."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.integrity import checksum
from wvexplorer.corpus.document import Sentence
from wvexplorer.corpus.extent import Extent
from wvexplorer.corpus.store import ARC, Store, write_lines


class ArcWriter:
    """Writes nothing unless it is given arcs. Tokens that it is not told of have none."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "arcs.bin"
        self._ids: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self._held: list[tuple[int, Sequence[int], Sequence[str]]] = []

    def add(self, position: int, sentence: Sentence) -> None:
        if sentence.heads and sentence.relations:
            self._held.append((position, sentence.heads, sentence.relations))

    def number(self, relations: Sequence[str]) -> np.ndarray:
        numbers = np.fromiter(map(self._ids.__getitem__, relations), np.int64, len(relations))
        if len(self._ids) > np.iinfo(ARC["relation"]).max:
            raise UserError("The texts name over 65,000 grammatical relations; check their DEPREL column.")
        return numbers

    def flush(self) -> None:
        """Write the sentences added since the last time, which lie in one batch."""
        if not self._held:
            return
        positions, heads, relations = zip(*self._held, strict=True)
        lengths = np.array(list(map(len, heads)))
        within = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        places = np.repeat(positions, lengths) - positions[0] + within
        numbers = np.fromiter(chain.from_iterable(heads), np.int64, len(places))
        arcs = np.zeros(places[-1] + 1, ARC)
        arcs["head"][places] = np.where(numbers > 0, numbers - 1 - within, 0)
        arcs["relation"][places] = self.number(list(chain.from_iterable(relations)))
        self.write(positions[0], arcs)
        self._held = []

    def write(self, position: int, arcs: np.ndarray) -> None:
        """After all that is written so far."""
        with open(self._path, "ab") as file:
            file.truncate(position * ARC.itemsize)
            file.write(arcs.tobytes())

    def finish(self, n_tokens: int) -> bytes:
        """Returns what tells this layer from any other, or nothing if there is none."""
        if not self._path.exists():
            return b""
        self.write(n_tokens, np.zeros(0, ARC))
        write_lines(self._path.with_name("relations.txt"), self._ids)
        return repr((checksum(self._path), list(self._ids))).encode()


def splice_arcs(folder: Path, sources: Sequence[tuple[Store, Extent]]) -> None:
    """The arcs of stretches laid end to end. A token whose head is cut off has none."""
    writer, n_tokens = ArcWriter(folder), 0
    for store, extent in sources:
        numbers = writer.number(store.relations)
        for place, block in extent.blocks(store.arcs) if store.arcs else ():
            documents, positions = extent.locate(np.arange(place, place + len(block)))
            heads, arcs = positions + block["head"], block.copy()
            arcs["head"][(heads < extent.starts[documents]) | (heads >= extent.ends[documents])] = 0
            arcs["relation"] = numbers[block["relation"]]
            writer.write(n_tokens + place, arcs)
        n_tokens += int(extent.edges[-1])
    writer.finish(n_tokens)


def stored_parse(store: Store, start: int, end: int) -> tuple[list[int] | None, list[str] | None]:
    """The heads and relations of the sentence between two positions."""
    if not store.arcs or not (arcs := store.arcs.array[start:end])["relation"].any():
        return None, None
    heads = np.arange(1, len(arcs) + 1) + arcs["head"]
    heads[(arcs["head"] == 0) | (heads < 1) | (heads > len(arcs))] = 0
    return heads.tolist(), [store.relations[each] for each in arcs["relation"].tolist()]
