"""Integer expressions that read the same in C and Fortran, and that know their range."""

from __future__ import annotations

from dataclasses import dataclass

from tests.random.variables import plus


@dataclass(frozen=True)
class Number:
    """`base` plus `offset`. The two are kept apart so that n - 1 + 1 is spelt n."""

    base: str
    low: int
    high: int
    offset: int = 0

    def __str__(self) -> str:
        return plus(self.base, self.offset) if self.base else str(self.offset)

    @property
    def operand(self) -> str:
        depth, text = 0, str(self)
        for character in text:
            depth += (character in "([") - (character in ")]")
            if depth == 0 and character in " -":
                return f"({text})"
        return text

    @property
    def magnitude(self) -> int:
        return max(abs(self.low), abs(self.high))

    def is_below(self, extent: int) -> bool:
        return self.low >= 0 and self.high < extent

    def __add__(self, other: Number | int) -> Number:
        right = as_number(other)
        base = " + ".join(part for part in (self.base, right.base) if part)
        return Number(base, self.low + right.low, self.high + right.high, self.offset + right.offset)

    def __sub__(self, other: Number | int) -> Number:
        right = as_number(other)
        if not right.base:
            return self + -right.offset
        left = str(self) if self.base else self.operand
        return Number(f"{left} - {right.operand}", self.low - right.high, self.high - right.low)

    def __mul__(self, other: Number | int) -> Number:
        right = as_number(other)
        ends = [x * y for x in (self.low, self.high) for y in (right.low, right.high)]
        if not self.base and not right.base:
            return as_number(ends[0])
        return Number(f"{self.operand} * {right.operand}", min(ends), max(ends))

    def __floordiv__(self, divisor: int) -> Number:
        """As both languages divide: towards zero."""
        return Number(f"{self.operand} / {divisor}", int(self.low / divisor), int(self.high / divisor))


def as_number(value: Number | int) -> Number:
    return value if isinstance(value, Number) else Number("", value, value, value)
