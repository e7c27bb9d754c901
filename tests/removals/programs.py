"""The programs that clauses are taken out of. Each checks its own results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.runner.discovery import find_cases
from tests.runner.source import Source
from tests.runner.toolchain import SOURCE_DIR

BENCHMARKS_DIR = SOURCE_DIR / "benchmarks"
# With arguments that keep them short on a simulator.
BENCHMARKS = {
    "cg.c": "S",
    "dot.c": "3000 2",
    "jacobi.c": "12 2",
    "matmul.c": "24 2",
    "nbody.c": "64 2",
    "startup.c": "",
    "stencil.c": "8",
    "tiny.c": "10 64",
    "transfer.c": "3000 2",
    "triad.c": "3000 2",
    "fortran/himeno.f90": "XS 1",
    "fortran/nanopowder.f90": "6 7 1",
    "fortran/nbody.f90": "64 2",
    "fortran/triad.f90": "3000 2",
}


@dataclass(frozen=True)
class Program:
    path: Path
    compiler_arguments: Sequence[str | Path]
    arguments: Sequence[str] = ()
    output: Sequence[str] = ()  # If there is any, it is a result too.
    seconds: int = 10  # Of CPU time, which is ample.
    probes: bool = False  # It makes mistakes on purpose, to see what comes of them.

    @property
    def name(self) -> str:
        return str(self.path.relative_to(SOURCE_DIR) if self.path.is_relative_to(SOURCE_DIR) else self.path)


def benchmark(name: str) -> Program:
    path = BENCHMARKS_DIR / name
    main = path.with_name(f"{path.stem}_main.c")
    return Program(path, [path, *([main] if main.exists() else [])], BENCHMARKS[name].split(), seconds=120)


def find_programs(paths: Iterable[Path]) -> list[Program]:
    """The benchmarks and the tests among or under the paths, but for those that are meant to fail."""
    wanted = [path.resolve() for path in paths]
    programs = [
        benchmark(name) for name in BENCHMARKS if any((BENCHMARKS_DIR / name).is_relative_to(path) for path in wanted)
    ]
    for case in find_cases(path for path in wanted if not path.is_relative_to(BENCHMARKS_DIR)):
        source = Source(case.path)
        if case.target == "cuda" and not source.expected_messages() and not source.values("expect-failure"):
            probes = bool(source.values("probes"))
            programs.append(
                Program(case.path, source.compiler_arguments(), (), source.values("expect-output"), probes=probes)
            )
    return programs
