"""This module renders the pages that need no stored game, so that they show before the engine has started."""

import asyncio
import json
import re
from pathlib import Path
from types import SimpleNamespace
from typing import cast

from immelmann.bots import LEVELS
from immelmann.game.registry import rule_systems
from immelmann.lab import report
from immelmann.routes import manual
from immelmann.routes.dispatch import Request, respond
from immelmann.routes.services import Services

# These pages are given no games, so one that came to need them would fail the build.
_SERVICES = cast(
    Services, SimpleNamespace(in_browser=True, locked=False, address=None, offered_bots=list(LEVELS))
)


def addresses() -> list[str]:
    """Return the address of each page that is the same for every player."""
    found = [
        "/",
        "/career",
        "/club",
        "/logbook",
        "/school",
        "/workshop",
        "/editor",
        "/charts",
        "/house-rules",
        "/sortie",
        "/deleted",
    ]
    for rules, system in rule_systems().items():
        found += [
            f"/editor?rules={rules}",
            f"/charts?rules={rules}",
            f"/sortie?rules={rules}",
            f"/replay/{rules}",
        ]
        if system.house_rules:
            found += [f"/house-rules?rules={rules}", f"/house-rules/link?rules={rules}"]
    return found + [f"/docs/{name}" for name in manual.pages()]


def build(folder: Path) -> None:
    """Write the pages, the files that the lab's pages link, and `pages.json`, which says where a page is."""
    files = {address: f"pages/{_name(address)}.html" for address in addresses()}
    (folder / "pages.json").write_bytes(json.dumps(files, indent=1).encode())
    for path in report.PAGE.iterdir():
        if path.suffix in (".css", ".js"):
            files[f"/lab/page/{path.name}"] = f"lab/page/{path.name}"
    asyncio.run(_write(folder, files))


def _name(address: str) -> str:
    return re.sub(r"\W+", "-", address).strip("-") or "home"


async def _write(folder: Path, files: dict[str, str]) -> None:
    for address, name in files.items():
        response = await respond(_SERVICES, Request("GET", address))
        if response.status != 200:
            raise RuntimeError(f"{address} was answered with {response.status}: {response.body[:300]!r}")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(response.body)
