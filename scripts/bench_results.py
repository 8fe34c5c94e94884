"""Reads the JSON that waveblas-bench writes with --json."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Case:
    name: str
    us: float
    floor_us: float
    vendor_us: float | None
    gflop_per_s: float  # Zero if the file has none.

    @property
    def ratio(self) -> float | None:
        """The vendor's time over waveblas's."""
        return None if self.vendor_us is None else self.vendor_us / self.us


@dataclass(frozen=True)
class Results:
    name: str  # The suite's, or else the file's.
    device: str
    copy_gb_per_s: float
    families: dict[str, list[Case]]
    failures: list[str]
    seed: int | None  # Of the sweep's shapes.

    @property
    def is_sweep(self) -> bool:
        return self.seed is not None


def read_results(path: Path) -> Results:
    """Ends the program with a message if the file holds no such results."""
    families: dict[str, list[Case]] = {}
    failures = []
    try:
        results = json.loads(path.read_text(encoding="utf-8"))
        for case in results["cases"]:
            if "error" in case:
                failures.append(f"{case['family']}/{case['name']}: {case['error']}")
            else:
                times = case["us"], case["floor_us"], case["vendor_us"]
                timed = Case(case["name"], *times, case.get("gflop_per_s", 0))
                families.setdefault(case["family"], []).append(timed)
        name = results.get("suite", path.stem)
        device, rate = results["device"], results["copy_gb_per_s"]
        return Results(name, device, rate, families, failures, results.get("seed"))
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"{path}: cannot read the bench's results: {error!r}")
