"""What holds for every step on mixed ground, whether the party is on course or not."""

from collections import Counter
from random import Random

from hexmarch.atlas.grid import DIRECTIONS, hex_id, neighbours
from hexmarch.errors import Refusal
from tests.support.core import Game
from tests.support.games import (
    CAN_GET_LOST,
    RULEBOOK,
    SHIPPED,
    equipped,
    fitted,
    paces_of,
    ruleset_for,
)
from tests.support.maps import random_map
from tests.support.parties import Expedition, events, walkers
from tests.support.rules import (
    CIRCLING,
    LEFT_45,
    LEFT_90,
    RIGHT_45,
    RIGHT_90,
    SLOW,
    failing,
    house,
    x_in,
)

LEFT, RIGHT = ({"kind": "veer", "side": it, "degrees": 45} for it in ("left", "right"))
VEER_FOR_A_DAY = [id for id in CAN_GET_LOST if RULEBOOK.resolve(id).lost.at == "day"]
FACES = DIRECTIONS["even_q"]
ASTRAY = [CIRCLING, LEFT_45, LEFT_90, RIGHT_45, RIGHT_90]
PARTIES = [
    walkers(15),
    walkers(25, rations=3, camp={"fuel": True}),
    walkers(40, mount="light_horse"),
    walkers(30, vehicle="cart"),
]


def on_mixed_ground(seed, party, among):
    map = random_map(Random(seed), "even_q", range(11))
    map["hexes"]["0505"] = {"terrain": "meadow"}
    ruleset = ruleset_for(seed, among)
    return Game(ruleset=ruleset, map=map, party=equipped(ruleset, party), seed=str(seed)), map


def attempt(game, command, dice=None, **body):
    try:
        return game.do(command, dice, **fitted(game.world.rules.id, body))
    except Refusal as refusal:
        return refusal


def heading(report):
    """The hex that a move of one step truly entered, or was left paying toward."""
    ends = [it["hex"] for it in events(report, "moved")]
    return next(iter(ends + [it["toward"] for it in events(report, "advanced")]), None)


def test_every_step_begun_on_a_veer_is_turned_unless_it_is_barred():
    tally = Counter()
    for seed in range(120):
        random, (game, map) = Random(seed), on_mixed_ground(seed, PARTIES[seed % 2], VEER_FOR_A_DAY)
        passable = {
            id
            for id, hex in map["hexes"].items()
            if hex["terrain"] not in (None, "water") and not hex.get("impassable")
        }
        for _ in range(17):
            before, face = game.view, random.randrange(6)
            report = attempt(game, "move", failing(random.choice(ASTRAY)), direction=FACES[face])
            if isinstance(report, Refusal) or not (hex := heading(report)):
                attempt(game, "end-day")
                continue
            effect = game.view["consequence"]
            if not effect or events(report, "bearings_regained"):
                continue
            round_about = neighbours("even_q", before["position"])
            side = 1 if effect.get("side") == "right" else -1
            aside = {round_about[(face + side * n) % 6] for n in (1, 2)}
            aside = {before["position"]} if effect["kind"] == "circles" else aside
            held = [it["cause"] for it in events(report, "course_held")]
            if held == ["part_paid"]:
                assert hex == before["progress"]["toward"], seed
            elif held:
                assert hex == round_about[face] and not aside <= passable, seed
            else:
                assert hex in aside, seed
            tally[effect["kind"], *held] += 1
            tally[game.world.rules.id] += 1
            tally["left part paid"] += not held and not events(report, "moved")
    assert min(tally.values()) >= 5 and len(tally) >= 5 + len(VEER_FOR_A_DAY), tally


def test_options_agree_with_play():
    tally = Counter()
    for seed in range(60):
        random, (game, _) = Random(seed), on_mixed_ground(seed, PARTIES[seed % 4], SHIPPED)
        for _ in range(12):
            dice = random.choice([{}, failing(random.choice([*ASTRAY, SLOW]))])
            command, body = random.choice(
                [("move", {"direction": random.choice(FACES)})] * 4
                + [("end-day", {}), ("search", {}), ("start-day", {"weather": {"impeded": True}})]
            )
            night = {"encounter": [6, 1] * 3} if random.random() < 0.3 else {}
            attempt(game, command, dice | night, **body)
            pace = random.choice(paces_of(game.world.rules.id))
            view, options = game.view, game.options(pace)
            for option in options["moves"]:
                # With this modifier there is no lost check, which `options` does not foresee.
                report = attempt(
                    game, "move", direction=option["direction"], modifier=-100, pace=pace
                )
                if isinstance(report, Refusal):
                    assert (option["allowed"], option["code"]) == (False, report.code), seed
                    tally["refused"] += 1
                    continue
                game.do("undo")
                if hex := heading(report):
                    assert (option["allowed"], option["true_hex"]) == (True, hex), seed
                    for step in events(report, "moved"):
                        assert (step["cost"], step["route"]) == (option["owed"], option["route"])
                        assert step.get("pace") == option["pace"]
                    tally[game.world.rules.id] += 1
                    tally["lost"] += view["lost"]
                    tally["with credit"] += view["progress"] is not None
                    tally["after a paused night"] += options["finishes_night_first"]
                    tally["leading mounts"] += option["must_lead"]
    assert min(tally.values()) >= 15 and tally.keys() > {*SHIPPED}, tally


def test_lost_players_at_the_maps_edge_are_told_what_players_on_course_are(api):
    """The map is all meadow and they have all of it, so only its edge could give them a tell."""
    hexes = {hex_id(col, row): {"terrain": "meadow"} for col in range(4, 7) for row in range(4, 7)}

    def players(lost, seed):
        meadow = {"lost": x_in(lost, 6), "encounter": x_in(0, 6)}
        rules = house(
            classes={"light": meadow},
            lost={"consequences": {"dice": "1d2", "rows": {"1": LEFT, "2": RIGHT}}},
        )
        party = Expedition(api, map={"hexes": hexes}, ruleset=rules, seed=str(seed))
        for id in hexes:
            party.do("reveal", False, hex=id)
        party.do("adjust", False, reason="Their turn", players_may_order=True)
        return party

    at_the_edge = 0
    for seed in range(12):
        random, astray, on_course = Random(seed), players(6, seed), players(0, seed)
        for _ in range(10):
            before = astray.view
            round_about = neighbours("even_q", before["believed_position"])
            face = random.choice([n for n, id in enumerate(round_about) if id in hexes])
            order = ("move", {"direction": FACES[face]})
            if before["travel_points"] and not before["travel_points"]["remaining"]:
                order = ("end-day", {})
            told = [it.order(order[0], **order[1]).json() for it in (astray, on_course)]
            if any(it["type"] == "bearings_regained" for it in told[0]["events"]):
                break
            assert len({(it["summary"], it["stopped_by"]) for it in told}) == 1, seed
            is_off = neighbours("even_q", before["position"])[face] not in hexes
            at_the_edge += order[0] == "move" and is_off
    assert at_the_edge >= 5
