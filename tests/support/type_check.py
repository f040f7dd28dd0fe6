"""Checking JavaScript's JSDoc types with `tsc`, against the schemas of the OpenAPI document."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hexmarch.settings import shipped

CLIENTS = Path(__file__).parent.parent / "clients"
NODE_MODULES = CLIENTS / "node_modules"

needs_tsc = pytest.mark.skipif(
    not (shutil.which("node") and NODE_MODULES.is_dir()),
    reason="put node on PATH, and run `npm ci --prefix tests/clients` first",
)


def check_types(scripts, settings, mistakes, imports=""):
    """Check `scripts`, a copy in a scratch folder, by the tsconfig.json and types in `settings`.

    Each line of `mistakes` must be refused. Types that failed to load would let everything pass.
    """
    scratch = scripts.parent

    def node(script, *arguments):
        command = ["node", NODE_MODULES / script, *arguments]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr

    (scratch / "node_modules").symlink_to(NODE_MODULES, target_is_directory=True)
    for file in CLIENTS / "strict.json", settings / "tsconfig.json", settings / "types.d.ts":
        shutil.copy(file, scratch)
    refused = "".join(f"// @ts-expect-error\n{line}\n" for line in mistakes)
    (scripts / "wrong.js").write_text(f"{imports}\n{refused}")
    node("openapi-typescript/bin/cli.js", shipped("openapi") / "openapi.json", "-o", "hexmarch.ts")
    node("typescript/bin/tsc")
