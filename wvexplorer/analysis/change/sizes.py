"""How much text each period or group has, and which two are compared."""

from dataclasses import dataclass

import numpy as np

from wvexplorer.analysis.change.periods import period_texts
from wvexplorer.base.errors import UserError
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import AUTOMATIC_PERIODS, GroupOptions, group_column, group_documents, is_ordered


@dataclass(frozen=True, eq=False, kw_only=True)
class Sizes(Result):
    used: tuple[bool, ...]  # for each group, whether the options keep it


def group_sizes(corpus: Corpus, groups: GroupOptions | None = None) -> Sizes:
    """The documents and tokens of every group, and how many of those tokens the options keep."""
    groups = groups or GroupOptions()
    column, parts = group_column(corpus, groups), period_texts(corpus, groups)
    try:
        everything = group_documents(corpus, groups.replace(groups=(), equal_size=False))
    except UserError:  # too many to list
        everything = group_documents(corpus, groups.replace(equal_size=False))
    tokens = [int(corpus.document_lengths[documents].sum()) for documents in everything.values()]
    table = Table(
        Column("group", list(everything), label="Period" if is_ordered(corpus, groups) else "Group"),
        Column("documents", [len(documents) for documents in everything.values()], "count"),
        Column("tokens", tokens, "count"),
        Column(
            "used", [parts[label].n_tokens if label in parts else 0 for label in everything], "count", "Tokens used"
        ),
    )
    return Sizes(
        title=f"The texts by {column}",
        table=table,
        summary="Words can be compared where both sides have enough text: a few hundred thousand tokens, or more.",
        notes=left_out(corpus, groups),
        used=tuple(label in parts for label in everything),
    )


def left_out(corpus: Corpus, groups: GroupOptions) -> tuple[str, ...]:
    """A note on the documents that have no usable value in the column."""
    column = group_column(corpus, groups)
    kinds = (int, float) if is_ordered(corpus, groups) else (int, float, str)
    missing = sum(not isinstance(value, kinds) or value == "" for value in corpus.metadata[column])
    return (f"Documents left out because they have no {column}: {missing:,}.",) if missing else ()


def two_groups(corpus: Corpus, groups: GroupOptions) -> GroupOptions:
    """The options with exactly two groups named: by default the first and last period, or the two largest groups.

    Years with nothing said about periods are cut into two halves, so that all the text counts.
    """
    column, ordered = group_column(corpus, groups), is_ordered(corpus, groups)
    uncut = not (groups.periods or groups.period_length or groups.breaks)
    if ordered and uncut and len(set(corpus.metadata[column]) - {None}) > AUTOMATIC_PERIODS:
        groups = groups.replace(periods=2)
    whole = groups.replace(equal_size=False)
    labels = list(group_documents(corpus, whole))
    if len(groups.groups) > 2 or (len(groups.groups) == 2 and len(labels) == 1):
        raise UserError("Words are ranked between two different groups; name just two.")
    if len(groups.groups) == 2:
        return groups.replace(groups=tuple(labels))
    found = group_documents(corpus, whole.replace(groups=()))
    if len(found) < 2:
        raise UserError(f"All the documents fall under “{labels[0]}”; split them in another way, or open more texts.")
    sizes = [-corpus.document_lengths[documents].sum() for documents in found.values()]
    names = list(found)
    wanted = [names[0], names[-1]] if ordered else [names[i] for i in np.argsort(sizes, kind="stable")]
    pair = list(dict.fromkeys([*(labels if groups.groups else ()), *wanted]))[:2]
    return groups.replace(groups=tuple(sorted(pair, key=names.index)))
