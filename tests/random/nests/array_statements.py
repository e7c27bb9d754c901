"""Fortran's assignments of sections, whose two sides may overlap in any way."""

from __future__ import annotations

from collections.abc import Sequence

from tests.random.nests.numbers import Number, as_number
from tests.random.nests.workspace import Grid, Workspace, small
from tests.random.values import MODULUS


def any_section(work: Workspace, grid: Grid, lengths: Sequence[Number]) -> Number:
    firsts, steps = [], []
    for length, extent in zip(lengths, grid.array.extents):
        step = work.random.choice([1] * 6 + [-1] + [2] * (length.high * 2 <= extent))
        slack = extent - ((length.high - 1) * abs(step) + 1)
        first = work.random.choice([0, min(slack, 1), slack])
        firsts.append(work.size(first) if work.region.chance(0.3) else as_number(first))
        steps.append(step)
    return small(work.spelling.window(grid.array, firsts, lengths, steps))


def array_statement(work: Workspace, outputs: Sequence[Grid], inputs: Sequence[Grid]) -> str:
    random = work.random
    target = random.choice(outputs)
    extents = target.array.extents
    sources = [grid for grid in [*outputs, *inputs] if grid.array.extents == extents] + [target]
    lengths = [work.size(max(random.choice([each, each - 1, each - 2, each // 2]), 1)) for each in extents]
    place = any_section(work, target, lengths)
    a, b = (any_section(work, random.choice(sources), lengths) for _ in range(2))
    roll = random.random()
    if roll < 0.15:
        operator = random.choice(["+", "max", "min"])
        total = work.scalar("total", is_result=True)
        term = work.term(total, a * b, target.array.size) if operator == "+" else a
        whole = f"sum({term})" if operator == "+" else f"{operator}val({term})"
        return work.spelling.update(total, operator, small(whole), work.type)
    shifted = small(f"cshift({a}, {random.choice([-1, 2])}, {random.randint(1, len(extents))})")
    corner = work.read(target, [as_number(0)] * len(target.sizes))
    value = random.choice([a, a + b, a * 2 - b, place + a, a + corner, shifted + b, small(f"maxval({a})") - b])
    mask = f"where ({b} > {random.randrange(MODULUS // 2)}) " if roll < 0.35 else ""
    return mask + work.store(str(place), value)
