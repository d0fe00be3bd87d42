"""Works out the addresses at which the server can be reached, and the key that others need."""

import secrets
import socket
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr

from immelmann.core.errors import InputError, quote

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERYWHERE = ("0.0.0.0", "::")
_KEY_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def local_address(host: str, port: int) -> str:
    """Return the address at which a browser on this machine reaches the server."""
    return url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def public_address(host: str, port: int, given: str | None) -> str | None:
    """Return the address that others should type, or None if the server listens only to this machine."""
    if given or host in LOOPBACK:
        return given
    if host not in _EVERYWHERE:
        return url(host, port)
    own = [ip_address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in own if not (ip.is_loopback or ip.is_link_local)]
    # Home networks are mostly 192.168, and other private ranges are often a container's or a VPN's.
    usable.sort(key=lambda ip: ip.packed[0] != 192)
    return url(str(usable[0]) if usable else socket.gethostname(), port)


def read_address(given: str) -> str:
    """Check the value of `--address`, and return it as a browser would write its origin."""
    try:
        parts = urlsplit(given.strip().lower())
        port = parts.port
    except ValueError:
        parts, port = urlsplit(""), None
    just_a_host = parts.hostname and not parts.path.strip("/") and "@" not in parts.netloc
    if parts.scheme not in ("http", "https") or not just_a_host:
        expected = "something like https://club.example.org, with no path"
        raise InputError(f"--address: expected {expected}, not {quote(given)}")
    usual = port == {"http": 80, "https": 443}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"


def machine_names(host: str) -> tuple[str, ...]:
    """Return the host names under which a request may ask for this machine."""
    name = socket.gethostname().lower()
    return host.lower(), name, f"{name.partition('.')[0]}.local"


def club_key(folder: Path) -> str:
    """Return the key that lets others start games.

    It is kept with the games, so that it outlasts a restart. Deleting its file makes a new one.
    """
    path = folder / "club-key.txt"
    try:
        path.touch(0o600)
        if not path.read_text(encoding="utf-8").strip():
            groups = ("".join(secrets.choice(_KEY_LETTERS) for _ in range(4)) for _ in range(4))
            path.write_text("-".join(groups), encoding="utf-8")
        return path.read_text(encoding="utf-8").strip().lower()
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: cannot be used for the club key: {error}") from None
