"""Compares random programs on each target with their serial builds. Start it in the top folder of the source."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path

from tests.random.c import program as c_program
from tests.random.c import runs
from tests.random.fortran import program as fortran_program
from tests.random.scope import Kind
from tests.runner.batch import Job, add_common_options, run_jobs, toolchain_from
from tests.runner.toolchain import (
    TARGETS,
    Failure,
    Finished,
    NothingLaunched,
    Skipped,
    Toolchain,
    is_fortran,
    require_gfortran,
)

REGIONS_PER_PROGRAM = len(Kind)
PARTIAL_TARGET = "mncore"  # It refuses some regions, and with them the whole program.


@dataclass(frozen=True)
class Language:
    name: str
    suffix: str
    serial_compiler: str
    program_text: Callable[[int, Sequence[int]], str]


LANGUAGES = {
    "c": Language("c", ".c", "cc", c_program.program_text),
    "c-runs": Language("c-runs", ".c", "cc", runs.program_text),
    "fortran": Language("fortran", ".f90", "gfortran", fortran_program.program_text),
}


def parse_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def errors_of(compiled: Finished) -> list[str]:
    return [line for line in compiled.stderr.splitlines() if "error: " in line] or [compiled.stderr]


def check_same_output(expected: str, ran: Finished) -> None:
    pairs = zip_longest(expected.splitlines(), ran.stdout.splitlines(), fillvalue="")
    wrong = [wanted.rpartition(" ")[0] or given for wanted, given in pairs if wanted != given]
    if ran.status != 0:
        raise Failure(f"exit status {ran.status}{f' before {wrong[0]}' if wrong else ''}\n{ran.stderr}".rstrip())
    if wrong:
        raise Failure("differs in " + ", ".join(wrong))


@dataclass(frozen=True)
class Comparison:
    toolchain: Toolchain
    language: Language
    targets: Sequence[str]
    regions: Sequence[int]
    keep_dir: Path

    def serial_output(self, source: Path) -> str:
        program = source.with_name("serial")
        if is_fortran(source):
            require_gfortran()
        command: list[str | Path] = [self.language.serial_compiler, "-w", source, "-o", program, "-lm"]
        self.toolchain.run(command, source.parent).expect_success()
        return self.toolchain.run([program], source.parent).expect_success().stdout

    def problems_on(self, targets: Sequence[str], source: Path, expected: str) -> list[str]:
        program = source.with_name("parallel")
        arguments = ["-O2", "-w", source.name, "-o", program.name, "-lm"]
        compiled = self.toolchain.compile(source, ",".join(targets), arguments, source.parent)
        if compiled.status == 1 and all(f"error: target {PARTIAL_TARGET}: " in line for line in errors_of(compiled)):
            raise Skipped(compiled.stderr)
        if compiled.status != 0:
            return [str(compiled.failure(f"the compiler's exit status is {compiled.status}"))]
        problems = []
        for target in targets:
            try:
                check_same_output(expected, self.toolchain.run_on(target, program))
                self.toolchain.expect_launches(target, program)
            except Failure as failure:
                # A lone region may have only loops with no iterations.
                if isinstance(failure, NothingLaunched) and len(self.regions) == 1:
                    continue
                problems.append(f"{target}: {failure}")
        return problems

    def run(self, seed: int, folder: Path) -> None:
        source = folder / f"seed{seed}{self.language.suffix}"
        source.write_text(self.language.program_text(seed, self.regions))
        problems = self.problems_on(self.targets, source, self.serial_output(source))
        if not problems:
            return
        self.keep_dir.mkdir(parents=True, exist_ok=True)
        kept = self.keep_dir / source.name
        kept.write_text(source.read_text())
        alone = f"python3 -m tests.random {seed} --language {self.language.name} --regions N --print"
        raise Failure("\n".join([*problems, f"The source is {kept}. For region N alone: {alone}"]))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tests.random", description=__doc__)
    parser.add_argument("seeds", type=parse_range, help="SEED or FIRST-LAST")
    parser.add_argument("--language", choices=LANGUAGES, default="c")
    parser.add_argument("--regions", type=parse_range, default=range(REGIONS_PER_PROGRAM), help="N or FIRST-LAST")
    parser.add_argument("--print", action="store_true", help="print the programs instead of running them")
    parser.add_argument("--keep", type=Path, help="where failing programs go (default: BUILD/random-failures)")
    add_common_options(parser)
    parser.set_defaults(targets=[target for target in TARGETS if target != PARTIAL_TARGET])
    options = parser.parse_args()
    language = LANGUAGES[options.language]
    if options.print:
        for seed in options.seeds:
            print(language.program_text(seed, options.regions), end="")
        return 0
    toolchain = toolchain_from(options)
    keep_dir = options.keep or toolchain.build_dir / "random-failures"
    comparison = Comparison(toolchain, language, options.targets, options.regions, keep_dir)
    return run_jobs([Job(f"seed {seed}", partial(comparison.run, seed)) for seed in options.seeds], options.jobs)


if __name__ == "__main__":
    sys.exit(main())
