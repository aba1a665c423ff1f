"""Which word of one vocabulary is which of another.

`find` forgives what a person types. Between two vocabularies it would pair different words, such as “Bill” and “bill”.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

import numpy as np

from wvexplorer.corpus.tokenise.tokeniser import TokeniserOptions
from wvexplorer.vectors.embedding import Embedding

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

_SAMPLE = 20_000  # words of an imported model
_CAPITALISED = 0.01  # of these; a lower-cased model may still have a few such as <UNK>


def counterpart(source: "Embedding | Corpus", target: Embedding) -> Callable[[str], int | None]:
    """From a word of `source` to its row in `target`. Letter case counts unless one of the two has discarded it."""
    ours, theirs = _options(source), _options(target)
    if ours and theirs and _spelling_rules(ours) == _spelling_rules(theirs):
        return target.index.get
    if not (keeps_case(source) and keeps_case(target)):
        return target.find

    def in_the_same_case(word: str) -> int | None:
        row = target.find(word)
        return row if row is not None and _capitals(word) == _capitals(target.words[row][: len(word)]) else None

    return in_the_same_case


def with_shared_lookup(models: Iterable[Embedding]) -> list[Embedding]:
    """Models of parts of one corpus, made to agree on which word a typed one means, even where some lack it."""
    models, uses = list(models), Counter[str]()
    for model in models:
        uses.update(model.words if model.counts is None else dict(zip(model.words, model.counts.tolist(), strict=True)))
    words = [word for word, _ in uses.most_common()]
    whole = Embedding(words, np.empty((len(words), 0), np.float32), provenance=models[0].provenance if models else {})
    return [_Part(**{each.name: getattr(model, each.name) for each in fields(model)}, whole=whole) for model in models]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class _Part(Embedding):
    whole: Embedding

    def find(self, word: str) -> int | None:
        row = self.whole.find(word)
        return None if row is None else self.index.get(self.whole.words[row])


def _options(vocabulary: "Embedding | Corpus") -> TokeniserOptions | None:
    """None for an imported model."""
    if isinstance(vocabulary, Embedding):
        return vocabulary.tokeniser if "tokeniser" in vocabulary.provenance else None
    return vocabulary.options


def _spelling_rules(options: TokeniserOptions) -> tuple[object, ...]:
    return options.lowercase, options.unit, options.numbers == "merge", options.respellings


def keeps_case(vocabulary: "Embedding | Corpus") -> bool:
    if options := _options(vocabulary):
        return not options.lowercase
    words = vocabulary.words[:_SAMPLE]
    return sum(word[:1].isupper() for word in words) > _CAPITALISED * len(words)


def _capitals(word: str) -> int:
    return sum(map(str.isupper, word))
