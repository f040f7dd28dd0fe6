"""Sentences that must be true of what happened, and fit to read to a table."""

from tests.support.campaigns import Campaign, merge, split
from tests.support.core import Game
from tests.support.parties import CIRCLES, Expedition, walkers
from tests.support.rules import DH, band, land


def heard(report, side="player"):
    return report[side]["summary"]


def test_a_party_that_walks_in_circles_is_not_said_to_get_nowhere_before_the_day_is_out():
    told = heard(Game().do("move", CIRCLES, direction="n"), "referee")
    assert "Without knowing it, the party starts to walk in circles. It circles in 0505" in told


def test_a_rest_that_clears_exhaustion_does_not_close_by_telling_of_it():
    game = Game()
    game.do("adjust", reason="A hard week", exhaustion=1)
    assert "exhaustion" not in heard(game.do("rest", days=3))


def test_those_who_sleep_badly_are_named():
    game = Game(party=band({}, {}, {}, camp={"fuel": True}))
    told = heard(game.do("rest", {"sleep": [6, 1, 6] + [6] * 3}, days=2))
    assert "Bo sleeps badly on 1 of the 2 nights." in told
    game = Game(party=band({}, {}, {}, camp={"fuel": True}))
    assert "Ada and Cy sleep badly" in heard(game.do("end-day", {"sleep": [1, 6, 1]}))


def test_nothing_crosses_the_path_of_a_resting_party_and_a_sleeping_camp_comes_up_on_nobody():
    dice = {"encounter": [1, 1], "surprise_party": [6, 6], "surprise_foes": [1, 1]}
    report = Game().do("rest", dice, stop_for=[])
    assert "During the day, something disturbs the party." in heard(report)
    assert "The party sees without being seen" in heard(report, "referee")


def test_a_camp_is_not_made_by_a_fire_that_will_not_light():
    game = Game(party=walkers(camp={"fuel": True}))
    game.do("start-day", weather={"wet": True})
    game.move("n")
    assert "makes camp but cannot light a fire" in heard(game.do("end-day", {"fire": [6]}))


def test_a_supper_that_leaves_some_hungry_is_not_a_good_one():
    game = Game(party=band({}, {}, rations=1, camp={"fuel": True, "cook": "ada"}))
    told = heard(game.do("end-day", {"cooking": [6]}))
    assert "with what food there is well cooked; there is not enough for Bo to eat" in told


def test_a_month_with_no_name_is_read_by_its_number():
    game = Game(ruleset=DH, date={"year": 3, "month": 12, "day": 12})
    assert "day 12 of month 12, in the year 3" in heard(game.do("start-day"))


def test_a_party_that_is_short_of_the_next_hex_turns_back_to_its_beds():
    town = {"terrain": "farmland", "settlement": True}
    game = Game(map=land("swamp", {"0505": town}), party=walkers(10))
    game.move("n")
    assert heard(game.do("end-day")).startswith("The party turns back to find beds for the night")


def test_parties_keep_their_names_and_two_of_one_name_are_not_both_named(api):
    campaign = Campaign(api)
    assert heard(merge(campaign.set_out(), campaign.set_out())).startswith("The two parties pool")
    scouts = split(campaign.set_out(party=band({}, {})), "bo", name="A Few Good Gnomes")
    assert "as A Few Good Gnomes." in scouts.get("/events")["events"][0]["summary"]


def test_players_are_told_that_they_may_give_orders(api):
    report = Expedition(api).do("adjust", reason="Their turn", players_may_order=True)
    assert heard(report) == "The players may now give orders."


def test_a_timers_name_may_be_a_sentence():
    game = Game()
    game.do("timers", name="The assassin strikes", days=1)
    assert heard(game.do("end-day"), "referee").endswith("Time is up: The assassin strikes.")
