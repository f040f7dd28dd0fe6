"""Each field of a view shows the part of the state that it is named for."""

from dataclasses import fields
from types import SimpleNamespace

import pytest

from hexmarch.expedition.model import views
from hexmarch.expedition.model.state import Progress


class Named(SimpleNamespace):
    """Any attribute that it was not given is its own name, so no two are alike."""

    def __getattr__(self, attribute):
        return f"{self.name}.{attribute}"


TODAY = Named(name="today", spent=3, remaining=5, forced_march=True, phase="march")
KNOWN = Named(
    name="known", today=TODAY, progress=Progress("0101", 2), tasks_paid={"search": 1, "look": 4}
)
TRUTH = Named(
    name="truth", misplaced=(), today=Named(name="secret day"), schedule=Named(name="schedule")
)
IDS, RULES = views.Ids("session", "campaign"), Named(name="rules")
SHARED = {
    "id": "session",
    "campaign": "campaign",
    "day": "known.day",
    "phase": "known.phase",
    "season": "known.season",
    "date": "known.date",
    "clock_seconds": "known.seconds",
    "weather": "today.weather",
    "travel_points": views.DayPoints(total=8, remaining=5),
    "unit": "rules.unit",
    "forced_march": True,
    "pace": "today.pushed",
    "search_paid": 1,
    "look_paid": 4,
    "sight": "known.sight",
    "goal": "known.goal",
    "party": "party",
    "timers": ("known.timers", "known.minutes"),
    "left_behind": "left behind",
    "players_may_order": "known.players_may_order",
    "waiting_for_referee": "known.waiting",
    "ended": "known.ended",
}


@pytest.fixture(autouse=True)
def named_parts(monkeypatch):
    monkeypatch.setattr(views, "party_view", lambda *_: "party")
    monkeypatch.setattr(views, "left_views", lambda *_: "left behind")
    monkeypatch.setattr(views, "timer_views", lambda *given: given)


def by_name(view):
    return {field.name: getattr(view, field.name) for field in fields(view)}


def test_each_field_of_the_players_view_has_its_own_value():
    assert by_name(views.player_view(IDS, RULES, KNOWN, 7)) == SHARED | {
        "position": "known.position",
        "progress": KNOWN.progress,
        "off_course": "known.off_course",
        "last_event": 7,
    }


def test_each_field_of_the_referees_view_has_its_own_value():
    state = SimpleNamespace(truth=TRUTH, known=KNOWN)
    assert by_name(views.referee_view(IDS, RULES, state, 4, 7)) == SHARED | {
        "revision": 4,
        "last_event": 7,
        "ruleset": "rules.id",
        "secrecy": "truth.secrecy",
        "position": "truth.position",
        "believed_position": "known.position",
        "lost": "truth.lost",
        "progress": Progress("truth.toward", 2),
        "consequence": "secret day.effect",
        "journey": "truth.journey",
        "secret_timers": ("truth.timers", "known.minutes"),
        "scheduled_encounters": "schedule.hits",
    }
