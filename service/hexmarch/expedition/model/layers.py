"""Keyed values that are read from storage when first wanted, and remember what they overwrite."""

from collections import defaultdict
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

V = TypeVar("V")
Entries = dict[str, dict[str, Any]]
"""Values by layer and key. None stands for no entry."""
Overwritten = defaultdict[str, dict[str, Any]]
"""The `Entries` that have been replaced since the last commit, as they were."""


class Source(Protocol):
    """Where the entries are stored."""

    def read(self, layer: str, key: str) -> Any: ...
    def read_all(self, layer: str) -> dict[str, Any]: ...


class Layer(Generic[V]):
    """Keyed entries of one kind. Any method but `forget` may read from the source."""

    def __init__(self, name: str, source: Source | None, overwritten: Overwritten) -> None:
        self.name = name
        self.loaded: dict[str, V | None] = {}
        self._source = self._unread = source
        self._overwritten = overwritten

    def get(self, key: str) -> V | None:
        loaded = self.loaded
        if key in loaded:
            return loaded[key]
        if self._unread is None:
            return None
        value: V | None = self._unread.read(self.name, key)
        loaded[key] = value
        return value

    def all(self) -> dict[str, V]:
        """Every entry, sorted by key: the order of loading could betray the party's true path."""
        if self._unread:
            self.loaded, self._unread = self._unread.read_all(self.name) | self.loaded, None
        return {
            key: value for key in sorted(self.loaded) if (value := self.loaded[key]) is not None
        }

    def put(self, key: str, value: V | None) -> None:
        old = self.get(key)
        if old is not value and (old is None or old != value):
            self._overwritten[self.name].setdefault(key, old)
            self.loaded[key] = value

    def add(self, key: str, value: V) -> None:
        """A faster `put` for a key that is certainly new, such as that of the next step.

        Under any other key, undo would erase what was there instead of putting it back.
        """
        self._overwritten[self.name].setdefault(key, self.loaded.get(key))
        self.loaded[key] = value

    def forget(self) -> None:
        """Drop what is loaded, so that it is read again."""
        self.loaded, self._unread = {}, self._source


@lru_cache(maxsize=1024)
def step_key(step: int) -> str:
    """The key of a numbered entry, padded so that keys sort as numbers do."""
    return f"#{step:09}"
