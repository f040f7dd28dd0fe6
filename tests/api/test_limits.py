"""docs/limits.md is true, and input past a limit is refused without costing the server much."""

import gzip
import json
import pkgutil
import re
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from hexmarch import limits
from tests.support.parties import Expedition, walkers
from tests.support.routes import ROUTES, method_of, path_of
from tests.support.servers import Server

PAGE = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
ROW = re.compile(r"^\|(.*)\| ([\d,.]+) ?(.*) \|(.*)\|(?: `(.+)`)? \|$", re.MULTILINE)
STATED = [
    (what, float(most.replace(",", "")) * {"MiB": 2**20, "KiB": 2**10}.get(unit, 1), past, name)
    for what, most, unit, past, name in ROW.findall(PAGE)
]
STATUSES = {name: past for _, _, past, name in STATED}
JSON = {"Content-Type": "application/json"}
MEMORY_CAP, CPU_SECONDS_CAP = 2**30, 120
XLS = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def test_the_page_gives_every_constant_its_value():
    named = {name: most for _, most, _, name in STATED if name}
    assert {name for name in vars(limits) if name.isupper()} <= set(named)
    for name, most in named.items():
        where = name if "." in name else f"limits.{name}"
        assert pkgutil.resolve_name(f"hexmarch.{where}") == most, name


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """A server that dies or fails if it is made to work hard. Its workers inherit the caps."""
    with Server(tmp_path_factory.mktemp("capped")) as server:
        if sys.platform == "linux":
            from resource import RLIMIT_CPU, RLIMIT_DATA, prlimit

            prlimit(server.process.pid, RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            prlimit(server.process.pid, RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))
        yield server.api


def test_every_body_is_held_to_a_stated_size(api):
    party = Expedition(api)
    for route in ROUTES:
        if route.body_type:
            path = path_of(route, party.id, party.campaign_id)
            body = b" " * (route.policy.body_limit + 1)
            reply = api.request(method_of(route), path, content=body, headers=party.referee | JSON)
            assert reply.status_code == 413, route.name
            assert route.policy.body_limit in [most for _, most, past, _ in STATED if "413" in past]


def hexes(count):
    return [f"{100 + number // 250}.{number % 250}" for number in range(count)]


def road(length):
    return {"kind": "road", "hexes": [f"100.{row}" for row in range(length)]}


def world(**map):
    return {"party": walkers(), "map": {"default_terrain": "meadow", **map}}


def table(name="T", text="An owl", rows=1, **more):
    return {"name": name, "rows": [{"text": text}] * rows, **more}


def rolled(*tables):
    return "/tables/roll", {"tables": tables}


def house_rules(**patch):
    return "/travel-points", {"speed": 30, "ruleset": {"extends": "dolmenwood", "patch": patch}}


def members(count):
    return [{"name": f"No. {number}", "speed": 30} for number in range(count)]


def journey(goal, **more):
    return world() | {"start": "100.0", "goal": goal, **more}


def workbook(parts):
    blank, packed = BytesIO(), BytesIO()
    Workbook().save(blank)
    with ZipFile(blank) as usual, ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, text in ({it: usual.read(it) for it in usual.namelist()} | parts).items():
            archive.writestr(name, text)
    return "/maps/import", packed.getvalue()


def sheet(rows):
    xml = f'<worksheet xmlns="{XLS}"><sheetData>{rows}</sheetData></worksheet>'
    return workbook({"xl/worksheets/sheet1.xml": xml})


def cell(text, at=""):
    return f'<c {at} t="inlineStr"><is><t>{text}</t></is></c>'


def foundry_tables(rows):
    results = [{"text": "An owl", "weight": 1}] * 5000
    tables = [{"name": str(number), "results": results} for number in range(rows // 5000 + 1)]
    return "/tables/import?format=foundry", json.dumps(tables)


def far_cells(cells):
    far_right = [cell("x", f'r="XFD{row}"') for row in range(1, cells // 16_000)]
    return sheet("".join(f"<row>{it}</row>" for it in far_right))


def walled_in(_):
    """On endless meadow, so only the limit ends the search."""
    wall = ["0504", "0604", "0605", "0506", "0405", "0404"]
    map = world(hexes={id: {"impassable": True} for id in wall})
    return "/route", map | {"start": "0505", "goal": "0909"}


# Each makes a call that is n large in one way. A path with no slash in front is a session's.
EXACT = {
    "BATCH_REQUESTS": lambda n: ("/batch", {"requests": [{"path": "/weather"}] * n}),
    "NAME_LENGTH": lambda n: ("/sessions", {"party": walkers(name="🎲" * n)}),
    "TEXT_LENGTH": lambda n: ("adjust", {"reason": "x" * n}),
    "MAP_HEXES": lambda n: ("/sessions", world(hexes={id: {} for id in hexes(n)})),
    "COORDINATE": lambda n: ("/sessions", world() | {"start": f"-{n}.{n}"}),
    "HEX_FEATURES": lambda n: (
        "/sessions",
        world(hexes={"0101": {"features": [{"name": str(k)} for k in range(n)]}}),
    ),
    "MAP_ROUTES": lambda n: ("/sessions", world(routes=[road(2)] * n)),
    "ROUTE_HEXES": lambda n: ("/sessions", world(routes=[road(n)])),
    "MAP_STRETCHES": lambda n: (
        "/sessions",
        world(routes=[road(1001)] * (n // 1000) + [road(2)] * (n % 1000)),
    ),
    "TABLES": lambda n: rolled(*(table(str(k)) for k in range(n))),
    "TABLE_ROWS": lambda n: rolled(table(rows=n)),
    "TABLE_DEPTH": lambda n: rolled(*(table(f"T{k}", f"[[T{k + 1}]]") for k in range(n))),
    "TABLE_ROLLS": lambda n: rolled(table(text="[[1d6]]" * (n - 1))),
    "DICE_COUNT": lambda n: rolled(table(dice=f"{n}d1")),
    "DICE_SIDES": lambda n: rolled({"name": "T", "dice": f"1d{n}", "rows": [{"min": 1}]}),
    "ENTERED_FACES": lambda n: ("end-day", {"entered_rolls": {"lost": [6] * n}}),
    "PARTY_MEMBERS": lambda n: ("/sessions", {"party": {"members": members(n)}}),
    "RATIONS": lambda n: ("/sessions", {"party": walkers(rations=n)}),
    "PATH_HEXES": lambda n: ("move", {"path": [f"5.{6 + k}" for k in range(n)]}),
    "DAYS": lambda n: ("rest", {"days": n}),
    "ROUTE_DAYS": lambda n: ("/exhaustion", {"days": ["travel"] * n}),
    "EVENTS_PAGE": lambda n: (f"events?limit={n}", None),
    "PICTURE_RADIUS": lambda n: (f"map.svg?radius={n}", None),
}
# These are slow to reach or hard to hit exactly, so they are only overshot.
OVERSHOT = {
    "JSON_VALUES": lambda n: ("/route", json.dumps([0] * n)),
    "EXPORT_VALUES": lambda n: ("/sessions/import", json.dumps([0] * n)),
    "RULE_ENTRIES": lambda n: house_rules(terrains={f"t{k}": {"kind": "open"} for k in range(n)}),
    "RULE_DICE_TOTAL": lambda n: house_rules(weather={"spring": {"dice": f"1d{n}"}}),
    "REQUEST_DICE": lambda n: rolled(table(text="[[100d6]]" * (n // 100 + 1))),
    "FORECAST_TRIALS": lambda n: ("/forecast", journey("100.1", trials=n)),
    "FORECAST_DAYS": lambda n: ("/forecast", journey("100.200", trials=n // 40)),
    "SEARCHED_HEXES": walled_in,
    "UNPACKED_BYTES": lambda n: ("/maps/import", gzip.compress(b" " * n, 1)),
    "FILE_LINES": lambda n: ("/maps/import", "0101 bog\n" * n),
    "FILE_TEXT": lambda n: sheet(f"<row>{cell('x' * 10_000)}</row>" * (n // 10_000 + 1)),
    "FILE_ROWS": foundry_tables,
    "XML_TAGS": lambda n: sheet("<row/>" * n),
    "XML_TAG_BYTES": lambda n: sheet(f"<row>{cell('x' * n)}</row>"),
    "WORKBOOK_PARTS": lambda n: workbook({f"{k}.xml": "" for k in range(n)}),
    "WORKBOOK_CELLS": far_cells,
    "WORKBOOK_STYLE_TAGS": lambda n: workbook({"xl/styles.xml": f"<a>{'<b/>' * n}</a>"}),
    "MARKDOWN_TOKENS": lambda n: ("/tables/import?format=markdown", "*a" * n),
}
# What a refusal says, where that is not the limit's own figure.
REASONS = {
    "FORECAST_DAYS": "days allows at most",
    "UNPACKED_BYTES": "may unpack to",
    "XML_TAGS": "too many XML tags",
    "XML_TAG_BYTES": "An XML tag and its text",
}


def send(api, path, body):
    headers = JSON
    if not path.startswith("/"):
        party = Expedition(api)
        path, headers = f"{party.url}/{path}", party.referee | JSON
    content = json.dumps(body) if isinstance(body, dict) else body
    return api.request("GET" if body is None else "POST", path, content=content, headers=headers)


@pytest.mark.parametrize("name", EXACT)
def test_input_at_a_limit_is_taken_and_one_more_is_refused(api, name):
    most = getattr(limits, name)
    taken, refused = (send(api, *EXACT[name](n)) for n in (most, most + 1))
    assert taken.is_success, taken.text
    assert str(refused.status_code) in STATUSES[name], refused.text


@pytest.mark.slow
@pytest.mark.parametrize("name", OVERSHOT)
def test_input_past_a_limit_is_refused_for_that_reason(api, name):
    most = getattr(limits, name)
    refused = send(api, *OVERSHOT[name](most + 1))
    assert str(refused.status_code) in STATUSES[name], refused.text
    reason = REASONS.get(name, f"{most:,}").replace(",", "")
    assert reason in refused.json()["detail"].replace(",", "")


def test_a_session_has_only_so_many_timers(api):
    party = Expedition(api)
    for number in range(limits.TIMERS):
        party.do("timers", name=str(number), days=1)
    assert party.refused("timers", name="One more", days=1) == "limit_reached"


# A path, and the start, the repeated part and the end of a body.
FLOODS = {
    "numbers": ("/route", '{"party": {"members": [', "0", "]}}"),
    "empty objects": ("/route", '{"party": {"members": [', "{{}}", "]}}"),
    "unknown fields": ("/route", "{", '"{:x}":0', "}"),
    "a map file": ("/maps/import", '{"routes": [', "{{}}", "]}"),
    "a table file": ("/tables/import", '{"tables": [', "{{}}", "]}"),
}


@pytest.mark.slow
@pytest.mark.parametrize("count", [limits.JSON_VALUES - 10, 2_500_000])
@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_of_small_mistakes_gets_a_short_refusal(api, flood, count):
    path, start, each, end = FLOODS[flood]
    refused = send(api, path, start + ",".join(map(each.format, range(count))) + end)
    assert refused.status_code in (413, 422), refused.text
    assert len(refused.content) < 20_000
