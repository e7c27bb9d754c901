"""DO loops with their directives. A variable is private to the innermost loop with a directive that is around it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tests.random.fortran import reductions
from tests.random.fortran.variables import type_name
from tests.random.schedules import (
    Schedule,
    can_reduce_locally,
    can_reduce_to_host,
    enter,
    pick_extent,
    pick_schedule,
    share_with_host,
)
from tests.random.scope import Accumulator, Ordinal, Region, Scope
from tests.random.values import INT, CType, stored
from tests.random.variables import plus, scaled


@dataclass(frozen=True)
class Loop:
    before: list[str]
    clauses: list[str] | None
    code: list[str]

    def lines(self) -> list[str]:
        directive = [] if self.clauses is None else [" ".join(["!$acc loop", *self.clauses])]
        return [*self.before, *directive, *self.code]


def indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def new_local(region: Region, stem: str, ctype: CType, shape: str = "") -> str:
    name = region.name(stem)
    region.declarations.append(f"{type_name(ctype)} :: {name}{shape}")
    region.unscoped.append(name)
    return name


def private_clause(region: Region, first: int) -> list[str]:
    """Takes the local variables that were made since there were `first` of them."""
    names = region.unscoped[first:]
    del region.unscoped[first:]
    return [f"private({', '.join(names)})"] if names else []


def add_level(inner: Scope, is_collapsed: bool) -> str:
    """Returns the DO statement."""
    region, random = inner.region, inner.region.random
    extent, index = pick_extent(inner), region.name("i")
    trips = region.size(0 if region.chance(0.03) else extent)
    if inner.ordinals and not is_collapsed and region.chance(0.3):
        trips = f"mod({random.choice(inner.ordinals).text} + 1, {extent + 1})"
    kind, origin, step = (
        (4, 1, 1) if region.chance(0.5) else (random.choice([2, 4, 8]), random.randint(-9, 9), random.choice([1, 2, 7]))
    )
    region.declarations.append(f"integer({kind}) :: {index}")
    last = plus(scaled(trips, "*", step), origin - step)
    ordinal = scaled(f"({plus(index, -origin)})", "/", step)
    inner.ordinals = (*inner.ordinals, Ordinal(f"({ordinal})" if kind == 4 else f"int({ordinal})", extent))
    if region.chance(0.25):
        return f"do {index} = {last}, {origin - random.randrange(step)}, {region.size(-step)}"
    return f"do {index} = {origin}, {plus(last, random.randrange(step))}" + (
        f", {region.size(step)}" if step > 1 else ""
    )


def add_accumulators(scope: Scope, schedule: Schedule, is_combined: bool, before: list[str]) -> list[Accumulator]:
    region, is_for_host = scope.region, can_reduce_to_host(scope, schedule, is_combined)
    count = region.random.choices([0, 1, 2], [5, 4, 1])[0] if is_for_host or can_reduce_locally(scope) else 0
    accumulators = [reductions.new_accumulator(region) for _ in range(count)]
    for each in accumulators:
        (region.host_before if is_for_host else before).append(reductions.setting(each))
        if not is_for_host:
            region.unscoped.append(each.name)
            continue
        value = reductions.as_number(each, each.name)
        region.host_after.append(f"call report({region.number}, '{each.name}', [dble({value})])")
        if not is_combined:
            share_with_host(region, schedule, each.name, reductions.clause(each))
    return accumulators


def make_loop(scope: Scope, make_body: Callable[[Scope], list[str]], is_combined: bool = False) -> Loop:
    region = scope.region
    schedule = pick_schedule(scope, needs_directive=is_combined)
    inner = enter(scope, schedule)
    heads = [add_level(inner, is_collapsed=level > 0) for level in range(schedule.depth)]
    before: list[str] = []
    own = add_accumulators(scope, schedule, is_combined, before)
    inner.accumulators = (*scope.accumulators, *own)
    updates_before, outer_locals = region.updates.copy(), len(region.unscoped)

    code = make_body(inner)
    if not inner.is_redundant:
        code += [line for each in own if not region.updates[each.name] for line in reductions.update(inner, each)]
    for head in reversed(heads):
        code = [head, *indented(code), "end do"]
    scope.learn_from(inner)
    if not scope.is_outermost:
        scope.readable += [stored(reductions.result(each), INT) for each in own]
    if schedule.clauses is None:
        return Loop(before, None, code)
    updated = region.updates - updates_before
    reduced = [reductions.clause(each) for each in inner.accumulators if updated[each.name]]
    return Loop(before, [*schedule.clauses, *private_clause(region, outer_locals), *reduced], code)
