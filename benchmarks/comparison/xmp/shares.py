"""Time against the GPU's share on one rank, with `auto` beside it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..catalogue import Program
from ..markdown import head, row, three_digits
from .programs import MATMUL, NANOPOWDER, NBODY, Outcome, Runner, median_of

SHARES = (0, 0.5, 0.9, 0.95, 0.98, 0.99, 0.995, 1)
# Below this the cores take so long that a run gets fewer steps, and is not repeated.
LEAST_FULL_SHARE = 0.98


@dataclass(frozen=True)
class Problem:
    heading: str
    program: Program
    size: str
    steps: int
    operations: float = 0  # In a step, for a program that reports a rate.

    def milliseconds(self, outcome: Outcome) -> float:
        return 1e-6 * self.operations / outcome.figure.value if self.operations else outcome.figure.value


PROBLEMS = (
    Problem("N-body, 102,400", NBODY, "102400", 20),
    Problem("N-body, 10,240", NBODY, "10240", 500),
    Problem("matrix product, 4096", MATMUL, "4096", 40, 2 * 4096**3),
    Problem("nanopowder, 55 x 41", NANOPOWDER, "55 41", 100),
)
SMALL_PROBLEMS = (
    Problem("N-body, 100", NBODY, "100", 4),
    Problem("matrix product, 20", MATMUL, "20", 4, 2 * 20**3),
    Problem("nanopowder, 5 x 7", NANOPOWDER, "5 7", 4),
)


@dataclass(frozen=True)
class Sweep:
    """Times are milliseconds a step."""

    heading: str
    times: dict[float, float]
    auto_time: float
    auto_share: float


def sweep(runner: Runner, problem: Problem, shares: Sequence[float], runs: int) -> Sweep:
    fixed, auto = (runner.executable(variant, problem.program) for variant in (runner.xmp, runner.auto))
    outcomes: dict[float, list[Outcome]] = {share: [] for share in shares}
    auto_outcomes = []
    for run in range(runs):
        for share in (share for share in shares if run == 0 or share >= LEAST_FULL_SHARE):
            steps = max(1, round(problem.steps * (1 if share >= LEAST_FULL_SHARE else 0.02 / (1 - share))))
            outcomes[share].append(runner.run(fixed, f"{problem.size} {steps}", 1, {"GPU_SHARE": str(share)}))
        auto_outcomes.append(runner.run(auto, f"{problem.size} {problem.steps}", 1, {}))
    times = {share: problem.milliseconds(median_of(own)) for share, own in outcomes.items()}
    found = median_of(auto_outcomes)
    return Sweep(problem.heading, times, problem.milliseconds(found), found.share or 0)


def share_sweeps(runner: Runner, runs: int) -> list[Sweep]:
    problems, shares = (SMALL_PROBLEMS, (0.5, 1)) if runner.is_small else (PROBLEMS, SHARES)
    return [sweep(runner, problem, shares, runs) for problem in problems]


def share_table(sweeps: Sequence[Sweep]) -> str:
    headings = [*(f"{100 * share:g}%" for share in sweeps[0].times), "`auto`", "its last share", "over the best"]
    lines = [head(["ms a step at a GPU share of"], headings)]
    for one in sweeps:
        times = map(three_digits, [*one.times.values(), one.auto_time])
        loss = one.auto_time / min(one.times.values()) - 1
        lines.append(row([one.heading, *times, f"{one.auto_share:.1%}", f"{loss:+.1%}"]))
    return "\n".join(lines)
