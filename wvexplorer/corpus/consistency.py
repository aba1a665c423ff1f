"""Find damage in a store that has no checksums, from what its files say about one another."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from wvexplorer.corpus.store import Store

_BLOCK = 1 << 20  # tokens


def is_consistent(store: "Store") -> bool:
    counts, mapping, n_types = store.array("type_counts.npy"), store.array("mapping.npy"), len(store.lengths)
    edges = (store.batch_tokens, store.batch_bytes, store.batch_characters, store.document_tokens, store.document_bytes)
    return bool(
        all((np.diff(each) >= 0).all() for each in edges)
        and (store.document_tokens[-1], store.document_bytes[-1]) == (len(store.tokens.array), len(store.text.array))
        and store.lengths[2:].all()
        and len(store.lines("forms.txt")) == n_types
        and all(len(store.lines(name)) in (0, n_types) for name in ("lemmas.txt", "tags.txt"))
        and np.array_equal(np.unique(mapping[mapping >= 0]), np.arange(len(store.lines("words.txt"))))
        and counts[mapping >= 0].sum() == store.array("document_lengths.npy").sum()
        and _tokens_agree(store, counts)
    )


def _tokens_agree(store: "Store", counts: np.ndarray) -> bool:
    """Whether the tokens add up to the stored counts, and start in order, each at a character of the text."""
    tokens = store.tokens.array
    counted = store.file("phrases.bin").array.view(np.int32) if store.manifest["options"]["phrases"] else tokens
    left = counts.copy()
    for start in range(0, len(tokens), _BLOCK):
        block = slice(start, min(start + _BLOCK, len(tokens)))
        written, offsets = tokens[block] > 0, store.offsets(np.arange(block.start, block.stop))
        left -= np.bincount(counted[block], minlength=len(left))
        in_order = (np.diff(offsets[written]) > 0).all() and store.text.array[offsets[written]].all()
        if not in_order or not np.array_equal(written, counted[block] > 0):
            return False
    return not left.any()
