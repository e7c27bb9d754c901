"""A bar chart of each variant's speed as a share of its baseline's, as text and as SVG."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from .measuring import Results

# A longer bar is cut off here. Its label gives the true figure.
FULL_SCALE = 1.5

TEXT_BAR_WIDTH = 45

WIDTH, BARS_LEFT, BASELINE_WIDTH, BAR_HEIGHT, GAP = 760, 240, 300, 13, 7
COLOURS = ("#0072b2", "#e69f00", "#999999")


@dataclass(frozen=True)
class Group:
    """The bars of one benchmark, by the labels of their variants."""

    heading: str
    speeds: dict[str, float]


@dataclass(frozen=True)
class Panel:
    title: str
    labels: list[str]
    groups: list[Group]


def plain(markdown: str) -> str:
    return markdown.replace("`", "")


def panels_of(results: Results) -> list[Panel]:
    panels = []
    for baseline in results.variants:
        variants = [variant for variant in results.variants if variant.baseline == baseline.name]
        groups = []
        for benchmark in results.benchmarks:
            speeds = {plain(v.label): speed for v in variants if (speed := results.relative_speed(v, benchmark))}
            if speeds:
                groups.append(Group(plain(benchmark.title(baseline.on_gpu)), speeds))
        if groups:
            labels = [plain(variant.label) for variant in variants]
            panels.append(Panel(f"Speed against {baseline.label} (100%); longer is faster", labels, groups))
    return panels


def text_bar(speed: float) -> str:
    """A | marks the baseline."""
    bar = ("#" * round(min(speed / FULL_SCALE, 1) * TEXT_BAR_WIDTH)).ljust(TEXT_BAR_WIDTH)
    mark = round(TEXT_BAR_WIDTH / FULL_SCALE)
    return f"{bar[:mark]}|{bar[mark:]}"


def text_chart(panels: Sequence[Panel]) -> str:
    blocks = []
    for panel in panels:
        heading_width = max(len(group.heading) for group in panel.groups)
        label_width = max(map(len, panel.labels))
        lines = [panel.title]
        for group in panel.groups:
            for number, (label, speed) in enumerate(group.speeds.items()):
                heading = "" if number else group.heading
                lines.append(f"{heading:{heading_width}}  {label:{label_width}}  {text_bar(speed)} {speed:5.0%}")
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def svg_text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(text)}</text>'


def svg_bar(x: float, y: float, width: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="{BAR_HEIGHT - 1}" fill="{colour}"/>'


def svg_panel(panel: Panel, top: int) -> tuple[list[str], int]:
    """Its elements, and where it ends."""
    colours = dict(zip(panel.labels, COLOURS))
    elements = [svg_text(10, top + 20, panel.title, ' font-size="14" font-weight="bold"')]
    for number, label in enumerate(panel.labels):
        left = BARS_LEFT + 150 * number
        elements += [svg_bar(left, top + 30, BAR_HEIGHT, colours[label]), svg_text(left + 18, top + 40, label)]
    bars_top = y = top + 54
    for group in panel.groups:
        middle = y + len(group.speeds) * BAR_HEIGHT / 2
        elements.append(svg_text(BARS_LEFT - 8, middle + 4, group.heading, ' text-anchor="end"'))
        for label, speed in group.speeds.items():
            width = min(speed, FULL_SCALE) * BASELINE_WIDTH
            elements += [
                svg_bar(BARS_LEFT, y, width, colours[label]),
                svg_text(BARS_LEFT + width + 4, y + 10, f"{speed:.0%}", ' font-size="10"'),
            ]
            y += BAR_HEIGHT
        y += GAP
    line = f"M{BARS_LEFT + BASELINE_WIDTH} {bars_top - 4}V{y}"
    return [f'<path d="{line}" stroke="#555" stroke-dasharray="3"/>', *elements], y + GAP


def svg_chart(panels: Sequence[Panel]) -> str:
    elements: list[str] = []
    height = 0
    for panel in panels:
        more, height = svg_panel(panel, height)
        elements += more
    return svg_document(elements, height)


def svg_document(elements: Sequence[str], height: int) -> str:
    size = f'width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12"'
    head = [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', '<rect width="100%" height="100%" fill="white"/>']
    return "\n".join([*head, *elements, "</svg>\n"])
