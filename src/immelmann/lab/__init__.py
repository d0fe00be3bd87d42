"""Many games at once, to measure bots."""
