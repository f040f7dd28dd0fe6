"""Each game on a real server, with everything else that a table does."""

from tests.support.campaigns import Campaign, merge, split
from tests.support.games import RULEBOOK, SHIPPED, equipped, every_ruleset
from tests.support.parties import events
from tests.support.rules import band, land, one_row

VEER = {"lost": [1, 1], "lost_consequence": [2, 3, 3], "lost_direction": [1]}


def standing(party):
    counters = dict.fromkeys(["revision", "last_event"])
    return party.view | counters, party.player_view | counters, party.chart


@every_ruleset
def test_a_party_gets_lost_pauses_splits_merges_and_changes_game(server, ruleset):
    rules, sheet = RULEBOOK.resolve(ruleset), equipped(ruleset, band({}, {}, {}, rations=30))
    campaign = Campaign(server.api, ruleset=ruleset, map=land(), tables=[one_row("Orcs")])
    party = campaign.set_out(party=sheet, players_may_order=True)
    history = [standing(party)]

    def done(report):
        history.append(standing(party))
        return report

    done(party.do("move", VEER, direction="n"))
    assert party.view["lost"] == bool(rules.lost)
    assert party.player_view["position"] == "0504"
    done(party.do("encounter", force=True))
    assert party.order("search").json()["code"] == "waiting_for_referee"
    done(party.do("resume", False))
    assert done(party.order("search")).status_code == 200
    assert "Orcs" not in str(party.get("/player/events", as_player=True))

    scouts = done(split(party, "Cy"))
    scouts.do("end-day", stop_for=[])
    done(party.do("end-day", stop_for=[]))
    scouts.do("start-day")
    other = next(id for id in SHIPPED[::-1] if RULEBOOK.resolve(id).unit != rules.unit)
    refused = party.api.put(f"{party.url}/ruleset", json={"ruleset": other}, headers=party.referee)
    assert (refused.json()["code"], "Cy's party" in refused.json()["referee_detail"]) == (
        "day_already_started",
        True,
    )
    done(merge(party, scouts))
    assert party.view["party"]["supplies"] == {"water": 9}
    done(party.do("end-day", stop_for=[]))

    done(party.do("ruleset", method="PUT", ruleset=other))
    report = done(party.do("travel", False, goal="0909", stop_for=[], max_days=1))
    assert RULEBOOK.resolve(other).unit.many in events(report, "day_started")[0]["summary"]
    assert campaign.copy().get("/export") == campaign.get("/export")

    history.pop()
    for _ in range(5):
        party.do("undo")
        assert standing(party) == history.pop()
