"""The programs of benchmarks/xmp: how each is built, and how it is run on some ranks."""

from __future__ import annotations

import re
import statistics
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..building import Executable
from ..catalogue import SOURCES, Benchmark, Program
from ..measuring import Figure, settings_of
from ..process import Command, Failure, execute, tell
from ..variants import Accc, Tools

NBODY, MATMUL = Program("nbody"), Program("matmul")
HIMENO, NANOPOWDER = Program("himeno", in_fortran=True), Program("nanopowder", in_fortran=True)


@dataclass(frozen=True)
class Distributed(Accc):
    """One executable serves the device and the cores."""

    programs: tuple[Program, ...] = ()
    subfolder: str = "xmp"
    options: tuple[str, ...] = ()

    @property
    def home(self) -> str:
        return self.name

    def program(self, benchmark: Benchmark) -> Program | None:
        return benchmark.program if benchmark.program in self.programs else None

    def mpi_options(self, program: Program) -> list[str]:
        if "-fxmp" in self.options:
            return []
        return execute(["mpifort" if program.in_fortran else "mpicc", "-show"]).split()[1:]

    def commands(self, program: Program, tools: Tools) -> list[Command]:
        compiler = tools.accc.with_name("accfc") if program.in_fortran else tools.accc
        (source,) = (SOURCES / self.subfolder).glob(f"{program.stem}.*")
        return [[compiler, f"-target={self.target}", *self.options, source, *self.mpi_options(program), "-lm"]]


@dataclass(frozen=True)
class Outcome:
    figure: Figure
    kilobytes: int | None  # Of the rank that needed most.
    share: float | None


@dataclass(frozen=True)
class Runner:
    folder: Path
    target: str
    timeout: float
    is_small: bool

    def variant(self, name: str, programs: tuple[Program, ...], subfolder: str, *options: str) -> Distributed:
        optimisation = "-O0" if self.is_small else "-O2"
        return Distributed(name, name, True, None, self.target, programs, subfolder, (optimisation, *options))

    @property
    def mpi(self) -> Distributed:
        return self.variant("mpi", (NBODY, HIMENO), "xmp/mpi")

    @property
    def xmp(self) -> Distributed:
        return self.variant("xmp", (NBODY, MATMUL, HIMENO, NANOPOWDER), "xmp", "-fxmp")

    @property
    def auto(self) -> Distributed:
        return self.variant("xmp-auto", (NBODY, MATMUL, NANOPOWDER), "xmp", "-fxmp", "-DAUTO_SHARE")

    @property
    def variants(self) -> list[Distributed]:
        return [self.mpi, self.xmp, self.auto]

    def executable(self, variant: Distributed, program: Program) -> Executable:
        return Executable(variant, program, self.folder / variant.home / program.name)

    def output(self, executable: Executable, arguments: str, ranks: int, settings: Mapping[str, str]) -> str:
        command: Command = ["mpirun", "-np", str(ranks), "--bind-to", "none", executable.path, *arguments.split()]
        return execute(command, {**settings_of(executable), **settings}, timeout=self.timeout)

    def run(self, executable: Executable, arguments: str, ranks: int, settings: Mapping[str, str]) -> Outcome:
        start = time.monotonic()
        output = self.output(executable, arguments, ranks, settings)
        results = re.findall(r"^ *result: (\S+) (\S+), verified$", output, re.MULTILINE)
        if len(results) != ranks:
            raise Failure(f"{len(results)} of {ranks} ranks of {executable.path} have a verified result:\n{output}")
        figure = Figure(statistics.median(float(value) for value, _ in results), results[0][1])
        kilobytes = [int(word) for word in re.findall(r"^memory: (\d+) kB$", output, re.MULTILINE)]
        shares = re.findall(r"^share: (\S+)$", output, re.MULTILINE)
        words = [f"{name}={value}" for name, value in settings.items()]
        command = " ".join([*words, f"{executable.variant.name}/{executable.path.name}", arguments])
        tell(f"{command} on {ranks}: {figure.value:.4g} {figure.unit} (took {time.monotonic() - start:.1f} s)")
        return Outcome(figure, max(kilobytes, default=None), float(shares[-1]) if shares else None)


def median_of(outcomes: list[Outcome]) -> Outcome:
    return sorted(outcomes, key=lambda outcome: outcome.figure.value)[len(outcomes) // 2]
