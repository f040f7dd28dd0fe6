"""Work that outruns its budget moves to a worker, and comes to the same there."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch import budget, limits
from hexmarch.api.http import rate_limits, session_commands
from hexmarch.atlas.grid import neighbours
from hexmarch.discord_text import for_discord
from tests.support import orders
from tests.support.campaigns import Campaign
from tests.support.maps import random_map
from tests.support.parties import Expedition, walkers
from tests.support.workers import without_workers

NESTED = [
    {"name": "Sky", "use": "weather", "rows": [{"text": "[[B]]" * 200}]},
    {"name": "B", "rows": [{"text": "x"}]},
]
MANY_ROWS = [{"name": str(n), "rows": [{"text": "An owl"}] * 10_000} for n in range(2)]


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with without_workers(tmp_path_factory.mktemp("api")) as client:
        yield client


@pytest.fixture
def api(client, monkeypatch):
    """There is no time at all for anything past the free steps."""
    monkeypatch.setattr(limits, "QUICK_SECONDS", 0)
    client.jobs.clear()
    return client


def test_an_ordinary_day_needs_no_worker_however_busy_the_machine_is(api):
    land = random_map(Random(1), "even_q", range(9))
    land["hexes"] |= {id: {"terrain": "meadow"} for id in ("0505", "0504", "0503")}
    party = Expedition(api, map=land, ruleset="dungeon_hours")
    api.jobs.clear()
    party.do("move", path=["0504", "0503"])
    party.do("search")
    party.do("end-day")
    party.do("undo")
    assert party.get("/options")["moves"]
    assert api.jobs == []


def test_a_search_for_a_way_that_is_not_there_is_refused_from_a_worker(api, monkeypatch):
    monkeypatch.setattr(limits, "SEARCHED_HEXES", 2000)
    island = {id: {"terrain": "meadow"} for id in ("0505", *neighbours("even_q", "0505"))}
    land = {"default_terrain": "water", "hexes": island}
    raft = Expedition(api, map=land, party=walkers(vehicle="raft"))
    assert raft.refused("travel", goal="2020") == "no_route"
    assert api.jobs == ["travel"]


def test_a_long_rest_and_its_undo_are_played_in_a_worker(api):
    party = Expedition(api)
    assert party.do("rest", False, days=60, stop_for=[])["referee"]["session"]["day"] == 61
    assert party.do("undo")["referee"]["session"]["day"] == 1
    assert api.jobs == ["rest", "undo"]
    assert [it["undone"] for it in party.get("/events?after=1&limit=2")["events"]] == [True, True]


def test_many_nested_rolls_leave_the_event_loop_and_the_writer(api):
    asked = {"tables": NESTED, "season": "spring"}
    assert api.post("/weather", json=asked).json()["summary"].count("x") >= 199
    Expedition(api, tables=NESTED).do("start-day", False)
    batch = api.post("/batch", json={"requests": [{"path": "/weather", "body": asked}]})
    assert batch.json()["results"][0]["status"] == 200
    assert api.jobs == ["weather", "start_day", "batch"]


def test_large_tables_are_never_parsed_in_the_server(api):
    party = Expedition(api)
    party.do("tables", method="PUT", tables=MANY_ROWS)
    party.do("start-day")
    party.do("tables", method="PUT", tables=[])
    assert api.jobs == ["put_tables", "start_day", "put_tables"]
    party.do("end-day")
    assert len(api.jobs) == 3
    party.do("undo"), party.do("undo")
    assert len(party.get("/tables")["tables"][1]["rows"]) == 10_000


def test_a_large_chart_is_read_in_a_worker(api):
    party = Expedition(api)
    party.do("travel", False, goal="5.60", stop_for=[])
    assert len(party.chart["trail"]) > 50
    assert api.jobs == ["travel", "get_player_map"]


def test_a_large_command_is_retried_and_conditioned_as_any_other(api):
    party, key = Expedition(api), {"Idempotency-Key": "once"}
    stale = party.send("tables", method="PUT", headers={"If-Match": '"9"'}, tables=MANY_ROWS)
    assert stale.status_code == 412
    first, again = (
        party.send("tables", method="PUT", headers=key | {"If-Match": '"1"'}, tables=MANY_ROWS)
        for _ in range(2)
    )
    assert (again.content, again.headers["idempotent-replayed"]) == (first.content, "true")
    assert party.view["revision"] == 2


@pytest.mark.parametrize(("interruptions", "status", "day"), [(1, 200, 62), (3, 503, 4)])
def test_a_command_that_another_has_overtaken_is_played_again(
    api, monkeypatch, interruptions, status, day
):
    party, make_draft, left = Expedition(api), session_commands.make_draft, [None] * interruptions

    def overtaken(*arguments):
        draft = make_draft(*arguments)
        if left:
            party.do("end-day", left.pop())
        return draft

    monkeypatch.setattr(session_commands, "make_draft", overtaken)
    assert party.send("rest", False, days=60, stop_for=[]).status_code == status
    assert party.view["day"] == day
    numbers = [event["number"] for event in party.get("/events")["events"]]
    assert numbers == list(range(1, party.view["last_event"] + 1))


def test_a_key_that_is_used_while_a_worker_plays_is_refused(api, monkeypatch):
    party, make_draft, key = Expedition(api), session_commands.make_draft, {"Idempotency-Key": "k"}

    def overtaken(*arguments):
        draft = make_draft(*arguments)
        party.send("tokens", False, headers=key, role="player").raise_for_status()
        return draft

    monkeypatch.setattr(session_commands, "make_draft", overtaken)
    reply = party.send("rest", False, headers=key, days=60, stop_for=[])
    assert reply.json()["code"] == "idempotency_key_reused"
    assert party.view["day"] == 1


def test_a_reply_that_would_be_too_large_is_refused_or_cut_short(api, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_BYTES", 20_000)
    assert Expedition(api).refused("rest", False, days=60, stop_for=[]) == "invalid_input"
    requests = [{"path": "/travel-points", "body": {"speed": 30}}] * 200
    statuses = [
        it["status"] for it in api.post("/batch", json={"requests": requests}).json()["results"]
    ]
    assert statuses == sorted(statuses)
    assert set(statuses) == {200, 503}


def test_a_page_of_long_events_ends_early_and_the_next_goes_on(api):
    party = Expedition(api)
    for _ in range(30):
        party.do("adjust", reason="x" * limits.TEXT_LENGTH)
    page = party.get("/events")
    rest = party.get(f"/events?after={len(page['events'])}")["events"]
    assert len(json.dumps(page)) < 1.1 * 2**20
    assert [it["number"] for it in page["events"] + rest] == list(range(1, 32))


ORDERS = st.one_of(
    *orders.DAILY_ORDERS,
    orders.order("undo"),
    orders.order("adjust", reason=orders.one("Time slips"), day=orders.one(1, 2, 3)),
    orders.order("move", direction=orders.one("n", "se", "sw")),
    orders.journeys(orders.hexes(0, 8)),
    orders.order(
        "routes/1", method="PUT", kind=orders.one("road"), hexes=orders.one(["0404", "0403"])
    ),
    orders.order("hexes/0403", method="PUT", terrain=orders.one("bog", "hills")),
)


@settings(max_examples=25, phases=orders.NO_SHRINKING)
@given(st.integers(0, 999), st.lists(ORDERS, min_size=5, max_size=12))
def test_play_in_a_worker_gives_the_same_bytes_as_play_on_the_writer(client, seed, given_orders):
    land = random_map(Random(seed), "even_q", range(9))
    here, there = (Expedition(client, map=land, start="0404", terrain="bog") for _ in range(2))
    for order in given_orders:
        expected = orders.anonymous(here, orders.send(here, order).text)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(limits, "QUICK_SECONDS", 0)
            patch.setattr(budget, "_FREE_STEPS", 0)
            assert orders.anonymous(there, orders.send(there, order).text) == expected
    exports = [
        orders.anonymous(it, client.get(f"{it.url}/export", headers=it.referee).text)
        for it in (here, there)
    ]
    assert exports[0] == exports[1]


@pytest.mark.parametrize("padding", [0, 100_000], ids=["writer", "worker"])
def test_undo_leaves_the_settled_weather_of_a_day_that_is_played_twice(api, padding):
    party = Expedition(api)
    party.do("adjust", reason="Forward", day=2)
    party.do("start-day", weather={"description": "Hail"})
    party.do("end-day")
    party.do("adjust", reason="Back", day=2)
    settled, as_json = (
        party.get("/export")["marks"]["weather"],
        {"Content-Type": "application/json"},
    )
    body = "{}" + " " * padding
    api.post(f"{party.url}/start-day", content=body, headers=party.referee | as_json)
    party.do("undo")
    assert ("start_day" in api.jobs) == bool(padding)
    assert party.get("/export")["marks"]["weather"] == settled


@pytest.mark.parametrize(
    ("meanwhile", "status"),
    [
        (lambda other: other.do("reveal", hex="0505", note="Geese"), 200),
        (lambda other: other.move("s"), 200),
        (lambda other: other.do("party", method="PATCH", vehicle="cart"), 422),
    ],
    ids=["a note", "a move", "a cart"],
)
def test_new_rules_wait_for_no_other_party_but_must_suit_it(api, monkeypatch, meanwhile, status):
    campaign, make_draft = Campaign(api), session_commands.make_draft
    party, other = campaign.set_out(), campaign.set_out(start="0909")

    def overtaken(*arguments):
        draft = make_draft(*arguments)
        meanwhile(other)
        return draft

    monkeypatch.setattr(session_commands, "make_draft", overtaken)
    rules = {"extends": "dolmenwood", "patch": {"vehicles": {"cart": None}}}
    body = json.dumps({"ruleset": rules}) + " " * 100_000
    headers = party.referee | {"Content-Type": "application/json"}
    assert api.put(f"{party.url}/ruleset", content=body, headers=headers).status_code == status


LONG_WEATHER = [{"name": "Sky", "use": "weather", "rows": [{"text": "*" * 19_000}]}]


def test_a_command_is_never_saved_and_then_refused_for_its_markup(api, monkeypatch):
    party = Expedition(api, tables=LONG_WEATHER)
    monkeypatch.setattr(limits, "QUICK_SECONDS", 60)
    monkeypatch.setattr(rate_limits, "JOBS", 0)
    assert party.do("rest?markup=discord", False, stop_for=[])["player"]["summary"].endswith("…")
    assert party.send("rest?markup=discord", False, days=9, stop_for=[]).status_code == 503
    assert party.view["day"] == 2


@pytest.mark.parametrize("path", ["/events", "/player/events"])
def test_marking_up_a_long_page_of_events_has_a_budget(api, path):
    party = Expedition(api)
    for _ in range(40):
        party.do("start-day", weather={"description": "*_" * 50})
        party.do("undo")
    api.jobs.clear()
    plain, marked = party.get(path), party.get(f"{path}?markup=discord")
    assert len(api.jobs) == 1
    assert [it["summary"] for it in marked["events"]] == [
        for_discord(it["summary"]) for it in plain["events"]
    ]


def test_a_large_reply_and_its_repeats_are_made_in_a_worker(api, monkeypatch):
    party, key = Expedition(api, tables=LONG_WEATHER), {"Idempotency-Key": "1"}
    monkeypatch.setattr(limits, "QUICK_SECONDS", 60)
    paths = "rest?markup=discord", "rest?markup=discord", "rest"
    first, again, plain = (
        party.do(path, False, headers=key, days=9, stop_for=[]) for path in paths
    )
    assert first == again != plain
    assert (api.jobs, party.view["day"]) == (["rest"] * 3, 10)


def test_looking_for_a_near_name_among_many_long_ones_has_a_budget(api):
    tables = [{"name": "ab" * 45 + str(n), "rows": [{}]} for n in range(20)]
    assert api.post("/tables/roll", json={"tables": tables, "name": "aabb"}).status_code == 422
    assert api.jobs == ["roll_table"]


def test_a_long_listing_has_a_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "QUICK_SECONDS", 0)
    with without_workers(tmp_path, api_keys="bot=secret") as api:
        api.headers["Authorization"] = "Bearer secret"
        for _ in range(40):
            Expedition(api)
        assert len(api.get("/sessions").json()["sessions"]) == 40
        assert api.jobs == ["list_sessions"]
