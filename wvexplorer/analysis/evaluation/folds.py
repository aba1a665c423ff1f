"""Cut labelled texts into folds so that nothing but the words can give a label away."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvexplorer.analysis.evaluation.scores import ClassifyOptions
from wvexplorer.base.compute.arrays import unique
from wvexplorer.base.errors import UserError
from wvexplorer.base.io.table_files import column_key
from wvexplorer.base.wording import counted
from wvexplorer.corpus.values import Values, label_key

Columns = Mapping[str, Sequence[Any]]
Coded = tuple[np.ndarray, list[str]]  # a number for each value, however typed, or -1 if it is empty; their spellings
NO_GROUP = "none"
MOST_CLASSES = 200
_USUAL = ("label", "class", "category", "party", "genre", "topic")
_TELLING = 0.1  # agreement beyond chance from which a column counts as giving the label away


@dataclass(frozen=True, eq=False)
class Folds:
    """The arrays have one value a text."""

    label: str
    group: str | None
    classes: list[str]
    labels: np.ndarray  # places in `classes`; -1 for a text without a label or outside the sample, which is in no fold
    groups: np.ndarray
    fold: np.ndarray
    count: int
    notes: tuple[str, ...]


def _coded(column: Sequence[Any]) -> Coded:
    numbers: dict[str, tuple[int, str]] = {"": (-1, "")}
    values = Values.of(column)
    texts = ("" if value is None else " ".join(str(value).split()) for value in values.distinct)
    codes = [numbers.setdefault(label_key(text), (len(numbers) - 1, text))[0] for text in texts]
    return values.spread(codes, np.int64), [text for _, text in numbers.values()][1:]


def _named(columns: Columns, name: str) -> str:
    found = name if name in columns else next((each for each in columns if column_key(each) == column_key(name)), None)
    if found is None:
        remedy = "choose one of " + ", ".join(f"“{each}”" for each in columns) if columns else "add metadata first"
        raise UserError(f"There is no column called “{name}”; {remedy}.")
    return found


def _usual_label(columns: Mapping[str, Coded]) -> str:
    sizes = {name: len(spellings) for name, (_, spellings) in columns.items()}
    fitting = [name for name, size in sizes.items() if 2 <= size <= min(MOST_CLASSES, len(columns[name][0]) / 2)]
    if not fitting:
        raise UserError("No column sorts these texts into classes; add one, such as party or genre, to their metadata.")
    return min(fitting, key=lambda name: (column_key(name) not in _USUAL, sizes[name]))


def _apart(groups: np.ndarray) -> np.ndarray:
    """Groups numbered from 0, with each text that has none on its own."""
    return np.unique(np.where(groups < 0, -1 - np.arange(len(groups)), groups), return_inverse=True)[1]


def _spread(labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """In how many groups each class occurs."""
    return np.bincount(unique(labels * len(labels) + groups) // len(labels))


def _telling(labels: np.ndarray, groups: np.ndarray) -> float:
    """How far the other texts of its group reveal a text's label: 0 by chance, 1 always."""
    chance = np.bincount(labels)[labels] / len(labels)
    _, cell, sizes = np.unique(labels * len(labels) + groups, return_inverse=True, return_counts=True)
    fellows = np.bincount(groups)[groups] - 1
    agreement = np.where(fellows > 0, (sizes[cell] - 1) / np.maximum(fellows, 1), chance)
    return float((agreement - chance).sum() / (1 - chance).sum())


def _safest_group(
    columns: Mapping[str, Coded], label: str, labels: np.ndarray, used: np.ndarray
) -> tuple[str | None, list[str]]:
    """Of the columns that give the label away most, the one with the largest groups."""
    leaks, notes = {}, []
    for name, (codes, _) in columns.items():
        groups = _apart(codes[used])
        if name == label or (telling := _telling(labels, groups)) < _TELLING:
            continue
        if (_spread(labels, groups) > 1).sum() >= 2 and (groups.max() >= labels.max() + 1):
            leaks[name] = telling, groups.max()
        elif groups.max() >= labels.max():
            notes.append(f"“{name}” goes with “{label}” too closely to be held out, so the score may be of either.")
    most = max((telling for telling, _ in leaks.values()), default=0)
    strongest = [name for name, (telling, _) in leaks.items() if telling >= 0.9 * most]
    return min(strongest, key=lambda name: leaks[name][1], default=None), notes


def _joined(groups: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """Each text goes to the group of its first copy."""
    _, first, which = np.unique(copies, return_index=True, return_inverse=True)
    return _apart(groups[first][which])


def _deal(labels: np.ndarray, groups: np.ndarray, count: int, seed: int) -> np.ndarray:
    """The largest groups first, each to the fold that has least of its main class."""
    members: list[Counter[int]] = [Counter() for _ in range(groups.max() + 1)]
    for group, label in zip(groups.tolist(), labels.tolist(), strict=True):
        members[group][label] += 1
    order = np.random.default_rng(seed).permutation(len(members))
    held, totals = [[0] * (labels.max() + 1) for _ in range(count)], [0] * count
    fold = np.empty(len(members), np.int64)
    for group in order[np.argsort(-np.bincount(groups)[order], kind="stable")].tolist():
        main = max(members[group], key=members[group].__getitem__)
        fold[group] = chosen = min((held[i][main], totals[i], i) for i in range(count))[2]
        for label, size in members[group].items():
            held[chosen][label] += size
            totals[chosen] += size
    return fold[groups]


def make_folds(columns: Columns, copies: Callable[[np.ndarray], Iterable[Hashable]], options: ClassifyOptions) -> Folds:
    """`copies` gives a mark for each of some texts, and those with the same mark always share a fold."""
    coded = {name: _coded(values) for name, values in columns.items()}
    label = _usual_label(coded) if options.label is None else _named(columns, options.label)
    all_labels, classes = coded[label]
    used = labelled = np.flatnonzero(all_labels >= 0)
    if len(used) > options.most_texts:
        used = np.sort(np.random.default_rng(options.seed).choice(used, options.most_texts, replace=False))
    labels = all_labels[used]
    if not 2 <= len(classes) <= min(MOST_CLASSES, len(labels) / 2):
        raise UserError(
            f"“{label}” has {counted(len(classes), 'different value')} among {len(labels):,} texts; "
            f"choose a column with 2 to {MOST_CLASSES} classes of several texts each."
        )
    group, notes = _safest_group(coded, label, labels, used)
    if options.group is not None:
        safest, none = group, options.group.lower() == NO_GROUP and options.group not in columns
        group = None if none else _named(columns, options.group)
        if safest not in (None, group):
            notes.append(f"“{safest}” gives “{label}” away; unless it is kept together, the scores are too high.")
    numbers: dict[Hashable, int] = {}
    same = np.array([numbers.setdefault(each, len(numbers)) for each in copies(used)])
    groups = _joined(same if group is None else _apart(coded[group][0][used]), same)
    spread = _spread(labels, groups)
    if (spread > 1).sum() < 2:
        cause = f"with each “{group}” kept together" if group else "with so few different texts"
        raise UserError(f"“{label}” cannot be tested {cause}; choose another column, or add texts.")
    if lone := [classes[i] for i in np.flatnonzero(spread == 1)]:
        names = ", ".join(lone[:5]) + (" …" if len(lone) > 5 else "")
        notes.append(f"A class with only one {f'“{group}”' if group else 'text'} is never got right: {names}.")
    if lacking := len(all_labels) - len(labelled):
        notes.append(f"Left out for lack of “{label}”: {lacking:,} of {len(all_labels):,} texts.")
    if len(used) < len(labelled):
        notes.append(f"Tested on a random sample of {len(used):,} of the {len(labelled):,} labelled texts.")
    count = min(options.folds, int(groups.max()) + 1)
    fold, all_groups, all_labels = np.full((3, len(all_labels)), -1)
    fold[used], all_groups[used], all_labels[used] = _deal(labels, groups, count, options.seed), groups, labels
    return Folds(label, group, classes, all_labels, all_groups, fold, count, tuple(notes))
