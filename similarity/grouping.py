"""Groups of works that pairs connect."""

from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

LARGE_GROUP = 50  # a larger group is reported through just enough pairs to connect it


class Forest(Generic[T]):
    """Disjoint sets that links join."""

    def __init__(self, links: Iterable[tuple[T, T]] = ()) -> None:
        self._sets: dict[T, list[T]] = {}
        for a, b in links:
            self.join(a, b)

    def members(self, item: T) -> list[T]:
        """The item's set: the very same list for all its members."""
        return self._sets.get(item) or [item]

    def join(self, a: T, b: T) -> bool:
        """Link two items, and tell whether they were apart."""
        first, second = self._sets.setdefault(a, [a]), self._sets.setdefault(b, [b])
        if first is second:
            return False
        smaller, larger = sorted((first, second), key=len)
        larger += smaller
        self._sets.update(dict.fromkeys(smaller, larger))
        return True

    def sets(self) -> list[list[T]]:
        return [members for item, members in self._sets.items() if members[0] == item and len(members) > 1]


def groups(pairs: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The names that the pairs connect, directly or through others: largest group first, names sorted."""
    return sorted(map(sorted, Forest(pairs).sets()), key=lambda group: (-len(group), group))
