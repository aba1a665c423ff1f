"""Run a spaCy pipeline over pieces of text. These functions run in the taggers' processes."""

import functools
import hashlib
import json
import re
import sys
import time
import warnings
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from wvexplorer.analysis.grammar import german
from wvexplorer.analysis.grammar.pipelines import Pipeline
from wvexplorer.base.compute.threads import single_threaded_blas
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import replacing
from wvexplorer.base.progress import Progress

# Sentences that follow each other: each as its text, or as the forms that its source gave and the spaces after them.
Piece = list[Any]
Tagged = list[list[Any]]  # for each sentence, the fields of a `Sentence`
_UNUSED = ("ner", "entity_ruler", "entity_linker", "spancat", "textcat", "textcat_multilabel", "senter")


def annotate(
    pipeline: Pipeline, parse: bool, pieces: list[Piece], kept_in: Path | None, progress: Progress
) -> tuple[list[Tagged], float]:
    """The sentences of each piece, and the seconds that they took: 0 if they were kept from an earlier run."""
    kept = kept_in and kept_in / f"{hashlib.sha256(json.dumps(pieces).encode()).hexdigest()}.json"
    with suppress(OSError, ValueError):
        if kept:
            return json.loads(kept.read_bytes()), 0.0
    nlp = _load(pipeline, parse)
    began = time.perf_counter()
    with single_threaded_blas(), nlp.memory_zone():  # or else every word would stay in its vocabulary
        docs = nlp.pipe(_doc(nlp, piece) for piece in pieces)
        tagged = list(map(_sentences, map(german.mend, docs) if pipeline.language == "de" else docs))
    seconds = time.perf_counter() - began
    if kept:
        with replacing(kept) as path:
            path.write_text(json.dumps(tagged))
    return tagged, seconds


@functools.lru_cache(1)
def _load(pipeline: Pipeline, parse: bool) -> Any:
    import spacy

    try:
        with warnings.catch_warnings(action="ignore"):
            nlp = spacy.load(pipeline.folder, exclude=[*_UNUSED, *(() if parse else ["parser"])])
    except Exception as error:  # spaCy's own, its libraries', and the system's
        cause = str(error).strip().partition("\n")[0].partition(". ")[0][:200]
        raise UserError(
            f"“{pipeline.name}” is damaged, or needs a library or code of its own ({cause}); choose another pipeline."
        ) from error
    nlp.max_length = sys.maxsize  # its limit stands for a number of tokens, and pieces have few
    if isinstance(nlp.tokenizer, spacy.tokenizer.Tokenizer):  # which leaves single guillemets on their words
        prefixes, suffixes = nlp.tokenizer.prefix_search, nlp.tokenizer.suffix_search
        nlp.tokenizer.prefix_search = lambda text: re.search("^[‹›]", text) or (prefixes and prefixes(text))
        nlp.tokenizer.suffix_search = lambda text: re.search("[‹›]$", text) or (suffixes and suffixes(text))
    return nlp


def _doc(nlp: Any, piece: Piece) -> Any:
    """Every sentence of the corpus starts one here. The parser may split running text further."""
    from spacy.tokens import Doc

    if isinstance(piece[0], str):
        doc = nlp.make_doc(" ".join(piece))
        firsts = np.searchsorted(doc.to_array("IDX"), [0, *accumulate(len(text) + 1 for text in piece[:-1])])
        starts = np.zeros(len(doc), np.int64)
    else:
        doc = Doc(nlp.vocab, *([each for sentence in piece for each in sentence[field]] for field in (0, 1)))
        firsts = np.cumsum([0, *(len(forms) for forms, _ in piece[:-1])])
        starts = np.full(len(doc), -1)
    starts[firsts[firsts < len(doc)]] = 1
    return doc.from_array("SENT_START", starts.astype(np.uint64))


def _sentences(doc: Any) -> Tagged:
    rows = doc.to_array(["ORTH", "LEMMA", "POS", "TAG", "DEP", "SPACY", "HEAD", "SENT_START"])
    strings = {key: doc.vocab.strings[key] for key in np.unique(rows[:, :5]).tolist()}
    forms, lemmas, coarse, fine, labels = (list(map(strings.__getitem__, each)) for each in rows[:, :5].T.tolist())
    tags = [one or other for one, other in zip(coarse, fine, strict=True)]
    relations = ["root" if label == "ROOT" else label for label in labels]
    spaces, heads, starts = rows[:, 5:].astype(np.int64).T
    tagged = []
    for start, end in pairwise([*np.flatnonzero(starts == 1).tolist(), len(doc)]):
        part = slice(start, end)
        numbers = np.where(heads[part] == 0, 0, heads[part] + np.arange(1, end - start + 1))
        parse = [numbers.tolist(), relations[part]] if relations[start] else []
        tagged.append([forms[part], lemmas[part], tags[part], (spaces[part] > 0).tolist(), *parse])
    return tagged
