"""What each of hipBLAS and hipSPARSE calls the types of the library beneath it."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Forwarder:
    name: str
    beneath: str
    types: dict[str, str]  # By their names in the library beneath, without its prefix.

    def translate(self, c_type: str) -> str:
        return re.sub(rf"\b{self.beneath}_(\w+)", lambda found: self.types[found[1]], c_type)


def own(prefix: str, **names: str) -> dict[str, str]:
    return {beneath: f"{prefix}{name}_t" for beneath, name in names.items()}


COMMON = {
    "int": "int",
    "float_complex": "hipComplex",
    "double_complex": "hipDoubleComplex",
    "datatype": "hipDataType",
}

HIPBLAS = Forwarder(
    "hipblas",
    "rocblas",
    COMMON
    | {"half": "hipblasHalf", "bfloat16": "hipblasBfloat16", "stride": "hipblasStride"}
    | own(
        "hipblas",
        handle="Handle",
        operation="Operation",
        fill="FillMode",
        diagonal="DiagType",
        side="SideMode",
        pointer_mode="PointerMode",
        atomics_mode="AtomicsMode",
        math_mode="Math",
        gemm_algo="GemmAlgo",
    ),
)

HIPSPARSE = Forwarder(
    "hipsparse",
    "rocsparse",
    COMMON
    | own(
        "hipsparse",
        handle="Handle",
        mat_descr="MatDescr",
        hyb_mat="HybMat",
        spvec_descr="SpVecDescr",
        dnvec_descr="DnVecDescr",
        spmat_descr="SpMatDescr",
        dnmat_descr="DnMatDescr",
        const_spvec_descr="ConstSpVecDescr",
        const_dnvec_descr="ConstDnVecDescr",
        const_spmat_descr="ConstSpMatDescr",
        const_dnmat_descr="ConstDnMatDescr",
        action="Action",
        diag_type="DiagType",
        direction="Direction",
        fill_mode="FillMode",
        format="Format",
        hyb_partition="HybPartition",
        index_base="IndexBase",
        indextype="IndexType",
        matrix_type="MatrixType",
        operation="Operation",
        order="Order",
        pointer_mode="PointerMode",
        solve_policy="SolvePolicy",
        spmat_attribute="SpMatAttribute",
        dense_to_sparse_alg="DenseToSparseAlg",
        sparse_to_dense_alg="SparseToDenseAlg",
        sddmm_alg="SDDMMAlg",
        spgemm_alg="SpGEMMAlg",
        spmm_alg="SpMMAlg",
        spmv_alg="SpMVAlg",
        spsm_alg="SpSMAlg",
        spsv_alg="SpSVAlg",
    ),
)

FORWARDERS = {library.name: library for library in (HIPBLAS, HIPSPARSE)}

# By letter: the type, and the end of its enumerator in the library beneath.
ELEMENTS = {
    "s": ("float", "f32_r"),
    "d": ("double", "f64_r"),
    "c": ("hipComplex", "f32_c"),
    "z": ("hipDoubleComplex", "f64_c"),
}
