"""Write the clients' side: a row for each symbol, which calls it with arguments given by name.

The structs that a row fills in and reads are in clients/call_tables.
"""

from .declarations import Family, Variant
from .parameters import Parameter, parameters_of


def by_field(family: Family, variant: Variant) -> dict[str, Parameter]:
    """Of two parameters that would share a field, as a conversion has, the second gets new_."""
    parameters: dict[str, Parameter] = {}
    for parameter in parameters_of(family, variant):
        field = family.library.fields.get(parameter.name, parameter.name.lower())
        parameters[f"new_{field}" if field in parameters else field] = parameter
    return parameters


def row(family: Family, variant: Variant) -> str:
    parameters = by_field(family, variant)
    members = {"symbol": f'"{variant.symbol()}"', "family": f'"{family.function()}"'}
    if variant.suffix():
        members["suffix"] = f'"{variant.suffix()}"'
    if variant.form != "plain":
        members["form"] = f"Form::{variant.form}"
    if variant.ex:
        members["ex"] = "true"
    if variant.wide:
        members["wide"] = "true"
    if variant.letters:
        members["type"] = variant.element("T").datatype
    if variant.letters and family.library.datatype:
        types = [
            f".{field} = {variant.element(parameter.variable).datatype}"
            for field, parameter in sorted(parameters.items())
            if parameter.variable
        ]
        members["types"] = f"{{{', '.join(types)}}}"
    arguments = ", ".join(
        f"given.{member.format(field)}"
        for field, parameter in parameters.items()
        for member in parameter.in_symbol.values()
    )
    members["call"] = f"[](const auto& given) {{ return {variant.symbol()}({arguments}); }}"
    return f"{{{', '.join(f'.{name} = {value}' for name, value in members.items())}}},\n"
