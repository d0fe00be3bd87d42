"""These tests drive the page in a real Chromium, against a real server."""
