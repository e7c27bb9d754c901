"""Runs the commands of one build tree, and the programs that they make."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

SOURCE_DIR = Path(__file__).resolve().parents[2]
TARGETS = ("host", "cuda", "opencl", "pezy", "mncore")
FORTRAN_SUFFIXES = (".f90", ".F90", ".f", ".F")
TIME_LIMIT_SECONDS = 600
SHOWN_CHARACTERS = 8000
# Open MPI keeps to shared memory and loopback, and runs more ranks than there are cores without spinning.
MPI_SETTINGS = {
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    # Looking for devices would take most of a start.
    "HWLOC_COMPONENTS": "-opencl,-gl,-pci,-linuxio",
    "HWLOC_PLUGINS_PATH": "/nonexistent",
    "PMIX_MCA_gds": "hash",
}


class Failure(Exception):
    """A test did not do what it expects."""


class NothingLaunched(Failure):
    """The profile shows no kernel."""


class Skipped(Exception):
    """A test cannot run on this machine."""


@dataclass(frozen=True)
class Finished:
    """A command that has ended."""

    command: Sequence[str]
    status: int
    stdout: str
    stderr: str

    def failure(self, reason: str) -> Failure:
        output = self.stdout[-SHOWN_CHARACTERS:] + self.stderr[-SHOWN_CHARACTERS:]
        return Failure(f"{reason}\n$ {shlex.join(self.command)}\n{output}")

    def expect_success(self) -> Finished:
        if self.status != 0:
            raise self.failure(f"exit status {self.status}")
        return self


@dataclass(frozen=True)
class Toolchain:
    """A build tree. `required_device` is a word in the name of the real device that kernels must run on."""

    build_dir: Path
    required_device: str | None = None

    def environment(self) -> dict[str, str]:
        """The caller's environment without the settings that change what accc and its programs do."""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name in ("ACCC_CC", "ACCC_FC", "ACCC_NVRTC") or not name.startswith(("ACC_", "ACCC_"))
        }
        return (
            inherited
            | MPI_SETTINGS
            | {
                "PATH": f"{self.build_dir / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}",
                "LC_ALL": "C",
                "ACCC_SOURCE_DIR": str(SOURCE_DIR),
                "ACCC_BUILD_DIR": str(self.build_dir),
                "POCL_CACHE_DIR": str(self.build_dir / "pocl-cache"),
            }
        )

    def run(self, command: Sequence[str | Path], folder: Path, settings: Mapping[str, str] | None = None) -> Finished:
        words = [str(word) for word in command]
        with subprocess.Popen(
            words,
            cwd=folder,
            env={**self.environment(), **(settings or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                stdout, stderr = process.communicate(timeout=TIME_LIMIT_SECONDS)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                killed = Finished(words, -signal.SIGKILL, *process.communicate())
                raise killed.failure(f"still running after {TIME_LIMIT_SECONDS} s") from None
        return Finished(words, process.returncode, stdout, stderr)

    def compile(self, source: Path, target: str, arguments: Sequence[str | Path], folder: Path) -> Finished:
        """Runs the command for the language of `source`, which is among the arguments."""
        if is_fortran(source):
            require_gfortran()
        command = self.build_dir / "bin" / ("accfc" if is_fortran(source) else "accc")
        return self.run([command, f"-target={target}", *arguments], folder)

    def require_mpi(self) -> None:
        if not (self.build_dir / "lib" / "libaccc_xmp.so").exists() or not shutil.which("mpirun"):
            raise Skipped("MPI is not installed")

    def run_on(
        self, target: str, program: Path, settings: Mapping[str, str] | None = None, ranks: str | None = None
    ) -> Finished:
        """Runs a program on a target, and leaves the profile of its first rank for `expect_launches`."""
        profile_path(program).unlink(missing_ok=True)
        command: list[str | Path] = ["mpirun", "-np", ranks, program] if ranks else [program]
        plain = {"ACC_DEVICE_TYPE": target, **(settings or {})}
        profiled = self.run(command, program.parent, {"ACCC_PROFILE": str(profile_path(program)), **plain})
        if not self.required_device or profiled.status != 0:
            return profiled
        # Timing each kernel keeps a GPU from replaying graphs and watching for results, so this is the run to judge.
        return self.run(command, program.parent, plain)

    def expect_launches(self, target: str, program: Path) -> None:
        """Most programs would give the right answer with their directives ignored, so the profile must show work."""
        try:
            profile = json.loads(profile_path(program).read_text(errors="replace"))
        except (OSError, ValueError) as error:
            raise Failure(f"no readable profile: {error}") from error
        if profile["target"] == target and profile["launches"] < 1:
            raise NothingLaunched(f"expected launches on {target}, but found none")
        if profile["target"] != target:
            raise Failure(f"expected launches on {target}, but found {profile['launches']} on {profile['target']}")
        word = self.required_device
        if word and (profile["simulated"] or word.lower() not in profile["device"].lower()):
            kind = "simulated" if profile["simulated"] else "real"
            raise Failure(f"expected a real {word} device, but ran on the {kind} device '{profile['device']}'")


def is_fortran(source: Path) -> bool:
    return source.suffix in FORTRAN_SUFFIXES


def require_gfortran() -> None:
    if not shutil.which(os.environ.get("ACCC_FC", "gfortran").split()[0]):
        raise Skipped("gfortran is not installed")


def profile_path(program: Path) -> Path:
    return program.with_suffix(".profile.json")
