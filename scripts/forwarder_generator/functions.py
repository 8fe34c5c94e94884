"""One function that forwards its call, and the edits that set it apart from its target."""

from dataclasses import dataclass, field

from .conventions import Forwarder
from .prototypes import Target


@dataclass
class Function:
    library: Forwarder
    enums: set[str]
    symbol: str
    target: Target
    parameters: list[tuple[str, str]]  # Names and types. A type may still need translating.
    fixed: dict[str, str] = field(default_factory=dict)
    needed: list[str] = field(default_factory=list)
    waits: bool = False

    def apply(self, edit: str) -> bool:
        """Returns False if the edit names a parameter that is not there."""
        places = {name: place for place, (name, _) in enumerate(self.parameters)}
        match edit.split():
            case ["waits"]:
                self.waits = True
            case ["needs", name] if name in places:
                self.needed.append(name)
            case [name, "=", *expression] if name in places:
                self.fixed[name] = " ".join(expression)
                del self.parameters[places[name]]
            case [name, "swaps", "with", other] if name in places and other in places:
                first, second, every = places[name], places[other], self.parameters
                every[first], every[second] = every[second], every[first]
            case [*c_type, name, "after", other] if other in places:
                self.parameters.insert(places[other] + 1, (name, " ".join(c_type)))
            case [*c_type, name] if name in places and not {"=", "swaps"} & {*c_type}:
                self.parameters[places[name]] = name, " ".join(c_type)
            case _:
                return False
        return True

    def types(self) -> dict[str, str]:
        return {name: self.library.translate(c_type) for name, c_type in self.parameters}

    def prototype(self, mark: str = "") -> str:
        """`mark` goes before each parameter that the target lacks."""
        parameters = ", ".join(
            f"{mark * (name not in self.target.parameters)}{c_type} {name}"
            for name, c_type in self.types().items()
        )
        return f"{self.library.name}Status_t {self.symbol}({parameters})"

    def definition(self) -> str:
        types = self.types()
        arguments = ", ".join(
            self.fixed.get(name) or (name if types[name] == c_type else f"as<{c_type}>({name})")
            for name, c_type in self.target.parameters.items()
        )
        call = f"{self.target.symbol}({arguments})"
        lines = []
        if enums := [name for name, c_type in types.items() if c_type in self.enums]:
            lines.append(f"if (const auto status = check_enums({', '.join(enums)})) return status;")
        refusal = f"{self.library.name.upper()}_STATUS_INVALID_VALUE"
        lines += [f"if ({name} == nullptr) return {refusal};" for name in self.needed]
        lines.append(f"return to_status({f'waited(handle, {call})' if self.waits else call});")
        body = "".join(f"    {line}\n" for line in lines)
        return f"{self.prototype('[[maybe_unused]] ')} {{\n{body}}}\n"
