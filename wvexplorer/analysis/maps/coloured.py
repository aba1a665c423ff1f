"""The map as people ask for it: of chosen words, coloured, and with a word's true neighbours found on it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np

from wvexplorer.analysis.chosen_words import chosen_rows
from wvexplorer.analysis.clusters.kmeans import cluster_names, kmeans
from wvexplorer.analysis.evidence import ranked_by, ranking_method, weighted
from wvexplorer.analysis.maps.projection import TRUE_NEIGHBOURS, MapOptions, MapResult, map_rows
from wvexplorer.analysis.parts_of_speech import tag_option
from wvexplorer.analysis.procedure import idle_with_words, procedure
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.io.word_lists import list_entries
from wvexplorer.base.options import option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Table
from wvexplorer.vectors.arithmetic import best
from wvexplorer.vectors.embedding import Embedding

COLOURS = {"cluster": "Cluster", "list": "Word list", "frequency": "Frequency", "tag": "Part of speech", "none": "None"}
Lists = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class ColouredMapOptions(MapOptions):
    colour: str = option("cluster", "Colour", "What the colours of the points stand for.", phrase="", choices=COLOURS)
    clusters: int | None = option(
        None,
        "Clusters",
        "How many groups of similar words to colour.",
        phrase="{} cluster{s}",
        low=1,
        high=200,
        advanced=True,
        when={"colour": ("cluster",)},
    )
    tag: str = tag_option()


class Colouring(NamedTuple):
    """Either a group for each point (-1 for none), or a positive value."""

    kind: str = "none"  # one of COLOURS
    groups: np.ndarray | None = None
    names: Sequence[str] = ()
    values: np.ndarray | None = None
    label: str = ""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class ColouredMap(MapResult):
    model: Embedding
    colouring: Colouring
    recipe: str  # what a reader needs to draw it again


class Marks(NamedTuple):
    point: int | None  # the word's own, if it is on the map
    neighbours: np.ndarray
    text: str


@procedure(ranking_method, idle=idle_with_words)
def map_words(
    model: Embedding,
    words: Sequence[str] | None = None,
    around: str | None = None,
    options: ColouredMapOptions | None = None,
    *,
    lists: Lists | None = None,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> ColouredMap:
    """Map `words`, or the `options.n` nearest to `around`, or the most frequent. `lists` are for colouring by list."""
    options, progress = options or ColouredMapOptions(), progress or Progress()
    rows, notes = chosen_rows(model, words, options.n, around, options.tag)
    colouring: Colouring | None = None

    def finish(plain: MapResult) -> ColouredMap:
        nonlocal colouring
        colouring = colouring or _colouring(model, plain, options, lists or {}, progress)
        parts = {field.name: getattr(plain, field.name) for field in fields(plain)}
        parts["table"] = Table(*plain.table.columns, *_columns(colouring))
        parts["notes"] = (*colouring.notes, *plain.notes)
        if around is not None:
            parts["title"] = plain.title.replace(" (", f" around “{around}” (", 1)
        return ColouredMap(**parts, model=model, colouring=colouring, recipe=_recipe(model, plain.method, options))

    return finish(map_rows(model, rows, notes, options, progress, lambda each: progress.publish(finish(each)), cache))


def marks_for(result: ColouredMap, word: str) -> Marks:
    """The word's point, and its neighbours among the mapped words, wherever they have been drawn."""
    row = result.model.find(word)
    if row is None and len(entries := list_entries(word)) > 1:
        points = np.flatnonzero(np.isin(result.rows, [at for at in map(result.model.find, entries) if at is not None]))
        return Marks(None, points, f"Rings mark the {len(points)} of these {len(entries)} words that are on this map.")
    if row is None or not result.model.has_data[row]:
        return Marks(None, np.empty(0, int), f"The model has no vector for “{word}”." if word else "")
    others = result.rows != row
    scores = weighted(result.model, result.unit @ result.model.direction(word), result.rows)
    neighbours = best(scores, min(TRUE_NEIGHBOURS, len(others) // 2), others)
    ringed = f"its {len(neighbours)} nearest" if len(neighbours) > 1 else "its nearest"
    if others.all():
        text = f"“{word}” is not on this map" + f"; rings mark {ringed} here" * bool(len(neighbours))
        return Marks(None, neighbours, text + ".")
    text = f"Rings mark “{word}” and {ringed} here, by {ranked_by(result.model)}." * bool(len(neighbours))
    return Marks(int(others.argmin()), neighbours, text)


def _recipe(model: Embedding, method: str, options: MapOptions) -> str:
    settings = {
        "umap": f"; {options.neighbours} neighbours, minimum distance {options.min_distance:g}, seed {options.seed}",
        "tsne": f"; perplexity {options.perplexity:g}, seed {options.seed}",
    }
    return f"Model: {model.name}{settings.get(method, '')}."


def _colouring(
    model: Embedding, plain: MapResult, options: ColouredMapOptions, lists: Lists, progress: Progress
) -> Colouring:
    match options.colour:
        case "cluster":
            k = options.clusters or min(24, max(1, round((len(plain.rows) / 4) ** 0.5)))
            groups, closeness = kmeans(plain.unit, k, 1, progress)  # one seed: every method has the same colours
            return Colouring("cluster", groups, cluster_names(plain.words, plain.rows, groups, closeness))
        case "list":
            return _by_list(model, plain.rows, lists)
        case "frequency" if model.counts is None:
            return Colouring("frequency", values=plain.rows + 1, label="Rank by frequency")
        case "frequency" if model.counts is not None:
            return Colouring("frequency", values=model.counts[plain.rows], label="Uses")
        case "tag":
            return _by_tag(model, plain.words)
    return Colouring()


def _by_list(model: Embedding, rows: np.ndarray, lists: Lists) -> Colouring:
    groups = np.full(len(rows), -1)
    for group, words in enumerate(lists.values()):
        members = np.isin(rows, [row for word in words if (row := model.find(word)) is not None])
        groups[members] = np.where(groups[members] < 0, group, len(lists))
    if groups.max() < 0:
        return Colouring(notes=("None of these words is in a word list, so they have one colour.",))
    return Colouring("list", groups, [*lists, "In several lists"])


def _by_tag(model: Embedding, words: Sequence[str]) -> Colouring:
    corpus = model.corpus
    if corpus is None or (known := corpus.tags) is None:
        return Colouring(notes=("Parts of speech are known only from tagged texts, such as CoNLL-U files.",))
    tags = [known[corpus.index[word]] if word in corpus.index else None for word in words]
    names = [tag for tag, _ in Counter(filter(None, tags)).most_common()]
    places = {name: place for place, name in enumerate(names)}
    return Colouring("tag", np.array([places.get(tag or "", -1) for tag in tags]), names)


def _columns(colouring: Colouring) -> list[Column]:
    if colouring.groups is not None:
        names = np.array([*colouring.names, ""], object)[colouring.groups].tolist()
        return [Column("part_of_speech" if colouring.kind == "tag" else colouring.kind, names)]
    if colouring.values is not None:
        return [Column(colouring.label.split()[0].lower(), colouring.values, "count")]
    return []
