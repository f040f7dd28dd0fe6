"""Every route of the application."""

from hexmarch.api.app import ROUTERS

ROUTES = [route for router in ROUTERS for route in router.routes]


def method_of(route):
    (only,) = route.methods
    return only
