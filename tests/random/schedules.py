"""The clauses that say how a loop is shared out, in every combination that is legal at its place."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tests.random.scope import LEVELS, Scope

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


def pick_schedule(scope: Scope, most_depth: int, needs_directive: bool) -> Schedule:
    region = scope.region
    depth = min(region.random.choices([1, 2, 3], [8, 2, 1])[0], most_depth)
    # A redundant sequential loop must leave room for the gang loop that does the work.
    may_be_sequential = not scope.is_redundant or (not scope.ordinals and depth < most_depth)
    if not scope.free_levels or (may_be_sequential and region.chance(0.35 if region.construct == "kernels" else 0.2)):
        return sequential_schedule(scope, needs_directive, depth)
    if scope.gang_dimensions > 1:
        return Schedule([f"gang(dim:{scope.gang_dimensions})"], scope.free_levels, is_independent=True)
    return shared_schedule(scope, depth)
