#!/usr/bin/env python3
"""Writes the tables of docs/performance.md from the JSON of waveblas-bench."""

import argparse
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

GENERATED = re.compile(r"(?<=<!-- tables -->\n).*(?=<!-- end of tables -->)", re.DOTALL)


@dataclass(frozen=True)
class Case:
    name: str
    us: float
    floor_us: float
    vendor_us: float | None

    @property
    def ratio(self) -> float | None:
        return None if self.vendor_us is None else self.vendor_us / self.us

    def row(self) -> str:
        vendor = "|" if self.vendor_us is None else f"{time(self.vendor_us)} | {self.ratio:.2f}"
        return f"| {self.name} | {time(self.us)} | {self.floor_us / self.us:.1%} | {vendor} |"


@dataclass(frozen=True)
class Suite:
    name: str
    device: str
    copy_gb_per_s: float
    families: dict[str, list[Case]]


def time(us: float) -> str:
    return f"{us:.1f}" if us < 100 else f"{us:.0f}"


def read_suite(path: Path) -> Suite:
    results = json.loads(path.read_text(encoding="utf-8"))
    families: dict[str, list[Case]] = {}
    for case in results["cases"]:
        if "error" in case:
            raise ValueError(f"{case['family']}/{case['name']} failed: {case['error']}")
        families.setdefault(case["family"], []).append(
            Case(case["name"], case["us"], case["floor_us"], case["vendor_us"])
        )
    return Suite(results["suite"], results["device"], results["copy_gb_per_s"], families)


def summary(suites: list[Suite]) -> list[str]:
    first = suites[0]
    lines = [
        "## Summary",
        "",
        f"{first.device}, with a copy rate of {first.copy_gb_per_s:,.0f} GB/s.",
    ]
    lines += ["", "| Family | Suite | Mean ratio | Worst |", "|---|---|--:|--:|"]
    for suite in suites:
        for family, cases in suite.families.items():
            if ratios := [case.ratio for case in cases if case.ratio is not None]:
                mean, worst = geometric_mean(ratios), min(ratios)
                lines.append(f"| {family} | `{suite.name}` | {mean:.2f} | {worst:.2f} |")
    return lines


def details(suite: Suite) -> list[str]:
    lines = ["", f"## Suite `{suite.name}`"]
    for family, cases in suite.families.items():
        lines += ["", f"### {family}", "", "| Case | waveblas | Of floor | Vendor | Ratio |"]
        lines += ["|---|--:|--:|--:|--:|", *(case.row() for case in cases)]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help="files from --json, of one device")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the page to rewrite")
    args = parser.parse_args()

    suites = []
    for path in args.results:
        try:
            suites.append(read_suite(path))
        except (OSError, ValueError, KeyError) as error:
            sys.exit(f"{path}: {error!r}")
    if len(devices := {suite.device for suite in suites}) > 1:
        sys.exit(f"the results are of several devices: {', '.join(sorted(devices))}")
    lines = summary(suites) + [line for suite in suites for line in details(suite)]
    page, found = GENERATED.subn(lambda _: "\n".join(lines) + "\n", args.output.read_text("utf-8"))
    if not found:
        sys.exit(f"{args.output} lacks <!-- tables --> and <!-- end of tables -->")
    args.output.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
