"""Examples of senses from a table of documents."""

from collections import defaultdict
from pathlib import Path, PurePath

from wvexplorer.analysis.senses.edits import Sorting
from wvexplorer.analysis.texts.concordance import Concordance
from wvexplorer.base.io.table_files import read_table
from wvexplorer.base.io.text_files import BadFile
from wvexplorer.base.progress import Progress

_DOCUMENT = ("document", "id", "doc", "file", "name")


def read_examples(path: str | Path, lines: Concordance, progress: Progress) -> Sorting:
    """A row gives its sense to every use in its document; or, with the columns left and right, to the use between them.

    Rows without a sense are passed over, so that a table of lines can be filled in partly.
    """
    sheet = read_table(path, expect=(*_DOCUMENT, "sense"))
    named, sense_column = sheet.find(*_DOCUMENT), sheet.find("sense", "label")
    if not sheet.has_header and len(sheet.names) == 2:
        named, sense_column = 0, 1
    if named is None or sense_column is None:
        raise BadFile(sheet.name, "lacks the columns “document” and “sense”; put those names in its first row")
    sides = {side: column for side in ("left", "right") if (column := sheet.find(side)) is not None}
    context, uses_in = {each.name: each.values for each in lines.table.columns}, _uses_by_document(lines)
    senses: dict[int, str] = {}
    for number, row in zip(sheet.lines, sheet.rows, strict=True):
        if not (sense := " ".join(row[sense_column].split())):
            continue
        document = row[named].strip()
        found = uses_in.get(document) or uses_in.get(_without_suffix(document), [])
        if len(found) > 1:
            found = [i for i in found if all(_fits(row[at], context[side][i], side) for side, at in sides.items())]
        if not found:
            raise BadFile(
                sheet.name,
                f"names “{document}” in line {number}, but the texts have no such document, or it lacks that use of "
                "the word; correct or delete that line",
            )
        if any(senses.setdefault(i, sense) != sense for i in found):
            raise BadFile(
                sheet.name,
                f"gives “{document}” a second sense in line {number}; keep one, or add the columns “left” and "
                "“right” to tell its uses apart",
            )
        if len(found) > 1:
            progress.notice(f"All {len(found):,} uses in “{document}” count as examples of “{sense}”.")
    if len(set(senses.values())) < 2:
        raise BadFile(sheet.name, "has examples of fewer than two senses; give each sense a line or two")
    sorting = defaultdict(list)
    for place, sense in zip(
        lines.corpus.store.addresses(lines.hits.firsts[list(senses)]), senses.values(), strict=True
    ):
        sorting[sense].append(int(place))
    return dict(sorting)


def _uses_by_document(lines: Concordance) -> dict[str, list[int]]:
    """By a document's name, and also by that without its file's suffix, unless another document is called so."""
    exact, bare = defaultdict(list), defaultdict(list)
    for i, document in enumerate(lines.documents.tolist()):
        exact[name := lines.corpus.document_name(document)].append(i)
        bare[_without_suffix(name)].append(i)
    return {**bare, **exact}


def _without_suffix(name: str) -> str:
    suffix = PurePath(name).suffix
    return name.removesuffix(suffix) if suffix[1:].isalpha() else name


def _fits(typed: str, shown: str, side: str) -> bool:
    """Whether they agree from the word outwards, as far as the shorter goes. Spreadsheets alter quotes and spaces."""
    first, second = ([c for c in text if c.isalnum()][:: -1 if side == "left" else 1] for text in (typed, shown))
    return all(a == b for a, b in zip(first, second, strict=False))
