"""How the senses of a word are shared out over periods or groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.analysis.evaluation.intervals import clustered_interval, interval_columns
from wvexplorer.analysis.procedure import procedure
from wvexplorer.analysis.senses.edits import Sorting
from wvexplorer.analysis.senses.senses import SenseOptions, Senses, senses_method, word_senses
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, group_column, group_documents, is_ordered
from wvexplorer.vectors.embedding import Embedding

_FEW = 10  # uses


@dataclass(frozen=True)
class ShareOptions(SenseOptions, GroupOptions):
    pass


@dataclass(frozen=True, eq=False, kw_only=True)
class SenseShares(Result):
    """The table has a row for each group and, within it, each sense."""

    senses: Senses
    groups: Sequence[str]
    ordered: bool
    shares: np.ndarray  # (groups, senses, 3): the share, and the ends of its interval; NaN without uses
    lines: Sequence[np.ndarray]  # for each row, its rows in the table of `senses`

    @property
    def rows_with_data(self) -> np.ndarray:
        """Those of the groups that use the word."""
        return np.flatnonzero(np.isfinite(self.shares[..., 0]))


@procedure(senses_method)
def sense_shares(
    corpus: Corpus,
    word: str,
    model: Embedding | None = None,
    options: ShareOptions | None = None,
    examples: Path | None = None,
    *,
    sorting: Sorting | None = None,
    checks: Sequence[int] = (),
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> SenseShares:
    options = options or ShareOptions()
    groups, by = group_documents(corpus, options), group_column(corpus, options)
    senses = word_senses(
        corpus, word, model, options, examples, sorting=sorting, checks=checks, cache=cache, progress=progress
    )
    if not senses.names:
        raise UserError(f"No use of “{word}” has a vector; choose another model or encoder.")
    shares, lines, sizes = np.full((len(groups), len(senses.names), 3), np.nan), [], []
    for group, documents in enumerate(groups.values()):
        rows = np.flatnonzero(np.isin(senses.documents, documents) & (senses.labels >= 0))
        sizes.append(len(rows))
        for sense in range(len(senses.names)):
            inside = senses.labels[rows] == sense
            lines.append(rows[inside])
            if len(rows):
                shares[group, sense] = inside.mean(), *clustered_interval(inside * 1.0, senses.documents[rows])
    ordered, flat = is_ordered(corpus, options), shares.reshape(-1, 3)
    thin = [name for name, size in zip(groups, sizes, strict=True) if size < _FEW]
    left_out = int((senses.labels >= 0).sum()) - sum(sizes)
    notes = [f"Fewer than {_FEW} uses in: {listed(thin, 12, quoted=False)}."] * bool(thin)
    notes += [f"Uses that are in no group: {left_out:,}."] * bool(left_out)
    return SenseShares(
        title=f"{senses.title} by {by}",
        table=Table(
            Column("period" if ordered else "group", [name for name in groups for _ in senses.names]),
            Column("sense", list(senses.names) * len(groups)),
            Column("uses", [len(each) for each in lines], "count"),
            Column("share", flat[:, 0], "percent"),
            *interval_columns(flat[:, 1], flat[:, 2], "percent"),
        ),
        summary=senses.summary,
        notes=(*notes, *senses.notes),
        senses=senses,
        groups=list(groups),
        ordered=ordered,
        shares=shares,
        lines=lines,
    )
