"""Read what became of each case from the output of one of AMD's test programs."""

import re
from collections import Counter
from dataclasses import dataclass, field

CASE = re.compile(
    r"^\[ RUN      \] (?P<name>\S+)\n(?P<output>.*?)"
    r"^\[ +(?P<verdict>OK|FAILED|SKIPPED) +\] (?P=name)(?P<arguments>.*?) \(\d+ ms\)$",
    re.M | re.S,
)
FAILURE = re.compile(r"^(?:\S+:\d+|unknown file): Failure\n", re.M)


@dataclass(frozen=True)
class Failure:
    name: str
    arguments: dict[str, str]
    output: str

    @property
    def routine(self) -> str:
        return self.arguments.get("function", self.name)

    @property
    def complaints(self) -> list[str]:
        """One for each check that failed."""
        return FAILURE.split(self.output)[1:]

    @property
    def lacking(self) -> str | None:
        """The function that the case called and the drop-in does not have."""
        found = re.search(r"^waveblas lacks (\w+)$", self.output, re.M)
        return found[1] if found else None


@dataclass
class Outcomes:
    passed: Counter[str] = field(default_factory=Counter)  # By test suite.
    skipped: int = 0
    failures: list[Failure] = field(default_factory=list)

    def add(self, other: "Outcomes") -> None:
        self.passed += other.passed
        self.skipped += other.skipped
        self.failures += other.failures


def parse(output: str) -> Outcomes:
    total = re.search(r"^\[=+\] (\d+) tests? from \d+ test \w+ ran\.", output, re.M)
    if not total:
        raise ValueError(f"the program did not finish:\n{output[-2000:]}")
    outcomes = Outcomes()
    for case in CASE.finditer(output):
        if case["verdict"] == "OK":
            outcomes.passed[case["name"].partition(".")[0].rpartition("/")[2]] += 1
        elif case["verdict"] == "SKIPPED":
            outcomes.skipped += 1
        else:
            arguments = dict(re.findall(r'(\w+): "?([^,"}\s]*)', case["arguments"]))
            outcomes.failures.append(Failure(case["name"], arguments, case["output"]))
    read = outcomes.passed.total() + outcomes.skipped + len(outcomes.failures)
    if read != int(total[1]):
        raise ValueError(f"{total[1]} cases ran, but the output tells of {read}")
    return outcomes
