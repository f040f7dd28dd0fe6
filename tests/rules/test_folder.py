"""The operator's folder of rulesets."""

import json
from pathlib import Path

import pytest

from hexmarch.rules.rulebook import Rulebook
from tests.support.clients import in_process, post
from tests.support.databases import new_database
from tests.support.parties import Expedition, events
from tests.support.rules import DH, DW, after, house, land, left, x_in

EXAMPLES = Path(__file__).parents[2] / "examples" / "rulesets"


def write(folder, name, data):
    (folder / name).write_text(data if isinstance(data, str) else json.dumps(data))


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    with in_process(tmp_path_factory.mktemp("stocked"), rulesets_dir=EXAMPLES) as api:
        yield api


def test_the_folders_rulesets_are_listed_by_id_and_serve_every_call(stocked):
    listed = [rules["id"] for rules in stocked.get("/rulesets").json()["rulesets"]]
    assert listed == [*Rulebook().rulesets, "borderlands"]
    assert (listed[0], listed[-2]) == (DW, "base")
    journey = {"ruleset": "borderlands", "terrain": "badlands", "days": 2}
    schedule = post(stocked, "/encounter/schedule", {"encounter": [3, 2]}, **journey)["schedule"]
    assert [entry["day"] for entry in schedule] == [2]
    rules = house("borderlands", terrains={"badlands": {"cost": 9}})
    assert post(stocked, "/hex-cost", ruleset=rules, terrain="badlands")["cost"] == 9


def test_the_example_has_dolmenwoods_encounter_check_and_adnds_lost_directions(stocked):
    party = Expedition(stocked, ruleset="borderlands", map=land("forest"))
    day = party.do("move", {"lost": [7], "lost_direction": [3]}, path=["0504", "0503"])
    assert events(day, "lost_checked")[0]["chance"] == x_in(7, 10)
    assert (after(day)["position"], after(day)["believed_position"]) == ("0507", "0503")
    checks = events(day, "encounter_checked") + events(party.do("end-day"), "encounter_checked")
    assert [(c["time"], c["chance"]) for c in checks] == [
        ("day", x_in(2, 6)),
        ("night", x_in(2, 6)),
    ]
    view = party.move("n", {"lost": [8]})
    assert (view["position"], view["lost"]) == ("0506", False)


def test_a_session_keeps_its_rules_when_their_file_changes_or_goes(tmp_path):
    folder, database = tmp_path / "rules", new_database(tmp_path)
    folder.mkdir()
    write(folder, "ours.json", house(classes={"light": {"cost": 1}}))
    with in_process(tmp_path, database_url=database, rulesets_dir=folder) as api:
        created = Expedition(api, ruleset="ours").created
    write(folder, "ours.json", house(classes={"light": {"cost": 5}}))
    with in_process(tmp_path, database_url=database, rulesets_dir=folder) as api:
        assert left(Expedition(api, ruleset="ours").move()) == 3
        assert left(Expedition(api, created).move()) == 7
    with in_process(tmp_path, database_url=database) as api:
        assert left(Expedition(api, created).move()) == 6


def test_a_file_may_be_whole_or_extend_another_in_any_order(tmp_path):
    write(tmp_path, "A Child.toml", 'extends = "Z-Whole"\n[patch.rivers]\nupstream = 9\n')
    write(tmp_path, "z_whole.json", Rulebook().rulesets[DH].model_dump_json())
    write(tmp_path, "bare.json", {"patch": {"rivers": {"upstream": 4}}})
    for ignored in "README.md", "._bare.json":
        write(tmp_path, ignored, "Not rules")
    rulesets = Rulebook(tmp_path).rulesets
    assert rulesets.keys() == {*Rulebook().rulesets, "a_child", "z_whole", "bare"}
    child, bare = rulesets["a_child"], rulesets["bare"]
    assert (child.rivers.upstream, child.lost.chance_by) == (9, "kind")
    assert (bare.rivers.upstream, bare.lost.chance_by) == (4, "class")


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("bad.json", "{", "line 1"),
        ("bad.json", "7", "bad.json"),
        ("bad.toml", "name = ", "bad.toml"),
        ("bad.json", house("bad"), "/extends"),
        ("bad.json", house(points={"hex_miles": 0}), "/points/hex_miles"),
        ("dolmenwood.json", house(DH), "already"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, said):
    write(tmp_path, name, content)
    with pytest.raises(ValueError, match=name) as refused:
        Rulebook(tmp_path)
    assert said in str(refused.value)
