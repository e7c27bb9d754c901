"""Running a folder's executables: first for evidence of the device, then one at a time against the clock."""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from .building import Executable, executable_for
from .catalogue import LAUNCH_TIME, Benchmark
from .machine import Machine, core_count
from .process import Failure, execute, search, tell
from .variants import Variant


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str

    def speed_against(self, baseline: Figure) -> float:
        is_rate = self.unit.endswith("/s")
        return self.value / baseline.value if is_rate else baseline.value / self.value


@dataclass
class Results:
    machine: Machine
    variants: Sequence[Variant]
    benchmarks: Sequence[Benchmark]
    # By the names of variant and benchmark. None is a failure, and a missing key a pair that was not run.
    figures: dict[tuple[str, str], Figure | None] = field(default_factory=dict)
    devices: dict[str, set[str]] = field(default_factory=dict)

    def has(self, variant: Variant, benchmark: Benchmark) -> bool:
        return (variant.name, benchmark.name) in self.figures

    def relative_speed(self, variant: Variant, benchmark: Benchmark) -> float | None:
        figure = self.figures.get((variant.name, benchmark.name))
        baseline = self.figures.get((variant.baseline or "", benchmark.name))
        return figure.speed_against(baseline) if figure and baseline else None


@dataclass(frozen=True)
class Limits:
    runs: int
    seconds: float


def settings_of(executable: Executable) -> dict[str, str]:
    library_path = filter(None, [str(executable.path.parent), os.environ.get("LD_LIBRARY_PATH")])
    return {**executable.variant.settings(), "LD_LIBRARY_PATH": os.pathsep.join(library_path)}


def device_of(executable: Executable, machine: Machine, timeout: float) -> str | None:
    def trial(tracing: dict[str, str]) -> str:
        return execute([executable.path], {**settings_of(executable), **tracing}, timeout=timeout)

    try:
        if not executable.path.exists():
            raise Failure(f"{executable.path} is not built")
        return executable.variant.device_used(executable.path, trial, machine)
    except Failure as failure:
        tell(f"{executable.variant.name}: error: {failure}")
        return None


def run_once(executable: Executable, arguments: str, timeout: float) -> Figure:
    words = arguments.replace(LAUNCH_TIME, repr(time.clock_gettime(time.CLOCK_MONOTONIC))).split()
    output = execute([executable.path, *words], settings_of(executable), timeout=timeout)
    executable.path.with_suffix(".log").write_text(output)
    result = search(r"^result: (\S+) (\S+), verified$", output)
    return Figure(float(result[1]), result[2].replace("us/", "µs/"))


def median_figure(executable: Executable, arguments: str, limits: Limits) -> Figure | None:
    start = time.monotonic()
    try:
        figures = [run_once(executable, arguments, limits.seconds) for _ in range(limits.runs)]
    except Failure as failure:
        tell(f"{executable.variant.name}: error: {failure}")
        return None
    figure = Figure(statistics.median(figure.value for figure in figures), figures[0].unit)
    command = f"{executable.variant.name}: {executable.path.name} {arguments}"
    tell(f"{command}: {figure.value:.4g} {figure.unit} (took {time.monotonic() - start:.1f} s)")
    return figure


def measure(folder: Path, results: Results, limits: Limits) -> None:
    # Row by row, so that a program and its baseline meet the machine in the same state.
    cells = [
        (benchmark, executable)
        for benchmark in results.benchmarks
        for variant in results.variants
        if (executable := executable_for(folder, variant, benchmark))
    ]
    start = time.monotonic()
    distinct = list(dict.fromkeys(executable for _, executable in cells))
    with ThreadPoolExecutor(max(1, core_count() // 2)) as pool:
        devices = dict(
            zip(distinct, pool.map(lambda executable: device_of(executable, results.machine, limits.seconds), distinct))
        )
    tell(f"checked the devices of {len(distinct)} programs (took {time.monotonic() - start:.1f} s)")

    measured: dict[tuple[Executable, str], Figure | None] = {}
    for benchmark, executable in cells:
        variant, device = executable.variant, devices[executable]
        run = (executable, variant.arguments(benchmark) or "")
        if device and run not in measured:
            results.devices.setdefault(variant.name, set()).add(device)
            measured[run] = median_figure(*run, limits)
        results.figures[variant.name, benchmark.name] = measured.get(run)
