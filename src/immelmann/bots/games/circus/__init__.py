"""How bots play Flying Circus."""
