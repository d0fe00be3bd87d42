"""How bots play Richthofen's War."""
