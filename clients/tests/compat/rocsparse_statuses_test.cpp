// The checks of the routines, each alone and in upstream's order.
#include <functional>

#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse {
namespace {

using SparseStatuses = CompatTest;

constexpr float numbers[] = {0, 1, 2};
size_t reported_size = 0;

/// A descriptor to make, or with `null` none.
struct Kind {
    bool null = false;
    rocsparse_matrix_type type = rocsparse_matrix_type_general;
    rocsparse_storage_mode storage = rocsparse_storage_mode_sorted;

    [[nodiscard]] rocsparse_mat_descr apply(const Descr& descr) const {
        rocsparse_set_mat_type(descr, type);
        rocsparse_set_mat_storage_mode(descr, storage);
        return null ? nullptr : rocsparse_mat_descr{descr};
    }
};

/// The arguments of any routine. As they stand, they pass its checks.
struct Args {
    Pointer handle = nullptr;
    Junk op{N}, op_b{N}, gemmi_op{T}, base{zero}, option{1}, uplo{0}, storage{0}, matrix_type{0};
    int m = 2, n = 3, k = 4, nnz = 2, ld = 4, ldc = 4;
    Pointer alpha = &numbers[2], beta = &numbers[2];
    Kind descr{};
    Pointer values = untouchable(), major = untouchable(), minor = untouchable();
    Pointer x = untouchable(), y = untouchable(), z = untouchable(), result = untouchable();
    Pointer size = &reported_size, buffer = untouchable();

    // Of generic routines, where a null `values`, `x` or `y` stands for a null descriptor.
    Junk format{csr}, major_type{i32}, minor_type{i32};
    Junk a_type{f32}, x_type{f32}, y_type{f32}, compute{f32}, alg{0}, stage{3};
    int a_members = 1, x_members = 1, y_members = 1;
};

struct Change {
    std::function<void(Args&)> make;
    rocsparse_status status = success;  ///< What it leads to.
};

template <class Field, class Given>
Change set(Field Args::* field, Given value, rocsparse_status status = success) {
    return {[=](Args& a) { a.*field = Field{value}; }, status};
}

Change null(Pointer Args::* field) {
    return set(field, nullptr, invalid_pointer);
}

Change negative(int Args::* field) {
    return set(field, -1, invalid_size);
}

Change invalid(Junk Args::* field) {
    return set(field, junk, invalid_value);
}

Change both(const Change& first, const Change& second) {
    return {[=](Args& a) {
                first.make(a);
                second.make(a);
            },
            second.status};
}

Change of_type(rocsparse_matrix_type type, rocsparse_status status) {
    return {[=](Args& a) { a.descr.type = type; }, status};
}

Change all_of_type(rocsparse_datatype type, rocsparse_status status) {
    return {[=](Args& a) { a.a_type = a.x_type = a.y_type = a.compute = {type}; }, status};
}

const Change no_descr{[](Args& a) { a.descr.null = true; }, invalid_pointer};
const Change unsorted{[](Args& a) { a.descr.storage = rocsparse_storage_mode_unsorted; },
                      requires_sorted};
const Change not_general = of_type(rocsparse_matrix_type_symmetric, not_implemented);
const Change hermitian = of_type(rocsparse_matrix_type_hermitian, not_implemented);
const Change no_buffers = both(null(&Args::size), null(&Args::buffer));
const Change asks_size = set(&Args::buffer, nullptr);
const Change short_ld = set(&Args::ld, 1, invalid_size);
const Change short_indices = set(&Args::minor_type, u16, not_implemented);
const Change narrow_offsets = set(&Args::minor_type, i64, not_implemented);
const Change no_entries = set(&Args::nnz, 0);
const Change identity = both(set(&Args::alpha, &numbers[0]), set(&Args::beta, &numbers[1]));
const Change no_arrays{
    [](Args& a) { a.values = a.major = a.minor = a.x = a.y = a.z = a.buffer = nullptr; }};

using Routine = std::function<rocsparse_status(const Args&)>;
using Changes = std::vector<Change>;

rocsparse_status outcome(const Routine& routine, const Changes& changes) {
    const SparseHandle handle;
    Args args{.handle = rocsparse_handle{handle}};
    for (const Change& change : changes) change.make(args);
    return routine(args);
}

/// A null handle comes first. Each check must decide alone, and together with all that follow it.
void expect_checks(const Routine& routine, Changes checks) {
    checks.insert(checks.begin(), set(&Args::handle, nullptr, invalid_handle));
    Changes from_last;
    for (size_t i = checks.size(); i-- > 0;) {
        from_last.push_back(checks[i]);
        EXPECT_EQ(outcome(routine, {checks[i]}), checks[i].status) << "check " << i << " alone";
        EXPECT_EQ(outcome(routine, from_last), checks[i].status) << "checks from " << i << " on";
    }
}

size_t size_from(const Routine& routine, const Changes& changes) {
    reported_size = 12345;
    EXPECT_EQ(outcome(routine, changes), success);
    return reported_size;
}

/// The descriptors of a generic call.
struct Generic {
    explicit Generic(const Args& a)
        : args(a),
          spvec(rocsparse_create_spvec_descr, 2, a.nnz, untouchable(), untouchable(), a.minor_type,
                zero, a.x_type),
          spmat(create_matrix, a.format, 2, 3, a.nnz, untouchable(), untouchable(), untouchable(),
                a.major_type, a.minor_type, zero, a.a_type),
          x_vector(rocsparse_create_dnvec_descr, 3, untouchable(), a.x_type),
          y_vector(rocsparse_create_dnvec_descr, a.m, untouchable(), a.y_type),
          x_matrix(rocsparse_create_dnmat_descr, 2, 3, 4, untouchable(), a.x_type, by_column),
          y_matrix(rocsparse_create_dnmat_descr, a.m, a.n, 4, untouchable(), a.y_type, by_column) {
        rocsparse_spmat_set_strided_batch(spmat, a.a_members);
        rocsparse_dnmat_set_strided_batch(x_matrix, a.x_members, 12);
        rocsparse_dnmat_set_strided_batch(y_matrix, a.y_members, 12);
        rocsparse_spmat_set_attribute(spmat, rocsparse_spmat_matrix_type, &a.descr.type, 4);
        rocsparse_spmat_set_attribute(spmat, rocsparse_spmat_storage_mode, &a.descr.storage, 4);
    }

    template <class Object, auto destroy>
    static Object unless_null(const void* argument, const Owned<Object, destroy>& descr) {
        return argument != nullptr ? Object{descr} : nullptr;
    }

    [[nodiscard]] auto a() const { return unless_null(args.values, spmat); }
    [[nodiscard]] auto sparse_x() const { return unless_null(args.x, spvec); }
    [[nodiscard]] auto x() const { return unless_null(args.x, x_vector); }
    [[nodiscard]] auto y() const { return unless_null(args.y, y_vector); }
    [[nodiscard]] auto b() const { return unless_null(args.x, x_matrix); }
    [[nodiscard]] auto c() const { return unless_null(args.y, y_matrix); }

    const Args& args;
    Spvec spvec;
    Spmat spmat;
    Dnvec x_vector, y_vector;
    Dnmat x_matrix, y_matrix;
};

TEST_F(SparseStatuses, SctrGthrAndGthrz) {
    expect_checks(
        [](const Args& a) { return rocsparse_sgthr(a.handle, a.nnz, a.y, a.x, a.minor, a.base); },
        {invalid(&Args::base), negative(&Args::nnz), no_entries, null(&Args::y), null(&Args::x),
         null(&Args::minor)});
    const Routine gthrz = [](const Args& a) {
        return rocsparse_sgthrz(a.handle, a.nnz, a.y, a.x, a.minor, a.base);
    };
    const Routine sctr = [](const Args& a) {
        return rocsparse_ssctr(a.handle, a.nnz, a.x, a.minor, a.y, a.base);
    };
    for (const Routine& routine : {gthrz, sctr}) {
        expect_checks(routine, {negative(&Args::nnz), null(&Args::y), null(&Args::x),
                                null(&Args::minor), invalid(&Args::base)});
        EXPECT_EQ(outcome(routine, {no_entries, no_arrays}), success);
        EXPECT_EQ(outcome(routine, {no_entries, invalid(&Args::base)}), invalid_value);
    }
}

TEST_F(SparseStatuses, Scatter) {
    expect_checks(
        [](const Args& a) {
            const Generic g(a);
            return rocsparse_scatter(a.handle, g.sparse_x(), g.y());
        },
        {null(&Args::x), null(&Args::y), set(&Args::y_type, f64, not_implemented),
         set(&Args::minor_type, u16, invalid_value), all_of_type(i32_r, invalid_value),
         all_of_type(rocsparse_datatype_u8_r, invalid_value),
         all_of_type(rocsparse_datatype_u32_r, invalid_value), no_entries});
    const Spvec x(rocsparse_create_spvec_descr, 2, 1, untouchable(), untouchable(), i32, zero, f32);
    const Dnvec empty(rocsparse_create_dnvec_descr, 0, nullptr, f32);
    EXPECT_EQ(rocsparse_scatter(SparseHandle(), x, empty), invalid_size);
    const Spvec nothing(rocsparse_create_spvec_descr, 0, 0, nullptr, nullptr, i32, zero, f32);
    EXPECT_EQ(rocsparse_scatter(SparseHandle(), nothing, empty), success);
}

TEST_F(SparseStatuses, Gather) {
    expect_checks(
        [](const Args& a) {
            const Generic g(a);
            return rocsparse_gather(a.handle, g.y(), g.sparse_x());
        },
        {null(&Args::y), null(&Args::x), set(&Args::y_type, f64, not_implemented), short_indices,
         all_of_type(i32_r, not_implemented), no_entries});
}

TEST_F(SparseStatuses, Axpyi) {
    expect_checks(
        [](const Args& a) {
            return rocsparse_saxpyi(a.handle, a.nnz, a.alpha, a.x, a.minor, a.y, a.base);
        },
        {invalid(&Args::base), negative(&Args::nnz), no_entries, null(&Args::alpha),
         set(&Args::alpha, &numbers[0]), null(&Args::x), null(&Args::minor), null(&Args::y)});
}

TEST_F(SparseStatuses, Axpby) {
    expect_checks(
        [](const Args& a) {
            const Generic g(a);
            return rocsparse_axpby(a.handle, a.alpha, g.sparse_x(), a.beta, g.y());
        },
        {null(&Args::alpha), null(&Args::x), null(&Args::beta), null(&Args::y),
         set(&Args::y_type, f64, not_implemented), all_of_type(i8_r, not_implemented),
         short_indices, set(&Args::m, 0, invalid_size)});
    const Spvec nothing(rocsparse_create_spvec_descr, 0, 0, nullptr, nullptr, i32, zero, f32);
    const Dnvec empty(rocsparse_create_dnvec_descr, 0, nullptr, f32);
    EXPECT_EQ(rocsparse_axpby(SparseHandle(), numbers, nothing, numbers, empty), success);
}

TEST_F(SparseStatuses, DotiAndDotci) {
    for (const auto function : {rocsparse_cdoti, rocsparse_cdotci}) {
        const Routine dot = [=](const Args& a) {
            return function(a.handle, a.nnz, a.x, a.minor, a.y, a.result, a.base);
        };
        expect_checks(dot, {invalid(&Args::base), negative(&Args::nnz), null(&Args::x),
                            null(&Args::minor), null(&Args::y), null(&Args::result)});
        EXPECT_EQ(outcome(dot, {no_entries, null(&Args::result)}), invalid_pointer);
    }
}

TEST_F(SparseStatuses, Spvv) {
    const Routine spvv = [](const Args& a) {
        const Generic g(a);
        return rocsparse_spvv(a.handle, a.op, g.sparse_x(), g.y(), a.result, a.compute, a.size,
                              a.buffer);
    };
    expect_checks(
        spvv,
        {invalid(&Args::op), invalid(&Args::compute), null(&Args::x), null(&Args::y),
         null(&Args::result), no_buffers, short_indices, set(&Args::y_type, f64, not_implemented),
         set(&Args::compute, f64, not_implemented), all_of_type(i8_r, not_implemented),
         set(&Args::buffer, nullptr), both(set(&Args::op, T), all_of_type(c32, not_implemented))});
    EXPECT_EQ(size_from(spvv, {null(&Args::buffer)}), 4);
}

const Change oblong_triangle =
    both(set(&Args::m, 1), of_type(rocsparse_matrix_type_triangular, invalid_size));

TEST_F(SparseStatuses, Csrmv) {
    const Routine csrmv = [](const Args& a) {
        return rocsparse_scsrmv(a.handle, a.op, a.m, a.n, a.nnz, a.alpha, a.descr.apply(Descr()),
                                a.values, a.major, a.minor, nullptr, a.x, a.beta, a.y);
    };
    expect_checks(csrmv, {invalid(&Args::op), negative(&Args::m), negative(&Args::n),
                          negative(&Args::nnz), null(&Args::alpha), no_descr, hermitian,
                          of_type(rocsparse_matrix_type_symmetric, invalid_size), oblong_triangle,
                          unsorted, null(&Args::values), null(&Args::major), null(&Args::minor),
                          null(&Args::x), null(&Args::beta), null(&Args::y), identity});
    const Change no_rows = both(set(&Args::m, 0), no_entries);
    EXPECT_EQ(outcome(csrmv, {no_rows, no_arrays, set(&Args::x, untouchable())}), success);
    EXPECT_EQ(outcome(csrmv, {no_rows, set(&Args::op, T), null(&Args::y)}), invalid_pointer);
}

TEST_F(SparseStatuses, CsrmvAnalysisAndClear) {
    const Info info;
    const auto info_of = [&](const Args& a) { return Generic::unless_null(a.z, info); };
    expect_checks(
        [&](const Args& a) {
            return rocsparse_scsrmv_analysis(a.handle, a.op, a.m, a.n, a.nnz,
                                             a.descr.apply(Descr()), a.values, a.major, a.minor,
                                             info_of(a));
        },
        {no_descr, null(&Args::z), invalid(&Args::op), hermitian, oblong_triangle, unsorted,
         negative(&Args::m), negative(&Args::n), negative(&Args::nnz), set(&Args::m, 0),
         set(&Args::n, 0), no_entries, null(&Args::major), null(&Args::values),
         null(&Args::minor)});
    const Routine clear = [&](const Args& a) {
        return rocsparse_csrmv_clear(a.handle, info_of(a));
    };
    expect_checks(clear, {null(&Args::z)});
    EXPECT_EQ(outcome(clear, {}), success);
}

TEST_F(SparseStatuses, CsrmvMustMatchItsAnalysis) {
    const Array offsets = indices({0, 1, 2}, zero);
    const Descr analysed;
    const Descr other;
    const Routine csrmv = [&](const Args& a) {
        const Info info;
        rocsparse_scsrmv_analysis(a.handle, a.op_b, 2, 3, 2, analysed, untouchable(),
                                  Pointer(offsets), untouchable(), info);
        const bool moved = static_cast<void*>(a.major) == nullptr;
        return rocsparse_scsrmv(
            a.handle, N, a.m, a.n, a.nnz, a.alpha, a.descr.null ? other : analysed, a.values,
            moved ? untouchable() : Pointer(offsets), a.minor, info, a.x, a.beta, a.y);
    };
    expect_checks(csrmv, {set(&Args::op_b, T, invalid_value),
                          set(&Args::m, 1, invalid_size),
                          set(&Args::n, 1, invalid_size),
                          set(&Args::nnz, 1, invalid_size),
                          {no_descr.make, invalid_value},
                          null(&Args::major),
                          set(&Args::minor, at(0xb0), invalid_pointer)});
}

TEST_F(SparseStatuses, Coomv) {
    expect_checks(
        [](const Args& a) {
            return rocsparse_scoomv(a.handle, a.op, a.m, a.n, a.nnz, a.alpha,
                                    a.descr.apply(Descr()), a.values, a.major, a.minor, a.x, a.beta,
                                    a.y);
        },
        {no_descr, invalid(&Args::op), not_general, negative(&Args::m), negative(&Args::n),
         negative(&Args::nnz), null(&Args::alpha), null(&Args::beta), identity, null(&Args::x),
         null(&Args::y), null(&Args::values), null(&Args::major), null(&Args::minor)});
}

TEST_F(SparseStatuses, Csrmm) {
    const Routine csrmm = [](const Args& a) {
        return rocsparse_scsrmm(a.handle, a.op, a.op_b, a.m, a.n, a.k, a.nnz, a.alpha,
                                a.descr.apply(Descr()), a.values, a.major, a.minor, a.x, a.ld,
                                a.beta, a.y, a.ldc);
    };
    expect_checks(csrmm, {invalid(&Args::op),
                          invalid(&Args::op_b),
                          negative(&Args::m),
                          negative(&Args::n),
                          negative(&Args::k),
                          negative(&Args::nnz),
                          no_descr,
                          not_general,
                          unsorted,
                          null(&Args::values),
                          null(&Args::major),
                          null(&Args::minor),
                          set(&Args::n, 0),
                          identity,
                          null(&Args::alpha),
                          null(&Args::x),
                          negative(&Args::ld),
                          null(&Args::beta),
                          null(&Args::y),
                          set(&Args::ldc, 1, invalid_size),
                          set(&Args::ld, 3, invalid_size)});
    EXPECT_EQ(outcome(csrmm, {set(&Args::op, T), set(&Args::ldc, 3)}), invalid_size);
    EXPECT_EQ(outcome(csrmm, {set(&Args::op_b, T), set(&Args::ld, 2)}), invalid_size);
    EXPECT_EQ(outcome(csrmm, {set(&Args::m, 0), no_entries, no_arrays}), success);
    for (const auto field : {&Args::y, &Args::beta}) {
        EXPECT_EQ(outcome(csrmm, {set(&Args::k, 0), no_entries, null(field)}), invalid_pointer);
    }
}

TEST_F(SparseStatuses, Gemmi) {
    const Routine gemmi = [](const Args& a) {
        return rocsparse_sgemmi(a.handle, a.op, a.gemmi_op, a.m, a.n, a.k, a.nnz, a.alpha, a.x,
                                a.ld, a.descr.apply(Descr()), a.values, a.major, a.minor, a.beta,
                                a.y, a.ldc);
    };
    const Change short_ldc = set(&Args::ldc, 1, invalid_size);
    expect_checks(gemmi, {invalid(&Args::op),
                          invalid(&Args::gemmi_op),
                          negative(&Args::m),
                          negative(&Args::n),
                          negative(&Args::k),
                          negative(&Args::nnz),
                          set(&Args::m, 0),
                          set(&Args::n, 0),
                          set(&Args::op, T, not_implemented),
                          set(&Args::gemmi_op, N, not_implemented),
                          set(&Args::gemmi_op, H, not_implemented),
                          no_descr,
                          not_general,
                          null(&Args::alpha),
                          null(&Args::x),
                          short_ld,
                          null(&Args::values),
                          null(&Args::major),
                          null(&Args::minor),
                          null(&Args::beta),
                          null(&Args::y),
                          short_ldc});
    const Change no_terms = both(set(&Args::k, 0), no_entries);
    EXPECT_EQ(outcome(gemmi, {identity, null(&Args::x)}), invalid_pointer);
    EXPECT_EQ(outcome(gemmi, {no_terms, null(&Args::alpha), no_arrays, short_ld}), invalid_size);
    EXPECT_EQ(outcome(gemmi, {no_terms, null(&Args::major)}), invalid_pointer);
    EXPECT_EQ(outcome(gemmi, {no_entries, null(&Args::values), null(&Args::minor), short_ldc}),
              invalid_size);
}

/// The algorithms from 0 to `last` that the size stage accepts.
std::vector<int> algorithms(const Routine& routine, rocsparse_format format, int last) {
    std::vector<int> accepted;
    for (int alg = 0; alg <= last; ++alg) {
        const auto status = outcome(
            routine, {set(&Args::format, format), set(&Args::alg, alg), set(&Args::stage, 1)});
        if (status == success) accepted.push_back(alg);
        EXPECT_TRUE(status == success || status == invalid_value) << alg;
    }
    return accepted;
}

TEST_F(SparseStatuses, Spmv) {
    const Routine spmv = [](const Args& a) {
        const Generic g(a);
        return rocsparse_spmv(a.handle, a.op, a.alpha, g.a(), g.x(), a.beta, g.y(), a.compute,
                              a.alg, a.stage, a.size, a.buffer);
    };
    expect_checks(
        spmv, {invalid(&Args::op), null(&Args::alpha), null(&Args::values), null(&Args::x),
               null(&Args::beta), null(&Args::y), invalid(&Args::compute), invalid(&Args::alg),
               invalid(&Args::stage), no_buffers, short_indices, narrow_offsets,
               set(&Args::a_type, f64, not_implemented), set(&Args::x_type, c64, not_implemented),
               set(&Args::y_type, f64, not_implemented), set(&Args::compute, f64, not_implemented),
               all_of_type(rocsparse_datatype_f16_r, not_implemented),
               set(&Args::alg, rocsparse_spmv_alg_coo, invalid_value),
               both(set(&Args::stage, 1), null(&Args::size))});
    EXPECT_EQ(size_from(spmv, {set(&Args::stage, 1), null(&Args::buffer)}), 0);
    EXPECT_EQ(algorithms(spmv, csr, 8), (std::vector{0, 2, 3, 7}));
    EXPECT_EQ(algorithms(spmv, csc, 8), (std::vector{0, 2, 3, 7}));
    EXPECT_EQ(algorithms(spmv, coo, 8), (std::vector{0, 1, 5}));
}

TEST_F(SparseStatuses, Spmm) {
    const Routine spmm = [](const Args& a) {
        const Generic g(a);
        return rocsparse_spmm(a.handle, a.op, a.op_b, a.alpha, g.a(), g.b(), a.beta, g.c(),
                              a.compute, a.alg, a.stage, a.size, a.buffer);
    };
    const Change only_c_batched = set(&Args::y_members, 2, invalid_value);
    expect_checks(spmm, {invalid(&Args::op),
                         invalid(&Args::op_b),
                         null(&Args::alpha),
                         null(&Args::values),
                         null(&Args::x),
                         null(&Args::beta),
                         null(&Args::y),
                         invalid(&Args::compute),
                         set(&Args::compute, f64, not_implemented),
                         invalid(&Args::alg),
                         invalid(&Args::stage),
                         no_buffers,
                         both(set(&Args::stage, 1), null(&Args::size)),
                         short_indices,
                         narrow_offsets,
                         set(&Args::a_type, f64, not_implemented),
                         set(&Args::x_type, f64, not_implemented),
                         all_of_type(i8_r, not_implemented),
                         set(&Args::alg, rocsparse_spmm_alg_coo_atomic, invalid_value),
                         set(&Args::stage, 2),
                         set(&Args::a_members, 3, invalid_value),
                         set(&Args::x_members, 4, invalid_value),
                         only_c_batched});
    EXPECT_GT(size_from(spmm, {set(&Args::stage, 1), null(&Args::buffer), only_c_batched}), 0);
    EXPECT_EQ(algorithms(spmm, csr, 10), (std::vector{0, 1, 4, 5, 9}));
    EXPECT_EQ(algorithms(spmm, csc, 10), (std::vector{0, 1, 4, 5, 9}));
    EXPECT_EQ(algorithms(spmm, coo, 10), (std::vector{0, 2, 3, 6}));
}

const Change no_rows_or_ld = both(set(&Args::m, 0), set(&Args::ld, 0));

TEST_F(SparseStatuses, CompressedToDense) {
    const Array offsets(WAVEBLAS_I32, {0, 0, 1, 1});
    const Change one_entry = set(&Args::major, Pointer(offsets));
    for (const auto function : {rocsparse_scsr2dense, rocsparse_scsc2dense}) {
        const Routine convert = [=](const Args& a) {
            return function(a.handle, a.m, a.n, a.descr.apply(Descr()), a.values, a.major, a.minor,
                            a.y, a.ld);
        };
        expect_checks(convert,
                      {no_descr, negative(&Args::m), negative(&Args::n), short_ld, set(&Args::n, 0),
                       unsorted, not_general, null(&Args::major), null(&Args::y)});
        EXPECT_EQ(outcome(convert, {no_rows_or_ld, unsorted, no_arrays}), success);
        EXPECT_EQ(outcome(convert, {one_entry, null(&Args::values)}), invalid_pointer);
        EXPECT_EQ(outcome(convert, {one_entry, null(&Args::minor)}), invalid_pointer);
    }
}

TEST_F(SparseStatuses, CooToDense) {
    const Routine convert = [](const Args& a) {
        return rocsparse_scoo2dense(a.handle, a.m, a.n, a.nnz, a.descr.apply(Descr()), a.values,
                                    a.major, a.minor, a.y, a.ld);
    };
    expect_checks(convert, {negative(&Args::m), negative(&Args::n), short_ld, set(&Args::n, 0),
                            negative(&Args::nnz), no_descr, null(&Args::values), null(&Args::major),
                            null(&Args::minor), null(&Args::y)});
    EXPECT_EQ(outcome(convert, {no_rows_or_ld, negative(&Args::nnz), no_descr}), success);
    EXPECT_EQ(outcome(convert, {unsorted, not_general, null(&Args::values)}), invalid_pointer);
    EXPECT_EQ(outcome(convert, {no_entries, null(&Args::y)}), invalid_pointer);
}

TEST_F(SparseStatuses, SparseToDense) {
    const Routine convert = [](const Args& a) {
        const Generic g(a);
        return rocsparse_sparse_to_dense(a.handle, g.a(), g.c(), a.alg, a.size, a.buffer);
    };
    expect_checks(
        convert,
        {null(&Args::values), null(&Args::y), invalid(&Args::alg), no_buffers, short_indices,
         narrow_offsets, set(&Args::major_type, u16, not_implemented),
         all_of_type(i8_r, not_implemented), asks_size, set(&Args::y_type, f64, not_implemented),
         set(&Args::m, 1, invalid_size), set(&Args::n, 4, invalid_size), unsorted, not_general});
    reported_size = 0;
    for (const Change& types : {narrow_offsets, short_indices, set(&Args::major_type, u16),
                                all_of_type(i8_r, not_implemented)}) {
        EXPECT_EQ(outcome(convert, {asks_size, set(&Args::format, csc), types}), not_implemented);
    }
    EXPECT_EQ(outcome(convert, {asks_size, set(&Args::format, coo), short_indices}),
              not_implemented);
    EXPECT_EQ(reported_size, 0);
    EXPECT_EQ(size_from(convert, {asks_size}), 4);
}

/// An empty matrix, with none of the outputs that it would otherwise fill.
const Change nothing_to_fill{[](Args& a) {
    a.n = 0;
    a.major = a.y = a.result = nullptr;
}};

TEST_F(SparseStatuses, Nnz) {
    expect_checks(
        [](const Args& a) {
            return rocsparse_snnz(a.handle, a.option, a.m, a.n, a.descr.apply(Descr()), a.x, a.ld,
                                  a.y, a.result);
        },
        {invalid(&Args::option), negative(&Args::m), negative(&Args::n), short_ld, nothing_to_fill,
         no_descr, not_general, unsorted, null(&Args::x), null(&Args::y), null(&Args::result)});
}

Routine from_dense(decltype(&rocsparse_sdense2csr) function) {
    return [=](const Args& a) {
        return function(a.handle, a.m, a.n, a.descr.apply(Descr()), a.x, a.ld, a.y, a.values,
                        a.major, a.minor);
    };
}

TEST_F(SparseStatuses, FromDense) {
    for (const auto function : {rocsparse_sdense2csr, rocsparse_sdense2csc}) {
        expect_checks(from_dense(function),
                      {negative(&Args::m), negative(&Args::n), short_ld, nothing_to_fill, no_descr,
                       unsorted, not_general, null(&Args::x), null(&Args::y), null(&Args::values),
                       null(&Args::major), null(&Args::minor)});
        EXPECT_EQ(outcome(from_dense(function), {set(&Args::n, 0), no_descr}), invalid_pointer);
    }
    expect_checks(from_dense(rocsparse_sdense2coo),
                  {negative(&Args::m), negative(&Args::n), no_descr, unsorted, short_ld,
                   set(&Args::n, 0), null(&Args::x), null(&Args::y), null(&Args::values),
                   null(&Args::major), null(&Args::minor), not_general});
}

TEST_F(SparseStatuses, DenseToSparse) {
    const Routine convert = [](const Args& a) {
        const Generic g(a);
        return rocsparse_dense_to_sparse(a.handle, g.b(), g.a(), a.alg, a.size, a.buffer);
    };
    expect_checks(convert,
                  {null(&Args::x), null(&Args::values), invalid(&Args::alg), no_buffers,
                   short_indices, narrow_offsets, all_of_type(i8_r, not_implemented), asks_size,
                   set(&Args::x_type, f64, not_implemented), unsorted, not_general});
    EXPECT_EQ(outcome(convert, {null(&Args::size), unsorted, not_general}), not_implemented);
    EXPECT_EQ(size_from(convert, {asks_size}), 2 * 4);
    EXPECT_EQ(size_from(convert, {asks_size, set(&Args::format, csc), set(&Args::major_type, i64)}),
              3 * 8);
    EXPECT_EQ(size_from(convert, {asks_size, set(&Args::format, coo), set(&Args::minor_type, i64)}),
              2 * 8);
}

TEST_F(SparseStatuses, Coo2csrAndCsr2coo) {
    const Routine coo2csr = [](const Args& a) {
        return rocsparse_coo2csr(a.handle, a.minor, a.nnz, a.m, a.major, a.base);
    };
    expect_checks(coo2csr, {null(&Args::minor), negative(&Args::m), null(&Args::major),
                            invalid(&Args::base)});
    EXPECT_EQ(outcome(coo2csr, {negative(&Args::nnz), no_arrays}), invalid_size);
    EXPECT_EQ(outcome(coo2csr, {set(&Args::m, 0), no_entries, no_arrays}), success);

    const Routine csr2coo = [](const Args& a) {
        return rocsparse_csr2coo(a.handle, a.major, a.nnz, a.m, a.minor, a.base);
    };
    expect_checks(csr2coo, {invalid(&Args::base), negative(&Args::nnz), negative(&Args::m),
                            null(&Args::major), null(&Args::minor)});
    EXPECT_EQ(outcome(csr2coo, {set(&Args::m, 0), null(&Args::major)}), success);
    EXPECT_EQ(outcome(csr2coo, {no_entries, null(&Args::minor)}), success);
}

Changes after_sizes(const Changes& checks) {
    Changes all = {negative(&Args::m), negative(&Args::n), negative(&Args::nnz)};
    all.insert(all.end(), checks.begin(), checks.end());
    return all;
}

void expect_a_size_unless_empty(const Routine& routine) {
    EXPECT_GT(size_from(routine, {}), 0);
    for (const auto field : {&Args::m, &Args::n, &Args::nnz}) {
        EXPECT_EQ(size_from(routine, {set(field, 0)}), 0);
    }
}

TEST_F(SparseStatuses, Csr2csc) {
    const Routine csr2csc = [](const Args& a) {
        return rocsparse_scsr2csc(a.handle, a.m, a.n, a.nnz, a.values, a.major, a.minor, a.x, a.y,
                                  a.z, a.option, a.base, a.buffer);
    };
    expect_checks(csr2csc,
                  after_sizes({null(&Args::major), null(&Args::minor), null(&Args::y),
                               null(&Args::z), invalid(&Args::option), invalid(&Args::base),
                               null(&Args::values), null(&Args::x), null(&Args::buffer)}));
    EXPECT_EQ(outcome(csr2csc, {set(&Args::n, 0), null(&Args::z), null(&Args::buffer)}), success);
    const Routine size = [](const Args& a) {
        return rocsparse_csr2csc_buffer_size(a.handle, a.m, a.n, a.nnz, a.major, a.minor, a.option,
                                             a.size);
    };
    expect_checks(size, after_sizes({null(&Args::major), null(&Args::minor), invalid(&Args::option),
                                     null(&Args::size)}));
    expect_a_size_unless_empty(size);
}

TEST_F(SparseStatuses, Sorts) {
    for (const auto function : {rocsparse_csrsort, rocsparse_cscsort}) {
        const Routine sort = [=](const Args& a) {
            return function(a.handle, a.m, a.n, a.nnz, a.descr.apply(Descr()), a.major, a.minor,
                            a.z, a.buffer);
        };
        expect_checks(sort, after_sizes({no_descr, null(&Args::major), null(&Args::minor),
                                         null(&Args::buffer)}));
        EXPECT_EQ(outcome(sort, {set(&Args::m, 0), no_entries, no_arrays}),
                  function == rocsparse_csrsort ? success : invalid_pointer);
    }
    for (const auto function : {rocsparse_coosort_by_row, rocsparse_coosort_by_column}) {
        const Routine sort = [=](const Args& a) {
            return function(a.handle, a.m, a.n, a.nnz, a.major, a.minor, a.z, a.buffer);
        };
        expect_checks(sort, after_sizes({null(&Args::major), null(&Args::minor),
                                         null(&Args::buffer), set(&Args::m, 0)}));
        EXPECT_EQ(outcome(sort, {no_entries, no_arrays}), success);
    }
    for (const auto function : {rocsparse_csrsort_buffer_size, rocsparse_cscsort_buffer_size,
                                rocsparse_coosort_buffer_size}) {
        const Routine size = [=](const Args& a) {
            return function(a.handle, a.m, a.n, a.nnz, a.major, a.minor, a.size);
        };
        expect_checks(size,
                      after_sizes({null(&Args::major), null(&Args::minor), null(&Args::size)}));
        expect_a_size_unless_empty(size);
    }
}

TEST_F(SparseStatuses, IdentityPermutation) {
    const Routine create = [](const Args& a) {
        return rocsparse_create_identity_permutation(a.handle, a.n, a.z);
    };
    expect_checks(create, {negative(&Args::n), set(&Args::n, 0), null(&Args::z)});
}

Changes check_matrix_checks(const Change& no_output) {
    return after_sizes({null(&Args::values), null(&Args::major), null(&Args::minor),
                        invalid(&Args::base), invalid(&Args::matrix_type), invalid(&Args::uplo),
                        invalid(&Args::storage), no_output,
                        set(&Args::matrix_type, rocsparse_matrix_type_hermitian, invalid_size)});
}

TEST_F(SparseStatuses, CheckMatrix) {
    for (const auto function :
         {rocsparse_scheck_matrix_csr, rocsparse_scheck_matrix_csc, rocsparse_scheck_matrix_coo}) {
        const Routine check = [=](const Args& a) {
            return function(a.handle, a.m, a.n, a.nnz, a.values, a.major, a.minor, a.base,
                            a.matrix_type, a.uplo, a.storage, a.result, a.buffer);
        };
        expect_checks(check, check_matrix_checks(null(&Args::result)));
        EXPECT_EQ(outcome(check, {null(&Args::buffer)}), invalid_pointer);
    }
}

template <class Function>
void expect_check_matrix_size(Function function, size_t without_entries) {
    const Routine size = [=](const Args& a) {
        return function(a.handle, a.m, a.n, a.nnz, a.values, a.major, a.minor, a.base,
                        a.matrix_type, a.uplo, a.storage, a.size);
    };
    expect_checks(size, check_matrix_checks(null(&Args::size)));
    EXPECT_EQ(size_from(size, {}), 256);
    EXPECT_EQ(size_from(size, {no_entries}), without_entries);
}

TEST_F(SparseStatuses, CheckMatrixBufferSize) {
    const auto compressed = [](waveblas_type, auto f) { expect_check_matrix_size(f, 256); };
    in_each_precision(rocsparse_scheck_matrix_csr_buffer_size,
                      rocsparse_dcheck_matrix_csr_buffer_size,
                      rocsparse_ccheck_matrix_csr_buffer_size,
                      rocsparse_zcheck_matrix_csr_buffer_size, compressed);
    in_each_precision(rocsparse_scheck_matrix_csc_buffer_size,
                      rocsparse_dcheck_matrix_csc_buffer_size,
                      rocsparse_ccheck_matrix_csc_buffer_size,
                      rocsparse_zcheck_matrix_csc_buffer_size, compressed);
    in_each_precision(
        rocsparse_scheck_matrix_coo_buffer_size, rocsparse_dcheck_matrix_coo_buffer_size,
        rocsparse_ccheck_matrix_coo_buffer_size, rocsparse_zcheck_matrix_coo_buffer_size,
        [](waveblas_type, auto f) { expect_check_matrix_size(f, 0); });
}

TEST_F(SparseStatuses, SizesTooLargeForAnyMemoryAreRefused) {
    constexpr int64_t vast = INT64_MAX;
    const SparseHandle h;
    const Pointer s = &numbers[2], p = untouchable(), q = untouchable(2);
    size_t size = 0;

    const Spvec x(rocsparse_create_spvec_descr, vast, 1, p, p, i64, zero, f32);
    const Dnvec y(rocsparse_create_dnvec_descr, vast, q, f32);
    EXPECT_EQ(rocsparse_scatter(h, x, y), invalid_size);
    EXPECT_EQ(rocsparse_gather(h, y, x), invalid_size);
    EXPECT_EQ(rocsparse_axpby(h, s, x, s, y), invalid_size);
    EXPECT_EQ(rocsparse_spvv(h, N, x, y, p, f32, nullptr, p), invalid_size);

    // Without values, a conversion to dense would go to read the last offset.
    const Spmat a(create_matrix, csr, vast, 1, 0, p, nullptr, nullptr, i64, i64, zero, f32);
    const Dnmat b(rocsparse_create_dnmat_descr, 1, 1, 1, p, f32, by_column);
    const Dnmat c(rocsparse_create_dnmat_descr, vast, 1, vast, q, f32, by_column);
    EXPECT_EQ(rocsparse_spmv(h, N, s, a, y, s, y, f32, rocsparse_spmv_alg_default,
                             rocsparse_spmv_stage_compute, nullptr, p),
              invalid_size);
    EXPECT_EQ(rocsparse_spmm(h, N, N, s, a, b, s, c, f32, rocsparse_spmm_alg_default,
                             rocsparse_spmm_stage_compute, nullptr, p),
              invalid_size);
    EXPECT_EQ(rocsparse_sparse_to_dense(h, a, c, default_alg, nullptr, p), invalid_size);

    // A matrix with no elements still has a count and an offset for each row.
    const Dnmat empty(rocsparse_create_dnmat_descr, vast, 0, vast, q, f32, by_column);
    constexpr auto alg = rocsparse_dense_to_sparse_alg_default;
    EXPECT_EQ(rocsparse_dense_to_sparse(h, empty, a, alg, &size, nullptr), invalid_size);
    EXPECT_EQ(rocsparse_dense_to_sparse(h, empty, a, alg, nullptr, p), invalid_size);
    EXPECT_EQ(rocsparse_dense_to_sparse(h, empty, a, alg, &size, p), invalid_size);
}

}  // namespace
}  // namespace waveblas::clients::sparse
