"""Three-way merging of JSON values, so that two windows' edits of one setting both stay."""

from collections.abc import Hashable
from typing import Any


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Both sides' edits of `base`, with None for what is absent. Where they clash, mine stands.

    Lists are matched by their items, or by their items' "id". What one side deleted stays if the other has edited it.
    """
    if theirs in (base, mine):
        return mine
    if mine == base or mine is None:
        return theirs
    if isinstance(mine, dict) and isinstance(theirs, dict):
        return _by_key(base if isinstance(base, dict) else {}, mine, theirs)
    if isinstance(mine, list) and isinstance(theirs, list):
        sides = [_keyed(side) for side in (base if isinstance(base, list) else [], mine, theirs)]
        if all(side is not None for side in sides):
            return list(_by_key(*sides).values())
    return mine


def _by_key(base: Any, mine: Any, theirs: Any) -> dict[Hashable, Any]:
    values = {key: merged(base.get(key), mine.get(key), theirs.get(key)) for key in {**mine, **theirs}}
    return {key: value for key, value in values.items() if value is not None or (key in mine and key in theirs)}


def _keyed(items: list[Any]) -> dict[Hashable, Any] | None:
    keys = [item.get("id") if isinstance(item, dict) else item for item in items]
    return dict(zip(keys, items, strict=True)) if all(isinstance(key, str) for key in keys) else None
