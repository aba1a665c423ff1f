"""Give a corpus lemmas, parts of speech and dependencies, on all cores, keeping what is done until all is."""

import hashlib
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from importlib import metadata
from itertools import groupby, tee
from operator import itemgetter
from pathlib import Path

import numpy as np

from wvexplorer.analysis.grammar import german, pipelines
from wvexplorer.analysis.grammar.annotate import Piece, Tagged, annotate
from wvexplorer.analysis.grammar.pipelines import Pipeline
from wvexplorer.base.compute.process import in_processes
from wvexplorer.base.compute.threads import cores
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.paths import cache_dir, file_stamp
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import counted
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.document import Account, Document, Sentence
from wvexplorer.corpus.grammar.tags import TAGGER
from wvexplorer.corpus.store import BREAK
from wvexplorer.corpus.tokenise.languages import NAMES
from wvexplorer.corpus.writing.building import Origin, build

_PIECE, _BATCH, _TRIAL = 1000, 10_000, 3000  # tokens: read as one text, sent to a process, and timed beforehand
_MEMORY = 800_000_000  # bytes that a process needs beside its pipeline
_KEPT_FOR = 30 * 24 * 3600  # seconds, for work that was stopped

_Batch = list[tuple[int, int, Piece]]  # the document, number of tokens and sentences of each piece


@dataclass(frozen=True)
class TaggerOptions(Options):
    tagger: str = option(
        "",
        "Pipeline",
        "A spaCy pipeline's name or folder. Left empty, it is one for the language of the texts.",
        phrase="",
    )
    dependencies: bool = option(
        True, "Dependencies", "Also parse the sentences, for word sketches; it takes twice as long.", phrase=""
    )
    download: bool = option(False, "Download", "Fetch the pipeline if it is not on this computer.", phrase="")


def tag_corpus(corpus: Corpus, options: TaggerOptions | None = None, *, progress: Progress | None = None) -> Corpus:
    """The same documents, annotated. Tokens that the files gave stay; running text is split as the pipeline splits it.

    After a stop, the same call goes on from where it was.
    """
    with tagged(corpus, options or TaggerOptions(), progress or Progress()) as result:
        return result


@contextmanager
def tagged(corpus: Corpus, options: TaggerOptions, progress: Progress) -> Iterator[Corpus]:
    """The work can be resumed until the block, which saves the result, has ended without an error."""
    pipeline = _pipeline(corpus, options, progress)
    tagger = f"spaCy {metadata.version('spacy')} with {pipeline.name}"
    tagger += german.METHOD if pipeline.language == "de" else ""
    folder = _work_folder(corpus.hash, tagger, pipeline.folder, file_stamp(pipeline.folder), options.dependencies)
    account = Account(**corpus.store.facts_of(corpus.extent.rows)["account"])
    account.notes.append(f"The texts were tagged by {tagger}.")
    batches, sent = tee(_batches(corpus, _BATCH))
    calls = ((pipeline, options.dependencies, [piece for _, _, piece in batch], folder) for batch in sent)
    processes = _processes(corpus, pipeline)
    progress.stage("Tagging the texts", _size(corpus))
    with closing(in_processes(annotate, calls, processes, progress)) as results:
        sentences = _followed(zip(batches, results, strict=True), processes, progress)
        origin = Origin(f"{corpus.name}, tagged", corpus.options, corpus.read_options, account)
        result = Corpus.of(build(_documents(corpus, sentences, tagger), origin, progress))
    if options.dependencies and not result.store.arcs:
        progress.notice(f"“{pipeline.name}” has no parser, so the texts have no dependencies.")
    yield result
    shutil.rmtree(folder, ignore_errors=True)


def time_needed(corpus: Corpus, options: TaggerOptions, *, progress: Progress) -> str:
    """A sentence, from a trial on the start of the texts."""
    pipeline = _pipeline(corpus, options, progress)
    progress.stage("Trying the pipeline")
    trial = next(_batches(corpus, _TRIAL))
    call = pipeline, options.dependencies, [piece for _, _, piece in trial], None
    ((_, seconds),) = in_processes(annotate, [call], 1, progress)
    return _forecast(seconds * _size(corpus) / sum(size for _, size, _ in trial), _processes(corpus, pipeline))


def chosen_tagger(corpus: Corpus, options: TaggerOptions) -> str:
    if name := options.tagger.strip() or next(iter(pipelines.suggested(corpus.options.language)), ""):
        return name
    raise UserError(f"spaCy publishes no pipeline for {NAMES[corpus.options.language]}; name one, or its folder.")


def _pipeline(corpus: Corpus, options: TaggerOptions, progress: Progress) -> Pipeline:
    pipeline = pipelines.locate(chosen_tagger(corpus, options), options.download, progress)
    language = corpus.options.language
    if pipeline.language != language and pipeline.language in NAMES:
        raise UserError(
            f"“{pipeline.name}” is for {NAMES[pipeline.language]}, and the texts count as {NAMES[language]}; "
            "choose another pipeline, or correct their language."
        )
    return pipeline


def _size(corpus: Corpus) -> int:
    return int(corpus.extent.edges[-1] - corpus.type_counts[BREAK])


def _processes(corpus: Corpus, pipeline: Pipeline) -> int:
    import psutil

    each = _MEMORY + 2 * sum(file.stat().st_size for file in pipeline.folder.rglob("*"))
    return max(1, min(cores(), psutil.virtual_memory().available // each, _size(corpus) // _BATCH))


def _forecast(seconds: float, processes: int) -> str:
    minutes = round(seconds / processes / 60)
    length = counted(minutes, "minute") if minutes < 100 else counted(round(minutes / 60), "hour")
    return f"Tagging will take {f'about {length}' if minutes else 'under a minute'} on {counted(processes, 'core')}."


def _work_folder(*identity: object) -> Path:
    for folder in cache_dir("tagging").iterdir():
        if folder.stat().st_mtime < time.time() - _KEPT_FOR:
            shutil.rmtree(folder, ignore_errors=True)
    return cache_dir("tagging", hashlib.sha256(repr(identity).encode()).hexdigest()[:24])


def _sentences(corpus: Corpus, document: int) -> Iterator[tuple[int, int]]:
    """Their first and last positions. One longer than a piece is cut."""
    start, end = int(corpus.extent.starts[document]), int(corpus.extent.ends[document])
    for stop in [*(start + np.flatnonzero(corpus.store.tokens.array[start:end] == BREAK)).tolist(), end]:
        yield from ((first, min(first + _PIECE, stop)) for first in range(start, stop, _PIECE))
        start = stop + 1


def _pieces(corpus: Corpus) -> Iterator[tuple[int, int, Piece]]:
    store, forms = corpus.store, corpus.store.lines("forms.txt")
    for document, row in enumerate(corpus.extent.rows.tolist()):
        given = store.presplit[row] or corpus.options.tokeniser == "whitespace"
        first = corpus.extent.starts[document]
        for _, group in groupby(_sentences(corpus, document), lambda span: (span[0] - first) // _PIECE):  # noqa: B023
            starts, ends = np.array(list(group)).T
            piece: Piece = []
            for start, end, low, high in zip(starts, ends, *store.byte_ranges(row, starts, ends), strict=True):
                if given:
                    types, offsets = store.tokens.array[start:end], store.offsets(np.arange(start, end))
                    spaces = np.diff(offsets) > store.lengths[types[:-1]]
                    piece.append(([forms[each] for each in types.tolist()], [*spaces.tolist(), True]))
                elif text := " ".join(store.read(low, high).split()):
                    piece.append(text)
            if piece:
                yield document, int((ends - starts).sum()), piece


def _batches(corpus: Corpus, most: int) -> Iterator[_Batch]:
    batch: _Batch = []
    size = 0
    for piece in _pieces(corpus):
        batch.append(piece)
        if (size := size + piece[1]) >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _followed(
    results: Iterator[tuple[_Batch, tuple[list[Tagged], float]]], processes: int, progress: Progress
) -> Iterator[tuple[int, Sentence]]:
    """Each sentence with its document. The first batch that took any time tells how long the rest will."""
    told = False
    for batch, (pieces, seconds) in results:
        size = sum(size for _, size, _ in batch)
        if seconds and not told:
            told, left = True, progress.total - progress.done
            progress.notice(_forecast(seconds * left / size, processes))
            if progress.done:
                progress.stage("Tagging the rest of the texts", left)
        progress.advance(size)
        for (document, _, _), piece in zip(batch, pieces, strict=True):
            yield from ((document, Sentence(*fields)) for fields in piece)


def _documents(corpus: Corpus, sentences: Iterator[tuple[int, Sentence]], tagger: str) -> Iterator[Document]:
    """Also those without a sentence, so that every document keeps its number."""

    def document(i: int, own: Iterator[Sentence]) -> Document:
        fields = {column: values[i] for column, values in corpus.metadata.items()}
        return Document(corpus.document_names[i], (), own, fields | {TAGGER: tagger})

    done = 0
    for i, group in groupby(sentences, itemgetter(0)):
        yield from (document(empty, iter(())) for empty in range(done, i))
        yield document(i, map(itemgetter(1), group))
        done = i + 1
    yield from (document(empty, iter(())) for empty in range(done, corpus.n_documents))
