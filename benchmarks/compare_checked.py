#!/usr/bin/env python3
"""Measure what -fsanitize=acc costs.

Builds CG and Himeno with the option and with the host compiler alone, both at -O2, checks every result, and prints a
Markdown table of the CPU time and the peak memory of whole runs. The time is the least of several runs, taken in turn.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from comparison.catalogue import SOURCES
from comparison.markdown import head, row
from comparison.options import add_accc_argument, positive
from comparison.process import execute, exit_on_failure, search, work_folder

# The source, the host compiler and the arguments.
PROBLEMS = {
    "cg": ("CG class S", "cg.c", "gcc", ["S"]),
    "himeno": ("Himeno S, 100 sweeps", "fortran/himeno.f90", "gfortran", ["S", "100"]),
}


def measure(meter: Path, program: Path, arguments: list[str]) -> tuple[float, float]:
    """Return seconds and MiB."""
    output = execute([meter, program, *arguments])
    search(r"^result: .*, verified$", output)
    used = search(r"^used: (\S+) s, (\d+) KiB$", output)
    return float(used[1]), int(used[2]) / 1024


def compare(accc: Path, names: list[str], runs: int, folder: Path) -> None:
    meter, serial, checked = folder / "meter", folder / "serial", folder / "checked"
    execute(["cc", "-O2", SOURCES / "common/resource_use.c", "-o", meter])
    print(head(["program"], ["serial s", "checked s", "times", "serial MiB", "checked MiB", "times"]))
    for title, source, compiler, arguments in (PROBLEMS[name] for name in names):
        execute([compiler, "-O2", SOURCES / source, "-o", serial, "-lm"], folder=folder)
        execute([accc, "-O2", "-fsanitize=acc", SOURCES / source, "-o", checked, "-lm"], folder=folder)
        rounds = [[measure(meter, program, arguments) for program in (serial, checked)] for _ in range(runs)]
        cells = [title]
        for figure, form in enumerate((".3f", ".1f")):
            base, cost = (min(pair[side][figure] for pair in rounds) for side in (0, 1))
            cells += [format(base, form), format(cost, form), f"{cost / base:.1f}"]
        print(row(cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", nargs="+", choices=PROBLEMS, default=list(PROBLEMS))
    parser.add_argument("--runs", type=positive, default=3, help="of each program (default: 3)")
    add_accc_argument(parser)
    arguments = parser.parse_args()
    with exit_on_failure(), work_folder() as folder:
        compare(arguments.accc, arguments.programs, arguments.runs, folder)


if __name__ == "__main__":
    main()
