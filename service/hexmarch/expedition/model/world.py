"""All that one party's commands read and write, beyond its snapshot.

It is held as layers of entries. A command reads only the entries that it needs and notes what it
overwrites, so its cost does not grow with the campaign, and undo puts back exactly what was there.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from hexmarch import limits
from hexmarch.atlas.atlas import Atlas
from hexmarch.expedition.model.chart import Correction, Footstep, Note, Sighting, StrayNote
from hexmarch.expedition.model.entries import Whereabouts
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.layer_table import PRIVATE, PUBLISHED
from hexmarch.expedition.model.layers import Entries, Layer, Overwritten, Source, step_key
from hexmarch.expedition.model.state import State
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.weather import Weather


@dataclass(frozen=True, slots=True)
class PlayersMap:
    """The layers that players may see."""

    chart: Layer[Sighting]
    notes: Layer[tuple[Note, ...]]
    trail: Layer[str]


class OtherParty(NamedTuple):
    """Another party of the campaign, to be read and not changed."""

    id: str
    world: "World"
    state: State


class OtherParties(Protocol):
    """The other parties of a campaign."""

    def published(self, layer: str, key: str, most: int) -> list[tuple[str, Any]]:
        """The other parties' entries at a key, each with its party's id if that is known.

        Only `whereabouts` come with ids.
        """

    def published_between(self, layer: str, first: str, last: str) -> dict[str, Any]:
        """An entry of another party's for each key in this range. A draft may not use it."""

    def each(self) -> Iterator[OtherParty]:
        """Every other party, including those that have ended."""

    def require(self, check: Callable[[State], None]) -> None:
        """Run `check`, which raises to refuse, on each party's state: now, and again on saving.

        They may play on while a worker has the command, so `check` must be picklable.
        """


class World:
    def __init__(self, land: Land | None = None, source: Source | None = None) -> None:
        self.land = land or Land()
        self.other_parties: OtherParties | None = None
        """The campaign's other parties; None until it has had a second party."""
        self._settled_weather: dict[str, Weather] = {}
        """A `detached` copy's answers to `settled_weather`."""
        self._overwritten: Overwritten = defaultdict(dict)
        own: dict[str, Layer[Any]] = {
            name: Layer(name, source, self._overwritten) for name in sorted(PRIVATE | PUBLISHED)
        }
        self.evictable = list(own.values())
        self.layers = self.land.layers | own
        self.found: Layer[tuple[str, ...]] = own["found"]
        """By hex: the `feature_keys` of the features that the party has found."""
        self.corrections: Layer[Correction] = own["corrections"]
        self.astray: Layer[Footstep] = own["astray"]
        self.stray_notes: Layer[tuple[StrayNote, ...]] = own["stray_notes"]
        """By believed hex: the notes that were written there while the party was lost."""
        self.met: Layer[str] = own["met"]
        self.rolled: Layer[str] = own["rolled"]
        """The words of each roll that the referee has made on a table, for `reveal`."""
        self.heard_of: Layer[tuple[str, ...]] = own["heard_of"]
        """The hexes that the players mapped without visiting them, in numbered lots."""
        self.weather: Layer[Weather] = own["weather"]
        """The weather that the party had on each day, keyed as `day/weather.py` says."""
        self.whereabouts: Layer[Whereabouts] = own["whereabouts"]
        self.relied_on: Layer[int] = own["relied_on"]
        """For each hex, route or other part of the land: `Land.revision` when last used."""
        self.explored: Layer[str] = own["explored"]
        """By hex: the key of the first step that truly took the party there. See `index_trail`."""
        self.players = PlayersMap(own["chart"], own["notes"], own["trail"])

    @property
    def rules(self) -> Ruleset:
        return self.land.rules

    @property
    def atlas(self) -> Atlas:
        return self.land.atlas

    def settled_weather(self, key: str) -> Weather | None:
        """What the referee has stated for the campaign under this key, or another party has had."""
        if not self.other_parties:
            return self._settled_weather.get(key)
        if stated := self.land.stated_weather.get(key.partition(" ")[0]):
            return stated
        return next((it for _, it in self.other_parties.published("weather", key, 1)), None)

    def true_trail(self) -> dict[str, str]:
        """The hex that each step truly led to, by the step's key."""
        astray = {step: it.true for step, it in self.astray.all().items()}
        return dict(sorted((self.players.trail.all() | astray).items()))

    def first_steps(self) -> dict[str, str]:
        """The entries that `explored` should have, worked out from the whole trail."""
        return {id: step for step, id in reversed(self.true_trail().items())}

    def index_trail(self, overwritten: Entries) -> None:
        """Bring `explored` up to date with the steps that a command has added or taken back."""
        trail, astray = overwritten.get("trail", {}), overwritten.get("astray", {})
        for step in sorted(trail.keys() | astray.keys()):
            lost, believed = self.astray.get(step), self.players.trail.get(step)
            if id := lost.true if lost else believed:
                self.explored.put(id, self.explored.get(id) or step)
            elif id := astray[step].true if astray.get(step) else trail.get(step):
                self.explored.put(id, None if (first := self.explored.get(id)) == step else first)

    def restore(self, entries: Entries) -> None:
        """Write these entries, recording what they overwrite as any other change does."""
        for layer, values in entries.items():
            for key, value in values.items():
                self.layers[layer].put(key, value)
        self.land.drop_derived(entries)

    def commit(self) -> Entries:
        """Keep the changes made since the last call, and return what they overwrote."""
        overwritten = {**self.land.overwritten, **self._overwritten}
        self.land.overwritten.clear()
        self._overwritten.clear()
        return overwritten

    def rollback(self) -> None:
        """Drop the changes made since the last `commit`."""
        overwritten = self.commit()
        for layer, values in overwritten.items():
            self.layers[layer].loaded.update(values)
        self.land.drop_derived(overwritten)

    def detached(self, day: int) -> "World":
        """A copy for planning from `day` on. It reads no more from storage but the map as given."""
        self.land.read_all_that_can_change()
        copy = World(self.land)
        if self.other_parties:
            days = step_key(day), step_key(day + limits.ROUTE_DAYS + 1)
            theirs = self.other_parties.published_between("weather", *days)
            copy._settled_weather = theirs | self.land.stated_weather.all()
        for name in PRIVATE:
            copy.layers[name].loaded = dict(self.layers[name].all())
        return copy
