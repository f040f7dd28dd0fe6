"""The referee's key to a hex, which no summary has. None of it is ever sent to a channel."""

from hexmarch.discord_bot.client import Json


def key_of_event(event: Json) -> list[str]:
    """What the key says of the hex that a step entered, or of what a search found."""
    return _key(event.get("hex"), event.get("notes"), event.get("feature_details", []))


def key_of_hex(id: str, hex: Json) -> list[str]:
    """A hex's key as the map has it, which does not say what has been found."""
    features = [it | {"hidden": it["hidden"] or it["chance"]} for it in hex["features"]]
    return _key(id, hex["notes"], features)


def _key(hex: str | None, notes: str | None, features: list[Json]) -> list[str]:
    lines = [f"Notes on {hex}: {notes.strip()}"] if notes and notes.strip() else []
    for it in features:
        # The summary names those that are found.
        if it["description"] or not it.get("found"):
            lines.append(_feature(it, hex))
    return [part for line in lines for part in line.splitlines()]


def _feature(feature: Json, hex: str | None) -> str:
    state = "hidden" if feature["hidden"] and not feature.get("found") else None
    state = state or ("not yet seen" if feature.get("found") is False else None)
    facts = ", ".join(filter(None, [hex, state]))
    name = f"{feature['name']} ({facts})" if facts else feature["name"]
    return f"{name}: {feature['description']}" if feature["description"] else name
