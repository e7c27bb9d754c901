#!/usr/bin/env python3
"""Compare accc with tuned PZCL on the PEZY-SC model.

Builds N-body and CG from their OpenACC sources and in the three native forms, checks every result, and prints Markdown
tables of the modelled cycles of whole runs, and of the source lines.
"""

from __future__ import annotations

import argparse
import json
import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from comparison.catalogue import SOURCES
from comparison.markdown import head, row
from comparison.options import add_accc_argument
from comparison.process import Failure, execute, exit_on_failure, search, tell, work_folder

NATIVE = SOURCES / "pezy"


@dataclass(frozen=True)
class Form:
    name: str
    label: str
    is_native: bool
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Case:
    program: str
    size: str

    def title(self) -> str:
        return f"CG class {self.size}" if self.program == "cg" else f"N-body, {self.size} bodies"

    def arguments(self) -> list[str]:
        return [self.size] if self.program == "cg" else [self.size, "1"]


FORMS = (
    Form("separate", "PZCL, separate", True),
    Form("merged", "PZCL, merged", True, ("-DMERGED",)),
    Form("chgthread", "PZCL, merged, chgthread", True, ("-DMERGED", "-DCHGTHREAD")),
    Form("acc-separate", "OpenACC, neither", False, ("-fno-acc-merge", "-fno-acc-chgthread")),
    Form("acc-merged", "OpenACC, merged", False, ("-fno-acc-chgthread",)),
    Form("acc", "OpenACC", False),
)

Cycles = Mapping[tuple[Case, Form], int]


def case_named(word: str) -> Case:
    if word in ("S", "W", "A", "B", "C"):
        return Case("cg", word)
    return Case("nbody", str(int(word)))


def build(accc: Path, folder: Path, program: str, form: Form) -> None:
    output = folder / f"{program}-{form.name}"
    source = (NATIVE if form.is_native else SOURCES) / f"{program}.c"
    libraries = ["-lpzcl", "-lm"] if form.is_native else ["-lm"]
    execute([accc, "-target=pezy", "-O2", *form.options, source, "-o", output, *libraries])
    if form.is_native:
        execute([accc.with_name("accc-pzcl"), *form.options, source.with_suffix(".pzc"), "-o", f"{output}.pz"])


def count_cycles(folder: Path, case: Case, form: Form) -> int:
    path = folder / f"{case.program}-{form.name}-{case.size}.json"
    settings = {"ACCC_PROFILE": str(path), "ACCC_SIM": "timed", "ACC_DEVICE_TYPE": "pezy"}
    search(r"^result: .*, verified$", execute([folder / f"{case.program}-{form.name}", *case.arguments()], settings))
    profile = json.loads(path.read_text())
    if profile["target"] != "pezy" or not profile["launches"] or profile.get("rough"):
        raise Failure(f"{case.title()}, {form.label}: the model did not see all of the run")
    tell(f"{case.title()}, {form.label}: {profile['cycles']} cycles")
    return int(profile["cycles"])


def cycle_table(cases: Sequence[Case], forms: Sequence[Form], cycles: Cycles) -> str:
    """Each figure's speed is given against the best native form."""
    lines = [head(["thousands of cycles"], [form.label for form in forms])]
    for case in cases:
        best = min((cycles[case, form] for form in forms if form.is_native), default=0)
        cells = [
            f"{cycles[case, form] / 1000:,.0f}" + (f" ({best / cycles[case, form]:.1%})" if best else "")
            for form in forms
        ]
        lines.append(row([case.title(), *cells]))
    return "\n".join(lines)


def code_lines(text: str) -> list[str]:
    return [line.strip() for line in re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).splitlines() if line.strip()]


def native_files(source: Path) -> set[Path]:
    """The file and the headers beside it that it needs. The problem's own headers are common to all versions."""
    headers = re.findall(r'^#include "(\w+\.h)"', source.read_text(), re.MULTILINE)
    return {source}.union(*(native_files(NATIVE / header) for header in headers))


def line_table(programs: Sequence[str]) -> str:
    lines = [head(["source lines"], ["serial", "OpenACC (directives)", "PZCL"])]
    for program in programs:
        openacc = code_lines((SOURCES / f"{program}.c").read_text())
        directives = sum(line.startswith("#pragma acc") for line in openacc)
        files = native_files(NATIVE / f"{program}.c") | native_files(NATIVE / f"{program}.pzc")
        native = sum(len(code_lines(file.read_text())) for file in files)
        lines.append(row([program, str(len(openacc) - directives), f"{len(openacc)} ({directives})", str(native)]))
    return "\n".join(lines)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    default_cases = [case_named(word) for word in ("4096", "S", "W", "A")]
    add("cases", nargs="*", type=case_named, default=default_cases, help="bodies or CG classes (default: 4096 S W A)")
    names = [form.name for form in FORMS]
    add("--forms", nargs="+", choices=names, default=names, metavar="NAME", help=f"only these of: {' '.join(names)}")
    add_accc_argument(parser)
    add("--jobs", type=int, default=os.cpu_count(), help="runs at a time (default: one a core)")
    add("--keep", type=Path, metavar="FOLDER", help="leave the programs and their profiles there")
    return parser.parse_args()


def compare(arguments: argparse.Namespace, folder: Path) -> None:
    forms = [form for form in FORMS if form.name in arguments.forms]
    programs = list(dict.fromkeys(case.program for case in arguments.cases))
    runs = [(case, form) for case in dict.fromkeys(arguments.cases) for form in forms]
    with ThreadPoolExecutor(max(arguments.jobs, 1)) as pool:
        for job in [pool.submit(build, arguments.accc, folder, name, form) for name in programs for form in forms]:
            job.result()
        cycles = dict(zip(runs, pool.map(lambda run: count_cycles(folder, *run), runs)))
    print(cycle_table(arguments.cases, forms, cycles), line_table(programs), sep="\n\n")


def main() -> None:
    arguments = parse_arguments()
    with exit_on_failure(), work_folder(arguments.keep) as folder:
        compare(arguments, folder)


if __name__ == "__main__":
    main()
