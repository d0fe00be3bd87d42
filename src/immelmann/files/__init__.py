"""Reads what people write: scenarios and charts."""
