"""Counts in running text."""


def counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}" + "s" * (n != 1)
