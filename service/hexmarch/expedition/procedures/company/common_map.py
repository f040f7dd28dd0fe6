"""The common map, to which parties bring what they have mapped, and from which they copy."""

from collections.abc import Iterator
from dataclasses import replace

from hexmarch import budget
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.procedures.company.reliance import COMMON_MAP, rely_on
from hexmarch.expedition.procedures.march.charting import (
    correction_at,
    features_of_both,
    filled_in,
    find_by_name,
    is_truer,
    merged,
    redraw,
)
from hexmarch.expedition.turn import Turn


def share_maps(turn: Turn) -> int:
    """Add the party's map to the common one, and copy that. Returns how many hexes it copied.

    Only what has changed since the last time is read, on either side.
    """
    land, truth = turn.world.land, turn.truth
    brought = {id: correction_at(turn, id).sighting for id in _mapped_since_sharing(turn)}
    learned, news = copy_common_map(turn), []
    for id, seen in brought.items():
        if seen:
            old = land.common.get(id)
            theirs = replace(seen, visited=seen.is_walked, copied=False)
            best = _pooled(turn, id, old, theirs)
            if best != old:
                land.common.put(id, best)
                news.append(id)
    if news:
        truth.news_read += 1
        land.common_news.put(step_key(truth.news_read), tuple(news))
    truth.shared = _last_true_step(turn), truth.heard_of
    return learned


def copy_common_map(turn: Turn) -> int:
    """Copy the common map's changes to the party's map. Returns how many hexes had changed."""
    land, truth = turn.world.land, turn.truth
    rely_on(turn, COMMON_MAP)
    changed: dict[str, None] = {}
    while news := land.common_news.get(step_key(truth.news_read + 1)):
        truth.news_read += 1
        changed |= dict.fromkeys(news)
    for id in changed:
        if seen := land.common.get(id):
            copy_sighting(turn, id, replace(seen, visited=False, copied=seen.visited))
    return len(changed)


def copy_sighting(turn: Turn, id: str, seen: Sighting) -> None:
    """Put a true sighting from another map on the party's, keeping what it has seen for itself."""
    find_by_name(turn, id, seen.features)
    redraw(turn, id, lambda own: _pooled(turn, id, own, seen))


def _pooled(turn: Turn, id: str, own: Sighting | None, other: Sighting) -> Sighting:
    """The better of two accounts of a hex, with the features of both.

    That of a party which has been there beats any other. Otherwise it is the one that is the more
    like the hex today, and of two from afar each fills the other's gaps.
    """
    if own is None:
        return other
    seen, also_seen = own.is_walked, other.is_walked
    features = features_of_both(own, other)
    if features != own.features or features != other.features:
        # A feature that is gone stays off a map whose maker has been there since.
        there = [it.name for it in turn.atlas.hex(id).features]
        lacking = [it.features for it, has in ((own, seen), (other, also_seen)) if has]
        kept = [it for it in features if it in there or all(it in on for on in lacking)]
        features = tuple(sorted(kept, key=[*there, *sorted(kept)].index))
    is_better = seen if seen != also_seen else is_truer(turn, id, own, other)
    best, rest = (own, other) if is_better or not other.terrain else (other, own)
    return merged(rest, replace(filled_in(best, rest), features=features))


def _last_true_step(turn: Turn) -> int:
    truth = turn.truth
    return truth.steps if truth.strayed_at is None else truth.strayed_at


def _mapped_since_sharing(turn: Turn) -> Iterator[str]:
    """The hexes mapped since the party last shared, including the one that it shared from."""
    world, (steps, heard_of) = turn.world, turn.truth.shared
    for number in range(steps, _last_true_step(turn) + 1):
        budget.spend()
        if id := world.players.trail.get(step_key(number)):
            yield id
    for number in range(heard_of + 1, turn.truth.heard_of + 1):
        ids = world.heard_of.get(step_key(number)) or ()
        budget.spend(1 + len(ids))
        yield from ids
