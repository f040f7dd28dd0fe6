"""Fixtures. Most tests talk to the application in this process; `server` is a real one."""

import pytest
from hypothesis import HealthCheck, settings

from tests.support.clients import in_process
from tests.support.servers import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """New for each file, since all the tests together make more sessions than one server holds."""
    with in_process(tmp_path_factory.mktemp("api")) as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
