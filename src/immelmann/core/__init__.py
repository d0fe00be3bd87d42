"""This package holds what every rule system shares: the engine, grids, dice, charts and events."""
