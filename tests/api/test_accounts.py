"""What a screen needs to tell the truth later: the last commands, members' figures, dice."""

import pytest

from tests.support.parties import Expedition, bearer


@pytest.mark.parametrize("ruleset", ["dolmenwood", "fifth_edition", "watches"])
def test_the_last_commands_are_told_again_as_their_replies_told_them(api, ruleset):
    party = Expedition(api, ruleset=ruleset, seed="told", map={"default_terrain": "hills"})
    goal = {"goal": "0101", "stop_for": [], "max_days": 4}
    orders = [("search", {}), ("travel", goal), ("encounter", {"force": True}), ("end-day", {})]
    reports = [party.send(order, **body).json() for order, body in orders]
    party.do("undo")
    told = [
        {
            "first_event": it["referee"]["events"][0]["number"],
            "last_event": it["referee"]["events"][-1]["number"],
            "summary": it["referee"]["summary"],
            "player_summary": it["player"]["summary"],
        }
        for it in reports[:-1]
    ]
    assert party.get("/accounts?limit=20")["accounts"] == told
    assert party.get("/accounts")["accounts"] == told[-1:]
    assert party.get(f"/accounts?limit=20&after={told[0]['last_event']}")["accounts"] == told[1:]
    assert api.get(f"{party.url}/accounts", headers=party.player).status_code == 403


def figures(party, *names):
    return [tuple(it[name] for name in names) for it in party.get("/options")["members"]]


def test_load_and_hunger_are_in_a_member_s_speed_and_the_slowest_is_marked(api):
    members = [{"speed": 40}, {"speed": 40, "load": 700}, {"speed": 40, "days_unfed": 3}]
    party = Expedition(api, party={"members": members, "rations": 0})
    hungry = 40 + party.view["party"]["hunger"][0]["speed"]
    assert 20 < hungry < 40
    assert figures(party, "speed", "sets_pace") == [(40, False), (20, True), (hungry, False)]
    party.do("party", method="PATCH", mounted=True)
    assert figures(party, "sets_pace") == [(False,)] * 3


def test_exhaustion_slows_hinders_and_kills_in_the_fifth_edition(api):
    members = [{}, {"speed": 30, "exhaustion": 2}, {"speed": 30, "exhaustion": 6, "carried": True}]
    party = Expedition(api, ruleset="fifth_edition", party={"members": members})
    assert figures(party, "speed", "penalty", "dead", "sets_pace") == [
        (None, 0, False, False),
        (20, 4, False, True),
        (0, 12, True, False),
    ]


def test_the_list_of_tokens_says_which_one_asked(api):
    party = Expedition(api)
    whose = {"role": "referee", "name": "Ada"}
    token = api.post(f"{party.url}/tokens", json=whose, headers=party.referee).json()["token"]
    assert party.get("/tokens")["token_name"] is None
    assert api.get(f"{party.url}/tokens", headers=bearer(token)).json()["token_name"] == "Ada"


def test_real_dice_name_the_gatherer_and_the_row(api):
    members = [{"name": name, "speed": 40} for name in ("Ada", "Bo")]
    wolves = [{"name": "Woods", "rows": [{"text": "[[2d6]] wolves"}]}]
    party = Expedition(api, party={"members": members}, tables=wolves)

    def asked(command, rolls, **body):
        body |= {"roll_mode": "ask", "entered_rolls": rolls}
        return api.post(f"{party.url}/{command}", json=body, headers=party.referee).json()

    number = asked("roll", {"table": [1]}, table="Woods")["referee_detail"]
    assert number.endswith("Roll 2d6 for the number in “2d6 wolves” (Woods).")
    rolls, camp = {"weather": [3, 4], "encounter": [6]}, {"firewood": ["Ada", "Bo"]}
    assert asked("end-day", rolls, camp=camp)["subject"] == "Ada"
    assert asked("end-day", rolls | {"firewood": [3]}, camp=camp)["subject"] == "Bo"
