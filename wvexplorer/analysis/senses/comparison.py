"""One word in two sentences, layer by layer."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.evidence import cautions, nearest_words
from wvexplorer.analysis.senses.encoders.encode import encode, extra_problem
from wvexplorer.analysis.senses.encoders.interface import EACH, EncoderOptions, Use
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice, Column, Result, Table
from wvexplorer.vectors.arithmetic import unit_rows
from wvexplorer.vectors.embedding import Embedding

_NEAREST = 10
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison(Result):
    layers: np.ndarray  # the cosine at each layer; empty without a layered encoder
    static: float  # that of the word's ordinary vectors, or NaN
    pieces: Sequence[Sequence[str]]
    nearest: Table  # the model's words nearest to the static vector and to each averaged context


def find_use(word: str, sentence: str, which: str) -> Use:
    """The word where it is marked as [word]; else its first use, in any case; else one with an ending."""
    import regex

    word, sentence = (unicodedata.normalize("NFC", each).strip() for each in (word, sentence))
    spelled = r"\s+".join("['’]".join(map(regex.escape, regex.split("['’]", part))) for part in word.split())
    if marked := regex.search(r"\[([^\[\]]*\w[^\[\]]*)\]", sentence):
        text = sentence[: marked.start()] + marked[1] + sentence[marked.end() :]
        return Use.at(text, marked.start(), marked.end() - 2)
    unspaced = regex.search(_UNSPACED, word)
    for pattern in [spelled] if unspaced else [rf"(?<!\w){spelled}(?!\w)", rf"(?<!\w){spelled}\w{{1,3}}(?!\w)"]:
        if word and (found := regex.search(pattern, sentence, regex.IGNORECASE)):
            return Use.at(sentence, *found.span())
    raise UserError(f"The {which} sentence lacks “{word}”; add it, or put [brackets] round the word to compare.")


def row_cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """NaN where either row has no data."""
    cosines = np.einsum("ij,ij->i", unit_rows(first), unit_rows(second)).clip(-1, 1)
    return np.where(first.any(axis=1) & second.any(axis=1), cosines, np.nan)


def compare_uses(
    word: str,
    first: str,
    second: str,
    model: Embedding | None = None,
    options: EncoderOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Comparison:
    """The cosine between a word's vectors in two sentences, beside what a `model` of static vectors makes of it."""
    options, progress = options or EncoderOptions(), progress or Progress()
    uses = [find_use(word, first, "first"), find_use(word, second, "second")]
    encoded, contextual = encode(uses, model, options, EACH, progress), bool(options.encoder.strip())
    layers = row_cosines(*encoded.vectors) if contextual else np.zeros(0)
    rows, notes, static, nearest = {}, [], math.nan, Table()
    if model is not None:
        known = [use.word in model or model.subwords is not None for use in uses]
        own = np.array([model[use.word] if has else np.zeros(model.dim) for use, has in zip(uses, known, strict=True)])
        own = own.astype(np.float32)
        around = encode(uses, model, options.replace(encoder=""), None, progress).vectors
        rows["Static vector"] = static = float(row_cosines(own[:1], own[1:])[0])
        rows["Averaged context"] = float(row_cosines(around[:1], around[1:])[0])
        nearest = _nearest(
            model, uses, {"static_vector": own[0], "first_context": around[0], "second_context": around[1]}
        )
        notes += cautions(model)
        if not all(known):
            notes.append(f"“{uses[known.index(False)].word}” is not in the model, so it has no static vector.")
    rows |= {f"Layer {i}" + " (input)" * (not i): float(cosine) for i, cosine in enumerate(layers)}
    spellings = " and ".join(dict.fromkeys(f"“{' · '.join(each)}”" for each in encoded.pieces))
    summary = "A cosine of 1 means the same vector in both sentences."
    if contextual:
        summary += f" {encoded.description} reads the word as {spellings}."
    else:
        notes.append(Advice(extra_problem() or "Choose a BERT or ELMo encoder to see its layers and word pieces."))
    return Comparison(
        title=f"{' and '.join(dict.fromkeys(f'“{use.word}”' for use in uses))} in two sentences",
        table=Table(Column("layer", list(rows), label="Vectors"), Column("cosine", list(rows.values()), "number")),
        summary=summary,
        notes=tuple(notes),
        layers=layers,
        static=static,
        pieces=encoded.pieces if contextual else (),
        nearest=nearest,
    )


def _nearest(model: Embedding, uses: Sequence[Use], vectors: dict[str, np.ndarray]) -> Table:
    own, columns = [row for use in uses if (row := model.find(use.word)) is not None], []
    for name, vector in vectors.items():
        words = [model.words[row] for row in nearest_words(model, vector, _NEAREST, own)[0]] if vector.any() else []
        columns.append(Column(name, words + [""] * (_NEAREST - len(words)), "word"))
    return Table(*columns)
