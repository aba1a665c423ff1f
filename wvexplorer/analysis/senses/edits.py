"""The user's own senses: each name with the places in the corpus of its lines. Every edit gives a new sorting."""

from collections.abc import Iterable, Mapping, Sequence

from wvexplorer.base.errors import UserError

Sorting = Mapping[str, Sequence[int]]


def renamed(sorting: Sorting, name: str, new_name: str) -> dict[str, list[int]]:
    new_name = " ".join(new_name.split())
    if not new_name:
        raise UserError("A sense needs a name; type one.")
    if new_name != name and new_name in sorting:
        raise UserError(f"There is already a sense called “{new_name}”; choose another name, or merge the two.")
    return {new_name if each == name else each: list(places) for each, places in sorting.items()}


def moved(sorting: Sorting, places: Iterable[int], name: str) -> dict[str, list[int]]:
    """With these lines in that sense, which may be new. A sense left without lines is gone."""
    going = set(map(int, places))
    changed = {each: [place for place in held if place not in going] for each, held in sorting.items()}
    changed[name] = sorted([*changed.get(name, ()), *going])
    return {each: held for each, held in changed.items() if held}


def merged(sorting: Sorting, names: Iterable[str], into: str) -> dict[str, list[int]]:
    return moved(sorting, [place for name in names for place in sorting[name]], into)
