#!/usr/bin/env python3
"""Compare the automatic layout with the slides' on the MN-Core model.

Runs the stencil with and without layout clauses on both generations, checks every result, and prints a Markdown table
of what one sweep and its copy back take in steady state: the difference between a long run and a short one.
"""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from comparison.catalogue import SOURCES
from comparison.markdown import head, row
from comparison.options import add_accc_argument
from comparison.process import execute, exit_on_failure, search, work_folder

GENERATIONS = {"MN-Core 2": "2", "MN-Core": "1"}
LAYOUTS = {"slides": ["-DCLAUSES"], "automatic": []}
FIGURES = {"cycles": "cycles", "steps": "steps", "arithmetic_steps": "arithmetic steps", "pdm_bytes": "host bytes"}
SHORT_RUN, LONG_RUN = 2, 6


def measure(program: Path, generation: str, edge: int, sweeps: int) -> tuple[str, dict[str, int]]:
    """Return the layout, and the totals of the profile."""
    path = program.with_suffix(".json")
    settings = {
        "ACC_DEVICE_TYPE": "mncore",
        "ACCC_MNCORE_GENERATION": generation,
        "ACCC_NOTIFY": "1",
        "ACCC_PROFILE": str(path),
        "ACCC_SIM": "timed",
    }
    output = execute([program, str(edge), str(sweeps)], settings)
    search(r"^result: .*, verified$", output)
    profile = json.loads(path.read_text())
    return search(r": layout (.*block [\dx]+)", output)[1], {key: int(profile[key]) for key in FIGURES}


def compare(accc: Path, edge: int, folder: Path) -> None:
    for name, options in LAYOUTS.items():
        execute([accc, "-target=mncore", "-O2", *options, SOURCES / "stencil.c", "-o", folder / name, "-lm"])
    print(head(["machine", "layout", "units and block"], list(FIGURES.values())))
    for machine, generation in GENERATIONS.items():
        for name in LAYOUTS:
            _, short = measure(folder / name, generation, edge, SHORT_RUN)
            layout, long = measure(folder / name, generation, edge, LONG_RUN)
            figures = [f"{(long[key] - short[key]) / (LONG_RUN - SHORT_RUN):,.0f}" for key in FIGURES]
            print(row([machine, name, layout, *figures]), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edge", nargs="?", type=int, default=128, help="points along an edge (default: 128)")
    add_accc_argument(parser)
    arguments = parser.parse_args()
    with exit_on_failure(), work_folder() as folder:
        compare(arguments.accc, arguments.edge, folder)


if __name__ == "__main__":
    main()
