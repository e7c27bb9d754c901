#!/usr/bin/env python3
"""Compare accc with native CUDA, OpenMP and GCC's offload.

`build` fills a folder with the variants of the benchmarks. `run` needs only that folder, so it may be on another
machine; it checks every result, and prints Markdown tables and a chart. `all`, the default, does both.
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from comparison.building import build, build_executables, executables
from comparison.catalogue import BENCHMARKS, SOURCES, Benchmark
from comparison.chart import panels_of, svg_chart, text_chart
from comparison.machine import Machine, this_machine
from comparison.measuring import Limits, Results, measure
from comparison.options import add_folder_arguments
from comparison.process import Failure, exit_on_failure, tell
from comparison.tables import markdown_tables
from comparison.variants import VARIANTS, Tools, Variant


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add_folder_arguments(parser, SOURCES.parent / "build/comparison")
    add = parser.add_argument
    for option, items in (("--variants", VARIANTS), ("--benchmarks", BENCHMARKS)):
        names = [item.name for item in items]
        add(option, nargs="+", choices=names, metavar="NAME", help=f"only these of: {' '.join(names)}")
    add("--march", default="native", help="the processor that will run the OpenMP baselines, if it cannot build them")
    return parser.parse_args()


def obstacle(variant: Variant, command: str, folder: Path, machine: Machine) -> str | None:
    if command != "build" and variant.on_gpu and not machine.gpu:
        return "there is no NVIDIA GPU"
    if command == "run":
        return None if (folder / variant.home).is_dir() else f"it is not built in {folder}"
    tool = variant.missing_tool()
    return f"{tool} is not installed" if tool else None


def choose_variants(arguments: argparse.Namespace, folder: Path, machine: Machine) -> list[Variant]:
    """Leaves out what cannot work here, which is an error only if it was asked for by name."""
    chosen: list[Variant] = []
    for variant in VARIANTS:
        if arguments.variants and variant.name not in arguments.variants:
            continue
        reason = obstacle(variant, arguments.command, folder, machine)
        if not reason:
            chosen.append(variant)
        elif arguments.variants:
            raise Failure(f"{variant.name}: {reason}")
        else:
            tell(f"leaving out {variant.name}: {reason}")
    return chosen


def run(arguments: argparse.Namespace, folder: Path, results: Results) -> bool:
    measure(folder, results, Limits(arguments.runs, arguments.timeout))
    if not results.figures:
        raise Failure("there is nothing to run")
    print(markdown_tables(results))
    panels = panels_of(results)
    if panels:
        print(f"\n```\n{text_chart(panels)}\n```", flush=True)
        chart = arguments.svg or folder / "chart.svg"
        chart.write_text(svg_chart(panels))
        tell(f"wrote {chart}")
    return all(results.figures.values())


def compare(arguments: argparse.Namespace) -> bool:
    folder, machine = arguments.folder.resolve(), this_machine()
    variants = choose_variants(arguments, folder, machine)
    benchmarks: Sequence[Benchmark] = [b for b in BENCHMARKS if b.name in (arguments.benchmarks or [b.name])]
    if arguments.command == "run":
        # -march=native has to mean this machine.
        local = [e for e in executables(folder, variants, benchmarks) if e.variant.builds_where_run(e.program)]
        all_built = build_executables(local, Tools(arguments.accc), arguments.jobs)
    else:
        all_built = build(folder, variants, benchmarks, Tools(arguments.accc, arguments.march), arguments.jobs)
    if arguments.command == "build":
        return all_built
    return run(arguments, folder, Results(machine, variants, benchmarks)) and all_built


def main() -> None:
    with exit_on_failure():
        sys.exit(0 if compare(parse_arguments()) else 1)


if __name__ == "__main__":
    main()
