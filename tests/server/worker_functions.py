"""Bots that fail, and other work for the bot pool, in a module that a worker process can import."""

import os
import time

from immelmann.core.errors import IllegalOrder
from immelmann.game.registry import rule_system


def variants_of(rules):
    return list(rule_system(rules).variants)


def raises(*_):
    raise RuntimeError("engine trouble")


def hangs(*_):
    time.sleep(60)


def dies(*_):
    os._exit(1)


def cheats(*_):
    return "F99"


def refuses():
    raise IllegalOrder("R4", "too fast")


def allocates(megabytes):
    return len(bytes(megabytes * 10**6)) // 10**6
