// The peers of the routines on matrices with a structure.
#include "bench/peers/cublas.hpp"

namespace waveblas::clients {
namespace {

/// A matrix as cuBLAS is told of it.
struct Stored {
    Stored(const Case& subject, const char* name, const waveblas_matrix& view)
        : structure(subject.structure(name)),
          data(view.data),
          ld(subject.dense(name).layout().ld()),
          order(subject.dense(name).layout().shape().cols),
          is_complex(format_of(type_of(view)).is_complex()),
          op(!transposes(subject.op(name)) ? CUBLAS_OP_N
             : is_conjugated(view)         ? CUBLAS_OP_C
                                           : CUBLAS_OP_T),
          has_op(op != CUBLAS_OP_N || !is_conjugated(view)) {}

    [[nodiscard]] cublasFillMode_t uplo() const {
        return structure.triangle == Triangle::lower ? CUBLAS_FILL_MODE_LOWER
                                                     : CUBLAS_FILL_MODE_UPPER;
    }
    [[nodiscard]] cublasDiagType_t diag() const {
        return structure.unit_diagonal ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
    }
    [[nodiscard]] bool is_hermitian() const {
        return !is_complex || structure.symmetry == Symmetry::hermitian;
    }
    /// Of a triangle, if its band storage has no other diagonals.
    [[nodiscard]] std::optional<std::int64_t> bandwidth() const {
        const bool is_lower = structure.triangle == Triangle::lower;
        if ((is_lower ? structure.ku : structure.kl) != 0) return std::nullopt;
        return is_lower ? structure.kl : structure.ku;
    }
    [[nodiscard]] bool is_plainly_mirrored() const {
        return structure.symmetry != Symmetry::general && !structure.unit_diagonal &&
               op == CUBLAS_OP_N && has_op && bandwidth();
    }

    Structure structure;
    Pointer data;
    std::int64_t ld, order;
    bool is_complex;
    cublasOperation_t op;
    bool has_op;
};

#define ALL_TYPES(stem) \
    TYPED(cublasS##stem##_64, cublasD##stem##_64, cublasC##stem##_64, cublasZ##stem##_64)
#define HERMITIAN(real, complex) \
    TYPED(cublasS##real##_64, cublasD##real##_64, cublasC##complex##_64, cublasZ##complex##_64)

bool is_plain(const waveblas_vector& x) {
    return !is_batched(x) && !is_conjugated(x) && x.increment != 0;
}

std::vector<Peer> on_vector(Case& subject, waveblas_matrix view, waveblas_vector x) {
    const Stored a(subject, "a", view);
    if (!is_plain(x) || !a.has_op || !a.bandwidth()) return {};
    const auto add = [&](const auto& products, const auto& solves,
                         auto... matrix) -> std::vector<Peer> {
        const auto with = [&](const auto& entries) {
            return Peers(type_of(x))
                .add_typed(entries, a.uplo(), a.op, a.diag(), a.order, matrix..., lowest(x),
                           x.increment);
        };
        return subject.routine().name == "trmv" ? with(products) : with(solves);
    };
    switch (a.structure.storage) {
        case Storage::banded:
            return add(ALL_TYPES(tbmv), ALL_TYPES(tbsv), *a.bandwidth(), a.data, a.ld);
        case Storage::packed: return add(ALL_TYPES(tpmv), ALL_TYPES(tpsv), a.data);
        default: return add(ALL_TYPES(trmv), ALL_TYPES(trsv), a.data, a.ld);
    }
}

std::vector<Peer> on_matrix(Case& subject, waveblas_scalar scalar, waveblas_matrix view,
                            waveblas_matrix b, waveblas_matrix c) {
    const Parameters& p = subject.parameters();
    const Stored a(subject, "a", view);
    const cublasSideMode_t side = p.side == Side::left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
    const HostScalar alpha(scalar, p.type);
    const std::int64_t ldb = subject.dense("b").layout().ld(),
                       ldc = subject.dense("c").layout().ld();
    if (!a.has_op || subject.op("b") != Op::none) return {};
    Peers found(p.type);
    if (subject.routine().name == "trmm") {
        if (is_batched(c)) return {};
        return found.add_typed(ALL_TYPES(trmm), side, a.uplo(), a.op, a.diag(), p.m, p.n, alpha,
                               a.data, a.ld, Pointer{b.data}, ldb, Pointer{c.data}, ldc);
    }
    if (p.in_place == InPlace::none || view.batch.kind != c.batch.kind) return {};
    if (c.batch.kind == WAVEBLAS_BATCH_POINTERS)
        return found.add_typed(ALL_TYPES(trsmBatched), side, a.uplo(), a.op, a.diag(), p.m, p.n,
                               alpha, a.data, a.ld, Pointer{c.data}, ldc, c.batch.count);
    if (is_batched(c)) return {};
    return found.add_typed(ALL_TYPES(trsm), side, a.uplo(), a.op, a.diag(), p.m, p.n, alpha, a.data,
                           a.ld, Pointer{c.data}, ldc);
}

std::vector<Peer> rot(Case& /*subject*/, waveblas_scalar c, waveblas_scalar s, waveblas_vector x,
                      waveblas_vector y) {
    if (!is_plain(x) || !is_plain(y)) return {};
    return Peers(type_of(x))
        .add_typed(ALL_TYPES(rot), x.size, lowest(x), x.increment, lowest(y), y.increment,
                   HostScalar(c, type_of(x)), HostScalar(s, type_of(x)));
}

}  // namespace

std::vector<Peer> structured_gemv_peers(Case& subject, waveblas_scalar first, waveblas_matrix view,
                                        waveblas_vector x, waveblas_scalar second,
                                        waveblas_vector y) {
    const Stored a(subject, "a", view);
    if (!is_plain(x) || !is_plain(y) || !a.has_op) return {};
    const HostScalar alpha(first, type_of(y)), beta(second, type_of(y));
    const auto add = [&](const auto& entries, auto... matrix) -> std::vector<Peer> {
        return Peers(type_of(y))
            .add_typed(entries, matrix..., lowest(x), x.increment, beta, lowest(y), y.increment);
    };
    const Parameters& p = subject.parameters();
    if (a.structure.triangle == Triangle::whole)
        return add(ALL_TYPES(gbmv), a.op, p.m, p.n, p.kl, p.ku, alpha, a.data, a.ld);
    if (!a.is_plainly_mirrored() || (!a.is_hermitian() && p.storage != Storage::full)) return {};
    if (p.storage == Storage::banded)
        return add(HERMITIAN(sbmv, hbmv), a.uplo(), a.order, *a.bandwidth(), alpha, a.data, a.ld);
    if (p.storage == Storage::packed)
        return add(HERMITIAN(spmv, hpmv), a.uplo(), a.order, alpha, a.data);
    if (a.is_hermitian()) return add(HERMITIAN(symv, hemv), a.uplo(), a.order, alpha, a.data, a.ld);
    return add(ALL_TYPES(symv), a.uplo(), a.order, alpha, a.data, a.ld);
}

std::vector<Peer> structured_ger_peers(Case& subject, waveblas_scalar scalar, waveblas_vector x,
                                       waveblas_vector y, waveblas_matrix view) {
    const Stored a(subject, "a", view);
    const bool is_packed = a.structure.storage == Storage::packed;
    if (is_batched(view) || !is_plain(x) || y.increment == 0 || !a.is_plainly_mirrored() ||
        a.structure.storage == Storage::banded ||
        is_conjugated(y) != (a.is_complex && a.is_hermitian()) ||
        (is_packed && !a.is_hermitian())) {
        return {};
    }
    const auto add = [&](const auto& packed, const auto& hermitian, const auto& symmetric,
                         auto... second) -> std::vector<Peer> {
        const auto with = [&](const auto& entries, auto... matrix) {
            return Peers(type_of(x))
                .add_typed(entries, a.uplo(), a.order, HostScalar(scalar, type_of(x)), lowest(x),
                           x.increment, second..., matrix...);
        };
        if (is_packed) return with(packed, a.data);
        return a.is_hermitian() ? with(hermitian, a.data, a.ld) : with(symmetric, a.data, a.ld);
    };
    if (subject.routine().name == "ger2")
        return add(HERMITIAN(spr2, hpr2), HERMITIAN(syr2, her2), ALL_TYPES(syr2), lowest(y),
                   y.increment);
    if (!subject.parameters().has_twins) return {};
    return add(HERMITIAN(spr, hpr), HERMITIAN(syr, her), ALL_TYPES(syr));
}

std::vector<Peer> structured_gemm_peers(Case& subject, waveblas_scalar first, waveblas_matrix left,
                                        waveblas_matrix right, waveblas_scalar second,
                                        waveblas_matrix /*c*/, waveblas_matrix output) {
    const Parameters& p = subject.parameters();
    const Stored a(subject, "a", left), b(subject, "b", right), d(subject, "d", output);
    if (is_batched(output) || p.in_place != InPlace::c || p.op_c != Op::none ||
        !is_col_major(output) || !a.has_op || !b.has_op)
        return {};
    const HostScalar alpha(first, p.type), beta(second, p.type);
    const auto add = [&](const Stored& mirrored, const auto& hermitian, const auto& symmetric,
                         auto... arguments) -> std::vector<Peer> {
        const auto with = [&](const auto& entries) {
            return Peers(p.type).add_typed(entries, arguments..., beta, d.data, d.ld);
        };
        if (!mirrored.is_plainly_mirrored()) return {};
        return mirrored.is_hermitian() ? with(hermitian) : with(symmetric);
    };
    if (p.mirrored_factor) {
        const bool is_left = p.mirrored_factor == Side::left;
        const Stored &square = is_left ? a : b, &other = is_left ? b : a;
        if (other.op != CUBLAS_OP_N) return {};
        return add(square, HERMITIAN(symm, hemm), ALL_TYPES(symm),
                   is_left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT, square.uplo(), p.m, p.n, alpha,
                   square.data, square.ld, other.data, other.ld);
    }
    const cublasOperation_t turn = d.is_complex && d.is_hermitian() ? CUBLAS_OP_C : CUBLAS_OP_T;
    if (std::min(a.op, b.op) != CUBLAS_OP_N || std::max(a.op, b.op) != turn) return {};
    if (subject.routine().name == "gemm2")
        return add(d, HERMITIAN(syr2k, her2k), ALL_TYPES(syr2k), d.uplo(), a.op, p.n, p.k, alpha,
                   a.data, a.ld, b.data, b.ld);
    if (p.has_twins)
        return add(d, HERMITIAN(syrk, herk), ALL_TYPES(syrk), d.uplo(), a.op, p.n, p.k, alpha,
                   a.data, a.ld);
    return add(d, HERMITIAN(syrkx, herkx), ALL_TYPES(syrkx), d.uplo(), a.op, p.n, p.k, alpha,
               a.data, a.ld, b.data, b.ld);
}

const PeerTable structured_peers = {
    {"rot", with_arguments<rot>},
    {"ger2", with_arguments<structured_ger_peers>},
    {"trmv", with_arguments<on_vector>},
    {"trsv", with_arguments<on_vector>},
    {"gemm2", with_arguments<structured_gemm_peers>},
    {"trmm", with_arguments<on_matrix>},
    {"trsm", with_arguments<on_matrix>},
};

}  // namespace waveblas::clients
