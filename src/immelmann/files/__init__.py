"""Reads the files that people write, which are scenarios and charts."""
