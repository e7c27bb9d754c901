"""Running commands, and what can go wrong with that."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Union

Command = Sequence[Union[str, Path]]


class Failure(Exception):
    """A program that cannot be built, gives a wrong result or runs in the wrong place."""


def execute(
    command: Command,
    settings: Mapping[str, str] | None = None,
    folder: Path | None = None,
    timeout: float | None = None,
) -> str:
    """Run a command that must succeed, and return all that it printed."""
    words = " ".join(map(str, command))
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env={**os.environ, **(settings or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=timeout,
            check=False,
        )
    except OSError as error:
        raise Failure(f"{command[0]}: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise Failure(f"{words} was stopped after {timeout:g} s") from error
    if done.returncode != 0:
        raise Failure(f"{words} gave status {done.returncode}:\n{done.stdout[-2000:]}")
    return done.stdout


def search(pattern: str, output: str) -> re.Match[str]:
    match = re.search(pattern, output, re.MULTILINE)
    if not match:
        raise Failure(f"expected /{pattern}/ in:\n{output[-2000:]}")
    return match


def tell(progress: str) -> None:
    """Standard output is kept for the report."""
    sys.stderr.write(f"{progress}\n")  # In one piece, since threads tell too.


@contextmanager
def exit_on_failure() -> Iterator[None]:
    try:
        yield
    except (Failure, OSError) as failure:
        sys.exit(f"{Path(sys.argv[0]).name}: error: {failure}")


@contextmanager
def work_folder(kept: Path | None = None) -> Iterator[Path]:
    """A temporary one, unless the user names one to keep."""
    if kept:
        kept.mkdir(parents=True, exist_ok=True)
        yield kept.resolve()
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
