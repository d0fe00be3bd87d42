"""The server and the browser edition both keep all that they store in one SQLite file."""
