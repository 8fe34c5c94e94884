// The checks of the routines, each alone and in upstream's order.
#include <functional>

#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::statuses {
namespace {

using SparseStatuses = NeedsDevice;

constexpr float numbers[] = {0, 1, 2};
size_t reported_size = 0;

/// A call's arguments, and what its descriptors are to hold.
struct Args : Arguments {
    Enum descr_type = 0, descr_storage = 0;
    Enum format = csr, major_type = i32, minor_type = i32, a_type = f32, x_type = f32, y_type = f32;
    int a_members = 1, x_members = 1, y_members = 1;
};

constexpr auto m = &Args::m, n = &Args::n, k = &Args::k, nnz = &Args::nnz;
constexpr auto lda = &Args::lda, ldb = &Args::ldb, ldc = &Args::ldc;
constexpr auto op = &Args::trans_a, op_b = &Args::trans_b, base = &Args::idx_base;
constexpr auto compute = &Args::compute_type, alg = &Args::alg, stage = &Args::stage;
constexpr auto alpha = &Args::alpha, beta = &Args::beta, descr = &Args::descr, info = &Args::info;
constexpr auto values = &Args::values, major = &Args::major, minor = &Args::minor;
constexpr auto new_values = &Args::new_values, new_major = &Args::new_major,
               new_minor = &Args::new_minor;
constexpr auto mat_a = &Args::mat_a, mat_b = &Args::mat_b, mat_c = &Args::mat_c;
constexpr auto x = &Args::x, y = &Args::y, a = &Args::a, b = &Args::b, c = &Args::c;
constexpr auto counts = &Args::counts, result = &Args::result, perm = &Args::perm;
constexpr auto size = &Args::buffer_size, buffer = &Args::temp_buffer;
constexpr auto a_type = &Args::a_type, x_type = &Args::x_type, y_type = &Args::y_type;
constexpr auto arrays = {values, major, minor, new_values, new_major, new_minor, x,
                         y,      a,     b,     c,          counts,    perm,      buffer};

struct Change {
    std::function<void(Args&)> make;
    rocsparse_status status;  ///< What it leads to.
};

/// One check, or several in the order in which they are made.
using Changes = std::vector<Change>;
using Checks = std::initializer_list<Changes>;

template <class Field, class Given>
Changes set(Field field, Given value, rocsparse_status status = success) {
    return {Change{[=](Args& args) { args.*field = value; }, status}};
}

Changes null(auto... fields) {
    return {set(fields, nullptr, invalid_pointer).front()...};
}

Changes negative(auto... fields) {
    return {set(fields, -1, invalid_size).front()...};
}

Changes invalid(auto... fields) {
    return {set(fields, junk, invalid_value).front()...};
}

Changes empty(auto... fields) {
    return {set(fields, 0).front()...};
}

Changes unsupported(auto field, Enum value) {
    return set(field, value, not_implemented);
}

Changes joined(Checks checks) {
    Changes all;
    for (const Changes& changes : checks) all.insert(all.end(), changes.begin(), changes.end());
    return all;
}

/// All of the changes as one, with the status of the last.
Changes together(Checks checks) {
    const Changes all = joined(checks);
    const auto make = [=](Args& args) {
        for (const Change& change : all) change.make(args);
    };
    return {Change{make, all.back().status}};
}

Changes all_of_type(rocsparse_datatype type, rocsparse_status status = not_implemented) {
    return together(
        {set(a_type, type), set(x_type, type), set(y_type, type), set(compute, type, status)});
}

const Changes unsorted =
    set(&Args::descr_storage, rocsparse_storage_mode_unsorted, requires_sorted);
const Changes not_general = unsupported(&Args::descr_type, rocsparse_matrix_type_symmetric);
const Changes hermitian = unsupported(&Args::descr_type, rocsparse_matrix_type_hermitian);
const Changes no_buffers = together({null(size, buffer)});
const Changes asks_size = set(buffer, nullptr);
const Changes short_lda = set(lda, 1, invalid_size), short_ldc = set(ldc, 1, invalid_size);
const Changes short_indices = unsupported(&Args::minor_type, u16);
const Changes narrow_offsets = unsupported(&Args::minor_type, i64);
const Changes identity = together({set(alpha, &numbers[0]), set(beta, &numbers[1])});
const Changes no_arrays{Change{[](Args& args) {
                                   for (const auto array : arrays) args.*array = nullptr;
                               },
                               success}};

struct Descriptors {
    explicit Descriptors(const Args& args)
        : spvec(2, args.nnz, untouchable(), untouchable(), args.minor_type, zero, args.x_type),
          spmat(args.format, 2, 3, args.nnz, untouchable(), untouchable(), untouchable(),
                args.major_type, args.minor_type, zero, args.a_type),
          x_vector(3, untouchable(), args.x_type),
          y_vector(args.m, untouchable(), args.y_type),
          x_matrix(2, 3, 4, untouchable(), args.x_type),
          y_matrix(args.m, args.n, 4, untouchable(), args.y_type) {
        rocsparse_spmat_set_strided_batch(spmat, args.a_members);
        rocsparse_dnmat_set_strided_batch(x_matrix, args.x_members, 12);
        rocsparse_dnmat_set_strided_batch(y_matrix, args.y_members, 12);
        rocsparse_spmat_set_attribute(spmat, rocsparse_spmat_matrix_type, &args.descr_type, 4);
        rocsparse_spmat_set_attribute(spmat, rocsparse_spmat_storage_mode, &args.descr_storage, 4);
    }

    Spvec spvec;
    Spmat spmat;
    Dnvec x_vector, y_vector;
    Dnmat x_matrix, y_matrix;
};

/// Replaces an argument that no change has made null.
void pass(Pointer& argument, Pointer descriptor) {
    if (static_cast<void*>(argument) != nullptr) argument = descriptor;
}

struct Routine {
    std::string family;
    Changes usual = {};  ///< Where its valid call differs from most.
    /// The last step before the call. A generic routine gets its descriptors here.
    std::function<void(Args&, const Descriptors&)> finish = nullptr;
};

/// The status of a call that would pass its checks, but for the `changes`.
rocsparse_status outcome(const Routine& routine, Checks changes) {
    const SparseHandle handle;
    const Descr general;
    const Info fresh;
    Args args{{.handle = handle,
               .m = 2,
               .n = 3,
               .k = 4,
               .nnz = 2,
               .alpha = &numbers[2],
               .beta = &numbers[2],
               .descr = general,
               .info = fresh}};
    for (const auto array : arrays) args.*array = untouchable();
    args.mat_a = args.mat_b = args.mat_c = args.result = untouchable();
    args.lda = args.ldb = args.ldc = 4;
    args.dir = args.copy_values = 1;
    args.buffer_size = &reported_size;
    for (const Change& change : joined({routine.usual, joined(changes)})) change.make(args);
    rocsparse_set_mat_type(general, args.descr_type);
    rocsparse_set_mat_storage_mode(general, args.descr_storage);
    std::optional<Descriptors> descriptors;
    if (routine.finish) routine.finish(args, descriptors.emplace(args));
    return call(routine.family, args);
}

/// A null handle comes first. Each check must decide alone, and together with all that follow it.
void expect_checks(const Routine& routine, Checks in_order) {
    SCOPED_TRACE(routine.family);
    const Changes checks = joined({set(&Args::handle, nullptr, invalid_handle), joined(in_order)});
    Changes from_last;
    for (size_t i = checks.size(); i-- > 0;) {
        from_last.push_back(checks[i]);
        EXPECT_EQ(outcome(routine, {Changes{checks[i]}}), checks[i].status)
            << "check " << i << " alone";
        EXPECT_EQ(outcome(routine, {from_last}), checks[i].status) << "checks from " << i << " on";
    }
}

size_t size_from(const Routine& routine, Checks changes) {
    reported_size = 12345;
    EXPECT_EQ(outcome(routine, changes), success);
    return reported_size;
}

TEST_F(SparseStatuses, SctrGthrAndGthrz) {
    expect_checks({"gthr"}, {invalid(base), negative(nnz), empty(nnz), null(y, values, minor)});
    for (const char* name : {"gthrz", "sctr"}) {
        expect_checks({name}, {negative(nnz), null(y, values, minor), invalid(base)});
        EXPECT_EQ(outcome({name}, {empty(nnz), no_arrays}), success);
        EXPECT_EQ(outcome({name}, {empty(nnz), invalid(base)}), invalid_value);
    }
}

Routine on_vectors(const char* family) {
    return {family, {}, [](Args& args, const Descriptors& d) {
                pass(args.x, d.spvec);
                pass(args.y, d.y_vector);
            }};
}

TEST_F(SparseStatuses, Scatter) {
    expect_checks(
        on_vectors("scatter"),
        {null(x, y), unsupported(y_type, f64), set(&Args::minor_type, u16, invalid_value),
         all_of_type(i32_r, invalid_value), all_of_type(rocsparse_datatype_u8_r, invalid_value),
         all_of_type(rocsparse_datatype_u32_r, invalid_value), empty(nnz)});
    const Spvec one_entry(2, 1, untouchable(), untouchable()), nothing(0, 0, nullptr, nullptr);
    EXPECT_EQ(rocsparse_scatter(SparseHandle(), one_entry, Dnvec(0, nullptr)), invalid_size);
    EXPECT_EQ(rocsparse_scatter(SparseHandle(), nothing, Dnvec(0, nullptr)), success);
}

TEST_F(SparseStatuses, Gather) {
    expect_checks(on_vectors("gather"), {null(y, x), unsupported(y_type, f64), short_indices,
                                         all_of_type(i32_r), empty(nnz)});
}

TEST_F(SparseStatuses, Axpyi) {
    expect_checks({"axpyi"}, {invalid(base), negative(nnz), empty(nnz), null(alpha),
                              set(alpha, &numbers[0]), null(values, minor, y)});
}

TEST_F(SparseStatuses, Axpby) {
    expect_checks(on_vectors("axpby"), {null(alpha, x, beta, y), unsupported(y_type, f64),
                                        all_of_type(i8_r), short_indices, set(m, 0, invalid_size)});
    const Spvec nothing(0, 0, nullptr, nullptr);
    EXPECT_EQ(rocsparse_axpby(SparseHandle(), numbers, nothing, numbers, Dnvec(0, nullptr)),
              success);
}

TEST_F(SparseStatuses, DotiAndDotci) {
    for (const char* name : {"doti", "dotci"}) {
        const Routine dot{name, set(&Args::type, c32)};
        expect_checks(dot, {invalid(base), negative(nnz), null(values, minor, y, result)});
        EXPECT_EQ(outcome(dot, {empty(nnz), null(result)}), invalid_pointer);
    }
}

TEST_F(SparseStatuses, Spvv) {
    const Routine spvv = on_vectors("spvv");
    expect_checks(spvv, {invalid(op, compute), null(x, y, result), no_buffers, short_indices,
                         unsupported(y_type, f64), unsupported(compute, f64), all_of_type(i8_r),
                         asks_size, together({set(op, T), all_of_type(c32)})});
    EXPECT_EQ(size_from(spvv, {asks_size}), 4);
}

Changes oblong(rocsparse_matrix_type type) {
    return set(&Args::descr_type, type, invalid_size);
}

const Changes oblong_triangle = together({set(m, 1), oblong(rocsparse_matrix_type_triangular)});

TEST_F(SparseStatuses, Csrmv) {
    const Routine csrmv{"csrmv", null(info)};
    expect_checks(csrmv, {invalid(op), negative(m, n, nnz), null(alpha, descr), hermitian,
                          oblong(rocsparse_matrix_type_symmetric), oblong_triangle, unsorted,
                          null(values, major, minor, x, beta, y), identity});
    EXPECT_EQ(outcome(csrmv, {empty(m, nnz), no_arrays, set(x, untouchable())}), success);
    EXPECT_EQ(outcome(csrmv, {empty(m, nnz), set(op, T), null(y)}), invalid_pointer);
}

TEST_F(SparseStatuses, CsrmvAnalysisAndClear) {
    expect_checks({"csrmv_analysis"},
                  {null(descr, info), invalid(op), hermitian, oblong_triangle, unsorted,
                   negative(m, n, nnz), empty(m, n, nnz), null(major, values, minor)});
    expect_checks({"csrmv_clear"}, {null(info)});
    EXPECT_EQ(outcome({"csrmv_clear"}, {}), success);
}

TEST_F(SparseStatuses, CsrmvMustMatchItsAnalysis) {
    const Buffer offsets = indices({0, 1, 2});
    const Descr analysed, other;
    const auto analyse = [&](Args& args, const Descriptors&) {
        rocsparse_scsrmv_analysis(args.handle, args.trans_b, 2, 3, 2, analysed, untouchable(),
                                  offsets, untouchable(), args.info);
    };
    expect_checks(
        {"csrmv", joined({set(descr, analysed.data()), set(major, offsets.data())}), analyse},
        {set(op_b, T, invalid_value), set(m, 1, invalid_size), set(n, 1, invalid_size),
         set(nnz, 1, invalid_size), set(descr, other.data(), invalid_value),
         set(major, untouchable(), invalid_pointer), set(minor, at(0xb0), invalid_pointer)});
}

TEST_F(SparseStatuses, Coomv) {
    expect_checks({"coomv"}, {null(descr), invalid(op), not_general, negative(m, n, nnz),
                              null(alpha, beta), identity, null(x, y, values, major, minor)});
}

TEST_F(SparseStatuses, Csrmm) {
    const Routine csrmm{"csrmm"};
    expect_checks(csrmm, {invalid(op, op_b), negative(m, n, k, nnz), null(descr), not_general,
                          unsorted, null(values, major, minor), empty(n), identity, null(alpha, b),
                          negative(ldb), null(beta, c), short_ldc, set(ldb, 3, invalid_size)});
    EXPECT_EQ(outcome(csrmm, {set(op, T), set(ldc, 3)}), invalid_size);
    EXPECT_EQ(outcome(csrmm, {set(op_b, T), set(ldb, 2)}), invalid_size);
    EXPECT_EQ(outcome(csrmm, {empty(m, nnz), no_arrays}), success);
    EXPECT_EQ(outcome(csrmm, {empty(k, nnz), null(c)}), invalid_pointer);
    EXPECT_EQ(outcome(csrmm, {empty(k, nnz), null(beta)}), invalid_pointer);
}

TEST_F(SparseStatuses, Gemmi) {
    const Routine gemmi{"gemmi", set(op_b, T)};
    expect_checks(gemmi,
                  {invalid(op, op_b), negative(m, n, k, nnz), empty(m, n), unsupported(op, T),
                   unsupported(op_b, N), unsupported(op_b, H), null(descr), not_general,
                   null(alpha, a), short_lda, null(values, major, minor, beta, c), short_ldc});
    EXPECT_EQ(outcome(gemmi, {identity, null(a)}), invalid_pointer);
    EXPECT_EQ(outcome(gemmi, {empty(k, nnz), null(alpha), no_arrays, short_lda}), invalid_size);
    EXPECT_EQ(outcome(gemmi, {empty(k, nnz), null(major)}), invalid_pointer);
    EXPECT_EQ(outcome(gemmi, {empty(nnz), null(values, minor), short_ldc}), invalid_size);
}

const Changes size_stage = set(stage, 1);

/// The algorithms from 0 to `last` that the size stage accepts.
std::vector<int> algorithms(const Routine& routine, rocsparse_format format, int last) {
    std::vector<int> accepted;
    for (int number = 0; number <= last; ++number) {
        const auto status =
            outcome(routine, {set(&Args::format, format), set(alg, number), size_stage});
        if (status == success) accepted.push_back(number);
        EXPECT_TRUE(status == success || status == invalid_value) << number;
    }
    return accepted;
}

TEST_F(SparseStatuses, Spmv) {
    const Routine spmv{"spmv", {}, [](Args& args, const Descriptors& d) {
                           pass(args.mat_a, d.spmat);
                           pass(args.x, d.x_vector);
                           pass(args.y, d.y_vector);
                       }};
    expect_checks(
        spmv,
        {invalid(op), null(alpha, mat_a, x, beta, y), invalid(compute, alg, stage), no_buffers,
         short_indices, narrow_offsets, unsupported(a_type, f64), unsupported(x_type, c64),
         unsupported(y_type, f64), unsupported(compute, f64), all_of_type(rocsparse_datatype_f16_r),
         set(alg, rocsparse_spmv_alg_coo, invalid_value), together({size_stage, null(size)})});
    EXPECT_EQ(size_from(spmv, {size_stage, null(buffer)}), 0);
    EXPECT_EQ(algorithms(spmv, csr, 8), (std::vector{0, 2, 3, 7}));
    EXPECT_EQ(algorithms(spmv, csc, 8), (std::vector{0, 2, 3, 7}));
    EXPECT_EQ(algorithms(spmv, coo, 8), (std::vector{0, 1, 5}));
}

TEST_F(SparseStatuses, Spmm) {
    const Routine spmm{"spmm", {}, [](Args& args, const Descriptors& d) {
                           pass(args.mat_a, d.spmat);
                           pass(args.mat_b, d.x_matrix);
                           pass(args.mat_c, d.y_matrix);
                       }};
    const Changes only_c_batched = set(&Args::y_members, 2, invalid_value);
    expect_checks(spmm, {invalid(op, op_b), null(alpha, mat_a, mat_b, beta, mat_c),
                         invalid(compute), unsupported(compute, f64), invalid(alg, stage),
                         no_buffers, together({size_stage, null(size)}), short_indices,
                         narrow_offsets, unsupported(a_type, f64), unsupported(x_type, f64),
                         all_of_type(i8_r), set(alg, rocsparse_spmm_alg_coo_atomic, invalid_value),
                         set(stage, 2), set(&Args::a_members, 3, invalid_value),
                         set(&Args::x_members, 4, invalid_value), only_c_batched});
    EXPECT_GT(size_from(spmm, {size_stage, null(buffer), only_c_batched}), 0);
    EXPECT_EQ(algorithms(spmm, csr, 10), (std::vector{0, 1, 4, 5, 9}));
    EXPECT_EQ(algorithms(spmm, csc, 10), (std::vector{0, 1, 4, 5, 9}));
    EXPECT_EQ(algorithms(spmm, coo, 10), (std::vector{0, 2, 3, 6}));
}

TEST_F(SparseStatuses, CompressedToDense) {
    const Buffer offsets = indices({0, 0, 1, 1});
    const Changes one_entry = set(major, offsets.data());
    for (const char* name : {"csr2dense", "csc2dense"}) {
        expect_checks({name}, {null(descr), negative(m, n), short_lda, empty(n), unsorted,
                               not_general, null(major, a)});
        EXPECT_EQ(outcome({name}, {empty(m, lda), unsorted, no_arrays}), success);
        EXPECT_EQ(outcome({name}, {one_entry, null(values)}), invalid_pointer);
        EXPECT_EQ(outcome({name}, {one_entry, null(minor)}), invalid_pointer);
    }
}

TEST_F(SparseStatuses, CooToDense) {
    const Routine convert{"coo2dense"};
    expect_checks(convert, {negative(m, n), short_lda, empty(n), negative(nnz),
                            null(descr, values, major, minor, a)});
    EXPECT_EQ(outcome(convert, {empty(m, lda), negative(nnz), null(descr)}), success);
    EXPECT_EQ(outcome(convert, {unsorted, not_general, null(values)}), invalid_pointer);
    EXPECT_EQ(outcome(convert, {empty(nnz), null(a)}), invalid_pointer);
}

const Changes in_csc = set(&Args::format, csc), in_coo = set(&Args::format, coo);

TEST_F(SparseStatuses, SparseToDense) {
    const Routine convert{"sparse_to_dense", {}, [](Args& args, const Descriptors& d) {
                              pass(args.mat_a, d.spmat);
                              pass(args.mat_b, d.y_matrix);
                          }};
    const Changes bad_types = joined(
        {short_indices, narrow_offsets, unsupported(&Args::major_type, u16), all_of_type(i8_r)});
    expect_checks(convert, {null(mat_a, mat_b), invalid(alg), no_buffers, bad_types, asks_size,
                            unsupported(y_type, f64), set(m, 1, invalid_size),
                            set(n, 4, invalid_size), unsorted, not_general});
    reported_size = 0;
    for (const Change& types : bad_types) {
        EXPECT_EQ(outcome(convert, {asks_size, in_csc, Changes{types}}), not_implemented);
    }
    EXPECT_EQ(outcome(convert, {asks_size, in_coo, short_indices}), not_implemented);
    EXPECT_EQ(reported_size, 0);
    EXPECT_EQ(size_from(convert, {asks_size}), 4);
}

/// An empty matrix, with none of the outputs that it would otherwise fill.
const Changes nothing_to_fill = together({null(major, counts, result), empty(n)});

TEST_F(SparseStatuses, Nnz) {
    expect_checks({"nnz"}, {invalid(&Args::dir), negative(m, n), short_lda, nothing_to_fill,
                            null(descr), not_general, unsorted, null(a, counts, result)});
}

TEST_F(SparseStatuses, FromDense) {
    const Changes null_arrays = null(a, counts, values, major, minor);
    for (const char* name : {"dense2csr", "dense2csc"}) {
        expect_checks({name}, {negative(m, n), short_lda, nothing_to_fill, null(descr), unsorted,
                               not_general, null_arrays});
        EXPECT_EQ(outcome({name}, {empty(n), null(descr)}), invalid_pointer);
    }
    expect_checks({"dense2coo"}, {negative(m, n), null(descr), unsorted, short_lda, empty(n),
                                  null_arrays, not_general});
}

TEST_F(SparseStatuses, DenseToSparse) {
    const Routine convert{"dense_to_sparse", {}, [](Args& args, const Descriptors& d) {
                              pass(args.mat_a, d.x_matrix);
                              pass(args.mat_b, d.spmat);
                          }};
    expect_checks(convert,
                  {null(mat_a, mat_b), invalid(alg), no_buffers, short_indices, narrow_offsets,
                   all_of_type(i8_r), asks_size, unsupported(x_type, f64), unsorted, not_general});
    EXPECT_EQ(outcome(convert, {null(size), unsorted, not_general}), not_implemented);
    EXPECT_EQ(size_from(convert, {asks_size}), 2 * 4);
    EXPECT_EQ(size_from(convert, {asks_size, in_csc, set(&Args::major_type, i64)}), 3 * 8);
    EXPECT_EQ(size_from(convert, {asks_size, in_coo, set(&Args::minor_type, i64)}), 2 * 8);
}

TEST_F(SparseStatuses, Coo2csrAndCsr2coo) {
    expect_checks({"coo2csr"}, {null(major), negative(m), null(new_major), invalid(base)});
    EXPECT_EQ(outcome({"coo2csr"}, {negative(nnz), no_arrays}), invalid_size);
    EXPECT_EQ(outcome({"coo2csr"}, {empty(m, nnz), no_arrays}), success);
    expect_checks({"csr2coo"}, {invalid(base), negative(nnz, m), null(major, new_major)});
    EXPECT_EQ(outcome({"csr2coo"}, {empty(m), null(major)}), success);
    EXPECT_EQ(outcome({"csr2coo"}, {empty(nnz), null(new_major)}), success);
}

/// `options` are checked between the arrays and the output. An empty matrix needs no buffer.
void expect_buffer_size(const char* name, const Changes& options = {}) {
    expect_checks({name}, {negative(m, n, nnz), null(major, minor), options, null(size)});
    EXPECT_GT(size_from({name}, {}), 0);
    for (const auto field : {m, n, nnz}) EXPECT_EQ(size_from({name}, {empty(field)}), 0);
}

TEST_F(SparseStatuses, Csr2csc) {
    expect_checks({"csr2csc"},
                  {negative(m, n, nnz), null(major, minor, new_minor, new_major),
                   invalid(&Args::copy_values, base), null(values, new_values, buffer)});
    EXPECT_EQ(outcome({"csr2csc"}, {empty(n), null(new_major, buffer)}), success);
    expect_buffer_size("csr2csc_buffer_size", invalid(&Args::copy_values));
}

TEST_F(SparseStatuses, Sorts) {
    for (const char* name : {"csrsort", "cscsort"}) {
        expect_checks({name}, {negative(m, n, nnz), null(descr, major, minor, buffer)});
    }
    EXPECT_EQ(outcome({"csrsort"}, {empty(m, nnz), no_arrays}), success);
    EXPECT_EQ(outcome({"cscsort"}, {empty(m, nnz), no_arrays}), invalid_pointer);
    for (const char* name : {"coosort_by_row", "coosort_by_column"}) {
        expect_checks({name}, {negative(m, n, nnz), null(major, minor, buffer), empty(m)});
        EXPECT_EQ(outcome({name}, {empty(nnz), no_arrays}), success);
    }
    for (const char* name : {"csrsort_buffer_size", "cscsort_buffer_size", "coosort_buffer_size"}) {
        expect_buffer_size(name);
    }
}

TEST_F(SparseStatuses, IdentityPermutation) {
    expect_checks({"create_identity_permutation"}, {negative(n), empty(n), null(perm)});
}

TEST_F(SparseStatuses, CheckMatrixAndItsBufferSize) {
    const Changes inputs = joined({negative(m, n, nnz), null(values, major, minor),
                                   invalid(base, &Args::matrix_type, &Args::uplo, &Args::storage)});
    const Changes not_square =
        set(&Args::matrix_type, rocsparse_matrix_type_hermitian, invalid_size);
    for (const std::string name : {"check_matrix_csr", "check_matrix_csc", "check_matrix_coo"}) {
        expect_checks({name}, {inputs, null(result), not_square});
        EXPECT_EQ(outcome({name}, {null(buffer)}), invalid_pointer);
        for (const Type& type : lettered) {
            const Routine query{name + "_buffer_size", set(&Args::type, type.datatype)};
            expect_checks(query, {inputs, null(size), not_square});
            EXPECT_EQ(size_from(query, {}), 256);
            EXPECT_EQ(size_from(query, {empty(nnz)}), name.ends_with("coo") ? 0 : 256);
        }
    }
}

TEST_F(SparseStatuses, SizesTooLargeForAnyMemoryAreRefused) {
    constexpr int64_t vast = INT64_MAX;
    constexpr Enum compute_stage = 3;
    const SparseHandle h;
    const Pointer s = &numbers[2], p = untouchable(), q = untouchable(2);
    size_t needed = 0;

    const Spvec u(vast, 1, p, p, i64);
    const Dnvec v(vast, q);
    EXPECT_EQ(rocsparse_scatter(h, u, v), invalid_size);
    EXPECT_EQ(rocsparse_gather(h, v, u), invalid_size);
    EXPECT_EQ(rocsparse_axpby(h, s, u, s, v), invalid_size);
    EXPECT_EQ(rocsparse_spvv(h, N, u, v, p, f32, nullptr, p), invalid_size);

    // Without values, a conversion to dense would go to read the last offset.
    const Spmat tall(csr, vast, 1, 0, p, nullptr, nullptr, i64, i64);
    const Dnmat input(1, 1, 1, p), output(vast, 1, vast, q);
    EXPECT_EQ(rocsparse_spmv(h, N, s, tall, v, s, v, f32, default_alg, compute_stage, nullptr, p),
              invalid_size);
    EXPECT_EQ(rocsparse_spmm(h, N, N, s, tall, input, s, output, f32, default_alg, compute_stage,
                             nullptr, p),
              invalid_size);
    EXPECT_EQ(rocsparse_sparse_to_dense(h, tall, output, default_alg, nullptr, p), invalid_size);

    // A matrix with no elements still has a count and an offset for each row.
    const Dnmat flat(vast, 0, vast, q);
    EXPECT_EQ(rocsparse_dense_to_sparse(h, flat, tall, default_alg, &needed, nullptr),
              invalid_size);
    EXPECT_EQ(rocsparse_dense_to_sparse(h, flat, tall, default_alg, nullptr, p), invalid_size);
    EXPECT_EQ(rocsparse_dense_to_sparse(h, flat, tall, default_alg, &needed, p), invalid_size);
}

}  // namespace
}  // namespace waveblas::clients::sparse::statuses
