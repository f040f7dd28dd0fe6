"""Worlds of the dnd5e, pf2e and ose game systems: the arguments of `open_table`."""

from tests.support.foundry_table import scene


def actor(name, type="character", **system):
    return {"id": name.lower(), "name": name, "type": type, "system": system}


def _world(system, actors, own=None, **more):
    """`own` gives tokens their actors."""
    wilds = scene(tokens={"party": "0505", "scouts": "0505"})
    for token in wilds["tokens"]:
        token |= {"actorId": (own or {}).get(token["id"]), "actorLink": True}
    return {"system": system, "actors": actors, "scenes": [wilds], **more}


def dnd5e(version="5.3.0", pace="normal", rules="modern", **ada):
    """Ada, Bo and a cart are the primary party. The scouts' token is a group of Bo alone."""
    actors = [
        actor("Ada", **{"walk": 30, "con": 20, "sur": 5} | ada),
        actor("Bo", walk=35),
        actor("Cart", "vehicle"),
        actor("Lanterns", "group", members=["ada", "bo", "cart"], pace=pace),
        actor("Scouts", "group", members=["bo"], pace="slow"),
    ]
    settings = {"dnd5e.primaryParty": {"actor": "lanterns"}, "dnd5e.rulesVersion": rules}
    return _world("dnd5e", actors, {"scouts": "scouts"}, version=version, settings=settings)


def pf2e(*members):
    """Ada is whole. Bo has no travel Speed, and the familiar Owl has no abilities."""
    travel = {"speeds": {"travel": {"value": 30}}}
    actors = [
        actor("Ada", movement=travel, abilities={"con": {"mod": 2}}),
        actor("Bo", abilities={"con": {"mod": 1}}),
        actor("Owl", "familiar", movement=travel),
    ]
    actors = [it | {"skills": {"survival": {"mod": 7}}} for it in actors]
    return _world("pf2e", [*actors, actor("Lanterns", "party", **pf2e_party(*members))])


def pf2e_party(*members):
    return {"details": {"members": [{"uuid": f"Actor.{it}"} for it in members]}}


def ose():
    """Ada and Bo are on the party sheet, and Cy has been taken off it."""

    def character(name, base, con, is_in_party):
        scores = {"con": {"value": con}, "wis": {"value": 0}, "cha": {"value": 0}}
        made = actor(name, movement={"base": base}, scores=scores)
        return made | {"flags": {"ose": {"party": is_in_party}}}

    people = ("Ada", 120, 16, True), ("Bo", 100, 0, True), ("Cy", 30, 9, False)
    return _world("ose", [character(*it) for it in people])
