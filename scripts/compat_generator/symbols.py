"""Write the library's side: prototypes, the adapters' declarations and the symbols' bodies."""

from .declarations import Family, Variant
from .parameters import parameters_of


def prototype(family: Family, variant: Variant) -> str:
    parameters = [text for each in parameters_of(family, variant) for text in each.in_symbol]
    return f"{family.library.status} {variant.symbol()}({', '.join(parameters)})"


def prototypes(family: Family) -> str:
    lines = [f"{family.library.export} {prototype(family, each)};\n" for each in family.variants()]
    return f"/* {family.summary} */\n{''.join(lines)}"


def adapter(family: Family) -> str:
    parameters = [f"{p.adapter_type} {p.name}" for p in parameters_of(family, family.variants()[0])]
    names = dict.fromkeys(filter(None, [family.prologue, family.name]))
    return "\n".join(f"{family.library.status} {name}({', '.join(parameters)});" for name in names)


def type_flags(family: Family, variant: Variant) -> str:
    """The flags that name the types of a typed symbol in its bench line."""
    is_mixed = len(set(variant.letters.values())) > 1
    words = (family.mixed_type_flags if is_mixed else family.type_flags).split()
    return "".join(f" {w if w.startswith('-') else variant.element(w).log_name}" for w in words)


def log_description(family: Family, variant: Variant, rules: tuple[str, ...]) -> str:
    """Defines `variant`, which tells the logs the names of the arguments and how to spell them."""
    names = ", ".join(f'"{parameter.name}"' for parameter in parameters_of(family, variant)[1:])
    log = [f'.type_flags = "{"" if variant.ex else type_flags(family, variant)}"']
    log += [f".{rule} = true" for rule in rules if rule in family.log_rules]
    flags = f"{variant.ex}, {variant.wide}".lower()
    return (
        f"static constexpr const char* names[] = {{{names}}};\n    "
        f'static constexpr Variant variant{{"{variant.symbol()}", "{family.function()}", '
        f'"{variant.suffix()}", Form::{variant.form}, {flags}, names, {{{", ".join(log)}}}}};\n    '
    )


def trace_name(variant: Variant) -> str:
    """A trace spells the letter of a typed symbol in its own way."""
    if set(variant.letters) != {"T"}:
        return f'"{variant.symbol()}"'
    return f'Typed{{{variant.element("T").datatype}, "{variant.stem[1:]}"}}'


def definition(family: Family, variant: Variant) -> str:
    arguments = ", ".join(parameter.argument for parameter in parameters_of(family, variant))
    if family.parameters[0] != "handle":
        body = f"return adapters::{family.name}({arguments});"
    elif log := family.library.log:
        body = log_description(family, variant, log.rules)
        steps = ", ".join(f"adapters::{name}" for name in (family.name, family.prologue) if name)
        body += f"return invoke<{steps}>(variant, {arguments});"
    elif family.is_traced:
        body = f"return invoke_traced<adapters::{family.name}>({trace_name(variant)}, {arguments});"
    else:
        body = f"return invoke<adapters::{family.name}>({arguments});"
    return f"{prototype(family, variant)} {{\n    {body}\n}}\n"
