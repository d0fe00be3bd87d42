"""The web server: routes, seats, the store and the pages."""
