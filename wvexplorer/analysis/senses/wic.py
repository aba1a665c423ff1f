"""Word-in-Context sets (Pilehvar and Camacho-Collados 2019): has a word the same sense in two sentences?"""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.analysis.senses.encoders.interface import Use
from wvexplorer.base.io.table_files import read_table
from wvexplorer.base.io.text_files import BadFile, read_text

_PLACES = re.compile(r"(\d+)\s*[-–]\s*(\d+)")
_NAME = re.compile(r"(.*)(?:data|gold)(\.\w+)", re.IGNORECASE)
_ANSWERS = {"t": True, "true": True, "1": True, "f": False, "false": False, "0": False}
_FOLDS = 10


@dataclass(frozen=True, eq=False)
class WordsInContext:
    name: str
    words: list[str]
    uses: list[Use]  # two for each word, one after the other
    same: np.ndarray


def _beside(path: Path, name: str) -> Path | None:
    return next((each for each in sorted(path.parent.iterdir()) if each.name.lower() == name.lower()), None)


def data_file(path: Path) -> Path | None:
    """dev.data.txt, for itself or for dev.gold.txt; None for a file that is not named like these."""
    named = _NAME.fullmatch(path.name)
    if not named or not path.is_file():
        return None
    data, gold = (_beside(path, named[1] + part + named[2]) for part in ("data", "gold"))
    return data if data and (gold or re.search(r"[\t,;]\"?\d+-\d+\"?[\t,;]", read_text(data)[:2000])) else None


def tuning_file(path: Path) -> Path | None:
    """The development set that lies beside a test set."""
    other = _beside(path, re.sub("test", "dev", path.name, flags=re.IGNORECASE))
    return data_file(other) if other and other.name != path.name else None


def companions(path: Path) -> list[Path]:
    """The files that are read together with this one."""
    data = data_file(path)
    sets = [each for each in (data, data and tuning_file(data)) if each]
    golds = [_beside(each, re.sub("(?i)data(?!.*data)", "gold", each.name)) for each in sets]
    return [*sets, *filter(None, golds)]


def read_wic(path: Path) -> WordsInContext:
    """A word, its part of speech, its places as 2-5, and two sentences; the gold file beside it has T or F for each."""
    named = _NAME.fullmatch(path.name)
    assert named
    gold = _beside(path, f"{named[1]}gold{named[2]}")
    if gold is None:
        raise BadFile(path.name, f"has no answers; put {named[1]}gold{named[2]} beside it")
    words: list[str] = []
    uses: list[Use] = []
    for line, row in _rows(path):
        cells = [cell for cell in row if cell.strip()]
        places = _PLACES.fullmatch(cells[2].strip()) if len(cells) >= 5 else None
        if places is None and not words:
            continue  # a title or a header
        found = places and [_use(text, int(place)) for text, place in zip(cells[3:5], places.groups(), strict=True)]
        if not found or None in found:
            raise BadFile(path.name, f"lacks a word, its two places or its two sentences on line {line}; correct it")
        words.append(cells[0].strip().casefold())
        uses += filter(None, found)
    answers = [word for each in read_text(gold).split("\n") if (word := each.strip(' \t\r",;').lower())]
    same = [_ANSWERS[answer] for answer in answers if answer in _ANSWERS]
    if not words:
        raise BadFile(
            path.name, "has no pairs; give a word, its class, two places such as 2-5 and two sentences a line"
        )
    if len(same) != len(words):
        raise BadFile(gold.name, f"has {len(same):,} answers for {len(words):,} pairs; give T or F for each pair")
    return WordsInContext(f"WiC {named[1].strip('._- ')}".strip(), words, uses, np.array(same))


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """As published, quotation marks are words of the sentences; a spreadsheet's copy quotes its cells."""
    lines = [(number, line) for number, line in enumerate(read_text(path).split("\n"), 1) if line.strip(' \t\r",;')]
    if any(line.count("\t") >= 4 for _, line in lines[:5]) and not any('""' in line for _, line in lines):
        return [(number, [re.sub(r'^"(\S.*)"$', r"\1", cell) for cell in line.split("\t")]) for number, line in lines]
    sheet = read_table(path, header=False)
    return list(zip(sheet.lines, sheet.rows, strict=True))


def _use(sentence: str, place: int) -> Use | None:
    spans = [each.span() for each in re.finditer(r"\S+", sentence)]
    return Use.at(sentence, *spans[place]) if place < len(spans) else None


def best_threshold(cosines: np.ndarray, same: np.ndarray) -> float:
    """The cosine above which “same” is right most often."""
    values, which = np.unique(cosines, return_inverse=True)
    gained = np.concatenate([[0], np.cumsum(np.bincount(which, np.where(same, -1, 1), len(values)))])
    return float(np.concatenate([[-2], (values[1:] + values[:-1]) / 2, [2]])[gained.argmax()])


def held_out_answers(cosines: np.ndarray, same: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Each pair is judged by a threshold chosen on the pairs of other words."""
    folds, answers = np.unique(words, return_inverse=True)[1] % _FOLDS, np.zeros(len(same), bool)
    for fold in np.unique(folds):
        inside = folds == fold
        answers[inside] = cosines[inside] > best_threshold(cosines[~inside], same[~inside])
    return answers
