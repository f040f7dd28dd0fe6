"""Long random expeditions, and what must hold all the way."""

from collections import Counter
from random import Random

import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from hexmarch.atlas.grid import distance, neighbours
from hexmarch.travel.points import marched, points_at
from tests.support import orders
from tests.support.core import RULEBOOK, as_json
from tests.support.games import equipped, every_ruleset, fitted, in_turn
from tests.support.maps import random_hex, random_map, random_route
from tests.support.orders import anonymous, both, one, order, some
from tests.support.parties import Expedition, events, walkers
from tests.support.workers import without_workers

ON_THE_MAP = orders.hexes(1, 7)
SEEDS = st.integers(0, 10**6)
PARTIES = one(
    walkers(40, rations=12),
    walkers(20, rations=3, followers=1, camp={"firewood": ["ada"], "entertainer": "ada"}),
    walkers(30, mount="light_horse"),
    walkers(30, vehicle="cart"),
    walkers(30, vehicle="canoe"),
)
GOING = some(
    terrain=one("meadow", "bog"),
    darkness=st.booleans(),
    guided_by=one("guide", "own_map"),
    route=one("wild", "road", "track", "river"),
    reckless=st.booleans(),
    leave_behind=one(["mounts"], ["vehicle"]),
    take_up=one([], [], ["vehicle"]),
)
DICE = one({}, {"entered_rolls": {"lost": [1, 1]}}, {"entered_rolls": {"lost": [1]}})
ADJUSTMENTS = st.one_of(
    st.fixed_dictionaries({"position": ON_THE_MAP}),
    st.fixed_dictionaries({"believed_position": ON_THE_MAP}),
    st.fixed_dictionaries({"allow_hex": ON_THE_MAP}),
    one({"lost": True}, {"lost": False}, {"travel_points": 7}, {"progress": {"paid": 2}}),
    st.fixed_dictionaries({"date": orders.DATES}),
    one(
        {"days_unfed": 3},
        {"exhaustion": 2},
        {"secrecy": "open"},
        {"season": "winter"},
        {"weather": {"wet": True}},
    ),
)
NO_IDS = {"id": "", "campaign": ""}
COUNTERS = ("revision", "last_event")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with without_workers(tmp_path_factory.mktemp("api")) as client:
        yield client


class Expeditions(RuleBasedStateMachine):
    api = ruleset = tally = None

    @initialize(
        sight=one(0, 0, 1, 2),
        tables=orders.TABLES,
        layout=orders.LAYOUTS,
        party=PARTIES,
        seed=SEEDS,
        date=orders.DATES,
    )
    def set_out(self, sight, tables, layout, party, seed, date):
        map = random_map(Random(seed), layout, range(9))
        map["default_terrain"] = "hills" if seed % 2 else None
        self.rules, self.layout, self.seed = RULEBOOK.resolve(self.ruleset), layout, seed
        self.party = Expedition(
            self.api,
            ruleset=self.ruleset,
            map=map,
            start="0404",
            terrain="meadow",
            party=equipped(self.ruleset, party),
            **fitted(self.ruleset, {"date": date}),
            sight=sight,
            tables=tables,
            seed=str(seed),
        )
        self.copy = None
        self.now, self.earlier = self.look(self.party), []
        self.walked, self.walks = ["0404"], []

    def look(self, party):
        """All that undo must put back, and then the counters that only rise."""
        view, players = party.view | NO_IDS, party.player_view | NO_IDS
        counters = [view.pop(name) for name in COUNTERS] + [players.pop("last_event")]
        world = [party.get(path) for path in ("/map", "/options")]
        return {"view": view, "players": players, "chart": party.chart, "world": world}, counters

    def play(self, order, **more):
        order = orders.in_game(self.ruleset, order, self.seed + self.now[1][0])
        (before, counted), reply = self.now, orders.send(self.party, order, **more)
        assert reply.status_code < 500
        if self.copy:
            again = orders.send(self.copy, order, **more)
            assert anonymous(self.copy, again.text) == anonymous(self.party, reply.text)
            self.tally["played on in a copy"] += 1
        self.now = after, counters = self.look(self.party)
        if reply.status_code != 200:
            assert self.now == (before, counted)
            return

        assert counters[0] == counted[0] + 1
        if (after["players"], after["chart"]) != (before["players"], before["chart"]):
            assert counters[2] > counted[2]
        self.tally.update(it["type"] for it in reply.json()["referee"]["events"])
        if order[1] == "undo":
            self.tally["undo"] += 1
            assert after == self.earlier.pop()
            self.walked = self.walks.pop()
            return
        self.earlier.append(before)
        self.walks.append(list(self.walked))
        self.the_party_is_its_members(after["view"]["party"])
        if order[1] != "adjust":
            self.points_add_up(order, before["view"], reply.json(), after["view"])
            self.steps_join_up(before["view"], reply.json(), after["view"])
            self.nights_add_up(before["view"], reply.json(), after["view"])
            self.walked += [event["hex"] for event in events(reply.json(), "moved")]
        elif "position" in order[2] or "believed_position" in order[2]:
            self.walked.append(None)
        if not after["view"]["lost"]:
            self.the_players_map_is_true(after)

    def points_add_up(self, order, before, report, after):
        """Only a morning or a forced march brings points, and all that is paid comes off them."""
        left = (before["travel_points"] or {}).get("remaining")
        food, fastest = self.rules.foraging, points_at(self.rules, 300)
        for event in report["referee"]["events"]:
            match event["type"]:
                case "day_started":
                    assert event["day"] > before["day"] or left is None
                    left = event["travel_points"]
                    assert left <= marched(self.rules, fastest)
                case "forced_march_declared":
                    assert not before["forced_march"] or event["day"] > before["day"]
                    assert 0 <= event["bonus"] <= marched(self.rules, fastest) - fastest
                    left += event["bonus"]
                case "pace_slowed":
                    assert event["remaining"] <= left
                    left = event["remaining"]
                case "moved" | "searched" | "looked":
                    assert event["cost"] >= 0
                    left -= event["cost"]
                    assert event["remaining"] == left
                case "mishap" | "affected" if event["points_lost"]:
                    left -= event["points_lost"]
                case "advanced":
                    assert event.get("remaining", 0) <= left * bool(self.rules.watch)
                    left = event.get("remaining", 0)
                case "foraged":
                    is_long = event["activity"] == "hunt" and food.hunt_takes_the_day
                    all_day = is_long or order[1] == "rest" or order[2].get("all_day")
                    left = 0 if all_day else left - food.cost
                case "spent":
                    left -= event["cost"]
            assert left is None or left >= 0
        if after["travel_points"]:
            can_spend = left if after["phase"] == "march" else 0
            assert can_spend == after["travel_points"]["remaining"]

    def nights_add_up(self, before, report, after):
        """The date keeps step with the day, and no one's night is skipped or counted twice."""
        if date := before["date"]:
            calendar = self.rules.calendar
            date = calendar.date(date["year"], date["month"], date["day"])
            for _ in range(after["day"] - before["day"]):
                date = calendar.day_after(date)
            assert as_json(date) == after["date"]
        nights = events(report, "slept")
        assert len({night["day"] for night in nights}) == len(nights)
        for night in nights:
            assert before["day"] <= night["day"] < after["day"]
            assert len(night["members"]) == len(after["party"]["members"])

    def the_party_is_its_members(self, party):
        members, camp = party["members"], party["camp"]
        for figure in "exhaustion", "days_unfed":
            assert party[figure] == max(member[figure] for member in members)
        assert [it["id"] for it in party["hunger"]] == [
            it["id"] for it in members if it["days_unfed"]
        ]
        if camp:
            jobs = {*camp["firewood"], *camp["watches"], camp["cook"], camp["entertainer"]}
            assert jobs - {None} <= {member["id"] for member in members}

    def steps_join_up(self, before, report, after):
        position = before["position"]
        for step in events(report, "moved"):
            assert step["from_hex"] == position
            apart = distance(self.layout, position, step["hex"])
            assert apart == 1 or (apart == 0 and (after["lost"] or events(report, "day_ended")))
            position = step["hex"]
        assert position == after["position"]

    def the_players_map_is_true(self, now):
        view, chart, map = now["view"], now["chart"], now["world"][0]
        assert view["position"] == view["believed_position"] == chart["position"]
        assert all(it["hex"] == it["believed_hex"] for it in view["left_behind"])
        if None not in self.walked:
            assert chart["trail"] == self.walked
            assert {id for id, seen in chart["hexes"].items() if seen["visited"]} <= {*self.walked}
        for id, seen in chart["hexes"].items():
            # The players' map does not follow the referee's edits, which are marked by a region.
            hex = map["hexes"].get(id, {})
            if "region" not in hex and seen["terrain"]:
                assert seen["terrain"] == (hex.get("terrain") or map["default_terrain"])
                is_from_afar = not seen["visited"]
                assert seen["name"] in (hex.get("name"), *[None] * is_from_afar)
                assert seen.get("description") == (
                    (seen["visited"] and hex.get("description")) or None
                )
                assert seen["landmark"] <= hex.get("landmark", False)
                assert seen["settlement"] <= hex.get("settlement", False)
                assert {*seen["features"]} <= {f["name"] for f in hex.get("features", [])}

    def courses(self):
        return orders.courses(self.layout, self.now[0]["view"]["believed_position"], ON_THE_MAP)

    @rule(data=st.data(), dice=DICE, then_camp=st.booleans())
    def walk(self, data, dice, then_camp):
        self.play(data.draw(order("move", self.courses())), **dice)
        if then_camp:
            self.play(("POST", "end-day", {}))

    @rule(data=st.data(), dice=DICE)
    def move_somehow(self, data, dice):
        self.play(data.draw(order("move", both(self.courses(), GOING))), **dice)

    @rule(order=orders.journeys(ON_THE_MAP), dice=DICE)
    def travel(self, order, dice):
        self.play(order, **dice)

    @rule(order=st.one_of(orders.DAILY_ORDERS), mode=one("auto", "auto", "auto", "ask"))
    def pass_the_day(self, order, mode):
        self.play(order, roll_mode=mode)

    @rule(times=one(1, 1, 3))
    def undo(self, times):
        for _ in range(times):
            self.play(("POST", "undo", {}))

    @rule(change=ADJUSTMENTS)
    def adjust(self, change):
        self.play(("POST", "adjust", change | {"reason": "Because"}))

    @rule(id=ON_THE_MAP, seed=SEEDS, which=st.integers(0, 11))
    def referee(self, id, seed, which):
        random = Random(seed)
        house = {"extends": self.ruleset, "patch": {"terrains": {"bog": {"class": "light"}}}}
        edits = [
            ("PUT", f"hexes/{id}", random_hex(random) | {"region": "Edited"}),
            ("PUT", "routes/1", random_route(random, self.layout, id)),
            ("DELETE", "routes/1", {}),
            ("PUT", "tables", {"tables": [{"name": "Woods", "rows": [{"text": "[[1d4]] owls"}]}]}),
            ("PUT", "ruleset", {"ruleset": house}),
            ("POST", "reveal", {"hex": id}),
            ("POST", "reveal", {"hex": id, "note": "Geese"}),
            ("POST", "reveal", {"hex": id, "feature": "Barrow"}),
            ("POST", "reveal", {"encounter": "latest"}),
            ("POST", "reveal", {"hex": id, "radius": 1, "terrain_only": seed % 2 == 0}),
            ("POST", "reveal", {"whole_map": True, "terrain_only": True}),
            ("POST", "reveal", {"note": "Geese fly south"}),
        ]
        self.play(edits[which])

    @precondition(lambda self: len(self.earlier) > 3)
    @rule()
    def export_and_import(self):
        export = self.party.get("/export")
        created = self.api.post("/sessions/import", json=export)
        assert created.status_code == 201, created.text
        self.copy = Expedition(self.api, created.json())
        assert self.copy.get("/export") == export
        assert self.look(self.copy) == self.now

    @rule(goal=ON_THE_MAP)
    def think(self, goal):
        party = self.party
        for reply in (
            party.send("route", False, goal=goal),
            party.send("forecast", False, goal=goal, trials=2, seed="1"),
            party.api.get(f"{party.url}/player/route?goal={goal}", headers=party.player),
        ):
            assert reply.status_code == 200 or reply.json()["code"] == "no_route"
        assert self.look(party) == self.now

    def end_with_one_of_everything(self):
        """Hypothesis may leave a rule out of every one of a ruleset's few examples."""
        self.export_and_import()
        ahead = neighbours(self.layout, self.now[0]["view"]["position"])[0]
        self.adjust({"lost": False, "allow_hex": ahead, "travel_points": 16})
        self.play(("POST", "move", {"to": ahead, "terrain": "meadow"}))
        self.play(("POST", "end-day", {"stop_for": []}))
        self.undo(times=1)

    def teardown(self):
        if party := getattr(self, "party", None):
            self.end_with_one_of_everything()
            for path in "/map.svg", "/player/map.svg":
                assert self.api.get(party.url + path, headers=party.referee).status_code == 200


@every_ruleset
def test_long_random_expeditions_keep_every_invariant(api, ruleset):
    tally, examples = Counter(), 3 * in_turn().count(ruleset)
    machine = type("Expeditions", (Expeditions,), {"api": api, "ruleset": ruleset, "tally": tally})
    how = settings(max_examples=examples, stateful_step_count=50, phases=orders.NO_SHRINKING)
    run_state_machine_as_test(seed(ruleset)(machine), settings=how)
    assert all(tally[it] for it in ("moved", "day_ended", "undo", "played on in a copy")), tally
