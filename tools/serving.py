"""This module runs the real server on a free loopback port, for the tests and benchmarks."""

import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Server(NamedTuple):
    """This is a running server. Its `url` has no slash at the end."""

    url: str
    process: subprocess.Popen[str]
    data: Path


@contextmanager
def serving(
    data: Path, port: int = 0, env: Mapping[str, str] | None = None, options: Sequence[str] = ()
) -> Iterator[Server]:
    """Run `immelmann serve` on the folder `data`, with any further `options`, until the block ends."""
    data.mkdir(parents=True, exist_ok=True)
    command = [sys.executable, "-m", "immelmann", "serve", "--no-browser", f"--port={port}", f"--data={data}"]
    with subprocess.Popen(
        [*command, *options], stdout=subprocess.PIPE, text=True, cwd=data, env=env
    ) as process:
        try:
            assert process.stdout
            greeting = process.stdout.readline()
            if "http://" not in greeting:
                raise RuntimeError("the server did not start")
            yield Server(greeting.split()[-1].rstrip("/"), process, data)
        finally:
            process.terminate()
