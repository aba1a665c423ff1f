"""What every encoder takes and gives."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.options import Options, option
from wvexplorer.base.progress import Progress
from wvexplorer.vectors.arithmetic import unit_rows

EACH = "each"  # as a choice of layers: all of them, kept apart
_WHITE = re.compile(r"[\s\x00-\x1f]+")


def encoder_folder(encoder: str) -> Path | None:
    """One of a model's files stands for its folder."""
    try:
        path = Path(encoder.strip()).expanduser()
        return path.resolve() if path.is_dir() else path.absolute().parent if path.is_file() else None
    except (OSError, RuntimeError):
        return None


@dataclass(frozen=True)
class EncoderOptions(Options):
    encoder: str = option(
        "",
        "Encoder",
        "A Hugging Face name, or the folder of a BERT or ELMo model; without one, averaged word vectors.",
        phrase="",
    )
    window: int = option(
        20,
        "Context",
        "How many words or pieces of words to read on each side.",
        phrase="a context of {} words or word pieces on each side",
        low=1,
        high=250,
        advanced=True,
    )
    download: bool = option(
        False, "Download", "Download the encoder if it is not on this computer.", phrase="", advanced=True
    )
    offline: bool = option(
        False, "Offline", "Do not even ask for the size of a missing encoder.", phrase="", advanced=True
    )

    @property
    def paths(self) -> list[Path]:
        """The encoder's folder, if it is given as one: an answer is out of date once that changes."""
        return [folder] if self.encoder.strip() and (folder := encoder_folder(self.encoder)) else []


@dataclass(frozen=True)
class LayerOptions(EncoderOptions):
    layers: str | None = option(
        None,
        "Layers",
        "The layers to average, such as 5, 9-12, last, upper or all; by default the top third.",
        phrase="the mean of the encoder’s layers {}",
        advanced=True,
    )


class Use(NamedTuple):
    """A word, or any stretch of text, between what comes before and after it."""

    left: str
    word: str
    right: str

    @classmethod
    def at(cls, text: str, start: int, end: int) -> "Use":
        """With accents composed and white space evened out, so that the wrapping of lines makes no difference."""
        parts = text[:start], text[start:end], text[end:]
        left, word, right = (_WHITE.sub(" ", unicodedata.normalize("NFC", part)) for part in parts)
        return cls(left.lstrip(), word, right.rstrip())

    @property
    def text(self) -> str:
        return "".join(self)


@dataclass(frozen=True, eq=False)
class Encoded:
    vectors: np.ndarray  # (uses, dim), or (uses, layers, dim) for `EACH`; zeros where there is no data
    centre: np.ndarray  # the mean and the standard deviation of the vectors of all the words read,
    spread: np.ndarray  # which put different encoders on one scale
    pieces: Sequence[Sequence[str]]  # how the encoder spells each word
    description: str

    @property
    def standardised(self) -> np.ndarray:
        """The vectors on that scale, at length 1."""
        return unit_rows((self.vectors - self.centre) / self.spread * self.vectors.any(axis=-1, keepdims=True))


class Encoder(Protocol):
    def encode(self, uses: Sequence[Use], layers: str | None, window: int, progress: Progress) -> Encoded: ...


def chosen_layers(choice: str | None, top: int) -> list[int]:
    """From "5", "9-12", "1, 3", "last", "upper" (half) or "all". Layer 0 is the input, without any context."""
    choice = (choice or "").strip().lower()
    named = {
        "": range(top - max(1, top // 3) + 1, top + 1),
        "upper": range(top // 2 + 1, top + 1),
        "last": range(top, top + 1),
        "all": range(1, top + 1),
        EACH: range(top + 1),
    }
    if choice in named:
        return list(named[choice])
    layers: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*(?:[-–]|to)\s*", "-", choice).strip(",; ")):
        ends = sorted(map(int, part.split("-"))) if re.fullmatch(r"\d{1,4}(-\d{1,4})?", part) else []
        if not ends or ends[-1] > top:
            raise UserError(f"This encoder has layers 0 to {top}, not “{choice}”; give some, such as {top} or 1-{top}.")
        layers.update(range(ends[0], ends[-1] + 1))
    return sorted(layers)


def batches(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices of similar length together, so that little is padding; a padded batch holds up to `budget` tokens."""
    batch: list[int] = []
    for index in np.argsort(lengths, kind="stable").tolist():
        if batch and (len(batch) + 1) * lengths[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


class Pool:
    """Gathers what a layered encoder gives, one sentence at a time."""

    def __init__(self, count: int, choice: str | None, top: int) -> None:
        self.layers, self._apart, self._count = chosen_layers(choice, top), choice == EACH, count
        self._tokens = 0

    def add(self, row: int, states: np.ndarray, target: slice) -> None:
        """`states` is (tokens, chosen layers, dim), without the tokens that mark the sentence's ends."""
        states = states if self._apart else states.mean(axis=1)
        if not hasattr(self, "_vectors"):
            self._vectors = np.zeros((self._count, *states.shape[1:]), np.float32)
            self._sums = np.zeros((2, *states.shape[1:]))
        if len(states[target]):
            self._vectors[row] = states[target].mean(axis=0)
        self._sums += states.sum(axis=0), np.square(states).sum(axis=0)
        self._tokens += len(states)

    def encoded(self, name: str, pieces: Sequence[Sequence[str]]) -> Encoded:
        mean, square = self._sums / max(1, self._tokens)
        spread = np.sqrt(np.maximum(square - mean**2, 1e-8))
        first, last = self.layers[0], self.layers[-1]
        listed = f"{first}–{last}" if 1 < len(self.layers) == last - first + 1 else ", ".join(map(str, self.layers))
        description = name if self._apart else f"{name}, layer{'s' * (first != last)} {listed}"
        return Encoded(self._vectors, mean.astype(np.float32), spread.astype(np.float32), pieces, description)
