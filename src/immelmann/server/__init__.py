"""The web server offers `hosting` over HTTP, with SQLite for its store and processes for its bots."""
