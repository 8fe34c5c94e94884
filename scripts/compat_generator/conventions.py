"""How each drop-in library spells its symbols, types and logs. No other module names a library."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Element:
    """The type that a letter of a symbol stands for."""

    c_type: str
    datatype: str  # Its enumerator.
    log_name: str = ""


@dataclass(frozen=True)
class Log:
    """For a library whose logs are made from the declarations."""

    type_flags: str  # On the bench line of a typed symbol, unless its family has others.
    rules: tuple[str, ...]  # What a family may ask for: the switches of LogRules in C++.


@dataclass(frozen=True)
class Library:
    name: str
    prefix: str
    export: str
    status: str
    handle: str
    integer: str
    elements: dict[str, Element]
    has_64: bool = False  # Each symbol has a twin with 64-bit sizes.

    batch_forms: tuple[str, ...] = ("plain",)
    batch_count: str = ""
    stride: str = ""  # The parameter, given its operand's {name}.

    datatype: str = ""  # The C type of the type arguments of _ex symbols.
    type_argument: str = ""  # The name of one, given its operand's {name} in lower case.

    index_type: str = ""  # The enumerator for an array of `integer`.
    log: Log | None = None
    # In the call table a parameter's field has its name, in lower case, or else one of these.
    fields: dict[str, str] = field(default_factory=dict)


def roc_elements(library: str, **types: tuple[str, str]) -> dict[str, Element]:
    """s, d, c and z, and the other `types`: by letter, the C type and the name in logs."""
    types = {
        "s": ("float", "f32_r"),
        "d": ("double", "f64_r"),
        "c": (f"{library}_float_complex", "f32_c"),
        "z": (f"{library}_double_complex", "f64_c"),
    } | types
    return {
        letter: Element(c_type, f"{library}_datatype_{name}", name)
        for letter, (c_type, name) in types.items()
    }


ROCBLAS = Library(
    name="rocblas",
    prefix="rocblas_",
    export="ROCBLAS_EXPORT",
    status="rocblas_status",
    handle="rocblas_handle",
    integer="rocblas_int",
    elements=roc_elements("rocblas", h=("rocblas_half", "f16_r"), b=("rocblas_bfloat16", "bf16_r")),
    has_64=True,
    batch_forms=("plain", "batched", "strided_batched"),
    batch_count="batch_count",
    stride="rocblas_stride stride_{name}",
    datatype="rocblas_datatype",
    type_argument="{name}_type",
    log=Log(
        type_flags="-r T",
        rules=(
            "ex_types_last",
            "batch_count_after_result",
            "untyped_scalars",
            "untyped_matrices",
            "scalars_by_address",
            "scalars_in_profile",
            "math_mode",
            "may_be_in_place",
        ),
    ),
    fields={"transA": "trans_a", "transB": "trans_b", "cosine": "alpha", "sine": "beta"}
    | {"d1": "a", "d2": "b", "s": "d", "x1": "x", "y1": "y"}
    | dict.fromkeys(["cs", "param", "invA"], "c"),
)

ROCSPARSE = Library(
    name="rocsparse",
    prefix="rocsparse_",
    export="ROCSPARSE_EXPORT",
    status="rocsparse_status",
    handle="rocsparse_handle",
    integer="rocsparse_int",
    elements=roc_elements("rocsparse", i=("rocsparse_int", "i32_r")),
    index_type="rocsparse_indextype_i32",
    fields=dict.fromkeys(["csr_val", "csc_val", "coo_val", "x_val"], "values")
    | dict.fromkeys(["csr_row_ptr", "csc_col_ptr", "coo_row_ind"], "major")
    | dict.fromkeys(["csr_col_ind", "csc_row_ind", "coo_col_ind", "x_ind"], "minor")
    | dict.fromkeys(["nnz_per_rows", "nnz_per_columns", "nnz_per_row_columns"], "counts")
    | dict.fromkeys(["nnz_total_dev_host_ptr", "data_status"], "result")
    | {"trans": "trans_a", "mat": "mat_a", "ld": "lda", "p": "perm"},
)

LIBRARIES = {library.name: library for library in (ROCBLAS, ROCSPARSE)}
