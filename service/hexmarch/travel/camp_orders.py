"""Who does what in camp."""

from collections.abc import Callable, Container

from pydantic import Field

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.fields import Flag, Input, Name
from hexmarch.rules.characters import Modifier


class CampOrders(Input):
    """Members are named by id. `{}` is a camp with no fire and no watch."""

    firewood: list[Name] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    """Those who gather it."""
    firewood_modifier: Modifier | None = None
    """To each gatherer's hours, in place of a wet day's: snow is -2, and heavy rain -4."""
    fuel: Flag = False
    """The party carries a night's fuel, so nobody need gather."""
    cook: Name | None = None
    entertainer: Name | None = None
    watches: list[Name] = Field(default=[], max_length=limits.WATCHES)
    """In order. They share the night evenly, and a member may stand more than one."""

    def for_only(self, ids: Container[str | None]) -> "CampOrders":
        """Without the jobs of anyone else."""
        return self.resolved(lambda id, _: id if id in ids else None)

    def resolved(self, id_of: Callable[[str, str], str | None]) -> "CampOrders":
        """With each member as `id_of(name, pointer)` gives, or dropped where that is None.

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
