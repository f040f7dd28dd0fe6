"""Every route of the application."""

from hexmarch.api.app import ROUTERS

ROUTES = [route for router in ROUTERS for route in router.routes]


def method_of(route):
    (only,) = route.methods
    return only


def path_of(route, session="0" * 16, campaign="0" * 16):
    others = {"hex": "0505", "route_id": "road", "ruleset_id": "dolmenwood", "name": "sam"}
    return route.path.format(session_id=session, campaign_id=campaign, **others)
