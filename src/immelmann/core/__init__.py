"""What every rule system shares: grids, dice, charts, events and the Rules protocol."""
