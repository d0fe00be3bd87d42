"""Runs the command line inside the test's own process."""

import sys
from contextlib import chdir
from unittest.mock import patch

from typer.testing import CliRunner

from immelmann import cli


def run(*arguments, folder="."):
    """Return the result of a command that is run in this folder.

    An error that would be a traceback is raised.
    """
    with chdir(folder), patch.object(sys, "path", list(sys.path)):
        return CliRunner().invoke(
            cli.app, list(map(str, arguments)), catch_exceptions=False, prog_name="immelmann"
        )
