"""What each kind of declared parameter becomes in one variant."""

from dataclasses import dataclass

from .declarations import DeclarationError, Family, Variant

EXECUTION = "E"  # The type variable of the parameter `execution`.
OPERAND_KINDS = {"vector", "matrix", "packed", "blocks", "array", "result"}


@dataclass(frozen=True)
class Parameter:
    name: str
    # The symbol's C parameters, and for each its member of the call table's Arguments. There {} is
    # this parameter's field.
    in_symbol: dict[str, str]
    adapter_type: str
    argument: str  # What the symbol passes to the adapter.
    variable: str = ""  # Of its element type.


def type_argument(name: str, variant: Variant) -> str:
    return variant.library.type_argument.format(name=name.lower())


def operand(kind: str, declared: list[str], shared: dict[str, str], variant: Variant) -> Parameter:
    library = variant.library
    *const, variable, name = declared
    has_members = kind in ("vector", "matrix", "packed", "blocks")
    if variant.ex:
        c_type = "void"
        datatype = type_argument(shared.get(variable, name), variant)
    else:
        c_type, datatype = variant.element(variable).c_type, variant.element(variable).datatype

    pointer = " ".join([*const, f"{c_type}*"])
    is_array = has_members and variant.form == "batched" and not variant.ex
    data = f"{pointer} const {name}[]" if is_array else f"{pointer} {name}"
    in_symbol = {data: "{}.data" if has_members else "{}"}
    fields = [name, datatype]
    if variant.ex and variable not in shared:
        in_symbol[f"{library.datatype} {datatype}"] = "types.{}"
    steps = {"vector": f"inc{name}", "matrix": f"ld{name.lower()}", "blocks": f"{name}_size"}
    if step := steps.get(kind):
        in_symbol[f"{variant.integer()} {step}"] = "{}.step"
        fields.append(step)
    if has_members and variant.form == "strided_batched":
        stride = library.stride.format(name=name)
        in_symbol[stride] = "{}.stride"
        fields.append(stride.split()[-1])
    elif has_members:
        fields.append("0")
    argument = f"{kind.title()}{{{', '.join(fields)}}}"
    return Parameter(name, in_symbol, kind.title(), argument, variable)


def shared_type(name: str, stem: str, variant: Variant) -> Parameter:
    datatype = type_argument(stem, variant)
    in_symbol = {f"{variant.library.datatype} {datatype}": "types.{}"}
    return Parameter(name, in_symbol, "Execution", f"Execution{{{datatype}}}")


def expand(declared: str, shared: dict[str, str], variant: Variant) -> Parameter:
    """`shared` has the type variables that have an argument of their own, and its name."""
    library = variant.library
    match declared.split():
        case ["handle"]:
            in_symbol = {f"{library.handle} handle": "handle"}
            return Parameter("call", in_symbol, "const Call&", "handle")
        case ["size", name]:
            in_symbol = {f"{variant.integer()} {name}": "{}"}
            return Parameter(name, in_symbol, "int64_t", f"int64_t{{{name}}}")
        case ["scalar", variable, name]:
            return operand("scalar", ["const", variable, name], shared, variant)
        case [kind, *rest] if kind in OPERAND_KINDS and len(rest) > 1:
            return operand(kind, rest, shared, variant)
        case ["value", variable, name]:
            element = variant.element(variable)
            argument = f"Value{{&{name}, {element.datatype}}}"
            return Parameter(name, {f"{element.c_type} {name}": "{}"}, "Value", argument, variable)
        case ["indices", *const, name]:
            in_symbol = {" ".join([*const, f"{library.integer}*", name]): "{}"}
            return Parameter(name, in_symbol, "Indices", f"Indices{{{name}, {library.index_type}}}")
        case ["positions", name]:
            argument = f"Positions{{{name}, WAVEBLAS_I{64 if variant.wide else 32}}}"
            return Parameter(name, {f"{variant.integer()}* {name}": "{}"}, "Positions", argument)
        case ["batch"] if variant.form == "plain":
            return Parameter("batch", {}, "Batch", "Batch{Form::plain, 1}")
        case ["batch"]:
            in_symbol = {f"{variant.integer()} {library.batch_count}": "batch_count"}
            argument = f"Batch{{Form::{variant.form}, {library.batch_count}}}"
            return Parameter("batch", in_symbol, "Batch", argument)
        case ["type", _, name]:
            return shared_type(name, name, variant)
        case ["execution", *_] if variant.ex:
            return shared_type("execution", shared[EXECUTION], variant)
        case ["execution", *_]:
            argument = f"Execution{{{variant.element(EXECUTION).datatype}}}"
            return Parameter("execution", {}, "Execution", argument, EXECUTION)
        case ["stream"]:
            in_symbol = {"hipStream_t stream": "{}"} if variant.asynchronous else {}
            argument = "stream" if variant.asynchronous else "std::nullopt"
            return Parameter("stream", in_symbol, "std::optional<hipStream_t>", argument)
        case [*c_type, name] if c_type:
            return Parameter(name, {declared: "{}"}, " ".join(c_type), name)
    raise DeclarationError(f"'{declared}' is not a parameter")


def parameters_of(family: Family, variant: Variant) -> list[Parameter]:
    words = [declared.split() for declared in family.parameters]
    shared = {each[1]: each[2] for each in words if each[0] == "type"}
    shared[EXECUTION] = next((each[-1] for each in words if each[0] == "execution"), "execution")
    return [expand(declared, shared, variant) for declared in family.parameters]
