"""A variant of Flying Circus from outside the package, in a module that worker processes can import."""

from dataclasses import replace

from immelmann.core.variants import Variant, wrap
from immelmann.rules.circus.gunnery import Gunnery

ABOUT = Variant("unarmed", "Unarmed", "No gun covers anything.", "The tests")


class NoFieldOfFire(Gunnery):
    def covers(self, mount, seen):
        return False


def apply(parts, charts):
    return replace(parts, gunnery=wrap(parts.gunnery, NoFieldOfFire))
