"""Export a corpus as CoNLL-U, with whatever lemmas, parts of speech and dependencies it has."""

import re
from collections.abc import Iterator
from itertools import repeat
from pathlib import Path

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.atomic import replacing
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.document import Sentence
from wvexplorer.corpus.readers.annotation.columns import UNIVERSAL
from wvexplorer.corpus.writing.building import stored_sentences

_WHITE = re.compile(r"\s+")


def check_suffix(path: Path) -> None:
    if path.suffix.lower() != ".conllu":
        raise UserError(f"“{path.name}” would be written as CoNLL-U; end its name in .conllu.")


def save_conllu(corpus: Corpus, path: str | Path, *, progress: Progress | None = None) -> None:
    """Every token as written, whatever the corpus counts it as, and the metadata in `meta::` comments."""
    check_suffix(Path(path))
    progress, number = progress or Progress(), 0
    types = [corpus.store.lines(name) for name in ("forms.txt", "lemmas.txt", "tags.txt")]
    progress.stage("Writing CoNLL-U", corpus.extent.edges[-1])
    with replacing(path) as scratch, open(scratch, "w", encoding="utf-8", newline="\n") as file:
        for i, name in enumerate(corpus.document_names):
            fields = {f"meta::{key.replace('=', ' ')}": values[i] for key, values in corpus.metadata.items()}
            heading = [
                f"# {key} = {value}" for key, value in {"newdoc id": name, **fields}.items() if value is not None
            ]
            for sentence in stored_sentences(corpus.store, types, corpus.extent.starts[i], corpus.extent.ends[i]):
                if sentence.forms:
                    number += 1
                    lines = [*map(_in_one_cell, heading), f"# sent_id = {number}", *_lines(sentence)]
                    file.write("\n".join(lines) + "\n\n")
                    heading = []
                progress.advance(len(sentence.forms) + 1)


def _in_one_cell(text: str) -> str:
    return text if text.isprintable() else _WHITE.sub(" ", text)


def _lines(sentence: Sentence) -> Iterator[str]:
    forms = list(map(_in_one_cell, sentence.forms))
    spaces = [*(sentence.space_after or [True] * len(forms))[:-1], True]
    yield "# text = " + "".join(form + " " if space else form for form, space in zip(forms, spaces, strict=True))[:-1]
    layers = (each or repeat("_") for each in (sentence.lemmas, sentence.tags, sentence.heads, sentence.relations))
    for number, (form, space, *values) in enumerate(zip(forms, spaces, *layers, strict=False), 1):
        lemma, tag, head, relation = (_in_one_cell(str(value)) or "_" for value in values)
        tags = f"{tag}\t_" if tag in UNIVERSAL else f"_\t{tag}"
        yield f"{number}\t{form}\t{lemma}\t{tags}\t_\t{head}\t{relation}\t_\t{'_' if space else 'SpaceAfter=No'}"
