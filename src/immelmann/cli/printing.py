"""A file's text must not drive the terminal, nor fail on one that cannot show it."""

import sys


def printable(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    encoding = sys.stdout.encoding or "utf-8"
    return shown.encode(encoding, "replace").decode(encoding)


def complain(message: object, *_: object, **__: object) -> None:
    for line in str(message).split("\n"):
        print(printable(f"immelmann: {line}"), file=sys.stderr)
