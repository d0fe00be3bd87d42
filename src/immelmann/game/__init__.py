"""A game in progress, its record, and the registry of rule systems and variants."""
