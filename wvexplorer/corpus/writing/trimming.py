"""Rid a store of the text and metadata that none of its corpora uses, so that what was deleted cannot be shared."""

from collections.abc import Sequence

import numpy as np

from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.extent import Extent
from wvexplorer.corpus.store import Store, without_folders
from wvexplorer.corpus.writing.splice import splice


def has_surplus(views: Sequence[Corpus]) -> bool:
    """Whether their store holds anything that none of these views of it shows."""
    store = views[0].store
    superseded = all(view.store.corrected is not None for view in views) and bool(store.imported["metadata"])
    return superseded or not _is_all(store, _union(views)) or without_folders(store.manifest) != store.manifest


def trimmed(views: Sequence[Corpus], progress: Progress) -> list[Corpus]:
    """The same corpora, with the same words and hashes, on stores that hold nothing else.

    Phrases were found in the whole of the old store, so the views that join them get a store in which they are kept.
    """
    made: dict[int, Corpus] = {}
    kinds = [view.options if view.options.phrases else None for view in views]
    for kind in dict.fromkeys(kinds):
        numbers = [i for i, each in enumerate(kinds) if each == kind]
        made.update(zip(numbers, _on_one_store([views[i] for i in numbers], progress), strict=True))
    return [made[i] for i in range(len(views))]


def _on_one_store(views: Sequence[Corpus], progress: Progress) -> list[Corpus]:
    first, old, union = views[0], views[0].store, _union(views)
    rows, firsts = np.unique(union.rows, return_index=True)
    names = old.documents["names"].take(rows)
    facts = {"name": first.name, "options": first.options.to_dict(), **old.facts_of(rows)}
    whole = Corpus.of(splice([(old, union)], names, facts, progress, firsts=firsts, lexicon=first.lexicon))
    moved = []
    for view in views:
        extent, table = view.extent, view.store.documents["metadata"]
        store = whole.store.with_metadata({name: each.take(rows) for name, each in table.items()})
        stretch = np.searchsorted(union.starts, extent.starts, "right") - 1
        starts = union.edges[stretch] + extent.starts - union.starts[stretch]
        extent = Extent(np.searchsorted(rows, extent.rows), starts, starts + extent.ends - extent.starts, extent.parts)
        moved.append(Corpus(store, whole.with_options(view.options, progress).lexicon, extent, view.name))
    return moved


def _union(views: Sequence[Corpus]) -> Extent:
    """The longest stretches, each within one stored document, that the views cover."""
    rows, starts, ends = (
        np.concatenate([getattr(view.extent, field) for view in views]) for field in ("rows", "starts", "ends")
    )
    order = np.lexsort((starts, rows))
    rows, starts, reach = rows[order], starts[order], np.maximum.accumulate(ends[order])
    firsts = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]) | (starts[1:] > reach[:-1])))
    return Extent(rows[firsts], starts[firsts], reach[np.append(firsts[1:], 0) - 1], np.zeros(len(firsts), np.int64))


def _is_all(store: Store, union: Extent) -> bool:
    return len(union) == len(store.document_tokens) - 1 and union.edges[-1] == len(store.tokens.array)
