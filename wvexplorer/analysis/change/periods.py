"""One model for each period or group of a corpus."""

from wvexplorer.analysis.slices import train_slice
from wvexplorer.base.memory import Memory
from wvexplorer.base.progress import Progress
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions, split_corpus
from wvexplorer.training.settings import ALGORITHMS, Settings
from wvexplorer.vectors.embedding import Embedding

SLICE_ALGORITHMS = {name: ALGORITHMS[name] for name in ("svd", "sgns", "cbow", "glove")}
SLICE_SETTINGS = Settings("svd", window=5)  # quick, and steady on little text

_texts = Memory(30, len)
_models = Memory(400e6, lambda models: sum(2 * m.vectors.nbytes for m in models.values()))


def period_texts(corpus: Corpus, groups: GroupOptions) -> dict[str, Corpus]:
    """`split_corpus`, remembered, so that each part is counted once."""
    return dict(_texts.get(corpus, groups, lambda: split_corpus(corpus, groups)))


def are_trained(corpus: Corpus, groups: GroupOptions, settings: Settings | None = None) -> bool:
    """Whether `period_models` would answer at once."""
    return _models.peek(corpus, (groups, settings or SLICE_SETTINGS)) is not None


def period_models(
    corpus: Corpus, groups: GroupOptions, settings: Settings | None = None, progress: Progress | None = None
) -> dict[str, Embedding]:
    """Models by label, in the groups' order. A group with too little text to train on is left out.

    The models are not aligned with each other, and hold no corpus: `period_texts` gives their texts.
    """
    chosen, watcher = settings or SLICE_SETTINGS, progress or Progress()

    def make() -> dict[str, Embedding]:
        parts = period_texts(corpus, groups)
        watcher.stage("Training a model for each group", sum(part.n_tokens for part in parts.values()))
        models = {label: train_slice(part, chosen, watcher.part(part.n_tokens)) for label, part in parts.items()}
        return {label: model.replace(name=label) for label, model in models.items() if model is not None}

    return dict(_models.get(corpus, (groups, chosen), make, watcher))
