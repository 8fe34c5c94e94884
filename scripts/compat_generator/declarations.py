"""Read a declarations file into families, and list the variants of each."""

import configparser
import itertools
from dataclasses import dataclass

from .conventions import Element, Library

REQUIRED_KEYS = {"summary", "parameters", "symbols"}
LOG_KEYS = {"log", "type_flags", "mixed_type_flags", "prologue"}


class DeclarationError(Exception):
    pass


@dataclass(frozen=True)
class Variant:
    """One symbol of a family."""

    library: Library
    stem: str  # Such as sscal; without _ex.
    letters: dict[str, str]  # By type variable. Empty if the symbol has no type in its name.
    ex: bool
    form: str
    asynchronous: bool
    wide: bool

    def suffix(self) -> str:
        form = "" if self.form == "plain" else f"_{self.form}"
        return form + "_ex" * self.ex + "_async" * self.asynchronous

    def symbol(self) -> str:
        return self.library.prefix + self.stem + self.suffix() + "_64" * self.wide

    def integer(self) -> str:
        return "int64_t" if self.wide else self.library.integer

    def element(self, variable: str) -> Element:
        letter = self.letters.get(variable) or self.letters.get("T")
        if letter is None:
            raise DeclarationError(f"{self.stem} gives the type {variable} no letter")
        if variable == "R" and variable not in self.letters:
            letter = {"c": "s", "z": "d"}.get(letter, letter)
        if letter not in self.library.elements:
            raise DeclarationError(f"{self.stem}: {self.library.name} has no type '{letter}'")
        return self.library.elements[letter]


@dataclass(frozen=True)
class Family:
    """The symbols that share one adapter."""

    library: Library
    name: str
    summary: str
    parameters: list[str]
    symbols: list[str]
    log_rules: list[str]
    type_flags: str
    mixed_type_flags: str
    prologue: str
    is_traced: bool

    def function(self) -> str:
        """Its name in a bench line, before a variant's suffix."""
        return self.name.removesuffix("_ex")

    def variants(self) -> list[Variant]:
        return [variant for symbol in self.symbols for variant in self.variants_of(symbol)]

    def variants_of(self, symbol: str) -> list[Variant]:
        stem, *words = symbol.split()
        letters = dict(word.split("=") for word in words if not word.startswith("-"))
        stems = [(stem, letters)]
        if "?" in stem:
            stems = [(stem.replace("?", t), {"T": t} | letters) for t in "sdcz"]
        ex = stem.endswith("_ex") and not stems[0][1]
        if ex and not self.library.datatype:
            raise DeclarationError(f"{stem}: {self.library.name} has no _ex symbols")
        forms = self.library.batch_forms if "batch" in self.parameters else ("plain",)
        return [
            Variant(
                self.library, name.removesuffix("_ex" * ex), types, ex, form, asynchronous, wide
            )
            for (name, types), form, asynchronous, wide in itertools.product(
                stems,
                [form for form in forms if f"-{form}" not in words],
                [False, True] if "stream" in self.parameters else [False],
                [False, True] if self.library.has_64 and "-64" not in words else [False],
            )
        ]


def read_family(library: Library, name: str, section: dict[str, str]) -> Family:
    def text(key: str) -> str:
        return " ".join(section.get(key, "").split())

    def items(key: str) -> list[str]:
        return [item.strip() for item in text(key).split(",") if item]

    if missing := REQUIRED_KEYS - section.keys():
        raise DeclarationError(f"[{name}] lacks the key '{min(missing)}'")
    if unknown := section.keys() - REQUIRED_KEYS - (LOG_KEYS if library.log else {"trace"}):
        raise DeclarationError(f"[{name}] has the unknown key '{min(unknown)}'")
    if library.log and (unknown := set(items("log")) - set(library.log.rules)):
        raise DeclarationError(f"[{name}] has the unknown log rule '{min(unknown)}'")
    if text("trace") not in ("", "arguments"):
        raise DeclarationError(f"[{name}] has the unknown trace '{text('trace')}'")
    type_flags = text("type_flags") or (library.log.type_flags if library.log else "")
    return Family(
        library,
        name,
        text("summary"),
        items("parameters"),
        items("symbols"),
        items("log"),
        type_flags,
        text("mixed_type_flags") or type_flags,
        text("prologue"),
        text("trace") == "arguments",
    )


def read_families(library: Library, text: str) -> list[Family]:
    sections = configparser.ConfigParser(interpolation=None)
    sections.read_string(text)
    return [read_family(library, name, dict(sections[name])) for name in sections.sections()]
