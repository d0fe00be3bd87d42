"""Check that the settings in docs/hosting.md carry a game, through nginx and through Caddy on loopback.

Run it as `python -m tools.proxies`, with both programs on the PATH. Only the addresses in the settings are
changed. They become loopback's, without TLS, since Caddy would ask the internet for a certificate.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import httpx
from websockets.sync.client import connect
from websockets.typing import Origin

from tools.serving import serving

MANUAL = Path(__file__).parents[1] / "docs" / "hosting.md"
DOCUMENTED_SERVER = "127.0.0.1:1917"
# It is longer than nginx lets a connection be silent, so only the server's pings keep the WebSocket open.
QUIET_SECONDS = 65


def documented(directive: str, server: str) -> str:
    """Return the manual's one block of settings that has this directive, pointed at our server."""
    blocks: list[str] = re.findall(r"^```\w*\n(.*?)^```", MANUAL.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    (block,) = (each for each in blocks if f"{directive} " in each and DOCUMENTED_SERVER in each)
    return block.replace(DOCUMENTED_SERVER, server)


def nginx(folder: Path, port: int, server: str) -> list[str]:
    """Write nginx's settings, and return the command that runs it."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    site = f"server {{ listen 127.0.0.1:{port}; {documented('proxy_pass', server)} }}"
    process = f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}"
    (folder / "nginx.conf").write_text(f"{process} http {{ access_log off; {temporary} {site} }}", "utf-8")
    return ["nginx", "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"]


def caddy(folder: Path, port: int, server: str) -> list[str]:
    """Write Caddy's settings, and return the command that runs it."""
    site = documented("reverse_proxy", server).replace("club.example.org", f"http://127.0.0.1:{port}")
    options = "{\nadmin off\ndefault_bind 127.0.0.1\nlog {\nlevel ERROR\n}\n}\n"
    (folder / "Caddyfile").write_text(options + site, "utf-8")
    return ["caddy", "run", "--config", str(folder / "Caddyfile")]


def play(address: str, club_key: str) -> None:
    """Play a short game between two people, and open its record again. Any failure raises."""
    headers = {"origin": address, "club-key": club_key}
    with httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=60) as http:

        def post(route: str, token: str = "", **body: object) -> httpx.Response:
            bearer = {"authorization": f"Bearer {token}"} if token else {}
            return http.post(f"/api/games{route}", json=body, headers=bearer).raise_for_status()

        http.get("/").raise_for_status()
        seats = [{"aircraft": ["albatros"], "player": "me"}, {"aircraft": ["pup"], "player": "friend"}]
        game = post("", scenario="pup-v-albatros", seats=seats).json()
        path, (own,) = f"/{game['id']}", game["tokens"]
        friend = post(f"{path}/join", invite=game["invites"][0]).json()["token"]
        live = f"{address.replace('http', 'ws')}/ui/games{path}/live"
        with connect(live, origin=Origin(address), proxy=None, ping_interval=None) as page:
            page.send(json.dumps({"token": friend}))
            page.recv(timeout=20)
            time.sleep(QUIET_SECONDS)
            post(f"{path}/orders", own, aircraft="albatros", decision="albatros.1", order="F9")
            if "move" not in [event["kind"] for event in json.loads(page.recv(timeout=20))["log"]]:
                raise RuntimeError("the friend's page was not told of the move")
        post(f"{path}/actions", friend, action="resign")
        # The spaces make the record larger than nginx takes by default.
        record = http.get(f"/api/games{path}/record").content + b" " * 2_000_000
        http.post("/ui/records", content=record).raise_for_status()


def check(configure: Callable[[Path, int, str], list[str]], folder: Path) -> None:
    """Play a game through one proxy, with a server of its own."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    with serving(folder / "games", options=["--address", address]) as server:
        command = configure(folder, port, server.url.removeprefix("http://"))
        homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
        with subprocess.Popen(command, env=os.environ | homes) as proxy:
            try:
                while proxy.poll() is None:
                    with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.1)
                play(address, (folder / "games" / "club-key.txt").read_text("utf-8").strip())
            finally:
                proxy.terminate()


def main() -> None:
    if absent := [name for name in ("nginx", "caddy") if not shutil.which(name)]:
        sys.exit(f"Install {' and '.join(absent)} first.")
    for configure in (nginx, caddy):
        with tempfile.TemporaryDirectory() as folder:
            check(configure, Path(folder))
        print(f"{configure.__name__} carried a game, and a WebSocket that was quiet for {QUIET_SECONDS} s.")


if __name__ == "__main__":
    main()
