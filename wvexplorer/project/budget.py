"""Which cached results a project gives up, so that its folder does not grow without end."""

from collections.abc import Iterable, Iterator, Mapping

BUDGET = 500_000_000  # bytes
EXPENDABLE = (
    "periods/",
    "change/",
    "map/",
    "stability/",
)  # prefixes; what an encoder made may be all that is left of it
_LEAST = 2_000_000  # bytes that any result is taken to need, so that small ones cannot pile up


def over_budget(sizes: Mapping[str, int], spared: Iterable[str]) -> Iterator[str]:
    """The keys to drop: the largest first, and of the small ones the oldest. `spared` prefixes do not count."""
    prefixes = tuple(spared)
    counted = {key: max(size, _LEAST) for key, size in sizes.items() if not key.startswith(prefixes)}
    total = sum(counted.values())
    for key in sorted(counted, key=lambda key: -counted[key]):
        if total > BUDGET:
            total -= counted[key]
            yield key
