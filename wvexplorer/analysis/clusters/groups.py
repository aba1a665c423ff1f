"""Words in named clusters, and k-means over the vocabulary."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.chosen_words import chosen_rows, unit_vectors
from wvexplorer.analysis.clusters.kmeans import cluster_names, kmeans, members_of
from wvexplorer.analysis.parts_of_speech import tag_option
from wvexplorer.analysis.procedure import idle_with_words, procedure
from wvexplorer.base.options import SEED, WORD_LIMIT, Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.vectors.embedding import Embedding

_TYPICAL = "The cosine between a word and the centre of its cluster."


@dataclass(frozen=True)
class KMeansOptions(Options):
    n: int = option(
        5000, "Words", "How many of the most frequent words to group.", phrase=WORD_LIMIT, low=1, high=5_000_000
    )
    clusters: int | None = option(
        None, "Clusters", "How many groups to make.", phrase="{} cluster{s}", low=1, high=1000
    )
    seed: int = option(
        1, "Seed", "The same seed gives the same clusters.", phrase=SEED, low=0, high=2**32 - 1, advanced=True
    )
    tag: str = tag_option()


@dataclass(frozen=True, eq=False, kw_only=True)
class Clusters(Result):
    """`table` has a row a word, and `overview` a row a cluster. Tables count clusters from 1."""

    words: Sequence[str]
    closeness: np.ndarray  # each word's cosine to its cluster's centre
    members: Sequence[np.ndarray]  # for each cluster, places in `words`
    names: Sequence[str]
    overview: Table

    def words_in(self, cluster: int) -> tuple[str, ...]:
        return tuple(self.words[each] for each in self.members[cluster].tolist())

    def cluster_of(self, word: str) -> int | None:
        try:
            return self.table.columns[1].value(self.words.index(word)) - 1
        except ValueError:
            return None

    def table_of(self, cluster: int) -> Table:
        return Table(Column("word", self.words_in(cluster), "word"), _typicality(self.closeness[self.members[cluster]]))

    def as_lists(self, clusters: Sequence[int], taken: Collection[str] = ()) -> dict[str, tuple[str, ...]]:
        """These clusters as word lists, under names that are not yet taken."""
        lists: dict[str, tuple[str, ...]] = {}
        for cluster in clusters:
            name, copies = self.names[cluster], 1
            while name in taken or name in lists:
                copies += 1
                name = f"{self.names[cluster]} ({copies})"
            lists[name] = self.words_in(cluster)
        return lists


@procedure(
    "Words were grouped by spherical k-means, seeded by k-means++ (Arthur and Vassilvitskii 2007).",
    idle=idle_with_words,
)
def kmeans_clusters(
    model: Embedding,
    words: Sequence[str] | None = None,
    around: str | None = None,
    options: KMeansOptions | None = None,
    *,
    progress: Progress | None = None,
) -> Clusters:
    """Group `words`, or the `options.n` nearest to `around`, or the most frequent. Typical words come first."""
    options = options or KMeansOptions()
    rows, notes = chosen_rows(model, words, options.n, around, options.tag)
    k = options.clusters or min(200, max(1, round((len(rows) / 2) ** 0.5)))
    groups, closeness = kmeans(unit_vectors(model, rows), k, options.seed, progress or Progress())
    order, found = np.lexsort((-closeness, groups)), int(groups.max()) + 1
    if options.clusters and found < k:
        notes.append(f"These words make only {counted(found, 'cluster')}, not {k:,}.")
    return Clusters(
        title=f"{counted(len(rows), 'word')} in {counted(found, 'cluster')} (k-means)",
        summary=f"{len(rows):,} of {len(model):,} words. Each cluster is named after frequent words near its centre. "
        "Another seed draws other borders.",
        notes=tuple(notes),
        **describe_clusters(model, rows[order], groups[order], closeness[order]),
    )


def describe_clusters(model: Embedding, rows: np.ndarray, groups: np.ndarray, closeness: np.ndarray) -> dict[str, Any]:
    """The tables, and the other fields that `Clusters` adds to a result."""
    words, sizes = [model.words[row] for row in rows.tolist()], np.bincount(groups)
    names = cluster_names(words, rows, groups, closeness)
    table = Table(
        Column("word", words, "word"),
        Column("cluster", groups + 1, "count"),
        Column("name", [names[group] for group in groups.tolist()]),
        _typicality(closeness),
    )
    cohesion = np.bincount(groups, closeness) / sizes
    overview = Table(
        Column("cluster", np.arange(len(names)) + 1, "count", "No."),
        Column("name", names, label="Typical words"),
        Column("words", sizes, "count"),
        Column("cohesion", cohesion, "number", help="The mean cosine between its words and its centre.", digits=2),
    )
    members = members_of(groups)
    return {
        "table": table,
        "overview": overview,
        "words": words,
        "closeness": closeness,
        "members": members,
        "names": names,
    }


def _typicality(closeness: np.ndarray) -> Column:
    return Column("typicality", closeness, "number", help=_TYPICAL, bar=True)
