"""Nests in C."""

from __future__ import annotations

from collections.abc import Sequence

from tests.random.c.loops import braced
from tests.random.nests.model import Branch, Loop, Statement
from tests.random.nests.numbers import Number
from tests.random.scope import Region
from tests.random.values import FLOAT, CType
from tests.random.variables import Array, Layout, brackets


class CSpelling:
    sentinel = "#pragma acc"
    leave_loop = "break;"
    has_array_statements = False

    def __init__(self, region: Region) -> None:
        self.region = region
        self.counter_type = region.random.choices(["int", "long", "size_t"], [8, 1, 1])[0]
        self.declares_counters_first = self.counter_type != "size_t" and region.chance(0.3)

    def element(self, array: Array, subscripts: Sequence[str]) -> str:
        is_flattened = array.layout == Layout.POINTER and len(subscripts) > 1
        return array.element([f"({each})" if is_flattened and " " in each else each for each in subscripts])

    def window(self, array: Array, firsts: Sequence[Number], lengths: Sequence[Number], steps: Sequence[int]) -> str:
        assert set(steps) == {1}
        origin = array.lower_bound if array.layout == Layout.POINTER else 0
        return array.name + brackets([f"{first + origin}:{length}" for first, length in zip(firsts, lengths)])

    def naming(self, array: Array) -> str:
        return array.section() if array.needs_section or self.region.chance(0.5) else array.name

    def remainder(self, value: Number, modulus: int) -> str:
        return f"(int){value.operand} % {modulus}"

    def counter_value(self, counter: Number) -> str:
        return f"(int){counter}" if self.counter_type == "size_t" else str(counter)

    def absolute(self, value: Number, ctype: CType) -> str:
        return f"{'fabsf' if ctype == FLOAT else 'fabs' if ctype.is_real else 'labs'}({value})"

    def both(self, left: str, right: str) -> str:
        return f"{left} && {right}"

    def assign(self, place: str, value: Number) -> str:
        return f"{place} = {value};"

    def update(self, place: str, operator: str, value: Number, ctype: CType) -> str:
        if operator in "+-":
            forms = [f"{place} {operator}= {value};"] * 2 + [f"{place} = {place} {operator} {value.operand};"]
            return self.region.random.choice(forms + [f"{place}{operator * 2};"] * 2 * (str(value) == "1"))
        beats = f"{value} {'>' if operator == 'max' else '<'} {place}"
        forms = [f"if ({beats}) {place} = {value};", f"{place} = {beats} ? {value} : {place};"]
        call = f"{place} = f{operator}{'f' if ctype == FLOAT else ''}({place}, {value});"
        return self.region.random.choice(forms + [call] * 2 * ctype.is_real)

    def define(self, name: str, ctype: CType, value: Number) -> str | None:
        return f"{ctype.name} {name} = {value};"

    def declare_pointer(self, pointer: Array, target: Array) -> None:
        self.region.host_before.append(f"{pointer.parameter()} = {target.name};")

    def point(self, pointer: Array, target: Array, offset: Number) -> str:
        return f"{pointer.name} = &{target.element([str(offset)])};"

    def report(self, name: str) -> str:
        return f'digest({name}); report("{name}");'

    def enclosed(self, directive: str, lines: list[str]) -> list[str]:
        return [f"{self.sentinel} {directive}", *braced("", lines)]

    def header(self, loop: Loop) -> str:
        counter, ctype, first, stop = loop.counter, self.counter_type, loop.first, loop.stop
        if ctype == "size_t" and (loop.step < 0 or first.low < 0 or stop.low < 1):
            ctype = "long"
            first, stop = (Number(f"(long){end.operand}", end.low, end.high) for end in (first, stop))
        declared = f"{ctype} {counter}"
        if self.declares_counters_first:
            self.region.host_before += [f"{declared};"] * (f"{declared};" not in self.region.host_before)
            declared = counter
        sign, stride = "+" if loop.step > 0 else "-", abs(loop.step)
        advance = f"{counter}{sign * 2}" if stride == 1 else f"{counter} {sign}= {stride}"
        if loop.step < 0:
            return f"for ({declared} = {stop - 1}; {counter} >= {first}; {advance})"
        test = f"<= {stop - 1}" if stop.base and stop.offset == 1 else f"< {stop}"
        return f"for ({declared} = {first}; {counter} {test}; {advance})"

    def statement_lines(self, statement: Statement) -> list[str]:
        if isinstance(statement, Loop):
            directive = [f"{self.sentinel} {statement.directive}"] if statement.directive else []
            return directive + braced(self.header(statement), self.lines(statement.body))
        if isinstance(statement, Branch):
            otherwise = braced("else", self.lines(statement.otherwise)) if statement.otherwise else []
            return braced(f"if ({statement.condition})", self.lines(statement.body)) + otherwise
        return [statement]

    def lines(self, statements: Sequence[Statement]) -> list[str]:
        return [line for statement in statements for line in self.statement_lines(statement)]
