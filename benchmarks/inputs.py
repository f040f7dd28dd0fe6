"""Requests, parties and maps for the benchmarks, drawn from a seed that changes from run to run."""

import json
import os
from random import Random, randrange

from benchmarks.rig import HERE, Request
from hexmarch.atlas.grid import hex_id

SEED = int(os.environ.get("BENCH_SEED", randrange(10**6)))
RANDOM = Random(SEED)
TERRAINS = ["meadow", "farmland", "hills", "open_forest", "bog", "tangled_forest", "swamp"]
COMMONEST = ("/travel-points", "/lost-check", "/encounter")
RULESETS = ["dolmenwood", "dungeon_hours"]
EXAMPLE_MAP = json.loads((HERE.parent / "examples" / "map.json").read_text("utf-8"))
for _hex in EXAMPLE_MAP["hexes"].values():
    # The releases that are compared with would refuse it.
    _hex.pop("description", None)


def party(speed=40, **more):
    return {"members": [{"name": f"Adventurer {n}", "speed": speed} for n in range(5)], **more}


def random_map(side, terrains=TERRAINS):
    ids = (hex_id(col, row) for col in range(side) for row in range(side))
    return {"hexes": {id: {"terrain": RANDOM.choice(terrains)} for id in ids}}


def question(path):
    """A random body for one of the three commonest stateless calls, in either ruleset."""
    ruleset = {"ruleset": RANDOM.choice(RULESETS)}
    if path == "/travel-points":
        return ruleset | {
            "speed": RANDOM.randrange(10, 45, 5),
            "forced_march": RANDOM.random() < 0.3,
        }
    return ruleset | {"terrain": RANDOM.choice(TERRAINS), "poor_visibility": RANDOM.random() < 0.3}


def questions(path):
    return [Request(path, question(path)) for _ in range(200)]


def plain_questions(path, ruleset):
    """As `questions`, with only the fields that every ruleset has a use for."""
    bodies = (
        {k: it.body[k] for k in it.body.keys() & {"speed", "terrain"}} for it in questions(path)
    )
    return [Request(path, body | {"ruleset": ruleset}) for body in bodies]


def batch(size, paths=COMMONEST):
    paths = RANDOM.choices(paths, k=size)
    return Request("/batch", {"requests": [{"path": p, "body": question(p)} for p in paths]})


class Session:
    def __init__(self, service, key="", campaign=None, **body):
        """With `campaign`, the reply that made one, it is a party of that."""
        if campaign:
            path, key = f"/campaigns/{campaign['id']}/sessions", campaign["referee_token"]
        else:
            path, body = "/sessions", {"map": {"default_terrain": "meadow"}} | body
        created = service.send(Request(path, {"party": party()} | body, key)).json()
        self.path, self.token = f"/sessions/{created['id']}", created.get("referee_token", key)

    def post(self, command, body=None, method="POST"):
        return Request(f"{self.path}/{command}", body or {}, self.token, method)

    def get(self, path=""):
        return Request(self.path + path, None, self.token, "GET")


def parties(service, count=200, **more):
    """Fast enough that four moves a day are never refused, even when slowed."""
    return [Session(service, party=party(100, rations=10**6), **more) for _ in range(count)]


def days_of_travel(sessions, ways=("n", "ne", "n", "nw")):
    """Moves into new country and a camp, party by party in turn."""
    moves = [it.post("move", {"direction": way}) for way in ways for it in sessions]
    return moves + [it.post("end-day", {"stop_for": []}) for it in sessions]


def baseline_moves(service):
    return [it.post("move", {"direction": "n"}) for it in parties(service)]


BASELINE_QUESTION = [Request("/lost-check", {"terrain": t}) for t in ("meadow", "bog", "swamp")]
