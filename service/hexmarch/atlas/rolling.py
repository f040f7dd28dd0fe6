"""Choosing which of a referee's tables to roll on."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from hexmarch.atlas.drawing import INLINE, Drawing, Drawn
from hexmarch.atlas.tables import Table, Use, When
from hexmarch.dice.purposes import Purpose
from hexmarch.dice.rolls import Dice
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import Season, look_up, snake
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground, Way


class Scene(NamedTuple):
    """The place and time of a roll, which decide the table that applies."""

    ground: Ground | None
    season: Season
    night: bool = False
    hex: str | None = None
    region: str | None = None
    settlement: bool = False
    route: Way = "wild"
    fire: bool | None = None
    """Whether the camp has a fire; None if the party is not in camp."""


def _choosable(tables: Sequence[Table], rules: Ruleset | None) -> dict[str, list[int]]:
    """For each name, the indexes of the tables that a roll on that name may use."""
    indexes: dict[str, list[int]] = {}
    for index, table in enumerate(tables):
        indexes.setdefault(snake(table.name), []).append(index)
    if rules and rules.meeting.namesake_tables == "most_specific":
        return indexes
    return {name: namesakes[:1] for name, namesakes in indexes.items()}


def rolled_on(tables: Sequence[Table], rules: Ruleset | None = None) -> list[set[int]]:
    """For each table, the indexes of the others that its rows may roll on."""
    indexes, found = _choosable(tables, rules), []
    for own, table in enumerate(tables):
        texts = (f"{row.text} {row.secret}" if row.secret else row.text for row in table.rows)
        names = {row.table for row in table.rows}.union(*map(INLINE.findall, texts))
        ids = {snake(name) for name in names if name}
        found.append({index for id in ids for index in indexes.get(id, ())} - {own})
    return found


def reached(start: set[int], leads: list[set[int]]) -> set[int]:
    """The tables of `start` and all that they lead to, where `leads` is from `rolled_on`."""
    found, new = set[int](), start
    while new:
        found |= new
        new = {target for index in new for target in leads[index]} - found
    return found


def uses_of(tables: Sequence[Table], rules: Ruleset | None = None) -> list[Use]:
    """Each table's `use`, with the default worked out."""
    nested = set[int]().union(*rolled_on(tables, rules))
    choosable = _choosable(tables, rules)

    def is_part(table: Table) -> bool:
        return table.when is None or len(choosable[snake(table.name)]) > 1

    return [
        table.use or ("nested" if index in nested and is_part(table) else "encounter")
        for index, table in enumerate(tables)
    ]


def part_of(table: Table, use: Use) -> str:
    """The part of the weather that a table gives, or "". Tables compete only within one part."""
    return snake(table.part) if table.part and use == "weather" else ""


class TableSet:
    """Tables that may roll on one another. If none applies, the `fall_back` set is used."""

    def __init__(
        self,
        tables: Sequence[Table],
        fall_back: "TableSet | None" = None,
        rules: Ruleset | None = None,
    ) -> None:
        self.tables = list(tables)
        self._fall_back = fall_back
        self._by_name = {
            name: [tables[index] for index in indexes]
            for name, indexes in _choosable(tables, rules).items()
        }
        self._by_use: dict[Use, dict[str, list[Table]]] = {}
        for table, use in zip(tables, uses_of(tables, rules), strict=True):
            self._by_use.setdefault(use, {}).setdefault(part_of(table, use), []).append(table)
        self._by_hex = any(table.when and table.when.hexes for table in tables)
        self._choose = lru_cache(maxsize=256)(self._best_for_use)
        self._choose_namesake = lru_cache(maxsize=256)(self._best_of_name)

    def named(self, name: str, pointer: str, scene: Scene | None = None) -> Table:
        """Of the tables of this name, the most specific that applies, or else the first."""
        first = look_up(self._by_name, name, "table", pointer)[0]
        return self._find(name, None, scene) or first

    def check(self, rules: Ruleset | None, pointer: str = "/tables") -> None:
        """Refuse tables that name what does not exist."""
        for index, table in enumerate(self.tables):
            for number, row in enumerate(table.rows):
                if row.table and snake(row.table) not in self._by_name:
                    detail = unknown("table", row.table, self._by_name)
                    raise Invalid(detail, f"{pointer}/{index}/rows/{number}/table")
            if rules and table.when:
                table.when.check(rules, f"{pointer}/{index}/when")

    def choose(self, use: Use, scene: Scene) -> Table | None:
        """The most specific of these tables that applies; of equals, the first."""
        parts = self.parts(use, scene)
        return parts[0] if len(parts) == 1 else _most_specific(parts, scene)

    def parts(self, use: Use, scene: Scene) -> list[Table]:
        """The most specific table of each part that applies. Only weather has several parts."""
        if use not in self._by_use:
            return []
        # Where no table minds the hex, one choice serves them all.
        return self._choose(use, scene if self._by_hex else scene._replace(hex=None))

    def draw(self, use: Use, scene: Scene, dice: Dice, purpose: Purpose = "table") -> Drawn | None:
        """Roll on the tables that `parts` gives, or else on one to fall back on."""
        parts = self.parts(use, scene)
        if len(parts) == 1 and not parts[0].part:
            return self.roll(parts[0], dice, purpose=purpose, scene=scene)
        if parts:
            drawing = Drawing(partial(self._find, scene=scene), dice, purpose)
            texts, kinds = zip(*(drawing.draw(table, 0, depth=1) for table in parts), strict=True)
            told = (
                f"{table.part}: {text}" if part_of(table, use) else text
                for table, text in zip(parts, texts, strict=True)
                if text
            )
            return drawing.as_drawn(parts[0], "; ".join(told), kinds[0])
        return self._fall_back.draw(use, scene, dice, purpose) if self._fall_back else None

    def roll(
        self,
        table: Table,
        dice: Dice,
        modifier: int = 0,
        purpose: Purpose = "table",
        scene: Scene | None = None,
    ) -> Drawn:
        """Roll on `table`, and on any that its rows name, as `named` chooses them."""
        drawing = Drawing(partial(self._find, scene=scene), dice, purpose)
        return drawing.as_drawn(table, *drawing.draw(table, modifier, depth=1))

    def _find(self, name: str, rolling: Table | None, scene: Scene | None) -> Table | None:
        """The table that `name` means. A row naming its own table prefers another of that name."""
        if not (namesakes := self._by_name.get(key := snake(name))):
            return None
        if scene is None or len(namesakes) == 1:
            return namesakes[0]
        own = next((place for place, table in enumerate(namesakes) if table is rolling), None)
        return self._choose_namesake(key, own, scene) or namesakes[own or 0]

    def _best_for_use(self, use: Use, scene: Scene) -> list[Table]:
        best = (_most_specific(rivals, scene) for rivals in self._by_use[use].values())
        return [table for table in best if table]

    def _best_of_name(self, name: str, but: int | None, scene: Scene) -> Table | None:
        others = [table for place, table in enumerate(self._by_name[name]) if place != but]
        return _most_specific(others, scene)


def _most_specific(tables: list[Table], scene: Scene) -> Table | None:
    fits = [
        (fit, table) for table in tables if (fit := _specificity(table.when, scene)) is not None
    ]
    return max(fits, key=lambda pair: pair[0])[1] if fits else None


def _specificity(when: When | None, scene: Scene) -> tuple[int, ...] | None:
    """A sort key for how specific `when` is in `scene`; None if it does not apply there."""
    when = when or When()
    if when.settlement not in (None, scene.settlement):
        return None
    region = scene.region and snake(scene.region)
    # Each test is whether `when` asks about something, and how well the scene meets that.
    tests: list[tuple[object, int]] = [
        (when.hexes, scene.hex in when.hexes),
        (when.fire is not None, when.fire == scene.fire),
        (when.routes, scene.route in when.routes),
        (when.regions, region in [snake(it) for it in when.regions]),
        (when.terrains, when.closeness(scene.ground)),
        (when.seasons, scene.season in when.seasons),
        (when.time, when.time == ("night" if scene.night else "day")),
    ]
    if any(is_asked and not fit for is_asked, fit in tests):
        return None
    return bool(when.settlement), *(fit if is_asked else 0 for is_asked, fit in tests)
