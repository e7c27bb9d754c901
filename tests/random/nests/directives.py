"""Puts directives on nests: none but `kernels`, `loop auto`, or what a user who knows the loops would write."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tests.random.nests.model import Branch, Loop, Statement
from tests.random.nests.workspace import Workspace


@dataclass(frozen=True)
class Construct:
    """A combined one has a single loop, whose directive it starts."""

    words: str
    statements: Sequence[Statement]
    is_combined: bool


def loops_in(statements: Sequence[Statement]) -> Iterator[Loop]:
    """The outermost ones."""
    for statement in statements:
        if isinstance(statement, Loop):
            yield statement
        elif isinstance(statement, Branch):
            yield from loops_in([*statement.body, *statement.otherwise])


def may_end_early(work: Workspace, loop: Loop) -> bool:
    return any(isinstance(each, Branch) and work.spelling.leave_loop in each.body for each in loop.body)


def can_have_directive(work: Workspace, statement: Statement) -> bool:
    return isinstance(statement, Loop) and not may_end_early(work, statement)


def mark_auto(work: Workspace, statements: Sequence[Statement], share: float) -> None:
    for loop in loops_in(statements):
        if can_have_directive(work, loop) and work.region.chance(share):
            loop.directive = "loop auto"
        mark_auto(work, loop.body, share)


def unclaimed(work: Workspace, nests: Sequence[Statement]) -> list[Construct]:
    """Constructs that leave it to the compiler to find the parallel loops."""
    chance = work.region.chance
    mark_auto(work, nests, work.random.choice([0, 0, 0.5, 1]))
    if chance(0.7) or not all(can_have_directive(work, nest) for nest in nests):
        return [Construct("kernels", nests, is_combined=False)]
    # In `parallel`, the scalars would otherwise be firstprivate.
    scalars = f" copy({', '.join(work.changed_scalars)})" if work.changed_scalars else ""
    constructs = []
    for loop in loops_in(nests):
        words = work.random.choice(["parallel", "kernels"])
        loop.directive = f"loop auto{scalars}" if words == "parallel" else work.random.choice(["loop", "loop auto"])
        constructs.append(Construct(words, [loop], is_combined=True))
    return constructs


def joinable(loop: Loop) -> list[Loop]:
    """The rectangular, tightly nested and independent loops that start with this one."""
    chain = [loop]
    while len(chain[-1].body) == 1 and isinstance(inner := chain[-1].body[0], Loop) and inner.is_independent:
        is_rectangular = inner.first.low == inner.first.high and inner.stop.low == inner.stop.high
        if not is_rectangular or any(each.counter in f"{inner.first} {inner.stop}" for each in chain):
            break
        chain.append(inner)
    return chain


def claim(work: Workspace, loop: Loop, levels: Sequence[str], independent: Sequence[str], is_top: bool) -> list[str]:
    """Returns the private variables that no directive has taken. With no `levels` given, none is named."""
    chance = work.region.chance
    if not loop.is_independent or (not is_top and chance(0.35)):
        private = [name for inner in loops_in(loop.body) for name in claim(work, inner, levels, independent, False)]
        loop.directive = "loop seq" if not loop.reductions and chance(0.3) else ""
        return loop.private + private
    chain = joinable(loop)
    chain = chain[: work.random.randint(1, len(chain))]
    clauses, is_tiled = [*independent, *levels[:1]], len(chain) <= 3 and chance(0.2)
    if is_tiled:
        clauses.append(f"tile({', '.join(work.random.choice(['*', '3', '4', '8', '16']) for _ in chain)})")
    elif len(chain) > 1:
        clauses.append(f"collapse({len(chain)})")
    private = [name for each in chain for name in each.private]
    inside = () if is_tiled else levels[1:]
    for inner in loops_in(chain[-1].body):
        private += claim(work, inner, inside, independent, is_top=False)
    clauses += [f"private({', '.join(private)})"] if private else []
    loop.directive = " ".join(["loop", *clauses, *(f"reduction({each})" for each in loop.reductions)])
    return []


def claimed(work: Workspace, nests: Sequence[Statement]) -> list[Construct]:
    """Constructs whose directives say which loops are independent."""
    constructs = []
    for loop in loops_in(nests):
        words = "parallel" if loop.is_independent and work.region.chance(0.75) else "kernels"
        levels = work.random.choices([(), ("gang", "vector"), ("gang", "worker", "vector")], [6, 2, 1])[0]
        claim(work, loop, levels, ["independent"] if words == "kernels" else [], is_top=True)
        constructs.append(Construct(words, [loop], is_combined=bool(loop.directive)))
    return constructs
