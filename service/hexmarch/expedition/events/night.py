"""Events of the evening and the night, which players may see, and how they are told."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from hexmarch.expedition.events.base import Event, Interest, LocatedEvent, Sentence, Told
from hexmarch.fields import IF_ANY, Output
from hexmarch.rules.camp import Difficulty
from hexmarch.travel import words
from hexmarch.travel.camping import Fire
from hexmarch.travel.characters import CheckResult, Hunger


@dataclass(frozen=True, slots=True)
class Effort(Output):
    """A member's check at cooking or entertaining."""

    id: str
    name: str
    result: CheckResult
    """`fumbled` is a natural 1, which calls for a save against Doom that the table rolls."""


@dataclass(frozen=True, slots=True)
class Evening(Output):
    """What came of the camp's orders."""

    fire: Fire
    cooking: Effort | None
    """The cook's check. Null with no cook, no fire or no food."""
    entertaining: Effort | None
    sleep_bonus: int

    def tell_fumbles(self) -> str:
        efforts = (self.cooking, "supper"), (self.entertaining, "song")
        spoilt = [
            f"{it.name} spoils the {what}" for it, what in efforts if it and it.result == "fumbled"
        ]
        if len(spoilt) == 2:
            return f"{words.listed(spoilt)}, and each calls for a save against Doom"
        return f"{spoilt[0]} and must save against Doom" if spoilt else ""

    def tell(self, all_fed: bool) -> str:
        """Describe the evening, in words that follow "makes camp"."""
        if self.fire.lit:
            told = " by a fire"
        elif self.fire.enough_fuel:
            told = " but cannot light a fire"
        else:
            told = " with no fire" if self.fire.wood_hours is None else " with too little wood"
        supper = "a good supper" if all_fed else "what food there is well cooked"
        efforts = (self.cooking, supper), (self.entertaining, "a good song")
        if cheer := [what for it, what in efforts if it and it.result == "passed"]:
            told += f", {'with' if self.fire.lit else 'though it has'} {words.listed(cheer)}"
        return "; ".join(filter(None, [told, self.tell_fumbles()]))


@dataclass
class DayEnded(LocatedEvent):
    """The party stopped for the night and ate."""

    hex: str
    camped: bool
    """The party spent the night in the wilds. False in a settlement."""
    rested: bool
    rations: int | None
    days_unfed: int
    """How many days in a row the hungriest member has gone without food."""
    hunger: Annotated[list[Hunger], IF_ANY] = field(default_factory=list)
    """The effects of hunger on each member who went unfed."""
    members_fed: Annotated[int, IF_ANY] = 0
    """How many members ate, if there was too little food for everyone."""
    camp: Annotated[Evening | None, IF_ANY] = None
    """How the evening went. Given only for a party with camp orders, in the wilds."""
    turned_back: Annotated[bool, IF_ANY] = False
    """The party had set out from the settlement where it sleeps, and keeps its credit."""
    supplies: Annotated[dict[str, int], IF_ANY] = field(default_factory=dict)
    """What is left of each supply that is tracked."""
    short_of: Annotated[tuple[str, ...], IF_ANY] = ()
    """The supplies of which there was too little tonight."""
    type: Literal["day_ended"] = "day_ended"

    def tell(self) -> Told:
        where = (
            f" at {self.tell_hex(self.hex)}" if self.believed_hex not in (None, self.hex) else ""
        )
        if self.camp:
            day = "rests, and camps" if self.rested else "makes camp"
            evening = self.camp.tell(all_fed=not (self.days_unfed or self.members_fed))
            camp = f"{day}{where},{evening}" if where else day + evening
            camp = "; ".join(filter(None, [camp, self._tell_food()]))
            return Sentence(camp, then=self._tell_supplies())
        night = "makes camp" if self.camped else "finds beds for the night"
        night = "turns back to find beds for the night" if self.turned_back else night
        day = "stays where it is and rests" if self.rested else night
        return Sentence(("rests" if self.rested and where else day) + where, then=self.tell_food())

    def tell_food(self) -> str:
        """Describe how the food and the other supplies stand."""
        food = self._tell_food()
        return f"{food and words.sentence(food)} {self._tell_supplies()}".strip()

    def _tell_supplies(self) -> str:
        short = [words.spaced(name) for name in self.short_of]
        told = f"The party has run out of {words.listed(short)}." if short else ""
        if left := {name: it for name, it in self.supplies.items() if name not in self.short_of}:
            told += f" Supplies: {words.amounts(left)}."
        return told.strip()

    def _tell_food(self) -> str:
        if self.days_unfed:
            return self._tell_hunger()
        if self.members_fed:
            return "the food runs out before the followers have all eaten"
        if self.rations is None:
            return ""
        if self.rations <= 1:
            return "one ration is left" if self.rations else "that was the last of the food"
        return f"{self.rations} rations are left"

    def _tell_hunger(self) -> str:
        if self.members_fed:
            who, _ = words.some_of([it.name for it in self.hunger], 0)
            told = f"there is not enough for {who} to eat"
        elif self.days_unfed > 1:
            told = f"that is {self.days_unfed} days now without enough to eat"
        else:
            told = "there is not enough to eat"
        worst = max(self.hunger, key=lambda it: it.days_unfed, default=None)
        if not worst:
            return told
        effects = {
            f"{worst.attack} to attack": worst.attack,
            f"{worst.speed} to Speed on foot": worst.speed,
            f"{worst.constitution_lost} Constitution lost": worst.constitution_lost,
        }
        if not (suffered := [effect for effect in effects if effects[effect]]):
            return told
        alike = all(it.days_unfed == worst.days_unfed for it in self.hunger)
        return f"{told}: {words.listed(suffered)}{'' if alike else ' for the hungriest'}"

    def interest(self) -> Interest:
        return Interest.NOTABLE if self.camp and self.camp.tell_fumbles() else Interest.DAILY


@dataclass(frozen=True, slots=True)
class Watch(Output):
    """The watch in which an encounter falls."""

    number: int | None
    """Which watch it is, from 1. `number`, `id` and `name` are null if no one keeps watch."""
    id: str | None = None
    name: str | None = None

    def tell(self) -> str:
        return f"It is {self.name}'s watch." if self.name else "No one is on watch."


@dataclass(frozen=True, slots=True)
class Sleeper(Output):
    """One member's night."""

    id: str
    name: str
    difficulty: Difficulty
    kept_awake: bool
    """The member stood too long a watch, which makes a bad night with no check."""
    good_night: bool
    healed: int
    """The hit points regained, which the players add to the character themselves."""
    bad_nights: int
    """How many bad nights in a row, counting this one. Each is a level of exhaustion."""


@dataclass
class Slept(Event):
    """A party with camp orders slept, well or badly."""

    members: list[Sleeper]
    type: Literal["slept"] = "slept"

    def tell(self) -> Told:
        everyone = len(self.members)
        rested = [it for it in self.members if it.good_night]
        healed = words.counted(rested[0].healed, "hit point") if rested and rested[0].healed else ""
        if len(rested) == everyone:
            who, _ = words.some_of([it.name for it in rested], everyone)
            heals = f", and heals {healed}" if healed else ""
            return words.sentence(f"{who} sleeps well{heals}")
        tired = [it for it in self.members if not it.good_night]
        who, many = words.some_of([it.name for it in tired], everyone)
        s = "" if many else "s"
        if all(it.kept_awake for it in tired):
            night = f"stand{s} too long a watch"
        elif all(it.difficulty == "impossible" for it in tired):
            night = f"find{s} sleep impossible"
        else:
            night = f"sleep{s} badly"
        told = f"{who} {night}, and rise{s} exhausted"
        others = "the rest heal" if rested[1:] else f"{rested[0].name} heals" if rested else ""
        return words.sentence(f"{told}; {others} {healed}" if healed else told)

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class NightPassed(Event):
    """A night that an encounter had paused came to its end."""

    type: Literal["night_passed"] = "night_passed"

    def tell(self) -> Told:
        return "The rest of the night passes quietly."

    def interest(self) -> Interest:
        return Interest.DAILY


@dataclass
class SeasonTurned(Event):
    """The calendar brought a new season."""

    season: str
    type: Literal["season_turned"] = "season_turned"

    def tell(self) -> Told:
        return f"The season turns to {words.spaced(self.season)}."
