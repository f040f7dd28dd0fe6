"""A world of the Dolmenwood game system, for the stand-in for Foundry."""

from tests.support.foundry_table import HOUR, scene

FOG = {"text": "Fog &amp; mire", "effects": "IV", "roll": 3}
WINTER = {"_id": "winter", "name": "Skies: winter"}


def adventurer(name, speed):
    scores = {it: {"score": 13} for it in ("constitution", "wisdom", "charisma")}
    system = {
        "speed": 40,
        "abilities": scores,
        "skills": {"survival": 5},
        "final": {"speed": speed},
    }
    return {"id": f"actor{name}", "name": name, "type": "Adventurer", "system": system}


def linked(name):
    return {"id": name, "name": name, "actorId": f"actor{name}", "actorLink": True}


def guard(id, **system):
    """An unlinked token. `system` is what it changes of its base actor."""
    token = {"id": id, "name": "Guard", "actorId": "actorGuard", "actorLink": False}
    return token | {"delta": {"system": system}}


def viewer(tokens):
    return [{"sceneId": "wilds", "tokenId": it["id"]} for it in tokens]


def wood(time=8 * HOUR, tokens=None, tables=(WINTER,), packs=(), **settings):
    """The arguments of `open_table`. `tokens` are in the party viewer, beside the parties' own."""
    tokens = tokens or [linked("Ada"), linked("Bo")]
    base = {"id": "actorGuard", "name": "Changeling", "type": "Creature", "system": {"speed": 40}}
    wilds = scene(tokens={"party": "0505", "scouts": "0505"})
    wilds["tokens"] += [it | wilds["corners"]["0101"] for it in tokens]
    usual = {"partyMembers": viewer(tokens), "autoWeather": True, "currentWeather": FOG}
    own = {f"dolmenwood.{key}": value for key, value in (usual | settings).items()}
    return {
        "system": "dolmenwood",
        "actors": [adventurer("Ada", 30), adventurer("Bo", 40), base],
        "scenes": [wilds],
        "tables": list(tables),
        "packs": list(packs),
        "settings": own | {"core.time": time},
    }
