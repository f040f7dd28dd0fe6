"""Events of a party's dealings with the others of its campaign, and with its referee."""

from dataclasses import dataclass
from typing import Literal

from hexmarch.expedition.events.base import Event, Interest, Sentence, Told
from hexmarch.travel import words


@dataclass
class Split(Event):
    """Some members set off as a party of their own. The event is in the logs of both parties."""

    party: str
    """The name of the new party."""
    members: list[str]
    session: str
    """The session id of the other party in the split."""
    type: Literal["split"] = "split"

    def tell(self) -> Told:
        who, many = words.some_of(self.members, 0)
        name = words.party_name(self.party)
        return words.sentence(f"{who} set{'' if many else 's'} off apart, as {name}")


@dataclass
class Merged(Event):
    """Two parties became one. The event is in the logs of both."""

    party: str
    """The name of the party that ends."""
    into: str
    session: str
    """The session id of the other party in the merge."""
    type: Literal["merged"] = "merged"

    def tell(self) -> Told:
        both = f"{self.party} and {words.party_name(self.into)}"
        both = "The two parties" if self.party.casefold() == self.into.casefold() else both
        return words.sentence(f"{both} pool their maps and supplies, and go on as one")


@dataclass
class RationsUntracked(Event):
    """For the referee: only one of two merged parties tracked rations, so the whole does not."""

    rations: int
    """How many that party had."""
    type: Literal["rations_untracked"] = "rations_untracked"

    def tell(self) -> Told:
        had = words.counted(self.rations, "ration")
        return f"Rations are no longer tracked, since only one half tracked them. It had {had}."


@dataclass
class EncountersPooled(Event):
    """For the referee: the numbers by which a merged party's encounters can now be revealed."""

    first: int
    last: int
    type: Literal["encounters_pooled"] = "encounters_pooled"

    def tell(self) -> Told:
        numbers = _numbers(self.first, self.last)
        return f"What the other party met can be revealed here, as encounter{numbers}."

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class RollsPooled(Event):
    """For the referee: the numbers by which rolls made for a merged party can now be revealed."""

    first: int
    last: int
    type: Literal["rolls_pooled"] = "rolls_pooled"

    def tell(self) -> Told:
        numbers = _numbers(self.first, self.last)
        return f"What was rolled for the other party can be revealed here, as roll{numbers}."

    def interest(self) -> Interest:
        return Interest.DAILY


def _numbers(first: int, last: int) -> str:
    return f"s {first} to {last}" if last > first else f" {first}"


@dataclass
class MapShared(Event):
    """The party added to the common map, and took a copy."""

    learned: int
    """How many hexes of the common map had changed since the party last copied it."""
    type: Literal["map_shared"] = "map_shared"

    def tell(self) -> Told:
        news = f", and copies {words.counted(self.learned, 'hex', 'hexes')} from it"
        return Sentence(f"adds what it knows to the common map{news if self.learned else ''}")

    def interest(self) -> Interest:
        return Interest.NOTABLE if self.learned else Interest.DAILY


@dataclass
class Resumed(Event):
    """The players may give orders again."""

    type: Literal["resumed"] = "resumed"

    def tell(self) -> Told:
        return "Play goes on."


@dataclass
class PartiesMet(Event):
    """For the referee: another party is in this true hex on this day."""

    hex: str
    parties: list[str]
    """The names of the other parties, up to ten."""
    sessions: list[str]
    camped: bool
    """The party is spending the night here, and has not just entered."""
    more: bool
    """There are more parties here than are listed."""
    type: Literal["parties_met"] = "parties_met"

    def tell(self) -> Told:
        names = [words.party_name(it) for it in self.parties[:3]]
        names = ["another party" if it == "the party" else it for it in names]
        names += ["others"] if self.more or self.parties[3:] else []
        return words.sentence(f"Also at {self.hex} on this day: {words.listed(names)}")


@dataclass
class WeatherKept(Event):
    """For the referee: the stated weather was ignored, as another party had settled the day's."""

    type: Literal["weather_kept"] = "weather_kept"

    def tell(self) -> Told:
        return "Another party has already had this day's weather, so that stands."

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class SharingHeld(Event):
    """Only in logs from version 0.2: what a lost party had drawn was kept off the common map."""

    type: Literal["sharing_held"] = "sharing_held"

    def tell(self) -> Told:
        return (
            "What it has drawn since it got lost is held back until it has its bearings. "
            "Players who compare the maps may notice."
        )


@dataclass
class RulingNeeded(Event):
    """For the referee: a players' order could not be played without a ruling."""

    order: str
    reason: str
    hex: str | None = None
    """The hex that needs a terrain, if that is what the order waits for."""
    type: Literal["ruling_needed"] = "ruling_needed"

    def tell(self) -> Told:
        return f"The players' order to {self.order} needs your ruling. {self.reason}"


@dataclass
class RulingAwaited(Event):
    """For the players: their order was not played, and they wait for the referee."""

    order: str
    type: Literal["ruling_awaited"] = "ruling_awaited"

    def tell(self) -> Told:
        return f"The order to {self.order} needs a ruling from the referee."
