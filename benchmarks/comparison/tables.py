"""The results as Markdown: a table for the GPU, and one for the CPU."""

from __future__ import annotations

from collections.abc import Sequence

from .catalogue import Benchmark
from .markdown import head, row, three_digits
from .measuring import Results
from .variants import Variant


def cell(results: Results, variant: Variant, benchmark: Benchmark) -> str:
    if not results.has(variant, benchmark):
        return ""
    figure = results.figures[variant.name, benchmark.name]
    if not figure:
        return "failed"
    speed = results.relative_speed(variant, benchmark)
    return three_digits(figure.value) + (f" ({speed:.0%})" if speed else "")


def unit_of(results: Results, benchmark: Benchmark) -> str:
    units = (figure.unit for (_, name), figure in results.figures.items() if figure and name == benchmark.name)
    return next(units, "")


def table(results: Results, device: str, variants: Sequence[Variant]) -> str:
    lines = [f"### {device}", "", head(["benchmark", "unit"], [variant.label for variant in variants])]
    for benchmark in results.benchmarks:
        cells = [cell(results, variant, benchmark) for variant in variants]
        if any(cells):
            lines.append(row([benchmark.title(variants[0].on_gpu), unit_of(results, benchmark), *cells]))
    notes = [
        f"- {variant.label}: {'; '.join(sorted(devices))}"
        for variant in variants
        if (devices := results.devices.get(variant.name, set()) - {device})
    ]
    return "\n".join([*lines, "", *notes] if notes else lines)


def markdown_tables(results: Results) -> str:
    used = [variant for variant in results.variants if any(results.has(variant, b) for b in results.benchmarks)]
    tables = []
    for on_gpu, device in ((True, str(results.machine.gpu)), (False, results.machine.cpu)):
        variants = [variant for variant in used if variant.on_gpu == on_gpu]
        if variants:
            tables.append(table(results, device, variants))
    return "\n\n".join(tables)
