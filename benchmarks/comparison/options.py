"""The arguments that the commands share."""

from __future__ import annotations

import argparse
from pathlib import Path

from .catalogue import SOURCES


def positive(word: str) -> int:
    if int(word) < 1:
        raise ValueError(word)
    return int(word)


def add_accc_argument(parser: argparse.ArgumentParser) -> None:
    default = SOURCES.parent / "build/bin/accc"
    parser.add_argument(
        "--accc", type=lambda word: Path(word).resolve(), default=default, help="the compiler to measure"
    )


def add_folder_arguments(parser: argparse.ArgumentParser, folder: Path) -> None:
    """For a command that builds a folder of programs and then runs it."""
    add = parser.add_argument
    add("command", nargs="?", choices=["all", "build", "run"], default="all")
    add("folder", nargs="?", type=Path, default=folder, help=f"default: {folder.relative_to(SOURCES.parent)}")
    add_accc_argument(parser)
    add("--jobs", type=positive, help="builds at a time (default: one a core)")
    add("--runs", type=positive, default=1, help="give the median of this many runs (default: 1)")
    add("--timeout", type=positive, default=120, help="seconds after which a run fails (default: 120)")
    add("--svg", type=Path, help="where the chart goes (default: chart.svg in the folder)")
