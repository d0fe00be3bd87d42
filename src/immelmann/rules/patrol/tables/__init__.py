"""The machinery that lists a move's results in bulk, for `legal`, the page and the bots. No rule is here."""
