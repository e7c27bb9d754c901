"""Nests with any dependences or none. No directive claims anything, so their meaning is that of the serial program."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from tests.random.nests.array_statements import array_statement
from tests.random.nests.cells import Position, any_loop, cell_in
from tests.random.nests.model import Branch, Loop, Statement
from tests.random.nests.numbers import Number, as_number
from tests.random.nests.workspace import Grid, Workspace, small
from tests.random.values import INT

MOST_POINTS = 2500
# Statements, and what is known after them.
Piece = tuple[list[Statement], Position]


def overlapping_grids(work: Workspace, sizes: Sequence[Number]) -> list[Grid]:
    """Pointers that are apart in some rounds. In others they are equal, or share a little or nearly all."""
    pool, pointers = work.pointer_grids(sizes, work.random.choice([2, 2, 3]))
    points, row = pointers[0].size, max(sizes[-1].high, 1)
    for number, pointer in enumerate(pointers):
        apart = number * points
        offsets = [min(work.random.choice([0, 1, 2, row, points - 1]), points), apart]
        work.random.shuffle(offsets)
        offset = work.remainder(work.round, 2) * (offsets[1] - offsets[0]) + offsets[0]
        work.before_round.append(work.spelling.point(pointer, pool.array, offset))
    return [Grid(pointer, sizes) for pointer in pointers] + [pool] * work.region.chance(0.3)


class Nests:
    def __init__(self, work: Workspace) -> None:
        self.work, self.random, self.chance = work, work.random, work.region.chance
        rank = self.random.choices([1, 2, 3], [3, 5, 2])[0]
        self.sizes = work.sizes(rank, MOST_POINTS)
        if rank == 2 and self.chance(0.4):
            self.sizes = [work.size(math.isqrt(self.sizes[0].high * self.sizes[1].high))] * 2
        self.axes = range(rank)
        if self.chance(0.3):
            self.outputs = overlapping_grids(work, self.sizes)
        else:
            self.outputs = [work.grid(self.sizes, is_output=True) for _ in range(self.random.randint(1, 3))]
        self.inputs = [work.grid(self.sizes, is_output=False)]
        self.totals: list[tuple[str, str]] = []
        self.mischief = 0.0  # How likely each choice in the current nest is to make a dependence.
        self.target = self.outputs[0]

    def place(self, grid: Grid, position: Position, straying: float) -> str:
        return self.work.at(grid, cell_in(self.work, grid, self.axes, position, self.chance(straying)))

    def leaf(self, position: Position) -> Number:
        roll = self.random.random()
        if roll < 0.1 and position.counters:
            return self.work.counter_value(self.random.choice([*position.counters.values(), self.work.round]))
        grid = self.target if roll < 0.45 else self.random.choice(self.outputs + self.inputs)
        return small(self.place(grid, position, self.mischief if grid is self.target else 0.5))

    def value(self, position: Position) -> Number:
        a, b = self.leaf(position), self.leaf(position)
        value = self.random.choice([a + b, a - b, a * b + 1, a * 3 + b, a + 1])
        return sum(position.values[-2:], value)

    def condition(self, position: Position) -> str:
        value = self.leaf(position)
        return self.random.choice([f"{value} > {self.random.randrange(60)}", f"{self.work.remainder(value, 3)} == 1"])

    def store(self, position: Position) -> Piece:
        grid = self.random.choice(self.outputs) if self.chance(0.2) else self.target
        return [self.work.store(self.place(grid, position, self.mischief / 2), self.value(position))], position

    def temporary(self, position: Position) -> Piece:
        """The host may read its last value. If it is not always set, it carries one from earlier iterations."""
        name = self.work.scalar("t", is_result=self.chance(0.4))
        setting: Statement = self.work.store(name, self.value(position))
        if self.chance(self.mischief):
            setting = Branch(self.condition(position), [setting])
        return [setting], position.knowing(small(name))

    def last_match(self, position: Position) -> Piece:
        name = self.work.scalar("last", is_result=True)
        return [Branch(self.condition(position), [self.work.store(name, self.value(position))])], position

    def carried_scalar(self, position: Position) -> Piece:
        name = self.work.scalar("previous", is_result=self.chance(0.5))
        aware = position.knowing(small(name))
        setting = self.work.store(name, self.value(self.random.choice([position, aware])))
        return [*self.store(aware)[0], setting], position

    def induction(self, position: Position) -> Piece:
        work, step = self.work, self.random.choice([1, 1, 2])
        name, most = work.scalar("next", 0, INT, is_result=self.chance(0.6)), position.iterations * step
        work.before_round.append(work.spelling.assign(name, as_number(0)))
        index, packed = Number(name, 0, most), work.grid([as_number(most + 1)], is_output=True)
        work.needing_clauses.append(packed.array)
        statements: list[Statement] = [work.store(work.at(packed, [index]), self.value(position))]
        statements.insert(self.random.randint(0, 1), work.spelling.update(name, "+", as_number(step), INT))
        return [Branch(self.condition(position), statements)] if self.chance(self.mischief) else statements, position

    def scalar_reduction(self, position: Position) -> Piece:
        """It is none if the loop reads the running total, or changes it in two ways."""
        work, operator = self.work, self.random.choice(["+", "+", "-", "max", "min"])
        if not self.totals or self.chance(0.6):
            self.totals.append((work.scalar("total", is_result=True), operator))
        name, usual = self.random.choice(self.totals)
        operator = operator if self.chance(self.mischief) else usual
        update = work.accumulate(name, name, operator, self.value(position), position.iterations)
        return [update], position.knowing(work.total_value(name)) if self.chance(self.mischief) else position

    def element_reduction(self, position: Position) -> Piece:
        """Into one element, a row, a column or the bins of a histogram."""
        work, axis = self.work, self.random.choice(self.axes)
        totals = work.grid([self.sizes[axis]], is_output=True)
        cell = cell_in(work, totals, [axis], position, self.chance(0.3))
        if self.chance(0.25):
            cell = [as_number(0)]
        place, operator = work.at(totals, cell), self.random.choice(["+", "+", "+", "max"])
        update = work.accumulate(totals.array.name, place, operator, self.value(position), position.iterations)
        if self.chance(self.mischief):
            position = position.knowing(
                work.total_value(work.at(totals, cell_in(work, totals, [axis], position, True)))
            )
        return [update], position

    def private_array(self, position: Position) -> Piece:
        """It is private only if each iteration sets every element that it reads."""
        work, length = self.work, self.random.choice([2, 3, 5])
        size = work.size(length)
        scratch = work.grid([size], is_output=True)
        fill = work.loop(int(self.chance(self.mischief)), size)
        fill.body.append(
            work.store(work.at(scratch, [fill.index]), self.value(position) + work.counter_value(fill.index))
        )
        value = work.read(scratch, [as_number(0)]) - work.read(scratch, [size - 1])
        if fill.first.low == 0:
            return [fill], position.knowing(value)
        carry = work.store(work.at(scratch, [as_number(0)]), work.read(scratch, [size - 1]))
        return [fill, *self.store(position.knowing(value))[0], carry], position

    def inner_sum(self, position: Position) -> Piece:
        work, axis = self.work, self.random.choice(self.axes)
        name = work.scalar("sum", is_result=self.chance(0.2))
        stop = self.sizes[axis] if position.iterations * self.sizes[axis].high < MOST_POINTS * 8 else as_number(3)
        loop = any_loop(work, stop, [*position.counters.values()], may_overrun=False)
        inner = position.inside(axis, loop)
        loop.body.append(work.accumulate(name, name, "+", self.leaf(inner) * self.leaf(inner), inner.iterations))
        start = [] if self.chance(self.mischief / 2) else [work.spelling.assign(name, as_number(0))]
        return [*start, loop], position.knowing(work.total_value(name))

    def branch(self, position: Position) -> Piece:
        otherwise = self.store(position)[0] if self.chance(0.4) else []
        return [Branch(self.condition(position), self.statements(position, 1), otherwise)], position

    def guarded_store(self, position: Position) -> Piece:
        """The test is what keeps the subscripts inside the array."""
        axis, counter = self.random.choice([*position.counters.items()])
        if self.chance(0.5):
            test, narrowed = f"{counter} > {counter.low}", replace(counter, low=min(counter.low + 1, counter.high))
        else:
            test, narrowed = f"{counter} < {counter.high}", replace(counter, high=max(counter.high - 1, counter.low))
        inner = replace(position, counters={**position.counters, axis: narrowed})
        return [Branch(test, self.store(inner)[0], is_foreseeable=True)], position

    def statements(self, position: Position, count: int) -> list[Statement]:
        weights: dict[Callable[[Position], Piece], float] = {
            self.store: 4,
            self.temporary: 3,
            self.scalar_reduction: 3,
            self.element_reduction: 2,
            self.private_array: 1,
            self.inner_sum: 1.5,
            self.branch: 1,
            self.guarded_store: 1,
            self.induction: 0.7,
            self.last_match: 0.5,
            self.carried_scalar: 3 * self.mischief,
        }
        result: list[Statement] = []
        known = len(position.values)
        for _ in range(count):
            statements, position = self.random.choices(list(weights), list(weights.values()))[0](position)
            result += statements
        return result + (self.store(position)[0] if len(position.values) > known or self.chance(0.5) else [])

    def headers(self) -> list[tuple[int, Loop]]:
        """The axis of each loop. A loop along none repeats what is inside it."""
        order = self.random.sample(self.axes, len(self.axes)) if self.chance(0.35) else [*self.axes]
        may_overrun = self.target.is_flat and self.mischief > 0
        loops: list[tuple[int, Loop]] = []
        for axis in order:
            outer = [loop.index for _, loop in loops]
            loops.append((axis, any_loop(self.work, self.sizes[axis], outer, may_overrun and axis > 0)))
        if self.chance(0.15):
            loops.insert(self.random.randint(0, len(loops)), (-1, self.work.loop(0, self.work.size(3))))
        return loops

    def nest(self, headers: Sequence[tuple[int, Loop]], position: Position) -> Loop:
        axis, header = headers[0]
        loop = replace(header, body=[])
        position = position.inside(axis, loop)
        if len(headers) == 1:
            loop.body = self.statements(position, self.random.randint(1, 2))
            return loop
        if self.chance(0.2):
            loop.body, position = self.temporary(position)
        loop.body.append(self.nest(headers[1:], position))
        if self.chance(0.12):
            loop.body.append(self.nest(headers[1:], position))
        if self.chance(0.12):
            loop.body += self.statements(position, 1)
        return loop

    def search(self) -> Loop:
        """A loop that may end early."""
        loop = self.work.loop(0, self.sizes[-1])
        position = Position().inside(self.axes[-1], loop)
        loop.body = [*self.store(position)[0], Branch(f"{self.leaf(position)} > 70", [self.work.spelling.leave_loop])]
        return loop

    def neighbours(self) -> list[Statement]:
        """Nests that often have the same loops, and so may be fused unless their subscripts forbid it."""
        result: list[Statement] = []
        headers: list[tuple[int, Loop]] = []
        for _ in range(self.random.choice([1, 2, 2, 3])):
            self.mischief = self.random.choice([0, 0, 0.3, 0.7])
            self.target = self.random.choice(self.outputs)
            headers = headers if headers and self.chance(0.65) else self.headers()
            if self.work.spelling.has_array_statements and self.chance(0.3):
                result.append(array_statement(self.work, self.outputs, self.inputs))
            else:
                result.append(self.search() if self.chance(0.04) else self.nest(headers, Position()))
            if self.chance(0.12):
                result += self.store(Position(values=[self.work.total_value(name) for name, _ in self.totals]))[0]
        return result
