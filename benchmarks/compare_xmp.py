#!/usr/bin/env python3
"""Compare XcalableMP with plain MPI, show its memory per rank, and chart time against the GPU's share.

`build` fills a folder with the programs. `run` needs only that folder and `mpirun`; it checks every result, and prints
Markdown tables. `all`, the default, does both.
"""

from __future__ import annotations

import argparse
import functools
import sys

from comparison.building import build
from comparison.catalogue import SOURCES, Benchmark
from comparison.machine import Machine, this_machine
from comparison.options import add_folder_arguments, positive
from comparison.process import exit_on_failure, tell
from comparison.variants import Tools
from comparison.xmp.baselines import baseline_table, memory_table
from comparison.xmp.programs import NBODY, Runner
from comparison.xmp.share_chart import share_chart
from comparison.xmp.shares import share_sweeps, share_table

PARTS = ("baselines", "memory", "shares")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder_arguments(parser, SOURCES.parent / "build/xmp-comparison")
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=PARTS, help="only these tables")
    add("--target", choices=["cuda", "opencl", "host"], default="cuda", help="the device's target (default: cuda)")
    add("--small", action="store_true", help="try the command on tiny problems, unoptimised and with no need of a GPU")
    add("--share-runs", type=positive, default=1, help="--runs for the shares from 98%% up and for auto (default: 1)")
    return parser.parse_args()


def checked_device(runner: Runner, machine: Machine) -> str:
    """Every variant's profile must show launches on the GPU."""
    devices = set()
    for variant in runner.variants:
        executable = runner.executable(variant, NBODY)
        trial = functools.partial(runner.output, executable, "", 1)
        devices.add(variant.device_used(executable.path, trial, machine))
    return ", ".join(sorted(devices))


def run(arguments: argparse.Namespace, runner: Runner) -> None:
    machine = this_machine()
    device = "tiny problems" if arguments.small else checked_device(runner, machine)
    print(f"### {device}; {machine.cpu}", flush=True)
    if "baselines" in arguments.parts:
        print(f"\n{baseline_table(runner, arguments.runs)}", flush=True)
    if "memory" in arguments.parts:
        print(f"\n{memory_table(runner)}", flush=True)
    if "shares" in arguments.parts:
        sweeps = share_sweeps(runner, arguments.share_runs)
        print(f"\n{share_table(sweeps)}", flush=True)
        chart = arguments.svg or runner.folder / "chart.svg"
        chart.write_text(share_chart(sweeps))
        tell(f"wrote {chart}")


def main() -> None:
    arguments = parse_arguments()
    runner = Runner(arguments.folder.resolve(), arguments.target, arguments.timeout, arguments.small)
    rows = [Benchmark(program.name, "", program, "", None) for program in runner.xmp.programs]
    with exit_on_failure():
        tools = Tools(arguments.accc)
        if arguments.command != "run" and not build(runner.folder, runner.variants, rows, tools, arguments.jobs):
            sys.exit(1)
        if arguments.command != "build":
            run(arguments, runner)


if __name__ == "__main__":
    main()
