"""Campaigns to test with, over HTTP."""

from tests.support.parties import Expedition, bearer, walkers
from tests.support.rules import land

TOWN = {"terrain": "farmland", "name": "Oxcombe", "settlement": True}
MINE = {"terrain": "hills", "features": [{"name": "Old mine", "hidden": True}]}
MARCHES = land(hexes={"0505": TOWN, "0504": MINE})


class Campaign:
    """By default, meadow round a town at 0505, with a hidden mine to its north."""

    def __init__(self, api, created=None, **campaign):
        if created is None:
            reply = api.post("/campaigns", json={"map": MARCHES, "seed": "test"} | campaign)
            assert reply.status_code == 201, reply.text
            created = reply.json()
        self.api, self.created, self.id = api, created, created["id"]
        self.url = f"/campaigns/{self.id}"
        self.referee, self.player = (
            bearer(created["referee_token"]),
            bearer(created["player_token"]),
        )
        self.imported = [self.party_of(it) for it in created["sessions"]]

    def party_of(self, made):
        return Expedition(self.api, made | {"referee_token": self.created["referee_token"]})

    def set_out(self, name="The party", party=None, **more):
        body = {"party": (party or walkers()) | {"name": name}, "start": "0505"} | more
        reply = self.api.post(f"{self.url}/sessions", json=body, headers=self.referee)
        assert reply.status_code == 201, reply.text
        return self.party_of(reply.json())

    def get(self, path="", headers=None):
        reply = self.api.get(self.url + path, headers=headers or self.referee)
        assert reply.status_code == 200, reply.text
        return reply.json()

    @property
    def common(self):
        return self.get("/player/map", self.player)["hexes"]

    def picture(self, query=""):
        reply = self.api.get(f"{self.url}/map.svg{query}", headers=self.referee)
        return reply.raise_for_status().text

    def copy(self):
        reply = self.api.post("/campaigns/import", json=self.get("/export"))
        assert reply.status_code == 201, reply.text
        return Campaign(self.api, reply.json())


def split(party, *members, **order):
    """The new party."""
    reply = party.send("split", False, members=members, **order)
    assert reply.status_code == 201, reply.text
    return Expedition(party.api, reply.json() | {"referee_token": party.created["referee_token"]})


def merge(party, other):
    return party.do("merge", False, session=other.id)


def undo(party):
    """None, or the code of the refusal."""
    return party.send("undo", False).json().get("code")
