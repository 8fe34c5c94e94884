#!/usr/bin/env python3
"""Writes the tables of docs/performance.md from the JSON of waveblas-bench."""

import argparse
import re
import sys
from pathlib import Path
from statistics import geometric_mean, median

from bench_results import Case, Results, read_results

GENERATED = re.compile(r"(?<=<!-- tables -->\n).*(?=<!-- end of tables -->)", re.DOTALL)
# Arithmetic bounds these, and memory all others.
DENSE_PRODUCTS = {"gemm_large", "gemm_odd", "gemm_medium", "level3_large"}
LOSS = 0.95


def time(us: float) -> str:
    return f"{us:.1f}" if us < 100 else f"{us:.0f}"


def row(case: Case) -> str:
    vendor = "|" if case.vendor_us is None else f"{time(case.vendor_us)} | {case.ratio:.2f}"
    return f"| {case.name} | {time(case.us)} | {case.floor_us / case.us:.1%} | {vendor} |"


def rates(case: Case) -> str:
    ours = case.gflop_per_s / 1e3
    vendor = "" if case.ratio is None else f" {ours / case.ratio:.1f}"
    return f" {ours:.1f} |{vendor} |"


def table(family: str, cases: list[Case]) -> list[str]:
    head = "| Case | waveblas | Of floor | Vendor | Ratio |"
    rows = [row(case) for case in cases]
    if family in DENSE_PRODUCTS:
        head += " TFLOP/s | Vendor's |"
        rows = [row(case) + rates(case) for case in cases]
    return [head, "|---|" + "--:|" * (head.count("|") - 2), *rows]


def summary(suites: list[Results]) -> list[str]:
    lines = ["## Summary", ""]
    for device in dict.fromkeys(suite.device for suite in suites):
        own = [suite for suite in suites if suite.device == device]
        names = ", ".join(f"`{suite.name}`" for suite in own)
        lines.append(
            f"{device}, with a copy rate of {own[0].copy_gb_per_s:,.0f} GB/s, ran {names}."
        )
    lines += [
        "",
        "| Family | Suite | Mean ratio | Median | Worst | Best |",
        "|---|---|" + "--:|" * 4,
    ]
    for suite in suites:
        for family, cases in suite.families.items():
            if ratios := [case.ratio for case in cases if case.ratio is not None]:
                figures = (f"{of(ratios):.2f}" for of in (geometric_mean, median, min, max))
                lines.append(f"| {family} | `{suite.name}` | {' | '.join(figures)} |")
    return lines


def details(suite: Results) -> list[str]:
    lines = ["", f"## Suite `{suite.name}`"]
    if suite.is_sweep:
        lines += [
            "",
            f"With `--seed {suite.seed}`. Only ratios under {LOSS} are listed.",
        ]
    for family, cases in suite.families.items():
        if suite.is_sweep:
            cases = [case for case in cases if case.ratio is not None and case.ratio < LOSS]
        if cases:
            lines += ["", f"### {family}", "", *table(family, cases)]
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="+", type=Path, help="files from --json")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the page to rewrite")
    args = parser.parse_args()

    suites = [read_results(path) for path in args.results]
    for path, suite in zip(args.results, suites, strict=True):
        if suite.failures:
            sys.exit(f"{path}: a case failed: {suite.failures[0]}")
    lines = summary(suites) + [line for suite in suites for line in details(suite)]
    page, found = GENERATED.subn(lambda _: "\n".join(lines) + "\n", args.output.read_text("utf-8"))
    if not found:
        sys.exit(f"{args.output} lacks <!-- tables --> and <!-- end of tables -->")
    args.output.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
