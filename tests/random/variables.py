"""The variables that a region's host code declares, fills and prints."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tests.random.values import CType

LARGEST_STACK_ARRAY = 20_000


class Layout(Enum):
    FIXED = auto()  # T a[3][5]
    VARIABLE = auto()  # T a[n][m]
    POINTER = auto()  # T *a, flattened, used from a lower bound on
    STRUCT_ELEMENTS = auto()  # a[i][j].value
    STRUCT_MEMBER = auto()  # a->value[i][j]


@dataclass(frozen=True)
class Scalar:
    name: str
    type: CType
    value: int

    def parameter(self) -> str:
        return f"{self.type.name} {self.name}"

    def definition(self) -> list[str]:
        return [f"{self.parameter()} = {self.value};"]


def plus(text: str, number: int) -> str:
    return f"{text} {'+' if number > 0 else '-'} {abs(number)}" if number else text


def scaled(text: str, symbol: str, factor: int) -> str:
    return text if factor == 1 else f"{text} {symbol} {factor}"


def brackets(subscripts: Sequence[object]) -> str:
    return "".join(f"[{subscript}]" for subscript in subscripts)


def flattened(subscripts: Sequence[str], extents: Sequence[int]) -> str:
    text = subscripts[0]
    for subscript, extent in zip(subscripts[1:], extents[1:]):
        text = f"({text} * {extent} + {subscript})"
    return text


@dataclass(frozen=True)
class Array:
    name: str
    type: CType
    extents: Sequence[int]
    lengths: Sequence[str]  # The extents as the declaration spells them.
    layout: Layout
    is_output: bool
    salt: int  # Varies the first contents.
    lower_bound: int = 0

    @property
    def size(self) -> int:
        return math.prod(self.extents)

    @property
    def needs_section(self) -> bool:
        return self.layout == Layout.POINTER

    def struct_definition(self) -> list[str]:
        if self.layout not in (Layout.STRUCT_ELEMENTS, Layout.STRUCT_MEMBER):
            return []
        shape = brackets(self.extents) if self.layout == Layout.STRUCT_MEMBER else ""
        return [f"struct {self.name} {{ char before; {self.type.name} value{shape}; short after; }};"]

    def parameter(self) -> str:
        if self.layout == Layout.POINTER:
            return f"{self.type.name} *{self.name}"
        if self.layout == Layout.STRUCT_MEMBER:
            return f"struct {self.name} {self.name}[1]"
        element = f"struct {self.name}" if self.layout == Layout.STRUCT_ELEMENTS else self.type.name
        return f"{element} {self.name}{brackets(self.lengths)}"

    def element(self, subscripts: Sequence[str]) -> str:
        if self.layout == Layout.POINTER:
            return f"{self.name}[{plus(flattened(subscripts, self.extents), self.lower_bound)}]"
        if self.layout == Layout.STRUCT_MEMBER:
            return f"{self.name}->value{brackets(subscripts)}"
        member = ".value" if self.layout == Layout.STRUCT_ELEMENTS else ""
        return f"{self.name}{brackets(subscripts)}{member}"

    def section(self) -> str:
        if self.layout == Layout.POINTER:
            return f"{self.name}[{self.lower_bound}:{self.size}]"
        if self.layout == Layout.STRUCT_MEMBER:
            return f"{self.name}[:1]"
        return self.name + brackets([f"0:{length}" for length in self.lengths])

    def for_each(self, statement: str) -> str:
        """A loop over k that runs the statement with each element in place of its {}."""
        if self.layout == Layout.POINTER:
            element = f"{self.name}[{plus('k', self.lower_bound)}]"
        else:
            rows = [scaled("k", "/", math.prod(self.extents[i + 1 :])) for i in range(len(self.extents))]
            element = self.element([f"{row} % {extent}" for row, extent in zip(rows, self.extents)])
        return f"for (int k = 0; k < {self.size}; k++) {statement.format(element)}"

    def definition(self) -> list[str]:
        length, declaration = self.lower_bound + self.size, self.parameter()
        if self.size > LARGEST_STACK_ARRAY:
            declaration = (
                f"{declaration} = calloc({length}, sizeof *{self.name})"
                if self.needs_section
                else f"static {declaration}"
            )
        elif self.needs_section:
            declaration += f" = ({self.type.name}[{length}]){{0}}"
        return [f"{declaration};", self.for_each(f"{{}} = first_value(k + {self.salt});")]

    def printing(self) -> list[str]:
        return [self.for_each("digest({});"), f'report("{self.name}");']
