"""Decides which files are tests, and on which targets each runs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.runner.checks import check_messages, check_program, check_reports, check_script
from tests.runner.source import Source
from tests.runner.toolchain import FORTRAN_SUFFIXES, SOURCE_DIR, TARGETS, Failure, Toolchain

TESTS_DIR = SOURCE_DIR / "tests"
FOLDERS_WITHOUT_TESTS = {"fuzz", "parts", "support", "unit"}


@dataclass(frozen=True)
class Case:
    """A file on one target. A script chooses its own targets."""

    path: Path
    target: str | None

    @property
    def name(self) -> str:
        path = self.path.relative_to(TESTS_DIR) if self.path.is_relative_to(TESTS_DIR) else self.path
        return f"{path}:{self.target}" if self.target else str(path)

    def run(self, toolchain: Toolchain, folder: Path) -> None:
        if self.target is None:
            check_script(toolchain, self.path, folder)
            return
        if self.target not in TARGETS:
            raise Failure(f"'{self.target}' is not a target")
        source = Source(self.path)
        if "-fxmp" in source.options():
            toolchain.require_mpi()
        if source.has_flag("messages-at-run-time"):
            check_reports(toolchain, source, self.target, folder)
        elif source.expected_messages():
            check_messages(toolchain, source, self.target, folder)
        else:
            check_program(toolchain, source, self.target, folder)


def is_built_by_cmake(path: Path) -> bool:
    lists = path.parent / "CMakeLists.txt"
    return lists.is_file() and path.name in lists.read_text().replace(")", " ").split()


def tests_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_dir() and path.name not in FOLDERS_WITHOUT_TESTS:
            yield from tests_under(path)
        elif path.suffix in (".c", ".sh", *FORTRAN_SUFFIXES) and not is_built_by_cmake(path):
            yield path


def cases_of(path: Path) -> list[Case]:
    if path.suffix == ".sh":
        return [Case(path, None)]
    source = Source(path)
    targets = ["host"] if source.is_for_host_alone() else source.words("targets") or list(TARGETS)
    return [Case(path, target) for target in targets]


def find_cases(paths: Iterable[Path]) -> list[Case]:
    files = [file.resolve() for path in paths for file in (tests_under(path) if path.is_dir() else [path])]
    return [case for file in files for case in cases_of(file)]
