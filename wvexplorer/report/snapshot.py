"""Set a result aside for the report, with the draft of its methods."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import asdict

from wvexplorer.base.call import Call
from wvexplorer.base.progress import Progress
from wvexplorer.base.table import Advice, Result
from wvexplorer.project.project import Project
from wvexplorer.project.snapshots import KEY, Entry, Excerpt, Snapshot


def keep_snapshot(
    project: Project, call: Call, result: Result, tables: list[Excerpt], figures: Sequence[bytes]
) -> Entry:
    """Store a result in the project, and return its entry for the list."""
    from wvexplorer.report.methods import describe_call, describe_inputs

    if call.args and isinstance(call.args[0], Result):  # a closer look at it is in view
        result = call.run(Progress())
    drawings = [figure.decode() for figure in figures]
    inputs, methods = describe_inputs(call), describe_call(call, result)
    notes = [note for note in result.notes if not isinstance(note, Advice)]
    snapshot = Snapshot(result.summary, notes, tables, drawings, inputs, methods, result.title)
    key = f"{KEY}/{secrets.token_hex(6)}"
    project.put_bytes(key, json.dumps(asdict(snapshot)).encode())
    return {"id": key, "title": result.title, "note": ""}
