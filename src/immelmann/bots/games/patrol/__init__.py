"""How bots play Dawn Patrol."""
