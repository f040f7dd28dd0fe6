"""By their own orders, players learn nothing of their being lost, or of any other party."""

import re
from collections import Counter
from random import Random

import pytest

from hexmarch.atlas.grid import DIRECTIONS, neighbours
from tests.support.campaigns import MARCHES, Campaign
from tests.support.games import CAN_GET_LOST, at_some_pace, ruleset_for
from tests.support.parties import walkers
from tests.support.rules import house, land
from tests.support.workers import without_workers

READS = "/player", "/player/map", "/player/options", "/player/events", "/player/route?goal=5050"
_IDS_AND_CLOCK = re.compile(r'"[0-9a-f]{16}"|"at":"[^"]*"')


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with without_workers(tmp_path_factory.mktemp("api")) as client:
        yield client


def told(reply):
    assert reply.status_code < 500
    return reply.status_code, reply.headers.get("etag"), _IDS_AND_CLOCK.sub("", reply.text)


def all_that_is_seen(campaign, party, pictures=False):
    paths = [party.url + path for path in READS] + [f"{campaign.url}/player/map"]
    paths += [f"{it.url}/player/map.svg" for it in (party, campaign)] * pictures
    return [told(party.api.get(path, headers=party.player)) for path in paths]


def random_order(random, chart):
    here, face = chart["position"], random.randrange(6)
    path = [here]
    for _ in range(3):
        path.append(neighbours("even_q", path[-1])[face])
    return random.choice(
        [("move", {"direction": DIRECTIONS["even_q"][face]}), ("move", {"path": path})] * 3
        + [("travel", {"goal": random.choice([*chart["hexes"], "0101"]), "max_days": 2})] * 2
        + [("end-day", {}), ("end-day", {}), ("search", {}), ("forage", {"activity": "fish"})]
        + [("forced-march", {}), ("notes", {"hex": here, "note": "Geese"})]
        + [("move", {"to": "0101"}), ("move", {"direction": "n", "take_up": ["cart"]})]
    )


def straying(base, x, row):
    """Every lost check fails with this consequence, or with an `x` of 0 none does."""
    lost = {"method": "consequences", "consequences": {"dice": "1d2", "rows": {"1-2": row}}}
    lost |= {"bearings_at_mapped_hex": False, "modifiers": {"poor_visibility": 0}}
    return house(base, terrains={"meadow": {"lost": {"x": x, "sides": 6}}}, lost=lost)


def test_a_lost_party_and_its_twin_on_course_get_the_same_for_their_own_orders(api):
    tally = Counter()
    for seed in range(16):
        random, twins, base = Random(seed), [], ruleset_for(seed, CAN_GET_LOST)
        row = random.choice([{"kind": "circles"}, {"kind": "veer", "side": "left", "degrees": 90}])
        for x in 6, 0:
            ruleset = straying(base, x, row)
            campaign = Campaign(api, map=land(), ruleset=ruleset, seed=str(seed))
            party = campaign.set_out(
                party=walkers(rations=3, supplies={"water": 3}),
                start="5050",
                players_may_order=True,
            )
            twins.append((campaign, party))
        (_, lost), (_, sure) = twins
        for _ in range(20):
            order, body = random_order(random, lost.chart)
            body = at_some_pace(random, base, order, body)
            replies = [party.order(order, **body) for _, party in twins]
            assert told(replies[0]) == told(replies[1]), (seed, order, body)
            assert all_that_is_seen(*twins[0]) == all_that_is_seen(*twins[1])
            view = lost.view
            if view["position"] != view["believed_position"]:
                tally[order if replies[0].is_success else "refused"] += 1
                tally[base] += 1
            if view["waiting_for_referee"] and random.random() < 0.7:
                for party in lost, sure:
                    party.do("resume", False)
        assert all_that_is_seen(*twins[0], True) == all_that_is_seen(*twins[1], True)
        assert not sure.view["lost"]
    assert min(tally[it] for it in ("move", "travel", "end-day", "refused", *CAN_GET_LOST)) >= 5, (
        tally
    )


def test_a_party_is_told_the_same_whatever_another_does_in_the_wilds(api):
    """Beside its twin, a second party stays in camp. Beside it, one wanders across its path."""
    met = 0
    for seed in range(6):
        random, twins = Random(seed), []
        wilds = MARCHES | {"hexes": MARCHES["hexes"] | {"0505": {"terrain": "meadow"}}}
        for _ in range(2):
            campaign = Campaign(api, map=wilds, seed=str(seed))
            twins.append((campaign, campaign.set_out(players_may_order=True)))
            other = campaign.set_out("The Others")
        for _ in range(15):
            other.send("move", False, to=random.choice(["0504", "0505", "0506"]))
            other.send(random.choice(["search", "end-day"]), False)
            order, body = random_order(random, twins[0][1].chart)
            replies = [party.order(order, **body) for _, party in twins]
            assert told(replies[0]) == told(replies[1])
            for _, party in twins:
                party.do("resume", False)
        assert all_that_is_seen(*twins[0], True) == all_that_is_seen(*twins[1], True)
        met += str(twins[1][0].get("/events")).count("parties_met")
    assert met >= 6
