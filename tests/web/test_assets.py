"""Scripts are served without their JSDoc, and are otherwise what was written."""

import json
import subprocess

from app.web.assets import STATIC, without_doc_comments
from tests.support.server import ROOT, program

# Prettier's parser finds the comments; the server's pattern must have found the same ones, and nothing else.
_STRIP = r"""
import { readFileSync } from "node:fs";
import { parsers } from "prettier/plugins/meriyah";
const stripped = JSON.parse(readFileSync(0, "utf8")).map((script) => {
  for (const { range: [start, end] } of parsers.meriyah.parse(script, {}).comments.toReversed()) {
    if (!script.startsWith("/**", start)) continue;
    script = script.slice(0, start) + script.slice(start, end).replace(/[^\n]/g, "") + script.slice(end);
  }
  return script;
});
console.log(JSON.stringify(stripped));
"""


def test_only_doc_comments_are_left_out():
    scripts = [path.read_text("utf-8") for path in sorted(STATIC.rglob("*.js"))]
    command = [program("node"), "--input-type=module", "--eval", _STRIP]
    output = subprocess.check_output(command, input=json.dumps(scripts), encoding="utf-8", cwd=ROOT)
    for script, parsed in zip(scripts, json.loads(output), strict=True):
        assert without_doc_comments(script) == parsed


def test_a_served_script_keeps_its_line_numbers(server):
    written = (STATIC / "state/session.js").read_text("utf-8").splitlines()
    served = server.http.get("/static/state/session.js").text.splitlines()
    assert served.index(written[-1]) == len(written) - 1
    assert not any("@param" in line for line in served)
