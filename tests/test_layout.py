"""The layout of the source, as docs/architecture.md describes it. import-linter checks the layers."""

import ast
import graphlib
import re
from pathlib import Path

import immelmann
from immelmann.game.registry import rule_systems
from immelmann.routes import manual

PACKAGE = Path(immelmann.__file__).parent
SOURCE = sorted(path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".js", ".ts", ".css", ".html"))
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE
    if path.suffix == ".py"
}
# These are also ordinary words of every game, so they count as a variant's name only in quotation marks.
ORDINARY_WORDS = {"basic", "advanced", "tailing", "formation", "evasion", "experience"}


def imports(path):
    """Return every module that a file imports, even inside a function or under TYPE_CHECKING."""
    found = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{each.name}" for each in node.names)
            found |= {name if name in MODULES else node.module for name in names}
    return found


def lines_with(pattern, paths):
    search = re.compile(pattern).search
    return [
        f"{path.relative_to(PACKAGE)}:{number}: {line.strip()}"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if search(line)
    ]


def named(variants):
    """Return a pattern for these variants' names. An empty group is given a choice that never matches."""
    quoted = "|".join(name for name in variants if name in ORDINARY_WORDS) or "(?!)"
    bare = "|".join(name for name in variants if name not in ORDINARY_WORDS) or "(?!)"
    return rf"""["'`](?:{quoted})["'`]|(?i:\b(?:{bare})\b)"""


def test_no_modules_import_each_other_in_a_circle():
    graph = {name: imports(path) & MODULES.keys() for name, path in MODULES.items()}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(MODULES)


def test_rulebook_files_use_no_numpy_and_keep_no_caches():
    rulebook = [
        path for name, path in MODULES.items() if ".rules." in name and "tables" not in name.split(".")
    ]
    assert len(rulebook) > 50
    assert lines_with(r"\bnumpy\b|core\.arrays|\bcachetools\b|\blru_cache\b|@cache\b", rulebook) == []


def test_no_game_or_variant_is_named_outside_its_own_folders_and_the_registry():
    found = []
    for name, system in rule_systems().items():
        outside = [path for path in SOURCE if name not in path.relative_to(PACKAGE).parent.parts]
        outside.remove(PACKAGE / "game/registry.py")
        others = {each for other in rule_systems().values() if other is not system for each in other.variants}
        general = [path for path in outside if not set(rule_systems()) & set(path.relative_to(PACKAGE).parts)]
        found += lines_with(rf"(?i:(?<![a-z]){name})|{named(system.variants.keys() - others)}", outside)
        found += lines_with(named(system.variants), general)
    assert sorted(set(found)) == []


def test_the_base_rules_name_and_import_no_variant():
    for name, system in rule_systems().items():
        base = [path for path in (PACKAGE / "rules" / name).rglob("*.py") if "variants" not in path.parts]
        base.remove(PACKAGE / "rules" / name / "__init__.py")
        assert lines_with(rf"{name}\.variants|{named(system.variants)}", base) == []


def test_no_page_takes_the_site_to_be_at_the_root_of_its_host():
    """The browser edition may be under any path, and shows its pages in a frame."""
    pages = [path for path in SOURCE if {"static", "templates"} & set(path.relative_to(PACKAGE).parts)]
    absolute = r"""\b(href|src|action)(=|: | = )["'`]/|url\(["']?/|(from|import) ["']/"""
    assert lines_with(absolute, pages) == []
    scripts = [path for path in pages if path.suffix == ".js"]
    direct = lines_with(r"(?<![.\w])(location|history)\.\w|\bfetch\(|new WebSocket", scripts)
    assert {Path(line.split(":")[0]).name for line in direct} == {"addresses.js", "transport.js"}


def test_the_manual_finds_its_pages_and_pictures_under_any_root():
    html = "".join(page.html_under("ROOT") for page in manual.pages().values())
    starts = set(re.findall(r'(?:href|src)="(#|https?:|ROOT/docs/|[^"]*)', html))
    assert starts - {"#", "http:", "https:"} == {"ROOT/docs/"}


def test_no_field_hides_a_name_that_its_class_needs_for_a_type():
    """From Python 3.14, which the browser edition runs, types are looked up once the fields exist."""
    hidden = []
    for path in MODULES.values():
        for each in ast.parse(path.read_text("utf-8")).body:
            if isinstance(each, ast.ClassDef):
                fields = [line for line in each.body if isinstance(line, ast.AnnAssign)]
                names = {field.target.id for field in fields}
                names |= {line.name for line in each.body if isinstance(line, ast.FunctionDef)}
                types = [node for field in fields for node in ast.walk(field.annotation)]
                used = {node.id for node in types if isinstance(node, ast.Name)}
                hidden += [f"{path.name}: {each.name}.{name}" for name in names & used]
    assert not hidden
