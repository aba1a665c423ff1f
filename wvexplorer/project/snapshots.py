"""The results that a user has set aside for a report. Each is a snapshot, which later changes leave alone."""

import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, compress, groupby, pairwise
from typing import TYPE_CHECKING, Any

from wvexplorer.base.errors import UserError, too_new
from wvexplorer.base.table import Column, Result, Table

if TYPE_CHECKING:
    from wvexplorer.project.project import Project

KEY = "report"  # the setting that lists the entries
# "id", which names a kept snapshot; "title"; "note"; and perhaps "choices", with a `Choice` for "table 1" and the like
Entry = dict[str, Any]
Choice = dict[str, Any]  # any of "caption" and "left_out", a table's "rows" and "columns", and the "lines" of text
# The parts of the methods, in order. Sentences in those of ON_RESULTS lack their subject, which an export numbers.
ON_RESULTS = ("sources", "settings")
PARTS = ("corpora", "models", "materials", "procedures", *ON_RESULTS, "software")
Methods = dict[str, list[str]]  # sentences by part
_VERSION = 2
_ROWS, _COLUMNS = 500, 30  # kept to choose from
_SHORT, _FIRST = 40, 25  # rows: a short table, or a few short groups, are shown whole, and others by their first
_GROUPING, _SEARCHED = ("group", "relation", "kind", "sense"), 20_000  # columns; in tables of up to so many rows
_QUOTED = 20  # characters; a longer cell is taken for running text


@dataclass(frozen=True)
class Excerpt:
    """The start of a table, or of each of its groups of rows, as text."""

    headings: list[str]
    alignments: list[str]
    meanings: list[str]  # of the columns
    rows: list[list[str]]
    places: list[int]  # of those rows in the whole table
    all_rows: int
    all_columns: int
    usual: Choice  # the rows and columns that are shown until the user chooses
    grouped_by: str = ""
    name: str = ""  # among the result's tables

    @classmethod
    def of(cls, table: Table, name: str = "", mirrored: bool = False, shown: Collection[str] = ()) -> "Excerpt":
        """A `mirrored` table runs from right to left. Of its columns, a page may have `shown` only some."""
        sides = {"left": "right", "right": "left"} if mirrored else {}
        columns, (grouped_by, groups) = table.columns[:_COLUMNS][:: -1 if mirrored else 1], _groups(table)
        places = [row for group in groups for row in group[: _ROWS // len(groups)]]
        short = max(map(len, groups)) <= _SHORT and len(table) <= 4 * _SHORT
        first = {row for group in groups for row in group[: None if short else _FIRST // len(groups)]}
        wanted = [
            (not shown or each.name in shown or each.is_probability)
            and any(each.value(row) not in (None, "") for row in places)
            for each in columns
        ]
        return cls(
            [each.heading for each in columns],
            [sides.get(each.alignment, each.alignment) for each in columns],
            [each.help for each in columns],
            [[each.text(row) for each in columns] for row in places],
            places,
            len(table),
            len(table.columns),
            {
                "rows": [i for i, row in enumerate(places) if row in first],
                "columns": list(compress(range(len(columns)), wanted)),
            },
            grouped_by,
            name,
        )


def _groups(table: Table) -> tuple[str, list[range]]:
    """Where one group's rows follow another's, the first rows alone would show one side of a comparison."""
    for column in table.columns[:_COLUMNS] if len(table) <= _SEARCHED else ():
        if column.name in _GROUPING:
            runs = [(text, len(list(run))) for text, run in groupby(column.each_text())]
            if 1 < len(runs) == len(dict(runs)) <= _FIRST:
                ends = accumulate((size for _, size in runs), initial=0)
                return column.heading, [range(*pair) for pair in pairwise(ends)]
    return "", [range(len(table))]


@dataclass(frozen=True)
class Snapshot:
    summary: str
    notes: list[str]
    tables: list[Excerpt]
    figures: list[str]  # SVG
    inputs: list[str]  # word lists and files
    methods: Methods
    title: str  # as the page gave it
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
        fields["title"] = entry["title"]
    fields["tables"] = [Excerpt(**table) for table in fields["tables"]]
    return Snapshot(**fields)


def _upgrade(fields: dict[str, Any]) -> None:
    """Version 1 gave a table's size in a caption, and knew only one of Levy and Goldberg's papers of 2014."""
    for table in fields["tables"]:
        whole = {what: int(n.replace(",", "")) for n, what in re.findall(r"of ([\d,]+) (\w+)", table.pop("caption"))}
        rows, columns = (list(range(len(table[each]))) for each in ("rows", "headings"))
        table |= {"meanings": [""] * len(columns), "places": rows, "usual": {"rows": rows, "columns": columns}}
        table |= {"all_rows": whole.get("rows", len(rows)), "all_columns": whole.get("columns", len(columns))}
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
