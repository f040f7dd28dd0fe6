"""Keyed values that are read from storage when first wanted, and remember what they overwrite."""

from typing import Any, Generic, Protocol, TypeVar

V = TypeVar("V")
Entries = dict[str, dict[str, Any]]
"""Values by layer and key. None stands for no entry."""


class Source(Protocol):
    """Where the entries are stored."""

    def read(self, layer: str, key: str) -> Any: ...
    def read_all(self, layer: str) -> dict[str, Any]: ...


class Layer(Generic[V]):
    """Entries of one kind. Any method but `forget` may read from the source."""

    def __init__(self, name: str, source: Source | None, overwritten: Entries) -> None:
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
        """In order of key, since the order of reading could tell where the party has truly been."""
        if self._unread:
            self.loaded, self._unread = self._unread.read_all(self.name) | self.loaded, None
        return {
            key: value for key in sorted(self.loaded) if (value := self.loaded[key]) is not None
        }

    def put(self, key: str, value: V | None) -> None:
        if (old := self.get(key)) != value:
            self._overwritten.setdefault(self.name, {}).setdefault(key, old)
            self.loaded[key] = value

    def add(self, key: str, value: V) -> None:
        """`put` without the read, under a key that a count in the state has only just reached.

        Under any other key, undo would erase what was there instead of putting it back.
        """
        self.loaded.setdefault(key, None)
        self.put(key, value)

    def forget(self) -> None:
        """Drop what is loaded, so that it is read again."""
        self.loaded, self._unread = {}, self._source


def step_key(step: int) -> str:
    """The key of a numbered entry, padded so that keys sort as numbers do."""
    return f"#{step:09}"
