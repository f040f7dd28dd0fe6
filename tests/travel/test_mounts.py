import pytest

from tests.support.core import ask, fault, ruleset_data
from tests.support.rules import DH, DW, purposes


def push(pace, dice, mount="light_horse", **question):
    return ask("push-mount", dice, ruleset=DH, mount=mount, pace=pace, seed="a", **question)


def test_dolmenwood_has_no_pushing():
    found = fault("push-mount", ruleset=DW, mount="light_horse", pace="hurried")
    assert DH in found["detail"]


def test_a_draft_horse_cannot_be_pushed():
    found = fault("push-mount", ruleset=DH, mount="draft_horse", pace="hurried")
    assert "cannot be pushed" in found["detail"]


def test_miles_a_day_are_given_for_reference():
    rules = ruleset_data(DH)
    carriers = rules["mounts"] | {name: rules["vehicles"][name] for name in ("cart", "wagon")}
    assert {name: list(entry["miles_a_day"].values()) for name, entry in carriers.items()} == {
        "light_horse": [60, 25, 5],
        "medium_horse": [40, 20, 5],
        "heavy_horse": [30, 15, 5],
        "draft_horse": [30, 15, 5],
        "cart": [25, 15],
        "wagon": [25, 10],
    }


@pytest.mark.parametrize(("pace", "levels"), [("hurried", [1, 3, 5]), ("breakneck", [2, 6, 10])])
def test_exhaustion_builds_by_consecutive_day(pace, levels):
    assert [push(pace, {}, day=day)["exhaustion"] for day in (1, 2, 3)] == levels


def test_it_stacks_with_a_forced_marchs():
    assert push("hurried", {}, day=2, march_exhaustion=2)["exhaustion"] == 5


@pytest.mark.parametrize(
    ("mount", "target", "hp"),
    [("light_horse", 12, 9), ("medium_horse", 11, 13), ("heavy_horse", 11, 13)],
)
def test_a_mount_saves_on_d20_less_its_exhaustion(mount, target, hp):
    saved = push("breakneck", {"mount_save": [target + 2]}, mount)
    assert (saved["hp_lost"], saved["hp"], purposes(saved)) == (0, hp, ["mount_save"])
    assert push("breakneck", {"mount_save": [target + 1]}, mount)["hp_lost"] > 0


def test_a_mount_may_have_its_own_target_and_hit_points():
    assert push("hurried", {"mount_save": [6]}, save_target=5, hp=30)["hp"] == 30


@pytest.mark.parametrize(
    ("pace", "faces", "dice", "lost"),
    [("hurried", [7], "1d12", 8), ("breakneck", [1, 2], "2d6", 5)],
)
def test_a_failed_save_costs_the_paces_dice_plus_exhaustion(pace, faces, dice, lost):
    hurt = push(pace, {"mount_save": [2], "mount_damage": faces})
    assert (hurt["hp_lost"], hurt["hp"], hurt["died"]) == (lost, 9 - lost, False)
    assert hurt["rolls"][1]["dice"] == dice


def test_a_mount_dies_at_0():
    assert push("hurried", {"mount_save": [2], "mount_damage": [8]})["died"]


def test_a_natural_1_kills_outright_only_at_breakneck():
    dice = {"mount_save": [1], "mount_damage": [1, 1]}
    assert push("breakneck", dice, hp=500, save_target=1)["died"]
    assert not push("hurried", dice)["died"]


@pytest.mark.parametrize(
    ("mount", "pace", "dice"),
    [
        ("light_horse", "breakneck", "2d10"),
        ("light_horse", "hurried", "2d8"),
        ("medium_horse", "hurried", "2d6"),
        ("heavy_horse", "hurried", "1d4+1d6"),
    ],
)
def test_a_dying_mount_first_covers_points_rolled_by_its_pace(mount, pace, dice):
    dead = push(pace, {"mount_save": [2], "mount_fall": [3, 4]}, mount, hp=1)
    assert (dead["rolls"][-1]["dice"], dead["travel_points"]) == (dice, 7)


def test_on_a_forced_march_it_covers_half_as_much_again_rounded_down():
    dice = {"mount_save": [1], "mount_fall": [3, 4]}
    assert push("breakneck", dice, forced_march=True)["travel_points"] == 10
    assert push("breakneck", {"mount_save": [20]}, forced_march=True)["travel_points"] == 30
