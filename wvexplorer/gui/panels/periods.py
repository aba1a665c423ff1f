"""What the panels that need a model of each period share."""

from wvexplorer.analysis.change.periods import SLICE_SETTINGS, period_models
from wvexplorer.base.call import Call
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.gui.costly import Costly
from wvexplorer.training.settings import Settings

_QUICK_TOKENS = 4_000_000  # more, or another method, waits for a button


def with_period_models(call: Call, corpus: Corpus, groups: GroupOptions, settings: Settings = SLICE_SETTINGS) -> Call:
    if corpus.n_tokens <= _QUICK_TOKENS and settings.algorithm == "svd":
        return call
    return Costly(
        call,
        needs=Call(period_models, corpus, groups, settings),
        title="Making a model of each period or group",
        start="Train them",
        about=f"Each period or group needs a model of its own, on {corpus.n_tokens:,} tokens in all. "
        "The project keeps them, and they then serve every word.",
    )
