"""Settings that suit a corpus of a given size. docs/training.md lists them."""

import math
from typing import Any

from wvexplorer.training.algorithms import METHODS
from wvexplorer.training.settings import Settings


def subsampling(tokens: int, threshold: float = 1e-4) -> float:
    """On a tiny corpus every word is frequent, and the usual threshold would thin out nearly all of it."""
    return float(f"{max(threshold, min(0.1, 50 / max(tokens, 1))):.1g}")


def defaults(algorithm: str, preset: str, tokens: int) -> dict[str, Any]:
    """A value for every setting that can be left open."""
    chosen: dict[str, Any] = {"dim": 100, "window": 5, "epochs": 1, "negative": 5, "vectors": "target"}
    chosen |= {"sample": 1e-4, "learning_rate": 0.025, "x_max": 10.0, "singular_exponent": 0.5}
    chosen |= {"noise_exponent": 0.75}
    chosen |= METHODS[algorithm].defaults(max(tokens, 1) / 1e6)
    if chosen["sample"]:
        chosen["sample"] = subsampling(tokens, chosen["sample"])
    match preset:
        case "quick":
            chosen |= {"dim": chosen["dim"] // 2, "epochs": max(2, chosen["epochs"] // 4)}
        case "similar":
            chosen |= {"window": 2}
        case "related":
            chosen |= {"window": max(20, chosen["window"] + 10)}
    return chosen


def blend_views(blend: Any, tokens: int) -> dict[str, Settings]:
    """The settings of each view of a blend, in the order of their training. The blend's own are the wide CBOW's."""
    narrow, middle, wide = (math.ceil(share * blend.dim) + 1 for share in (0.315, 0.475, 0.635))
    counted = Settings("positional", dim=middle, window=2, singular_exponent=0.5, seed=blend.seed)
    predicted = blend.replace(algorithm="cbow", dim=middle if tokens < 3e6 else wide)
    return {
        "positions": counted,
        **({"dependencies": counted.replace(algorithm="dependency-svd")} if blend.dependencies else {}),
        "PPMI": counted.replace(algorithm="svd", dim=narrow, window=min(blend.window, 3), shift=2),
        "narrow CBOW": predicted.replace(
            dim=narrow,
            window=min(blend.window, 3),
            epochs=math.ceil(0.5 * blend.epochs),
            sample=min(1, 7 * blend.sample),
            noise_exponent=0.75,
            seed=blend.seed ^ 1,
        ),
        "wide CBOW": predicted,
    }


def resolve(settings: Settings, tokens: int) -> Settings:
    """The same settings with nothing left open."""
    chosen = defaults(settings.algorithm, settings.preset, tokens)
    return settings.replace(**{name: value for name, value in chosen.items() if getattr(settings, name) is None})
