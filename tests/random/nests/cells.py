"""The ranges of loops and the subscripts in them. Anything goes, as long as it stays inside the array."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tests.random.nests.model import Loop
from tests.random.nests.numbers import Number, as_number
from tests.random.nests.workspace import Grid, Workspace

ATTEMPTS = 8


@dataclass(frozen=True)
class Position:
    """A place in a nest."""

    counters: Mapping[int, Number] = field(default_factory=dict)  # By the axis that each runs along.
    iterations: int = 1
    values: Sequence[Number] = ()  # Scalars that are set by now.

    def inside(self, axis: int, loop: Loop) -> Position:
        counters = {**self.counters, axis: loop.index}
        return replace(self, counters=counters, iterations=self.iterations * loop.most_trips)

    def knowing(self, value: Number) -> Position:
        return replace(self, values=[*self.values, value])


def any_loop(work: Workspace, size: Number, outer: Sequence[Number], may_overrun: bool) -> Loop:
    random = work.random
    first, stop = as_number(random.choice([0, 0, 1, 1, 2, 3])), size - random.choice([0, 0, 1, 1, 2, 3])
    corners = [counter for counter in outer if counter.is_below(size.high)]
    roll = random.random()
    if roll < 0.2 and corners:
        corner = random.choice(corners) + random.choice([0, 1])
        first, stop = (first, corner) if work.region.chance(0.5) else (corner, stop)
    elif roll < 0.3:
        stop = size // 2
    elif roll < 0.55 and may_overrun:
        first, stop = as_number(random.choice([0, 0, -1])), size + random.choice([0, 1, 1, 2])
    return work.loop(first, stop, random.choices([1, -1, 2, -2, 3], [14, 3, 2, 1, 1])[0])


def stray_subscript(work: Workspace, index: Number, size: Number, others: Sequence[Number]) -> Number:
    random, other = work.random, work.random.choice(others)
    kind = random.choices(["near", "unknown", "far", "table", "other"], [10, 2, 1, 1, 6])[0]
    if kind == "near":
        return index + random.choice([-3, -2, -1, -1, -1, 1, 1, 1, 2, 3])
    if kind == "unknown":
        distance = random.choice([-1, 0, 0, 1, 2])
        return index + Number(work.region.scalar(distance), distance, distance)
    if kind == "far":
        return index + size // 2
    if kind == "table" and index.is_below(size.high):
        return Number(work.at(work.table(size, size.high), [index]), 0, size.high - 1)
    forms = [size - 1 - index, index * 2, index * 2 + 1, index // 2, other, index + other, index - other]
    return random.choice([*forms, work.remainder(index, 3), as_number(0), size - 1])


def cell_in(work: Workspace, grid: Grid, axes: Sequence[int], position: Position, strays: bool) -> Sequence[Number]:
    """The iteration's own cell, or one that differs from it, mostly in a single dimension."""
    own = [position.counters.get(axis, as_number(0)) for axis in axes]
    counters = [*position.counters.values()] or own
    for _ in range(ATTEMPTS * strays):
        cell = [*own]
        for dimension in work.random.sample(range(len(own)), 2 if len(own) > 1 and work.region.chance(0.25) else 1):
            cell[dimension] = stray_subscript(work, own[dimension], grid.sizes[dimension], counters)
        if len(own) > 1 and work.region.chance(0.08):
            cell = own[::-1]
        if grid.holds(cell):
            return cell
    if grid.holds(own):
        return own
    return [index if index.is_below(size.high) else as_number(0) for index, size in zip(own, grid.sizes)]
