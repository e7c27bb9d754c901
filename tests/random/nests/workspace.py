"""The data of a region's nests. Every value is an integer that its type holds exactly, in any order of summing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from tests.random.nests.model import Loop, Spelling, Statement
from tests.random.nests.numbers import Number, as_number
from tests.random.scope import Kind, Region
from tests.random.values import DOUBLE, EXACT_REAL, FLOAT, INT, LONG, MODULUS, CType
from tests.random.variables import Array, Layout, Scalar

SIZES = (1, 2, 3, 4, 7, 8, 13, 16, 17, 31, 32, 33, 47, 64, 65, 70, 129, 130, 257, 401, 1000, 2051, 20011, 150001)
# A kernel has versions for loops that fill the device, which on a real GPU takes over 100,000 points.
LARGE_SHARE, LARGE_FACTOR = 0.2, 40
LARGEST_EXTREME = 2**18  # Of a maximum or a minimum, which a sum may then start from.


def small(text: str) -> Number:
    """What any variable holds, unless it is a total."""
    return Number(text, 1 - MODULUS, MODULUS - 1)


@dataclass(frozen=True)
class Grid:
    """An array by its sizes, slowest first. A flat one has a single subscript, such as i * n + j."""

    array: Array
    sizes: Sequence[Number]

    @property
    def is_flat(self) -> bool:
        return len(self.array.extents) < len(self.sizes)

    def subscripts(self, cell: Sequence[Number]) -> Sequence[Number]:
        if not self.is_flat:
            return cell
        flat = cell[0]
        for index, size in zip(cell[1:], self.sizes[1:]):
            flat = flat * size + index
        return [flat]

    def holds(self, cell: Sequence[Number]) -> bool:
        """In a flat grid, a cell may lie past the end of its row."""
        return all(index.is_below(extent) for index, extent in zip(self.subscripts(cell), self.array.extents))


class Workspace:
    def __init__(self, region: Region, spelling: Spelling) -> None:
        self.region, self.random, self.spelling = region, region.random, spelling
        self.type = self.random.choices([DOUBLE, FLOAT, INT, LONG], [5, 2, 2, 1])[0]
        self.flat_share = self.random.choice([0, 0.5, 1])
        self.is_large = region.kind == Kind.PATTERNS and region.chance(LARGE_SHARE)
        self.rounds = self.random.choice([2, 3, 5, 9]) if not self.is_large and region.chance(0.4) else 1
        self.round = Number(region.scalar(0), 0, self.rounds - 1)
        self.setup: list[Statement] = []
        self.before_round: list[Statement] = []
        self.after_round: list[Statement] = []
        self.pointers: list[Array] = []
        self.pointer_targets: list[Array] = []
        self.needing_clauses: list[Array] = []  # If they are pointers, their sections cannot be inferred.
        self.results: list[str] = []  # The scalars that the host prints.
        self.changed_scalars: list[str] = []
        self._room: dict[str, int] = {}

    def size(self, value: int) -> Number:
        text = self.region.scalar(value) if self.region.chance(0.7) else ""
        return Number(text, value, value) if text else as_number(value)

    def sizes(self, count: int, most_points: int) -> list[Number]:
        values: list[int] = []
        most_points = most_points * LARGE_FACTOR if self.is_large else most_points // self.rounds
        for left in range(count, 0, -1):
            room = max(most_points // math.prod(values), 1)
            fitting = [size for size in SIZES if size <= max(room // 4 ** (left - 1), 1)]
            longest = fitting[-1:] if self.is_large and left == 1 else fitting[len(fitting) // 2 :]
            values.append(self.random.choice(longest if self.is_large or self.region.chance(0.7) else fitting))
        self.random.shuffle(values)
        return [self.size(0 if self.region.chance(0.02) else value) for value in values]

    def grid(self, sizes: Sequence[Number], is_output: bool, ctype: CType | None = None) -> Grid:
        extents = [max(size.high, 1) for size in sizes]
        if self.region.chance(self.flat_share):
            extents = [math.prod(extents)]
        return Grid(self.region.array(ctype or self.type, extents, is_output), sizes)

    def pointer_grids(self, sizes: Sequence[Number], count: int) -> tuple[Grid, list[Array]]:
        """Room for `count` grids, itself a flat grid, and as many pointers, which the caller must aim."""
        extents = [max(size.high, 1) for size in sizes]
        points = math.prod(extents)
        layout = self.random.choice([Layout.FIXED, Layout.POINTER])
        length = points * count
        target = Array(self.region.global_name("pool"), self.type, [length], [str(length)], layout, True, salt=points)
        self.region.variables.append(target)
        self.pointer_targets.append(target)
        extents = [points] if self.region.chance(self.flat_share) else extents
        lengths = [str(extent) for extent in extents]
        names = [self.region.name("p") for _ in range(count)]
        pointers = [Array(name, self.type, extents, lengths, Layout.POINTER, True, salt=0) for name in names]
        for pointer in pointers:
            self.spelling.declare_pointer(pointer, target)
        self.pointers += pointers
        return Grid(target, sizes), pointers

    def table(self, size: Number, limit: int) -> Grid:
        """Subscripts from 0 to below the limit. They may or may not repeat."""
        table, loop = self.grid([size], is_output=False, ctype=INT), self.loop(0, max(size.high, 1))
        value = self.remainder(loop.index * self.random.choice([1, 3, 11]) + self.random.randrange(9), max(limit, 1))
        loop.body.append(self.spelling.assign(self.at(table, [loop.index]), value))
        self.setup.append(loop)
        return table

    def scalar(self, stem: str, value: int = 1, ctype: CType | None = None, is_result: bool = False) -> str:
        scalar = Scalar(self.region.name(stem), ctype or self.type, value)
        self.region.variables.append(scalar)
        self.changed_scalars.append(scalar.name)
        self.results += [scalar.name] * is_result
        return scalar.name

    def temporary(self, owner: Loop, value: Number) -> tuple[str, str]:
        """A scalar for each iteration of the loop: its name, and the statement that sets it."""
        name = self.region.name("t")
        definition = self.spelling.define(name, self.type, value) if self.region.chance(0.5) else None
        if definition:
            return name, definition
        self.region.variables.append(Scalar(name, self.type, 0))
        self.changed_scalars.append(name)
        owner.private.append(name)
        return name, self.spelling.assign(name, value)

    def loop(self, first: Number | int, stop: Number | int, step: int = 1, is_independent: bool = False) -> Loop:
        return Loop(self.region.name("i"), as_number(first), as_number(stop), step, is_independent=is_independent)

    def at(self, grid: Grid, cell: Sequence[Number]) -> str:
        return self.spelling.element(grid.array, [str(index) for index in grid.subscripts(cell)])

    def read(self, grid: Grid, cell: Sequence[Number]) -> Number:
        return small(self.at(grid, cell))

    def counter_value(self, counter: Number) -> Number:
        return Number(self.spelling.counter_value(counter), counter.low, counter.high)

    def remainder(self, value: Number, modulus: int) -> Number:
        return Number(self.spelling.remainder(value, modulus), 0 if value.low >= 0 else 1 - modulus, modulus - 1)

    def shrunk(self, value: Number, modulus: int = MODULUS) -> Number:
        return value if value.magnitude < modulus else self.remainder(value, modulus)

    def total_value(self, place: str) -> Number:
        return self.remainder(Number(place, -EXACT_REAL, EXACT_REAL), MODULUS)

    def store(self, place: str, value: Number) -> str:
        return self.spelling.assign(place, self.shrunk(value))

    def term(self, total: str, value: Number, count: int) -> Number:
        """The value, made small enough to be added to the total `count` times in each round."""
        room = self._room.get(total, EXACT_REAL - LARGEST_EXTREME if self.type == FLOAT else 2**30)
        times = max(count, 1) * self.rounds
        if value.magnitude * times > room // 2:
            value = self.shrunk(value, min(max(room // 2 // times, 1), MODULUS))
        self._room[total] = room - value.magnitude * times
        return value

    def accumulate(self, total: str, place: str, operator: str, value: Number, count: int) -> str:
        """`place` is the total, or an element of it."""
        term = self.term(total, value, count) if operator in "+-" else self.shrunk(value, LARGEST_EXTREME)
        return self.spelling.update(place, operator, term, self.type)
