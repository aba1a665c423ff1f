"""Split a corpus by a column of its metadata: numbers into periods, anything else into groups."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.io.numbers import parse_number
from wvexplorer.base.options import SEED, Options, option
from wvexplorer.base.wording import listed
from wvexplorer.corpus.filters import column_name
from wvexplorer.corpus.metadata import tidied, year_of
from wvexplorer.corpus.values import Values, label_key

if TYPE_CHECKING:
    from wvexplorer.corpus.corpus import Corpus

MOST_GROUPS = 200
_PERIOD_TOKENS = 350_000  # the least text that an automatic period should have
AUTOMATIC_PERIODS = 5  # at most; a column with no more values than this is not cut at all
_TRIM = 50  # tokens: how closely the sizes of equal samples agree


def periods_option(**details: Any) -> Any:
    return option(
        None,
        "Periods",
        "Cut into this many periods with about as much text in each.",
        phrase="{} periods of similar size",
        low=2,
        high=MOST_GROUPS,
        **details,
    )


def breaks_option(**details: Any) -> Any:
    return option(
        (),
        "Breaks",
        "The years at which new periods begin, such as 1865, 1945.",
        phrase="new periods beginning in {}",
        advanced=True,
        **details,
    )


@dataclass(frozen=True)
class GroupOptions(Options):
    """Of `breaks`, `period_length` and `periods`, the first that is given decides."""

    by: str = option(
        "year",
        "Split by",
        "A column of the metadata: years give periods, anything else groups.",
        phrase="the texts divided by {}",
    )
    periods: int | None = periods_option()
    period_length: int | None = option(
        None,
        "Period length",
        "Cut into periods of this many years instead.",
        phrase="periods of {} year{s}",
        low=1,
        high=10**9,
        advanced=True,
    )
    breaks: tuple[str, ...] = breaks_option()
    groups: tuple[str, ...] = option(
        (),
        "Only",
        "The groups or periods to keep, between commas.",
        phrase="some of the groups only ({})",
        advanced=True,
    )
    equal_size: bool = option(
        False,
        "Equal sizes",
        "Sample each group down to the size of the smallest.",
        phrase={True: "each group sampled down to the size of the smallest"},
    )
    seed: int = option(
        1, "Seed", "The same seed draws the same samples.", phrase=SEED, low=0, high=2**31 - 1, advanced=True
    )


def group_column(corpus: "Corpus", options: GroupOptions) -> str:
    """The column that the options mean. Dates are split by the year that was read from them."""
    metadata = corpus.metadata
    name = column_name(metadata, options.by)
    if "year" in metadata and name != "year":
        pairs = zip(metadata[name], metadata["year"], strict=True)
        dated = list(itertools.islice(((value, year) for value, year in pairs if value is not None), 200))
        many = len({value for value, _ in dated}) > AUTOMATIC_PERIODS
        if many and all(year is not None and year_of(value) == year for value, year in dated):
            return "year"
    return name


def is_ordered(corpus: "Corpus", options: GroupOptions) -> bool:
    """Whether the groups are periods, which follow one another."""
    return corpus.metadata[group_column(corpus, options)].is_mostly_numbers


def group_documents(
    corpus: "Corpus", options: GroupOptions | None = None, *, most: int = MOST_GROUPS
) -> dict[str, np.ndarray]:
    """The documents of each group, by label: periods in order of time, other groups in that of the alphabet.

    Groups that the options name come in that order. Documents without a value are in no group, and none is empty.
    """
    groups, _ = _drawn(corpus, options or GroupOptions(), most)
    return {label: np.sort(documents) for label, documents in groups.items()}


def split_corpus(corpus: "Corpus", options: GroupOptions | None = None) -> dict[str, "Corpus"]:
    """The groups as corpora. To make sizes equal, the last document drawn for a group may be cut short."""
    groups, size = _drawn(corpus, options or GroupOptions(), MOST_GROUPS)
    parts = {}
    for label, documents in groups.items():
        part = corpus.select(np.sort(documents), f"{corpus.name}, {label}")
        excess = 0 if size is None else int(corpus.document_lengths[documents].sum()) - size
        parts[label] = _shortened(part, int((documents < documents[-1]).sum()), excess) if excess > _TRIM else part
    return parts


def assign_groups(
    values: Sequence[Any], lengths: np.ndarray, options: GroupOptions | None
) -> tuple[np.ndarray, list[str]]:
    """For documents with these values and lengths: the number of each one's group, or -1, and the groups' labels.

    Without options, each value is a group.
    """
    values = Values.of(values)
    return _periods(values, lengths, options) if values.is_mostly_numbers else _categories(values)


def members_of(codes: np.ndarray, n: int) -> list[np.ndarray]:
    """Where each number from 0 to `n` - 1 stands among the codes, in order."""
    order = np.argsort(codes.astype(np.min_scalar_type(-n - 1)), kind="stable")  # short integers sort far quicker
    return np.split(order, np.cumsum(np.bincount(codes + 1, minlength=n + 1))[:-1])[1:]


def _shortened(corpus: "Corpus", document: int, excess: int) -> "Corpus":
    passages = corpus.select([document]).passages(_TRIM)
    kept = np.cumsum(passages.document_lengths)
    extent = corpus.extent.take(np.arange(corpus.n_documents))
    extent.ends[document] = passages.extent.ends[np.abs(kept - (kept[-1] - excess)).argmin()]
    extent.parts[document] = max(1, extent.parts[document])
    return type(corpus)(corpus.store, corpus.lexicon, extent, corpus.name)


def _drawn(corpus: "Corpus", options: GroupOptions, most: int) -> tuple[dict[str, np.ndarray], int | None]:
    """Each group's documents in the order drawn, and the number of tokens to which they were sampled."""
    name = group_column(corpus, options)
    values, lengths = corpus.metadata[name], corpus.document_lengths
    codes, labels = assign_groups(values, lengths, options)
    kept = _named(options.groups, labels, name) if options.groups else range(len(labels))
    if len(kept) > most:
        remedy = "make the periods longer" if values.is_mostly_numbers else "choose another column"
        raise UserError(f"“{name}” gives {len(kept):,} groups; {remedy}, for at most {most:,}.")
    if not labels:
        raise UserError(f"No document has a value for “{name}”; choose another column.")
    members = members_of(codes, len(labels))
    groups = {labels[code]: members[code] for code in kept}
    if not options.equal_size:
        return groups, None
    size = min((total for each in groups.values() if (total := int(lengths[each].sum()))), default=0)
    random = np.random.default_rng(options.seed)
    shuffled = {label: random.permutation(documents) for label, documents in groups.items()}
    return {
        label: each[: np.searchsorted(np.cumsum(lengths[each]), size) + 1] for label, each in shuffled.items()
    }, size


def _named(names: Sequence[str], labels: list[str], column: str) -> list[int]:
    def plain(text: object) -> str:
        return label_key(str(text).replace("–", "-").replace("_", " "))

    codes = {plain(label): code for code, label in enumerate(labels)} | {label: i for i, label in enumerate(labels)}
    for name in names:
        if plain(name) not in codes:
            offered = listed(labels, 12, quoted=False)
            raise UserError(f"“{column}” has no group called “{name}”; choose from {offered}.")
    return list(dict.fromkeys(codes.get(name, codes[plain(name)]) for name in names))


def _categories(values: Values) -> tuple[np.ndarray, list[str]]:
    texts = ["" if label is None else tidied(str(label)) for label in values.labels]
    codes = {text: code for code, text in enumerate(sorted(set(texts) - {""}, key=str.casefold))}
    return values.spread([codes.get(text, -1) for text in texts], int), list(codes)


def _periods(column: Values, lengths: np.ndarray, options: GroupOptions | None) -> tuple[np.ndarray, list[str]]:
    """Each period is named by the first and last value that it really holds."""
    known = np.isfinite(column.numbers)
    values, which = np.unique(column.numbers[known], return_inverse=True)
    if options is None:
        period = values
    elif options.breaks:
        period = np.searchsorted(_breaks(options.breaks), values, "right")
    elif options.period_length:
        period = values // options.period_length
    elif options.periods is None and len(values) <= AUTOMATIC_PERIODS:
        period = values
    else:
        sizes = np.bincount(which, np.bincount(column.coded[1], lengths + 1e-9)[known])
        count = options.periods or int(np.clip(sizes.sum() // _PERIOD_TOKENS, 2, AUTOMATIC_PERIODS))
        period = values if count >= len(values) else (np.cumsum(sizes) - sizes / 2) * count // sizes.sum()
    _, firsts, period = np.unique(period, return_index=True, return_inverse=True)
    codes = np.full(len(known), -1)
    codes[known] = period[which]
    ends = zip(values[firsts], values[np.append(firsts[1:], len(values)) - 1], strict=True)
    return column.spread(codes, int), [period_label(low, high) for low, high in ends]


def period_label(first: float, last: float) -> str:
    return f"{first:.15g}" if first == last else f"{first:.15g}{' to ' if first < 0 else '–'}{last:.15g}"


def _breaks(texts: Sequence[object]) -> list[float]:
    """One text may hold several, as "865,945" or "1865 1945" does."""
    return sorted(_break(piece) for text in texts for piece in re.findall(r"[^\s,;_]+", str(text)))


def _break(text: str) -> float:
    number = parse_number(text, ".")
    if number is None:
        raise UserError(f"A period cannot begin at “{text}”; give years between commas, such as 1865, 1945.")
    return number
