"""The ways to build and run a program: accc's targets, and their baselines."""

from __future__ import annotations

import json
import re
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from .catalogue import SOURCES, Benchmark, Program
from .machine import Machine
from .process import Command, Failure, execute, search

# Runs the default problem with more settings, and returns its output.
Trial = Callable[[dict[str, str]], str]


@dataclass(frozen=True)
class Tools:
    accc: Path
    march: str = "native"


@dataclass(frozen=True)
class Variant(ABC):
    name: str
    label: str
    on_gpu: bool
    # The variant whose speed this one's is given as a share of.
    baseline: str | None = None

    @property
    def home(self) -> str:
        """The folder of its executables."""
        return self.name

    def arguments(self, benchmark: Benchmark) -> str | None:
        return benchmark.gpu_arguments if self.on_gpu else benchmark.cpu_arguments

    def program(self, benchmark: Benchmark) -> Program | None:
        """What it runs for that row, if anything."""
        return None if self.arguments(benchmark) is None else benchmark.program

    def missing_tool(self) -> str | None:
        """What it is left out for want of."""
        return None

    def builds_where_run(self, program: Program) -> bool:
        """Whether this machine should build its own executable, even if another machine has built one."""
        return False

    @abstractmethod
    def commands(self, program: Program, tools: Tools) -> list[Command]:
        """The steps of the build. The last one links, and lacks its output file."""

    def libraries(self, tools: Tools) -> list[Path]:
        """What the programs need that another machine may lack."""
        return []

    def settings(self) -> dict[str, str]:
        """The environment that selects the device."""
        return {}

    @abstractmethod
    def device_used(self, executable: Path, run: Trial, machine: Machine) -> str:
        """Run the small default problem with tracing on, and name the device if it is the right one."""


def openacc_sources(program: Program) -> list[Path]:
    if not program.in_fortran:
        return [SOURCES / f"{program.stem}.c"]
    folder = SOURCES / "fortran"
    return [folder / f"{program.stem}.f90", *folder.glob(f"{program.stem}_main.c")]


def math_options(program: Program) -> list[str]:
    return ["-ffast-math"] if program.fast_math else []


@dataclass(frozen=True)
class Accc(Variant):
    target: str = "host"

    @property
    def home(self) -> str:
        return f"accc-{self.target}"

    def commands(self, program: Program, tools: Tools) -> list[Command]:
        compiler = tools.accc.with_name("accfc") if program.in_fortran else tools.accc
        return [[compiler, "-O2", *math_options(program), f"-target={self.target}", *openacc_sources(program), "-lm"]]

    def libraries(self, tools: Tools) -> list[Path]:
        return sorted((tools.accc.parent.parent / "lib").glob("libaccc*.so.*"))

    def settings(self) -> dict[str, str]:
        if not self.on_gpu:
            return {"ACC_DEVICE_TYPE": self.target, "CUDA_VISIBLE_DEVICES": ""}
        # NVIDIA's OpenCL driver is often installed without being registered with the loader.
        return {"ACC_DEVICE_TYPE": self.target, "OCL_ICD_FILENAMES": "libnvidia-opencl.so.1"}

    def is_right_device(self, device: str, machine: Machine) -> bool:
        if self.on_gpu:
            return str(machine.gpu) in device
        # PoCL names a CPU after its driver.
        return self.target == "host" or device.startswith(("pthread-", "cpu-"))

    def device_used(self, executable: Path, run: Trial, machine: Machine) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "profile.json")
            run({"ACCC_PROFILE": str(path)})
            if not path.exists():
                raise Failure(f"{executable} wrote no profile")
            profile = json.loads(path.read_text())
        device = str(profile["device"])
        on_target = profile["target"] == self.target and profile["launches"] > 0 and not profile["simulated"]
        if not on_target or not self.is_right_device(device, machine):
            raise Failure(f"{executable} made {profile['launches']} launches on {profile['target']} ({device})")
        return device


class Baseline(Variant):
    def program(self, benchmark: Benchmark) -> Program | None:
        program = super().program(benchmark)
        return replace(program, in_fortran=False) if program and program.is_twin else program


class NativeCuda(Baseline):
    # Machine code for the H100, and PTX that the driver compiles for other cards.
    NVCC = ("nvcc", "-O3", "-gencode=arch=compute_90,code=sm_90", "-gencode=arch=compute_75,code=compute_75")

    def missing_tool(self) -> str | None:
        return None if shutil.which("nvcc") else "nvcc"

    def commands(self, program: Program, tools: Tools) -> list[Command]:
        options = ["-Xcompiler=-fopenmp,-fno-math-errno,-march=x86-64-v3", *(["-DFAST_MATH"] * program.fast_math)]
        build: Command = [*self.NVCC, *options, SOURCES / "cuda" / f"{program.stem}.cu"]
        if not program.in_fortran:
            return [build]
        main: Command = ["gfortran", "-O3", "-c", SOURCES / "cuda" / f"{program.stem}_main.f90", "-o", "main.o"]
        return [main, [*build, "main.o", "-lgfortran"]]

    def device_used(self, executable: Path, run: Trial, machine: Machine) -> str:
        return search(r"^device: (.+)$", run({}))[1]


class Cublas(NativeCuda):
    def program(self, benchmark: Benchmark) -> Program | None:
        return benchmark.program if benchmark.name == "matmul" else None

    def commands(self, program: Program, tools: Tools) -> list[Command]:
        return [[*self.NVCC, SOURCES / "cuda" / f"{program.stem}_cublas.cu", "-lcublas"]]


class GccOffload(Variant):
    LIBRARIES = ("libgomp.so.1", "libgomp-plugin-nvptx.so.1")

    def program(self, benchmark: Benchmark) -> Program | None:
        # GCC leaves `kernels` on one GPU thread, where these would take hours.
        return None if benchmark.program.stem in ("matmul", "nanopowder") else benchmark.program

    def missing_tool(self) -> str | None:
        installed = shutil.which("gcc") and all(library.is_file() for library in self.gcc_libraries())
        return None if installed else "GCC's NVIDIA offload"

    def commands(self, program: Program, tools: Tools) -> list[Command]:
        # CUDA 13's ptxas rejects the architecture that GCC 12 assumes.
        offload = ["-foffload=nvptx-none", "-foffload-options=nvptx-none=-misa=sm_80", "-foffload-options=-lm"]
        compiler = "gfortran" if program.in_fortran else "gcc"
        options = ["-O3", *math_options(program), "-fopenacc", *offload, "-no-pie"]
        return [[compiler, *options, *openacc_sources(program), "-lm"]]

    def gcc_libraries(self) -> list[Path]:
        return [Path(execute(["gcc", f"-print-file-name={name}"]).strip()) for name in self.LIBRARIES]

    def libraries(self, tools: Tools) -> list[Path]:
        return self.gcc_libraries()

    def settings(self) -> dict[str, str]:
        return {"ACC_DEVICE_TYPE": "nvidia"}

    def device_used(self, executable: Path, run: Trial, machine: Machine) -> str:
        search(r"nvptx_exec: kernel .*launch", run({"GOMP_DEBUG": "1"}))
        return str(machine.gpu)


class OpenMp(Baseline):
    @staticmethod
    def compiler(program: Program) -> str:
        return "gfortran" if program.in_fortran else "gcc"

    def builds_where_run(self, program: Program) -> bool:
        return shutil.which(self.compiler(program)) is not None

    def commands(self, program: Program, tools: Tools) -> list[Command]:
        compiler = self.compiler(program)
        source = SOURCES / "openmp" / f"{program.stem}.{'f90' if program.in_fortran else 'c'}"
        # Without -fno-math-errno, GCC vectorises no loop that has a sqrt. The record names the processor.
        options = ["-O3", f"-march={tools.march}", "-fopenmp", "-fno-math-errno", "-frecord-gcc-switches"]
        return [[compiler, *options, *math_options(program), source, "-lm"]]

    def settings(self) -> dict[str, str]:
        return {"OMP_PROC_BIND": "true"}

    def device_used(self, executable: Path, run: Trial, machine: Machine) -> str:
        built = re.search(rb"GNU (C|Fortran)\d* ([\d.]+) [ -~]*?-march=([\w-]+)", executable.read_bytes())
        if not built:
            raise Failure(f"{executable} does not say which processor it was built for")
        language, version, march = (part.decode() for part in built.groups())
        return f"GNU {language} {version} with `-march={march}`"


VARIANTS = (
    NativeCuda("native-cuda", "native CUDA", on_gpu=True),
    Accc("accc-cuda", "accc `cuda`", on_gpu=True, baseline="native-cuda", target="cuda"),
    Accc("accc-opencl", "accc `opencl`", on_gpu=True, baseline="native-cuda", target="opencl"),
    GccOffload("gcc-offload", "GCC's offload", on_gpu=True, baseline="native-cuda"),
    Cublas("cublas", "cuBLAS", on_gpu=True),
    OpenMp("openmp", "OpenMP", on_gpu=False),
    Accc("accc-host", "accc `host`", on_gpu=False, baseline="openmp", target="host"),
    Accc("accc-pocl", "accc `opencl` on PoCL", on_gpu=False, baseline="openmp", target="opencl"),
)
