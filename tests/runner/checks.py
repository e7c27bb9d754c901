"""The three kinds of test: messages of the compiler, programs, and scripts."""

from __future__ import annotations

import difflib
import re
from pathlib import Path

from tests.runner.batch import SKIP_STATUS
from tests.runner.source import Message, Source
from tests.runner.toolchain import Finished, Skipped, Toolchain, is_fortran

DIAGNOSTIC = re.compile(r"(?:(\S.*?):(\d+):\d+|[\w-]+): (?:fatal )?(error|warning|note): (.*)")
REPORT = re.compile(r"(\S.*?):(\d+): (error|note): (.*)")
INFO = re.compile(r"(\S.*?):(\d+): (.*)")
C_OPTIONS = ("-O2", "-Wall", "-Wextra", "-Werror")
FORTRAN_OPTIONS = ("-O2", "-Wall", "-Werror")  # -Wextra refuses to compare reals, which exact checks do.


def parse_messages(stderr: str, folder: Path) -> list[Message]:
    messages = []
    for line in stderr.splitlines():
        if match := DIAGNOSTIC.match(line):
            path = (folder / match[1]).resolve() if match[1] else None
            messages.append(Message(match[3], path, int(match[2] or 0), match[4]))
        elif match := REPORT.match(line):
            messages.append(Message(match[3], (folder / match[1]).resolve(), int(match[2]), match[4]))
        elif match := INFO.match(line):
            messages.append(Message("info", (folder / match[1]).resolve(), int(match[2]), match[3]))
    return messages


def fulfils(given: Message, wanted: Message) -> bool:
    same_place = (given.path, given.line) == (wanted.path, wanted.line)
    return same_place and given.severity == wanted.severity and wanted.text in given.text


def wanted_messages(source: Source) -> list[Message]:
    return [message for path in [source.path, *source.companions()] for message in Source(path).expected_messages()]


def compare_messages(wanted: list[Message], given: list[Message]) -> list[str]:
    problems = [f"missing: {want}" for want in wanted if not any(fulfils(message, want) for message in given)]
    return problems + [
        f"unexpected: {message}"
        for message in given
        if message.severity in ("error", "warning") and not any(fulfils(message, want) for want in wanted)
    ]


def check_messages(toolchain: Toolchain, source: Source, target: str, folder: Path) -> None:
    wanted = wanted_messages(source)
    severities = {message.severity for message in wanted}
    output = folder / "output"
    # Some errors about calls into other files arise only in the link.
    options = ([] if source.companions() else ["-c"]) + (["-Minfo"] if "info" in severities else [])
    compiled = toolchain.compile(source.path, target, [*options, *source.compiler_arguments(), "-o", output], folder)

    problems = compare_messages(wanted, parse_messages(compiled.stderr, folder))
    must_fail = "error" in severities
    if compiled.status != int(must_fail):
        problems.append(f"exit status {compiled.status}, not {int(must_fail)}")
    if output.exists() == must_fail:
        problems.append("an output file was left" if must_fail else "no output file was written")
    if problems:
        raise compiled.failure("\n".join(problems))


def check_output(source: Source, ran: Finished) -> None:
    for text in source.values("expect-stderr") + source.values("expect-failure"):
        if text not in ran.stderr:
            raise ran.failure(f"standard error lacks: {text}")
        if source.words("ranks") and text in source.values("expect-failure") and ran.stderr.count(text) > 1:
            raise ran.failure(f"more than one rank says: {text}")
    wanted = source.values("expect-output")
    given = [line.rstrip() for line in ran.stdout.splitlines()]
    if wanted and given != wanted:
        raise ran.failure("\n".join(difflib.unified_diff(wanted, given, "expected", "printed", lineterm="")))


def check_refusal(compiled: Finished, target: str, reasons: list[str], program: Path) -> None:
    errors = [message for message in parse_messages(compiled.stderr, program.parent) if message.severity == "error"]
    if compiled.status != 1 or program.exists():
        raise compiled.failure(f"{target} did not refuse it")
    for error in errors:
        if not error.line or not error.text.startswith(f"target {target}: "):
            raise compiled.failure(f"unexpected: {error}")
    for reason in reasons:
        if not any(reason in error.text for error in errors):
            raise compiled.failure(f"no error says: {reason}")


def check_program(toolchain: Toolchain, source: Source, target: str, folder: Path) -> None:
    program = folder / source.path.stem
    options = FORTRAN_OPTIONS if is_fortran(source.path) else C_OPTIONS
    arguments = [*options, *source.compiler_arguments(), "-o", str(program), "-lm"]
    compiled = toolchain.compile(source.path, target, arguments, folder)
    if reasons := source.values(f"refused-by-{target}"):
        check_refusal(compiled, target, reasons, program)
        return
    compiled.expect_success()

    settings = {name: value for name, _, value in (word.partition("=") for word in source.words("env"))}
    must_fail = bool(source.values("expect-failure"))
    for ranks in source.words("ranks") or [""]:
        ran = toolchain.run_on(target, program, settings, ranks)
        if (ran.status != 0) != must_fail:
            raise ran.failure(f"exit status {ran.status}")
        check_output(source, ran)
        if not must_fail and not source.has_flag("no-launches") and not source.is_for_host_alone():
            toolchain.expect_launches(target, program)


def check_reports(toolchain: Toolchain, source: Source, target: str, folder: Path) -> None:
    """For a program that finds mistakes in itself."""
    program = folder / source.path.stem
    arguments = ["-O2", *source.compiler_arguments(), "-o", program, "-lm"]
    toolchain.compile(source.path, target, arguments, folder).expect_success()
    ran = toolchain.run([program], folder)
    given = parse_messages(ran.stderr, folder)
    problems = compare_messages(wanted_messages(source), given)
    places = [(message.path, message.line) for message in given if message.severity == "error"]
    if len(set(places)) < len(places):
        problems.append("a line has several errors")
    if ran.status != 1:
        problems.append(f"exit status {ran.status}, not 1")
    if problems:
        raise ran.failure("\n".join(problems))


def check_script(toolchain: Toolchain, script: Path, folder: Path) -> None:
    ran = toolchain.run(["bash", script], folder)
    if ran.status == SKIP_STATUS:
        raise Skipped(ran.stdout + ran.stderr)
    ran.expect_success()
