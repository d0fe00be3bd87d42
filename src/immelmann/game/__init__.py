"""A game in progress, its record, and the list of rule systems."""
