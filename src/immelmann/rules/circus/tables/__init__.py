"""Lists the results of a plot in bulk, for `legal`, the page and the bots. No rule is written here."""
