"""Nests in the shapes that the optimiser looks for. Their loops know whether they are independent."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence

from tests.random.nests.model import Branch, Loop, Statement
from tests.random.nests.numbers import Number, as_number
from tests.random.nests.workspace import Grid, Workspace, small
from tests.random.values import INT
from tests.random.variables import Layout

MOST_POINTS = 6000
MOST_TERMS = 150_000


def nested(loops: Sequence[Loop], body: Sequence[Statement]) -> Loop:
    for loop in reversed(loops):
        loop.body += body
        body = [loop]
    return loops[0]


def in_any_order(work: Workspace, loops: Sequence[Loop]) -> list[Loop]:
    return work.random.sample(loops, len(loops)) if work.region.chance(0.5) else [*loops]


def parallel_loops(work: Workspace, sizes: Sequence[Number], margin: int = 0) -> list[Loop]:
    steps = work.random.choices([1, -1, 2], [18, 1, 1], k=len(sizes))
    return [work.loop(margin, size - margin, step, is_independent=True) for size, step in zip(sizes, steps)]


def reduction(work: Workspace, loops: Sequence[Loop], operator: str, value: Number) -> str:
    """The host may start it afresh in each round, and read it after each."""
    name = work.scalar("total", is_result=True)
    for loop in loops:
        loop.reductions.append(f"{operator}:{name}")
    if work.region.chance(0.5):
        work.before_round.append(work.spelling.assign(name, as_number(0)))
    if work.region.chance(0.5):
        history = work.scalar("history", is_result=True)
        work.after_round.append(work.store(history, small(history) * 2 + work.total_value(name)))
    return work.accumulate(name, name, operator, value, math.prod(loop.most_trips for loop in loops))


def cached(work: Workspace, grid: Grid, firsts: Sequence[Number], lengths: Sequence[Number]) -> list[Statement]:
    array = grid.array
    is_flat = grid.is_flat or (array.layout == Layout.POINTER and len(array.extents) > 1)
    fits = all(length.high <= extent for length, extent in zip(lengths, array.extents))
    if is_flat or not fits or array.layout in (Layout.STRUCT_ELEMENTS, Layout.STRUCT_MEMBER) or work.region.chance(0.6):
        return []
    work.needing_clauses.append(array)
    window = work.spelling.window(array, firsts, lengths, [1] * len(firsts))
    return [f"{work.spelling.sentinel} cache({window})"]


def pointwise(work: Workspace) -> list[Statement]:
    """It may transpose, reduce, have a triangular inner loop, and do work between its loops."""
    chance = work.region.chance
    sizes = work.sizes(work.random.choices([1, 2, 3, 4], [2, 5, 3, 1])[0], MOST_POINTS)
    loops = parallel_loops(work, sizes)
    cell, order = [loop.index for loop in loops], in_any_order(work, loops)
    outer, size_of = order[0], {loop.counter: size for loop, size in zip(loops, sizes)}
    if len(order) > 1 and outer.stop.high <= order[1].stop.high and chance(0.3):
        order[1].stop = outer.index + 1
    turned = in_any_order(work, loops)
    source = work.grid([size_of[loop.counter] for loop in turned], is_output=False)
    value = work.read(source, [loop.index for loop in turned]) + work.counter_value(work.round)
    if len(order) > 1 and chance(0.4):
        name, setting = work.temporary(outer, work.read(work.grid([outer.stop], is_output=False), [outer.index]))
        outer.body.append(setting)
        value = value * small(name)
    target = work.grid(sizes, is_output=True)
    body = [work.store(work.at(target, cell), work.read(target, cell) + value)]
    body += [reduction(work, loops, work.random.choice(["+", "max", "min"]), value) for _ in range(2) if chance(0.3)]
    nested(order, body)
    if len(order) > 1 and chance(0.3):
        edge = work.read(target, [outer.index if loop is outer else as_number(0) for loop in loops])
        ends = work.grid([outer.stop], is_output=True)
        outer.body.append(work.store(work.at(ends, [outer.index]), work.read(ends, [outer.index]) + edge))
    return [outer]


def stencil_grids(work: Workspace, sizes: Sequence[Number], swaps: bool) -> list[Grid]:
    if not swaps:
        return [work.grid(sizes, is_output=True) for _ in range(2)]
    pool, pointers = work.pointer_grids(sizes, 2)
    for number, pointer in enumerate(pointers):
        offset = work.remainder(work.round + number, 2) * pointer.size
        work.before_round.append(work.spelling.point(pointer, pool.array, offset))
    return [Grid(pointer, sizes) for pointer in pointers]


def stencil(work: Workspace) -> list[Statement]:
    """The new values are copied back, or else the two arrays change places in each round."""
    chance, rank = work.region.chance, work.random.choices([1, 2, 3], [2, 4, 3])[0]
    radius, sizes = work.random.choice([1, 1, 2]), work.sizes(rank, MOST_POINTS * 2)
    swaps, is_guarded = chance(0.3), chance(0.2)
    old, new = stencil_grids(work, sizes, swaps)
    loops = parallel_loops(work, sizes, 0 if is_guarded else radius)
    cell = [loop.index for loop in loops]
    box = [*itertools.product(range(-radius, radius + 1), repeat=rank)]
    star = [offsets for offsets in box if sum(offset != 0 for offset in offsets) == 1]
    value = work.read(old, cell) * 2
    for offsets in star if chance(0.6) else work.random.sample(box, min(len(box), 6)):
        value += work.read(old, [index + offset for index, offset in zip(cell, offsets)])
    body: list[Statement] = [work.store(work.at(new, cell), value)]
    if chance(0.5):
        change = work.read(new, cell) - work.read(old, cell)
        residual = Number(work.spelling.absolute(change, work.type), 0, change.magnitude)
        body.append(reduction(work, loops, work.random.choice(["max", "max", "+"]), residual))
    if is_guarded:
        for index, size in zip(cell, sizes):
            body = [
                Branch(
                    work.spelling.both(f"{index} >= {radius}", f"{index + radius} < {size}"), body, is_foreseeable=True
                )
            ]
    else:
        body[:0] = cached(work, old, [index - radius for index in cell], [as_number(2 * radius + 1)] * rank)
    sweep = nested(in_any_order(work, loops), body)
    if swaps:
        return [sweep]
    loops = parallel_loops(work, sizes, radius)
    cell = [loop.index for loop in loops]
    return [sweep, nested(loops, [work.store(work.at(old, cell), work.read(new, cell))])]


def factor(work: Workspace, loops: Sequence[Loop]) -> tuple[Grid, list[Number]]:
    order = loops[::-1] if work.region.chance(0.3) else loops
    return work.grid([loop.stop for loop in order], is_output=False), [loop.index for loop in order]


def product_sizes(work: Workspace, rank: int) -> list[Number]:
    """Those of the result, and then the number of terms. Many are worth tiling, but no multiple of a tile."""
    if rank == 1 or (not work.is_large and work.region.chance(0.5)):
        return work.sizes(rank + 1, MOST_POINTS * (1 if work.is_large else 4))
    sides = (370, 384, 401) if work.is_large else (63, 64, 70, 97, 130)
    values = [*[2] * (rank - 2), *work.random.choices(sides, k=2), work.random.choice([1, 8, 9, 16, 17, 33])]
    return [work.size(value) for value in values]


def product(work: Workspace) -> list[Statement]:
    """Of matrices, of a batch of them or with a vector. The sum is kept in a scalar or in the result."""
    chance, spelling = work.region.chance, work.spelling
    rank = work.random.choices([1, 2, 3], [2, 7, 1])[0]
    *sizes, depth = product_sizes(work, rank)
    outer = [work.loop(0, size, is_independent=True) for size in sizes]
    inner, cell = work.loop(0, depth), [loop.index for loop in outer]
    left = factor(work, [*outer[: max(rank - 1, 1)], inner])
    right = factor(work, [inner, *outer[max(rank - 1, 1) :]])
    result = work.grid(sizes, is_output=True)
    place, term = work.at(result, cell), work.read(*left) * work.read(*right)
    term = work.term(result.array.name, small(work.scalar("alpha", 2)) * term if chance(0.15) else term, depth.high)
    old = small(place) * small(work.scalar("beta", -1)) if chance(0.3) else small(place)
    is_triangular = sizes[0].high <= depth.high and chance(0.15)
    if is_triangular:
        inner.stop = outer[0].index + 1
    if chance(0.5):
        name, setting = work.temporary(outer[-1], as_number(0))
        inner.is_independent, inner.reductions = True, [f"+:{name}"]
        inner.body.append(spelling.update(name, "+", term, work.type))
        row = [(as_number(0), depth) if index.base == inner.counter else (index, as_number(1)) for index in left[1]]
        hint = cached(work, left[0], [first for first, _ in row], [length for _, length in row]) if depth.high else []
        ending = spelling.assign(place, small(name) + old if chance(0.5) else small(name))
        order = in_any_order(work, outer)
        order[-1].private, outer[-1].private = outer[-1].private, order[-1].private
        return [nested(order, [*hint, setting, inner, ending])]
    update = spelling.update(place, "+", term, work.type)
    if chance(0.35) and not is_triangular:
        return [nested(work.random.sample([*outer, inner], rank + 1), [update])]
    inner.body.append(update)
    start = [spelling.assign(place, work.random.choice([old, as_number(0)]))] if chance(0.7) else []
    return [nested(in_any_order(work, outer), [*start, inner])]


def sparse_rows(work: Workspace) -> list[Statement]:
    """A product with a compressed matrix, some of whose rows are empty."""
    spelling, longest = work.spelling, work.random.choice([2, 6, 35, 70])
    (rows,), (columns,) = work.sizes(1, MOST_POINTS * 2 // longest), work.sizes(1, MOST_POINTS)
    entries = as_number(max(rows.high, 1) * longest)
    starts, filling = work.grid([rows + 1], is_output=False, ctype=INT), work.loop(0, rows)
    length = work.remainder(filling.index * 11 + 5, longest + 1)
    filling.body.append(
        spelling.assign(work.at(starts, [filling.index + 1]), work.read(starts, [filling.index]) + length)
    )
    work.setup += [spelling.assign(work.at(starts, [as_number(0)]), as_number(0)), filling]
    row = work.loop(0, rows, is_independent=True)
    first, stop = (Number(work.at(starts, [row.index + offset]), 0, entries.high) for offset in (0, 1))
    entry = work.loop(first, stop, is_independent=True)
    column = Number(work.at(work.table(entries, columns.high), [entry.index]), 0, max(columns.high - 1, 0))
    vector, matrix = work.grid([columns], is_output=False), work.grid([entries], is_output=False)
    name, setting = work.temporary(row, as_number(0))
    entry.reductions.append(f"+:{name}")
    term = work.read(matrix, [entry.index]) * work.read(vector, [column])
    entry.body.append(work.accumulate(name, name, "+", term, longest))
    row.body = [setting, entry, spelling.assign(work.at(work.grid([rows], is_output=True), [row.index]), small(name))]
    if work.region.chance(0.4):
        row.body.append(reduction(work, [row], "+", work.total_value(name)))
    return [row]


def deep_sums(work: Workspace) -> list[Statement]:
    """Few points, each with a few sums over many candidates, of which a test may pass only some."""
    chance = work.region.chance
    sizes = work.sizes(work.random.randint(1, 2), work.random.choice([4, 40, 130]) * work.rounds)
    outer = [work.loop(0, size, is_independent=True) for size in sizes]
    cell, points = [loop.index for loop in outer], math.prod(loop.most_trips for loop in outer)
    depths = work.sizes(work.random.randint(1, 2), min(MOST_TERMS // 3 // points, MOST_POINTS))
    inner = [work.loop(0, depth, is_independent=True) for depth in depths]
    if len(inner) == 2 and depths[0].high <= depths[1].high and chance(0.3):
        inner[1].first = inner[0].index
    own = work.read(work.grid(sizes, is_output=False), cell)
    other = work.read(work.grid(depths, is_output=False), [loop.index for loop in inner])
    settings, updates, endings = [], list[Statement](), []
    for term in work.random.sample([own * other, own - other, other], work.random.randint(1, 3)):
        operator, start = work.random.choice(["+", "+", "+", "max"]), work.random.choice([as_number(0), own])
        name, setting = work.temporary(outer[-1], start)
        for loop in inner:
            loop.reductions.append(f"{operator}:{name}")
        settings.append(setting)
        updates.append(work.accumulate(name, name, operator, term, math.prod(loop.most_trips for loop in inner)))
        endings.append(work.spelling.assign(work.at(work.grid(sizes, is_output=True), cell), small(name)))
    tests = [f"{other} > {own}", f"{work.remainder(own + other, 7)} == 3", f"{inner[0].index} > {cell[0]}"]
    if chance(0.75):
        updates = [Branch(work.random.choice(tests), updates, is_foreseeable=True)]
    return [nested(outer, [*settings, nested(inner, updates), *endings])]


def any_patterns(work: Workspace) -> list[Statement]:
    patterns = work.random.choices([pointwise, stencil, product, sparse_rows, deep_sums], [3, 3, 4, 1.5, 2], k=2)
    return [nest for pattern in patterns[: 1 + work.region.chance(0.25)] for nest in pattern(work)]
