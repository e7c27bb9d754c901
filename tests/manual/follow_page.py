"""Does what a page of the manual tells its reader to do, in the current folder, and checks the output that it shows.

A `c` block whose first line is `// NAME.c` is a file to save. Each line of an `sh` block is a command. In a `console`
block, commands follow `$ `, and the lines under one must be among its output, in that order; `…` matches anything.
"""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FENCED_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"// (\w+\.c)\n")
# These build accc and run its tests, so .ci/run runs them.
BUILD_SCRIPT = "./build.sh"


@dataclass(frozen=True)
class Step:
    command: str
    shown_lines: list[str]


def steps_of(language: str, text: str) -> Iterator[Step]:
    if language == "sh":
        yield from (Step(line, []) for line in text.splitlines() if not line.startswith(BUILD_SCRIPT))
    elif language == "console":
        for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, *shown_lines = part.splitlines()
            yield Step(command, [line for line in shown_lines if line != "…"])


def take(step: Step) -> None:
    ran = subprocess.run(
        ["bash", "-c", step.command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False
    )
    if ran.returncode != 0:
        sys.exit(f"exit status {ran.returncode}\n$ {step.command}\n{ran.stdout}")
    remaining = iter(ran.stdout.splitlines())
    for shown in step.shown_lines:
        pattern = ".*".join(map(re.escape, shown.split("…")))
        if not any(re.fullmatch(pattern, line) for line in remaining):
            sys.exit(f"the output lacks: {shown}\n$ {step.command}\n{ran.stdout}")


def main(page: Path) -> None:
    taken = 0
    for language, text in FENCED_BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "c" and (name := FILE_NAME.match(text)):
            Path(name[1]).write_text(text, encoding="utf-8")
        for step in steps_of(language, text):
            take(step)
            taken += 1
    if not taken:
        sys.exit(f"{page} has no commands")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
