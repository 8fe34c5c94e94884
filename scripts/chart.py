#!/usr/bin/env python3
"""Draws the vendor's time over waveblas's, from the JSON of waveblas-bench.

A case is a bar. In the sweep a family is, which shows its median beside a dot for each case.
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

from bench_results import Results, read_results
from matplotlib import rc
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedLocator, NullLocator, StrMethodFormatter

FASTER = "#1f77b4"
SLOWER = "#d95f02"
TICKS = [2.0**power for power in range(-6, 9)]
INCHES_PER_BAR = 0.17
BARS_PER_TITLE = 4


@dataclass(frozen=True)
class Bar:
    name: str
    ratios: list[float]

    @property
    def ratio(self) -> float:
        return median(self.ratios)

    @property
    def label(self) -> str:
        spread = f" ({min(self.ratios):.2f} to {max(self.ratios):.2f})"
        return f"{self.ratio:.2f}{spread if len(self.ratios) > 1 else ''}"


@dataclass(frozen=True)
class Family:
    title: str
    bars: list[Bar]

    @property
    def height(self) -> int:
        return len(self.bars) + BARS_PER_TITLE


def families_of(suite: Results) -> list[Family]:
    """Of the cases that have a peer."""
    timed = {
        name: bars
        for name, cases in suite.families.items()
        if (bars := [Bar(case.name, [case.ratio]) for case in cases if case.ratio is not None])
    }
    if suite.is_sweep and timed:
        medians = [Bar(name, [bar.ratio for bar in bars]) for name, bars in timed.items()]
        return [Family("Random shapes, timed cold: median and range", medians)]
    return [
        Family(f"{name} ({suite.name}): mean {geometric_mean(bar.ratio for bar in bars):.2f}", bars)
        for name, bars in timed.items()
    ]


def draw_family(axes: Axes, family: Family, limits: tuple[float, float]) -> None:
    ratios = [bar.ratio for bar in family.bars]
    rows = range(len(ratios))
    colours = [FASTER if round(ratio, 2) >= 1 else SLOWER for ratio in ratios]
    axes.barh(rows, [ratio - 1 for ratio in ratios], left=1, color=colours)
    for row, bar in enumerate(family.bars):
        if len(bar.ratios) > 1:
            axes.plot(bar.ratios, [row] * len(bar.ratios), ".", color="black", markersize=2)
        end = max(1, *bar.ratios)
        axes.annotate(bar.label, (end, row), (3, 0), textcoords="offset points", va="center")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_title(family.title, loc="left", weight="bold")
    axes.set_yticks(rows, [bar.name for bar in family.bars])
    axes.set(xscale="log", xlim=limits, ylim=(len(ratios) - 0.4, -0.6), axisbelow=True)
    axes.xaxis.set_major_locator(FixedLocator(TICKS))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.grid(axis="x", color="0.9")
    axes.tick_params(length=0)
    axes.set_frame_on(False)


def draw(devices: set[str], families: list[Family], columns: int) -> Figure:
    ratios = [1.0, *(r for family in families for bar in family.bars for r in bar.ratios)]
    limits = (min(ratios) / 1.6, max(ratios) * 1.6)
    stacks: list[list[Family]] = [[] for _ in range(min(columns, len(families)))]
    for family in families:
        min(stacks, key=lambda stack: sum(member.height for member in stack)).append(family)
    tallest = max(sum(family.height for family in stack) for stack in stacks)

    figure = Figure((6.5 * len(stacks), 0.5 + INCHES_PER_BAR * tallest), layout="constrained")
    figure.suptitle(
        f"Vendor time over waveblas time on {', '.join(sorted(devices))}; above 1 is faster",
        size=11,
    )
    outer = figure.add_gridspec(1, len(stacks))
    for column, stack in enumerate(stacks):
        heights = [len(family.bars) for family in stack]
        grid = outer[column].subgridspec(len(stack), 1, height_ratios=heights)
        for row, family in enumerate(stack):
            draw_family(figure.add_subplot(grid[row]), family, limits)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help="files that --json wrote")
    parser.add_argument("-o", "--output", type=Path, required=True, help="an .svg or .png file")
    parser.add_argument("--columns", type=int, choices=range(1, 5), default=2)
    arguments = parser.parse_args()
    if arguments.output.suffix not in (".svg", ".png"):
        parser.error("the output's name must end in .svg or .png")

    devices: set[str] = set()
    families: list[Family] = []
    for path in arguments.results:
        suite = read_results(path)
        for failure in suite.failures:
            print(f"{path}: left out {failure}", file=sys.stderr)
        devices.add(suite.device)
        families += families_of(suite)
    if not families:
        sys.exit("no case has a vendor time; those come from the nvidia build")

    rc("font", size=8)
    rc("text", parse_math=False)
    rc("svg", fonttype="none", hashsalt="waveblas")  # The same results give the same file.
    figure = draw(devices, families, arguments.columns)
    figure.savefig(arguments.output, dpi=130, metadata={"Date": None})


if __name__ == "__main__":
    main()
