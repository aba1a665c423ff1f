"""Correct the metadata of a corpus. Each function returns a new corpus with the same hash, so its models stay true.

Metadata belongs to stored documents: the passages of one share it, and so do subcorpora.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wvexplorer.base.errors import UserError
from wvexplorer.base.progress import Progress
from wvexplorer.base.wording import listed
from wvexplorer.corpus.corpus import Corpus
from wvexplorer.corpus.filters import column_name, matching
from wvexplorer.corpus.metadata import Sidecar, described, tidied
from wvexplorer.corpus.store import Store

if TYPE_CHECKING:
    from wvexplorer.base.io.table_files import Sheet

Documents = Iterable[int | str | bool] | int | str  # indices, names, or a flag for each
Cells = Mapping[str, Mapping[int, Any]]  # column -> document -> value
_FIELD = re.compile(r"\{([^{}]*)\}")
_PART = re.compile(r"(?::\d+)?(?: \(\d+\))*$")  # what a line or a chapter has after the name of its file
_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{1,5}$")


def document_indices(corpus: Corpus, documents: Documents) -> np.ndarray:
    chosen: list[Any] = [documents] if isinstance(documents, int | np.integer | str) else list(documents)
    if not any(isinstance(each, str) for each in chosen):
        return corpus.checked(chosen)
    places: dict[str, list[int]] = {}
    for i, name in enumerate(corpus.document_names):
        places.setdefault(name, []).append(i)
    for name in (each for each in chosen if each not in places):
        raise UserError(f"There is no document called “{name}”; choose from {listed(corpus.document_names)}.")
    return np.array([i for name in chosen for i in places[name]])


def set_metadata(corpus: Corpus, column: str, values: Any, documents: Documents | None = None) -> Corpus:
    """Give some documents, or all, one value or a value each. None or "" empties a cell. The column may be new."""
    chosen = range(corpus.n_documents) if documents is None else document_indices(corpus, documents).tolist()
    each = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values] * len(chosen)
    if len(each) != len(chosen):
        raise UserError(f"There are {len(each):,} values for {len(chosen):,} documents; give one, or one for each.")
    return set_cells(corpus, {column: dict(zip(chosen, each, strict=True))})


def set_cells(corpus: Corpus, cells: Cells) -> Corpus:
    """Values are read as an import reads them. A year that came from a date follows that date."""
    table, rows = dict(corpus.store.documents["metadata"]), corpus.extent.rows.tolist()
    empty = [None] * len(corpus.store.documents["names"])
    for name, values in sorted(cells.items(), key=lambda item: _known(table, item[0]) == "year"):
        name = _known(table, name)
        old, column, years = table.get(name, empty), list(table.get(name, empty)), list(table.get("year", empty))
        read: dict[Any, tuple[Any, Any]] = {}
        for document, given in values.items():
            row, key = rows[document], (type(given), str(given))
            column[row], year = read[key] = read.get(key) or _read(name, given)
            if year is not None and name != "year" and years[row] in (None, _read(name, old[row])[1]):
                years[row] = year
        table[name] = column
        if name != "year" and years != empty:
            table["year"] = years
    return corpus.with_stored_metadata(table)


def _read(column: str, given: Any) -> tuple[Any, Any]:
    """The value to keep, and the year that it gives."""
    given = given.item() if isinstance(given, np.generic) else given
    fields = {} if given is None else described([(column, str(given).strip())])
    if column == "year" and fields and "year" not in fields:
        raise UserError(f"“{given}” is not a year; write it with four digits, or leave the cell empty.")
    keep = column != "year" and column in fields and isinstance(given, int | float)
    return given if keep else fields.get(column), fields.get("year")


def _known(table: Mapping[str, Any], name: str) -> str:
    """The column that a typed name means, in whatever letter case, or else the name for a new one."""
    if name in table:
        return name
    if not (name := tidied(name)):
        raise UserError("A column needs a name; type one.")
    return next((each for each in (*table, "year") if each.casefold() == name.casefold()), name)


def add_column(corpus: Corpus, name: str) -> Corpus:
    if _known(corpus.metadata, name) in corpus.metadata:
        raise UserError(f"There is already a column called “{name}”; choose another name.")
    return set_cells(corpus, {name: {}})


def rename_column(corpus: Corpus, column: str, new_name: str) -> Corpus:
    table = corpus.store.documents["metadata"]
    column = column_name(table, column)
    others = {name: values for name, values in table.items() if name != column}
    if (new_name := _known(others, new_name)) in others:
        raise UserError(f"There is already a column called “{new_name}”; choose another name.")
    values = [_read("year", value)[0] for value in table[column]] if new_name == "year" else table[column]
    return corpus.with_stored_metadata(
        dict((new_name, values) if name == column else (name, table[name]) for name in table)
    )


def remove_column(corpus: Corpus, column: str) -> Corpus:
    table = corpus.store.documents["metadata"]
    column = column_name(table, column)
    return corpus.with_stored_metadata({name: values for name, values in table.items() if name != column})


def merge_labels(corpus: Corpus, column: str, labels: Iterable[Any] | str, into: Any) -> Corpus:
    """Give the documents that have any of these labels the label `into`."""
    column, named = column_name(corpus.metadata, column), [labels] if isinstance(labels, str) else list(labels)
    chosen = np.zeros(corpus.n_documents, bool)
    for label in named:
        if not (found := matching(corpus.metadata, corpus.n_documents, {column: [label]})).any():
            present = list(dict.fromkeys(str(value) for value in corpus.metadata[column] if value is not None))
            raise UserError(f"No document has “{label}” as its {column}; choose from {listed(present)}.")
        chosen |= found
    return set_metadata(corpus, column, into, chosen)


def attach_table(corpus: Corpus, path: str | Path, *, progress: Progress | None = None) -> Corpus:
    """Take columns from a table with a row for each file, or for each label of a column that both have.

    Its empty cells, and the documents that it lacks, stay as they are.
    """
    from wvexplorer.base.io.table_files import read_table

    sheet, names = read_table(Path(path).expanduser(), header=True), corpus.document_names
    files = [_PART.sub("", name) for name in names]
    sidecar = Sidecar(sheet, [*names, *files])
    if sidecar.matched:
        sidecar.check()
        own = map(sidecar.describe, names)
        rows = [sidecar.describe(file) if row is None else row for row, file in zip(own, files, strict=True)]
    else:
        rows = _rows_by_label(corpus, sheet)
    return _with_rows(corpus, rows, f"“{sheet.name}” has no row for", progress)


def _rows_by_label(corpus: Corpus, sheet: "Sheet") -> list[Any]:
    def plain(label: object) -> str:
        return "" if label is None else tidied(str(label)).casefold()

    for i, heading in enumerate(sheet.names):
        labels = [plain(value) for value in corpus.metadata.get(_known(corpus.metadata, heading or "?"), ())]
        rows = {plain(row[i]): row for row in sheet.rows if row[i]}
        if not rows.keys().isdisjoint(labels) and all(rows[plain(row[i])] == row for row in sheet.rows if row[i]):
            fields = {label: [*zip(sheet.names, row, strict=True)] for label, row in rows.items()}
            decimal = sheet.decimal_mark()
            found = {label: described(each[:i] + each[i + 1 :], decimal) for label, each in fields.items()}
            return [found.get(label) for label in labels]
    raise UserError(f"“{sheet.name}” has no column that names the texts; add one with their file names.")


def columns_from_names(corpus: Corpus, pattern: str, *, progress: Progress | None = None) -> Corpus:
    """Take columns from the names of the files: "{author}-{title}" reads austen-emma.txt, and {} skips a part.

    The suffix is left out, and so are the folders unless the pattern has slashes.
    """
    start, *pieces = _FIELD.split(pattern.strip())
    fields, separators = pieces[::2], pieces[1::2]
    named = [field.strip().casefold() for field in fields if field.strip()]
    if not named or not all(separators[:-1]):
        raise UserError("Name each column between braces, with what stands between them, as in {author}-{title}.")
    if len(set(named)) < len(named):
        raise UserError("A column is named twice; give each part its own name, or skip it with {}.")

    def parts(name: str) -> dict[str, str] | None:
        rest, found = "/".join(name.split("/")[-1 - pattern.count("/") :]), []
        if not (rest.startswith(start) and rest.endswith(separators[-1])):
            return None
        rest = rest.removeprefix(start).removesuffix(separators[-1])
        for separator in separators[:-1]:
            value, between, rest = rest.partition(separator)
            if not between:
                return None
            found.append(value)
        return {field: value for field, value in zip(fields, [*found, rest], strict=True) if field.strip()}

    rows = [parts(_stem(name)) or parts(_PART.sub("", name)) or parts(name) for name in corpus.document_names]
    if not any(rows):
        raise UserError(f"No name fits “{pattern}”; the first is “{corpus.document_name(0)}”.")
    return _with_rows(corpus, rows, "The pattern does not fit", progress)


def _stem(name: str) -> str:
    return _SUFFIX.sub("", _PART.sub("", name))


def suggested_pattern(corpus: Corpus) -> str:
    """One for `columns_from_names` that fits the first document."""
    stem = _stem(corpus.document_name(0)).rpartition("/")[2]
    separator = next((each for each in (" - ", "_", "-", " ", ".") if each in stem), "/")
    parts = stem.split(separator)[:6]
    year = next((i for i, part in enumerate(parts) if re.fullmatch(r"1\d{3}|20\d\d", part)), None)
    return separator.join("{year}" if i == year else f"{{part {i + 1}}}" for i in range(len(parts)))


def _with_rows(
    corpus: Corpus, rows: Sequence[Mapping[str, Any] | None], lack: str, progress: Progress | None
) -> Corpus:
    cells: dict[str, dict[int, Any]] = {}
    for document, row in enumerate(rows):
        for name, value in (row or {}).items():
            cells.setdefault(name, {})[document] = value
    if progress and (missed := [name for name, row in zip(corpus.document_names, rows, strict=True) if row is None]):
        progress.notice(f"{lack} {len(missed):,} of the documents, such as “{missed[0]}”.")
    return set_cells(corpus, cells)


def following(corpus: Corpus, old: Corpus, new: Corpus) -> Corpus | None:
    """A corpus with the changes of metadata that made `new` from `old`, or None if they do not touch it."""
    own, before, after = (each.store.documents["metadata"] for each in (corpus, old, new))
    names = [name for name in {**after, **before} if before.get(name) != after.get(name)]
    if old.hash != new.hash or not names:
        return None
    if corpus.store == old.store == new.store and own == before:
        return corpus.with_stored_metadata(after)
    in_old, in_new = _stored_rows(old.store), _stored_rows(new.store)
    keys = _stored_rows(corpus.store).items()
    shared = [(row, in_old[key], in_new[key]) for key, row in keys if key in in_old and key in in_new]
    table = dict(own)
    for name in names if shared else ():
        column = list(own.get(name) or [None] * len(corpus.store.documents["names"]))
        for row, old_row, new_row in shared:
            value = after[name][new_row] if name in after else None
            if value != (before[name][old_row] if name in before else None):
                column[row] = value
        table[name] = column
        if name not in after and all(value is None for value in column):
            del table[name]
    return (
        None
        if table == own
        else corpus.with_stored_metadata({name: table[name] for name in {**after, **table} if name in table})
    )


def _stored_rows(store: Store) -> dict[tuple[int, int], int]:
    """The row of each stored document, by its address and length."""
    addresses, lengths = store.addresses(store.document_tokens[:-1]), np.diff(store.document_tokens)
    return {key: row for row, key in enumerate(zip(addresses.tolist(), lengths.tolist(), strict=True))}
