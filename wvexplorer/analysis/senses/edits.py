"""The user's own senses: each name with the places in the corpus of its lines. Every edit gives a new sorting."""

from collections import Counter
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


def reconciled(base: Sorting, mine: Sorting, theirs: Sorting) -> dict[str, list[int]]:
    """Both sides' edits of `base`: their renamings, and their moves line by line. Where they clash, mine stand."""
    sides = [{place: name for name, places in side.items() for place in places} for side in (base, mine, theirs)]
    their_names = _renamings(base, theirs, sides[2])
    new_names = their_names | _renamings(base, mine, sides[1])
    new_names |= {name: new_names[before] for before, name in their_names.items() if name not in base}
    old, own, other = ({place: new_names.get(name, name) for place, name in side.items()} for side in sides)
    other = {place: name for place, name in other.items() if place in own or name != old.get(place)}  # or I took it out
    senses = other | {place: name for place, name in own.items() if name != old.get(place) or place not in other}
    sorting: dict[str, list[int]] = {new_names.get(name, name): [] for name in (*mine, *theirs)}
    for place in sorted(senses):
        sorting[senses[place]].append(place)
    return {name: places for name, places in sorting.items() if places}


def _renamings(base: Sorting, edited: Sorting, senses: Mapping[int, str]) -> dict[str, str]:
    """For each sense that is gone, the one that took most of its lines."""
    heirs = {
        name: Counter(senses[place] for place in base[name] if place in senses) for name in base.keys() - edited.keys()
    }
    return {name: counts.most_common(1)[0][0] for name, counts in heirs.items() if counts}


def merged(sorting: Sorting, names: Iterable[str], into: str) -> dict[str, list[int]]:
    return moved(sorting, [place for name in names for place in sorting[name]], into)
