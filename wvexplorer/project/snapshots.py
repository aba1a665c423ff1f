"""The results that a user has set aside for a report. Each is a snapshot, which later changes leave alone."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wvexplorer.base.errors import UserError, too_new
from wvexplorer.base.table import Column, Result, Table

if TYPE_CHECKING:
    from wvexplorer.project.project import Project

KEY = "report"  # the setting that lists the entries
Entry = dict[str, str]  # "id", which names a kept snapshot, "title" and "note"
# The parts of the methods, in order. Sentences in those of ON_RESULTS lack their subject, which an export numbers.
ON_RESULTS = ("sources", "settings")
PARTS = ("corpora", "models", "materials", "procedures", *ON_RESULTS, "software")
Methods = dict[str, list[str]]  # sentences by part
_VERSION = 1
_ROWS, _COLUMNS = 50, 12
_QUOTED = 20  # characters; a longer cell is taken for running text


@dataclass(frozen=True)
class Excerpt:
    """The start of a table, as text."""

    headings: list[str]
    alignments: list[str]
    rows: list[list[str]]
    caption: str

    @classmethod
    def of(cls, table: Table, mirrored: bool = False) -> "Excerpt":
        """A `mirrored` table runs from right to left, as a concordance of Arabic does."""
        sides = {"left": "right", "right": "left"} if mirrored else {}
        columns, rows = table.columns[:_COLUMNS][:: -1 if mirrored else 1], range(min(len(table), _ROWS))
        cuts = ((len(rows), len(table), "rows"), (len(columns), len(table.columns), "columns"))
        caption = " and ".join(f"{shown} of {whole:,} {what}" for shown, whole, what in cuts if shown < whole)
        return cls(
            [each.heading for each in columns],
            [sides.get(each.alignment, each.alignment) for each in columns],
            [[each.text(row) for each in columns] for row in rows],
            caption and f"The first {caption}.",
        )


@dataclass(frozen=True)
class Snapshot:
    summary: str
    notes: list[str]
    tables: list[Excerpt]
    figures: list[str]  # SVG
    inputs: list[str]  # word lists and files
    methods: Methods
    version: int = _VERSION


def read_snapshot(project: "Project", entry: Entry) -> Snapshot:
    try:
        fields: dict[str, Any] = json.loads(project.get_bytes(entry["id"]) or b"")
    except ValueError:
        problem = f"The stored result “{entry['title']}” is damaged; remove it from the report and add it again."
        raise UserError(problem) from None
    if fields["version"] > _VERSION:
        raise too_new(entry["title"])
    fields["tables"] = [Excerpt(**table) for table in fields["tables"]]
    return Snapshot(**fields)


def unlisted_snapshots(project: "Project") -> list[str]:
    """The keys of those that were removed from the report."""
    listed = {entry["id"] for entry in project.get(KEY, [])}
    return [key for key in project.kept_keys(f"{KEY}/") if key not in listed]


def drop_quotations(project: "Project", hashes: Sequence[str]) -> None:
    """Remove the results that quote or list the documents of the corpora with these hashes."""
    quoting = set()
    for key in project.kept_keys(f"{KEY}/") if hashes else ():
        with suppress(UserError):
            snapshot = read_snapshot(project, {"id": key, "title": ""})
            if _quotes(snapshot) and any(each in " ".join(snapshot.methods["corpora"]) for each in hashes):
                quoting.add(key)
    if quoting:
        project.update(KEY, lambda entries: [entry for entry in entries or () if entry["id"] not in quoting])
    for key in quoting:
        project.drop(key)


def _quotes(snapshot: Snapshot) -> bool:
    from_texts = any("the corpus “" in sentence for sentence in snapshot.methods["sources"])
    return from_texts and any(
        "Document" in table.headings or any(len(cell) > _QUOTED for row in table.rows for cell in row)
        for table in snapshot.tables
    )


def report_contents(titles: Sequence[str]) -> Result:
    table = Table(Column("number", range(1, len(titles) + 1), "count", "No."), Column("result", list(titles)))
    return Result(
        title="Report",
        table=table,
        summary="The export ends with a draft of the methods for all results, and their references.",
    )
