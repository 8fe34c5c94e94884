#!/usr/bin/env python3
"""Run AMD's test programs for the four libraries against the drop-in of a host build.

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
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cases
import expected
from outcomes import Failure, Outcomes, parse

HERE = Path(__file__).resolve().parent
CASES_PER_PROCESS = 2000
# Switches for upstream's diagnostics, which every run touches. They succeed and do nothing.
IGNORED = re.compile(r"rocsparse_(argdescr_free|\w+_debug\w*)")
# hipsparse-test takes no file of cases, and runs all that it has.
LAYOUTS = {
    "rocblas": cases.ROCBLAS,
    "rocsparse": cases.ROCSPARSE,
    "hipblas": cases.HIPBLAS,
    "hipsparse": None,
}
CORES = len(os.sched_getaffinity(0))
# For each routine, in the units of cases.py.
BUDGET = 7e8
# hipBLAS only renames, and rocBLAS's cases try the routines themselves.
SHARES = {"hipblas": 1 / 100}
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
        self.folder = folder
        drop_in = build / "lib/waveblas/compat"
        self.exports = symbols(drop_in / f"lib{library}.so", "--defined-only")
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
        command += [
            f"-I{self.folder}",
            f"-DUNDER_{library.upper()}",
            str(HERE / "shim.cpp"),
            "-o",
            str(shim),
        ]
        # A first build, without the list, tells what the shim defines by hand.
        listing.write_text("", "utf-8")
        subprocess.run([*command, "-Wno-unused-function"], check=True)
        lines = []
        for name in symbols(self.path, "--undefined-only") - symbols(shim, "--defined-only"):
            if name in self.exports:
                lines.append(f"FORWARDED({name})\n")
            elif re.match(rf"(_Z(TV|N)?\d+)?{library}[_A-Z]", name):
                lines.append(f"{'IGNORED' if IGNORED.fullmatch(name) else 'LACKING'}({name})\n")
        listing.write_text("".join(lines), "utf-8")
        subprocess.run(command, check=True)
        return shim

    def start(self, arguments: list[str], **variables: str) -> Outcomes:
        done = subprocess.run(
            [str(self.path), *arguments],
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        if done.returncode not in (0, 1):
            raise ValueError(f"{self.path.name} gave {done.returncode}:\n{done.stdout[-2000:]}")
        return parse(done.stdout)

    def run(self, header: bytes, records: list[bytes]) -> Outcomes:
        def share(first: int) -> Outcomes:
            with tempfile.NamedTemporaryFile(dir=self.folder) as data:
                data.write(header + b"".join(records[first : first + CASES_PER_PROCESS]))
                data.flush()
                return self.start(["--data", data.name, f"--gtest_filter={RUNNABLE}"])

        return in_parallel(share, range(0, len(records), CASES_PER_PROCESS))

    def run_all(self) -> Outcomes:
        def share(index: int) -> Outcomes:
            return self.start([], GTEST_TOTAL_SHARDS=str(CORES), GTEST_SHARD_INDEX=str(index))

        return in_parallel(share, range(CORES))

    def is_foreign(self, failure: Failure) -> bool:
        """A routine that we export may not drop out for want of some other function."""
        return bool(failure.lacking) and not is_exported(failure.routine, self.exports)


def in_parallel(run: Callable[[int], Outcomes], shares: range) -> Outcomes:
    outcomes = Outcomes()
    with ThreadPoolExecutor(CORES) as pool:
        for part in pool.map(run, shares):
            outcomes.add(part)
    return outcomes


def is_exported(routine: str, exports: set[str]) -> bool:
    stem = routine.removesuffix("_bad_arg")
    name = re.compile(f"roc[a-z]+_([sdcz]?{stem}|i[sdcz]{stem.removeprefix('i')})")
    return any(map(name.fullmatch, exports))


def run_chosen(
    program: Program, file: Path, layout: cases.Layout, only_routines: str, budget: float
) -> tuple[Outcomes, dict[str, int]]:
    """Also returns, for each routine that ran, how many of its cases were left out."""
    header, routines = cases.read(file, layout)
    chosen = {
        routine: cases.within_budget(records, layout, budget)
        for routine, records in routines.items()
        if re.fullmatch(only_routines, routine)
    }
    trial = program.run(header, [record for records in chosen.values() for record in records[:2]])
    foreign = {failure.routine for failure in trial.failures if program.is_foreign(failure)}
    ours = sorted(chosen.keys() - foreign)
    outcomes = program.run(header, [record for routine in ours for record in chosen[routine]])
    return outcomes, {name: len(routines[name]) - len(chosen[name]) for name in ours}


def report(program: Program, outcomes: Outcomes, left_out: dict[str, int]) -> bool:
    counts: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    for failure in outcomes.failures:
        if program.is_foreign(failure):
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
    sampled = " ".join(name for name, count in left_out.items() if count)
    print(f"{sum(left_out.values()):8} are past the budget of their routine: {sampled}")
    for reason, count in sorted(counts.items()):
        print(f"{count:8} {reason}")
    for routine, count in sorted(faults.items()):
        print(f"{count:8} FAIL in {routine}")
    return not faults and (bool(outcomes.passed) or not left_out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="where Debian's test packages are unpacked")
    parser.add_argument("build", type=Path, help="a host build, with the drop-in and the emulator")
    parser.add_argument("--libraries", nargs="+", choices=LAYOUTS, default=list(LAYOUTS))
    parser.add_argument("--only", default=".*", metavar="REGEX", help="routines, as AMD names them")
    parser.add_argument(
        "--budget", type=float, default=BUDGET, help="each routine's work; inf runs every case"
    )
    arguments = parser.parse_args()
    passed = True
    try:
        for library in arguments.libraries:
            with tempfile.TemporaryDirectory() as folder:
                packages = arguments.packages.resolve()
                program = Program(library, packages, arguments.build.resolve(), Path(folder))
                if layout := LAYOUTS[library]:
                    file = only(packages, f"usr/**/{library}_*test.data")
                    budget = arguments.budget * SHARES.get(library, 1)
                    results = run_chosen(program, file, layout, arguments.only, budget)
                    passed &= report(program, *results)
                elif re.fullmatch(arguments.only, ""):
                    passed &= report(program, program.run_all(), {library: 0})
            sys.stdout.flush()
    except ValueError as error:
        sys.exit(f"{parser.prog}: {error}")
    sys.exit(not passed)


if __name__ == "__main__":
    main()
