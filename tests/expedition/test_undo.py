"""Undo, and how a session's dice behave."""

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import DH, LEFT_45, after, both, failing, land, northward, one_row


def everything(party):
    counters = {"revision": 0, "last_event": 0}
    pages = [party.get(page) for page in ("/map", "/tables", "/ruleset", "/options")]
    return party.view | counters, party.player_view | counters, party.chart, pages


@both
def test_undo_goes_back_step_by_step_through_every_kind_of_command(ruleset):
    cave = {"terrain": "meadow", "features": [{"name": "Cave", "hidden": True}]}
    map = land(hexes={"0404": cave})
    party = Game(ruleset=ruleset, party=walkers(rations=9), map=map)
    commands = [
        ("move", {"dice": failing(LEFT_45), "direction": "n"}),
        ("search", {}),
        ("forced-march", {}),
        ("forage", {"dice": {"forage": [6]}}),
        ("timers", {"name": "Light", "days": 2, "public": True}),
        ("end-day", {}),
        ("move", {"direction": "n"}),
        ("reveal", {"hex": "0909", "note": "Geese"}),
        ("party", {"method": "PATCH", "followers": 2}),
        ("hexes/0101", {"method": "PUT", "terrain": "bog"}),
        ("routes/new", {"method": "PUT", **northward()}),
        ("tables", {"method": "PUT", "tables": [one_row("Owls")]}),
        ("schedule", {"dice": {"encounter": [1]}, "days": 1}),
        ("adjust", {"reason": "A gate", "position": "0707"}),
        ("rest", {"days": 2}),
        ("ruleset", {"method": "PUT", "ruleset": {"patch": {"points": {"speed_per_point": 4}}}}),
    ]
    history = []
    for command, order in commands:
        history.append(everything(party))
        party.do(command, **order)
        assert everything(party) != history[-1], command
    while history:
        revision = party.view["revision"]
        assert after(party.do("undo"))["revision"] == revision + 1
        assert everything(party) == history.pop()
    assert party.refused("undo") == "nothing_to_undo"


@both
def test_undo_cannot_fish_for_a_better_roll(ruleset):
    party = Game(ruleset=ruleset, map=land("forest"))
    first = party.do("rest", False, days=3)["referee"]["rolls"]
    party.do("undo")
    detour = party.do("forage", False)["referee"]["rolls"]
    again = detour + party.do("rest", False, days=3)["referee"]["rolls"]
    assert [roll for roll in again if not roll["purpose"].startswith("forage")] == first


def test_what_an_undone_search_found_is_hidden_again():
    cave = {"terrain": "meadow", "features": [{"name": "Cave", "hidden": True}]}
    party = Game(map=land(hexes={"0505": cave}))
    party.do("search")
    party.do("undo")
    assert events(party.do("search"), "searched")[0]["features"] == ["Cave"]


def test_sessions_roll_the_same_dice_only_if_they_share_a_seed():
    first, same, other = (
        Game(seed=seed).do("rest", False, days=5)["referee"]["rolls"] for seed in "aab"
    )
    assert first == same != other


def test_ask_mode_saves_nothing_until_every_roll_is_entered():
    party, entered = Game(ruleset=DH), {}
    for purpose, dice, faces in [
        ("weather", "2d6", [3, 4]),
        ("encounter", "1d10", [9]),
        ("lost", "1d10", [1]),
        ("lost_consequence", "3d6", LEFT_45),
    ]:
        order = {"direction": "n", "roll_mode": "ask", "entered_rolls": entered}
        needed = party.refusal("move", False, **order)
        assert (needed.code, needed.purpose, needed.dice) == ("roll_needed", purpose, dice)
        assert "lost" not in needed.detail
        entered[purpose] = faces
    report = party.do("move", False, **order | {"entered_rolls": entered | {"search": [2]}})
    assert (after(report)["position"], report["referee"]["unused_rolls"]) == (
        "0404",
        {"search": [2]},
    )


def test_an_impossible_face_changes_nothing():
    assert Game().refused("move", {"lost": [7]}, direction="n") == "invalid_input"
