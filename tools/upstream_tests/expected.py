"""Decide whether a failure is of a kind that expected.ini lists."""

import configparser
import re
from pathlib import Path

from outcomes import Failure

Kinds = dict[str, dict[str, str]]

UNIT_ROUNDOFF = {"f32": 2.0**-24, "f64": 2.0**-53}
# GoogleTest's words for two elements that differ.
MISMATCH = re.compile(
    r"Expected equality of these values:\n" + 2 * r".*\[.*\].*\n +Which is: (-?\d[\d.e+-]*)\n"
)


def read(file: Path) -> Kinds:
    parser = configparser.ConfigParser(interpolation=None)
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    parser.read_string(file.read_text("utf-8"))
    return {name: dict(parser[name]) for name in parser.sections()}


def rounding_bound(arguments: dict[str, str], roundings: int) -> float:
    """`r u S` for one product and one old value. The program's inputs are at most 1 in size."""
    precision, domain = arguments["compute_type"].split("_")
    is_complex = domain == "c"

    def size(scalar: str) -> float:
        imaginary = float(arguments[scalar + "i"]) if is_complex else 0
        return abs(complex(float(arguments[scalar]), imaginary))

    terms = size("alpha") + max(size("beta"), 1)
    return roundings * (2 if is_complex else 1) * UNIT_ROUNDOFF[precision] * terms


def is_rounding(complaint: str, bound: float) -> bool:
    values = MISMATCH.match(complaint)
    return values is not None and abs(float(values[1]) - float(values[2])) <= bound


def explains(kind: dict[str, str], failure: Failure) -> bool:
    if "crashes" in kind:
        return False
    arguments = failure.arguments | {"function": failure.routine}
    for name in kind.keys() - {"reason", "roundings", "complaint", "lacks", "differing"}:
        if not re.fullmatch(kind[name], arguments.get(name, "")):
            return False
    if "differing" in kind:
        lines = re.findall(r"^[<>] (.*)", failure.output, re.M)
        if not lines or not all(re.match(kind["differing"], line) for line in lines):
            return False
    if "lacks" in kind:
        verdicts = [bool(re.fullmatch(kind["lacks"], failure.lacking or ""))]
        verdicts += ["Unknown C++ exception" in complaint for complaint in failure.complaints]
    elif "roundings" in kind:
        bound = rounding_bound(failure.arguments, int(kind["roundings"]))
        verdicts = [is_rounding(complaint, bound) for complaint in failure.complaints]
    else:
        verdicts = [bool(re.search(kind["complaint"], text)) for text in failure.complaints]
    return bool(verdicts) and all(verdicts)


def explanation(failure: Failure, kinds: Kinds) -> str | None:
    return next((name for name, kind in kinds.items() if explains(kind, failure)), None)


def runnable(kinds: Kinds) -> str:
    """The GoogleTest filter for the cases of the data file that do not crash."""
    return "*/*-" + ":".join(kind["crashes"] for kind in kinds.values() if "crashes" in kind)
