"""Finds what can be taken out of a source. Directives that a macro makes are left alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

C_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*pragma[ \t]+acc\b((?:.*\\\n)*.*)", re.MULTILINE)
FORTRAN_DIRECTIVE = re.compile(r"^[ \t]*!\$acc[ \t]((?:[^!\n]*&[ \t]*\n)*[^!\n]*)", re.MULTILINE | re.IGNORECASE)
CONTINUATION = re.compile(r"\\\n|&[ \t]*\n[ \t]*!\$acc&?|//.*|/\*.*?\*/", re.IGNORECASE)
NAME = re.compile(
    r"\s*((?:end\s*)?(?:(?:parallel|serial|kernels)(?:\s+loop)?|(?:enter|exit)\s+data"
    r"|atomic(?:\s+(?:read|write|update|capture))?|\w+))",
    re.IGNORECASE,
)
WORD = re.compile(r"[\s,]*(\w+)\s*")


@dataclass(frozen=True)
class Directive:
    start: int
    end: int
    name: str
    head: str  # The name, with what it takes in parentheses.
    clauses: tuple[str, ...]


@dataclass(frozen=True)
class Removal:
    line: int
    what: str
    text: str  # The source without it. The other lines keep their numbers.


def end_of_parentheses(text: str, start: int) -> int:
    """`start` itself if none open there."""
    depth = 0
    for position in range(start, len(text)):
        depth += {"(": 1, ")": -1}.get(text[position], 0)
        if depth == 0:
            return position + (text[position] == ")")
    return len(text)


def parse(found: re.Match[str]) -> Directive | None:
    text = CONTINUATION.sub(" ", found[1])
    name = NAME.match(text)
    if not name:
        return None
    position = end_of_parentheses(text, len(text) - len(text[name.end() :].lstrip()))
    head, clauses = text[:position].strip(), []
    while word := WORD.match(text, position):
        position = end_of_parentheses(text, word.end())
        clauses.append(text[word.start(1) : position].strip())
    return Directive(found.start(), found.end(), "".join(name[1].lower().split()), head, tuple(clauses))


def closer_of(directives: list[Directive], index: int) -> Directive | None:
    """The `end` of a Fortran construct. That of a combined or atomic one is optional, and would be the next such."""
    name = directives[index].name
    name = "atomic" if name.startswith("atomic") else name
    depth = 0
    for other in directives[index + 1 :]:
        if other.name == "end" + name and depth == 0:
            return other
        if other.name.startswith(name) and (name == "atomic" or name.endswith("loop")):
            return None
        depth += (other.name == name) - (other.name == "end" + name)
    return None


def replace(source: str, directive: Directive, lines: list[str]) -> str:
    count = source.count("\n", directive.start, directive.end) + 1
    return source[: directive.start] + "\n".join(lines + [""] * (count - len(lines))) + source[directive.end :]


def removals_from(source: str, is_fortran: bool) -> Iterator[Removal]:
    pattern, prefix = (FORTRAN_DIRECTIVE, "!$acc") if is_fortran else (C_DIRECTIVE, "#pragma acc")
    directives = [directive for found in pattern.finditer(source) if (directive := parse(found))]
    for index, directive in enumerate(directives):
        if directive.name.startswith("end"):
            continue
        line = source.count("\n", 0, directive.start) + 1
        closer = closer_of(directives, index)
        yield Removal(line, directive.head, replace(replace(source, closer, []) if closer else source, directive, []))
        for gone, clause in enumerate(directive.clauses):
            kept = directive.clauses[:gone] + directive.clauses[gone + 1 :]
            rewritten = " ".join([prefix, directive.head, *kept])
            yield Removal(line, f"{clause} of {directive.head}", replace(source, directive, [rewritten]))
