"""The statements of a nest, and what a language must say about how it spells them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from tests.random.nests.numbers import Number
from tests.random.values import CType
from tests.random.variables import Array


@dataclass
class Loop:
    """The counter stays from `first` to below `stop`. With a negative step it starts at the top."""

    counter: str
    first: Number
    stop: Number
    step: int = 1
    body: list[Statement] = field(default_factory=list)
    is_independent: bool = False  # A directive may say so, given the two lists below.
    private: list[str] = field(default_factory=list)
    reductions: list[str] = field(default_factory=list)  # As in the clause: "+:total".
    directive: str = ""

    @property
    def index(self) -> Number:
        return Number(self.counter, self.first.low, max(self.first.low, self.stop.high - 1))

    @property
    def most_trips(self) -> int:
        return self.index.high - self.index.low + 1


@dataclass
class Branch:
    condition: str
    body: list[Statement]
    otherwise: list[Statement] = field(default_factory=list)
    is_foreseeable: bool = False  # The condition reads nothing that the region changes.


Statement = str | Loop | Branch


class Spelling(Protocol):
    """Of one region, to which it adds the declarations that its text needs."""

    sentinel: str
    leave_loop: str
    has_array_statements: bool

    def element(self, array: Array, subscripts: Sequence[str]) -> str: ...
    def window(self, array: Array, firsts: Sequence[Number], lengths: Sequence[Number], steps: Sequence[int]) -> str:
        """A section. Only Fortran's may have steps other than 1."""

    def naming(self, array: Array) -> str: ...
    def remainder(self, value: Number, modulus: int) -> str: ...
    def counter_value(self, counter: Number) -> str: ...
    def absolute(self, value: Number, ctype: CType, /) -> str: ...
    def both(self, left: str, right: str) -> str: ...
    def assign(self, place: str, value: Number) -> str: ...
    def update(self, place: str, operator: str, value: Number, ctype: CType) -> str:
        """With +, -, max or min."""

    def define(self, name: str, ctype: CType, value: Number, /) -> str | None:
        """A declaration inside a loop, if the language has them."""

    def declare_pointer(self, pointer: Array, target: Array) -> None: ...
    def point(self, pointer: Array, target: Array, offset: Number) -> str: ...
    def report(self, name: str) -> str: ...
    def enclosed(self, directive: str, lines: list[str]) -> list[str]: ...
    def lines(self, statements: Sequence[Statement]) -> list[str]: ...
