"""Scripts are sent without their comments and spacing, and must mean what they meant."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from treasureboard_web.scripts import without_spacing

ROOT = Path(__file__).parents[2]
COMPARE_TREES = """
    const tree = (source) => JSON.stringify(
      require("espree").parse(source, { ecmaVersion: "latest", sourceType: "module", loc: true }),
      (key, value) => ["start", "end", "column"].includes(key) ? undefined : value);
    const pairs = Object.entries(JSON.parse(require("fs").readFileSync(0, "utf-8")));
    for (const [name, [one, other]] of pairs) if (tree(one) !== tree(other)) console.log(name);
"""


@pytest.mark.parametrize(
    ("source", "sent"),
    [
        ("// Why.\nif (a) {\n  return b /* c\n */ + 1;\n}", "\nif(a){\nreturn b\n+1;\n}"),
        ('x = `a ${b ? ` c,  d // e` : ""}  f`', 'x=`a ${b?` c,  d // e`:""}  f`'),
        ("`${f({ a: { b } }) ? `c,  d` : e}, `", "`${f({a:{b}})?`c,  d`:e}, `"),
        ('a = "//  b" + /[/ "]  c/ in d', 'a="//  b"+ /[/ "]  c/ in d'),
        ("a - -b + +c, 1 .d, e / 2 / f, é in ü", "a- -b+ +c,1 .d,e / 2 / f,é in ü"),
    ],
)
def test_only_comments_and_spacing_go(source, sent):
    assert without_spacing(source) == sent


@pytest.mark.parametrize("source", ["if (a) /b,  c/.test(d) // e", 'a = "b;  // c', "a <!--b"])
def test_a_script_that_could_be_misread_is_sent_as_it_is(source):
    assert without_spacing(source) == source


def test_a_real_parser_reads_every_script_of_the_projects_the_same_and_on_the_same_lines():
    if not (shutil.which("node") and (ROOT / "node_modules/espree").is_dir()):
        pytest.skip("This needs Node.js and the linters: sudo apt install npm, then npm install")
    files = [it for folder in ("web", "controller") for it in (ROOT / folder).rglob("*.js")]
    pairs = {str(it): (text := it.read_text("utf-8"), without_spacing(text)) for it in files}

    differing = subprocess.check_output(
        ["node", "-e", COMPARE_TREES], input=json.dumps(pairs), text=True, cwd=ROOT
    )

    assert differing == ""
    assert [name for name, (source, sent) in pairs.items() if source == sent] == []


@pytest.mark.scene(board=False)
def test_a_pages_scripts_and_a_games_are_sent_without_comments(scene):
    for path in "/static/parts/dom.js", "/static/games/busted/view.js":
        with scene.http.get(path) as script:
            assert "export " in script.text
            assert "// " not in script.text
            assert script.content_length == len(script.data)
