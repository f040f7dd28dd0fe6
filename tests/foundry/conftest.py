"""The Foundry module, installed from a real server into a stand-in for Foundry."""

from contextlib import ExitStack
from functools import cache

import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.support.foundry_server import install


@pytest.fixture(scope="module")
def pages(browser):  # noqa: F811
    """Each user's tab, kept from test to test, since a new one costs more than most tests do."""
    return cache(lambda user: browser.new_page())


@pytest.fixture
def open_table(pages, server):
    # It needs playwright, which the tests of the manifest do not.
    from tests.support.foundry_table import Table

    module = install(server.api)
    with ExitStack() as stack:
        yield lambda **world: stack.enter_context(Table(pages, server, module, **world))


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def open_wood(open_table):
    from tests.support.foundry_dolmenwood import wood

    return lambda **world: open_table(**wood(**world))
