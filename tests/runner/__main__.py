"""Runs tests against a build tree. Start it in the top folder of the source."""

from __future__ import annotations

import argparse
import sys
from functools import partial
from pathlib import Path

from tests.runner.batch import SKIP_STATUS, Job, add_common_options, run_jobs, toolchain_from
from tests.runner.discovery import TESTS_DIR, Case, find_cases
from tests.runner.toolchain import SOURCE_DIR, TARGETS


def ctest_commands(case: Case, build_dir: Path) -> str:
    def quoted(*words: str | Path) -> str:
        return " ".join(f"[==[{word}]==]" for word in words)

    targets = [f"--targets={case.target}"] if case.target else []
    # The runner needs no site packages, and finding them can take longer than a small test.
    command = quoted(sys.executable, "-S", "-m", "tests.runner", f"--build={build_dir}", *targets, case.path)
    properties = f"WORKING_DIRECTORY {quoted(SOURCE_DIR)} SKIP_RETURN_CODE {SKIP_STATUS}"
    name = quoted(case.name)
    return f"add_test({name} {command})\nset_tests_properties({name} PROPERTIES {properties})"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m tests.runner", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[TESTS_DIR], help="tests or folders (default: all)")
    parser.add_argument("--list-for-ctest", action="store_true", help="print the commands that register the tests")
    add_common_options(parser)
    options = parser.parse_args()
    for path in options.paths:
        if not path.exists():
            parser.error(f"{path} does not exist")

    left_out = set(TARGETS) - set(options.targets)
    cases = [case for case in find_cases(options.paths) if case.target not in left_out]
    if options.list_for_ctest:
        print("\n".join(ctest_commands(case, options.build) for case in cases))
        return 0
    toolchain = toolchain_from(options)
    return run_jobs([Job(case.name, partial(case.run, toolchain)) for case in cases], options.jobs)


if __name__ == "__main__":
    sys.exit(main())
