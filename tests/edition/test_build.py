"""What `python -m tools.site` writes, and where it refuses to."""

import json
import re
import subprocess
import sys

import pytest

from immelmann.server import guards
from tools.site import build

pytestmark = pytest.mark.slow


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*.*")
        if path.is_file()
    }


def run(folder):
    return subprocess.run([sys.executable, "-m", "tools.site", folder], capture_output=True, text=True)


def test_a_second_build_is_the_same_and_replaces_only_the_first_ones_files(site, tmp_path):
    (tmp_path / "gone.js").write_text("of an earlier version")
    (tmp_path / "notes.txt").write_text("the owner's")
    (tmp_path / build.LISTING).write_text(json.dumps({"files": ["gone.js"]}))
    assert run(tmp_path).returncode == 0
    found, wanted = contents(tmp_path), contents(site) | {"notes.txt": b"the owner's"}
    assert [name for name in found.keys() | wanted.keys() if found.get(name) != wanted.get(name)] == []


@pytest.mark.parametrize("name", ["index.html", build.LISTING])
def test_a_folder_that_is_not_a_build_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("mine")
    for target in (tmp_path, tmp_path / name):
        refusal = run(target)
        assert refusal.returncode == 1 and "is not an earlier build" in refusal.stderr
    assert contents(tmp_path) == {name: b"mine"}


def test_a_host_needs_no_rule_for_any_name(site):
    names = [path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()]
    plain = re.compile(r"([a-z0-9][\w.-]*/)*[a-z0-9][\w.-]*\.[a-z]+", re.IGNORECASE)
    assert [name for name in names if not plain.fullmatch(name)] == [".nojekyll"]
    assert len({name.lower() for name in names}) == len(names)


def test_the_policy_is_the_servers_but_for_webassembly(site):
    for name in ("index.html", "page.html"):
        (policy,) = re.findall(
            '"Content-Security-Policy" content="([^"]+)"', (site / name).read_text("utf-8")
        )
        differences = set(policy.split("; ")) ^ set(guards._POLICY.split("; "))
        assert differences == {"script-src 'self' 'wasm-unsafe-eval'", "frame-ancestors 'none'"}
