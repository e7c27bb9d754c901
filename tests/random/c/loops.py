"""Loops with their directives, their private variables and their reductions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tests.random import values
from tests.random.c import reductions
from tests.random.c.expressions import expression, varying
from tests.random.c.headers import Header, header, plain_header
from tests.random.schedules import (
    EXTENTS,
    Schedule,
    can_reduce_locally,
    can_reduce_to_host,
    enter,
    pick_extent,
    pick_schedule,
    share_with_host,
    shared_schedule,
)
from tests.random.scope import Accumulator, Scope, View
from tests.random.variables import Array, Layout

BodyMaker = Callable[[Scope], list[str]]


@dataclass
class Loop:
    clauses: list[str] | None
    before: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        directive = [] if self.clauses is None else [" ".join(["#pragma acc loop", *self.clauses])]
        return [*self.before, *directive, *self.code]


def braced(head: str, body: Sequence[str], tail: str = "") -> list[str]:
    return [f"{head} {{".lstrip(), *(f"    {line}" for line in body), f"}}{tail}"]


def pick_trips(scope: Scope, extent: int, loop: Loop, is_collapsed: bool) -> str:
    region = scope.region
    roll = region.random.random()
    if roll < 0.03:
        return region.size(0)
    if roll > 0.35 or is_collapsed or not scope.ordinals:
        return region.size(extent)
    if roll > 0.2:
        return f"(({region.random.choice(scope.ordinals).text} + 1) % {extent + 1})"
    trips = region.name("trips")
    loop.before.append(f"int {trips} = {values.below(varying(scope), extent + 1).text};")
    return trips


def add_level(inner: Scope, level: Header) -> None:
    inner.ordinals = (*inner.ordinals, level.ordinal)
    inner.readable.append(level.index)


def filled_array(scope: Scope, name: str, ctype: values.CType, extent: int) -> list[str]:
    """A loop that fills a private array, which may be read from then on."""
    region = scope.region
    loop, inner = Loop(None), scope.nested()
    if scope.free_levels and "gang" not in scope.free_levels:
        loop.clauses = [*(shared_schedule(scope, 1, must_be_independent=True).clauses or ())]
    level = plain_header(region, str(extent), extent)
    add_level(inner, level)
    loop.code = braced(level.text, [f"{name}[{level.ordinal.text}] = {values.storable(varying(inner), ctype)};"])
    scope.views.append(View(Array(name, ctype, [extent], [str(extent)], Layout.FIXED, is_output=False, salt=0)))
    return loop.lines()


def privatise(inner: Scope, before: list[str], clauses: list[str]) -> list[str]:
    """Declares a variable outside the loop, and returns the code that sets each iteration's copy."""
    region = inner.region
    name, ctype = region.name("own"), region.any_type()
    clauses.append(f"private({name})")
    if region.chance(0.5):
        extent = region.random.choice(EXTENTS[:8])
        before.append(f"{ctype.name} {name}[{extent}];")
        return filled_array(inner, name, ctype, extent)
    before.append(f"{ctype.name} {name};")
    setting = f"{name} = {values.storable(expression(inner), ctype)};"
    inner.add_variable(values.stored(name, ctype))
    return [setting]


def add_host_accumulator(scope: Scope, schedule: Schedule, is_combined: bool) -> Accumulator:
    region = scope.region
    accumulator = reductions.new_accumulator(region, may_be_array=True)
    region.host_before.append(reductions.definition(accumulator))
    digests = " ".join(f"digest({result.text});" for result in reductions.results(accumulator))
    region.host_after.append(f'{digests} report("{accumulator.name}");')
    if not is_combined:
        share_with_host(region, schedule, accumulator.name, reductions.clause(accumulator))
    return accumulator


def add_accumulators(scope: Scope, schedule: Schedule, loop: Loop, is_combined: bool) -> list[Accumulator]:
    region = scope.region
    count = region.random.choices([0, 1, 2], [5, 4, 1])[0]
    if can_reduce_to_host(scope, schedule, is_combined):
        return [add_host_accumulator(scope, schedule, is_combined) for _ in range(count)]
    if not can_reduce_locally(scope):
        return []
    local = [reductions.new_accumulator(region, may_be_array=region.chance(0.5)) for _ in range(count)]
    loop.before += [reductions.definition(accumulator) for accumulator in local]
    return local


def make_loop(scope: Scope, make_body: BodyMaker, is_combined: bool = False) -> Loop:
    region = scope.region
    schedule = pick_schedule(scope, needs_directive=is_combined)
    loop = Loop(None if schedule.clauses is None else [*schedule.clauses])
    inner = enter(scope, schedule)
    levels: list[Header] = []
    for _ in range(schedule.depth):
        extent = pick_extent(inner)
        trips = pick_trips(inner, extent, loop, is_collapsed=bool(levels))
        levels.append(header(region, trips, extent, may_declare_outside=loop.clauses is not None))
        loop.before += levels[-1].declaration
        add_level(inner, levels[-1])

    own = add_accumulators(scope, schedule, loop, is_combined)
    inner.accumulators = (*scope.accumulators, *own)
    updates_before = region.updates.copy()
    body = privatise(inner, loop.before, loop.clauses) if loop.clauses is not None and region.chance(0.25) else []
    body += make_body(inner)
    if not inner.is_redundant:
        body += [line for each in own if not region.updates[each.name] for line in reductions.update(inner, each)]
    if loop.clauses is not None:
        updated = region.updates - updates_before
        loop.clauses += [reductions.clause(each) for each in inner.accumulators if updated[each.name]]

    for level in reversed(levels):
        body = braced(level.text, body)
    loop.code = body
    scope.learn_from(inner)
    if not scope.is_outermost:
        scope.readable += [result for each in own for result in reductions.results(each)[-2:]]
    return loop
