"""The sweeps as SVG: a panel each, with time on a logarithmic axis."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..chart import COLOURS, WIDTH, svg_document, svg_text
from ..markdown import three_digits
from .shares import Sweep

COLUMNS, PANEL_HEIGHT = 2, 250
PANEL_WIDTH = WIDTH // COLUMNS
MARGIN, PLOT_TOP, PLOT_BOTTOM = 28, 54, 196
SMALL_CENTRED = ' font-size="10" text-anchor="middle"'


def panel(sweep: Sweep) -> list[str]:
    points = [*((f"{100 * share:g}%", time) for share, time in sweep.times.items()), ("auto", sweep.auto_time)]
    best = min(sweep.times.values())
    low, high = min(best, sweep.auto_time) / 1.2, max(time for _, time in points)

    def x_of(number: int) -> float:
        return MARGIN + (PANEL_WIDTH - 2 * MARGIN) * number / (len(points) - 1)

    def y_of(time: float) -> float:
        return PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * math.log(time / low) / math.log(high / low)

    curve = " ".join(f"{x_of(number):.0f},{y_of(time):.0f}" for number, time in enumerate(sweep.times.values()))
    elements = [
        svg_text(10, 24, f"{sweep.heading}: ms a step", ' font-size="14" font-weight="bold"'),
        f'<path d="M10 {y_of(best):.0f}H{PANEL_WIDTH - 10}" stroke="#555" stroke-dasharray="3"/>',
        f'<polyline points="{curve}" fill="none" stroke="{COLOURS[0]}"/>',
        svg_text(PANEL_WIDTH / 2, PLOT_BOTTOM + 36, "the GPU's share; the dashes mark the best", SMALL_CENTRED),
    ]
    for number, (label, time) in enumerate(points):
        x, y = x_of(number), y_of(time)
        elements += [
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="{COLOURS[label == "auto"]}"/>',
            svg_text(x + 4, y - 9, three_digits(time), SMALL_CENTRED),
            svg_text(x, PLOT_BOTTOM + 18, label, SMALL_CENTRED),
        ]
    return elements


def share_chart(sweeps: Sequence[Sweep]) -> str:
    elements = []
    for number, sweep in enumerate(sweeps):
        down, across = divmod(number, COLUMNS)
        elements += [f'<g transform="translate({across * PANEL_WIDTH} {down * PANEL_HEIGHT})">', *panel(sweep), "</g>"]
    return svg_document(elements, math.ceil(len(sweeps) / COLUMNS) * PANEL_HEIGHT)
