"""The bot's words for an amount of travel."""

import pytest

from hexmarch.discord_bot.units import cost_in, left_today

HOUR = {"name": "hour", "points": 60, "point_name": "minute"}
WATCH = {"name": "watch", "points": 2, "plural": "watches"}


@pytest.mark.parametrize(
    ("unit", "points", "words"),
    [
        ({"name": "travel point", "points": 1}, 1, "1 pt"),
        (HOUR, 0, "0 hours"),
        (HOUR, 1, "1 minute"),
        (HOUR, 96, "1 hour 36 minutes"),
        (WATCH, 1, "½ watch"),
        (WATCH, 3, "1½ watches"),
        ({"name": "league", "points": 10}, 17, "1.7 leagues"),
    ],
)
def test_a_cost_is_told_in_the_unit(unit, points, words):
    assert cost_in(unit, points) == words


def test_what_is_left_of_the_day_names_its_unit_once_unless_it_has_minutes():
    assert left_today(WATCH, {"remaining": 3, "total": 6}) == "1½ of 3 watches left"
    assert left_today(HOUR, {"remaining": 30, "total": 480}) == "30 minutes of 8 hours left"
