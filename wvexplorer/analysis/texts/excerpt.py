"""One page of a document, however long the document is."""

from collections.abc import Sequence
from dataclasses import dataclass

from wvexplorer.corpus.corpus import Corpus

PAGE = 16_000  # bytes
_SLACK = 400  # bytes by which a page may grow, so as to end between words

Span = tuple[int, int]  # bytes of the store's text


@dataclass(frozen=True)
class Excerpt:
    pieces: tuple[str, ...]  # every second one is marked
    page: int
    n_pages: int


def excerpt(corpus: Corpus, document: int, marks: Sequence[Span] = (), page: int | None = None) -> Excerpt:
    """A page, by default the one with the first mark. The pages are laid so that this mark is in the middle of one."""
    low, high = corpus.byte_range(document)
    before = marks[0][0] - low if marks and high - low > PAGE else 0
    origin = low - (PAGE // 2 - before) % PAGE if before > PAGE // 2 else low
    n_pages = max(1, -((origin - high) // PAGE))
    page = (low + before - origin) // PAGE if page is None else min(max(page, 0), n_pages - 1)
    start, end = (_edge(corpus, origin + each * PAGE, low, high) for each in (page, page + 1))
    cuts = [start]
    for cut in (cut for mark in sorted(marks) if mark[0] < end and mark[1] > start for cut in mark):
        cuts.append(min(max(cut, cuts[-1]), end))
    return Excerpt(tuple(map(corpus.store.read, cuts, [*cuts[1:], end])), page, n_pages)


def _edge(corpus: Corpus, at: int, low: int, high: int) -> int:
    """The next place after a line break, or else after a space, or else between characters."""
    if not low < at < high:
        return min(max(at, low), high)
    ahead = corpus.store.text.bytes[at : min(high, at + _SLACK)]
    step = ahead.find(b"\n") + 1 or ahead.find(b" ") + 1
    return at + (step or next((i for i, byte in enumerate(ahead) if byte >> 6 != 2), len(ahead)))


def describe_document(corpus: Corpus, document: int) -> str:
    known = (f"{name}: {values[document]}" for name, values in corpus.metadata.items() if values[document] is not None)
    return "  ·  ".join([corpus.document_name(document), *known])
