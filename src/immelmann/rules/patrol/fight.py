"""Keeps the import of `Parts` that released variants use. New code takes it from `parts`."""

from immelmann.rules.patrol.parts import Parts

__all__ = ["Parts"]
