"""Train a model again once its texts have been corrected."""

from collections.abc import Mapping
from typing import Any

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.embedding import Embedding

_AGAIN = " (trained again)"


def can_be_retrained(provenance: Mapping[str, Any]) -> bool:
    return "settings" in provenance and not provenance.get("derived")


def retrained(model: Embedding, progress: Progress | None = None) -> Embedding:
    """A model with the same settings, of the corpus that this one now has."""
    from wvexplorer.training.settings import Settings
    from wvexplorer.training.train import train

    if not can_be_retrained(model.provenance):
        raise UserError(f"“{model.name}” was made from other vectors; train its original again, and make it anew.")
    if model.corpus is None:
        raise UserError(f"“{model.name}” has no texts; attach some first.")
    name = model.name.partition(_AGAIN)[0].removesuffix(" (partial)") + _AGAIN
    return train(model.corpus, Settings.pick(model.provenance["settings"]), name=name, progress=progress)
