"""Small helpers for the sentences in logs and errors."""


def count(number: float, noun: str, plural: str | None = None) -> str:
    return f"{number:g} {noun if number == 1 else plural or noun + 's'}"
