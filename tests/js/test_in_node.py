"""The page's logic that needs no browser, and the types of its calls to Python."""

import json
import shutil
import subprocess
from pathlib import Path

from tools.command_types import declarations
from tools.project import JS
from tools.toolchain import node

CALLS = {
    'ask("board.go_to", { generation: "1" });': True,
    'ask("board.reading").then((reading) => reading.population);': True,
    'ask("board.goto", { generation: "1" });': False,
    'ask("board.go_to", { generations: "1" });': False,
    'ask("board.go_to", { generation: 1 });': False,
    'ask("board.go_to");': False,
    'ask("board.reading").then((reading) => reading.populace);': False,
}


def test_the_units():
    files = sorted(Path(__file__).parent.glob("*.test.js"))
    result = subprocess.run([node(), "--test", *files], capture_output=True, text=True)
    assert files
    assert result.returncode == 0, result.stdout


def test_a_mistyped_command_argument_or_field_fails_the_type_check(tmp_path):
    shutil.copy(JS / "runtime/calls.d.ts", tmp_path)
    (tmp_path / "commands.d.ts").write_text(declarations(), encoding="utf-8")
    heading = '/** @param {import("./calls.js").Caller<{}>} ask */ export function use(ask) {'
    (tmp_path / "use.js").write_text("\n".join([heading, *CALLS, "}"]))
    options = json.loads((JS / "tsconfig.json").read_text())["compilerOptions"]
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    tsc = [node(), JS / "node_modules/typescript/bin/tsc"]
    said = subprocess.run(tsc, cwd=tmp_path, capture_output=True, text=True).stdout
    passed = {call: f"use.js({line}," not in said for line, call in enumerate(CALLS, start=2)}
    assert passed == CALLS
