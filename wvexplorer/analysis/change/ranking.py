"""Which words two sides use most differently, by whichever measure is asked for."""

from collections.abc import Sequence
from dataclasses import replace

from wvexplorer.analysis.change.aligned import aligned_pair, cached_measures, rank_groups
from wvexplorer.analysis.change.context_ranking import BLOCKS, rank_contexts
from wvexplorer.analysis.change.contexts import REACH, Placer
from wvexplorer.analysis.change.design import placing_method, two_sides
from wvexplorer.analysis.change.distance import FEWEST_BLOCKS
from wvexplorer.analysis.change.measures import ALIGNMENT_METHOD
from wvexplorer.analysis.change.ranking_options import RERANKED, Change, ChangeOptions, sizes_of
from wvexplorer.analysis.change.sizes import left_out, two_groups
from wvexplorer.analysis.change.survey import DRIFT_METHOD
from wvexplorer.analysis.compare.sides import Comparison, SideOptions, comparison, idle_groups, together_method
from wvexplorer.analysis.evidence import ranking_method
from wvexplorer.analysis.procedure import Given, procedure
from wvexplorer.analysis.senses.change import METHOD as ENCODER_METHOD
from wvexplorer.analysis.senses.change import ChangeInContext, InContextOptions, rank_in_context
from wvexplorer.base.cache import NO_PROJECT, Cache
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.training.settings import DESCRIPTIONS
from wvexplorer.vectors.embedding import Embedding


def _method(given: Given) -> str:
    if given.get("encoder"):
        return ENCODER_METHOD
    chosen = ChangeOptions.pick(given).resolved()
    if chosen.measure == "contexts":
        return f"{placing_method(given)} {DRIFT_METHOD}"
    return (
        f"Each side had a model made by {DESCRIPTIONS[str(chosen.algorithm)]}. {ALIGNMENT_METHOD} "
        f"Change was tested against models of {chosen.shuffles} shuffles of the documents, at matched word frequency "
        "(Dubossarsky et al. 2017), and corrected for the false discovery rate (Benjamini and Hochberg 1995)."
    )


@procedure(_method, together_method, ranking_method, idle=idle_groups)
def change(
    corpus: Corpus,
    groups: GroupOptions | None = None,
    options: ChangeOptions | None = None,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    model: Embedding | None = None,
    words: Sequence[str] | None = None,
    *,
    cache: Cache = NO_PROJECT,
    progress: Progress | None = None,
) -> Change | ChangeInContext:
    """Rank all words, or these `words`, by how differently two sides use them."""
    groups, sides, watcher = groups or GroupOptions(), sides or SideOptions(), progress or Progress()
    chosen = (options or ChangeOptions()).resolved()
    if chosen.encoder:
        if words is None:
            ranked = change(
                corpus, groups, chosen.replace(encoder=""), sides, reference, model, cache=cache, progress=watcher
            )
            words = ranked.table["word"][:RERANKED]
        reading = InContextOptions(encoder=chosen.encoder, download=chosen.download)
        return rank_in_context(
            _compared(corpus, groups, sides, reference, watcher), words, reading, groups.seed, cache, watcher
        )
    if chosen.measure != "contexts":
        if reference is not None or model is not None or chosen.hold:
            raise UserError("Aligned models take no model, reference corpus or further column; rank by the contexts.")
        pair = aligned_pair(corpus, groups, sides)
        arrays = cached_measures(corpus, pair, chosen, sides.together, cache=cache, progress=watcher)
        return rank_groups(corpus, pair, chosen, arrays, words, sides.together)
    compared = _compared(corpus, groups, sides, reference, watcher)
    design, placer = two_sides(compared.sides, chosen, BLOCKS), Placer(corpus, model, chosen.window or REACH, watcher)
    units = design.fewest_units()
    design, tested = replace(design, passages=units < 2), units >= FEWEST_BLOCKS
    ranking, (first, second) = rank_contexts(compared, design, placer, chosen, words, watcher), compared.labels
    return Change(
        title=f"Words that differ between {first} and {second}",
        table=ranking.table(compared.labels, chosen.level, placer),
        summary=(f"{ranking.verdicts.counted(chosen.level)} differ significantly. " if tested else "")
        + f"The score is how much more a word's contexts differ than style and its frequency explain "
        f"({sizes_of([(side.n_tokens, len(side.documents)) for side in compared.sides])}).",
        notes=(*(left_out(corpus, groups) if compared.by else ()), *compared.notes, *ranking.notes),
        sides=(first, second),
        measure="distance",
        controlled=tested,
        compared=compared,
    )


def _compared(
    corpus: Corpus, groups: GroupOptions, sides: SideOptions, reference: Corpus | None, progress: Progress
) -> Comparison:
    unnamed = reference is None and not sides.group
    return comparison(corpus, two_groups(corpus, groups) if unnamed else groups, sides, reference, progress)
