"""Keep position, capitals and headings from making a sense."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from wvexplorer.analysis.senses.encoders.interface import Use
from wvexplorer.vectors.arithmetic import unit_rows

_WORD = re.compile(r"[\u3040-\u9fff]|\w+")  # without spaces, each character counts
_FEWEST_WORDS = 4  # beside the word itself, in a line of prose
_FEWEST_USES = 3  # in one position, to tell what it does to a vector


def _in_capitals(use: Use) -> bool:
    """All in capitals, or with one for each word as in a title."""
    words = [word for word in _WORD.findall(f"{use.left} {use.right}") if len(word) > 3 and word.isalpha()]
    return len(words) > 1 and all(word[0].isupper() for word in words)


def is_prose(uses: Sequence[Use]) -> np.ndarray:
    """False for headings and scraps."""
    return np.array(
        [len(_WORD.findall(f"{use.left} {use.right}")) >= _FEWEST_WORDS and not _in_capitals(use) for use in uses], bool
    )


def evenly_cased(uses: Sequence[Use]) -> list[Use]:
    """With headings in small letters, and the word as it is mostly written within a sentence."""
    within = Counter(use.word for use in uses if _WORD.search(use.left) and not _in_capitals(use))
    usual = {word.lower(): word for word, _ in reversed(within.most_common())}
    return [
        Use(left, usual.get(word.lower(), word.lower()), right)
        for left, word, right in (map(str.lower, use) if _in_capitals(use) else use for use in uses)
    ]


def without_position(vectors: np.ndarray, uses: Sequence[Use]) -> np.ndarray:
    """Unit vectors, less what standing first or last in the sentence adds on average."""
    at_edge = np.array([[not _WORD.search(use[side]) for use in uses] for side in (0, 2)], np.float32).T
    at_edge = at_edge[:, at_edge.sum(axis=0) >= _FEWEST_USES]
    if not at_edge.size:
        return vectors
    at_edge -= at_edge.mean(axis=0)
    return unit_rows(vectors - at_edge @ np.linalg.lstsq(at_edge, vectors - vectors.mean(axis=0))[0])
