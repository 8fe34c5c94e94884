"""The docs' lists of routines, from waveblas.h and from the drop-in's declarations."""

import re
from pathlib import Path

from compat_generator.conventions import LIBRARIES
from compat_generator.declarations import Family, read_families

GROUP_OR_FUNCTION = re.compile(
    r"@defgroup \w+ (?P<title>[^\n]+)"
    r"|/\*\* (?!@)(?P<comment>(?:(?!\*/).)*)\*/\s*WAVEBLAS_API \w+ (?P<name>\w+)\(",
    re.DOTALL,
)


def table(title: str, columns: list[str], rows: list[list[str]]) -> list[str]:
    cells = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in [columns, *rows]]
    head, *body = (f"| {row} |" for row in cells)
    return ["", f"## {title}", "", head, "|" + "---|" * len(columns), *body]


def first_sentence(comment: str) -> str:
    text = " ".join(re.sub(r"\n \*", " ", comment).split())
    return text.partition(". ")[0].removesuffix(".")


def native_tables(header: str) -> list[str]:
    groups: dict[str, list[list[str]]] = {}
    rows: list[list[str]] = []
    for match in GROUP_OR_FUNCTION.finditer(header, header.index("@defgroup routines")):
        if match["title"]:
            rows = groups.setdefault(match["title"], [])
        else:
            rows.append([f"`{match['name']}`", first_sentence(match["comment"])])
    columns = ["Function", "Computes"]
    return [line for title, rows in groups.items() if rows for line in table(title, columns, rows)]


def family_row(family: Family) -> list[str]:
    variants = family.variants()
    stems = dict.fromkeys(variant.stem + "_ex" * variant.ex for variant in variants)
    forms = dict.fromkeys(f"_{variant.form}" for variant in variants if variant.form != "plain")
    twins = ["_async"] * any(v.asynchronous for v in variants) + ["_64"] * variants[-1].wide
    names = [", ".join(f"`{name}`" for name in names) for names in (stems, [*forms, *twins])]
    return [names[0], family.summary.removesuffix("."), names[1]]


def routines_page(root: Path) -> str:
    lines = ["# Routines", "", "Written by `scripts/generate.py docs`."]
    lines += native_tables((root / "include/waveblas/waveblas.h").read_text())
    for name, library in LIBRARIES.items():
        files = sorted((root / "library/compat" / name).glob("*.ini"))
        rows = [family_row(f) for path in files for f in read_families(library, path.read_text())]
        columns = [f"After `{library.prefix}`", "Computes", "Also with"]
        lines += table(f"Drop-in {name}", columns, rows)
    return "\n".join(lines) + "\n"
