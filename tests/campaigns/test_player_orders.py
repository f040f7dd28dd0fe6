"""The players' own orders."""

import pytest

from hexmarch import limits
from tests.support.parties import VEER_LEFT, Expedition, events, walkers
from tests.support.rules import DH, band, house, land, northward

NEVER, ALWAYS = {"x": 0, "sides": 6}, {"x": 6, "sides": 6}
ORDERS = {
    "move": {"direction": "n"},
    "search": {},
    "forage": {},
    "forced-march": {},
    "end-day": {},
    "travel": {"goal": "0505"},
    "notes": {"hex": "0909", "note": "Geese"},
}


def rules(encounter=NEVER, lost=NEVER):
    going = {"encounter": encounter, "lost": lost}
    return house(classes=dict.fromkeys(["light", "moderate"], going))


def party(api, ruleset=None, **session):
    return Expedition(api, players_may_order=True, ruleset=ruleset or rules(), **session)


def code(reply):
    return reply.json().get("code")


@pytest.mark.parametrize("order", ORDERS)
def test_an_order_needs_the_referees_leave_and_is_answered_with_what_players_know(api, order):
    players = Expedition(api, ruleset=rules())
    assert players.order(order, **ORDERS[order]).status_code == 403
    players.do("adjust", reason="Trusted", players_may_order=True)
    reply = players.order(order, **ORDERS[order])
    assert reply.json().keys() == {
        "summary",
        "events",
        "elapsed_seconds",
        "arrived",
        "stopped_by",
        "session",
    }
    assert reply.json()["session"] == players.player_view
    assert reply.headers["etag"] == f'"{players.player_view["last_event"]}"'


@pytest.mark.parametrize(
    ("order", "field"),
    [
        *((order, {"entered_rolls": {"lost": [6]}}) for order in ORDERS),
        ("search", {"roll_mode": "ask"}),
        ("search", {"surprise": {"foes": True}}),
        ("move", {"terrain": "meadow"}),
        ("move", {"modifier": -5}),
        ("move", {"guided_by": "guide"}),
        ("move", {"route": "road"}),
        ("forage", {"by_water": True}),
        ("end-day", {"stop_for": []}),
        ("end-day", {"camp": {"fuel": True}}),
        ("travel", {"weather": {}}),
        ("travel", {"max_days": limits.PLAYER_DAYS + 1}),
        ("notes", {"note": "x" * (limits.PLAYER_NOTE_LENGTH + 1)}),
    ],
)
def test_an_order_carries_no_dice_terrain_or_modifier(api, order, field):
    assert party(api).order(order, **ORDERS[order] | field).status_code == 422


@pytest.mark.parametrize("release", ["resume", "search"])
def test_orders_wait_after_an_encounter_until_the_referee_resumes_or_gives_a_command(api, release):
    players = party(api, rules(ALWAYS))
    report = players.order("move", path=["0504", "0503", "0502"]).json()
    assert (report["stopped_by"], report["session"]["waiting_for_referee"]) == ("encounter", True)
    assert players.get("/events")["events"][-1]["type"] == "encountered"
    players.do("reveal", encounter="latest")
    players.do("party", method="PATCH", rations=3)
    assert code(players.order("move", direction="n")) == "waiting_for_referee"
    assert players.order("notes", hex="0503", note="Wolves").status_code == 200
    players.do(release)
    assert players.order("move", direction="n").status_code == 200


def test_a_mishap_holds_play_as_an_encounter_does(api):
    rows = {str(total): {"kind": "mishap"} for total in range(3, 19)}
    rows |= {"6-7": None, "8-9": None, "10-11": None, "12-13": None, "14-15": None}
    ruleset = rules(lost=ALWAYS)
    ruleset["patch"]["lost"] = {"consequences": {"rows": rows}}
    reply = party(api, ruleset).order("move", path=["0504", "0503", "0502"])
    assert (reply.json()["stopped_by"], "mishap" in reply.text) == ("encounter", False)
    assert reply.json()["session"]["waiting_for_referee"]


def test_an_encounter_on_the_referees_own_command_holds_the_players_too(api):
    players = party(api)
    players.do("ruleset", method="PUT", ruleset="dolmenwood")
    players.do("end-day", {"encounter": [1]})
    assert code(players.order("end-day")) == "waiting_for_referee"


def test_where_the_referee_is_needed_an_order_waits_and_says_nothing_of_why(api):
    mapless = party(api, map=None)
    loop = party(api, rules(ALWAYS), tables=[{"name": "Secret", "rows": [{"table": "Secret"}]}])
    for reply in mapless.order("move", direction="n"), loop.order("end-day"):
        assert reply.json().keys() == {"type", "title", "status", "code", "detail"}
        assert (code(reply), "Secret" in reply.text) == ("waiting_for_referee", False)


def test_a_path_tells_nothing_of_hexes_that_the_party_has_not_come_to(api):
    players = party(api, map=land(hexes={"0503": {"terrain": "bog", "impassable": True}}))
    report = players.order("move", path=["0504", "0503"]).json()
    assert (report["session"]["position"], report["stopped_by"]) == ("0504", "blocked")


def test_travel_is_steered_by_the_players_own_map_alone(api):
    players = party(api, map=land("bog", routes=[northward()]))
    assert code(players.order("travel", goal="0503")) == "no_route"
    for id in "0404", "0403", "0503":
        players.do("reveal", hex=id)
    report = players.order("travel", goal="0503").json()
    assert (report["arrived"], players.chart["trail"]) == (True, ["0505", "0404", "0403", "0503"])


def test_travel_takes_up_none_of_the_referees_orders_and_does_not_wait_where_it_believes_it_is(api):
    players = party(api, "dolmenwood")
    players.do("reveal", hex="0504")
    players.do("travel", goal="0599", guided_by="guide", max_days=1)
    players.do("adjust", reason="Home", position="0505")
    assert code(players.order("travel")) == "no_route"
    players.move("n", VEER_LEFT)
    report = players.order("travel", goal="0504").json()
    assert (report["arrived"], report["elapsed_seconds"]) == (True, 0)


def test_options_give_only_the_costs_that_their_map_shows(api):
    players = party(
        api, map=land(hexes={"0506": "swamp", "0404": "swamp"}), party=walkers(vehicle="cart")
    )
    players.do("reveal", hex="0504")
    players.do("reveal", hex="0404")
    moves = {it["direction"]: it for it in players.get("/player/options", True)["moves"]}
    assert [(moves[it]["allowed"], moves[it]["cost"]) for it in ("n", "nw", "s")] == [
        (True, 2),
        (False, 4),
        (True, None),
    ]
    players.do("adjust", reason="No more", players_may_order=False)
    assert api.get(f"{players.url}/player/options", headers=players.player).status_code == 403


def north(players):
    move = players.get("/player/options", True)["moves"][0]
    return move["allowed"], move["terrain"], move["route"], move["cost"]


@pytest.mark.parametrize("ahead", ["meadow", "swamp", {"terrain": "bog", "cost": 9}])
@pytest.mark.parametrize("route", [{"kind": "road"}, {"kind": "track"}, {"miles": [12]}])
def test_a_route_into_an_unseen_hex_is_priced_as_it_will_be_paid_for(api, route, ahead):
    routes = [{"kind": "road", "hexes": ["0505", "0504"]} | route]
    players = party(api, map=land(hexes={"0504": ahead}, routes=routes))
    foreseen = north(players)
    (entered,) = events(
        {"player": players.order("move", direction="n").json()}, "entered", "player"
    )
    assert foreseen == (True, None, entered["route"], entered["cost"])


@pytest.mark.parametrize(
    ("route", "going"),
    [
        ({"kind": "road", "overgrown": True}, {}),
        ({"kind": "path"}, {"vehicle": "cart"}),
        ({"kind": "river"}, {}),
        ({"kind": "river"}, {"vehicle": "rowing_boat"}),
    ],
)
def test_a_route_is_not_priced_where_the_unseen_ground_may_set_the_cost(api, route, going):
    routes = [{"hexes": ["0505", "0504"]} | route]
    footpaths = house(routes={"path": {"vehicles": False}})
    players = party(api, footpaths, map=land(routes=routes), party=walkers(**going))
    assert north(players) == (True, None, None, None)


def test_a_lost_party_is_given_the_price_of_a_road_that_it_sees_and_not_of_the_true_maps(api):
    def options(road, dice):
        players = party(api, "dolmenwood", map=land(routes=[{"kind": "road", "hexes": road}]))
        players.move("n", dice)
        return players.view["lost"], north(players), players.get("/player/options", True)

    astray, on_course = options(["0404", "0403"], VEER_LEFT), options(["0504", "0503"], {})
    assert (astray[:2], astray[2]) == ((True, (True, None, "road", 2)), on_course[2])
    assert options(["0504", "0503"], VEER_LEFT)[1] == (True, None, None, None)


def test_the_players_name_who_does_what_in_camp_and_the_fuel_is_the_referees_word(api):
    players = party(api, party=band({}, camp={"fuel": True}))
    report = {"player": players.order("end-day", camp={"cook": "ada"}).json()}
    camp = events(report, "day_ended", "player")[0]["camp"]
    assert (camp["fire"]["enough_fuel"], camp["cooking"]["id"]) == (True, "ada")
    assert players.order("end-day", camp={"cook": "eve"}).status_code == 422


def test_a_player_gets_no_receipt_or_revision_of_the_referees(api):
    players, key = party(api, DH), {"Idempotency-Key": "one"}
    players.do("timers", name="Curse", days=3)
    api.post(f"{players.url}/player/forced-march", json={}, headers=players.referee | key)
    players.do("undo")
    players.do("forced-march", headers=key)
    first, again = (players.order("notes", key, hex="0505", note="A") for _ in range(2))
    assert ("idempotent-replayed" in first.headers, again.headers["idempotent-replayed"]) == (
        False,
        "true",
    )
    assert again.content == first.content
    stale = players.order("notes", {"If-Match": '"99"'}, hex="0505", note="B")
    assert (stale.status_code, "referee_detail" in stale.json()) == (412, False)
    assert players.order(
        "notes", {"If-Match": first.headers["etag"]}, hex="0505", note="B"
    ).is_success


def test_a_token_gives_only_so_many_orders_a_minute_and_between_the_referees(api, monkeypatch):
    monkeypatch.setattr(limits, "PLAYER_ORDERS", 2)
    monkeypatch.setattr(limits, "PLAYER_ORDERS_A_MINUTE", 4)
    players = party(api)
    codes = [code(players.order("notes", hex="0505", note=str(n))) for n in range(3)]
    players.do("resume")
    codes += [code(players.order("end-day")) for _ in range(2)]
    assert codes == [None, None, "waiting_for_referee", None, "rate_limited"]


@pytest.mark.parametrize(
    ("map", "wanted"), [(None, "0603"), ({"hexes": {"0505": {"terrain": "meadow"}}}, "0702")]
)
def test_a_ruling_names_the_hex_whose_terrain_lets_a_lost_party_go_on(api, map, wanted):
    players = party(api, map=map)
    players.do("hexes/0703", method="PUT", terrain="meadow")
    players.do("adjust", position="0703", believed_position="0604", reason="Fog")
    assert code(players.order("move", direction="n")) == "waiting_for_referee"
    assert players.get("/events")["events"][-1]["hex"] == wanted
    assert "hex" not in players.get("/player/events")["events"][-1]
    players.do(f"hexes/{wanted}", method="PUT", terrain="hills")
    players.do("resume")
    assert players.order("move", direction="n").status_code == 200


def test_the_referee_is_told_of_an_order_that_needs_a_ruling(api):
    players = party(api, map=None)
    assert code(players.order("move", direction="ne")) == "waiting_for_referee"
    told = players.get("/events")["events"][-1]
    assert (told["type"], told["order"]) == ("ruling_needed", "move north-east")
    assert (players.view["waiting_for_referee"], "0604" in told["summary"]) == (True, True)
    shown = players.get("/player/events")["events"][-1]
    assert shown["summary"] == "The order to move north-east needs a ruling from the referee."
    undone = players.do("undo")["player"]["summary"]
    assert undone == "The referee takes back the order that needed a ruling."
    assert code(players.order("move", direction="ne")) == "waiting_for_referee"
    players.do("move", direction="n", terrain="hills")
    assert players.order("search").status_code == 200
