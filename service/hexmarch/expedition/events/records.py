"""Changes to the party's records, which players may see."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from hexmarch.expedition.events.base import Event, LocatedEvent, Sentence, Told
from hexmarch.fields import IF_ANY, ONLY_IF_SET
from hexmarch.travel import words


@dataclass
class PartyChanged(LocatedEvent):
    """Members, animals, vehicle or supplies changed."""

    joined: list[str]
    left: list[str]
    left_behind: list[str]
    hex: str
    rations: int | None = None
    """How many rations the party now has, if that was changed."""
    supplies: Annotated[dict[str, int], IF_ANY] = field(default_factory=dict)
    """How much the party now has of each supply that was changed."""
    taken_up: Annotated[list[str], IF_ANY] = field(default_factory=list)
    given_up: Annotated[list[str], IF_ANY] = field(default_factory=list)
    """Things left behind earlier, which can no longer be taken up."""
    camp_changed: Annotated[bool, IF_ANY] = False
    """The standing orders for camp were changed."""
    type: Literal["party_changed"] = "party_changed"

    def tell(self) -> Told:
        news = [f"{name} joins the party." for name in self.joined]
        news += [f"{name} leaves the party." for name in self.left]
        if self.rations is not None:
            news.append(f"That makes {words.counted(self.rations, 'ration')} in all.")
        if self.supplies:
            news.append(f"Supplies: {words.amounts(self.supplies)}.")
        if self.taken_up:
            news.append(f"The party takes up its {words.listed(self.taken_up)} again.")
        if self.given_up:
            news.append(
                f"The party gives up the {words.listed(self.given_up)} that it left behind."
            )
        if self.camp_changed:
            news.append("The orders for camp are changed.")
        if self.left_behind:
            subject = " ".join([*news, "The party"])
            return Sentence(
                f"leaves its {words.listed(self.left_behind)} at {self.tell_hex(self.hex)}", subject
            )
        return " ".join(news) or "The party's details are brought up to date."


@dataclass
class Revealed(Event):
    """The referee told the players something, or someone wrote a note on their map."""

    what: Literal["hex", "hexes", "description", "feature", "encounter", "roll", "note"]
    hex: str | None
    """Null if it concerns no one hex."""
    text: str
    encounter_number: Annotated[int | None, ONLY_IF_SET] = None
    """Which encounter was revealed. Only in the referee's log."""
    roll_number: Annotated[int | None, ONLY_IF_SET] = None
    """Which roll was revealed. Only in the referee's log."""
    type: Literal["revealed"] = "revealed"

    def tell(self) -> Told:
        if self.what == "hexes":
            return f"The map now shows {self.text}."
        opening = {
            "hex": f"The map now shows {self.hex}",
            "description": f"The party finds itself at {self.hex}",
            "feature": f"Marked on the map at {self.hex}",
            "encounter": "Now it can be told",
            "roll": "The party learns",
            "note": f"Noted at {self.hex}" if self.hex else "The party learns",
        }[self.what]
        if self.what == "encounter" and not self.text:
            return "The referee tells what was met."
        text = words.mid_sentence(self.text) if self.what == "encounter" else self.text
        return words.sentence(f"{opening}: {text or 'nothing'}")


@dataclass
class RecordChanged(Event):
    """The referee changed something that the players can see. Read the view again."""

    players_may_order: Annotated[bool | None, ONLY_IF_SET] = None
    """Only if that is what has changed."""
    type: Literal["record_changed"] = "record_changed"

    def tell(self) -> Told:
        if self.players_may_order is not None:
            return (
                f"The players may {'now' if self.players_may_order else 'no longer'} give orders."
            )
        return "The referee amends the party's record."


@dataclass
class Undone(Event):
    """A command was taken back. Read the view and the map again."""

    what: str = "the last command"
    first_event: int | None = None
    """The events of this log from this one to `last_event` are now marked `undone`."""
    last_event: int | None = None
    type: Literal["undone"] = "undone"

    def tell(self) -> Told:
        return f"The referee takes back {self.what}."
