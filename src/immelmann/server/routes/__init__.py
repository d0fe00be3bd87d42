"""Each handler reads a request, calls `hosting` or the lab, and shapes the answer. Only `api` is public."""
