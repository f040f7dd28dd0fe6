"""Events of seeing the country from afar, which players may see."""

from dataclasses import dataclass
from typing import Literal

from hexmarch.atlas.grid import COMPASS, Direction
from hexmarch.expedition.events.base import Event, Interest, Sentence, Told
from hexmarch.fields import Output
from hexmarch.travel import words

_MOST_TOLD = 6


@dataclass
class Looked(Event):
    """The party climbed for a view, or began to."""

    cost: int
    owed: int
    """The travel points still needed to reach the top; 0 if it is there."""
    remaining: int
    range: int
    """How many hexes off it sees the terrain. 0 in poor visibility or darkness, or until then."""
    type: Literal["looked"] = "looked"

    def tell(self) -> Told:
        if self.owed:
            owed = self.tell_points(self.owed)
            return f"Dusk cuts the climb for a view short; {owed} will finish it."
        return Sentence(f"climbs for a view{'' if self.range else ', but can make nothing out'}")


@dataclass(frozen=True, slots=True)
class DistantPlace(Output):
    """A settlement or a landmark that is seen from afar."""

    hex: str
    """The true hex for the referee, and the believed one for the players."""
    direction: Direction
    distance: int
    """In hexes."""
    settlement: bool
    landmark: bool

    def tell(self) -> str:
        far = f" {self.distance} hexes" if self.distance > 1 else ""
        what = "a settlement" if self.settlement else "a landmark"
        return f"{what}{far} to the {COMPASS[self.direction]} ({self.hex})"


@dataclass
class Sighted(Event):
    """What a view showed. A step has this event only if it brings a new place into sight."""

    hexes: tuple[str, ...]
    """The hexes that were new to the players' map, or drawn afresh."""
    places: tuple[DistantPlace, ...]
    """The settlements and landmarks that their map did not show."""
    terrains: tuple[str, ...]
    """After a climb, the terrains in view, the commonest first."""
    type: Literal["sighted"] = "sighted"

    def tell(self) -> Told:
        places = [it.tell() for it in self.places[:_MOST_TOLD]]
        places += [f"{len(more)} more"] if (more := self.places[_MOST_TOLD:]) else []
        lands = [words.terrain_phrase(it) for it in self.terrains[:_MOST_TOLD]]
        told = [f"looks out over {words.listed(lands)}"] if lands else []
        told += [f"sights {words.listed(places)}"] if places else []
        return Sentence(", and ".join(told) or "sees nothing of note")

    def interest(self) -> Interest:
        return Interest.NOTABLE if self.places else Interest.DAILY
