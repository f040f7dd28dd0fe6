"""What the package imports is what it declares."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def name_of(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_every_library_that_is_imported_is_declared():
    files = [*(ROOT / "service").rglob("*.py"), *(ROOT / "migrations").rglob("*.py")]
    modules = {module for file in files for module in imported_by(file)}
    modules -= {"hexmarch", *sys.stdlib_module_names}
    distributions = packages_distributions()
    needed = {name_of(distributions[module][0]) for module in modules}
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["discord"]
    assert needed - set(map(name_of, declared)) == set()


def test_libraries_whose_internals_are_used_have_a_ceiling():
    capped = {name_of(it) for it in PROJECT["dependencies"] if "<" in it}
    assert {"fastapi", "starlette", "uvicorn"} <= capped
