"""A large map or a long campaign is read, written and deleted a little at a time."""

import gc
import json
import os
import tracemalloc
import weakref
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch import budget, limits
from hexmarch.atlas.grid import hex_id
from hexmarch.errors import Refusal
from hexmarch.store import spool, store
from hexmarch.store.db.schema import SESSIONS
from hexmarch.store.sessions import codec, registry, removal
from hexmarch.store.sessions.creation import Creation
from hexmarch.store.sessions.entries import EntrySource
from hexmarch.store.store import Store
from tests.support.core import Game
from tests.support.databases import new_database
from tests.support.faults import at_once, connected
from tests.support.maps import random_map, random_route
from tests.support.parties import Expedition, bearer, events, usual_session
from tests.support.workers import without_workers

ROADS = [{"kind": "road", "hexes": [hex_id(col, row) for row in range(99)]} for col in range(99)]
LAND = {hex_id(col, row): {"terrain": "hills"} for col in range(99) for row in range(99)}
LARGE = {"hexes": LAND, "routes": ROADS}
TABLES = SESSIONS.metadata.tables
KEY = bearer("secret")


@pytest.fixture
def url(tmp_path):
    return new_database(tmp_path)


@pytest.fixture
def api(tmp_path, url):
    with without_workers(tmp_path, database_url=url) as client:
        yield client


def ask(url, sql):
    with connected(url) as database:
        cursor = database.execute(sql)
        return cursor.fetchone()[0] if cursor.description else None


def rows(url):
    return sum(ask(url, f"SELECT count(*) FROM {table}") for table in TABLES)


def sweep(url):
    writer = Store(url).writer
    while not writer.now("", removal.sweep):
        pass


def test_a_day_on_a_large_map_reads_only_a_few_tiles(api, monkeypatch):
    party, read, layers = Expedition(api, map=LARGE), EntrySource.read, []
    monkeypatch.setattr(
        EntrySource, "read", lambda it, *key: layers.append(key[0]) or read(it, *key)
    )
    moved = events(party.do("move", path=["0504", "0503"]), "moved")
    assert [step["route"] for step in moved] == ["road", "road"]
    party.do("end-day")
    party.get("/options")
    assert {"map", "routes"}.isdisjoint(layers)
    assert 0 < layers.count("hex_tiles") < 8
    assert api.jobs == ["create_session"]


def test_editing_a_road_stores_that_road_alone(api, url):
    party = Expedition(api, map=LARGE)
    size = (
        "SELECT sum(length(value)) + (SELECT sum(length(entries)) FROM undo_step) FROM land_entry"
    )
    party.do("start-day")
    before = ask(url, size)
    for kind in "track", "path", "road":
        party.do("routes/lane", method="PUT", kind=kind, hexes=["0505", "0605"])
    assert ask(url, size) - before < 500


@settings(max_examples=40)
@given(st.integers(0, 999), st.sampled_from(["even_q", "odd_r"]))
def test_tiles_agree_with_the_whole_map_through_edits(seed, layout):
    random, span = Random(seed), range(-3, 7)
    land = random_map(random, layout, span)
    whole, tiled = (Game(map=land, start="0101", terrain="bog") for _ in range(2))
    for id in "1", "new", "2", "1":
        tiled.world.land.index_map()
        tiled.world.commit()
        ours, theirs = tiled.world.atlas, whole.world.atlas
        assert type(ours) is not type(theirs)
        for hex in (hex_id(col, row) for col in range(-5, 9) for row in range(-5, 9)):
            assert (ours.hex(hex), ours.ways(hex)) == (theirs.hex(hex), theirs.ways(hex))
        assert (ours.as_map(), ours.shortest_stretch) == (theirs.as_map(), theirs.shortest_stretch)
        route = random_route(random, layout, "0202")
        for game in whole, tiled:
            game.do(f"routes/{id}", False, "PUT", **route)


def test_a_stored_road_comes_and_goes_with_its_edit_and_undo(api):
    party = Expedition(api)

    def way_north():
        return next(it["route"] for it in party.get("/options")["moves"] if it["direction"] == "n")

    party.do('routes/a "road"', method="PUT", kind="road", hexes=["0505", "0504"])
    assert way_north() == "road"
    party.do('routes/a "road"', method="DELETE")
    party = Expedition(api, api.post("/sessions/import", json=party.get("/export")).json())
    assert way_north() == "wild"
    party.do("undo")
    assert way_north() == "road"
    party.do("undo")
    assert (way_north(), party.get("/map")["routes"]) == ("wild", [])


@pytest.mark.parametrize(
    ("layer", "value"),
    [
        ("tables", [{"name": "T", "rows": [{}] * 5000}]),
        ("tables", [{"name": "T", "rows": [{"min": n, "text": f"🦉 {n}"} for n in range(5000)]}]),
        ("map", {"hexes": LAND}),
        ("routes", dict(enumerate(ROADS, 1))),
    ],
    ids=["empty rows", "full rows", "hexes", "routes"],
)
def test_a_documents_weight_is_no_less_than_its_memory(layer, value):
    text = json.dumps(value, separators=(",", ":"), ensure_ascii=False)
    codec.read_entry(layer, text)
    tracemalloc.start()
    parsed = codec.read_entry(layer, text)
    gc.collect()
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert parsed
    assert taken <= budget.estimate_bytes(text) <= 4 * taken


@pytest.mark.parametrize("is_killed", [False, True], ids=["refused", "killed"])
def test_a_large_session_is_hidden_until_it_is_whole_and_taken_back_if_it_never_is(
    tmp_path, url, monkeypatch, is_killed
):
    step, listings = Creation.step, []

    def failing(creation, transaction):
        listings.append(registry.list_sessions(transaction))
        if len(listings) == 3:
            raise OSError("The power has gone.")
        return step(creation, transaction)

    with without_workers(tmp_path, database_url=url, api_keys="bot=secret") as api:
        new = usual_session(map=LARGE, external_ref="tuesday")
        with monkeypatch.context() as patch:
            patch.setattr(Creation, "step", failing)
            if is_killed:
                patch.setattr(store, "purge", lambda *_, id: True)
            assert api.post("/sessions", json=new, headers=KEY).status_code == 500
        assert listings == [[], [], []]
        assert (rows(url) > 0) == is_killed
        if is_killed:
            id = ask(url, "SELECT id FROM session")
            assert [
                api.get(f"/sessions/{id}", headers=it).status_code for it in ({}, bearer("="), KEY)
            ] == [401, 401, 404]
            sweep(url)
            assert rows(url) > 1
            ask(url, "UPDATE campaign SET created_at = '2000-01-01T00:00:00Z'")
        assert api.post("/sessions", json=new, headers=KEY).status_code == 201
        assert ask(url, "SELECT count(*) FROM campaign") == 1


def test_a_creation_that_is_taken_for_dead_stops_and_leaves_nothing(api, url, monkeypatch):
    step = Creation.step

    def stalling(creation, transaction):
        removal.sweep(transaction)
        return step(creation, transaction)

    monkeypatch.setattr(removal, "ABANDONED_SECONDS", -10)
    monkeypatch.setattr(Creation, "step", stalling)
    assert api.post("/sessions", json=usual_session(map=LARGE)).status_code == 503
    assert rows(url) == 0


def test_racing_retries_of_a_large_creation_leave_one_copy(api, url):
    new, key = usual_session(map=LARGE), {"Idempotency-Key": "a-key-that-is-long-enough"}
    replies = at_once(3, lambda _: api.post("/sessions", json=new, headers=key))
    assert len({it.raise_for_status().content for it in replies}) == 1
    assert ask(url, "SELECT count(*) FROM campaign") == 1


def test_a_large_session_is_deleted_over_many_transactions(api, url, monkeypatch):
    party, purge, steps = Expedition(api, map=LARGE), removal.purge, []
    party.do("end-day", headers={"Idempotency-Key": "1"})
    monkeypatch.setattr(limits, "QUICK_SECONDS", 0)
    monkeypatch.setattr(store, "purge", lambda it, id: steps.append(id) or purge(it, id))
    assert api.delete(party.url, headers=party.referee).status_code == 204
    assert len(steps) > 3
    assert rows(url) == 0


def test_a_receipt_lasts_its_stated_days(api, url, monkeypatch):
    party, now, day = Expedition(api), removal.time(), 24 * 60 * 60
    party.do("end-day", headers={"Idempotency-Key": "1"})
    for days, day_after_retry in (limits.RECEIPT_DAYS - 0.1, 2), (limits.RECEIPT_DAYS + 0.1, 3):
        monkeypatch.setattr(removal, "time", lambda days=days: now + days * day)
        sweep(url)
        party.do("end-day", headers={"Idempotency-Key": "1"})
        assert party.view["day"] == day_after_retry


def test_a_hex_with_much_to_read_does_not_swell_its_tile(api, url):
    tome = {"terrain": "bog", "features": [{"name": "Tome", "description": "x" * 19_000}] * 100}
    party = Expedition(api, map={"default_terrain": "meadow", "hexes": {"0707": tome}})
    assert ask(url, "SELECT max(length(value)) FROM land_entry WHERE layer = 'hex_tiles'") < 100
    assert len(party.get("/hexes/0707")["features"]) == 100


@pytest.mark.parametrize("error", [budget.Overrun(), Refusal("no_route", "None.")], ids=repr)
def test_work_that_is_cut_off_lets_go_of_what_it_had_read(api, url, error):
    held = []

    def work(transaction):
        held.append(weakref.ref(transaction))
        raise error

    with pytest.raises(type(error)):
        Store(url).reader.now("", work)
    assert held[0]() is None


def test_the_files_of_a_crashed_server_are_removed_after_a_day(tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "gettempdir", lambda: tmp_path)
    old, new = spool.new_folder(), spool.new_folder()
    for folder in old, new:
        spool.Spool(folder).write(b"x" * 2**20)
    os.utime(old, (0, 0))
    spool.remove_old_folders()
    assert list(tmp_path.iterdir()) == [new]
