"""Events of what befalls the party and tires its members, which players may see."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Annotated, Literal

from hexmarch.expedition.events.base import Event, Interest, Told
from hexmarch.fields import IF_ANY, Output
from hexmarch.travel import words
from hexmarch.travel.mounts import PushedMount

Strain = Literal["save", "endurance", "want", "effect"]


@dataclass
class Affected(Event):
    """What a hazard, the weather or a table's row did. Only what really changed is given."""

    text: str = ""
    """A hazard's own words. Empty for the weather or a table's row, which has its own event."""
    rations: int = 0
    """How many were gained; or, if negative, lost."""
    supplies: dict[str, int] = field(default_factory=dict)
    points_lost: int = 0
    exhaustion: int = 0
    """The levels that each member gains. A `tired` event follows."""
    features: tuple[str, ...] = ()
    """The hidden features that were found."""
    mount: PushedMount | None = None
    """The animal that was hurt, if one was."""
    type: Literal["affected"] = "affected"

    @property
    def changes_anything(self) -> bool:
        return bool(self._changes() or self.exhaustion or self.mount)

    def _changes(self) -> list[str]:
        things = [(self.rations, words.counted(abs(self.rations), "ration"))]
        things += [(n, f"{abs(n):,} of its {words.spaced(it)}") for it, n in self.supplies.items()]
        things += [(-self.points_lost, self.tell_points(self.points_lost))]
        verbs = {
            "loses": [thing for change, thing in things if change < 0],
            "gains": [thing.replace(" its ", " ") for change, thing in things if change > 0],
            "finds": list(self.features),
        }
        return [f"{verb} {words.listed(what)}" for verb, what in verbs.items() if what]

    def tell(self) -> Told:
        told = [words.sentence(self.text)] if self.text else []
        if changes := self._changes():
            told.append(words.sentence(f"The party {', and '.join(changes)}"))
        if self.mount:
            told.append(words.tell_push(self.mount, self.wording.unit))
        return " ".join(told) or "That takes its toll."

    def interest(self) -> Interest:
        if self.text and not (self.features or self.mount):
            return Interest.DAILY
        return Interest.NOTABLE if self._changes() or self.mount else Interest.ROUTINE


@dataclass(frozen=True, slots=True)
class TiredMember(Output):
    """A member whose exhaustion has risen."""

    id: str
    name: str
    exhaustion: int
    died: bool


@dataclass
class Tired(Event):
    """Members gained exhaustion, or made their saves against it."""

    cause: Strain
    """`save` is for an hour of a forced march, `endurance` for too many such marches in a row, and
    `want` for going without food or a supply."""
    members: list[TiredMember]
    """Empty if every save was made."""
    everyone: int
    """How many members the party has."""
    hour: Annotated[int, IF_ANY] = 0
    """For a save, how many hours the party has marched today."""
    type: Literal["tired"] = "tired"

    def tell(self) -> Told:
        why = {
            "save": f"after {self.hour} hours on the march, ",
            "endurance": "after one forced march too many, ",
            "want": "for want of provisions, ",
            "effect": "",
        }[self.cause]
        by_level = sorted(self.members, key=lambda it: it.exhaustion)
        told = [self._tell_of(list(it)) for _, it in groupby(by_level, lambda it: it.exhaustion)]
        return words.sentence(why + ("; ".join(told) or "no one is the worse for it"))

    def _tell_of(self, alike: list[TiredMember]) -> str:
        who, many = words.some_of([it.name for it in alike], self.everyone)
        if alike[0].died:
            return f"{who} {'die' if many else 'dies'} of exhaustion"
        return f"{who} {'are' if many else 'is'} {self.wording.tired(alike[0].exhaustion)}"

    def interest(self) -> Interest:
        if not self.members:
            return Interest.ROUTINE
        is_daily = self.cause == "save" and not any(it.died for it in self.members)
        return Interest.DAILY if is_daily else Interest.NOTABLE
