"""Animals and vehicles that the party has left in a hex."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from hexmarch.atlas.grid import HexKey
from hexmarch.fields import Count, Id, Text, Whole, spelled
from hexmarch.travel.fatigue import MountCondition
from hexmarch.travel.party import HeadCount, Mounts

BurdenKind = Literal["mounts", "pack_animals", "vehicle"]
Burden = Annotated[BurdenKind, spelled("thing to leave", BurdenKind, {"boat": "vehicle"})]
_Day = Annotated[int, Whole(-(10**9), 10**9)]


@dataclass(frozen=True, slots=True)
class LeftBehind:
    """The party's mounts, its pack animals or its vehicle, as they were left."""

    number: Count
    what: Burden
    hex: HexKey
    """Where the party believes that they are."""
    left_on: _Day
    """The `Knowledge.days_out` on which they were left."""
    mounts: Mounts = field(default_factory=list)
    pack_animals: HeadCount = 0
    vehicle: Id | None = None
    herd: dict[Text, MountCondition] = field(default_factory=dict)
    """Each mount's condition on the day that it was left, keyed as `Knowledge.herd` is."""
    landed_from: Annotated[int, Whole(0, 5)] | None = None

    @property
    def name(self) -> str:
        """The name by which `take_up` asks for this."""
        return self.vehicle or self.what
