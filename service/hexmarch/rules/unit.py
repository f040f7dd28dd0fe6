"""What travel points are worth, and how a ruleset speaks of them and of exhaustion."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from hexmarch.fields import INPUT, ONLY_IF_SET, Name, Output, Whole

_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}


@dataclass(frozen=True, slots=True)
class Unit(Output):
    """What travel points are counted in at the table, such as miles, hours or watches."""

    __pydantic_config__ = Output.__pydantic_config__ | INPUT

    name: Name
    points: Annotated[int, Whole(1, 1000)]
    """How many travel points make one."""
    plural: Annotated[Name | None, ONLY_IF_SET] = None
    """Given if it is not the name with an s."""
    point_name: Annotated[Name | None, ONLY_IF_SET] = None
    """What one travel point is called, as `minute`. Without it, parts are told as fractions."""

    @property
    def many(self) -> str:
        return self.plural or f"{self.name}s"

    def tell(self, points: int) -> str:
        """So many travel points in words: `9 miles`, `1 hour 36 minutes`, `1½ watches`."""
        whole, rest = divmod(points, self.points)
        if not rest:
            return f"1 {self.name}" if whole == 1 else f"{whole:,} {self.many}"
        if self.point_name:
            part = f"{rest} {self.point_name}{'s' if rest > 1 else ''}"
            return f"{self.tell(points - rest)} {part}" if whole else part
        if not whole and 2 * rest == self.points:
            return f"half {'an' if self.name[0] in 'aeiou' else 'a'} {self.name}"
        return f"{self.figure(points)} {self.many if whole else self.name}"

    def briefly(self, points: int) -> str:
        """As `tell`, for a sum in which plain travel points need no name."""
        return str(points) if self == TRAVEL_POINT else self.tell(points)

    def figure(self, points: int) -> str:
        """So many travel points as a bare number of units."""
        whole, rest = divmod(points, self.points)
        if part := _FRACTIONS.get(str(Fraction(rest, self.points))):
            return f"{whole or ''}{part}"
        return f"{round(points / self.points, 2):,g}" if rest else f"{whole:,}"


TRAVEL_POINT = Unit("travel point", 1)


class Wording(NamedTuple):
    """All that an event needs of a ruleset to be put into words."""

    unit: Unit = TRAVEL_POINT
    exhaustion_penalty: int = 1
    exhausted: str | None = None

    def tired(self, level: int) -> str:
        """A level of exhaustion, to follow "is"."""
        return self.exhausted or f"at -{level * self.exhaustion_penalty} from exhaustion"
