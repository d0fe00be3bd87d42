"""Many games at once, to measure bots and rules."""
