"""One model for each period or group of a corpus."""

import hashlib
import json
from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.change.context_ranking import OFFERED, offered_counts, side_counts
from wvexplorer.analysis.change.contexts import REACH, Placer, sample_uses
from wvexplorer.analysis.compare.sides import Side, SideOptions, comparison
from wvexplorer.analysis.slices import train_slice
from wvexplorer.base.cache import NO_PROJECT, Arrays, Cache, as_array, cached, from_array
from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, split_corpus
from wvexplorer.training.settings import ALGORITHMS, Settings
from wvexplorer.vectors.embedding import Embedding

SLICE_ALGORITHMS = {name: ALGORITHMS[name] for name in ("svd", "sgns", "cbow", "glove")}
SLICE_SETTINGS = Settings("svd", window=5)  # quick, and steady on little text

_MOST_USES = 2000  # that are placed, of a word in a period
_PARTS_BYTES = 50_000_000  # for their vocabularies and counts, which are made later
FORMAT = 1  # of the cached models, and of the way in which they are trained


def period_texts(
    corpus: Corpus, groups: GroupOptions, sides: SideOptions | None = None, reference: Corpus | None = None
) -> dict[str, Corpus]:
    """`split_corpus`, or the sides of a comparison; remembered, so that each part is counted once."""

    def split() -> dict[str, Corpus]:
        if is_plain(sides, reference):
            return split_corpus(corpus, groups)
        return {side.label: side.texts() for side in comparison(corpus, groups, sides, reference).sides}

    key = "periods", groups, sides or SideOptions(), reference and (reference.name, reference.hash)
    return dict(cached(corpus, key, split, least=_PARTS_BYTES))


def is_plain(sides: SideOptions | None, reference: Corpus | None) -> bool:
    """Whether the groups are just those of the split."""
    return reference is None and not (sides and (sides.group or sides.against))


def model_periods(models: Sequence[Embedding]) -> tuple[dict[str, Embedding], bool]:
    """Finished models by label, and whether they are periods: those of n-grams are, and come in order of time."""
    ngrams = [model.provenance.get("ngrams") for model in models]
    by_label = {each["period"]: model for each, model in zip(ngrams, models, strict=True) if each}
    if models and len(by_label) == len(models):
        return dict(sorted(by_label.items(), key=lambda item: item[1].provenance["ngrams"]["years"])), True
    if len(by_name := {model.name: model for model in models}) < max(1, len(models)):
        raise UserError("Give a model for each period or group, each under a name of its own.")
    return by_name, False


def period_models(
    corpus: Corpus,
    groups: GroupOptions,
    settings: Settings | None = None,
    progress: Progress | None = None,
    *,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
    cache: Cache = NO_PROJECT,
) -> dict[str, Embedding]:
    """Models by label, in the groups' order. A group with too little text to train on is left out.

    The models are not aligned with each other, and hold no corpus: `period_texts` gives their texts.
    """
    chosen, watcher = settings or SLICE_SETTINGS, progress or Progress()

    parts = period_texts(corpus, groups, sides, reference)
    facts = [FORMAT, [part.hash for part in parts.values()], chosen.to_dict()]
    key = "periods/" + hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:20]

    def make() -> Arrays:
        """Words go as numbers, so that nothing of the texts outlives their deletion."""
        watcher.stage("Training a model for each group", sum(part.n_tokens for part in parts.values()))
        arrays = {}
        for i, part in enumerate(parts.values()):
            if (model := train_slice(part, chosen, watcher.part(part.n_tokens))) is not None:
                arrays[f"{i}/words"] = np.array([part.index[word] for word in model.words], np.int32)
                arrays[f"{i}/vectors"], arrays[f"{i}/provenance"] = model.vectors, as_array(dict(model.provenance))
        return arrays

    def unpacked() -> dict[str, Embedding]:
        return {
            label: Embedding(
                [part.words[row] for row in rows.tolist()],
                np.array(arrays[f"{i}/vectors"]),
                counts=part.frequencies[rows],
                provenance=from_array(arrays[f"{i}/provenance"]),
                name=label,
            )
            for i, (label, part) in enumerate(parts.items())
            if (rows := arrays.get(f"{i}/words")) is not None
        }

    arrays = cache.get(corpus, key, make, watcher)
    return dict(cached(corpus, (key, *parts), unpacked))


def placed_models(
    corpus: Corpus, sides: Sequence[Side], words: list[str], model: Embedding | None, progress: Progress
) -> tuple[dict[str, Embedding], dict[tuple[str, str], int], tuple[str, ...]]:
    """For each side, the common words that it has, as they lie in one model, but with `words` where its uses put them.

    Also each side's count of each of these, and any notes. Where the texts are too few for a model, there are none.
    """
    ids = [np.array([side.corpus.index.get(word, -1) for word in words]) for side in sides]
    uses = [sample_uses(s.corpus, s.documents, own, _MOST_USES, progress) for s, own in zip(sides, ids, strict=True)]
    counts = {
        (side.label, word): int(n)
        for side, own in zip(sides, uses, strict=True)
        for word, n in zip(words, own.counts, strict=True)
    }
    try:
        placer, models = Placer(corpus, model, REACH, progress), {}
    except UserError as problem:
        return {}, counts, (str(problem),)
    home = placer.home
    offered = home.known[:OFFERED] & ~np.isin(home.words[:OFFERED], words)
    for side, own in zip(sides, uses, strict=True):
        frequencies = side_counts(side, corpus)[:OFFERED]
        rows = np.flatnonzero(offered & (offered_counts(side, corpus, progress) > 0))
        placed = placer.placed(placer.space(side.corpus).means(side.corpus, own))
        models[side.label] = Embedding(
            [*words, *(home.words[row] for row in rows.tolist())],
            np.vstack([placed, home.vectors[rows]]),
            counts=np.append(own.counts, frequencies[rows]),
            name=side.label,
        )
    return models, counts, placer.notes
