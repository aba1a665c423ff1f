"""Settings that suit a corpus of a given size. docs/training.md says how they were chosen."""

from typing import Any

from wvexplorer.training.settings import Settings

SOFTMAX_WORDS = 5_000  # the full softmax costs the square of the vocabulary


def _between(low: float, value: float, high: float) -> int:
    return round(min(high, max(low, value)))


def defaults(algorithm: str, preset: str, tokens: int) -> dict[str, Any]:
    """A value for every setting that can be left open."""
    millions = max(tokens, 1) / 1e6
    chosen: dict[str, Any] = {"dim": 100, "window": 5, "epochs": 1, "negative": 5, "vectors": "target"}
    # On a tiny corpus every word is frequent, and the usual threshold would thin out nearly all of it.
    chosen |= {"sample": float(f"{max(1e-4, min(0.1, 50 / max(tokens, 1))):.1g}"), "learning_rate": 0.025}
    chosen |= {"x_max": 10.0, "singular_exponent": 0.5}
    match algorithm:
        case "sgns" if 0.5 <= millions < 3:  # at the full rate, reading these often enough overfits them
            chosen |= {"window": 7, "epochs": 20 if millions < 1.5 else 24, "learning_rate": 0.02}
        case "sgns":
            chosen |= {"epochs": _between(5, 27 / millions**0.4, 40)}
        case "cbow":
            chosen |= {"window": 8, "epochs": _between(5, 26 / millions**0.3, 50), "learning_rate": 0.05}
        case "glove":
            chosen |= {"window": 30 if millions < 8 else 15, "epochs": _between(15, 40 / millions**0.3, 150)}
            chosen |= {"learning_rate": 0.1, "vectors": "sum"}
        case "svd":
            chosen |= {"sample": 0.0, "vectors": "sum"}
        case "softmax":
            chosen |= {"epochs": 30, "learning_rate": 0.3, "max_words": SOFTMAX_WORDS}
    match preset:
        case "quick":
            chosen |= {"dim": 50, "epochs": max(2, chosen["epochs"] // 4)}
        case "similar":
            chosen |= {"window": 2}
        case "related":
            chosen |= {"window": max(20, chosen["window"] + 10)}
    return chosen


def resolve(settings: Settings, tokens: int) -> Settings:
    """The same settings with nothing left open."""
    chosen = defaults(settings.algorithm, settings.preset, tokens)
    return settings.replace(**{name: value for name, value in chosen.items() if getattr(settings, name) is None})
