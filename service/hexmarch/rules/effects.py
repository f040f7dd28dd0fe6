"""The closed list of what a hazard, the weather or a table's row can do to a party."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, ValidationError, model_validator

from hexmarch import limits
from hexmarch.dice.notation import RuleDice, parse
from hexmarch.errors import Invalid
from hexmarch.fields import IF_ANY, Flag, Id, Input, Name, Whole

_MOST_LEVELS = 100


def as_dice(amount: str) -> str:
    """An amount such as `-1d4`, as notation that can be rolled."""
    return f"0{amount}" if amount[0] in "+-" else amount


def _checked(amount: str) -> str:
    notation = parse(as_dice(amount := "".join(amount.split()) or "0"))
    if notation.times != 1:
        raise ValueError("An amount's dice are not multiplied.")
    return amount


Amount = Annotated[
    Annotated[int, Whole(-limits.RATIONS, limits.RATIONS), Tag("<number>")]
    | Annotated[Name, AfterValidator(_checked), Tag("<dice>")],
    Discriminator(lambda amount: "<dice>" if isinstance(amount, str) else "<number>"),
]


def _ends(amount: Amount) -> tuple[int, int]:
    if isinstance(amount, int):
        return amount, amount
    return parse(as_dice(amount)).least, parse(as_dice(amount)).most


class Effects(Input):
    """What befalls the party. An amount is a number or dice, such as `-2` or `"-1d4"`."""

    rations: Annotated[Amount, IF_ANY] = 0
    supplies: Annotated[dict[Id, Amount], IF_ANY] = Field(default={}, max_length=limits.SUPPLIES)
    travel_points: Annotated[Amount, IF_ANY] = 0
    """Points that are lost from what is left of the day, so never above 0."""
    exhaustion: Annotated[Amount, IF_ANY] = 0
    """Levels that every member gains."""
    find_feature: Annotated[Flag, IF_ANY] = False
    """The first hidden feature of the hex that has not been found is found."""
    mount_damage: Annotated[RuleDice | None, IF_ANY] = None
    """Hit points that one of the listed mounts loses."""

    @property
    def harm(self) -> int:
        """A rough measure of how much these set the party back, if only to rank them."""
        amounts = self.rations, self.travel_points, *self.supplies.values()
        return _ends(self.exhaustion)[1] - sum(min(_ends(it)[0], 0) for it in amounts)

    @model_validator(mode="after")
    def _only_costs(self) -> Self:
        if _ends(self.travel_points)[1] > 0:
            raise ValueError("Points can be lost and not gained: write travel_points as -2.")
        if _ends(self.exhaustion)[0] < 0:
            raise ValueError("Exhaustion can be gained and not lost: write it as 1.")
        if _ends(self.exhaustion)[1] > _MOST_LEVELS:
            raise ValueError(f"A row adds at most {_MOST_LEVELS} levels of exhaustion.")
        return self


def all_of(each: Sequence[Effects]) -> Effects | None:
    """The effects of several rows as one. Refuses more dice than one roll can take."""
    if len(each) < 2:
        return each[0] if each else None
    names = dict.fromkeys(name for it in each for name in it.supplies)
    sums: dict[str, Any] = {
        name: _sum([getattr(it, name) for it in each])
        for name in ("rations", "travel_points", "exhaustion", "mount_damage")
    }
    sums["mount_damage"] = sums["mount_damage"] or None
    sums["supplies"] = {name: _sum([it.supplies.get(name, 0) for it in each]) for name in names}
    try:
        return Effects(**sums, find_feature=any(it.find_feature for it in each))
    except ValidationError:
        raise Invalid("One result has too many effects.", "/tables") from None


def _sum(amounts: list[Amount | None]) -> Amount:
    fixed = sum(it for it in amounts if isinstance(it, int))
    dice = "".join(it if it[0] in "+-" else f"+{it}" for it in amounts if isinstance(it, str))
    return dice.lstrip("+") + (f"{fixed:+}" if fixed else "") if dice else fixed
