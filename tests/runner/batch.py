"""Runs many tests at once and reports on them. Also the options that every such command has."""

from __future__ import annotations

import argparse
import os
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from tests.runner.toolchain import SOURCE_DIR, TARGETS, Failure, Skipped, Toolchain

SKIP_STATUS = 77


@dataclass(frozen=True)
class Job:
    """`run` gets an empty folder, and raises Failure or Skipped unless the test passes."""

    name: str
    run: Callable[[Path], None]


def parse_targets(text: str) -> list[str]:
    targets = text.split(",")
    for target in targets:
        if target not in TARGETS:
            raise argparse.ArgumentTypeError(f"'{target}' is none of {', '.join(TARGETS)}")
    return targets


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--build", type=Path, default=SOURCE_DIR / "build", help="the build tree (default: build)")
    parser.add_argument("--targets", type=parse_targets, default=list(TARGETS), help="T[,T...] (default: all)")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count() or 1, help="how many tests run at once")
    parser.add_argument("--require-device", metavar="WORD", help="fail unless on a real device with WORD in its name")


def toolchain_from(options: argparse.Namespace) -> Toolchain:
    if not (options.build / "bin" / "accc").is_file():
        raise SystemExit(f"error: {options.build} has no bin/accc; build it, or name another tree with --build")
    return Toolchain(options.build.resolve(), options.require_device)


def run_job(job: Job) -> tuple[str, str]:
    """Returns the outcome and the text to show."""
    start = time.monotonic()
    outcome, details = "passed", ""
    with tempfile.TemporaryDirectory(prefix="accc-test-") as folder:
        try:
            job.run(Path(folder))
        except Skipped as reason:
            outcome, details = "skipped", str(reason)
        except Failure as reason:
            outcome, details = "failed", str(reason)
    indented = "".join(f"\n    {line}" for line in details.splitlines())
    return outcome, f"{outcome:8}{job.name} ({time.monotonic() - start:.1f} s){indented}"


def run_jobs(jobs: Sequence[Job], parallelism: int) -> int:
    """Returns the exit status."""
    if not jobs:
        raise SystemExit("error: no test matches")
    counts: Counter[str] = Counter()
    pool = ThreadPoolExecutor(max(parallelism, 1))
    try:
        for future in as_completed([pool.submit(run_job, job) for job in jobs]):
            outcome, text = future.result()
            counts[outcome] += 1
            print(text, flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    print(f"{counts['passed']} passed, {counts['failed']} failed{skipped}")
    if counts["failed"]:
        return 1
    return 0 if counts["passed"] else SKIP_STATUS
