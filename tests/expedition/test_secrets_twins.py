"""On uniform terrain, nothing that players can see tells a lost party from one on course."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch.atlas.grid import hex_id
from tests.support import orders
from tests.support.games import CAN_GET_LOST, equipped, fitted, in_turn
from tests.support.orders import anonymous, both, one, order, some
from tests.support.parties import Expedition, events, walkers
from tests.support.workers import without_workers

# The faces of 3d6 for circles, and for each veer.
ASTRAY = [[1, 2, 2], [2, 2, 2], [2, 3, 3], [4, 4, 4], [5, 5, 5], [6, 6, 4]]
NEARBY = orders.hexes(45, 55)
PARTIES = one(
    walkers(40, rations=6),
    walkers(25, rations=1, camp={"fuel": True, "cook": "ada", "watches": ["ada"]}),
    walkers(10),
    walkers(30, mount="light_horse", rations=20),
    walkers(30, vehicle="cart"),
    walkers(40, mapping_supplies=False),
)
ADJUSTMENTS = one(
    {"rations": 3}, {"travel_points": 5}, {"exhaustion": 1}, {"progress": {"paid": 1}}, {}
)


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with without_workers(tmp_path_factory.mktemp("api")) as client:
        yield client


class Twins:
    def __init__(self, api, **session):
        self.lost, self.on_course = (Expedition(api, start="5050", **session) for _ in range(2))
        self.ruleset = self.lost.view["ruleset"]
        self.believed, self.is_lost, self.compared_astray = "5050", False, 0

    def play(self, order, faces=ASTRAY[2]):
        """False once the lost twin has rightly found out."""
        failing = {"lost": [1] * 40, "lost_consequence": faces * 9}
        lost = orders.send(self.lost, order, entered_rolls=failing)
        sure = orders.send(
            self.on_course, order, entered_rolls={"lost": self.lost.quiet["lost"] * 4}
        )
        assert lost.status_code == sure.status_code < 500
        if lost.status_code != 200:
            # Only the referee is told where a thing that was left behind truly is.
            aside = {"referee_detail": None} if lost.json()["code"] == "not_here" else {}
            assert lost.json() | aside == sure.json() | aside
            return True
        if events(lost.json(), "bearings_regained"):
            return False
        assert not sure.json()["referee"]["session"]["lost"]
        view = lost.json()["referee"]["session"]
        self.believed, self.is_lost = view["believed_position"], view["lost"]
        assert told(self.lost, lost) == told(self.on_course, sure)
        self.agree("/player", "/player/map")
        self.compared_astray += view["position"] != view["believed_position"]
        return True

    def agree(self, *paths):
        for path in paths:
            assert seen(self.lost, path) == seen(self.on_course, path), path


def told(party, reply):
    report = json.loads(anonymous(party, reply.text))
    return report["player"], report["referee"]["arrived"], reply.headers["etag"]


def seen(party, path):
    reply = party.api.get(party.url + path, headers=party.player)
    assert reply.status_code < 500
    return reply.status_code, dict(reply.headers), anonymous(party, reply.text)


def any_order(layout, believed, terrain, mapless):
    going = some(
        guided_by=one("guide", "own_map"),
        reckless=st.booleans(),
        leave_behind=one(["mounts"], ["vehicle"]),
        take_up=one([], [], ["vehicle"]),
        # Elsewhere a road is cheaper than the wild, and real costs are a fair clue.
        **{"route": st.just("road")} if terrain == "meadow" else {},
    )
    said = st.just({"terrain": terrain} if mapless else {})
    course = orders.courses(layout, believed, NEARBY)
    plain_move = order("move", both(course, said))
    kinds = [
        *[plain_move] * 6,
        *[order("move", both(course, said, going)), order("end-day")] * 3,
        # `travel` takes no terrain, so without a map it has edges to be blocked at.
        *[orders.journeys(NEARBY)] * (0 if mapless else 3),
        *[order("undo")] * 2,
        *orders.DAILY_ORDERS,
        order("adjust", ADJUSTMENTS.map(lambda change: change | {"reason": "Because"})),
        order("reveal", hex=NEARBY, note=st.just("Here be geese")),
        order("reveal", hex=st.just(believed)),
        order("reveal", encounter=st.just("latest")),
    ]
    return st.sampled_from(kinds).flatmap(lambda kind: kind)


@settings(max_examples=40, phases=orders.NO_SHRINKING)
@given(
    data=st.data(),
    ruleset=one(*in_turn(CAN_GET_LOST)),
    tables=orders.TABLES,
    layout=orders.LAYOUTS,
    party=PARTIES,
    terrain=one("meadow", "tangled_forest", "swamp"),
    mapless=st.booleans(),
    knows_its_map=st.booleans(),
    date=orders.DATES,
    seed=st.integers(0, 99).map(str),
)
def play_twins(
    api,
    played,
    sight,
    data,
    ruleset,
    tables,
    layout,
    party,
    terrain,
    mapless,
    knows_its_map,
    date,
    seed,
):
    twins = Twins(
        api,
        ruleset={"extends": ruleset, "patch": {"lost": {"bearings_at_mapped_hex": knows_its_map}}},
        map={"layout": layout, "default_terrain": None if mapless else terrain},
        terrain=terrain,
        party=equipped(ruleset, party),
        tables=tables,
        **fitted(ruleset, {"date": date}),
        sight=sight,
        seed=seed,
    )
    played.append(twins)
    for number in range(16):
        order = data.draw(any_order(layout, twins.believed, terrain, mapless))
        order = orders.in_game(ruleset, order, seed + str(number))
        if not twins.play(order, data.draw(st.sampled_from(ASTRAY))):
            return
    twins.agree(
        "/player/events",
        "/player/map.svg",
        "/player/route?goal=5050",
        f"/player/route?goal={twins.lost.view['position']}",
    )


@pytest.mark.parametrize("sight", [0, 1])
def test_a_lost_party_and_its_twin_on_course_look_the_same_to_players(api, sight):
    played = []
    play_twins(api, played, sight)
    assert sum(twins.compared_astray > 0 for twins in played) >= 15
    assert sum(twins.compared_astray for twins in played) >= 100
    assert {twins.ruleset for twins in played if twins.compared_astray} == {*CAN_GET_LOST}


@pytest.mark.parametrize("faces", ASTRAY)
def test_a_whole_journey_astray_ends_as_one_on_course_does(api, faces):
    twins = Twins(api)
    assert twins.play(("POST", "travel", {"goal": "5040", "stop_for": []}), faces)
    assert twins.is_lost
    assert twins.believed == "5040" != twins.lost.view["position"]
    twins.agree("/player/events", "/player/map.svg?radius=3", "/player/route?goal=5050")


def test_circling_does_not_show_where_hexes_have_limits_of_their_own(api):
    crust = {"terrain": "meadow", "cost": 3, "mounts": "led", "vehicles": False}
    hexes = {hex_id(col, row): crust for col in range(47, 54) for row in range(47, 54)}
    twins = Twins(api, map={"hexes": hexes})
    assert twins.play(("POST", "move", {"direction": "n"}), ASTRAY[0])
    assert twins.is_lost
