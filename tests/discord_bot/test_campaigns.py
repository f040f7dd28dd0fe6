"""Making and deleting a Discord server's campaign, its tables and its parties."""

import re

from hexmarch import limits
from tests.discord_bot.rig import KEY, SECRET_TABLE, Table
from tests.support.parties import bearer


def test_a_session_that_another_program_made_with_the_ref_is_played(table):
    body = {"party": {"members": [{"speed": 30}]}, "terrain": "meadow"}
    body["external_ref"] = f"discord:{table.id}:{table.channel.id}"
    table.api.post("/sessions", json=body, headers=bearer(KEY)).raise_for_status()
    table.referee.run("/party go", direction="north", terrain="hills")
    assert "into hills" in table.channel.next().content


def test_each_server_has_a_campaign_and_each_channel_or_thread_a_party(table, bot):
    other = Table(bot)
    other.begin()
    assert "no campaign" in table.referee.run("/party common-map").content
    table.begin()
    assert "has a campaign, The Marches" in table.referee.run("/campaign new", name="x").content
    assert "no party" in table.ada.run("/party camp", table.thread).content
    table.set_out(table.thread, name="The Owls")
    again = table.referee.run("/referee start", name="x", members="Cy 30", hex="0505")
    assert "has a party already" in again.content
    table.ada.run("/party camp", table.thread)
    assert "The Owls at 0505 · day 2" in table.thread.next().content
    owls = table.get(where=table.thread).json()
    assert table.view["campaign"] == owls["campaign"] != other.view["campaign"]
    assert table.channel.unread == other.channel.unread == []
    common = table.api.get(f"/campaigns/{owls['campaign']}/player/map.png", headers=bearer(KEY))
    assert table.ada.run("/party common-map").files == {"map.png": common.content}


def test_a_party_splits_into_a_thread_and_merges_again(table):
    table.begin()
    table.referee.run("/referee split", members="Bo", channel=table.thread, name="The Scouts")
    assert "Bo sets off apart" in table.thread.next().content
    assert "Bo sets off apart" in table.channel.next().content
    table.referee.run("/referee merge", channel=table.thread)
    assert "go on as one" in table.channel.next().content
    assert list(table.thread.next().buttons) == ["Whole map", "For the referee"]


def test_tables_are_added_from_attachments_and_replace_those_of_the_same_name(table):
    table.begin({"tables": ("hags.md", SECRET_TABLE)})

    def add(text, **options):
        told = table.referee.run("/campaign tables", file=("t.csv", text), **options).content
        return told, {
            it["name"]: it["rows"][0]["text"] for it in table.get("/tables").json()["tables"]
        }

    told, tables = add(b"d2,Result\n1,Eel\n2,Newt\n", name="Fen", when="terrain=swamp")
    assert "Fen: Rolled for encounters in swamp" in told
    assert tables == {"Encounters": "Marsh hag", "Fen": "Eel"}
    assert add(b"d2,Result\n1,Toad\n2,Newt\n", name="Fen")[1] == tables | {"Fen": "Toad"}
    assert table.referee.suggestions("/referee roll", table="fe") == ["Fen"]
    assert add(b"d2,Result\n1,Elk\n2,Owl\n", name="Wood", replace=True)[1] == {"Wood": "Elk"}
    assert table.channel.unread == []


def test_the_headings_of_added_tables_are_matched_to_the_maps_regions(table):
    table.begin()
    hex = f"/sessions/{table.view['id']}/hexes/0505"
    table.api.patch(hex, json={"region": "Ash Fells"}, headers=bearer(KEY)).raise_for_status()
    notes = b"# Ash Fells\n\n| d2 | Result |\n|---|---|\n| 1 | Wyrm |\n| 2 | Goat |\n"
    table.referee.run("/campaign tables", file=("fells.md", notes))
    (added,) = table.get("/tables").json()["tables"]
    assert added["when"]["regions"] == ["Ash Fells"]


def test_a_map_is_read_with_the_options_that_its_warnings_name(table):
    key = "key.csv", b"0101,sludge\n0102,woods\n"
    refused = table.referee.run("/campaign new", name="Ours", map=key)
    assert re.match("key.csv: .*columns=", refused.content)
    options = {"columns": "hex=1,terrain=2", "terrain": "sludge=swamp", "layout": "odd_q"}
    told = table.referee.run("/campaign new", name="Ours", map=key, **options)
    assert "2 hexes" in told.content
    assert "Read 'woods' as" in told.content
    assert table.referee.next().files["map.png"].startswith(b"\x89PNG")
    table.set_out(hex="0101")
    map = table.get("/map").json()
    assert (map["layout"], map["hexes"]["0101"]["terrain"]) == ("odd_q", "swamp")


def test_bad_input_is_refused_in_private_and_makes_nothing(table):
    run, big = table.referee.run, ("big.csv", b"x" * (limits.FILE_BYTES + 1))
    assert run("/campaign new", name="Ours", map=big).content == "big.csv is over 8 MiB."
    assert "dolmenwood" in run("/campaign new", name="Ours", ruleset="dolmenwod").content
    assert "dungeon_hours" in table.referee.suggestions("/campaign new", ruleset="")
    run("/campaign new", name="Ours")
    for members, hex, words in ("Ada", "0505", "Ada 40"), ("Ada 40", "five", "column then row"):
        assert words in run("/referee start", name="x", members=members, hex=hex).content
    assert table.channel.messages == []


def test_a_party_whose_channel_is_gone_is_deleted_by_name_from_one_with_none(table):
    table.begin()
    table.set_out(table.thread, name="The Owls")
    run = table.referee.run
    assert "Nothing was deleted" in run("/referee disband", name="The Owls").content
    for name, words in ("The Larks", "no parties are called"), ("the owls", "is deleted"):
        assert words in run("/referee disband", table.other_channel, name=name).content
    assert "no party" in table.ada.run("/party show", table.thread).content
    assert table.view["day"] == 1


def test_a_party_and_a_campaign_are_deleted_only_by_name(table):
    post, run = table.begin(), table.referee.run
    assert "Nothing was deleted" in run("/referee disband", name="yes").content
    assert "is deleted" in run("/referee disband", name="the lanterns").content
    table.set_out(name="The Owls")
    table.ada.press(post, "Camp")
    assert re.search("deleted|no such", table.ada.next().content)
    assert table.view["day"] == 1
    assert "Nothing was deleted" in run("/campaign delete", name="The Owls").content
    assert "is deleted" in run("/campaign delete", name="The Marches").content
    assert "no party" in table.ada.run("/party show").content
