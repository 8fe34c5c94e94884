"""Read a list of entries into functions."""

import re
from collections.abc import Iterator

from .conventions import ELEMENTS, Forwarder
from .functions import Function
from .prototypes import Headers

# A comma that is not among the arguments of a call.
SEPARATOR = re.compile(r",\s*(?![^()]*\))")


class EntryError(Exception):
    pass


def camel_case(name: str) -> str:
    words = name.removesuffix("_64").split("_")
    return "".join(map(str.capitalize, words))


def functions_of(
    library: Forwarder, headers: Headers, entry: str, shared: list[str]
) -> Iterator[Function]:
    """A TARGET without a letter serves each of the four, if NAME has one."""
    name, _, rest = entry.partition(": ")
    pattern, *edits = SEPARATOR.split(rest)
    found = False
    for letter in ELEMENTS if "@" in name + pattern else [""]:
        element, datatype = ELEMENTS.get(letter, ("T", ""))
        for key in filter(re.compile(pattern.replace("@", letter)).fullmatch, headers.targets):
            found = True
            own = name.replace("@", letter.upper()).replace("*", camel_case(key))
            symbol = library.name + own + "_64" * key.endswith("_64")
            target = headers.targets[key]
            function = Function(
                library, headers.enums, symbol, target, [*target.parameters.items()]
            )
            for edit in shared + edits:
                typed = re.sub(r"\bT\b", element, edit)
                typed = typed.replace("DATATYPE", f"{library.beneath}_datatype_{datatype}")
                if not function.apply(typed) and edit in edits:
                    raise EntryError(f"'{edit}' does not suit {target.symbol}")
            yield function
    if not found:
        raise EntryError(f"nothing matches '{pattern}'")


def read_sections(
    library: Forwarder, headers: Headers, text: str
) -> list[tuple[str, list[Function]]]:
    sections: list[tuple[str, list[Function]]] = []
    shared: list[str] = []
    named: set[str] = set()
    ruled_out: set[str] = set()
    for entry in re.sub(r"\n +", " ", re.sub(r"(?m)^#.*", "", text)).splitlines():
        if entry.startswith("["):
            sections.append((entry.strip("[]"), []))
            shared = []
        elif entry.startswith("each: "):
            shared = SEPARATOR.split(entry.removeprefix("each: "))
        elif entry.startswith("-: "):
            ruled_out |= {each.target.symbol for each in functions_of(library, headers, entry, [])}
        elif entry:
            for function in functions_of(library, headers, entry, shared):
                if function.symbol not in named and function.target.symbol not in ruled_out:
                    named.add(function.symbol)
                    sections[-1][1].append(function)
    return sections
