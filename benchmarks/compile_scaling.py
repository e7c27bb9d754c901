#!/usr/bin/env python3
"""Measure how accc's compile time and memory grow with the kernels and the functions in a file.

Each row gives `accc -O2 -c`, accc's own part of that (`--emit=device`), and as the baseline `cc -O2 -c` on the same
file with its directives ignored. Time is the CPU time of all processes, the least of several runs. Memory is the
largest resident size of any one of them. Growth is linear if ten times the input costs at most ten times as much.
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from comparison.markdown import head, row
from comparison.options import add_accc_argument, positive

KERNEL_COUNTS = (20, 200)
FUNCTION_COUNTS = (200, 2000)

KERNEL = """
double kernel_{index}(int n, const double *restrict x, double *restrict y) {{
    double sum = 0;
#pragma acc parallel loop copyin(x[0:n]) copy(y[0:n]) reduction(+:sum)
    for (int i = 0; i < n; i++) {{
        y[i] += {index}.5 * x[i];
        sum += y[i];
    }}
    return sum;
}}
"""

FUNCTION = """
int function_{index}(int n, const int *x) {{
    int count = 0;
    for (int i = 0; i < n; i++)
        count += x[i] > {index} ? x[i] : 1;
    return count;
}}
"""


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"

    def growth_from(self, smaller: Cost) -> str:
        return f"{self.seconds / smaller.seconds:.1f} x, {self.megabytes / smaller.megabytes:.1f} x"


def source_text(kernels: int, functions: int) -> str:
    parts = [KERNEL.format(index=index) for index in range(kernels)]
    parts += [FUNCTION.format(index=index) for index in range(functions)]
    return "".join(parts)


def measure(command: list[str]) -> Cost:
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def measure_row(text: str, options: argparse.Namespace) -> list[Cost]:
    accc = [str(options.accc), f"-target={options.target}"]
    compilers = [[*accc, "-c"], [*accc, "--emit=device"], ["cc", "-c"]]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source.c")
        source.write_text(text)
        rest = ["-O2", str(source), "-o", str(Path(folder, "output"))]
        return [min(measure([*compiler, *rest]) for _ in range(options.runs)) for compiler in compilers]


def print_series(what: str, texts: dict[int, str], options: argparse.Namespace) -> None:
    rows = []
    for count, text in texts.items():
        rows.append(measure_row(text, options))
        print(row([f"{count:,} {what}", *rows[-1]]), flush=True)
    print(row(["growth", *(large.growth_from(small) for small, large in zip(rows[0], rows[-1]))]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_accc_argument(parser)
    parser.add_argument("--target", default="host", help="the value of -target")
    parser.add_argument("--runs", type=positive, default=3)
    options = parser.parse_args()

    print(head(["file"], ["accc -c", "accc --emit=device", "cc -c"]))
    print_series("kernels", {count: source_text(count, 0) for count in KERNEL_COUNTS}, options)
    print_series("functions and a kernel", {count: source_text(1, count) for count in FUNCTION_COUNTS}, options)


if __name__ == "__main__":
    main()
