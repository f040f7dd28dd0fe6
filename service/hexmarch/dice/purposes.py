"""What dice are rolled for, and how a referee with real dice is asked for them."""

from typing import Literal, Self

from hexmarch.dice.checks import AnyCheck, Chance, DiceCheck
from hexmarch.errors import Refusal

Purpose = Literal[
    "weather",
    "lost",
    "pathfinder",
    "lost_consequence",
    "lost_direction",
    "encounter",
    "border",
    "surprise_party",
    "surprise_foes",
    "distance",
    "reaction",
    "table",
    "search",
    "forage",
    "forage_yield",
    "mount_save",
    "mount_damage",
    "mount_fall",
    "handling",
    "mishap",
    "firewood",
    "fire",
    "cooking",
    "camaraderie",
    "watch",
    "sleep",
    "hazard",
    "march_save",
    "effect",
]
_DECIDES: dict[Purpose, str] = {
    "weather": "the day's weather",
    "lost": "whether the party gets lost",
    "pathfinder": "whether the pathfinder finds the way again",
    "lost_consequence": "what comes of being lost",
    "lost_direction": "which way the party strays",
    "encounter": "whether there is an encounter",
    "border": "whether what comes is from this side of the border",
    "surprise_party": "whether the party is surprised",
    "surprise_foes": "whether the other side is surprised",
    "distance": "how far off the other side is",
    "reaction": "how the other side reacts",
    "table": "what the table gives",
    "search": "whether the search turns up what is hidden",
    "forage": "whether the party finds food",
    "forage_yield": "how many rations are found",
    "mount_save": "whether a pushed mount comes to no harm",
    "mount_damage": "how badly an animal is hurt",
    "mount_fall": "how far the mount gets before it falls",
    "handling": "whether a led animal has a mishap",
    "mishap": "what the mishap is",
    "firewood": "how many hours of firewood are gathered",
    "fire": "whether the fire lights in the wet",
    "cooking": "whether the meal is a good one",
    "camaraderie": "whether the evening lifts the party's spirits",
    "watch": "whose watch it is",
    "sleep": "whether the night's sleep is sound",
    "hazard": "what befalls the party",
    "march_save": "whether a member bears the hour's march",
    "effect": "how much is gained or lost",
}
WISHED_FOR = frozenset[Purpose](
    ["search", "forage", "mount_save", "fire", "cooking", "camaraderie", "sleep", "march_save"]
)
"""The checks that the party hopes will come up. Every other is for something bad."""


class RollNeeded(Refusal):
    """The caller rolls real dice, and has not yet entered the faces for this roll.

    The rules that it passes through on its way out each add what they know, with `with_context`.
    """

    subject: str | None = None
    """The character, animal, table or time of day that the roll concerns."""
    check: AnyCheck | None = None
    day: int | None = None
    hex: str | None = None
    missed: float | None = None
    """If a table is being rolled again, the earlier total that matched no row."""
    row: str = ""
    """For dice that are written in a table's row, that row's text."""

    def __init__(self, purpose: Purpose, dice: str) -> None:
        super().__init__("roll_needed", "The referee has dice to roll.")
        self.purpose = purpose
        self.dice = dice
        self.with_context()

    @property
    def target(self) -> int | None:
        """The lowest roll that says yes, if high rolls do."""
        check = self.check
        if isinstance(check, DiceCheck) and check.at_least is not None:
            return check.at_least - check.bonus
        return None

    @property
    def chance(self) -> Chance | None:
        return self.check.chance if self.check and self.target is None else None

    def with_context(self, **facts: object) -> Self:
        """Set the attributes named in `facts`, and rewrite `referee_detail` to include them."""
        vars(self).update(facts)
        place = f"Day {self.day}, at {self.hex}. " if self.hex else ""
        again = "" if self.missed is None else f"No row has {self.missed:g}. "
        subject = f" ({self.subject})" if self.subject else ""
        what = f"the number in “{self.row}”" if self.row else _DECIDES[self.purpose]
        self.referee_detail = f"{place}{again}Roll {self.dice} for {what}{subject}{self._odds()}."
        return self

    def _odds(self) -> str:
        if not (check := self.check):
            return ""
        if isinstance(check, Chance):
            faces = {0: "no face", 1: "1", 2: "1 or 2"}.get(check.x, f"1 to {check.x}")
            return f": {check}, so yes on {faces}"
        kept = f", keeping the {check.keep}" if check.keep else ""
        if check.under is None:
            return f": yes on {self.target} or more{kept}"
        return f": yes on {check.under - check.bonus - 1} or less{kept}"
