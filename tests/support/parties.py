"""Sessions to test with, and dice on which nothing happens unless a test says so."""

from tests.support.games import RULEBOOK, quiet_dice

QUIET = quiet_dice(RULEBOOK.resolve("dolmenwood"))
VEER_LEFT = {"lost": [1], "lost_consequence": [2, 3, 3]}
CIRCLES = {"lost": [1], "lost_consequence": [1, 2, 2]}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def walkers(speed=40, **party):
    return {"members": [{"name": "Ada", "speed": speed}], **party}


def usual_session(**session):
    """By default, one walker of Speed 40 at 0505 on endless meadow."""
    usual = {"party": walkers(), "map": {"default_terrain": "meadow"}, "start": "0505"}
    return {k: v for k, v in (usual | {"seed": "test"} | session).items() if v is not None}


class Driver:
    """What is the same whether a session is played over HTTP or in memory."""

    def __init__(self, ruleset):
        self.quiet = quiet_dice(rules) if (rules := RULEBOOK.rulesets.get(ruleset)) else QUIET

    def with_dice(self, body, dice, method):
        """`dice` are entered over the quiet ones; False enters none at all."""
        if dice is False or method not in ("POST", "PATCH"):
            return body
        return body | {"entered_rolls": self.quiet | (dice or {})}

    def move(self, direction="n", dice=None, **body):
        """The referee's view after the move."""
        return self.do("move", dice, direction=direction, **body)["referee"]["session"]

    @property
    def view(self):
        return self.get()

    @property
    def player_view(self):
        return self.get("/player", as_player=True)

    @property
    def chart(self):
        return self.get("/player/map", as_player=True)


class Expedition(Driver):
    """A session over HTTP."""

    def __init__(self, api, created=None, **session):
        if created is None:
            reply = api.post("/sessions", json=usual_session(**session))
            assert reply.status_code == 201, reply.text
            created = reply.json()
        self.api, self.created, self.id = api, created, created["id"]
        self.url, self.campaign_id = (
            f"/sessions/{self.id}",
            created["session"].get("campaign", self.id),
        )
        self.referee = bearer(created["referee_token"])
        self.player = bearer(created["player_token"])
        super().__init__(created["session"]["ruleset"])

    def send(self, command, dice=None, method="POST", headers=None, **body):
        """The raw reply."""
        body, headers = self.with_dice(body, dice, method), self.referee | (headers or {})
        return self.api.request(method, f"{self.url}/{command}", json=body, headers=headers)

    def do(self, command, dice=None, **body):
        reply = self.send(command, dice, **body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def refused(self, command, dice=None, **body):
        """The code of a refusal, having checked that it changed nothing."""
        before = self.view
        reply = self.send(command, dice, **body)
        assert 400 <= reply.status_code < 500, reply.text
        assert self.view == before
        return reply.json()["code"]

    def order(self, order, headers=None, **body):
        """The raw reply to the players' own order."""
        return self.api.post(
            f"{self.url}/player/{order}", json=body, headers=self.player | (headers or {})
        )

    def get(self, path="", as_player=False):
        reply = self.api.get(self.url + path, headers=self.player if as_player else self.referee)
        assert reply.status_code == 200, reply.text
        return reply.json()


def events(report, type, side="referee"):
    return [event for event in report[side]["events"] if event["type"] == type]
