"""The page's JavaScript agrees with the API's schemas, the browser's types and lit-html's."""

import shutil
from pathlib import Path

import pytest

from hexmarch.api.routes.server import PAGE
from tests.support.type_check import NODE_MODULES, check_types, needs_tsc

pytestmark = needs_tsc

IMPORTS = """import { RefereeScreen } from "./referee/screen.js";
import { render } from "./vendor/lit-html.js";
const { view, log, planner } = RefereeScreen.prototype;"""


@pytest.mark.slow
def test_the_page_agrees_with_hexmarchs_types(tmp_path):
    page = shutil.copytree(PAGE, tmp_path / "page")
    (page / "vendor" / "lit-html.d.ts").write_text('export * from "lit-html";')
    mistakes = [
        "view.off_course;",
        "log.events[0].sumary;",
        "planner.route.days;",
        'render("", "#screen");',
    ]
    check_types(page, Path(__file__).parent, mistakes, IMPORTS)


def test_the_lit_html_whose_types_are_checked_is_the_one_that_is_served():
    served = (PAGE / "vendor" / "lit-html.js").read_text()
    assert (NODE_MODULES / "lit-html" / "lit-html.js").read_text().startswith(served)
