"""Hexes, what a key says of them, and what comes of it."""

CHAPEL = {"name": "Chapel of Rooks", "chance": {"x": 3, "sides": 6}, "description": "Birds."}
INN, ALTAR = {"name": "Inn", "roadside": True, "description": "Beds."}, {"name": "Altar"}
TOWN = {"name": "Cult Town", "settlement": True}


def hidden(feature):
    return feature | {"hidden": True}


def has(*features, **fields):
    return fields | {"features": list(features)}


LAID = {
    "a hidden feature is listed": (
        has(CHAPEL),
        has({"name": "the chapel of rooks"}, name="Wood"),
        has(CHAPEL, name="Wood"),
    ),
    "a hidden feature is the name": (has(CHAPEL), {"name": "Chapel of Rooks"}, has(CHAPEL)),
    "a hidden place is a town": (
        has(hidden({"name": "Cult Town"})),
        has(ALTAR, **TOWN, description="Walls."),
        has(hidden({"name": "Cult Town"}), hidden(ALTAR)),
    ),
    "the map's notes hide the name": (
        has(hidden(ALTAR), notes="Name: Cult Town"),
        has(ALTAR, **TOWN),
        has(hidden(ALTAR), notes="Name: Cult Town"),
    ),
    "features are added to": (
        has(INN, CHAPEL),
        has(ALTAR, {"name": "Inn", "description": "Burnt."}),
        has(INN | {"description": "Burnt."}, CHAPEL, ALTAR),
    ),
    "a feature is now hidden": (
        has(INN, ALTAR, **TOWN),
        has(hidden({"name": "Inn"})),
        has(hidden(INN), ALTAR, **TOWN),
    ),
    "a town is now hidden": (
        has(INN, **TOWN, landmark=True, description="Walls.", notes="Rats."),
        has(hidden({"name": "Cult Town"})),
        has(
            hidden(INN), hidden({"name": "Cult Town"}), notes="Rats.\n\nHidden description: Walls."
        ),
    ),
    "a record is now hidden": (
        has(ALTAR, **TOWN),
        has(hidden(ALTAR), notes="Name: Cult Town"),
        has(hidden(ALTAR), notes="Name: Cult Town"),
    ),
    "a village with no name is now hidden": (
        has({"name": "Village"}, settlement=True),
        has(hidden({"name": "Village"})),
        has(hidden({"name": "Village"})),
    ),
    "a hidden record is another place": (
        TOWN,
        has(hidden(ALTAR), notes="Name: Crypt\n\nNear: Cult Town"),
        has(hidden(ALTAR), **TOWN, notes="Name: Crypt\n\nNear: Cult Town"),
    ),
    "one of two namesakes is hidden": (
        has(ALTAR),
        has(hidden(ALTAR), ALTAR),
        has(ALTAR, hidden(ALTAR)),
    ),
    "a note only mentions the place": (
        has(INN, **TOWN),
        {"notes": "Cult Town\n\nThe inn"},
        has(INN, **TOWN, notes="Cult Town\n\nThe inn"),
    ),
    "new notes leave a hidden name": (
        has(hidden(ALTAR), notes="Name: Cult Town\n\nRats."),
        TOWN | {"notes": "Smoke."},
        has(hidden(ALTAR), notes="Smoke.\n\nName: Cult Town"),
    ),
    "a hidden record leaves the description": (
        TOWN | {"description": "Walls."},
        has(hidden(ALTAR), notes="Name: Cult Town"),
        has(hidden(ALTAR), notes="Name: Cult Town\n\nHidden description: Walls."),
    ),
    "a secret is punctuated otherwise": (
        has(hidden({"name": "Tinker's Cave"})),
        has({"name": "Tinker\u2019s Cave."}),
        has(hidden({"name": "Tinker's Cave"})),
    ),
    "a secret is spaced otherwise": (
        has(hidden({"name": "Tinker's Black-water"})),
        has({"name": "Tinkers blackwater"}),
        has(hidden({"name": "Tinker's Black-water"})),
    ),
    "a name's spelling is mended": (
        has({"name": "tinkers cave"}),
        has({"name": "Tinker's Cave"}),
        has({"name": "Tinker's Cave"}),
    ),
    "the tower of a village with no name is now hidden": (
        has({"name": "Village"}, {"name": "Tower"}, settlement=True),
        has(hidden({"name": "Tower"})),
        has({"name": "Village"}, hidden({"name": "Tower"}), settlement=True),
    ),
    "a village beside a ruin is now hidden": (
        has({"name": "Village"}, {"name": "Ruined town"}, settlement=True),
        has(hidden({"name": "Village"})),
        has(hidden({"name": "Village"}), {"name": "Ruined town"}),
    ),
    "a village with a secret name is now hidden": (
        has({"name": "Village"}, settlement=True, notes="Village: Cult Town"),
        has(hidden({"name": "Village"}), name="Cult Town"),
        has(hidden({"name": "Village"}), notes="Village: Cult Town"),
    ),
    "a note on a secret is corrected": (
        has(hidden(ALTAR), notes="Altar: 200 gp"),
        has(hidden(ALTAR), notes="Altar: looted"),
        has(hidden(ALTAR), notes="Altar: looted"),
    ),
    "a town is no longer one": (TOWN, {"settlement": False}, {"name": "Cult Town"}),
}
"""By case: the map's hex, the key's, and the result."""
