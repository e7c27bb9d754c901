#!/usr/bin/env python3
"""Compare accc with native CUDA and GCC's offload.

`build` fills a folder with every variant of every benchmark and the libraries that they need. `run` needs only that
folder, so it may be on another machine, and prints a Markdown table.
"""

from __future__ import annotations

import argparse
import ctypes
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).resolve().parent
MOST_RUNS = 3
SECONDS_FOR_REPEATS = 4


class Failure(Exception):
    """A variant that cannot be built, gives a wrong result or runs in the wrong place."""


@dataclass(frozen=True)
class Benchmark:
    name: str
    heading: str
    arguments: tuple[str, ...]


BENCHMARKS = (
    Benchmark("triad", "triad, 2^27 doubles", (str(2**27), "50")),
    Benchmark("nbody", "N-body, 65,536", ("65536", "4")),
    Benchmark("cg", "NPB CG class B", ("B",)),
    Benchmark("himeno", "Himeno L", ("L", "100")),
)


def execute(
    command: Sequence[str | Path], settings: Mapping[str, str] | None = None, folder: Path | None = None
) -> str:
    """Run a command that must succeed, and return all that it printed."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, **(settings or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise Failure(f"{command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise Failure(f"{' '.join(map(str, command))} gave status {done.returncode}:\n{done.stdout[-2000:]}")
    return done.stdout


def search(pattern: str, output: str) -> re.Match[str]:
    match = re.search(pattern, output, re.MULTILINE)
    if not match:
        raise Failure(f"expected /{pattern}/ in:\n{output[-2000:]}")
    return match


def nvidia_gpu() -> str | None:
    """The name of the first CUDA device, if there is one."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None
    device = ctypes.c_int()
    name = ctypes.create_string_buffer(256)
    if driver.cuInit(0) or driver.cuDeviceGet(ctypes.byref(device), 0):
        return None
    return None if driver.cuDeviceGetName(name, len(name), device) else name.value.decode()


@dataclass(frozen=True)
class Variant(ABC):
    """One way to build and run the benchmarks."""

    name: str
    label: str
    needs_gpu: bool
    programs: tuple[str, ...]

    def benchmarks(self) -> list[Benchmark]:
        return [benchmark for benchmark in BENCHMARKS if benchmark.name in self.programs]

    @abstractmethod
    def compile_command(self, benchmark: Benchmark, accc: Path) -> list[str | Path]:
        """The command, without its output file."""

    def libraries(self, accc: Path) -> list[Path]:
        """What the programs need that another machine may lack."""
        return []

    def settings(self, gpu: str | None) -> dict[str, str]:
        """The environment that selects the device."""
        return {}

    @abstractmethod
    def device_used(self, program: Path, settings: Mapping[str, str], gpu: str | None) -> str:
        """Run the program's small default problem with tracing on, and name the device if it is the right one."""


@dataclass(frozen=True)
class Accc(Variant):
    target: str

    def compile_command(self, benchmark: Benchmark, accc: Path) -> list[str | Path]:
        return [accc, "-O2", f"-target={self.target}", SOURCES / f"{benchmark.name}.c", "-lm"]

    def libraries(self, accc: Path) -> list[Path]:
        return sorted((accc.parent.parent / "lib").glob("libaccc*.so*"))

    def settings(self, gpu: str | None) -> dict[str, str]:
        settings = {"ACC_DEVICE_TYPE": self.target}
        if gpu:
            # NVIDIA's OpenCL driver is often installed without being registered with the loader.
            settings["OCL_ICD_FILENAMES"] = "libnvidia-opencl.so.1"
        return settings

    def device_used(self, program: Path, settings: Mapping[str, str], gpu: str | None) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "profile.json")
            execute([program], {**settings, "ACCC_PROFILE": str(path)})
            if not path.exists():
                raise Failure(f"{program} wrote no profile")
            profile = json.loads(path.read_text())
        device = str(profile["device"])
        on_target = profile["target"] == self.target and profile["launches"] > 0 and not profile["simulated"]
        missed_gpu = gpu is not None and self.target != "host" and gpu not in device
        if not on_target or missed_gpu:
            raise Failure(f"{program} made {profile['launches']} launches on {profile['target']} ({device})")
        return device


class Accfc(Accc):
    def compile_command(self, benchmark: Benchmark, accc: Path) -> list[str | Path]:
        folder = SOURCES / "fortran"
        sources = [folder / f"{benchmark.name}.f90", *folder.glob(f"{benchmark.name}_main.c")]
        return [accc.with_name("accfc"), "-O2", f"-target={self.target}", *sources]


class NativeCuda(Variant):
    def compile_command(self, benchmark: Benchmark, accc: Path) -> list[str | Path]:
        # Machine code for the H100, and PTX that the driver compiles for other cards.
        architectures = ["-gencode=arch=compute_90,code=sm_90", "-gencode=arch=compute_75,code=compute_75"]
        return ["nvcc", "-O3", *architectures, SOURCES / "cuda" / f"{benchmark.name}.cu"]

    def device_used(self, program: Path, settings: Mapping[str, str], gpu: str | None) -> str:
        return search(r"^device: (.+)$", execute([program], settings))[1]


class GccOffload(Variant):
    def compile_command(self, benchmark: Benchmark, accc: Path) -> list[str | Path]:
        # CUDA 13's ptxas rejects the architecture that GCC 12 assumes.
        offload = ["-foffload=nvptx-none", "-foffload-options=nvptx-none=-misa=sm_80", "-foffload-options=-lm"]
        return ["gcc", "-O3", "-fopenacc", *offload, "-no-pie", SOURCES / f"{benchmark.name}.c", "-lm"]

    def libraries(self, accc: Path) -> list[Path]:
        names = ("libgomp.so.1", "libgomp-plugin-nvptx.so.1")
        return [Path(execute(["gcc", f"-print-file-name={name}"]).strip()) for name in names]

    def settings(self, gpu: str | None) -> dict[str, str]:
        return {"ACC_DEVICE_TYPE": "nvidia"}

    def device_used(self, program: Path, settings: Mapping[str, str], gpu: str | None) -> str:
        search(r"nvptx_exec: kernel .*launch", execute([program], {**settings, "GOMP_DEBUG": "1"}))
        return str(gpu)


IN_C = ("triad", "nbody", "cg")
IN_FORTRAN = ("triad", "nbody", "himeno")
VARIANTS = (
    NativeCuda("native-cuda", "native CUDA", needs_gpu=True, programs=IN_C),
    Accc("accc-cuda", "accc `cuda`", needs_gpu=True, programs=IN_C, target="cuda"),
    Accfc("accfc-cuda", "accfc `cuda`", needs_gpu=True, programs=IN_FORTRAN, target="cuda"),
    Accc("accc-opencl", "accc `opencl`", needs_gpu=False, programs=IN_C, target="opencl"),
    GccOffload("gcc-offload", "GCC's offload", needs_gpu=True, programs=IN_C),
    Accc("accc-host", "accc `host`", needs_gpu=False, programs=IN_C, target="host"),
)


def build_variant(variant: Variant, home: Path, accc: Path) -> None:
    home.mkdir(parents=True, exist_ok=True)
    for benchmark in variant.benchmarks():
        # A failed build must not leave an older program to be measured.
        (home / benchmark.name).unlink(missing_ok=True)
    for benchmark in variant.benchmarks():
        execute([*variant.compile_command(benchmark, accc), "-o", home / benchmark.name], folder=home)
    for library in variant.libraries(accc):
        if not library.is_file():
            raise Failure(f"{library} is not installed")
        shutil.copy(library, home)


def build(folder: Path, variants: Sequence[Variant], accc: Path) -> bool:
    all_built = True
    for variant in variants:
        print(f"building {variant.name}", file=sys.stderr)
        try:
            build_variant(variant, folder / variant.name, accc)
        except Failure as failure:
            print(f"{variant.name}: error: {failure}", file=sys.stderr)
            all_built = False
    shutil.copy(__file__, folder)
    return all_built


def three_digits(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:#.3g}"


def measure(command: Sequence[str | Path], settings: Mapping[str, str]) -> str:
    """The median figure, with its unit. Slow programs run fewer times."""
    figures: list[float] = []
    deadline = time.monotonic() + SECONDS_FOR_REPEATS
    while True:
        result = search(r"^result: (\S+) (\S+), verified$", execute(command, settings))
        figures.append(float(result[1]))
        if len(figures) == MOST_RUNS or time.monotonic() > deadline:
            return f"{three_digits(statistics.median(figures))} {result[2]}"


def run_variant(variant: Variant, home: Path, gpu: str | None) -> tuple[list[str], bool]:
    """The variant's row of the table, and whether all of it verified."""
    library_path = os.pathsep.join(filter(None, [str(home), os.environ.get("LD_LIBRARY_PATH")]))
    settings = {**variant.settings(gpu), "LD_LIBRARY_PATH": library_path}
    devices: set[str] = set()
    cells = dict.fromkeys(BENCHMARKS, "")
    for benchmark in variant.benchmarks():
        program = home / benchmark.name
        try:
            devices.add(variant.device_used(program, settings, gpu))
            cells[benchmark] = measure([program, *benchmark.arguments], settings)
        except Failure as failure:
            print(f"{variant.name}: error: {failure}", file=sys.stderr)
            cells[benchmark] = "failed"
    return [variant.label, ", ".join(sorted(devices)), *cells.values()], "failed" not in cells.values()


def print_row(cells: Sequence[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def run(folder: Path, variants: Sequence[Variant]) -> bool:
    gpu = nvidia_gpu()
    print_row(["variant", "device", *(benchmark.heading for benchmark in BENCHMARKS)])
    print_row(["---", "---", *("---:" for _ in BENCHMARKS)])
    all_verified = True
    for variant in variants:
        if variant.needs_gpu and not gpu:
            print_row([variant.label, "no NVIDIA GPU", *("not run" for _ in BENCHMARKS)])
            continue
        row, verified = run_variant(variant, folder / variant.name, gpu)
        print_row(row)
        all_verified &= verified
    return all_verified


def parse_arguments() -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("folder", type=Path)
    shared.add_argument("--only", nargs="+", choices=[variant.name for variant in VARIANTS], help="variants to use")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    builder = commands.add_parser("build", parents=[shared], help="build the variants into the folder")
    builder.add_argument("--accc", type=Path, default=SOURCES.parent / "build/bin/accc", help="the compiler to measure")
    commands.add_parser("run", parents=[shared], help="run the folder's variants and print the table")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    folder = arguments.folder.resolve()
    variants = [variant for variant in VARIANTS if not arguments.only or variant.name in arguments.only]
    if arguments.command == "build":
        return 0 if build(folder, variants, arguments.accc.resolve()) else 1
    return 0 if run(folder, variants) else 1


if __name__ == "__main__":
    sys.exit(main())
