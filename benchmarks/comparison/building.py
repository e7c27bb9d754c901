"""Filling a folder with executables, their libraries, and a copy of the sources that can run them elsewhere."""

from __future__ import annotations

import hashlib
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from .catalogue import SOURCES, Benchmark, Program
from .machine import core_count, processor
from .process import Command, Failure, execute, tell
from .variants import Tools, Variant

INCLUDED_FILES = ("common/*.h", "cuda/*.cuh", "fortran/*.inc", "xmp/*.h", "xmp/*.inc")


@dataclass(frozen=True)
class Executable:
    variant: Variant
    program: Program
    path: Path


def executable_for(folder: Path, variant: Variant, benchmark: Benchmark) -> Executable | None:
    program = variant.program(benchmark)
    return Executable(variant, program, folder / variant.home / program.name) if program else None


def executables(folder: Path, variants: Iterable[Variant], benchmarks: Sequence[Benchmark]) -> list[Executable]:
    """Each file once, though rows and variants share some."""
    found = (executable_for(folder, variant, benchmark) for variant in variants for benchmark in benchmarks)
    return list({executable.path: executable for executable in found if executable}.values())


def fingerprint(commands: Sequence[Command]) -> str:
    """Changes with the commands, accc, the sources and the processor."""
    digest = hashlib.sha256(f"{commands} {processor()}".encode())
    inputs = [word for command in commands for word in command if isinstance(word, Path) and word.is_file()]
    for path in inputs + sorted(path for pattern in INCLUDED_FILES for path in SOURCES.glob(pattern)):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def build_executable(executable: Executable, tools: Tools) -> bool:
    path, stamp = executable.path, executable.path.with_suffix(".stamp")
    commands = executable.variant.commands(executable.program, tools)
    wanted = fingerprint(commands)
    if path.exists() and stamp.exists() and stamp.read_text() == wanted:
        return True
    tell(f"building {path.parent.name}/{path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    # A failed build must not leave an older program to be measured.
    stamp.unlink(missing_ok=True)
    path.unlink(missing_ok=True)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            for command in [*commands[:-1], [*commands[-1], "-o", "built"], ["strip", "built"]]:
                execute(command, folder=Path(scratch))
            shutil.move(Path(scratch, "built"), path)
    except Failure as failure:
        tell(f"{executable.variant.name}: error: {failure}")
        return False
    stamp.write_text(wanted)
    return True


def build_executables(wanted: Sequence[Executable], tools: Tools, jobs: int | None) -> bool:
    with ThreadPoolExecutor(jobs or core_count()) as pool:
        return all(list(pool.map(lambda executable: build_executable(executable, tools), wanted)))


def build(
    folder: Path, variants: Sequence[Variant], benchmarks: Sequence[Benchmark], tools: Tools, jobs: int | None
) -> bool:
    if SOURCES.is_relative_to(folder) or folder.is_relative_to(SOURCES):
        raise Failure(f"{folder} overlaps the sources in {SOURCES}; build into another folder")
    for variant in variants:
        (folder / variant.home).mkdir(parents=True, exist_ok=True)
        for library in variant.libraries(tools):
            execute(["strip", library, "-o", folder / variant.home / library.name])
    shutil.copytree(SOURCES, folder / "benchmarks", dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    return build_executables(executables(folder, variants, benchmarks), tools, jobs)
