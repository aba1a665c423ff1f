"""A table of people's ratings of words for valence, arousal and dominance."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wvexplorer.base.io.table_files import Sheet, column_key, read_table
from wvexplorer.base.io.text_files import BadFile
from wvexplorer.base.paths import file_stamp

SCALES = ("valence", "arousal", "dominance")
WORD_HEADINGS = ("word", "words", "term", "lemma", "description", "wort", "mot", "palabra", "parola", "woord")
_STEMS = {"valence": "v|val|valen[a-z]{1,3}", "arousal": "a|aro|arou|arousal", "dominance": "d|dom|dominan[a-z]{1,3}"}
_MEAN = "(?:mean|mn|m|avg|average|rating|score)?"


@dataclass(frozen=True, eq=False)
class Ratings:
    name: str
    words: list[str]
    scales: Mapping[str, np.ndarray]  # those that the file has; NaN where a word has no rating
    notes: tuple[str, ...]


def read_ratings(path: str | Path) -> Ratings:
    """Columns are known by headings such as “valence”, “Val_Mn” or Warriner's “V.Mean.Sum”."""
    return _read(Path(path), file_stamp(path))


def word_column(sheet: Sheet, *headings: str, besides: int | None = None) -> int | None:
    """The column with one of these headings, or else the only one that holds text."""
    texts = [i for i in range(len(sheet.names)) if i != besides and any(sheet.column(i)) and not sheet.is_numeric(i)]
    named = sheet.find(*headings)
    if named is None and len(texts) > 1:
        raise BadFile(sheet.name, f"has several columns of text ({sheet.listed(texts)}); head that of the words “word”")
    return next(iter(texts), None) if named is None else named


@functools.lru_cache(maxsize=2)
def _read(path: Path, _stamp: object) -> Ratings:
    sheet = read_table(path, expect=(*WORD_HEADINGS, *SCALES))
    scales = {}
    for scale, stems in _STEMS.items():
        heading = re.compile(f"{_MEAN}(?:{stems}){_MEAN}(?:sum|all)?")
        columns = [i for i, name in enumerate(sheet.names) if heading.fullmatch(column_key(name))]
        if len(columns) > 1:
            raise BadFile(sheet.name, f"has several columns for {scale} ({sheet.listed(columns)}); keep one")
        if columns:
            scales[scale] = np.array(sheet.numbers(columns[0]))
    if not scales:
        raise BadFile(sheet.name, "has no column of ratings; head them “valence”, “arousal” or “dominance”")
    if (words := word_column(sheet, *WORD_HEADINGS)) is None:
        raise BadFile(sheet.name, "has no column of words; add one headed “word”")
    return Ratings(sheet.name, sheet.column(words), scales, tuple(sheet.notes))
