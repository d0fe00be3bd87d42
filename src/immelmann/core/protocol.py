"""Keeps the import of `Variant` that released variants use. New code takes it from `core.variants`."""

from immelmann.core.variants import Variant

__all__ = ["Variant"]
