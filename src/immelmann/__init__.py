"""Immelmann referees classic WWI air wargames. docs/api.md describes these names."""

from immelmann.bots import bot
from immelmann.core.errors import IllegalOrder, InputError
from immelmann.game.game import Game
from immelmann.game.opening import imagine, load, new_game

__all__ = ["Game", "IllegalOrder", "InputError", "bot", "imagine", "load", "new_game"]
