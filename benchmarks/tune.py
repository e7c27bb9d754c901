#!/usr/bin/env python3
"""Measure accc-tune on the serial programs in tuning/, and print a Markdown table.

`speed` tunes each program, then builds the result and times it again. `searches` compares the default search with the
exhaustive one, in modelled time. Both resume from the logs in --folder.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from comparison.catalogue import SOURCES
from comparison.machine import core_count
from comparison.markdown import head, row, three_digits
from comparison.process import Failure, execute, exit_on_failure, search, tell, work_folder

PROGRAMS_FOLDER = SOURCES / "tuning"
RUNS = 9
SEEDS = (1, 2, 3)

Result = TypeVar("Result")


@dataclass(frozen=True)
class Program:
    name: str
    arguments: str
    tuner_options: tuple[str, ...] = ()
    suffix: str = ".f90"

    @property
    def source(self) -> Path:
        return PROGRAMS_FOLDER / f"{self.name}{self.suffix}"

    @property
    def own_directives(self) -> Path:
        """A sed script that adds them, if it exists."""
        return PROGRAMS_FOLDER / f"{self.name}_directives.sed"


# Himeno is in single precision, and its residual depends on which operations are fused.
SINGLE_PRECISION = ("--tolerance=2e-3",)
PROGRAMS = (
    Program("ep", "28"),
    Program("runge_kutta", "1000000 200"),
    Program("mandelbrot", "2400 2000"),
    Program("matrix_vector", "6000 200"),
    Program("matrix_product", "1800"),
    Program("integration", "800"),
    Program("himeno", "128 200", SINGLE_PRECISION),
    Program("eddy", "128 200"),
    Program("shallow_water", "1024 250"),
)
SIMULATED_PROGRAMS = (Program("himeno", "24 12", SINGLE_PRECISION), Program("reaction", "", suffix=".c"))


@dataclass(frozen=True)
class Tuning:
    """What accc-tune said."""

    messages: str
    wall_seconds: float

    @property
    def placements(self) -> int:
        return int(search(r" (\d+) placements?", self.messages)[1])

    @property
    def runs(self) -> int:
        return int(search(r" candidates? in (\d+) runs", self.messages)[1])

    @property
    def serial_seconds(self) -> float:
        return float(search(r"the serial program (?:takes |\()(\S+) s", self.messages)[1])

    @property
    def best_seconds(self) -> float:
        return float(search(r"(?:the best|serial program, which) takes (\S+) s", self.messages)[1])

    @property
    def device(self) -> str:
        return search(r" runs? on (.+)", self.messages)[1] if "the best takes" in self.messages else "none"


@dataclass(frozen=True)
class Bench:
    bin_folder: Path
    folder: Path
    compiler_options: Sequence[str]
    is_small: bool

    def arguments(self, program: Program) -> list[str]:
        return [] if self.is_small else program.arguments.split()

    def tuned(self, program: Program) -> Path:
        return self.folder / program.source.name

    def tune(self, program: Program, *options: str) -> Tuning:
        start = time.monotonic()
        files = [str(program.source), "-o", str(self.tuned(program))]
        words = [*self.compiler_options, *program.tuner_options, *options, *files, "--", *self.arguments(program)]
        messages = execute([self.bin_folder / "accc-tune", *words])
        (self.folder / f"{program.name}.txt").write_text(messages)
        return Tuning(messages, time.monotonic() - start)

    def build(self, source: Path) -> Path:
        executable = source.with_suffix("")
        with work_folder() as modules:
            folders: list[str | Path] = ["-I", PROGRAMS_FOLDER, "-J", modules]
            execute([self.bin_folder / "accfc", *self.compiler_options, *folders, source, "-o", executable])
        return executable

    def time_in_turns(self, program: Program, executables: Sequence[Path]) -> list[float]:
        times: list[list[float]] = [[] for _ in executables]
        for _ in range(RUNS):
            for executable, seconds in zip(executables, times):
                start = time.monotonic()
                execute([executable, *self.arguments(program)])
                seconds.append(time.monotonic() - start)
        return [statistics.median(seconds) for seconds in times]


def print_head(*titles: str) -> None:
    print(head(["program", "arguments"], ["placements", *titles]), flush=True)


def print_row(bench: Bench, program: Program, tuning: Tuning, *cells: str) -> None:
    print(row([f"`{program.name}`", " ".join(bench.arguments(program)), f"{tuning.placements:,}", *cells]), flush=True)


def build_versions(bench: Bench, program: Program) -> list[Path]:
    """The tuned program, and the one with our own directives if there is one."""
    sources = [bench.tuned(program)]
    if program.own_directives.exists():
        sources.append(bench.folder / f"{program.name}_own.f90")
        sources[-1].write_text(execute(["sed", "-f", program.own_directives, program.source]))
    return [bench.build(source) for source in sources]


def measure_speed(bench: Bench, programs: Sequence[Program], budget: float) -> None:
    """A program that fails does not keep the others from being measured."""
    failed: list[Program] = []

    def for_each(step: Callable[[Program], Result], at_once: int) -> dict[Program, Result]:
        with ThreadPoolExecutor(at_once) as pool:
            futures = {program: pool.submit(step, program) for program in programs if program not in failed}
        for program, future in futures.items():
            if isinstance(future.exception(), Failure):
                tell(str(future.exception()))
                failed.append(program)
        return {program: future.result() for program, future in futures.items() if program not in failed}

    def time_and_print(program: Program) -> None:
        tuning = tunings[program]
        tuned, *own = bench.time_in_turns(program, versions[program])
        figures = [tuning.serial_seconds, tuned, tuning.serial_seconds / tuned]
        cells = [str(tuning.runs), f"{tuning.wall_seconds:.0f}", *map(three_digits, figures)]
        print_row(bench, program, tuning, *cells, three_digits(own[0]) if own else "")

    # The serial runs go side by side where each can have a core to itself. The searches then resume from them.
    side_by_side = max(1, core_count() * 3 // 4)
    for_each(lambda program: bench.tune(program, "--candidates=0"), side_by_side)
    tunings = for_each(lambda program: bench.tune(program, f"--budget={budget}"), 1)
    versions = for_each(lambda program: build_versions(bench, program), side_by_side)
    print_head("runs", "search (s)", "serial (s)", "tuned (s)", "speed-up", "own directives (s)")
    for_each(time_and_print, 1)
    print(f"\nDevices: {'; '.join(sorted({tuning.device for tuning in tunings.values()}))}")
    if failed:
        raise Failure(f"failed: {', '.join(program.name for program in failed)}")


def compare_searches(bench: Bench, programs: Sequence[Program]) -> None:
    """The searches share a log, and so one serial time and one profile. A run that is taken from it still counts."""
    print_head("search", "runs", "share of the runs", "best (ms)", "share of the time")
    for program in programs:
        exhaustive = bench.tune(program, "--search=exhaustive")
        tunings = {"exhaustive": exhaustive}
        tunings.update({f"genetic, seed {seed}": bench.tune(program, f"--seed={seed}") for seed in SEEDS})
        for name, tuning in tunings.items():
            runs = [str(tuning.runs), f"{tuning.runs / exhaustive.runs:.0%}"]
            best = [three_digits(1000 * tuning.best_seconds), f"{tuning.best_seconds / exhaustive.best_seconds:.0%}"]
            print_row(bench, program, tuning, name, *runs, *best)


def measure(arguments: argparse.Namespace, folder: Path) -> None:
    is_speed = arguments.table == "speed"
    known = {program.name: program for program in (PROGRAMS if is_speed else SIMULATED_PROGRAMS)}
    unknown = set(arguments.only or ()) - set(known)
    if unknown:
        raise Failure(f"no such program: {', '.join(sorted(unknown))}")
    programs = [known[name] for name in arguments.only or known]
    options = ["-O2", "-march=native", f"-target={arguments.target}"] if is_speed else ["-O2", "-target=pezy"]
    bench = Bench(arguments.bin, folder, options, arguments.small)
    if is_speed:
        measure_speed(bench, programs, arguments.budget)
    else:
        compare_searches(bench, programs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["speed", "searches"])
    parser.add_argument("--only", nargs="+", metavar="PROGRAM", help="only these programs")
    parser.add_argument("--target", default="cuda", help="for speed (default: cuda)")
    parser.add_argument("--budget", type=float, default=25, help="seconds for each search of speed (default: 25)")
    parser.add_argument("--small", action="store_true", help="tiny problems, which only show that it all works")
    parser.add_argument("--folder", type=Path, help="keep the tuned programs, their logs and their reports here")
    parser.add_argument("--bin", type=Path, default=SOURCES.parent / "build/bin", help="the folder of accc-tune")
    arguments = parser.parse_args()
    with exit_on_failure(), work_folder(arguments.folder) as folder:
        measure(arguments, folder)


if __name__ == "__main__":
    main()
