"""Plays many games between bots, to measure the bots and the rules."""
