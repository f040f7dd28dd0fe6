"""Telling a hex's features apart, though they may share a name or be given another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from hexmarch.atlas.maps import Feature
from hexmarch.atlas.place_names import name_key


def feature_keys(features: Sequence[Feature]) -> dict[str, Feature]:
    """The features in order, each under its `id` or else its name, numbered if that is taken."""
    keys: dict[int, str] = {}
    taken: set[str] = set()
    # Of namesakes, the one in plain sight has the bare name, which is what older records hold.
    for place, it in sorted(enumerate(features), key=lambda it: (not it[1].id, it[1].needs_search)):
        name = key = it.id or it.name
        if key in taken:
            key = next(other for n in count(2) if (other := f"{name[:190]} #{n}") not in taken)
        keys[place] = key
        taken.add(key)
    return {keys[place]: it for place, it in enumerate(features)}


def carry_keys_over(
    old: Sequence[Feature], new: Sequence[Feature], unused: int = 1
) -> tuple[Feature, ...]:
    """The features after an edit, with an `id` on any whose key would otherwise change.

    A feature is an old one if it is just like it, or has its name however written, or differs from
    the one in its place by the name alone. The keys of new hidden features are numbered from
    `unused`.
    """
    before = list(feature_keys(old).items())
    keys = {place: it.id for place, it in enumerate(new) if it.id}
    tests: list[Callable[[Feature, Feature, bool], bool]] = [
        lambda was, now, _: replace(was, id=None) == now,
        lambda was, now, _: was.name == now.name and was.needs_search == now.needs_search,
        lambda was, now, in_place: in_place and replace(was, name=now.name, id=None) == now,
        lambda was, now, _: was.name == now.name,
        lambda was, now, _: name_key(was.name) == name_key(now.name) != "",
    ]
    for is_same in tests:
        for place, now in enumerate(new):
            for old_place, (key, was) in enumerate(before if place not in keys else ()):
                if key not in keys.values() and is_same(was, now, place == old_place):
                    keys[place] = key
                    break
    # A new feature must not take the key of one that is gone, which a party may have found.
    taken = {key for key, _ in before} | set(keys.values())
    for place, now in enumerate(new):
        if place not in keys:
            numbers = count(unused if now.needs_search else 1)
            options = (now.name if n == 1 else f"{now.name[:180]} #{n}" for n in numbers)
            keys[place] = next(it for it in options if it not in taken)
            taken.add(keys[place])
    if list(feature_keys(new)) == [keys[place] for place in range(len(new))]:
        return tuple(new)
    names = [it.name for it in new]
    return tuple(
        it if keys[place] == it.name and names.count(it.name) == 1 else replace(it, id=keys[place])
        for place, it in enumerate(new)
    )
