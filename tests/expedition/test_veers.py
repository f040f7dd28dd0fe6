"""A failed lost check turns every step that it can, on mixed ground too, and gives no tell."""

import pytest

from tests.support.core import Game
from tests.support.parties import CIRCLES, VEER_LEFT, Expedition, events, walkers
from tests.support.rules import DH, ENCOUNTER, MISHAP, RIGHT_45, after, failing, land

# From 0505, north is 0504, a veer to the left leads to 0404, and one to the right to 0604.
SWAMP_TO_THE_LEFT = land(hexes={"0404": "swamp"})
SAFE = {"lost": {"x": 0, "sides": 6}, "encounter": {"x": 0, "sides": 6}}


def begun_toward_the_swamp(**session):
    game = Game(map=SWAMP_TO_THE_LEFT, party=walkers(15), **session)
    report = game.do("move", VEER_LEFT, direction="n")
    assert [(it["toward"], it["owed"]) for it in events(report, "advanced")] == [("0404", 1)]
    assert [(it["toward"], it["owed"]) for it in events(report, "advanced", "player")] == [
        ("0504", 1)
    ]
    game.do("end-day")
    return game


def test_a_step_that_cannot_be_finished_today_is_begun_toward_the_true_hex_at_its_cost():
    assert begun_toward_the_swamp().view["progress"] == {"toward": "0404", "paid": 3}


def test_circles_never_move_the_party_on_whatever_the_hex_ahead_costs():
    game = Game(map=land(hexes={"0504": "swamp"}), party=walkers(15))
    view = game.move("n", CIRCLES)
    assert (view["position"], view["believed_position"]) == ("0505", "0504")


@pytest.mark.parametrize("dice", [{}, failing(RIGHT_45), CIRCLES], ids=["pass", "veer", "circles"])
def test_a_part_paid_step_ends_where_it_was_heading_if_its_cost_would_change(dice):
    game = begun_toward_the_swamp()
    assert game.get("/options")["moves"][0]["true_hex"] == "0404"
    report = game.do("move", dice, direction="n")
    assert (after(report)["position"], after(report)["believed_position"]) == ("0404", "0504")
    assert events(report, "entered", "player")[0]["cost"] == 1
    then = " Today's straying starts with the next step." if dice else ""
    assert events(report, "course_held")[0]["summary"] == (
        f"The party keeps to the step that it had begun, which ends at 0404.{then}"
    )


def test_the_days_veer_applies_from_the_step_after_a_part_paid_one():
    game = Game(map=SWAMP_TO_THE_LEFT, party=walkers(25))
    game.do("move", path=["0506", "0505", "0504"])
    game.do("end-day")
    assert game.move("n", VEER_LEFT)["position"] == "0504"
    assert game.move("n")["position"] == "0403"


def test_a_lost_party_that_would_leave_the_map_for_a_hex_on_its_own_goes_in_circles(api):
    hexes = dict.fromkeys(["0505", "0504", "0503", "0404"], "meadow")
    party = Expedition(api, map=land(None, hexes), players_may_order=True)
    party.do("reveal", hex="0503")
    party.move("n", VEER_LEFT)
    ordered = party.order("move", direction="n")
    assert (ordered.status_code, ordered.json()["session"]["position"]) == (200, "0503")
    assert party.view["position"] == "0404"
    assert "course_held" not in str(party.get("/events"))
    assert party.order("move", direction="n").json()["code"] == "waiting_for_referee"


def test_the_players_journey_plans_again_when_the_party_has_its_bearings(api):
    party = Expedition(api, players_may_order=True, seed="a")
    for id in "0504", "0503", "0502", "0501":
        party.do("reveal", hex=id)
    party.move("n", VEER_LEFT)
    party.do("end-day")
    party.do("ruleset", method="PUT", ruleset={"patch": {"classes": {"light": SAFE}}})
    report = party.order("travel", goal="0501").json()
    assert [it["type"] for it in report["events"]].count("bearings_regained") == 1
    assert (report["arrived"], party.view["position"]) == (True, "0501")


@pytest.mark.parametrize("consequence", [ENCOUNTER, MISHAP], ids=["encounter", "mishap"])
@pytest.mark.parametrize(("ruleset", "steps"), [("dolmenwood", 2), (DH, None)])
def test_trouble_from_a_lost_check_comes_when_a_party_on_course_could_meet_some(
    consequence, ruleset, steps
):
    """DW checks at half of the day. On a plain, DH's next check is in the evening."""
    lost, twin = (Game(ruleset=ruleset) for _ in range(2))
    for number in range(1, 5):
        told = lost.do("move", failing(consequence), direction="n")["player"]
        hit = {"encounter": [1]} if number == steps else None
        assert told == twin.do("move", hit, direction="n")["player"]
    hit = None if steps else {"encounter": [1]}
    assert lost.do("end-day")["player"] == twin.do("end-day", hit)["player"]
    assert lost.state.truth.encounters == 1


@pytest.mark.parametrize("position", ["0909", "0504"])
def test_a_lost_party_that_is_put_somewhere_with_its_bearings_maps_only_that_hex(position):
    game = Game()
    game.move("n", VEER_LEFT)
    report = game.do("adjust", reason="A fairy road", position=position, lost=False)
    assert [it["hex"] for it in events(report, "bearings_regained", "player")] == [position]
    assert (set(game.chart["hexes"]), game.chart["trail"]) == (
        {"0505", position},
        ["0505", position],
    )
    assert "0404" not in str(report["player"])


def test_a_mishap_waits_for_the_march_and_a_night_in_a_settlement_escapes_it():
    wilds = Game(ruleset=DH)
    wilds.move("n", failing(MISHAP))
    wilds.do("end-day", {"encounter": [6] * 6})
    assert not events(wilds.do("rest", days=2), "mishap_suffered")
    town = Game(map=land(hexes={"0504": {"terrain": "meadow", "settlement": True}}))
    town.move("n", failing(MISHAP))
    town.do("end-day")
    assert not events(town.do("move", path=["0503", "0502", "0501"]), "mishap_suffered")
