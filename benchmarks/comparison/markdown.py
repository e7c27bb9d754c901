"""Tables in Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def three_digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def head(labels: Sequence[str], figures: Sequence[object]) -> str:
    """The titles of the columns of text, and of those of numbers, which follow them."""
    return row([*labels, *figures]) + "\n" + row(["---"] * len(labels) + ["---:"] * len(figures))
