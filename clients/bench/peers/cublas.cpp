// The peers of the dense routines.
#include "bench/peers/cublas.hpp"

#include <algorithm>

namespace waveblas::clients {
namespace {

bool is_half(waveblas_type type) {
    return compute_type(type) != type;
}

std::vector<Peer> dot(Case& /*subject*/, waveblas_vector x, waveblas_vector y,
                      waveblas_result result) {
    if (is_batched(x) || is_batched(y) || is_conjugated(y) || result.type != x.type) return {};
    Peers found(type_of(x), result.kind == WAVEBLAS_RESULT_DEVICE);
    const auto add = [&](const auto& entries, const auto& generic) {
        found.add_typed(entries, x.size, lowest(x), x.increment, lowest(y), y.increment,
                        Pointer{result.data});
        if (!is_half(type_of(x))) return;
        found.add(generic, x.size, lowest(x), data_type(x.type), x.increment, lowest(y),
                  data_type(y.type), y.increment, result.data, data_type(result.type), CUDA_R_32F);
    };
    if (is_conjugated(x)) {
        add(TYPED(cublasSdot_64, cublasDdot_64, cublasCdotc_64, cublasZdotc_64),
            ENTRY(cublasDotcEx_64));
    } else {
        add(TYPED(cublasSdot_64, cublasDdot_64, cublasCdotu_64, cublasZdotu_64),
            ENTRY(cublasDotEx_64));
    }
    return found;
}

/// For a reduction of x alone.
template <class Entries>
Peers unary(const Entries& entries, const waveblas_vector& x, const waveblas_result& result) {
    Peers found(type_of(x), result.kind == WAVEBLAS_RESULT_DEVICE);
    if (is_batched(x) || x.increment < 1) return found;
    return found.add_typed(entries, x.size, lowest(x), x.increment, Pointer{result.data});
}

std::vector<Peer> nrm2(Case& /*subject*/, waveblas_vector x, waveblas_result result) {
    Peers found =
        unary(TYPED(cublasSnrm2_64, cublasDnrm2_64, cublasScnrm2_64, cublasDznrm2_64), x, result);
    if (!is_half(type_of(x)) || result.type != x.type || is_batched(x) || x.increment < 1)
        return found;
    return found.add(ENTRY(cublasNrm2Ex_64), x.size, x.data, data_type(x.type), x.increment,
                     result.data, data_type(result.type), CUDA_R_32F);
}

std::vector<Peer> asum(Case& /*subject*/, waveblas_vector x, waveblas_result result) {
    return unary(TYPED(cublasSasum_64, cublasDasum_64, cublasScasum_64, cublasDzasum_64), x,
                 result);
}

std::vector<Peer> iamax(Case& /*subject*/, waveblas_vector x, int /*base*/,
                        waveblas_result result) {
    if (result.type == WAVEBLAS_I32)
        return unary(TYPED(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax), x, result);
    return unary(TYPED(cublasIsamax_64, cublasIdamax_64, cublasIcamax_64, cublasIzamax_64), x,
                 result);
}

std::vector<Peer> iamin(Case& /*subject*/, waveblas_vector x, int /*base*/,
                        waveblas_result result) {
    if (result.type == WAVEBLAS_I32)
        return unary(TYPED(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin), x, result);
    return unary(TYPED(cublasIsamin_64, cublasIdamin_64, cublasIcamin_64, cublasIzamin_64), x,
                 result);
}

std::vector<Peer> scal(Case& /*subject*/, waveblas_scalar alpha, waveblas_vector x) {
    if (is_batched(x) || x.increment < 1) return {};
    Peers found(type_of(x));
    if (is_half(type_of(x))) {
        return found.add(ENTRY(cublasScalEx_64), x.size, HostScalar(alpha, WAVEBLAS_F32),
                         CUDA_R_32F, lowest(x), data_type(x.type), x.increment, CUDA_R_32F);
    }
    const auto add = [&](const auto& entries) {
        return found.add_typed(entries, x.size, HostScalar(alpha, type_of(alpha)), lowest(x),
                               x.increment);
    };
    if (alpha.type == x.type) {
        return add(TYPED(cublasSscal_64, cublasDscal_64, cublasCscal_64, cublasZscal_64));
    }
    return add(TYPED(cublasSscal_64, cublasDscal_64, cublasCsscal_64, cublasZdscal_64));
}

std::vector<Peer> axpy(Case& /*subject*/, waveblas_scalar scalar, waveblas_vector x,
                       waveblas_vector y) {
    if (is_batched(y) || is_conjugated(x)) return {};
    const HostScalar alpha(scalar, compute_type(type_of(y)));
    Peers found(type_of(y));
    if (is_half(type_of(y))) {
        return found.add(ENTRY(cublasAxpyEx_64), y.size, alpha, CUDA_R_32F, lowest(x),
                         data_type(x.type), x.increment, lowest(y), data_type(y.type), y.increment,
                         CUDA_R_32F);
    }
    return found.add_typed(TYPED(cublasSaxpy_64, cublasDaxpy_64, cublasCaxpy_64, cublasZaxpy_64),
                           y.size, alpha, lowest(x), x.increment, lowest(y), y.increment);
}

/// For a copy between column-major matrices.
Peer memcpy_peer(const waveblas_matrix& from, const waveblas_matrix& to) {
    const std::int64_t size = format_of(type_of(to)).bytes();
    Call copy = [=] {
        const bool is_one_run = to.cols == 1 || std::max(from.col_stride, to.col_stride) == to.rows;
        check_hip(is_one_run
                      ? hipMemcpyAsync(writable(to.data), from.data, to.rows * to.cols * size,
                                       hipMemcpyDeviceToDevice, nullptr)
                      : hipMemcpy2DAsync(writable(to.data), to.col_stride * size, from.data,
                                         from.col_stride * size, to.rows * size, to.cols,
                                         hipMemcpyDeviceToDevice, nullptr),
                  "copying on the device");
    };
    return {"cudaMemcpy", [copy] { return copy; }};
}

std::vector<Peer> copy_or_swap(Case& subject, waveblas_vector x, waveblas_vector y) {
    if (is_batched(y)) return {};
    const auto add = [&](const auto& entries) -> std::vector<Peer> {
        return Peers(type_of(y))
            .add_typed(entries, y.size, lowest(x), x.increment, lowest(y), y.increment);
    };
    if (subject.routine().name == "swap")
        return add(TYPED(cublasSswap_64, cublasDswap_64, cublasCswap_64, cublasZswap_64));
    std::vector<Peer> found =
        add(TYPED(cublasScopy_64, cublasDcopy_64, cublasCcopy_64, cublasZcopy_64));
    const auto column = [](waveblas_vector v) {
        return waveblas_col_major(type_of(v), v.data, v.size, 1, v.size);
    };
    if (x.increment == 1 && y.increment == 1) found.push_back(memcpy_peer(column(x), column(y)));
    return found;
}

std::vector<Peer> gemv(Case& subject, waveblas_scalar alpha_view, waveblas_matrix a,
                       waveblas_vector x, waveblas_scalar beta_view, waveblas_vector y) {
    if (!subject.structure("a").is_plain())
        return structured_gemv_peers(subject, alpha_view, a, x, beta_view, y);
    if (!has_operation(a) || is_conjugated(x) || x.increment == 0 || a.data == nullptr) return {};
    const HostScalar alpha(alpha_view, compute_type(type_of(y)));
    const HostScalar beta(beta_view, compute_type(type_of(y)));
    const cublasOperation_t op = operation(a);
    const waveblas_matrix stored = op == CUBLAS_OP_N ? a : waveblas_transposed(a);
    const std::int64_t m = stored.rows;
    const std::int64_t n = stored.cols;
    const std::int64_t lda = stored.col_stride;
    Peers found(type_of(a));
    switch (y.batch.kind) {
        case WAVEBLAS_BATCH_STRIDED:
            return found.add_typed(
                TYPED(cublasSgemvStridedBatched_64, cublasDgemvStridedBatched_64,
                      cublasCgemvStridedBatched_64, cublasZgemvStridedBatched_64),
                op, m, n, alpha, Pointer{a.data}, lda, a.batch.stride, lowest(x), x.increment,
                x.batch.stride, beta, lowest(y), y.increment, y.batch.stride, y.batch.count);
        case WAVEBLAS_BATCH_POINTERS:
            return found.add_typed(TYPED(cublasSgemvBatched_64, cublasDgemvBatched_64,
                                         cublasCgemvBatched_64, cublasZgemvBatched_64),
                                   op, m, n, alpha, Pointer{a.data}, lda, lowest(x), x.increment,
                                   beta, lowest(y), y.increment, y.batch.count);
        default:
            return found.add_typed(
                TYPED(cublasSgemv_64, cublasDgemv_64, cublasCgemv_64, cublasZgemv_64), op, m, n,
                alpha, Pointer{a.data}, lda, lowest(x), x.increment, beta, lowest(y), y.increment);
    }
}

std::vector<Peer> ger(Case& subject, waveblas_scalar alpha, waveblas_vector x, waveblas_vector y,
                      waveblas_matrix a) {
    if (!subject.structure("a").is_plain()) return structured_ger_peers(subject, alpha, x, y, a);
    if (is_batched(a) || is_conjugated(x) || x.increment == 0 || y.increment == 0) return {};
    const auto add = [&](const auto& entries) {
        return Peers(type_of(a))
            .add_typed(entries, a.rows, a.cols, HostScalar(alpha, type_of(a)), lowest(x),
                       x.increment, lowest(y), y.increment, Pointer{a.data}, a.col_stride);
    };
    if (is_conjugated(y))
        return add(TYPED(cublasSger_64, cublasDger_64, cublasCgerc_64, cublasZgerc_64));
    return add(TYPED(cublasSger_64, cublasDger_64, cublasCgeru_64, cublasZgeru_64));
}

std::vector<Peer> dgmm(Case& /*subject*/, waveblas_vector x, waveblas_matrix a, waveblas_matrix c) {
    const bool is_left = is_col_major(c);
    if (!is_left) {
        a = waveblas_transposed(a);
        c = waveblas_transposed(c);
    }
    if (is_batched(c) || !is_col_major(a) || is_conjugated(a) || is_conjugated(x)) return {};
    return Peers(type_of(c))
        .add_typed(TYPED(cublasSdgmm_64, cublasDdgmm_64, cublasCdgmm_64, cublasZdgmm_64),
                   is_left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT, c.rows, c.cols, Pointer{a.data},
                   a.col_stride, lowest(x), x.increment, Pointer{c.data}, c.col_stride);
}

std::vector<Peer> plain_geam(waveblas_scalar alpha, waveblas_matrix a, waveblas_scalar beta,
                             waveblas_matrix b, waveblas_matrix c) {
    return Peers(type_of(c))
        .add_typed(TYPED(cublasSgeam_64, cublasDgeam_64, cublasCgeam_64, cublasZgeam_64),
                   operation(a), operation(b), c.rows, c.cols, HostScalar(alpha, type_of(c)),
                   Pointer{a.data}, leading_dimension(a), HostScalar(beta, type_of(c)),
                   Pointer{b.data}, leading_dimension(b), Pointer{c.data}, c.col_stride);
}

/// Matrices without gaps can take a shape that suits cuBLAS. What is left over is a second call.
Peer folded_geam(waveblas_scalar alpha, waveblas_matrix a, waveblas_scalar beta, waveblas_matrix b,
                 waveblas_matrix c, std::int64_t height) {
    const auto part = [&](std::int64_t first, std::int64_t rows, std::int64_t cols) {
        const auto fold = [&](const waveblas_matrix& whole) {
            const std::int64_t bytes = first * format_of(type_of(c)).bytes();
            return waveblas_col_major(type_of(c), writable<char>(whole.data) + bytes, rows, cols,
                                      height);
        };
        return plain_geam(alpha, fold(a), beta, fold(b), fold(c)).front();
    };
    const std::int64_t elements = c.rows * c.cols, rest = elements % height;
    const Peer body = part(0, height, elements / height), tail = part(elements - rest, rest, 1);
    return {body.name + " folded", [=]() -> Call {
                if (rest == 0) return body.prepare();
                return [first = body.prepare(), second = tail.prepare()] {
                    first();
                    second();
                };
            }};
}

std::vector<Peer> geam(Case& subject, waveblas_scalar alpha, waveblas_matrix a,
                       waveblas_scalar beta, waveblas_matrix b, waveblas_matrix c) {
    // An operand that is not read is null. C in its place is the form that cuBLAS documents.
    if (a.data == nullptr) a = c;
    if (b.data == nullptr) b = c;
    if (is_batched(c) || !has_operation(a) || !has_operation(b)) return {};
    std::vector<Peer> found = plain_geam(alpha, a, beta, b, c);
    if (found.empty() || !is_col_major(a) || !is_col_major(b)) return found;
    if (subject.scalar("alpha").value() == 1.0 && subject.scalar("beta").is_zero() &&
        a.data != c.data)
        found.push_back(memcpy_peer(a, c));
    constexpr std::int64_t height = 4096;
    if (std::max({a.col_stride, b.col_stride, c.col_stride}) == c.rows && c.rows * c.cols >= height)
        found.push_back(folded_geam(alpha, a, beta, b, c, height));
    return found;
}

}  // namespace

const PeerTable dense_peers = {
    {"scal", with_arguments<scal>},         {"axpy", with_arguments<axpy>},
    {"copy", with_arguments<copy_or_swap>}, {"swap", with_arguments<copy_or_swap>},
    {"dot", with_arguments<dot>},           {"nrm2", with_arguments<nrm2>},
    {"asum", with_arguments<asum>},         {"iamax", with_arguments<iamax>},
    {"iamin", with_arguments<iamin>},       {"gemv", with_arguments<gemv>},
    {"ger", with_arguments<ger>},           {"dgmm", with_arguments<dgmm>},
    {"geam", with_arguments<geam>},         {"gemm", with_arguments<gemm_peers>},
};

}  // namespace waveblas::clients
