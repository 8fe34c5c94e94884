"""Find the functions and the enums in the project's own headers."""

import re
from dataclasses import dataclass

from .conventions import Forwarder


@dataclass(frozen=True)
class Target:
    symbol: str
    parameters: dict[str, str]  # Their types, by name.


@dataclass(frozen=True)
class Headers:
    targets: dict[str, Target]  # By name, without the library's prefix.
    enums: set[str]


def name_and_type(parameter: str) -> tuple[str, str]:
    *c_type, name = parameter.split()
    is_array = name.endswith("[]")
    return name.removesuffix("[]"), " ".join(c_type) + "*" * is_array


def read_headers(library: Forwarder, text: str) -> Headers:
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", text, flags=re.S)
    targets = {}
    for symbol, listed in re.findall(rf"\b{library.beneath}_status\s+(\w+)\(([^()]*)\);", code):
        parameters = [name_and_type(each) for each in listed.split(",") if " " in each.strip()]
        targets[symbol.removeprefix(f"{library.beneath}_")] = Target(symbol, dict(parameters))
    enums = re.findall(r"typedef enum \w* ?\{[^}]*\} (\w+);", code)
    return Headers(targets, {*enums, "hipDataType"})
