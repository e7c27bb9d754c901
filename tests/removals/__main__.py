"""Counts the removals of one clause or directive that change a result, and how many of those -fsanitize=acc reports.

Whether a result changes is judged without the option, on the `cuda` target. Start it in the top folder of the source.
"""

from __future__ import annotations

import argparse
import random
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from functools import partial
from pathlib import Path

from tests.removals.directives import Removal, removals_from
from tests.removals.programs import BENCHMARKS_DIR, Program, find_programs
from tests.runner.batch import add_common_options, toolchain_from
from tests.runner.discovery import TESTS_DIR
from tests.runner.toolchain import Finished, Toolchain, is_fortran

NEEDED_SHARE = 0.95
# A removal may make a loop endless. The limit is on CPU time, so that a busy machine changes no outcome.
LIMITED_RUN = ("bash", "-c", 'ulimit -t "$0"; exec ./program "$@"')
# The simulator needs no NVRTC, which would take most of the time.
SETTINGS = {"ACCC_NVRTC": "none", "ACCC_SIM": "fast"}
MISTAKES = (
    "out of bounds|uninitialised read|stale data|race|gang count|"
    "missing wait|host pointer|device pointer|missing region"
)
REPORT = re.compile(f": error: ({MISTAKES}): ")
RUNTIME_ERROR = re.compile(r"^\S+: error: ", re.MULTILINE)

Trial = tuple[Program, Removal]


class Outcome(Enum):
    REFUSED = "do not compile"
    HARMLESS = "change no result"
    REPORTED = "change a result and are reported"
    STOPPED = "change a result and stop with an error of the runtime's"
    MISSED = "change a result and are not reported"


def build_and_run(toolchain: Toolchain, program: Program, text: str, options: list[str]) -> Finished | None:
    """Returns None if it does not compile."""
    with tempfile.TemporaryDirectory(prefix="accc-removal-") as name:
        folder = Path(name)
        source = folder / program.path.name
        source.write_text(text, errors="surrogateescape")
        arguments = [source if word == program.path else word for word in program.compiler_arguments]
        long_lines = ["-ffree-line-length-none"] if is_fortran(source) else []
        words = ["-w", "-I", program.path.parent, *options, *long_lines, *arguments, "-o", "program", "-lm"]
        if toolchain.run([toolchain.build_dir / "bin" / "accc", "-target=cuda", *words], folder, SETTINGS).status != 0:
            return None
        return toolchain.run([*LIMITED_RUN, str(program.seconds), *program.arguments], folder, SETTINGS)


def is_right(program: Program, ran: Finished | None) -> bool:
    lines = [line.rstrip() for line in ran.stdout.splitlines()] if ran else []
    return ran is not None and ran.status == 0 and (not program.output or lines == program.output)


def text_of(program: Program) -> str:
    return program.path.read_text(errors="surrogateescape")


def fault_as_it_is(toolchain: Toolchain, program: Program) -> str | None:
    """The program must be reported if and only if it says that it probes."""
    ran = build_and_run(toolchain, program, text_of(program), ["-O1", "-fsanitize=acc"])
    if ran is None:
        return "it does not compile"
    if program.probes:
        return None if REPORT.search(ran.stderr) else "it says that it probes, but nothing is reported"
    return None if is_right(program, ran) else ran.stderr or "its result is wrong"


def try_removal(toolchain: Toolchain, program: Program, removal: Removal) -> Outcome:
    plain = build_and_run(toolchain, program, removal.text, ["-O0"])
    if plain is None:
        return Outcome.REFUSED
    if is_right(program, plain):
        return Outcome.HARMLESS
    checked = build_and_run(toolchain, program, removal.text, ["-O0", "-fsanitize=acc"])
    if checked is None or checked.status == 0 or not RUNTIME_ERROR.search(checked.stderr):
        return Outcome.MISSED
    return Outcome.REPORTED if REPORT.search(checked.stderr) else Outcome.STOPPED


def count_false_reports(pool: ThreadPoolExecutor, toolchain: Toolchain, programs: list[Program]) -> int:
    faults = 0
    for program, fault in zip(programs, pool.map(partial(fault_as_it_is, toolchain), programs)):
        if fault:
            print(f"{program.name}, as it is: {fault.rstrip()}", flush=True)
            faults += 1
    probes = sum(program.probes for program in programs)
    print(f"{len(programs)} programs, of which {probes} probe; {faults} went wrong as they are")
    return faults


def line_about(trial: Trial, outcome: Outcome) -> str:
    program, removal = trial
    return f"{program.name}:{removal.line}: {outcome.name.lower()}: without {removal.what}"


def missed_in(listing: Path, trials: list[Trial]) -> list[Trial]:
    lines = set(listing.read_text().splitlines())
    return [trial for trial in trials if line_about(trial, Outcome.MISSED) in lines]


def try_all(pool: ThreadPoolExecutor, toolchain: Toolchain, trials: list[Trial], shown: set[Outcome]) -> list[Outcome]:
    outcomes = []
    for trial, outcome in zip(trials, pool.map(lambda trial: try_removal(toolchain, *trial), trials)):
        outcomes.append(outcome)
        if outcome in shown:
            print(line_about(trial, outcome), flush=True)
    return outcomes


def share_found(outcomes: list[Outcome]) -> float:
    found = outcomes.count(Outcome.REPORTED) + outcomes.count(Outcome.STOPPED)
    changing = found + outcomes.count(Outcome.MISSED)
    share = found / changing if changing else 1
    print(f"{found} of the {changing} that change a result are found: {share:.1%}, where {NEEDED_SHARE:.0%} are needed")
    return share


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.removals", description=__doc__)
    parser.add_argument(
        "paths", nargs="*", type=Path, default=[BENCHMARKS_DIR, TESTS_DIR / "run"], help="programs or folders"
    )
    parser.add_argument("--sample", type=int, metavar="COUNT", help="try only so many removals, drawn at random")
    parser.add_argument("--seed", type=int, default=1, help="of the sample (default: 1)")
    parser.add_argument("--retry", type=Path, metavar="FILE", help="try only what this earlier output lists as missed")
    parser.add_argument("--only-removals", action="store_true", help="do not first run each program as it is")
    parser.add_argument("--verbose", action="store_true", help="list every removal, and not only those that are missed")
    add_common_options(parser)
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    toolchain = toolchain_from(options)
    programs = find_programs(options.paths)
    # A program that probes is reported whatever is removed.
    trials = [
        (program, removal)
        for program in programs
        if not program.probes
        for removal in removals_from(text_of(program), is_fortran(program.path))
    ]
    possible = len(trials)
    if options.retry:
        trials = missed_in(options.retry, trials)
    if options.sample is not None:
        trials = random.Random(options.seed).sample(trials, min(options.sample, possible))
    with ThreadPoolExecutor(max(options.jobs, 1)) as pool:
        faults = 0 if options.only_removals else count_false_reports(pool, toolchain, programs)
        outcomes = try_all(pool, toolchain, trials, set(Outcome) if options.verbose else {Outcome.MISSED})
    print(f"Of {len(trials)} removals, out of {possible}:")
    for outcome in Outcome:
        print(f"{outcomes.count(outcome):6} {outcome.value}")
    share = share_found(outcomes)
    return int(faults > 0 or share < NEEDED_SHARE)


if __name__ == "__main__":
    sys.exit(main())
