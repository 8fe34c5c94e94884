// A problem with its defaults filled in and its operands on the device.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "common/axpy_case.hpp"
#include "common/axpyi_case.hpp"
#include "common/cg_case.hpp"
#include "common/copy_case.hpp"
#include "common/dense_to_sparse_case.hpp"
#include "common/dgmm_case.hpp"
#include "common/gather_case.hpp"
#include "common/geam_case.hpp"
#include "common/gemmi_case.hpp"
#include "common/gemv_case.hpp"
#include "common/ger_case.hpp"
#include "common/index_vectors_case.hpp"
#include "common/reduction_case.hpp"
#include "common/scal_case.hpp"
#include "common/scatter_case.hpp"
#include "common/sparse_convert_case.hpp"
#include "common/sparse_dot_case.hpp"
#include "common/sparse_to_dense_case.hpp"
#include "common/spmm_case.hpp"
#include "common/spmv_case.hpp"

namespace waveblas::clients {

using Arguments =
    std::variant<ScalArguments, AxpyArguments, CopyArguments, ReductionArguments, GemvArguments,
                 GerArguments, DgmmArguments, GeamArguments, ScatterArguments, GatherArguments,
                 AxpyiArguments, SparseDotArguments, SpmvArguments, SpmmArguments, GemmiArguments,
                 SparseToDenseArguments, CountNonzerosArguments, DenseToSparseArguments,
                 SparseConvertArguments, SparseSortArguments, IndexVectorsArguments, CgArguments>;

/// Headings and their values.
using Columns = std::vector<std::pair<std::string, std::string>>;

struct Workload {
    std::unique_ptr<Case> subject;
    Arguments arguments;
    Columns description;
};

}  // namespace waveblas::clients
