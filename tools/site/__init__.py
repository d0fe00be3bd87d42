"""This package builds the browser edition, a folder of plain files that any web host can serve."""
