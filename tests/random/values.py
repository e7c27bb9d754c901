"""C expressions that know their type and their range, and so can be combined without undefined behaviour.

Reals only ever hold integers that a float represents exactly. No result then depends on rounding, on contraction, on
the order of a sum, or on a device that computes long double as double.
"""

from __future__ import annotations

import operator
from dataclasses import dataclass

EXACT_REAL = 2**24
MODULUS = 97


@dataclass(frozen=True)
class CType:
    name: str
    rank: int
    low: int
    high: int
    is_real: bool = False

    @property
    def is_unsigned(self) -> bool:
        return self.low == 0

    @property
    def wraps(self) -> bool:
        """Whether a variable may hold any value. The others stay small, to leave room for arithmetic."""
        return self.is_unsigned or self.rank < INT.rank

    @property
    def variable_range(self) -> tuple[int, int]:
        limit = int(self.high**0.65)
        return (self.low, self.high) if self.wraps else (-limit, limit)


def signed(name: str, rank: int, bits: int) -> CType:
    return CType(name, rank, 1 - 2 ** (bits - 1), 2 ** (bits - 1) - 1)


def unsigned(name: str, rank: int, bits: int) -> CType:
    return CType(name, rank, 0, 2**bits - 1)


# Of two types, the usual arithmetic conversions pick one with the size and sign of that of higher rank.
BOOL = unsigned("_Bool", 0, 1)
INT = signed("int", 3, 32)
UNSIGNED = unsigned("unsigned", 4, 32)
LONG = signed("long", 5, 64)
FLOAT = CType("float", 7, -EXACT_REAL, EXACT_REAL, is_real=True)
DOUBLE = CType("double", 8, -EXACT_REAL, EXACT_REAL, is_real=True)
LONG_DOUBLE = CType("long double", 9, -EXACT_REAL, EXACT_REAL, is_real=True)
INDEX_TYPES = (
    CType("char", 1, -128, 255),  # Covers both signs.
    CType("signed char", 1, -128, 127),
    unsigned("unsigned char", 1, 8),
    CType("short", 2, -32768, 32767),
    unsigned("unsigned short", 2, 16),
    INT,
    UNSIGNED,
    LONG,
    signed("long long", 5, 64),
    unsigned("unsigned long", 6, 64),
    unsigned("unsigned long long", 6, 64),
)
ALL_TYPES = (BOOL, *INDEX_TYPES, FLOAT, DOUBLE, LONG_DOUBLE)


@dataclass(frozen=True)
class Value:
    """`text` can be the operand of any binary operator."""

    text: str
    type: CType
    low: int
    high: int

    def is_within(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high


def literal(number: int) -> Value:
    return Value(f"({number})" if number < 0 else str(number), INT, number, number)


def stored(text: str, ctype: CType) -> Value:
    """What a variable holds, given that all that is assigned to it went through `storable`."""
    return Value(text, ctype, *ctype.variable_range)


def as_integer(value: Value) -> Value:
    return Value(f"(int){value.text}", INT, value.low, value.high) if value.type.is_real else value


def common_type(*values: Value) -> CType:
    return max((INT, *(value.type for value in values)), key=lambda ctype: ctype.rank)


def shrunk(value: Value, modulus: int = MODULUS) -> Value:
    if value.is_within(1 - modulus, modulus - 1):
        return value
    whole = as_integer(value)
    return Value(f"({whole.text} % {modulus})", common_type(whole), 0 if value.low >= 0 else 1 - modulus, modulus - 1)


def below(value: Value, limit: int) -> Value:
    """An int from 0 to limit - 1."""
    if value.type == INT and value.is_within(0, limit - 1):
        return value
    return Value(f"(int)((unsigned){as_integer(value).text} % {limit})", INT, 0, limit - 1)


def convertible(value: Value, ctype: CType) -> Value:
    """The value, changed so that converting it to the type is defined, and exact if that is real."""
    if ctype.is_real:
        return value if value.is_within(ctype.low, ctype.high) else shrunk(value)
    return as_integer(value) if ctype.wraps else value


def with_range(text: str, ctype: CType, low: int, high: int) -> Value:
    """The result of a conversion or an operation that wraps if it must."""
    if ctype.rank >= INT.rank and ctype.low <= low and high <= ctype.high:
        return Value(text, ctype, low, high)
    return Value(text, ctype, ctype.low, ctype.high)


def cast(value: Value, ctype: CType) -> Value:
    value = convertible(value, ctype) if ctype.wraps or value.is_within(ctype.low, ctype.high) else shrunk(value)
    return with_range(f"({ctype.name}){value.text}", ctype, value.low, value.high)


def storable(value: Value, ctype: CType) -> str:
    fits = ctype.wraps or value.is_within(*ctype.variable_range)
    return convertible(value if fits else shrunk(value), ctype).text


def balanced(a: Value, b: Value) -> tuple[Value, Value, CType]:
    """Two operands as an operator sees them, and their common type."""
    ctype = common_type(a, b)
    a, b = convertible(a, ctype), convertible(b, ctype)
    return with_range(a.text, ctype, a.low, a.high), with_range(b.text, ctype, b.low, b.high), ctype


def arithmetic(a: Value, symbol: str, b: Value) -> Value:
    """+, - or *."""
    apply = {"+": operator.add, "-": operator.sub, "*": operator.mul}[symbol]
    left, right, ctype = balanced(a, b)
    ends = [apply(x, y) for x in (left.low, left.high) for y in (right.low, right.high)]
    if not ctype.is_unsigned and (min(ends) < ctype.low or max(ends) > ctype.high):
        return arithmetic(shrunk(a), symbol, shrunk(b))
    return with_range(f"({left.text} {symbol} {right.text})", ctype, min(ends), max(ends))


def division(a: Value, symbol: str, b: Value) -> Value:
    """/ or %, by a divisor from 1 to 9."""
    a = as_integer(a)
    text = f"({a.text} {symbol} ({below(b, 9).text} + 1))"
    return Value(text, common_type(a), min(a.low, 0), max(a.high, 0))


def bitwise(a: Value, symbol: str, b: Value) -> Value:
    left, right, ctype = balanced(as_integer(a), as_integer(b))
    power = 2 ** max(abs(end) for end in (left.low, left.high, right.low, right.high)).bit_length()
    if not ctype.is_unsigned and power > ctype.high:
        return bitwise(shrunk(a), symbol, shrunk(b))
    low = 0 if left.low >= 0 and right.low >= 0 else -power
    return Value(f"({left.text} {symbol} {right.text})", ctype, low, power - 1)


def shift(a: Value, symbol: str, b: Value) -> Value:
    a = as_integer(a)
    if symbol == "<<" and not common_type(a).is_unsigned:
        a = cast(a, UNSIGNED)
    text, ctype = f"({a.text} {symbol} {below(b, 32).text})", common_type(a)
    return stored(text, ctype) if symbol == "<<" else Value(text, ctype, min(a.low, 0), max(a.high, 0))


def truth(a: Value, symbol: str, b: Value) -> Value:
    """A comparison, && or ||."""
    left, right, _ = balanced(a, b)
    return Value(f"({left.text} {symbol} {right.text})", INT, 0, 1)


def choice(condition: Value, a: Value, b: Value) -> Value:
    left, right, ctype = balanced(a, b)
    text = f"({condition.text} ? {left.text} : {right.text})"
    return Value(text, ctype, min(left.low, right.low), max(left.high, right.high))
