"""The snapshot of an expedition: what is true, and what the players know.

Whatever grows with play, such as the explored hexes, is in the World and not here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Annotated, Literal

from hexmarch.atlas.grid import HexKey
from hexmarch.expedition.model.chart import Exit
from hexmarch.expedition.model.day import Phase, SecretDay, Task, Today
from hexmarch.expedition.model.left_behind import LeftBehind
from hexmarch.expedition.model.orders import JourneyOrders
from hexmarch.expedition.model.timers import DAY_MINUTES, Countdown
from hexmarch.fields import IF_ANY, Count, Id, Output, Season, Text, Whole, spelled
from hexmarch.rules.calendar import Date
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.sight import Sight
from hexmarch.rules.terrain import Way
from hexmarch.travel.characters import is_dead, penalty_of
from hexmarch.travel.fatigue import FRESH, WELL, Condition, DayKind, MountCondition
from hexmarch.travel.joining import Lineup
from hexmarch.travel.paces import pace_within_reach
from hexmarch.travel.party import Party
from hexmarch.travel.points import party_feet, points_at
from hexmarch.travel.supplies import Stock

_Secrecy = Literal["secret", "open"]
Secrecy = Annotated[_Secrecy, spelled("secrecy", _Secrecy)]


_ALL_ALIKE = ""
_DAYS_UNFED, _DAYS_SINCE_REST = attrgetter("days_unfed"), attrgetter("fatigue.days")


@dataclass(frozen=True, slots=True)
class Progress(Output):
    """Points already paid toward entering a hex."""

    toward: HexKey | None
    """The hex being paid for. Null for spare points that go toward whichever hex is next."""
    paid: Count
    cost: Annotated[Count, IF_ANY] = 0
    """In rules that have paces: the hex's cost at the pace at which that was paid. At another,
    the same share of the hex is done."""


@dataclass(frozen=True, slots=True)
class Schedule:
    """Days whose encounter checks were rolled beforehand, and the ones that hit."""

    first_day: Count
    last_day: Count
    hits: tuple[Count, ...]


@dataclass(frozen=True, slots=True)
class Joint:
    """A command that another party had a part in."""

    kind: Literal["split", "merge"]
    party: Count
    """The other party's number."""


@dataclass(slots=True)
class Knowledge:
    """All that the players know. Their view is made from this alone."""

    position: HexKey
    """The hex that the players believe they are in."""
    party: Party
    season: Season
    day: Count = 1
    today: Today | None = None
    on_road: bool = False
    progress: Progress | None = None
    tasks_paid: dict[Task, Count] = field(default_factory=dict)
    """The points paid toward each unfinished task. Replace it to change it, as copies share it."""
    sight: Sight = 0
    route_surplus: Count = 0
    """How much the last stretch of route was overpaid: see `Passage.surplus`."""
    landed_from: Annotated[int, Whole(0, 5)] | None = None
    """If the party's boat has landed, the face of this hex that leads back to the water."""
    days_renumbered: Annotated[int, Whole(-(10**9), 10**9)] = 0
    """How many days the referee has moved `day` by, without any time passing."""
    rations: Count | None = None
    warned_below: Count = 0
    """The party has paused for having fewer rations than this, and has not had as many since."""
    supplies: dict[Id, Stock] = field(default_factory=dict)
    """The stock of each tracked supply. Replace the dict to change it, as copies share it."""
    timers: tuple[Countdown, ...] = ()
    goal: HexKey | None = None
    off_course: bool | None = None
    """Whether the party is lost, which the players are told only in open play."""
    conditions: dict[Text, Condition] = field(default_factory=dict)
    """Each member's hunger and exhaustion, by id; or under `_ALL_ALIKE`, as is usual, the one that
    they share. A member with neither is `WELL`. Use the methods below."""
    herd: dict[Text, MountCondition] = field(default_factory=dict)
    """Each mount's exhaustion, by one of `Party.mount_names`. A mount with no entry is `FRESH`."""
    lineup: Lineup | None = None
    """How the party stood before it split, for a merge to put back."""
    date: Date | None = None
    left_behind: tuple[LeftBehind, ...] = ()
    things_left: Count = 0
    """How many things the party has ever left behind, so that no number is used twice."""
    players_may_order: bool = False
    waiting: bool = False
    """The players' orders wait for the referee."""
    ended: bool = False
    """The party has merged into another party, or its split was taken back."""

    @property
    def phase(self) -> Phase:
        """The phase of the day that is to be played next."""
        return self.today.phase if self.today else "morning"

    @property
    def in_camp(self) -> bool:
        """The march is over, but an encounter has held up the end of the day."""
        return self.today is not None and self.today.phase != "march"

    @property
    def in_poor_visibility(self) -> bool:
        return self.today is not None and self.today.weather.poor_visibility

    @property
    def after_dark(self) -> bool:
        """Whether camp is made, or the party's last step today was taken in the dark."""
        today = self.today
        return today is not None and (today.in_darkness or today.phase in ("night", "dawn"))

    @property
    def day_kind(self) -> DayKind | None:
        return self.today.kind_now if self.today else None

    @property
    def days_out(self) -> int:
        """What `day` would be if the referee had never renumbered it."""
        return self.day - self.days_renumbered

    @property
    def days_unfed(self) -> int:
        """How many days in a row the hungriest member has gone without food."""
        return max(map(_DAYS_UNFED, self.conditions.values())) if self.conditions else 0

    def members_conditions(self) -> list[Condition]:
        """Every member's condition, in the order of the members."""
        own, usual = self.conditions.get, self.conditions.get(_ALL_ALIKE, WELL)
        return [own(id, usual) for id in self.party.ids]

    def conditions_by_id(self) -> dict[str, Condition]:
        """Every member's condition by id, including those who are `WELL`."""
        return dict(zip(self.party.ids, self.members_conditions(), strict=True))

    def set_conditions(self, conditions: Sequence[Condition]) -> None:
        """Set every member's condition, in order. It makes a new dict, as copies share the old."""
        pairs = list(zip(self.party.ids, conditions, strict=True))
        if conditions.count(conditions[0]) == len(conditions):
            pairs = [(_ALL_ALIKE, conditions[0])]
        self.conditions = {id: own for id, own in pairs if own != WELL}

    def change_conditions(self, change: Callable[[Condition], Condition]) -> None:
        """Apply `change` to every member's condition."""
        if alike := self.conditions.get(_ALL_ALIKE):
            self.conditions = {} if (changed := change(alike)) == WELL else {_ALL_ALIKE: changed}
        else:
            self.set_conditions(list(map(change, self.members_conditions())))

    def unlike_conditions(self) -> list[Condition]:
        """The members' conditions in order, or just one if all are alike."""
        if alike := self.conditions.get(_ALL_ALIKE):
            return [alike]
        return self.members_conditions() if self.conditions else [WELL]

    def exhaustion(self, rules: Ruleset, today: DayKind | None) -> int:
        """The highest level of exhaustion of any member, on a day of this kind."""
        highest = 0
        for own in self.unlike_conditions():
            highest = max(highest, own.level(rules, today))
        return highest

    def rest_due(self, rules: Ruleset, today: DayKind) -> bool:
        """Whether any member needs a rest in place of a day of this kind."""
        return any(own.rest_due(rules, today) for own in self.unlike_conditions())

    @property
    def days_since_rest(self) -> int:
        """The most days that any member has gone without a rest."""
        return max(map(_DAYS_SINCE_REST, self.conditions.values())) if self.conditions else 0

    def check_penalties(self, rules: Ruleset, today: DayKind) -> list[int]:
        """What exhaustion takes off each member's checks."""
        if not self.conditions:
            return [0] * len(self.party.members)
        return [penalty_of(rules, own.level(rules, today)) for own in self.members_conditions()]

    def mounts_conditions(self) -> dict[str, MountCondition]:
        """Every mount's condition by name, including those that are `FRESH`."""
        return {name: self.herd.get(name, FRESH) for name in self.party.mount_names}

    def change_herd(self, change: Callable[[MountCondition], MountCondition]) -> None:
        """Apply `change` to every mount's condition, and forget mounts that have gone."""
        changed = ((name, change(own)) for name, own in self.mounts_conditions().items())
        self.herd = {name: own for name, own in changed if own != FRESH}

    def fall_in(self) -> None:
        """Give every member and mount the party's kind of day, as going on together does."""
        if self.today and self.today.mixed:
            self.today.mixed = False
            self.change_conditions(lambda own: replace(own, so_far=None))
            self.change_herd(lambda own: replace(own, so_far=None))

    def is_hindered(self, rules: Ruleset) -> bool:
        """Whether hunger or exhaustion may have slowed anyone."""
        tiring = rules.exhaustion
        return bool(self.conditions and (tiring.speed_penalty or tiring.fatal or self.days_unfed))

    def feet(self, rules: Ruleset, *, walking: bool = False) -> int:
        """The party's rate, allowing for hunger and exhaustion; if `walking`, with mounts led."""
        each = self.members_conditions() if self.is_hindered(rules) else ()
        if not (each or walking):
            return self.party.once(rules, party_feet)
        figures = [(own.days_unfed, own.level(rules, self.day_kind)) for own in each]
        return party_feet(rules, self.party, figures, walking=walking)

    def normal_points(self, rules: Ruleset, *, walking: bool = False) -> int:
        """The points of an ordinary day at `feet`."""
        return points_at(rules, self.feet(rules, walking=walking))

    def the_living(self, rules: Ruleset) -> Party:
        """The party as if its dead needed no food, and were not its navigator."""
        party = self.party
        if not (rules.exhaustion.fatal and self.conditions):
            return party
        pairs = zip(party.ids, self.members_conditions(), strict=True)
        if not (dead := {id for id, own in pairs if is_dead(rules, own.level(rules, None))}):
            return party
        members = [
            it.model_copy(update={"needs_no_food": True}) if it.id in dead else it
            for it in party.members
        ]
        navigator = None if party.navigator in dead else party.navigator
        return replace(party, members=members, navigator=navigator)

    def best_pace(self, rules: Ruleset, chosen: str | None = None) -> str | None:
        """The best that the party can keep of `chosen`, or else of today's pace."""
        if not rules.paces:
            return None
        if not chosen and self.today and not self.in_camp:
            chosen = self.today.chosen_pace
        return pace_within_reach(rules, chosen, self.feet(rules))

    @property
    def supplies_left(self) -> dict[str, int]:
        return {name: it.left for name, it in self.supplies.items()}

    def mount_exhaustion(self, rules: Ruleset) -> int:
        """The highest level of any mount, from being pushed and from forced marches."""
        herd = self.mounts_conditions().values() if self.herd else ()
        return max([own.level(rules, self.day_kind) for own in herd], default=0)

    @property
    def minutes(self) -> int:
        """Game time since this morning."""
        return self.today.minutes if self.today else 0

    @property
    def seconds(self) -> int:
        """Game time since the first morning."""
        return ((self.day - 1) * DAY_MINUTES + (self.today.minutes if self.today else 0)) * 60


@dataclass(slots=True)
class Truth:
    """What only the referee knows."""

    position: HexKey
    secrecy: Secrecy
    steps: Count = 0
    strayed_at: Count | None = None
    """The value of `steps` when the party got lost; None if it is not lost."""
    toward: HexKey | None = None
    """The hex that the points in `Knowledge.progress` have truly been paid toward."""
    committed: bool = False
    """A veer has begun the step toward `toward`, at another cost than the ordered hex's."""
    trouble: tuple[Literal["encounter", "mishap"], ...] = ()
    """What failed lost checks have in store, which waits for the next check for encounters."""
    encounters: Count = 0
    rolled: Count = 0
    """The last number used in `World.rolled`."""
    vantage: bool = False
    """The party has climbed for a view from this hex, and has made no lost check since."""
    timers: tuple[Countdown, ...] = ()
    schedule: Schedule | None = None
    open_hex: HexKey | None = None
    """A hex that the referee lets the party into once, whatever bars it."""
    journey: JourneyOrders | None = None
    """The orders of a paused journey, whose goal the players know."""
    false_exits: tuple[Exit, ...] | None = None
    """The routes that a lost party thinks leave its hex, if they are not the true ones."""
    in_the_wilds: bool = False
    """The party is wandering in its hex, away from any settlement that is there."""
    way: Way = "wild"
    """The way of the step which the party is taking, or took last."""
    misplaced: tuple[tuple[Count, HexKey], ...] = ()
    """The number and true hex of each thing that the party has left behind since it got lost."""
    also_wrong: tuple[HexKey, ...] = ()
    """Wrongly drawn hexes from a merged lost party's map, to correct on regaining bearings."""
    number: Count = 1
    """The party's place in its campaign, which gives it dice of its own."""
    epoch: Count = 0
    """The number of the `Epoch` that the party's date and season follow."""
    land_revision: Count = 0
    """The land's revision as this party's last command left it."""
    joint: Joint | None = None
    """The split or merge that this party last played; None after any other command."""
    orders_given: Count = 0
    """How many orders the players have given since the referee last resumed play."""
    heard_of: Count = 0
    """How many entries `World.heard_of` has."""
    shared: tuple[Count, Count] = (0, 0)
    """The party's `steps` and `heard_of` when it last added to the common map."""
    news_read: Count = 0
    """How many entries of `Land.common_news` the party has copied."""
    today: SecretDay = field(default_factory=SecretDay)

    @property
    def lost(self) -> bool:
        return self.strayed_at is not None


# Every command copies the state, and this is a tenth of the cost of `copy.copy`.
_TODAY_VALUES, _SECRET_DAY_VALUES, _KNOWLEDGE_VALUES, _TRUTH_VALUES = (
    attrgetter(*it.__match_args__) for it in (Today, SecretDay, Knowledge, Truth)
)


@dataclass(slots=True)
class State:
    truth: Truth
    known: Knowledge

    def copy(self) -> "State":
        truth, known = Truth(*_TRUTH_VALUES(self.truth)), Knowledge(*_KNOWLEDGE_VALUES(self.known))
        truth.today = SecretDay(*_SECRET_DAY_VALUES(truth.today))
        truth.today.thrown = dict(truth.today.thrown)
        known.today = known.today and Today(*_TODAY_VALUES(known.today))
        return State(truth, known)
