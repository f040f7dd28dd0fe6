"""Wood, fire, supper, song, watches and sleep."""

import pytest

from hexmarch.dice.purposes import RollNeeded
from tests.support.core import Game
from tests.support.parties import CIRCLES, events
from tests.support.rules import DH, after, band, both, each, house, land, one_row, purposes

SNUG = {"bedroll": True, "tent": True}
FOUR = [SNUG] * 4
WATCHES = ["ada", "bo", "cy", "di"]
TOWN = land(hexes={"0505": {"terrain": "meadow", "settlement": True}})
WOLVES = [one_row("Wolves")]
AT_NIGHT = {"encounter": [6, 1]}


def night(camp, dice=None, members=FOUR, wet=False, **session):
    party = Game(party=band(*members, **session.pop("sheet", {})), **session)
    party.do("start-day", weather={"wet": wet})
    return party.do("end-day", dice, camp=camp)


def evening(*arguments, **more):
    return events(night(*arguments, **more), "day_ended")[0]["camp"]


def sleepers(report, field="good_night"):
    return [member[field] for member in events(report, "slept")[0]["members"]]


def test_with_no_orders_a_night_has_no_procedure():
    report = Game(season="winter").do("end-day")
    assert purposes(report) == ["weather", "encounter", "encounter"]
    assert "camp" not in events(report, "day_ended")[0]
    assert (events(report, "slept"), each(after(report), "exhaustion")) == ([], [0])


@both
@pytest.mark.parametrize(("faces", "lit"), [([4, 4], True), ([4, 3], False)])
def test_each_gatherer_brings_1d6_hours_and_a_fire_takes_8(ruleset, faces, lit):
    fire = evening({"firewood": ["ada", "bo"]}, {"firewood": faces}, ruleset=ruleset)["fire"]
    assert fire == {"lit": lit, "wood_hours": sum(faces), "enough_fuel": lit}


@pytest.mark.parametrize(("stated", "hours"), [(None, 7), (-2, 5), (-4, 2), (0, 10)])
def test_a_wet_day_takes_1_from_each_unless_the_referee_states_otherwise(stated, hours):
    camp = {"firewood": ["ada", "bo", "cy"], "firewood_modifier": stated}
    assert evening(camp, {"firewood": [1, 3, 6]}, wet=True)["fire"]["wood_hours"] == hours


@pytest.mark.parametrize(
    ("wet", "face", "lit"), [(False, 6, True), (True, 4, True), (True, 5, False)]
)
def test_a_fire_lights_by_itself_or_on_4_in_6_after_a_wet_day(wet, face, lit):
    report = night({"fuel": True}, {"fire": [face]}, wet=wet)
    assert events(report, "day_ended")[0]["camp"]["fire"]["lit"] == lit
    assert ("fire" in purposes(report)) == wet


@pytest.mark.parametrize(("face", "result"), [(3, "passed"), (2, "failed"), (1, "fumbled")])
def test_cooking_is_a_wisdom_check_and_entertaining_a_charisma_check(face, result):
    camp = {"fuel": True, "cook": "ada", "entertainer": "bo"}
    members = [{"wisdom": 13, "charisma": 3}, {"wisdom": 3, "charisma": 13}]
    made = evening(camp, {"cooking": [face], "camaraderie": [face]}, members)
    assert (made["cooking"]["result"], made["entertaining"]["result"]) == (result, result)
    assert made["sleep_bonus"] == 2 * (result == "passed")


@pytest.mark.parametrize(
    ("fuel", "rations", "cooks"),
    [(True, 1, True), (True, None, True), (True, 0, False), (False, 9, False)],
)
def test_cooking_needs_the_fire_and_food_but_a_song_does_not(fuel, rations, cooks):
    made = evening({"fuel": fuel, "cook": "ada", "entertainer": "ada"}, sheet={"rations": rations})
    assert (made["cooking"] is not None, made["entertaining"] is not None) == (cooks, True)


def test_a_natural_1_calls_for_a_save_against_doom_even_in_a_long_rest():
    party = Game(party=band(SNUG, camp={"fuel": True, "cook": "ada"}))
    assert party.do("rest", {"cooking": [6, 1, 6]}, days=3)["player"]["summary"] == (
        "The party rests for 3 days. Day 2. Ada spoils the supper and must save against Doom. "
        "Everyone sleeps well for 3 nights, and heals 3 hit points."
    )


def test_each_pass_adds_1_to_sleep_and_the_faces_go_in_list_order_to_those_who_check():
    camp = {"fuel": True, "cook": "bo", "entertainer": "bo"}
    dice = {"cooking": [6], "camaraderie": [6], "sleep": [3, 4, 2]}
    report = night(camp, dice, [{}, SNUG, {}, {"constitution": 16}])
    assert sleepers(report, "difficulty") == ["difficult", "easy", "difficult", "difficult"]
    assert (sleepers(report), sleepers(report, "healed")) == (
        [False, True, True, True],
        [0, 1, 1, 1],
    )
    assert each(after(report), "exhaustion") == [1, 0, 0, 0]


@pytest.mark.parametrize(("ruleset", "passed"), [("dolmenwood", True), (DH, False)])
def test_exhaustion_counts_against_camp_checks_only_in_dungeon_hours(ruleset, passed):
    camp = {"fuel": True, "entertainer": "ada"}
    party = Game(ruleset=ruleset, season="summer", party=band({"exhaustion": 1}, camp=camp))
    party.move("n")
    report = party.do("end-day", {"camaraderie": [4], "sleep": [4]})
    song = events(report, "day_ended")[0]["camp"]["entertaining"]
    assert (song["result"] == "passed", sleepers(report)) == (passed, [passed])


@pytest.mark.parametrize(
    ("watches", "good"),
    [
        (WATCHES, [True] * 4),
        (WATCHES[:3], [False, False, False, True]),
        ([*WATCHES, "ada"], [False, True, True, True]),
        (WATCHES * 2, [True] * 4),
    ],
)
def test_watches_share_8_hours_and_under_6_of_sleep_is_a_bad_night(watches, good):
    assert sleepers(night({"fuel": True, "watches": watches})) == good


def test_a_night_encounter_falls_in_a_watch_chosen_by_a_die():
    dice = AT_NIGHT | {"watch": [3], "surprise_party": [6]}
    report = night({"watches": WATCHES}, dice, tables=WOLVES)
    (met,), (heard,) = events(report, "encountered"), events(report, "encounter", "player")
    assert met["watch"] == heard["watch"] == {"number": 3, "id": "cy", "name": "Cy"}
    assert heard["summary"] == "In the night, something disturbs the camp. It is Cy's watch."
    assert not met["encounter"]["surprise"]["party"]


def test_with_no_watch_the_party_is_surprised_unless_the_referee_says_not():
    party = Game(tables=WOLVES, party=band({}, camp={}))
    for stated, surprised in (None, True), ({"party": False}, False):
        report = party.do("end-day", AT_NIGHT | {"surprise_party": [6]}, surprise=stated)
        assert events(report, "encountered")[0]["encounter"]["surprise"]["party"] == surprised
        assert report["player"]["summary"].endswith("No one is on watch.")
        party.do("undo")


def test_an_encounter_by_day_or_in_the_evening_has_no_watch():
    party = Game(ruleset=DH, tables=WOLVES, party=band({}, camp={}))
    report = party.do("end-day", {"encounter": [6, 1], "surprise_party": [6]})
    (met,) = events(report, "encountered")
    assert (met["encounter"]["time"], met["encounter"]["surprise"]["party"]) == ("evening", False)
    assert "watch" not in met


def test_in_a_settlement_everyone_sleeps_well():
    report = night(
        {"firewood": ["ada"], "watches": ["ada"]}, members=[{}], map=TOWN, season="winter"
    )
    assert (sleepers(report), purposes(report)) == ([True], [])


def test_a_party_circling_in_a_settlements_hex_sleeps_rough():
    party = Game(map=TOWN, season="winter", party=band({}, camp={}))
    party.move("n", CIRCLES)
    assert sleepers(party.do("end-day"), "difficulty") == ["impossible"]


def test_one_nights_orders_outlast_a_pause_and_then_the_standing_ones_return():
    party = Game(party=band(SNUG, camp={}), season="winter", tables=WOLVES)
    assert party.do("end-day", {"encounter": [1]}, camp={"fuel": True})["referee"]["stopped_by"]
    assert party.do("end-day", {"encounter": [1]})["referee"]["stopped_by"]
    assert party.refusal("end-day", camp={}).detail.startswith("Tonight's camp is already made")
    assert sleepers(party.do("end-day", camp={"fuel": True}), "difficulty") == ["moderate"]
    assert sleepers(party.do("end-day"), "difficulty") == ["difficult"]


def test_a_watcher_who_falls_in_the_night_is_dropped_and_the_others_lose_no_sleep():
    party = Game(party=band(*FOUR, camp={"fuel": True, "cook": "di", "watches": WATCHES}))
    party.do("end-day", AT_NIGHT)
    orders = after(party.do("party", method="PATCH", leave=["di"]))["party"]["camp"]
    assert (orders["cook"], orders["watches"]) == (None, WATCHES[:3])
    assert sleepers(party.do("end-day")) == [True] * 3


def test_ask_mode_wants_each_die_of_the_camp_in_turn():
    camp = {"firewood": ["ada", "bo"], "cook": "ada", "entertainer": "bo", "watches": ["ada", "bo"]}
    party = Game(
        party=band({}, {}, {}, camp=camp), tables=[{"name": "Fog", "rows": [{"kind": "event"}]}]
    )
    party.do("start-day", weather={"wet": True})
    faces, asked = {"encounter": [6, 1], "fire": [1], "table": [1], "watch": [2]}, []
    while True:
        try:
            party.do("end-day", False, roll_mode="ask", stop_for=[], entered_rolls=faces)
            break
        except RollNeeded as needed:
            asked.append((needed.purpose, needed.subject, needed.target))
            faces.setdefault(needed.purpose, []).append(6)
    assert asked == [
        ("firewood", "Ada", None),
        ("firewood", "Bo", None),
        ("cooking", "Ada", 4),
        ("camaraderie", "Bo", 4),
        ("sleep", "Cy", 4),
    ]


@pytest.mark.parametrize(
    ("camp", "pointer"),
    [
        ({"cook": "eve"}, "/camp/cook"),
        ({"watches": ["ada", "eve"]}, "/camp/watches/1"),
        ({"firewood": ["ada", "Ada"]}, "/camp/firewood"),
    ],
)
def test_orders_for_someone_who_is_not_there_are_refused(camp, pointer):
    party = Game()
    for command, method in ("end-day", "POST"), ("party", "PATCH"):
        assert party.refusal(command, method=method, camp=camp).faults[0][0] == pointer


def test_orders_need_rules_that_have_a_camp():
    assert "no camp procedure" in Game(ruleset=house(camp=None)).refusal("end-day", camp={}).detail
    party = Game(party=band({}, camp={}))
    assert party.refused("ruleset", method="PUT", ruleset=house(camp=None)) == "invalid_input"


def test_a_nights_summary_is_two_sentences_however_large_the_party():
    members = [{"name": f"Guard {n}", "speed": 40, "tent": n < 150} for n in range(200)]
    camp = {"fuel": True, "cook": "guard_1", "entertainer": "guard_2"}
    party = Game(party={"members": members, "rations": 900, "camp": camp})
    party.move("n")
    report = party.do("end-day", {"cooking": [6], "camaraderie": [6], "sleep": [1] * 50})
    assert report["player"]["summary"] == (
        "The party makes camp by a fire, with a good supper and a good song; 700 rations are left. "
        f"{', '.join(f'Guard {n}' for n in range(150, 159))} and 41 others "
        "sleep badly, and rise exhausted; the rest heal 1 hit point."
    )


def test_a_long_rest_tells_its_last_date_and_how_the_nights_went():
    party = Game(party=band({}, camp={}), date={"year": 1089, "month": 1, "day": 1})
    assert party.do("rest", days=3)["player"]["summary"].startswith(
        "The party rests for 3 days, up to Hayme, the 3rd of Grimvold, 1089. "
        "Ada sleeps badly every night."
    )
