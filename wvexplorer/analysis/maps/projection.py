"""The map: words placed in two or three dimensions, and how far the picture can be trusted."""

import hashlib
import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import metadata

import numpy as np

from wvexplorer.analysis.chosen_words import unit_vectors
from wvexplorer.analysis.maps.pca import principal_components
from wvexplorer.base.cache import NO_PROJECT, Arrays, Cache
from wvexplorer.base.compute.threads import single_threaded_blas
from wvexplorer.base.errors import UserError
from wvexplorer.base.options import SEED, WORD_LIMIT, Options, describe, option
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Column, Result, Table
from wvexplorer.base.wording import counted
from wvexplorer.vectors.arithmetic import nearest_rows, unit_rows
from wvexplorer.vectors.embedding import Embedding

METHODS = {"pca": "PCA", "umap": "UMAP", "tsne": "t-SNE", "axes": "Own axes"}
MOST_WORDS = 500_000
LIMITS = {("umap", 2): 100_000, ("umap", 3): 100_000, ("tsne", 2): 50_000, ("tsne", 3): 10_000}
TRUE_NEIGHBOURS = 10
_CACHED = "map/1/"  # the prefix of layouts' keys, with their version
_FEWEST_TO_ARRANGE = 5
_WORKER = "map"
_COMPARISONS = 16_000_000  # spent on measuring a map; up to 4,000 words, that is all of them
_PCA, _UMAP, _TSNE, _AXES = ({"method": (method,)} for method in METHODS)


@dataclass(frozen=True)
class MapOptions(Options):
    method: str = option(
        "pca",
        "Method",
        "PCA keeps the broad shape; UMAP and t-SNE keep neighbours together.",
        phrase={
            "axes": "axes defined by words",
            "pca": "a layout by principal components",
            "umap": "a layout by UMAP (McInnes et al. 2018)",
            "tsne": "a layout by t-SNE (van der Maaten and Hinton 2008)",
        },
        choices=METHODS,
    )
    n: int = option(
        1000, "Words", "How many of the most frequent words to show.", phrase=WORD_LIMIT, low=1, high=MOST_WORDS
    )
    dimensions: int = option(
        2,
        "Dimensions",
        "2 for a flat map, 3 for one to turn.",
        phrase={3: "three dimensions"},
        low=2,
        high=3,
        when={"method": ("pca", "umap", "tsne")},
    )
    x_axis: str = option(
        "woman - man", "Across", "A word or a difference of words, for left to right.", phrase="{} across", when=_AXES
    )
    y_axis: str = option(
        "rich - poor", "Up", "A word or a difference of words, for bottom to top.", phrase="{} upwards", when=_AXES
    )
    x_component: int = option(
        1,
        "Component across",
        "1 varies most.",
        phrase="component {} across",
        low=1,
        high=1000,
        advanced=True,
        when=_PCA,
    )
    y_component: int = option(
        2,
        "Component up",
        "2 varies next most.",
        phrase="component {} upwards",
        low=1,
        high=1000,
        advanced=True,
        when=_PCA,
    )
    z_component: int = option(
        3,
        "Component in depth",
        "For a map that turns.",
        phrase="component {} in depth",
        low=1,
        high=1000,
        advanced=True,
        when={**_PCA, "dimensions": (3,)},
    )
    neighbours: int = option(
        15,
        "Neighbours",
        "Few bring out detail, many the broad shape.",
        phrase="{} neighbours for each word",
        low=3,
        high=200,
        advanced=True,
        when=_UMAP,
    )
    min_distance: float = option(
        0.1,
        "Minimum distance",
        "How tightly similar words may pack.",
        phrase="a minimum distance of {}",
        low=0,
        high=1,
        advanced=True,
        when=_UMAP,
    )
    perplexity: float = option(
        30.0,
        "Perplexity",
        "About how many neighbours each word heeds.",
        phrase="a perplexity of {}",
        low=2,
        high=200,
        advanced=True,
        when=_TSNE,
    )
    seed: int = option(
        1,
        "Seed",
        "The same seed gives the same map.",
        phrase=SEED,
        low=0,
        high=2**32 - 1,
        advanced=True,
        when={"method": ("umap", "tsne")},
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class MapResult(Result):
    """Point `i` is `words[i]`, which is row `rows[i]` of the model."""

    words: Sequence[str]
    rows: np.ndarray
    points: np.ndarray  # (n, 2) or (n, 3)
    method: str  # the one used: "pca" for a stand-in, and for too few words to arrange
    axis_labels: tuple[str, ...]  # empty strings where directions mean nothing
    explained: tuple[float, ...]  # the share of the variance along each axis; PCA only
    preserved: float | None  # the share of true neighbours that are neighbours on the map; None for under 3 words
    unit: np.ndarray  # the words' vectors at length 1


def map_rows(
    model: Embedding,
    rows: np.ndarray,
    notes: list[str],
    options: MapOptions,
    progress: Progress,
    meanwhile: Callable[[MapResult], None],
    cache: Cache = NO_PROJECT,
) -> MapResult:
    """`meanwhile` is given the stand-in. A layout that was finished before comes from the cache."""
    _check(options, len(rows), model.dim)
    method, count = options.method, len(rows)
    unit = unit_vectors(model, rows)
    names = [model.words[row] for row in rows.tolist()]

    def result(method: str, points: np.ndarray, labels: Sequence[str], shares: Sequence[float] = ()) -> MapResult:
        preserved, k, sampled = preserved_share(unit, points, progress)
        summary = f"{count:,} of {len(model):,} words."
        if shares and count > 1:
            summary += f" These {len(shares)} components hold {sum(shares):.0%} of the variance."
        if preserved is not None:
            nearest = f"{k} nearest neighbours" if k > 1 else "nearest neighbour"
            share = "under 1%" if preserved < 0.005 else f"{'about ' * sampled}{preserved:.0%}"
            summary += f" The map keeps {share} of each word’s {nearest}."
        columns = (Column(name, values, "number") for name, values in zip("xyz", points.T, strict=False))
        return MapResult(
            title=f"Map of {counted(count, 'word')} ({METHODS[method].replace('Own', 'own')})",
            table=Table(Column("word", names, "word"), *columns),
            summary=summary,
            notes=tuple(notes),
            words=names,
            rows=rows,
            points=points,
            method=method,
            axis_labels=tuple(labels),
            explained=tuple(shares),
            preserved=preserved,
            unit=unit,
        )

    def by_pca(components: Sequence[int]) -> MapResult:
        points, shares = principal_components(unit, [each - 1 for each in components], progress)
        labels = [f"Component {each} ({share:.1%})" for each, share in zip(components, shares, strict=True)]
        return result("pca", points, labels, shares.tolist())

    if method == "axes":
        axes = options.x_axis, options.y_axis
        return result(method, unit @ _directions(model, axes).T, [f"Cosine with {axis.strip()}" for axis in axes])
    if method == "pca":
        return by_pca(_components(options))
    if count < _FEWEST_TO_ARRANGE:
        notes.append(f"{METHODS[method]} needs at least {_FEWEST_TO_ARRANGE} words, so this map is by PCA.")
        return by_pca(range(1, options.dimensions + 1))
    values = options.to_dict()
    settings = {each.name: values[each.name] for each in describe(MapOptions) if each.applies(values)}
    if method == "umap":  # what another version made must not be credited to this one
        settings["library"] = f"umap-learn {metadata.version('umap-learn')}"

    def lay_out() -> Arrays:
        notes.append(f"This is PCA, because {METHODS[method]} has not finished.")
        meanwhile(stand_in := by_pca(range(1, options.dimensions + 1)))
        notes.pop()
        arranged = arrange(unit, options, progress, stand_in.points)
        return {"points": principal_components(arranged, range(options.dimensions))[0]}  # turned to be widest across

    points = np.array(cache.get(model, _cache_key(unit, settings | {"n": count}, cache), lay_out, progress)["points"])
    notes.append(f"In {METHODS[method]}, only nearness counts: directions, gaps and the sizes of groups mean little.")
    if method == "tsne" and 3 * options.perplexity > count - 1:
        notes.append(f"The perplexity was lowered to {(count - 1) / 3:.3g} to suit {count:,} words.")
    return result(method, points, [""] * options.dimensions)


def arrange(
    unit: np.ndarray, options: MapOptions, progress: Progress | None = None, start: np.ndarray | None = None
) -> np.ndarray:
    """Points for any rows of length 1. UMAP and t-SNE run in the map's process; anything else is PCA."""
    from wvexplorer.base.compute.process import run_in_process

    progress = progress or Progress()
    if start is None:
        start, _ = principal_components(unit, range(options.dimensions), progress)
    if (options.method, options.dimensions) not in LIMITS or len(unit) < _FEWEST_TO_ARRANGE:
        return start
    wait = ", which takes a minute or two the first time" if options.method == "umap" else ""
    progress.stage(f"Getting {METHODS[options.method]} ready{wait}")
    return run_in_process(_arrange_here, unit, start, options, progress=progress, worker=_WORKER)


def warm_up(progress: Progress | None = None) -> None:
    """Make the first UMAP as quick as later ones. This may block for minutes; call it on a thread."""
    from wvexplorer.base.compute.process import run_in_process, shutdown

    # A process cannot regain its priority, so a throwaway one compiles to the disk and the map's own only loads.
    try:
        run_in_process(_compile, True, progress=progress, worker="warm-up")
    finally:
        shutdown("warm-up")
    run_in_process(_compile, False, progress=progress, worker=_WORKER)


def preserved_share(unit: np.ndarray, points: np.ndarray, progress: Progress) -> tuple[float | None, int, bool]:
    """The mean share of a row's k nearest by cosine that are among its k nearest points; k; whether it is sampled."""
    count = len(unit)
    k = min(TRUE_NEIGHBOURS, (count - 1) // 2)
    if k < 1:
        return None, 0, False
    asked = np.random.default_rng(0).choice(count, min(count, max(100, _COMPARISONS // count)), replace=False)
    true, _ = nearest_rows(unit, k, asked, progress.part())
    columns, shared, step = np.ascontiguousarray(points.T), 0, max(1, 250_000 // count)
    for start in progress.each(range(0, len(asked), step), "Measuring the map"):
        block = asked[start : start + step]
        distances = np.sum([np.square(column - column[block, None]) for column in columns], axis=0)
        distances[np.arange(len(block)), block] = np.inf
        reach = np.partition(distances, k - 1)[:, k - 1 : k]
        theirs = np.take_along_axis(distances, true[start : start + step], 1)
        # Points tied for the last places share them.
        tied = (k - (distances < reach).sum(axis=1)) / (distances == reach).sum(axis=1)
        shared += (theirs < reach).sum() + (theirs == reach).sum(axis=1) @ tied
    return float(shared / true.size), k, len(asked) < count


def _cache_key(unit: np.ndarray, settings: dict[str, object], cache: Cache) -> str:
    """Of all that a layout depends on, and so not of the model's name. Release 1.0 put a serial number before it."""
    digest = hashlib.sha256(json.dumps([unit.shape, settings], sort_keys=True).encode())
    digest.update(np.ascontiguousarray(unit).data)
    name = digest.hexdigest()[:32]
    return next((key for key in cache.keys(_CACHED) if key.endswith(name)), _CACHED + name)


def _components(options: MapOptions) -> tuple[int, ...]:
    return (options.x_component, options.y_component, options.z_component)[: options.dimensions]


def _check(options: MapOptions, count: int, dim: int) -> None:
    limit = LIMITS.get((options.method, options.dimensions), MOST_WORDS)
    if count > limit:
        name = f"{METHODS[options.method]} in {options.dimensions} dimensions"
        remedy = "choose fewer words" + " or use PCA" * (count <= MOST_WORDS)
        raise UserError(f"{name} takes up to {limit:,} words, not {count:,}; {remedy}.")
    components = _components(options)
    if options.method == "pca" and len(set(components)) < len(components):
        raise UserError("Two axes show the same component; choose a different one for each.")
    if options.method == "pca" and max(components) > max(dim, 3):
        raise UserError(f"This model has only {dim} components, not {max(components)}; choose a lower one.")


def _directions(model: Embedding, expressions: Sequence[str]) -> np.ndarray:
    from wvexplorer.analysis.expression import expression_vector

    if not all(expression.strip() for expression in expressions):
        raise UserError("An axis is empty; give each a word or a difference, such as “woman - man”.")
    return unit_rows(np.array([expression_vector(model, expression) for expression in expressions]))


@single_threaded_blas()
def _arrange_here(unit: np.ndarray, start: np.ndarray, options: MapOptions, progress: Progress) -> np.ndarray:
    if options.method == "tsne":
        from wvexplorer.analysis.maps.tsne import tsne_layout

        return tsne_layout(unit, start, options.perplexity, options.seed, progress)
    from wvexplorer.analysis.maps.umap import compile_kernels, umap_layout

    compile_kernels()  # now, while the message says so
    return umap_layout(unit, start, options.neighbours, options.min_distance, options.seed, progress)


def _compile(gently: bool, progress: Progress) -> None:
    if gently:
        import psutil

        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19)
    from wvexplorer.analysis.maps.umap import compile_kernels

    compile_kernels()
