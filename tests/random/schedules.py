"""How long loops are and how they are shared out, in every combination of clauses that is legal at their place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tests.random.scope import LEVELS, MOST_ITERATIONS, Region, Scope

MOST_DEPTH = 4
EXTENTS = (1, 2, 3, 5, 7, 13, 31, 33, 64, 65, 130, 257, 1000)
SIZES = {"gang": (2, 3, 7, 16, 37), "worker": (1, 2, 3, 4, 5), "vector": (1, 3, 8, 32, 33, 64, 100, 128)}
SIZE_CLAUSES = {"gang": "num_gangs", "worker": "num_workers", "vector": "vector_length"}


@dataclass(frozen=True)
class Schedule:
    clauses: Sequence[str] | None  # None for a loop with no directive.
    levels_inside: Sequence[str]
    is_independent: bool = False  # Otherwise the body may carry values from one iteration to the next.
    is_sequential: bool = False
    depth: int = 1


def level_clause(scope: Scope, level: str) -> str:
    region = scope.region
    is_sized = any(clause.startswith(SIZE_CLAUSES[level]) for clause in region.clauses)
    if region.construct == "kernels" and not scope.is_in_routine and not is_sized and region.chance(0.3):
        return f"{level}({region.random.choice(SIZES[level])})"
    if level == "gang" and region.chance(0.1):
        return f"gang(static:{region.random.choice(['*', '1', '5'])})"
    return level


def sequential_schedule(scope: Scope, needs_directive: bool, depth: int) -> Schedule:
    if not needs_directive and scope.region.chance(0.6):
        return Schedule(None, scope.free_levels, is_sequential=True)
    clauses = ["seq", f"collapse({depth})"] if depth > 1 else ["seq"]
    return Schedule(clauses, scope.free_levels, is_sequential=True, depth=depth)


def pick_levels(scope: Scope) -> list[str]:
    """An independent loop with no gang loop around it or inside it is a gang loop, whether or not it says so."""
    region, free = scope.region, scope.free_levels
    if not scope.is_in_routine and region.chance(0.2):
        return []
    first = 0 if region.chance(0.65) else region.random.randrange(len(free))
    return [free[first], *(level for level in free[first + 1 :] if region.chance(0.25))]


def shared_schedule(scope: Scope, depth: int, must_be_independent: bool = False) -> Schedule:
    region = scope.region
    levels = pick_levels(scope)
    clauses = [level_clause(scope, level) for level in levels]
    inside = LEVELS[LEVELS.index(levels[-1] if levels else "gang") + 1 :]
    inside = tuple(level for level in inside if level in scope.free_levels)
    # Where all gangs arrive, a loop that the compiler chose to leave sequential would run once in each.
    is_auto = not must_be_independent and not scope.is_redundant and region.chance(0.15)
    if is_auto:
        clauses.append("auto")
    elif region.chance(0.7 if region.construct == "kernels" else 0.15):
        clauses.append("independent")
    if not is_auto and region.chance(0.15):
        clauses.append(f"tile({', '.join(region.random.choice(['*', '2', '3', '8']) for _ in range(depth))})")
        inside = ()
    elif depth > 1:
        clauses.append(f"collapse({depth})")
    region.random.shuffle(clauses)
    return Schedule(clauses, inside, is_independent=not is_auto, depth=depth)


def pick_schedule(scope: Scope, needs_directive: bool) -> Schedule:
    region, most_depth = scope.region, max(MOST_DEPTH - len(scope.ordinals), 1)
    depth = min(region.random.choices([1, 2, 3], [8, 2, 1])[0], most_depth)
    # A redundant sequential loop must leave room for the gang loop that does the work.
    may_be_sequential = not scope.is_redundant or (not scope.ordinals and depth < most_depth)
    if not scope.free_levels or (may_be_sequential and region.chance(0.35 if region.construct == "kernels" else 0.2)):
        return sequential_schedule(scope, needs_directive, depth)
    if scope.gang_dimensions > 1:
        return Schedule([f"gang(dim:{scope.gang_dimensions})"], scope.free_levels, is_independent=True)
    return shared_schedule(scope, depth)


def pick_extent(scope: Scope) -> int:
    room = MOST_ITERATIONS // scope.iterations
    return scope.region.random.choice([extent for extent in EXTENTS if extent <= max(room // 3, 1)])


def enter(scope: Scope, schedule: Schedule) -> Scope:
    inner = scope.nested()
    inner.free_levels = schedule.levels_inside
    if scope.is_redundant and not schedule.is_sequential:
        inner.gang_dimensions -= 1
    inner.can_break, inner.can_continue = schedule.clauses is None, True
    if schedule.is_independent:
        inner.writable = []
    return inner


def pick_shape(region: Region) -> int:
    """Adds the sizes of the launch. Returns in how many dimensions several gangs run the code outside the loops."""
    if region.construct == "serial":
        return 0
    is_parallel = region.construct == "parallel"
    dimensions = region.random.choices([0, 1, 2, 3], [12, 80, 5 * is_parallel, 3 * is_parallel])[0]
    for level, clause in SIZE_CLAUSES.items():
        if level == "gang" and dimensions != 1:
            sizes = [region.size(region.random.randint(1, 4)) for _ in range(dimensions)]
            region.clauses.append(f"num_gangs({', '.join(sizes) or 1})")
        elif region.chance(0.4):
            region.clauses.append(f"{clause}({region.size(region.random.choice(SIZES[level]))})")
    return dimensions if is_parallel else 0


def has_room_for_loop(scope: Scope) -> bool:
    return len(scope.ordinals) < MOST_DEPTH and scope.iterations * 3 <= MOST_ITERATIONS


def can_reduce_to_host(scope: Scope, schedule: Schedule, is_combined: bool) -> bool:
    """The standard has no reduction over several dimensions of gangs."""
    is_repeated = is_combined and scope.is_redundant and schedule.is_sequential
    return scope.is_outermost and scope.gang_dimensions <= 1 and not is_repeated


def can_reduce_locally(scope: Scope) -> bool:
    """A gang reduction is complete only at the end of the region, so just the host can read it."""
    return "gang" not in scope.free_levels


def share_with_host(region: Region, schedule: Schedule, name: str, reduction: str) -> None:
    """Gives a construct that is not combined the clause that brings a loop's result to the host."""
    if region.construct != "kernels":
        is_on_construct = not schedule.is_independent or region.chance(0.5)
        region.clauses.append(reduction if is_on_construct else f"copy({name})")
