// A problem with its defaults filled in and its operands on the device.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "routines/axpy/case.hpp"
#include "routines/axpyi/case.hpp"
#include "routines/cg/case.hpp"
#include "routines/classify/case.hpp"
#include "routines/copy/case.hpp"
#include "routines/count_nonzeros/case.hpp"
#include "routines/dense_to_sparse/case.hpp"
#include "routines/dgmm/case.hpp"
#include "routines/gather/case.hpp"
#include "routines/geam/case.hpp"
#include "routines/gemmi/case.hpp"
#include "routines/gemv/case.hpp"
#include "routines/ger/case.hpp"
#include "routines/index_vectors/case.hpp"
#include "routines/reduction/case.hpp"
#include "routines/scal/case.hpp"
#include "routines/scatter/case.hpp"
#include "routines/sparse_convert/case.hpp"
#include "routines/sparse_dot/case.hpp"
#include "routines/sparse_to_dense/case.hpp"
#include "routines/spmm/case.hpp"
#include "routines/spmv/case.hpp"

namespace waveblas::clients {

/// For what makes the call in another way: a vendor's peer, the drop-in's bench, or the test of far
/// offsets. A routine that is not listed has std::monostate, and goes without those.
using Arguments =
    std::variant<std::monostate, ScalArguments, AxpyArguments, CopyArguments, ReductionArguments,
                 GemvArguments, GerArguments, DgmmArguments, GeamArguments, ClassifyArguments,
                 ScatterArguments, GatherArguments, AxpyiArguments, SparseDotArguments,
                 SpmvArguments, SpmmArguments, GemmiArguments, SparseToDenseArguments,
                 CountNonzerosArguments, DenseToSparseArguments, SparseConvertArguments,
                 IndexVectorsArguments, CgArguments>;

/// Headings and their values.
using Columns = std::vector<std::pair<std::string, std::string>>;

struct Workload {
    std::unique_ptr<Case> subject;
    Arguments arguments;
    Columns description;
};

}  // namespace waveblas::clients
