// The peers of spgemm, spgeam and sddmm. Each call runs all stages, in buffers that it already has.
#include "bench/peers/cusparse.hpp"

namespace waveblas::clients {
namespace {

/// cuSPARSE wants sorted rows, and the same indexing throughout.
template <class... Sparse>
bool suits_all_stages(const Case& subject, const waveblas_sparse_matrix& output,
                      const Sparse&... inputs) {
    const Parameters& p = subject.parameters();
    return p.parts == WAVEBLAS_ALL_PARTS && !p.sparse.shuffled && is_plain_csr(output) &&
           (... && (is_plain_csr(inputs) && inputs.indexing.base == output.indexing.base));
}

Call prepare_spgemm(const waveblas_scalar& alpha, const waveblas_sparse_matrix& a,
                    const waveblas_sparse_matrix& b, const waveblas_sparse_matrix& d) {
    static constexpr float zero = 0;
    const auto stage = [handle = sparse_handle(), factor = HostScalar(alpha, type_of(d)),
                        none = HostScalar(waveblas_host_scalar(WAVEBLAS_F32, &zero), type_of(d)),
                        left = describe(a), right = describe(b), type = data_type(d.type)](
                           auto step, cusparseSpMatDescr_t product, auto... rest) {
        check(step(handle.get(), as_stored, as_stored, factor.get(), left.get(), right.get(),
                   none.get(), product, type, CUSPARSE_SPGEMM_DEFAULT, rest...),
              "cusparseSpGEMM");
    };
    // The first call finds the sizes of the two buffers.
    auto buffers = std::make_shared<std::array<std::shared_ptr<DeviceBuffer>, 2>>();
    return [=] {
        waveblas_sparse_matrix empty = d;
        empty.entries = 0;
        empty.col_indices = empty.values = nullptr;
        const auto product = describe(empty);
        const auto state = make_state(cusparseSpGEMM_createDescr, cusparseSpGEMM_destroyDescr);
        const auto with_room = [&](auto step, std::shared_ptr<DeviceBuffer>& buffer) {
            size_t bytes = 0;
            stage(step, product.get(), state.get(), &bytes, nullptr);
            if (!buffer) buffer = scratch(bytes);
            stage(step, product.get(), state.get(), &bytes, buffer->data());
        };
        with_room(cusparseSpGEMM_workEstimation, (*buffers)[0]);
        with_room(cusparseSpGEMM_compute, (*buffers)[1]);
        check(cusparseCsrSetPointers(product.get(), writable(d.offsets), writable(d.col_indices),
                                     writable(d.values)),
              "cusparseCsrSetPointers");
        stage(cusparseSpGEMM_copy, product.get(), state.get());
    };
}

std::vector<Peer> spgemm(Case& subject, waveblas_scalar alpha, waveblas_sparse_matrix a,
                         waveblas_sparse_matrix b, waveblas_scalar /*beta*/,
                         waveblas_sparse_matrix c, waveblas_sparse_matrix d) {
    if (c.entries != 0 || !suits_all_stages(subject, d, a, b)) return {};
    return {{"cusparseSpGEMM", [=] { return prepare_spgemm(alpha, a, b, d); }}};
}

/// For f64, which is what the suite times.
std::vector<Peer> spgeam(Case& subject, waveblas_scalar alpha, waveblas_sparse_matrix a,
                         waveblas_scalar beta, waveblas_sparse_matrix b, waveblas_sparse_matrix c) {
    if (c.type != WAVEBLAS_F64 || !suits_all_stages(subject, c, a, b)) return {};
    const auto prepare = [=]() -> Call {
        const auto handle = sparse_handle();
        const auto kind = make_state(cusparseCreateMatDescr, cusparseDestroyMatDescr);
        check(cusparseSetMatIndexBase(kind.get(), cusparse_base(c.indexing)),
              "cusparseSetMatIndexBase");
        const auto rows = static_cast<int>(c.rows);
        const auto cols = static_cast<int>(c.cols);
        const auto ints = writable<int>;
        const auto sum = [=, first = HostScalar(alpha, WAVEBLAS_F64),
                          second = HostScalar(beta, WAVEBLAS_F64)](auto step, auto* buffer) {
            return step(handle.get(), rows, cols, first, kind.get(), static_cast<int>(a.entries),
                        writable<double>(a.values), ints(a.offsets), ints(a.col_indices), second,
                        kind.get(), static_cast<int>(b.entries), writable<double>(b.values),
                        ints(b.offsets), ints(b.col_indices), kind.get(),
                        writable<double>(c.values), ints(c.offsets), ints(c.col_indices), buffer);
        };
        size_t bytes = 0;
        check(sum(cusparseDcsrgeam2_bufferSizeExt, &bytes), "cusparseDcsrgeam2_bufferSizeExt");
        return [=, buffer = scratch(bytes)] {
            int total = 0;
            check(cusparseXcsrgeam2Nnz(handle.get(), rows, cols, kind.get(),
                                       static_cast<int>(a.entries), ints(a.offsets),
                                       ints(a.col_indices), kind.get(), static_cast<int>(b.entries),
                                       ints(b.offsets), ints(b.col_indices), kind.get(),
                                       ints(c.offsets), &total, buffer->data()),
                  "cusparseXcsrgeam2Nnz");
            check(sum(cusparseDcsrgeam2, buffer->data()), "cusparseDcsrgeam2");
        };
    };
    return {{"cusparseDcsrgeam2", prepare}};
}

std::vector<Peer> sddmm(Case& /*subject*/, waveblas_scalar alpha, waveblas_matrix a,
                        waveblas_matrix b, waveblas_scalar beta, waveblas_sparse_matrix c) {
    if (is_conjugated(a) || is_conjugated(b)) return {};
    const auto prepare = [=] {
        const auto sample = [handle = sparse_handle(), first = HostScalar(alpha, type_of(c)),
                             left = describe(a), right = describe(b),
                             second = HostScalar(beta, type_of(c)), output = describe(c),
                             type = data_type(c.type)](auto step, auto* buffer) {
            return step(handle.get(), as_stored, as_stored, first.get(), left.get(), right.get(),
                        second.get(), output.get(), type, CUSPARSE_SDDMM_ALG_DEFAULT, buffer);
        };
        return prepare_product("cusparseSDDMM", sample, cusparseSDDMM_bufferSize,
                               cusparseSDDMM_preprocess, cusparseSDDMM);
    };
    return {{"cusparseSDDMM", prepare}};
}

}  // namespace

const PeerTable algebra_peers = {
    {"spgemm", with_arguments<spgemm>},
    {"spgeam", with_arguments<spgeam>},
    {"sddmm", with_arguments<sddmm>},
};

}  // namespace waveblas::clients
