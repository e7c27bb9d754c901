"""Nests in Fortran."""

from __future__ import annotations

from collections.abc import Sequence

from tests.random.fortran import variables
from tests.random.fortran.loops import indented
from tests.random.nests.model import Branch, Loop, Statement
from tests.random.nests.numbers import Number
from tests.random.scope import Region
from tests.random.values import CType
from tests.random.variables import Array, Layout


def enclosed(directive: str, lines: list[str]) -> list[str]:
    return [f"!$acc {directive}", *indented(lines), f"!$acc end {directive.split()[0]}"]


class FortranSpelling:
    sentinel = "!$acc"
    leave_loop = "exit"
    has_array_statements = True

    def __init__(self, region: Region) -> None:
        self.region = region
        self.counter_type = "integer(8)" if region.chance(0.1) else "integer"

    def declare(self, declaration: str) -> None:
        self.region.declarations += [declaration] * (declaration not in self.region.declarations)

    def element(self, array: Array, subscripts: Sequence[str]) -> str:
        return variables.element(array, subscripts)

    def window(self, array: Array, firsts: Sequence[Number], lengths: Sequence[Number], steps: Sequence[int]) -> str:
        triplets = []
        for first, length, step in zip(firsts, lengths, steps):
            low = first + array.lower_bound
            high = low + (length - 1 if abs(step) == 1 else (length - 1) * abs(step))
            triplets.append(
                f"{low}:{high}" if step == 1 else f"{low}:{high}:{step}" if step > 0 else f"{high}:{low}:-1"
            )
        return variables.selection(array, triplets)

    def naming(self, array: Array) -> str:
        return variables.naming(self.region, array)

    def remainder(self, value: Number, modulus: int) -> str:
        return f"mod(int({value}), {modulus})"

    def counter_value(self, counter: Number) -> str:
        return str(counter)

    def absolute(self, value: Number, _: CType, /) -> str:
        return f"abs({value})"

    def both(self, left: str, right: str) -> str:
        return f"{left} .and. {right}"

    def assign(self, place: str, value: Number) -> str:
        return f"{place} = {value}"

    def update(self, place: str, operator: str, value: Number, ctype: CType) -> str:
        if operator in "+-":
            return f"{place} = {place} {operator} {value.operand}"
        converted = f"{'real' if ctype.is_real else 'int'}({value}, {variables.kind(ctype)})"
        test = f"if ({value} {'>' if operator == 'max' else '<'} {place}) {place} = {value}"
        return self.region.random.choice([f"{place} = {operator}({place}, {converted})"] * 2 + [test])

    def define(self, _name: str, _ctype: CType, _value: Number, /) -> str | None:
        return None

    def declare_pointer(self, pointer: Array, target: Array) -> None:
        self.region.declarations += variables.declaration(pointer)
        if target.layout != Layout.POINTER:
            self.declare(f"target :: {target.name}")

    def point(self, pointer: Array, target: Array, offset: Number) -> str:
        return f"{pointer.name}({variables.bounds(pointer)}) => {target.name}({offset}:)"

    def report(self, name: str) -> str:
        return f"call report({self.region.number}, '{name}', [dble({name})])"

    def enclosed(self, directive: str, lines: list[str]) -> list[str]:
        return enclosed(directive, lines)

    def header(self, loop: Loop) -> str:
        self.declare(f"{self.counter_type} :: {loop.counter}")
        ends = [loop.first, loop.stop - 1] if loop.step > 0 else [loop.stop - 1, loop.first]
        return f"do {loop.counter} = {ends[0]}, {ends[1]}{f', {loop.step}' if loop.step != 1 else ''}"

    def statement_lines(self, statement: Statement) -> list[str]:
        if isinstance(statement, Loop):
            directive = [f"{self.sentinel} {statement.directive}"] if statement.directive else []
            return [*directive, self.header(statement), *indented(self.lines(statement.body)), "end do"]
        if isinstance(statement, Branch):
            otherwise = ["else", *indented(self.lines(statement.otherwise))] if statement.otherwise else []
            return [f"if ({statement.condition}) then", *indented(self.lines(statement.body)), *otherwise, "end if"]
        return [statement]

    def lines(self, statements: Sequence[Statement]) -> list[str]:
        return [line for statement in statements for line in self.statement_lines(statement)]
