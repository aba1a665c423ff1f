"""The models of some periods, with one vocabulary for all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.change.periods import model_periods
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Result
from wvexplorer.base.wording import listed
from wvexplorer.vectors.embedding import Embedding

UNTESTED_NOTE = "N-grams have no documents, so nothing here is tested, and there are no lines to read."


@dataclass(frozen=True, eq=False)
class Series:
    """Arrays have a row for each word, most frequent first, and a column for each period."""

    labels: list[str]
    models: list[Embedding]
    words: list[str]
    rows: np.ndarray  # in each model, or -1
    counts: np.ndarray  # where a model lacks the word, the most that it can have had
    tokens: np.ndarray  # of each period
    shares: np.ndarray  # of each period's text, from which its model was learned
    years: np.ndarray  # each period's first and last

    @classmethod
    def of(cls, models: Sequence[Embedding]) -> "Series":
        by_label, dated = model_periods(models)
        if not dated or len(by_label) < 2:
            raise UserError("This needs the models of two or more periods, made from n-grams.")
        models, facts = list(by_label.values()), [model.provenance["ngrams"] for model in by_label.values()]
        words = list(dict.fromkeys(word for model in models for word in model.words))
        rows = np.array([[model.index.get(word, -1) for word in words] for model in models]).T
        tokens, years = (np.array([each[name] for each in facts]) for name in ("tokens", "years"))
        shares = tokens.min() / tokens if facts[0]["options"]["equal_size"] else np.ones(len(tokens))
        counts = np.column_stack([_counts(model, shares[i])[rows[:, i]] for i, model in enumerate(models)])
        order = np.argsort(-(counts / tokens).sum(axis=1), kind="stable")
        return cls(list(by_label), models, [words[i] for i in order], rows[order], counts[order], tokens, shares, years)

    def period(self, label: str) -> int:
        if (dashed := label.strip().replace("-", "–")) not in self.labels:
            raise UserError(f"There is no period “{label}”; choose from {listed(self.labels, 12, quoted=False)}.")
        return self.labels.index(dashed)


def _counts(model: Embedding, share: float) -> np.ndarray:
    """Of its words, and then the count below which it left words out."""
    counts, options = np.asarray(model.counts), model.provenance["ngrams"]["options"]
    needed = int(options["min_count"] / share)
    return np.append(counts, min(counts.min(), needed) if len(counts) < options["max_words"] else counts.min())


@dataclass(frozen=True, eq=False, kw_only=True)
class Paths(Result):
    labels: list[str]  # of the periods
    paths: np.ndarray  # (rows, periods); NaN where a period lacks the word
    measure: str  # what the paths give
