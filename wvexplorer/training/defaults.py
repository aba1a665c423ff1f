"""Settings that suit a corpus of a given size. docs/training.md says how they were chosen."""

import math
from typing import Any

from wvexplorer.training.settings import Settings

SOFTMAX_WORDS = 5_000  # the full softmax costs the square of the vocabulary
CONTEXT_WORDS = 3_000  # with a column of their own, in the positional SVD and the counts of a blend


def _between(low: float, value: float, high: float) -> int:
    return round(min(high, max(low, value)))


def subsampling(tokens: int, threshold: float = 1e-4) -> float:
    """On a tiny corpus every word is frequent, and the usual threshold would thin out nearly all of it."""
    return float(f"{max(threshold, min(0.1, 50 / max(tokens, 1))):.1g}")


def defaults(algorithm: str, preset: str, tokens: int) -> dict[str, Any]:
    """A value for every setting that can be left open."""
    millions = max(tokens, 1) / 1e6
    chosen: dict[str, Any] = {"dim": 100, "window": 5, "epochs": 1, "negative": 5, "vectors": "target"}
    chosen |= {"sample": subsampling(tokens), "learning_rate": 0.025, "x_max": 10.0, "singular_exponent": 0.5}
    chosen |= {"noise_exponent": 0.75}
    match algorithm:
        case "blend":
            chosen |= {"dim": 200, "window": 8, "epochs": _between(4, min(17 / millions**0.07, 40 / millions**0.5), 40)}
            chosen |= {"learning_rate": 0.07, "noise_exponent": 0.5}
        case "sgns":
            chosen |= {"window": 3, "epochs": _between(5, 24 / millions**0.35, 40), "sample": subsampling(tokens, 5e-4)}
        case "cbow":
            chosen |= {"window": 4, "epochs": _between(5, 21 / millions**0.25, 50), "learning_rate": 0.05}
            chosen |= {"sample": subsampling(tokens, 3e-4)}
        case "glove":
            chosen |= {"window": 30 if millions < 8 else 15, "epochs": _between(15, 40 / millions**0.3, 150)}
            chosen |= {"learning_rate": 0.1, "vectors": "sum"}
        case "svd":
            chosen |= {"sample": 0.0, "vectors": "sum"}
        case "positional":
            chosen |= {"window": 2}
        case "softmax":
            chosen |= {"epochs": 30, "learning_rate": 0.3, "max_words": SOFTMAX_WORDS}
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
