"""The manual's pages on rules say what the server does."""

import re

from tests.support.core import RULEBOOK, ruleset_data
from tests.support.rules import DH, DW
from tests.support.servers import Server
from tests.support.walkthroughs import ROOT, needs_curl, walk_through

PAGE = (ROOT / "docs" / "rules.md").read_text("utf-8")
MECHANISMS = (ROOT / "docs" / "house-rules.md").read_text("utf-8")
ORIGIN = re.compile(r"(DW|DH|Both|Published|Second-hand|Ours)(; |$)")


def rows_under(heading, page=PAGE):
    tables = re.findall(rf"^{re.escape(heading)}\n\|[-|]+\n((?:\|.*\n)+)", page, re.M)
    rows = [row.split("|")[1:-1] for table in tables for row in table.splitlines()]
    return [[cell.strip() for cell in row] for row in rows]


RULES = rows_under("| Rule | Origin | Patch |")
PATCHES = [row[-1] for row in RULES + rows_under("| Mechanism | Patch |", MECHANISMS)]
PATCHES += [row[-1] for row in rows_under("| Rule | Patch |")]
PATHS = {path for patch in PATCHES for path in re.findall(r"`(.+?)`", patch)}


def holds(data, path):
    name, _, rest = path.partition(".")
    if not isinstance(data, dict):
        return False
    found = list(data.values()) if name == "*" else [data[name]] if name in data else []
    return bool(found) and (not rest or all(holds(value, rest) for value in found))


def test_every_rule_shows_its_origin():
    assert RULES
    assert [rule for rule, origin, _ in RULES if not origin or ORIGIN.sub("", origin)] == []


def test_every_patch_path_exists():
    rulesets = [ruleset_data(id) for id in RULEBOOK.rulesets]
    assert not holds(rulesets[0], "classes.*.cots")
    assert [path for path in PATHS if not any(holds(data, path) for data in rulesets)] == []


def test_every_switch_of_a_procedure_is_on_the_page():
    data = ruleset_data(DW)
    named = {".".join(path.split(".")[:2]) for path in PATHS}
    sections = "points", "rivers", "lost", "encounters", "exhaustion", "pushing", "foraging"
    sections += "characters", "hunger", "camp", "calendar", "search", "look"
    assert {f"{section}.{name}" for section in sections for name in data[section]} <= named


def test_the_table_of_terrains_is_the_rulesets():
    for ruleset, other in (DW, "DH"), (DH, "DW"):
        data, listed = ruleset_data(ruleset), {"water": ("water", "plain")}
        for kind, *cells in rows_under("| Kind | Light | Moderate | Difficult |"):
            for going, cell in zip(("light", "moderate", "difficult"), cells, strict=True):
                listed |= dict.fromkeys(re.findall(rf"`(\w+)`(?! in {other})", cell), (going, kind))
        assert listed == {
            name: (terrain["class"], terrain["kind"] or data["classes"][terrain["class"]]["kind"])
            for name, terrain in data["terrains"].items()
        }


@needs_curl
def test_the_examples_of_house_rules_give_the_replies_shown(tmp_path):
    with Server(tmp_path, HEXMARCH_RULESETS_DIR=str(ROOT / "examples" / "rulesets")) as server:
        assert walk_through("docs/house-rules.md", server.url)


@needs_curl
def test_each_games_day_gives_the_replies_shown_and_a_new_game_takes_under_40_lines(server):
    replies = walk_through("docs/games.md", server.url)
    played = {it["referee"]["session"]["ruleset"] for it in replies if "referee" in it}
    assert played == RULEBOOK.rulesets.keys() - {DW, DH}
    own = (ROOT / "docs" / "games.md").read_text("utf-8").partition("## Your own game")[2]
    assert own.count("\n") < 40
