"""A day of travel through a client from openapi-python-client, which must be on the path."""

import json
import sys

from hexmarch_client import AuthenticatedClient, Client, models
from hexmarch_client.api.commands import end_day, move, start_day
from hexmarch_client.api.events import list_events
from hexmarch_client.api.imports import import_map
from hexmarch_client.api.pictures import get_player_map_png
from hexmarch_client.api.sessions import create_session
from hexmarch_client.api.stateless_rules import batch
from hexmarch_client.types import File


def tell(event):
    match event:
        case models.Moved():
            return f"{event.direction} to {event.hex_}"
        case models.DayStarted():
            return f"{event.travel_points} points"
        case models.DayEnded():
            return f"camp on day {event.day}"
    return ""


def play_a_day(url):
    anyone = Client(url, raise_on_unexpected_status=True)
    key = File(b"hex,terrain\n0503,bog\n")
    map = import_map.sync(client=anyone, body=key, default_terrain="meadow").map_
    party = models.PartySheet([models.StatedMember(name="Ada", speed=40)], rations=5)
    new = models.NewSession(party, map_=map, start=models.ColRow(5, 5), seed="clients")
    made = create_session.sync(client=anyone, body=new)
    ours = {"session_id": made.id, "client": AuthenticatedClient(url, made.referee_token)}
    dice = models.FacesByPurpose(lost=[6, 6], encounter=[6, 6])

    dawn = start_day.sync_detailed(**ours, body=models.StartDay(weather=models.StatedWeather()))
    moved = move.sync(
        **ours,
        body=models.Move(path=["0504", models.ColRow(5, 3)], entered_rolls=dice),
        if_match=dawn.headers["ETag"],
        idempotency_key="a",
        markup="discord",
    )
    refused = start_day.sync(**ours)
    night = end_day.sync(**ours, body=models.EndDay(entered_rolls=dice))
    assert get_player_map_png.sync(**ours, radius=1).payload.read(4) == b"\x89PNG"

    questions = [
        models.BatchHexCost("/hex-cost", models.HexCostQuestion(terrain))
        for terrain in ("bog", "swmap")
    ]
    results = batch.sync(client=anyone, body=models.Batch(questions)).results
    return {
        "name": night.referee.session.party.members[0].name,
        "wet": moved.referee.session.weather.wet,
        "told": [told for event in list_events.sync(**ours).events if (told := tell(event))],
        "remaining": moved.referee.session.travel_points.remaining,
        "refused": refused.code,
        "rations": night.referee.session.party.rations,
        "batch": [it.body.cost if it.status == 200 else it.body.code for it in results],
    }


if __name__ == "__main__":
    print(json.dumps(play_a_day(sys.argv[1])))
