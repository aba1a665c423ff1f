"""Add, remove and cut the documents of a corpus. Each function returns a new one, whose tokens keep their addresses."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.corrections import Documents, document_indices
from wvexplorer.corpus.headings import Heading, find_headings
from wvexplorer.corpus.importing.load import Paths, load_corpus
from wvexplorer.corpus.writing.splice import splice

SOURCE, HEADING = "cut from", "heading"  # the columns that cutting adds


def remove_documents(corpus: Corpus, documents: Documents) -> Corpus:
    """`documents` are indices, names, or a flag for each."""
    kept = np.ones(corpus.n_documents, bool)
    kept[document_indices(corpus, documents)] = False
    if not corpus.document_lengths[kept].any():
        raise UserError("That would leave no words; keep a document, or delete the whole corpus.")
    return corpus.select(kept)


def add_texts(corpus: Corpus, texts: Corpus | Paths, *, progress: Progress | None = None, **reading: Any) -> Corpus:
    """Append files, or another corpus, under this one's options. A text that it has, by name and content, is left out.

    `reading` are the fields of `ReadOptions`.
    """
    progress = progress or Progress()
    if not isinstance(texts, Corpus):
        texts = load_corpus(texts, progress=progress, **corpus.options.to_dict(), **reading)
    added = _new_documents(corpus, texts.with_options(corpus.options, progress), progress)
    if corpus.store.arcs and not added.store.arcs:
        progress.notice("The added texts are not parsed, so word sketches pass over them; tag the corpus again.")
    accounts = [each.store.facts_of(each.extent.rows) for each in (corpus, added)]
    account = {key: [*accounts[0]["account"][key], *accounts[1]["account"][key]] for key in accounts[0]["account"]}
    facts: dict[str, Any] = _facts(corpus, added.hash) | {
        "account": account,
        "gaps": sum(each["gaps"] for each in accounts),
    }
    names = _distinct(corpus.document_names, added.document_names)
    sources = [(corpus.store, corpus.extent), (added.store, added.extent)]
    # The added tokens get addresses far from all others, which still fit the integers of JSON.
    store = splice(sources, names, facts, progress, shifts=[(int(facts["content"][:5], 16) + 1) << 31])
    known = {name.casefold(): name for name in corpus.metadata}
    theirs = {known.get(name.casefold(), name): values for name, values in added.metadata.items()}
    columns = {
        name: [*corpus.metadata.get(name, [None] * corpus.n_documents), *theirs.get(name, [None] * added.n_documents)]
        for name in {**corpus.metadata, **theirs}
    }
    return Corpus.of(store.with_metadata(columns))


def _new_documents(corpus: Corpus, added: Corpus, progress: Progress) -> Corpus:
    def file(name: str) -> str:
        return name.rpartition("/")[2]

    own: dict[str, list[int]] = {}
    for i, name in enumerate(corpus.document_names):
        own.setdefault(file(name), []).append(i)
    cut = {file(name) for name in corpus.metadata.get(SOURCE, ()) if isinstance(name, str)}
    new = [
        i
        for i, name in enumerate(added.document_names)
        if not any(corpus.document_text(j) == added.document_text(i) for j in own.get(file(name), ()))
        and not (file(name) in cut and _is_cut_up(corpus, file(name), added.document_text(i)))
    ]
    if not new:
        raise UserError(f"“{corpus.name}” already has all of these texts; choose others.")
    if known := added.n_documents - len(new):
        progress.notice(f"Left out {counted(known, 'text')} that “{corpus.name}” already has.")
    return added.select(new)


def _is_cut_up(corpus: Corpus, file: str, text: str) -> bool:
    parts = [i for i, name in enumerate(corpus.metadata[SOURCE]) if str(name).rpartition("/")[2] == file]
    return "".join(map(corpus.document_text, parts)) == text


def _distinct(taken: Sequence[str], names: Sequence[str]) -> list[str]:
    """Both lists, with a number after each of `names` that the first has."""
    used, result = set(taken), list(taken)
    for name in names:
        numbered = (f"{name} ({number})" for number in range(2, len(used) + 3))
        result.append(next(each for each in numbered if each not in used) if name in used else name)
        used.update([result[-1]] if result[-1] != name else [])
    return result


def cut_into_passages(
    corpus: Corpus, words: int = 2000, documents: Documents | None = None, *, progress: Progress | None = None
) -> Corpus:
    """Make documents of passages of about so many words, which end where sentences do."""
    chosen = _chosen(corpus, documents)
    passages = corpus.select(chosen).passages(words).extent
    edges = corpus.extent.take(chosen).edges
    owners = chosen[np.searchsorted(edges, passages.edges[:-1], "right").clip(max=len(chosen)) - 1]
    cuts: dict[int, list[Heading]] = {}
    for owner, start, end in zip(owners.tolist(), passages.starts.tolist(), passages.ends.tolist(), strict=True):
        cuts.setdefault(owner, []).extend([Heading(start, "")] if start < end else [])
    lack = f"No document is much longer than {counted(words, 'word')}; choose shorter passages."
    return _cut(corpus, cuts, lack, progress or Progress())


def cut_at_headings(
    corpus: Corpus,
    beginnings: Iterable[str] | str = (),
    documents: Documents | None = None,
    *,
    progress: Progress | None = None,
) -> Corpus:
    """Make documents of chapters. Headings are detected, or are the short lines with one of these `beginnings`."""
    progress = progress or Progress()
    given = [each.strip() for each in ([beginnings] if isinstance(beginnings, str) else beginnings) if each.strip()]
    chosen = progress.each(_chosen(corpus, documents).tolist(), "Finding the headings")
    cuts = {document: find_headings(corpus, document, given) for document in chosen}
    if (missed := [document for document, found in cuts.items() if not found]) and len(missed) < len(cuts):
        name = corpus.document_name(missed[0])
        progress.notice(f"No headings were found in {len(missed):,} of the documents, such as “{name}”.")
    return _cut(corpus, cuts, "No headings were found; say what they begin with, or cut into passages.", progress)


def _chosen(corpus: Corpus, documents: Documents | None) -> np.ndarray:
    return np.arange(corpus.n_documents) if documents is None else unique(document_indices(corpus, documents))


def _cut(corpus: Corpus, cuts: Mapping[int, Sequence[Heading]], lack: str, progress: Progress) -> Corpus:
    """`cuts` gives the start of every part of some documents."""
    cuts = {document: parts for document, parts in cuts.items() if len(parts) > 1}
    if not cuts:
        raise UserError(lack)
    owners = np.repeat(np.arange(corpus.n_documents), [len(cuts.get(i, [0])) for i in range(corpus.n_documents)])
    extent, owned = corpus.extent.take(owners), owners.tolist()
    names = [corpus.document_names[owner] for owner in owned]
    columns = {name: [values[owner] for owner in owned] for name, values in corpus.metadata.items()}
    columns[SOURCE] = [own or name for own, name in zip(columns.get(SOURCE, names), names, strict=True)]
    headings = columns.get(HEADING, [None] * len(owned))
    for document, parts in cuts.items():
        first = int(np.searchsorted(owners, document))
        extent.starts[first + 1 : first + len(parts)] = [part.position for part in parts[1:]]
        extent.ends[first : first + len(parts) - 1] = extent.starts[first + 1 : first + len(parts)]
        for number, part in enumerate(parts):
            names[first + number] += f" ({number + 1})"
            headings[first + number] = headings[first + number] or part.text or None
    if any(headings):
        columns[HEADING] = headings
    facts = _facts(corpus, extent.starts.tobytes().hex()) | corpus.store.facts_of(extent.rows)
    store = splice([(corpus.store, extent)], names, facts, progress, lexicon=corpus.lexicon)
    return Corpus.of(store.with_metadata(columns))


def _facts(corpus: Corpus, change: str) -> dict[str, Any]:
    content = hashlib.sha256(f"{corpus.hash} {change}".encode()).hexdigest()
    return {"name": corpus.name, "options": corpus.options.to_dict(), "content": content}
