"""Random maps with something of everything."""

from hexmarch.atlas.grid import hex_id, neighbours

_LAND = ("meadow", "meadow", "farmland", "hills", "open_forest", "bog", "forest", "swamp", "water")
_ODDITIES = (
    {"impassable": True},
    {"terrain": None},
    {"cost": 1},
    {"cost": 9},
    {"mounts": "barred"},
    {"vehicles": True, "mounts": "ridden"},
    {"lost_chance": 0, "encounter_chance": 0},
    {"population": "dense", "settlement": True, "name": "Thorpe", "description": "Thatch."},
    {"landmark": True, "name": "The Needle"},
    {"features": [{"name": "Cairn"}, {"name": "Inn", "roadside": True}], "description": "Heath."},
    {"features": [{"name": "Barrow", "hidden": True, "chance": {"x": 3, "sides": 6}}]},
)


def random_hex(random, watery=False):
    hex = {"terrain": "water" if watery and random.random() < 0.6 else random.choice(_LAND)}
    return hex | random.choice(_ODDITIES) if random.random() < 0.35 else hex


def random_route(random, layout, start):
    hexes, face = [start], random.randrange(6)
    for _ in range(random.randint(1, 8)):
        face += random.choice((-1, 0, 0, 1))
        hexes.append(neighbours(layout, hexes[-1])[face % 6])
    route = {"kind": random.choice(("road", "path", "track", "river")), "hexes": hexes}
    if random.random() < 0.3:
        route["miles"] = [random.choice((1, 3, 6, 10)) for _ in hexes[1:]]
    return route | {"overgrown": random.random() < 0.2}


def random_map(random, layout, span, watery=False):
    """`span` is the range of both columns and rows."""
    hexes = {hex_id(col, row): random_hex(random, watery) for col in span for row in span}
    starts = random.sample(list(hexes), random.randint(0, 6))
    routes = [random_route(random, layout, start) for start in starts]
    return {"layout": layout, "hexes": hexes, "routes": routes}
