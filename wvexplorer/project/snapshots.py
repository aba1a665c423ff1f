"""The results that a user has set aside for a report. Each is a snapshot, which later changes leave alone."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from wvexplorer.base.errors import UserError, too_new
from wvexplorer.base.table import Column, Result, Table

if TYPE_CHECKING:
    from wvexplorer.project.project import Project

KEY = "report"  # the setting that lists the entries
# "id", which names a kept snapshot; "title"; "note"; and perhaps "choices", with a `Choice` for "table 1" and the like
Entry = dict[str, Any]
Choice = dict[str, Any]  # any of "caption" and "left_out", and a table's "rows" and "columns"
# The parts of the methods, in order. Sentences in those of ON_RESULTS lack their subject, which an export numbers.
ON_RESULTS = ("sources", "settings")
PARTS = ("corpora", "models", "materials", "procedures", *ON_RESULTS, "software")
Methods = dict[str, list[str]]  # sentences by part
_VERSION = 2
_ROWS, _COLUMNS = 500, 30  # kept to choose from
_SHORT, _FIRST = 40, 25  # rows: a short table is shown whole, and a longer one by its first
_PROBABILITY = re.compile(r"[pq]_(value|two_sided)|.*_[pq]")
_QUOTED = 20  # characters; a longer cell is taken for running text


@dataclass(frozen=True)
class Excerpt:
    """The start of a table, as text."""

    headings: list[str]
    alignments: list[str]
    rows: list[list[str]]
    all_rows: int  # of the whole table
    all_columns: int
    usual_rows: int  # how many are shown until the user chooses
    blank: list[int] = field(default_factory=list)  # the columns without a value, which are not shown until then
    name: str = ""  # among the result's tables

    @classmethod
    def of(cls, table: Table, mirrored: bool = False, name: str = "") -> "Excerpt":
        """A `mirrored` table runs from right to left, as a concordance of Arabic does."""
        sides = {"left": "right", "right": "left"} if mirrored else {}
        columns, rows = table.columns[:_COLUMNS][:: -1 if mirrored else 1], range(min(len(table), _ROWS))
        return cls(
            [each.heading for each in columns],
            [sides.get(each.alignment, each.alignment) for each in columns],
            [[_text(each, row) for each in columns] for row in rows],
            len(table),
            len(table.columns),
            len(table) if len(table) <= _SHORT else _FIRST,
            [i for i, each in enumerate(columns) if rows and all(each.value(row) in (None, "") for row in rows)],
            name,
        )

    def usual(self) -> Choice:
        columns = [i for i in range(len(self.headings)) if i not in self.blank]
        return {"rows": list(range(self.usual_rows)), "columns": columns}


def _text(column: Column, row: int) -> str:
    """No journal prints p = 0.000."""
    text = column.text(row)
    return f"< {text[:-1]}1" if _PROBABILITY.fullmatch(column.name) and re.fullmatch(r"0\.0+", text) else text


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
    if fields["version"] == 1:
        _upgrade(fields)
    fields["tables"] = [Excerpt(**table) for table in fields["tables"]]
    return Snapshot(**fields)


def _upgrade(fields: dict[str, Any]) -> None:
    """Version 1 gave a table's size in a caption, and knew only one of Levy and Goldberg's papers of 2014."""
    for table in fields["tables"]:
        whole = {what: int(n.replace(",", "")) for n, what in re.findall(r"of ([\d,]+) (\w+)", table.pop("caption"))}
        table["usual_rows"] = len(table["rows"])
        table["all_rows"] = whole.get("rows", len(table["rows"]))
        table["all_columns"] = whole.get("columns", len(table["headings"]))
    for sentences in fields["methods"].values():
        sentences[:] = [each.replace("(Levy and Goldberg 2014)", "(Levy and Goldberg 2014b)") for each in sentences]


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
