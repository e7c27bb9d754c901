"""XcalableMP beside plain MPI, and its memory on more and more ranks."""

from __future__ import annotations

from dataclasses import dataclass

from ..catalogue import Program
from ..machine import core_count
from ..markdown import head, row, three_digits
from ..process import Failure
from .programs import HIMENO, NBODY, Outcome, Runner, median_of

ON_DEVICE = {"GPU_SHARE": "1"}
ON_ONE_CORE = {"ACC_DEVICE_TYPE": "host", "ACC_NUM_CORES": "1"}


@dataclass(frozen=True)
class Case:
    heading: str
    program: Program
    arguments: str
    ranks: int
    on_device: bool


def cases(is_small: bool) -> list[Case]:
    if is_small:
        return [Case("N-body, 100", NBODY, "100 2", 2, True), Case("Himeno XS", HIMENO, "XS 1", 2, False)]
    return [
        Case("N-body, 102,400", NBODY, "102400 10", 2, True),
        Case("N-body, 16,384", NBODY, "16384 10", core_count(), False),
        Case("Himeno L", HIMENO, "L 30", core_count(), False),
        *(Case("Himeno L", HIMENO, "L 300", ranks, True) for ranks in (2, 1)),
    ]


def compared_row(runner: Runner, case: Case, runs: int) -> str:
    """The two take turns, so that they meet the machine in the same states."""
    outcomes: list[list[Outcome]] = [[], []]
    for _ in range(runs):
        for variant, own in zip((runner.mpi, runner.xmp), outcomes):
            executable = runner.executable(variant, case.program)
            own.append(runner.run(executable, case.arguments, case.ranks, ON_DEVICE if case.on_device else ON_ONE_CORE))
    mpi, xmp = (median_of(own).figure for own in outcomes)
    place = f"{case.ranks} on {'the device' if case.on_device else 'a core each'}"
    figures = [three_digits(mpi.value), f"{three_digits(xmp.value)} ({xmp.speed_against(mpi):.0%})"]
    return row([case.heading, place, mpi.unit, *figures])


def baseline_table(runner: Runner, runs: int) -> str:
    titles = head(["benchmark", "ranks", "unit"], ["MPI", "XcalableMP"])
    return "\n".join([titles, *(compared_row(runner, case, runs) for case in cases(runner.is_small))])


def memory_table(runner: Runner) -> str:
    size = "XS" if runner.is_small else "L"
    rank_counts = [ranks for ranks in (1, 2, 4, 8, 16) if ranks <= (2 if runner.is_small else core_count())]
    cells = []
    for ranks in rank_counts:
        kilobytes = runner.run(runner.executable(runner.xmp, HIMENO), f"{size} 1", ranks, ON_ONE_CORE).kilobytes
        if kilobytes is None:
            raise Failure("Himeno did not report its memory")
        cells.append(three_digits(kilobytes / 1024))
    titles = head(["ranks"], rank_counts)
    return "\n".join([titles, row([f"Himeno {size}, peak MiB of the largest rank", *cells])])
