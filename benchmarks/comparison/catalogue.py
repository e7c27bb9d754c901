"""The programs, and the problems that they are given."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent
# An argument that stands for the monotonic clock at the moment when the program is started.
LAUNCH_TIME = "NOW"


@dataclass(frozen=True)
class Program:
    """A source and its options. Each variant makes its own executable of it."""

    stem: str
    in_fortran: bool = False
    fast_math: bool = False

    @property
    def is_twin(self) -> bool:
        """Whether it is the Fortran version of a C program, whose baselines it then shares."""
        return self.in_fortran and (SOURCES / f"{self.stem}.c").exists()

    @property
    def name(self) -> str:
        return self.stem + "-fortran" * self.is_twin + "-fast" * self.fast_math


@dataclass(frozen=True)
class Benchmark:
    """A row of the tables. A CPU gets less work than a GPU, or None for no row."""

    name: str
    heading: str
    program: Program
    gpu_arguments: str
    cpu_arguments: str | None
    # What the heading ends in, on a GPU and on a CPU, where the two differ.
    sizes: tuple[str, str] | None = None

    def title(self, on_gpu: bool) -> str:
        return f"{self.heading}, {self.sizes[not on_gpu]}" if self.sizes else self.heading


ELEMENTS, BODIES = ("2^27", "2^26"), ("65,536", "16,384")
NANOPOWDER = Program("nanopowder", in_fortran=True)
BENCHMARKS = (
    Benchmark("triad", "triad", Program("triad"), f"{2**27} 50", f"{2**26} 10", ELEMENTS),
    Benchmark("triad-fortran", "triad, Fortran", Program("triad", in_fortran=True), f"{2**27} 50", None),
    Benchmark("dot", "dot product", Program("dot"), f"{2**27} 50", f"{2**26} 10", ELEMENTS),
    Benchmark("jacobi", "Jacobi, 512^3", Program("jacobi"), "512 50", "512 8"),
    Benchmark("nbody", "N-body", Program("nbody"), "65536 4", "16384 4", BODIES),
    Benchmark("nbody-fortran", "N-body, Fortran", Program("nbody", in_fortran=True), "65536 4", None),
    Benchmark("nbody-fast", "N-body, `-ffast-math`", Program("nbody", fast_math=True), "65536 4", "16384 4", BODIES),
    Benchmark("cg", "NPB CG class B", Program("cg"), "B", "B"),
    Benchmark("matmul", "matrix product, 2048", Program("matmul"), "2048 10", "2048 1"),
    Benchmark("tiny", "10,000 tiny regions", Program("tiny"), "5000", "5000"),
    Benchmark("himeno", "Himeno L", Program("himeno", in_fortran=True), "L 100", "L 8"),
    Benchmark("nanopowder", "nanopowder, `beta` from the host", NANOPOWDER, "55 41 10 host", "55 41 1 host"),
    Benchmark("nanopowder-device", "nanopowder, `beta` from the device", NANOPOWDER, "55 41 10 device", None),
    Benchmark("upload", "256 MB to the device", Program("transfer"), f"{2**25} 3 to", None),
    Benchmark("download", "256 MB from the device", Program("transfer"), f"{2**25} 3 from", None),
    Benchmark("startup", "start-up", Program("startup"), LAUNCH_TIME, LAUNCH_TIME),
)
