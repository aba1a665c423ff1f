"""JSON whose long lists are written and read in runs, since the `json` module holds the GIL until it is done.

Each run has a line of its own. The result is ordinary JSON, and any JSON on one line can be read.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any

_RUN = 20_000  # items
_MARK = "\n"  # the key of what stands for a run in the outline


def long_json(value: Any, default: Callable[[Any], Any] | None = None) -> bytes:
    """What `json.dumps` gives, but for the line breaks."""

    def pieces(value: Any) -> Iterator[str]:
        if isinstance(value, dict):
            yield "{"
            for i, (key, each) in enumerate(value.items()):
                yield f"{', ' if i else ''}{json.dumps({key: 0})[1:-2]}"
                yield from pieces(each)
            yield "}"
        elif isinstance(value, list) and len(value) > _RUN:
            for start in range(0, len(value), _RUN):
                yield f"{', ' if start else '['}\n{json.dumps(value[start : start + _RUN], default=default)[1:-1]}\n"
            yield "]"
        else:
            yield json.dumps(value, default=default)

    return b"".join(piece.encode() for piece in pieces(value))


class LongJson(Mapping[str, Any]):
    """An object whose members are read when they are first asked for. Raises `ValueError`."""

    def __init__(self, data: Any, lists: Callable[[Any], list[Any]] = list) -> None:
        """`data` is bytes or a mapped file. `lists` makes the lists that lie in no other."""
        breaks = [-1]
        while (found := data.find(b"\n", breaks[-1] + 1)) >= 0:
            breaks.append(found)
        self._data, self._lists, self._read = data, lists, dict[str, Any]()
        self._lines = [slice(before + 1, end) for before, end in pairwise([*breaks, len(data)])]
        lines = (json.dumps({_MARK: i}).encode() if i % 2 else data[line] for i, line in enumerate(self._lines))
        self._outline = json.loads(b"".join(lines))

    def __getitem__(self, key: str) -> Any:
        if key not in self._read:
            self._read.setdefault(key, self._filled(self._outline[key]))
        return self._read[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._outline)

    def __len__(self) -> int:
        return len(self._outline)

    def _filled(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._filled(each) for key, each in value.items()}
        if not isinstance(value, list):
            return value
        if not (value and isinstance(value[0], dict) and _MARK in value[0]):
            return self._lists(value)
        items = self._lists(())
        for run in value:
            items += json.loads(b"[%b]" % self._data[self._lines[run[_MARK]]])
        return items
