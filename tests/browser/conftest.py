"""Headless Chromium and Firefox, for the tests of what runs in a browser."""

import shutil

import pytest

from tests.support.proxy import Proxy

_NAMES = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def pytest_generate_tests(metafunc):
    """Hexmarch's own page is tried in both browsers."""
    if "browser" in metafunc.fixturenames and "test_page_" in metafunc.module.__name__:
        names = ["chromium"] if metafunc.definition.get_closest_marker("chromium") else _NAMES
        metafunc.parametrize("browser", names, indirect=True, scope="module")


# Playwright runs an event loop in the test's thread, so it must be gone before other modules run.
@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    sync_api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    name = getattr(request, "param", "chromium")
    program = next(filter(None, map(shutil.which, _NAMES[name])), None)
    if program is None:
        pytest.skip(f"{name} is not on PATH")
    # This channel drives Mozilla's own build, over WebDriver BiDi.
    options = {"args": _FLAGS} if name == "chromium" else {"channel": "moz-firefox"}
    with sync_api.sync_playwright() as playwright:
        downloads = tmp_path_factory.mktemp("downloads")
        launched = playwright[name].launch(
            executable_path=program, downloads_path=downloads, **options
        )
        launched.downloads = downloads
        yield launched
        launched.close()


@pytest.fixture
def proxy(server):
    with Proxy(server.url) as running:
        yield running


@pytest.fixture
def referee(browser, proxy):
    """The first screen."""
    from tests.support.pages import visiting

    with visiting(browser, proxy.url) as screen:
        yield screen
