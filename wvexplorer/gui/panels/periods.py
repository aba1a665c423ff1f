"""What the panels that need a model of each period share."""

from wvexplorer.analysis.change.periods import SLICE_SETTINGS, period_models
from wvexplorer.analysis.compare.sides import SideOptions
from wvexplorer.base.call import Call
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.groups import GroupOptions
from wvexplorer.gui.costly import Costly
from wvexplorer.gui.panel import Panel
from wvexplorer.project.project import Project
from wvexplorer.training.settings import Settings
from wvexplorer.vectors.embedding import Embedding

_QUICK_TOKENS = 4_000_000  # more, or another method, waits for a button


def ngram_models(panel: Panel) -> list[Embedding]:
    """The models of all periods, if the current one was made from n-grams."""
    ngrams = panel.session.model and panel.session.model.provenance.get("ngrams")
    return panel.load(_series, panel.session.project, ngrams["series"]) if ngrams else []


def _series(project: Project, series: str) -> list[Embedding]:
    """Without copies and derived models."""
    names: dict[str, str] = {}
    for name in project.model_names:
        facts = project.model_info(name)["provenance"]
        if facts.get("ngrams", {}).get("series") == series and "derived" not in facts:
            names.setdefault(facts["ngrams"]["period"], name)
    return [project.model(name) for name in names.values()]


def with_period_models(
    call: Call,
    corpus: Corpus,
    groups: GroupOptions,
    settings: Settings = SLICE_SETTINGS,
    sides: SideOptions | None = None,
    reference: Corpus | None = None,
) -> Call:
    tokens = corpus.n_tokens + (reference.n_tokens if reference else 0)
    if tokens <= _QUICK_TOKENS and settings.algorithm == "svd":
        return call
    return Costly(
        call,
        needs=Call(period_models, corpus, groups, settings, sides=sides, reference=reference),
        title="Making a model of each period or group",
        start="Train them",
        about=f"Each period or group needs a model of its own, on {tokens:,} tokens in all. "
        "The project keeps them, and they then serve every word.",
    )
