"""The calls whose requests and replies are the document's examples, in the order they are made."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple


class Example(NamedTuple):
    """One call: an operation id, its body, and its path and query parameters."""

    operation: str
    body: Any = None
    """JSON, or a file's text."""
    parameters: Mapping[str, Any] = MappingProxyType({})


EXPORT = object()
"""Stands for the reply to the export that matches an import."""
SPLIT_OFF = object()
"""Stands for a body that names the session of `split_party`."""

_PARTY = {
    "name": "The Lanterns",
    "members": [{"name": "Ada", "speed": 40}, {"name": "Bo", "speed": 30}],
    "rations": 20,
}
_MAP = {
    "default_terrain": "meadow",
    "hexes": {
        "0505": {"terrain": "farmland", "name": "Oxcombe", "settlement": True},
        "0504": {"terrain": "hills", "features": [{"name": "Old mine", "hidden": True}]},
        "0503": {"terrain": "bog"},
    },
    "routes": [{"id": "south-road", "kind": "road", "hexes": ["0505", "0506", "0507"]}],
}
_WOODS = {
    "name": "Woods",
    "dice": "1d6",
    "rows": [
        {"min": 1, "max": 4, "text": "[[2d4]] wolves"},
        {"min": 5, "max": 6, "text": "A charcoal burner"},
    ],
}
_JOURNEY = {"party": _PARTY, "map": _MAP, "start": "0505", "goal": "0502"}
_SEED = {"seed": "lantern"}
_SLEEPER = {"season": "winter", "fire": True, "bedroll": True, "constitution": 13, "modifier": 1}
_QUIET = {"entered_rolls": {"lost": [6], "encounter": [6]}}

EXAMPLES = [
    Example("travel_points", {"speed": 30, "forced_march": True}),
    Example("hex_cost", {"terrain": "bog", "mounted": True}),
    Example(
        "lost_check",
        {
            "terrain": "bog",
            "poor_visibility": True,
            "entered_rolls": {"lost": [3], "lost_consequence": [2, 3, 3]},
        }
        | _SEED,
    ),
    Example("lost_check_odds", {"terrain": "bog"}),
    Example("encounter", {"terrain": "meadow", "entered_rolls": {"encounter": [1]}} | _SEED),
    Example("encounter_odds", {"terrain": "meadow", "times": ["day", "night"]}),
    Example("encounter_schedule", {"terrain": "swamp", "days": 3} | _SEED),
    Example("exhaustion", {"days": ["forced_march", "travel", "rest"]}),
    Example("sleep_check", _SLEEPER | _SEED),
    Example("sleep_check_odds", _SLEEPER),
    Example(
        "push_mount",
        {"ruleset": "dungeon_hours", "mount": "light_horse", "pace": "breakneck", "day": 2} | _SEED,
    ),
    Example("weather", {"season": "winter"} | _SEED),
    Example(
        "batch",
        {
            "requests": [
                {"path": "/travel-points", "body": {"speed": 30}},
                {"path": "/hex-cost", "body": {"terrain": "swmap"}},
            ]
        },
    ),
    Example("list_rulesets"),
    Example("get_ruleset", None, {"ruleset_id": "dolmenwood"}),
    Example("find_route", _JOURNEY),
    Example("forecast_journey", _JOURNEY | {"trials": 200} | _SEED),
    Example("import_map", "hex,terrain,name\n0101,farmland,Oxcombe\n0102,marsh,\n"),
    Example(
        "merge_map",
        {"map": {"hexes": {"0101": {"terrain": "bog"}}}, "hexes": {"0101": {"name": "Eel Mere"}}},
    ),
    Example("preview_map", {"map": {"hexes": {"0101": {"terrain": "bog"}}}}),
    Example("import_tables", "# Woods\n\n| d6 | Met |\n|-|-|\n| 1-4 | Wolves |\n| 5-6 | Elk |\n"),
    Example("roll_table", {"tables": [_WOODS]} | _SEED),
    Example("create_session", {"party": _PARTY, "map": _MAP, "start": "0505"} | _SEED),
    Example("list_sessions"),
    Example("list_campaigns"),
    Example("export_session"),
    Example("start_day", {"weather": {}}),
    Example("get_options"),
    Example("move", {"direction": "n"} | _QUIET),
    Example("get_session"),
    Example("get_player_view"),
    Example("get_player_map"),
    Example("list_events", None, {"after": 1}),
    Example("list_player_events", None, {"after": 1}),
    Example("list_accounts"),
    Example("stream_events", None, {"after": 1}),
    Example("stream_player_events", None, {"after": 1}),
    Example("get_map_svg", None, {"radius": 1}),
    Example("get_map_png", None, {"radius": 1}),
    Example("get_player_map_svg", None, {"radius": 1}),
    Example("get_player_map_png", None, {"radius": 1}),
    Example("find_player_route", None, {"goal": "0505"}),
    Example("find_session_route", {"goal": "0502"}),
    Example("forecast_session_journey", {"goal": "0502", "trials": 200} | _SEED),
    Example("search", {}),
    Example("look", {}),
    Example("forced_march", {}),
    Example("spend", {"travel_points": 2, "reason": "Bury the carter"}),
    Example("undo", {}),
    Example("forage", {"activity": "hunt"}),
    Example("end_day", {}),
    Example("rest", {"days": 1}),
    Example("travel", {"goal": "0506"}),
    Example("change_party", {"join": [{"name": "Cy", "speed": 30}], "add_rations": 10}),
    Example("adjust", {"reason": "A ferry carries them.", "position": "0507"}),
    Example("reveal", {"hex": "0503", "note": "The ferryman says to keep out."}),
    Example("set_timer", {"name": "The fair at Oxcombe", "days": 5, "public": True}),
    Example("roll_schedule", {"terrain": "meadow", "days": 3}),
    Example("get_map"),
    Example("get_hex", None, {"hex": "0504"}),
    Example("put_hex", {"terrain": "swamp", "name": "Eel Water"}, {"hex": "0603"}),
    Example("patch_hex", {"notes": "The eels are the old king's."}, {"hex": "0603"}),
    Example("patch_map", {"hexes": {"0603": {"terrain": "bog"}, "0604": {"name": "Eel Mere"}}}),
    Example("put_route", {"kind": "track", "hexes": ["0505", "0504"]}, {"route_id": "mine-track"}),
    Example("delete_route", None, {"route_id": "south-road"}),
    Example("put_tables", {"tables": [_WOODS]}),
    Example("get_tables"),
    Example("get_table_usage"),
    Example("import_session_map", "hex,terrain,name\n0504,marsh,Eel Mere\n"),
    Example("import_session_tables", "1-4 Wolves\n5-6 Elk\n"),
    Example("roll_on_table", {"table": "Woods"}),
    Example("check_for_encounter", {"force": True}),
    Example("get_session_ruleset"),
    Example(
        "put_ruleset",
        {"ruleset": {"extends": "dolmenwood", "patch": {"terrains": {"bog": {"class": "light"}}}}},
    ),
    Example("replace_token", {"role": "player"}),
    Example("put_external_ref", {"external_ref": "chat:123:456"}),
    Example("delete_session"),
    Example("import_session", EXPORT),
    Example("create_campaign", {"name": "The Marches", "map": _MAP} | _SEED),
    Example("export_campaign"),
    Example("add_party", {"party": _PARTY, "start": "0505", "players_may_order": True}),
    Example("stream_campaign_events"),
    Example("split_party", {"members": ["bo"], "rations": 4, "name": "The Scouts"}),
    Example("merge_party", SPLIT_OFF),
    Example("get_player_options"),
    Example("player_note", {"hex": "0503", "note": "Bog. Keep out."}),
    Example("player_move", {"direction": "s"}),
    Example("resume", {}),
    Example("player_search", {}),
    Example("player_look", {}),
    Example("player_forced_march", {}),
    Example("player_forage", {}),
    Example("player_travel", {"goal": "0505"}),
    Example("player_end_day", {}),
    Example("share_map", {}),
    Example("get_campaign"),
    Example("get_common_map"),
    Example("list_campaign_events", None, {"limit": 2}),
    Example("get_campaign_map_svg", None, {"radius": 1}),
    Example("get_campaign_map_png", None, {"radius": 1}),
    Example("get_common_map_svg", None, {"radius": 1}),
    Example("get_common_map_png", None, {"radius": 1}),
    Example("replace_campaign_token", {"role": "referee", "name": "sam"}),
    Example("list_campaign_tokens"),
    Example("list_tokens"),
    Example("revoke_token", None, {"name": "sam"}),
    Example("replace_campaign_token", {"role": "referee", "name": "sam"}),
    Example("revoke_campaign_token", None, {"name": "sam"}),
    Example("delete_campaign"),
    Example("import_campaign", EXPORT),
    Example("get_health"),
    Example("get_metrics"),
]
