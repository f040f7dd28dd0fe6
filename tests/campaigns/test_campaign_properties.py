"""Several parties playing at random, and what must hold all the way."""

import json
import re
from collections import Counter
from random import Random

import pytest

from hexmarch import budget, limits
from hexmarch.atlas.grid import DIRECTIONS
from tests.support.campaigns import TOWN, Campaign
from tests.support.games import SHIPPED, at_some_pace, equipped, fitted, in_turn, ruleset_for
from tests.support.maps import random_hex, random_map
from tests.support.parties import VEER_LEFT
from tests.support.rules import band
from tests.support.workers import without_workers

HEXES = [f"0{col}0{row}" for col in range(3, 7) for row in range(3, 7)]
SHEETS = [
    band({}, {}, {}, {}, rations=60, followers=3, pack_animals=2),
    band({}, {"speed": 30}, {}, rations=7, mount="light_horse", camp={"fuel": True, "cook": "bo"}),
    band({}, {}, rations=20, vehicle="cart"),
]
_IDS_AND_CLOCK = re.compile(r'"[0-9a-f]{16}"|"at":"[^"]*"|"player_token":"[^"]*"')


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with without_workers(tmp_path_factory.mktemp("api")) as client:
        yield client


def anonymous(value):
    return _IDS_AND_CLOCK.sub(
        "", value if isinstance(value, str) else json.dumps(value, separators=",:")
    )


def stock(campaign):
    """All the people, animals, vehicles and stores of the parties that have not ended."""
    held = Counter()
    for view in campaign.get()["sessions"]:
        for it in view["party"], *view["left_behind"]:
            held["people"] += len(it.get("members", ())) + it.get("followers", 0)
            held["animals"] += len(it["mounts"]) + it["pack_animals"]
            held["vehicles"] += it["vehicle"] is not None
            held["rations"] += it.get("rations", 0)
            held.update(it.get("supplies", {}))
    return held


class Play:
    def __init__(self, api, seed, tally):
        self.random, self.tally = Random(seed), tally
        map = random_map(self.random, "even_q", range(9)) | {"default_terrain": "meadow"}
        map["hexes"]["0505"] = TOWN
        self.ruleset = ruleset = ruleset_for(seed)
        world = fitted(
            ruleset, {"date": {"year": 1089, "month": 3, "day": 29}, "sight": seed // 2 % 2}
        )
        self.campaign = Campaign(api, map=map, ruleset=ruleset, seed=str(seed), **world)
        self.parties = [
            self.campaign.set_out(f"Party {n}", equipped(ruleset, SHEETS[n])) for n in range(3)
        ]
        self.copy, self.copies = None, []
        self.edits = {}
        """For each party, what each of its standing commands wrote to the map, and when."""
        self.clock = 0

    def random_order(self, party):
        random, view = self.random, party.view
        others = [it for it in self.parties if it is not party]
        near = [it for it in others if it.view["position"] == view["position"]] or others
        move = at_some_pace(
            random, self.ruleset, "move", {"direction": random.choice(DIRECTIONS["even_q"])}
        )
        halves = {"members": [random.choice(view["party"]["members"])["id"]]}
        halves |= random.choice([{}, {"vehicle": True}, {"followers": 1, "pack_animals": 1}])
        return random.choice(
            [("POST", "move", move), ("POST", "move", move | {"entered_rolls": VEER_LEFT})]
            + [("POST", "undo", {})] * 5
            + [("POST", "split", halves), ("POST", "merge", {"session": random.choice(near)})] * 2
            + [("POST", "end-day", {"stop_for": []}), ("POST", "share", {}), ("POST", "search", {})]
            + [("POST", "look", {})]
            + [
                (
                    "PUT",
                    f"hexes/{random.choice(HEXES[:6])}",
                    random_hex(random) | {"terrain": "hills", "notes": str(self.clock)},
                )
            ]
            * 2
            + [("POST", "adjust", {"reason": "Home", "position": "0505", "lost": False})]
            + [
                (
                    "POST",
                    "adjust",
                    {
                        "reason": "Sky",
                        **random.choice([{"season": "summer"}, {"weather": {"wet": True}}]),
                    },
                )
            ]
        )

    def send(self, campaign, parties, place, order):
        method, path, body = order
        if path == "merge":
            body = {"session": parties[self.parties.index(body["session"])].id}
        party = parties[place]
        reply = party.api.request(method, f"{party.url}/{path}", json=body, headers=party.referee)
        assert reply.status_code < 500, reply.text
        if reply.status_code == 201:
            parties.append(campaign.party_of(reply.json()))
        return reply

    def step(self):
        self.clock += 1
        living = [n for n, it in enumerate(self.parties) if not it.view["ended"]]
        party = self.parties[place := self.random.choice(living)]
        order = _, path, _ = self.random_order(party)
        held, seen = stock(self.campaign), [self.seen_by(it) for it in self.parties]
        if self.copy:
            again = self.send(self.copy, self.copies, place, order)
        reply = self.send(self.campaign, self.parties, place, order)
        if self.copy:
            assert anonymous(again.text) == anonymous(reply.text)
            self.tally["played on in a copy"] += 1
        outcome = reply.json().get("code", "done")
        self.tally[path.partition("/")[0], outcome] += 1

        self.tally[self.ruleset] += path in ("split", "merge") and outcome == "done"
        was_joint = path == "undo" and re.search("back the (split|merg)", reply.text)
        self.tally["a split or merge undone"] += bool(was_joint)
        if path in ("split", "merge") or was_joint or outcome != "done":
            assert stock(self.campaign) == held
        changed = [
            it for it, old in zip(self.parties, seen, strict=False) if self.seen_by(it) != old
        ]
        if outcome != "done":
            assert not changed
            return
        assert len([it for it in changed if it is not party]) <= (
            path == "merge" or bool(was_joint)
        )
        standing = self.edits.setdefault(place, [])
        if path == "undo":
            standing.pop()
        else:
            standing.append((self.clock, path) if path.startswith("hexes/") else None)
        self.no_work_is_lost()

    def seen_by(self, party):
        """All that its players can read, but what the referee sets for the whole campaign."""
        view = party.player_view | dict.fromkeys(["season", "weather", "date"])
        return view, party.chart

    def no_work_is_lost(self):
        """Each hex is as the last edit that stands left it, and what was copied is still there."""
        edits = sorted(it for standing in self.edits.values() for it in standing if it)
        for path, clock in {path: clock for clock, path in edits}.items():
            assert self.parties[0].get(f"/{path}")["notes"] == str(clock)
        common = self.campaign.common
        for party in self.parties:
            if not party.view["ended"]:
                copied = {id for id, seen in party.chart["hexes"].items() if seen.get("copied")}
                assert copied <= common.keys()
        views = self.campaign.get()["sessions"]
        skies = {(it["day"], json.dumps(it["weather"])) for it in views if it["weather"]}
        assert len(skies) == len(dict(skies))

    def export_and_import(self):
        self.copy = self.campaign.copy()
        self.copies = self.copy.imported
        assert self.copy.get("/export") == self.campaign.get("/export")
        for path in "", "/player/map", "/events":
            assert anonymous(self.copy.get(path)) == anonymous(self.campaign.get(path))
        # The copy's explored hexes are worked out afresh; the original's were kept step by step.
        assert self.copy.picture() == self.campaign.picture()


def test_parties_that_move_split_merge_share_edit_and_undo_keep_every_invariant(api):
    tally = Counter()
    for seed in range(len(in_turn())):
        play = Play(api, seed, tally)
        for step in range(60):
            if step in (25, 45):
                play.export_and_import()
            play.step()
    done = [(name, "done") for name in ("move", "split", "merge", "share", "hexes", "undo")]
    tried = [*done, ("undo", "built_on"), "a split or merge undone", "played on in a copy"]
    assert min(tally[it] for it in tried) >= 5, tally
    assert all(tally[it] for it in SHIPPED), tally


def test_commands_that_are_too_long_for_the_writer_play_the_same_in_a_worker(api, monkeypatch):
    def last_export():
        play = Play(api, 3, Counter())
        for _ in range(40):
            play.step()
        return anonymous(play.campaign.get("/export"))

    on_the_writer = last_export()
    monkeypatch.setattr(limits, "QUICK_BYTES", 0)
    monkeypatch.setattr("hexmarch.store.sessions.changes.check_reply_size", budget.check_parse_size)
    assert last_export() == on_the_writer
