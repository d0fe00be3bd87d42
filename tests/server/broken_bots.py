"""Bots that fail, in a module that a worker process can import."""

import os
import time


def raises(*_):
    raise RuntimeError("engine trouble")


def hangs(*_):
    time.sleep(60)


def dies(*_):
    os._exit(1)


def cheats(*_):
    return "F99"
