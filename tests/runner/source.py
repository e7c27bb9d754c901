"""A C or Fortran test, and what its comments ask for."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from tests.runner.toolchain import SOURCE_DIR, is_fortran

# Several may share a comment. "@+1" and "@-1" move one to a line that cannot hold a comment.
EXPECTED_MESSAGE = re.compile(
    r"expect-(error|warning|note|info)(?:@([+-]\d+))?:\s*(.*?)\s*(?=\*/|(?:(?://|!)\s*)?expect-[-+@\w]+:|$)"
)


@dataclass(frozen=True)
class Message:
    severity: str
    path: Path | None
    line: int
    text: str

    def __str__(self) -> str:
        place = f"{self.path.name}:{self.line}: " if self.path else ""
        return f"{place}{self.severity}: {self.text}"


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.comment = "!" if is_fortran(path) else "//"
        # Not splitlines(), which also breaks at form feeds and so would miscount.
        self.lines = path.read_text(errors="replace").split("\n")

    def values(self, key: str) -> list[str]:
        """What follows `KEY:` on each line that is such a comment."""
        pattern = re.compile(rf"\s*{self.comment} {key}: ?(.*)")
        return [match[1].rstrip() for line in self.lines if (match := pattern.match(line))]

    def words(self, key: str) -> list[str]:
        return [word for value in self.values(key) for word in shlex.split(value)]

    def has_flag(self, flag: str) -> bool:
        return any(re.match(rf"\s*{self.comment} {flag}\b", line) for line in self.lines)

    def companions(self) -> list[Path]:
        return [(self.path.parent / name).resolve() for name in self.words("with")]

    def options(self) -> list[str]:
        return (["-fxmp"] if self.words("ranks") else []) + self.words("options")

    def is_for_host_alone(self) -> bool:
        """Tests of messages and of XcalableMP run no kernel, unless they name targets for them."""
        return not self.words("targets") and bool(self.expected_messages() or self.words("ranks"))

    def compiler_arguments(self) -> list[str | Path]:
        """Companions come first, since they may hold modules that the test uses."""
        return ["-I", SOURCE_DIR / "tests" / "support", *self.companions(), self.path, *self.options()]

    def expected_messages(self) -> list[Message]:
        return [
            Message(match[1], self.path, number + int(match[2] or 0), match[3])
            for number, line in enumerate(self.lines, 1)
            for match in EXPECTED_MESSAGE.finditer(line)
        ]
