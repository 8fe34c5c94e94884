#!/usr/bin/env python3
"""Run AMD's rocblas-test and rocsparse-test against the drop-in of a host build.

A routine takes part unless its cases call a function that the drop-in does not export. Any failure
that expected.ini does not explain makes the exit status 1.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cases
import expected
from outcomes import Failure, Outcomes, parse

HERE = Path(__file__).resolve().parent
CASES_PER_PROCESS = 2000
# Switches for upstream's diagnostics, which every run touches. They succeed and do nothing.
IGNORED = re.compile(r"rocsparse_(argdescr_free|\w+_debug\w*)")
LAYOUTS = {"rocblas": cases.ROCBLAS, "rocsparse": cases.ROCSPARSE}
# For each routine, in the units of cases.py.
BUDGET = 7e8
KINDS = expected.read(HERE / "expected.ini")
RUNNABLE = expected.runnable(KINDS)


def symbols(binary: Path, which: str) -> set[str]:
    command = ["nm", "--dynamic", "--just-symbols", "--without-symbol-versions", which, str(binary)]
    return set(subprocess.check_output(command, text=True).split())


def only(folder: Path, pattern: str) -> Path:
    found = list(folder.glob(pattern))
    if len(found) != 1:
        raise ValueError(f"{folder} has {len(found)} files like {pattern}, not one")
    return found[0]


class Program:
    """One of AMD's test programs, with the drop-in beneath it."""

    def __init__(self, library: str, packages: Path, build: Path, folder: Path) -> None:
        self.path = only(packages, f"usr/libexec/rocm/*/{library}-test")
        self.layout = LAYOUTS[library]
        self.folder = folder
        drop_in = build / "lib/waveblas/compat"
        self.exports = symbols(drop_in / f"lib{library}.so", "--defined-only")
        self.header, self.routines = cases.read(
            only(packages, f"usr/share/lib{library}*/data/*.data"), self.layout
        )
        self.environment = os.environ | {
            "LD_LIBRARY_PATH": f"{drop_in}:{build / 'emulator'}",
            "LD_PRELOAD": str(self.build_shim(library)),
            "GTEST_LISTENER": "PASS_LINE_IN_LOG",
            "OMP_NUM_THREADS": "1",
        }

    def build_shim(self, library: str) -> Path:
        """The program binds every symbol as it starts, so the shim must supply all that lack."""
        listing, shim = self.folder / "symbols.inc", self.folder / f"{library}-shim.so"
        command = ["g++", "-std=c++20", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
        command += [f"-I{self.folder}", str(HERE / "shim.cpp"), "-o", str(shim)]
        # A first build, without the list, tells what the shim defines by hand.
        listing.write_text("", "utf-8")
        subprocess.run([*command, "-Wno-unused-function"], check=True)
        lines = []
        for name in symbols(self.path, "--undefined-only") - symbols(shim, "--defined-only"):
            if name in self.exports:
                lines.append(f"FORWARDED({name})\n")
            elif re.match(rf"(_Z(TV|N)?\d+)?{library}_", name):
                lines.append(f"{'IGNORED' if IGNORED.fullmatch(name) else 'LACKING'}({name})\n")
        listing.write_text("".join(lines), "utf-8")
        subprocess.run(command, check=True)
        return shim

    def run_process(self, records: list[bytes]) -> Outcomes:
        with tempfile.NamedTemporaryFile(dir=self.folder) as data:
            data.write(self.header + b"".join(records))
            data.flush()
            command = [str(self.path), "--data", data.name, f"--gtest_filter={RUNNABLE}"]
            done = subprocess.run(
                command,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
            )
        if done.returncode not in (0, 1):
            raise ValueError(f"{self.path.name} gave {done.returncode}:\n{done.stdout[-2000:]}")
        return parse(done.stdout)

    def run(self, records: list[bytes]) -> Outcomes:
        outcomes = Outcomes()
        starts = range(0, len(records), CASES_PER_PROCESS)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            shares = (records[start : start + CASES_PER_PROCESS] for start in starts)
            for part in pool.map(self.run_process, shares):
                outcomes.add(part)
        return outcomes


def is_exported(routine: str, exports: set[str]) -> bool:
    stem = routine.removesuffix("_bad_arg")
    name = re.compile(f"roc[a-z]+_([sdcz]?{stem}|i[sdcz]{stem.removeprefix('i')})")
    return any(map(name.fullmatch, exports))


def check(program: Program, only_routines: str, budget: float) -> bool:
    chosen = {
        routine: cases.within_budget(records, program.layout, budget)
        for routine, records in program.routines.items()
        if re.fullmatch(only_routines, routine)
    }

    def is_foreign(failure: Failure) -> bool:
        """A routine that we export may not drop out for want of some other function."""
        return bool(failure.lacking) and not is_exported(failure.routine, program.exports)

    trial = program.run([record for records in chosen.values() for record in records[:2]])
    foreign = {failure.routine for failure in trial.failures if is_foreign(failure)}
    ours = sorted(chosen.keys() - foreign)
    outcomes = program.run([record for routine in ours for record in chosen[routine]])

    counts: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    for failure in outcomes.failures:
        if is_foreign(failure):
            counts["need a function that the drop-in lacks"] += 1
        elif kind := expected.explanation(failure, KINDS):
            counts[f"fail as expected: {kind}"] += 1
        else:
            faults[failure.routine] += 1
            if faults[failure.routine] <= 2:
                print(f"FAILED {failure.name}\n{failure.output}")

    suites = ", ".join(f"{suite} {count}" for suite, count in sorted(outcomes.passed.items()))
    print(f"{program.path.name}: {suites}")
    print(f"{outcomes.passed.total():8} pass, as above\n{outcomes.skipped:8} skip themselves")
    left_out = {name: len(program.routines[name]) - len(chosen[name]) for name in ours}
    sampled = " ".join(name for name in ours if left_out[name])
    print(f"{sum(left_out.values()):8} are past the budget of their routine: {sampled}")
    for reason, count in sorted(counts.items()):
        print(f"{count:8} {reason}")
    for routine, count in sorted(faults.items()):
        print(f"{count:8} FAIL in {routine}")
    return not faults and (bool(outcomes.passed) or not chosen)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="where Debian's test packages are unpacked")
    parser.add_argument("build", type=Path, help="a host build, with the drop-in and the emulator")
    parser.add_argument("--only", default=".*", metavar="REGEX", help="routines, as AMD names them")
    parser.add_argument(
        "--budget", type=float, default=BUDGET, help="each routine's work; inf runs every case"
    )
    arguments = parser.parse_args()
    passed = True
    try:
        for library in LAYOUTS:
            with tempfile.TemporaryDirectory() as folder:
                program = Program(
                    library, arguments.packages.resolve(), arguments.build.resolve(), Path(folder)
                )
                passed &= check(program, arguments.only, arguments.budget)
            sys.stdout.flush()
    except ValueError as error:
        sys.exit(f"{parser.prog}: {error}")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
