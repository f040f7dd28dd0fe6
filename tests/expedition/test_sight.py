"""Seeing the country: sight, and climbing for a view."""

import pytest

from hexmarch import limits
from hexmarch.atlas.grid import DIRECTIONS, bearing, distance, neighbours, within
from tests.support.core import Game
from tests.support.parties import CIRCLES, VEER_LEFT, events, walkers
from tests.support.rules import SLOW, after, failing, house, land, left, northward, purposes

TOWN = {
    "terrain": "farmland",
    "name": "Oxcombe",
    "settlement": True,
    "description": "Smoke and thatch.",
    "features": [{"name": "Inn"}],
}
NEEDLE = {"terrain": "hills", "name": "The Needle", "landmark": True}


def round_about(middle, radius):
    return set(within("even_q", middle, radius))


def seen(game):
    return {id for id, it in game.chart["hexes"].items() if not it["visited"]}


def drawn(game, id):
    return {name: value for name, value in game.chart["hexes"][id].items() if value}


@pytest.mark.parametrize("layout", DIRECTIONS)
def test_a_range_has_each_hex_once_and_neighbours_bear_as_they_are_stepped_to(layout):
    ids = within(layout, "0101", 4)
    assert len(set(ids)) == len(ids) == 61
    assert [distance(layout, "0101", id) for id in ids] == sorted(
        [0, *[n for n in range(1, 5) for _ in range(6 * n)]]
    )
    assert [bearing(layout, "0101", id) for id in neighbours(layout, "0101")] == [
        *DIRECTIONS[layout]
    ]


def test_sight_is_off_unless_asked_for():
    game = Game()
    assert (game.move()["sight"], game.player_view["sight"], seen(game)) == (0, 0, set())


def test_the_party_maps_what_is_in_range_on_setting_out_and_on_entering_a_hex():
    game = Game(sight=2)
    assert game.chart["hexes"].keys() == round_about("0505", 2)
    game.move()
    assert seen(game) == (round_about("0505", 2) | round_about("0504", 2)) - {"0505", "0504"}


def test_the_referee_can_change_the_sight_in_play():
    game = Game()
    assert after(game.do("adjust", reason="A spyglass", sight=1))["sight"] == 1
    game.move()
    assert seen(game) == round_about("0504", 1) - {"0505", "0504"}
    game.do("adjust", reason="It breaks", sight=0)
    game.move()
    assert "0502" not in game.chart["hexes"]


def test_sight_shows_terrain_and_settlements_but_no_name_feature_route_or_description():
    game = Game(sight=1, map=land(hexes={"0503": TOWN}, routes=[northward()]))
    report = game.do("move", direction="n")
    assert drawn(game, "0503") == {"terrain": "farmland", "settlement": True}
    assert report["player"]["summary"].endswith(
        "It sights a settlement to the north (0503). That leaves 6 travel points."
    )


def test_a_place_is_announced_only_when_it_comes_into_sight():
    game = Game(sight=2, map=land(hexes={"0602": NEEDLE}))
    told = [events(game.do("move", direction="n"), "sighted", "player") for _ in range(3)]
    assert list(map(len, told)) == [1, 0, 0]


@pytest.mark.parametrize("dim", [{"poor_visibility": True}, {"darkness": True}, {}])
def test_nothing_is_seen_in_poor_visibility_or_darkness(dim):
    game = Game(sight=1)
    before = game.chart["hexes"].keys()
    game.do("start-day", weather={"poor_visibility": not dim})
    game.move(**dim)
    report = game.do("look", **dim)
    assert game.chart["hexes"].keys() == before
    assert report["player"]["summary"] == "The party climbs for a view, but can make nothing out."


def test_it_stays_dark_after_a_step_in_the_dark_and_in_a_paused_night():
    game = Game()
    assert not game.get("/options")["look_in_vain"]
    game.move(darkness=True)
    assert game.get("/options")["look_in_vain"]
    assert not events(game.do("look"), "sighted")
    assert events(game.do("look", darkness=False), "sighted")
    game.do("end-day", {"encounter": [1]})
    game.do("adjust", reason="Carried off", position="2020", sight=1)
    assert "2019" not in game.chart["hexes"]


def test_nothing_is_seen_beyond_the_map_or_drawn_without_mapping_supplies():
    game = Game(sight=2, map={"hexes": {"0505": TOWN, "0504": NEEDLE, "0506": {}}})
    assert seen(game) == {"0504"}
    game = Game(sight=1, party=walkers(mapping_supplies=False), map=land(hexes={"0503": TOWN}))
    assert events(game.do("move", direction="n"), "sighted", "player")
    assert game.chart["hexes"] == {}


def test_sight_never_redraws_a_walked_hex_nor_rubs_out_what_was_revealed():
    game = Game(sight=1, map=land(hexes={"0503": TOWN}))
    game.do("reveal", hex="0503")
    game.do("hexes/0505", False, "PATCH", terrain="bog")
    game.move()
    assert drawn(game, "0505")["terrain"] == "meadow"
    assert (drawn(game, "0503")["name"], drawn(game, "0503")["features"]) == ("Oxcombe", ["Inn"])


def test_a_hex_that_was_only_seen_is_no_guidance_and_restores_no_bearings():
    game = Game(sight=1)
    report = game.do("move", VEER_LEFT, direction="n", guided_by="own_map")
    assert (after(report)["position"], after(report)["lost"]) == ("0404", True)


@pytest.mark.parametrize(
    ("terrain", "sight", "reach", "cost"),
    [("meadow", 0, 1, 2), ("forest", 1, 2, 3), ("mountains", 0, 2, 4), ("mountains", 2, 4, 4)],
)
def test_a_look_costs_a_search_and_sees_one_further_or_two_from_mountains(
    terrain, sight, reach, cost
):
    game = Game(sight=sight, map=land(terrain))
    assert game.get("/options")["look_cost"] == cost
    assert left(after(game.do("look"))) == 8 - cost
    assert game.chart["hexes"].keys() == round_about("0505", reach)


def test_house_rules_can_change_how_far_a_look_sees():
    game = Game(ruleset=house(look={"further_from": {"hills": 3}}), map=land("hills"))
    game.do("look")
    assert game.chart["hexes"].keys() == round_about("0505", 3)


def test_a_look_sees_landmarks_three_hexes_off_and_nothing_else_of_them():
    hexes = {"0502": NEEDLE | {"settlement": True}, "0509": NEEDLE, "0507": TOWN}
    game = Game(map=land(hexes=hexes))
    report = game.do("look")
    assert seen(game) == round_about("0505", 1) - {"0505"} | {"0502"}
    assert drawn(game, "0502") == {"landmark": True}
    assert report["player"]["summary"].endswith(
        "It looks out over meadow, and sights a landmark 3 hexes to the north (0502)."
    )


def test_a_climb_that_dusk_cuts_short_is_finished_next_day_apart_from_any_search():
    game = Game(map=land("mountains"), party=walkers(15))
    view = after(game.do("look"))
    assert (view["look_paid"], view["search_paid"], seen(game)) == (3, 0, set())
    game.do("end-day")
    assert [game.get("/options")[it] for it in ("look_cost", "search_cost")] == [1, 4]
    view = after(game.do("look"))
    assert (view["look_paid"], left(view), len(seen(game))) == (0, 2, 18)


def test_a_climb_part_paid_while_slowed_is_halved_overnight():
    game = Game(map=land("forest"), party=walkers(50))
    game.move("n", failing(SLOW))
    assert after(game.do("look"))["look_paid"] == 4
    assert after(game.do("end-day"))["look_paid"] == 2


def test_a_look_is_a_vantage_point_for_the_next_lost_check_from_that_hex_alone():
    def chance(game):
        return events(game.do("move", direction="n"), "lost_checked")[0]["chance"]["x"]

    game = Game(map=land("forest"), party=walkers(50))
    game.do("look")
    game.do("end-day")
    assert chance(game) == 1
    game.do("look")
    game.move()
    game.do("end-day")
    assert chance(game) == 2


def test_a_vantage_point_counts_once_though_the_party_has_not_left_the_hex():
    game = Game(map=land("forest"), party=walkers(20))
    game.do("look")
    first = game.do("move", direction="n")
    game.do("end-day")
    second = game.do("move", direction="n")
    assert [events(it, "lost_checked")[0]["chance"]["x"] for it in (first, second)] == [1, 2]


def test_a_look_rolls_no_lost_check():
    assert "lost" not in purposes(Game().do("look"))


def test_a_lost_party_draws_what_it_truly_sees_round_where_it_believes_it_is():
    game = Game(sight=1, map=land(hexes={"0403": "bog", "0303": TOWN}))
    report = game.do("move", VEER_LEFT, direction="n")
    assert (after(report)["position"], drawn(game, "0503")) == ("0404", {"terrain": "bog"})
    assert "0303" not in game.chart["hexes"]
    game.do("adjust", reason="The sun comes out", lost=False)
    assert game.chart["hexes"].keys() == round_about("0505", 1) | round_about("0404", 1)
    assert (drawn(game, "0403"), drawn(game, "0504")) == ({"terrain": "bog"}, {"terrain": "meadow"})


def test_a_place_that_a_lost_party_sights_is_named_truly_to_the_referee_alone():
    game = Game(sight=1, map=land(hexes={"0403": TOWN}))
    report = game.do("move", VEER_LEFT, direction="n")
    places = [events(report, "sighted", side)[0]["places"][0] for side in ("referee", "player")]
    assert [(it["hex"], it["direction"]) for it in places] == [("0403", "n"), ("0503", "n")]


def test_a_place_first_seen_while_lost_restores_no_bearings_however_often():
    game = Game(sight=1, map=land(hexes={"0403": NEEDLE}))
    game.move("n", VEER_LEFT)
    assert after(game.do("look"))["lost"]


@pytest.mark.parametrize("hexes", [{"0505": TOWN}, {"0405": NEEDLE}], ids=["walked", "seen"])
def test_to_see_a_place_that_was_mapped_before_straying_restores_bearings(hexes):
    game = Game(sight=1, map=land(hexes=hexes))
    report = game.do("move", VEER_LEFT, direction="n")
    assert events(report, "bearings_regained", "player")
    assert (after(report)["lost"], after(report)["consequence"]) == (False, None)
    assert game.chart["hexes"].keys() == round_about("0505", 1) | round_about("0404", 1)


def test_a_look_restores_bearings_by_a_far_landmark_unless_house_rules_say_no():
    def is_lost_after_a_look(ruleset):
        game = Game(ruleset=ruleset, map=land(hexes={"0505": NEEDLE}))
        game.move("n", VEER_LEFT)
        game.move("n")
        return after(game.do("look"))["lost"]

    assert not is_lost_after_a_look("dolmenwood")
    assert is_lost_after_a_look(house(lost={"bearings_at_landmark": False}))


def test_a_party_in_circles_is_not_shown_its_own_hexs_description_again():
    game = Game(sight=1, map=land(hexes={"0505": {"terrain": "meadow", "description": "Poppies."}}))
    report = game.do("move", CIRCLES, direction="n")
    assert "Poppies" not in str([report["player"], game.chart["hexes"]["0504"]])


def test_a_lost_party_that_is_put_elsewhere_keeps_only_what_it_had_mapped_before():
    game = Game(sight=1, map=land(hexes={"0404": {"terrain": "meadow", "name": "Lea"}}))
    before = game.chart["hexes"]
    game.move("n", VEER_LEFT)
    game.do("adjust", reason="A fairy road", position="2020", lost=False)
    assert game.chart["hexes"].keys() == before.keys() | round_about("2020", 1)
    assert game.chart["hexes"].items() >= before.items()


def test_undo_takes_back_a_look_and_its_vantage():
    game = Game(map=land("forest"))
    before = game.chart
    game.do("look")
    assert "the climb for a view" in game.do("undo")["player"]["summary"]
    assert game.chart == before
    assert events(game.do("move", direction="n"), "lost_checked")[0]["chance"]["x"] == 2


def test_a_sight_past_the_limit_is_refused():
    game = Game(sight=limits.SIGHT)
    assert game.refusal("adjust", reason="Eagles", sight=limits.SIGHT + 1).faults[0][0] == "/sight"
