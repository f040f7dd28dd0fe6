"""Who does what in camp."""

from collections.abc import Callable, Container

from pydantic import Field

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.fields import Flag, Input, Name
from hexmarch.rules.characters import Modifier


class CampOrders(Input):
    """Who does what in camp, with members named by id. `{}` is a camp with no fire or watch."""

    firewood: list[Name] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    """The members who gather firewood."""
    firewood_modifier: Modifier | None = None
    """Added to each gatherer's hours, in place of a wet day's: snow is -2, and heavy rain -4."""
    fuel: Flag = False
    """The party carries a night's fuel, so nobody need gather."""
    cook: Name | None = None
    entertainer: Name | None = None
    watches: list[Name] = Field(default=[], max_length=limits.WATCHES)
    """Who keeps each watch, in order. Watches are of equal length, and one may stand several."""

    def for_only(self, ids: Container[str | None]) -> "CampOrders":
        """These orders without the jobs of any member who is not in `ids`."""
        return self.resolved(lambda id, _: id if id in ids else None)

    def resolved(self, id_of: Callable[[str, str], str | None]) -> "CampOrders":
        """These orders with each name replaced by `id_of(name, pointer)`, or dropped for None.

        Refuses a member who gathers twice.
        """

        def each(job: str, names: list[str]) -> list[str]:
            ids = (id_of(name, f"/camp/{job}/{place}") for place, name in enumerate(names))
            return list(filter(None, ids))

        jobs = {
            "firewood": (gatherers := each("firewood", self.firewood)),
            "cook": self.cook and id_of(self.cook, "/camp/cook"),
            "entertainer": self.entertainer and id_of(self.entertainer, "/camp/entertainer"),
            "watches": each("watches", self.watches),
        }
        if len(set(gatherers)) < len(gatherers):
            raise Invalid("A member gathers firewood only once a night.", "/camp/firewood")
        return self.model_copy(update=jobs)
