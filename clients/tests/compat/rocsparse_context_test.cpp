// The handle and the descriptors. Only the handle needs a device.
#include <tuple>

#include "tests/compat/rocsparse_support.hpp"

namespace waveblas::clients::sparse::context {
namespace {

using SparseContext = NeedsDevice;

// Descriptors only hold their arrays, so any three addresses will do.
char arrays[3];
void* const p = &arrays[0];
void* const q = &arrays[1];
void* const r = &arrays[2];

/// Calls a getter for its outputs. It must also refuse a null descriptor, and each null output.
template <class Descriptor, class... Outputs>
std::tuple<Outputs...> got(rocsparse_status (*getter)(Descriptor, Outputs*...),
                           std::type_identity_t<Descriptor> descr) {
    std::tuple<Outputs...> results;
    const auto call = [&](Descriptor from, int null_position) {
        return [&]<size_t... I>(std::index_sequence<I...>) {
            return getter(
                from, static_cast<int>(I) == null_position ? nullptr : &std::get<I>(results)...);
        }(std::index_sequence_for<Outputs...>{});
    };
    EXPECT_EQ(call(nullptr, -1), invalid_pointer);
    for (size_t i = 0; i < sizeof...(Outputs); ++i) EXPECT_EQ(call(descr, i), invalid_pointer);
    EXPECT_EQ(call(descr, -1), success);
    return results;
}

/// The status of a create function, whose const twin must agree.
template <class Plain, class Const, class... Parameters, class... ConstParameters>
auto creator(rocsparse_status (*plain)(Plain*, Parameters...),
             rocsparse_status (*constant)(Const*, ConstParameters...),
             rocsparse_status (*destroy)(Const)) {
    return [=](Parameters... arguments) {
        Plain made = nullptr;
        Const const_made = nullptr;
        EXPECT_EQ(plain(nullptr, arguments...), invalid_pointer);
        EXPECT_EQ(constant(nullptr, arguments...), invalid_pointer);
        const rocsparse_status status = plain(&made, arguments...);
        EXPECT_EQ(constant(&const_made, arguments...), status);
        EXPECT_EQ(destroy(made), status == success ? success : invalid_pointer);
        EXPECT_EQ(destroy(const_made), status == success ? success : invalid_pointer);
        return status;
    };
}

TEST(SparseLibrary, NamesAndDescribesStatuses) {
    EXPECT_STREQ(rocsparse_get_status_name(invalid_value), "rocsparse_status_invalid_value");
    EXPECT_STREQ(rocsparse_get_status_name(rocsparse_status_continue), "rocsparse_status_continue");
    EXPECT_STREQ(rocsparse_get_status_name(junk), "Unrecognized status code");
    EXPECT_STREQ(rocsparse_get_status_description(invalid_size), "a size is out of range");
}

TEST(SparseNullHandle, IsRefusedByEveryContextFunction) {
    EXPECT_EQ(rocsparse_create_handle(nullptr), invalid_pointer);
    EXPECT_EQ(rocsparse_set_pointer_mode(nullptr, junk), invalid_handle);
    expect_from_nulls(invalid_handle, rocsparse_destroy_handle, rocsparse_set_stream,
                      rocsparse_get_stream, rocsparse_get_pointer_mode, rocsparse_get_version,
                      rocsparse_get_git_rev);
}

TEST_F(SparseContext, RefusesBadArguments) {
    const SparseHandle h;
    EXPECT_EQ(rocsparse_set_pointer_mode(h, junk), invalid_value);
    EXPECT_EQ(rocsparse_get_pointer_mode(h, nullptr), invalid_pointer);
    EXPECT_EQ(rocsparse_get_stream(h, nullptr), invalid_pointer);
    EXPECT_EQ(rocsparse_get_version(h, nullptr), invalid_pointer);
    EXPECT_EQ(rocsparse_get_git_rev(h, nullptr), invalid_pointer);
}

TEST_F(SparseContext, KeepsItsSettings) {
    const Stream own;
    const SparseHandle h;
    const auto settings = [&] {
        hipStream_t stream = nullptr;
        rocsparse_pointer_mode mode{};
        EXPECT_EQ(rocsparse_get_stream(h, &stream), success);
        EXPECT_EQ(rocsparse_get_pointer_mode(h, &mode), success);
        return std::tuple(stream, mode);
    };
    EXPECT_EQ(settings(), std::tuple(hipStream_t{}, rocsparse_pointer_mode_host));
    EXPECT_EQ(rocsparse_set_stream(h, own), success);
    EXPECT_EQ(rocsparse_set_pointer_mode(h, rocsparse_pointer_mode_device), success);
    EXPECT_EQ(settings(), std::tuple(hipStream_t{own}, rocsparse_pointer_mode_device));
    char revision[64];
    EXPECT_EQ(rocsparse_get_git_rev(h, revision), success);
    EXPECT_EQ(revision, std::string("waveblas-") + waveblas_version());
}

template <class Field>
void expect_field(rocsparse_status (*set)(rocsparse_mat_descr, Field),
                  Field (*get)(rocsparse_mat_descr), Field initial, Field other) {
    const Owned<rocsparse_mat_descr, rocsparse_destroy_mat_descr> descr(rocsparse_create_mat_descr);
    const Descr copy;
    EXPECT_EQ(get(nullptr), initial);
    EXPECT_EQ(get(descr), initial);
    EXPECT_EQ(set(nullptr, junk), invalid_pointer);
    EXPECT_EQ(set(descr, other), success);
    EXPECT_EQ(set(descr, junk), invalid_value);
    EXPECT_EQ(rocsparse_copy_mat_descr(copy, descr), success);
    EXPECT_EQ(get(copy), other);
}

TEST(SparseDescriptors, MatDescrFields) {
    expect_field(rocsparse_set_mat_index_base, rocsparse_get_mat_index_base, zero, one);
    expect_field(rocsparse_set_mat_type, rocsparse_get_mat_type, rocsparse_matrix_type_general,
                 rocsparse_matrix_type_triangular);
    expect_field(rocsparse_set_mat_fill_mode, rocsparse_get_mat_fill_mode,
                 rocsparse_fill_mode_lower, rocsparse_fill_mode_upper);
    expect_field(rocsparse_set_mat_diag_type, rocsparse_get_mat_diag_type,
                 rocsparse_diag_type_non_unit, rocsparse_diag_type_unit);
    expect_field(rocsparse_set_mat_storage_mode, rocsparse_get_mat_storage_mode,
                 rocsparse_storage_mode_sorted, rocsparse_storage_mode_unsorted);
}

template <class Object>
void expect_life_cycle(rocsparse_status (*create)(Object*),
                       rocsparse_status (*copy)(Object, Object),
                       rocsparse_status (*destroy)(Object)) {
    Object a = nullptr;
    Object b = nullptr;
    EXPECT_EQ(create(nullptr), invalid_pointer);
    EXPECT_EQ(create(&a), success);
    EXPECT_EQ(create(&b), success);
    EXPECT_EQ(copy(nullptr, a), invalid_pointer);
    EXPECT_EQ(copy(a, nullptr), invalid_pointer);
    EXPECT_EQ(copy(a, a), invalid_pointer);
    EXPECT_EQ(copy(a, b), success);
    for (Object object : {a, b, Object{}}) EXPECT_EQ(destroy(object), success);
}

TEST(SparseDescriptors, MatDescrAndMatInfoLifeCycles) {
    expect_life_cycle(rocsparse_create_mat_descr, rocsparse_copy_mat_descr,
                      rocsparse_destroy_mat_descr);
    expect_life_cycle(rocsparse_create_mat_info, rocsparse_copy_mat_info,
                      rocsparse_destroy_mat_info);
}

TEST(SparseDescriptors, CreateVectors) {
    const auto spvec = creator(rocsparse_create_spvec_descr, rocsparse_create_const_spvec_descr,
                               rocsparse_destroy_spvec_descr);
    EXPECT_EQ(spvec(-1, 0, p, q, junk, zero, f32), invalid_size);
    EXPECT_EQ(spvec(1, -1, p, q, i32, zero, f32), invalid_size);
    EXPECT_EQ(spvec(1, 2, nullptr, q, i32, zero, f32), invalid_size);
    EXPECT_EQ(spvec(2, 1, nullptr, q, junk, zero, f32), invalid_pointer);
    EXPECT_EQ(spvec(2, 1, p, nullptr, i32, zero, f32), invalid_pointer);
    EXPECT_EQ(spvec(2, 1, p, q, junk, zero, f32), invalid_value);
    EXPECT_EQ(spvec(2, 1, p, q, i32, junk, f32), invalid_value);
    EXPECT_EQ(spvec(2, 1, p, q, i32, zero, Enum(153)), invalid_value);
    EXPECT_EQ(spvec(2, 0, nullptr, nullptr, u16, one, rocsparse_datatype_u32_r), success);

    const auto dnvec = creator(rocsparse_create_dnvec_descr, rocsparse_create_const_dnvec_descr,
                               rocsparse_destroy_dnvec_descr);
    EXPECT_EQ(dnvec(-1, nullptr, junk), invalid_size);
    EXPECT_EQ(dnvec(1, nullptr, junk), invalid_pointer);
    EXPECT_EQ(dnvec(1, p, junk), invalid_value);
    EXPECT_EQ(dnvec(0, nullptr, f32), success);
}

TEST(SparseDescriptors, CreateSparseMatrices) {
    const auto csr = creator(rocsparse_create_csr_descr, rocsparse_create_const_csr_descr,
                             rocsparse_destroy_spmat_descr);
    const auto csc = creator(rocsparse_create_csc_descr, rocsparse_create_const_csc_descr,
                             rocsparse_destroy_spmat_descr);
    const auto coo = creator(rocsparse_create_coo_descr, rocsparse_create_const_coo_descr,
                             rocsparse_destroy_spmat_descr);
    const auto expect_checks = [](auto create, auto... types) {
        EXPECT_EQ(create(-1, 0, 0, p, q, r, types..., junk, f32), invalid_size);
        EXPECT_EQ(create(0, -1, 0, p, q, r, types..., zero, f32), invalid_size);
        EXPECT_EQ(create(2, 3, -1, p, q, r, types..., zero, f32), invalid_size);
        EXPECT_EQ(create(2, 3, 7, nullptr, q, r, types..., zero, f32), invalid_size);
        EXPECT_EQ(create(2, 3, 6, nullptr, q, r, types..., junk, f32), invalid_pointer);
        EXPECT_EQ(create(2, 3, 6, p, nullptr, r, types..., zero, f32), invalid_pointer);
        EXPECT_EQ(create(2, 3, 6, p, q, nullptr, types..., zero, f32), invalid_pointer);
        EXPECT_EQ(create(2, 3, 6, p, q, r, types..., junk, f32), invalid_value);
        EXPECT_EQ(create(2, 3, 6, p, q, r, types..., zero, junk), invalid_value);
        EXPECT_EQ(create(INT64_MAX, 2, 6, p, q, r, types..., zero, f32), success);
    };
    expect_checks(csr, i32, i64);
    expect_checks(csc, i32, i64);
    expect_checks(coo, u16);
    EXPECT_EQ(csr(2, 3, 6, p, q, r, junk, i32, zero, f32), invalid_value);
    EXPECT_EQ(csr(2, 3, 6, p, q, r, i32, junk, zero, f32), invalid_value);
    EXPECT_EQ(coo(2, 3, 6, p, q, r, junk, zero, f32), invalid_value);
    EXPECT_EQ(csr(2, 0, 0, nullptr, q, r, i32, i32, zero, f32), invalid_pointer);
    EXPECT_EQ(csc(0, 2, 0, nullptr, q, r, i32, i32, zero, f32), invalid_pointer);
    EXPECT_EQ(csr(0, 2, 0, nullptr, nullptr, nullptr, i32, i32, zero, f32), success);
    EXPECT_EQ(csc(2, 0, 0, nullptr, nullptr, nullptr, i32, i32, zero, f32), success);
    EXPECT_EQ(coo(2, 2, 0, nullptr, nullptr, nullptr, i32, zero, f32), success);
}

TEST(SparseDescriptors, CreateDenseMatrices) {
    const auto dnmat = creator(rocsparse_create_dnmat_descr, rocsparse_create_const_dnmat_descr,
                               rocsparse_destroy_dnmat_descr);
    EXPECT_EQ(dnmat(-1, 2, 2, p, junk, by_column), invalid_size);
    EXPECT_EQ(dnmat(2, -1, 2, p, f32, by_column), invalid_size);
    EXPECT_EQ(dnmat(2, 2, 2, p, junk, by_column), invalid_value);
    EXPECT_EQ(dnmat(2, 2, 2, p, f32, junk), invalid_value);
    EXPECT_EQ(dnmat(3, 2, 2, nullptr, f32, by_column), invalid_size);
    EXPECT_EQ(dnmat(2, 3, 2, p, f32, by_row), invalid_size);
    EXPECT_EQ(dnmat(0, 2, 0, p, f32, by_column), invalid_size);
    EXPECT_EQ(dnmat(3, 2, 2, nullptr, f32, by_row), invalid_pointer);
    EXPECT_EQ(dnmat(0, 2, 1, nullptr, f32, by_column), success);
    rocsparse_dnmat_descr plain = nullptr;
    rocsparse_const_dnmat_descr constant = nullptr;
    EXPECT_EQ(rocsparse_create_dnmat_descr(&plain, 2, 2, 2, nullptr, junk, by_row), invalid_value);
    EXPECT_EQ(rocsparse_create_const_dnmat_descr(&constant, 2, 2, 2, nullptr, junk, by_row),
              invalid_pointer);
}

template <class Descriptor, class Set, class Get, class ConstGet>
void expect_values(const Descriptor& descr, Set set, Get get, ConstGet const_get) {
    EXPECT_EQ(set(nullptr, p), invalid_pointer);
    EXPECT_EQ(set(descr, nullptr), invalid_pointer);
    EXPECT_EQ(set(descr, p), success);
    EXPECT_EQ(got(get, descr), std::tuple(p));
    EXPECT_EQ(got(const_get, descr), std::tuple(p));
}

TEST(SparseDescriptors, VectorsGiveBackWhatTheyHold) {
    const Spvec x(5, 2, p, q, i64, one, f64);
    EXPECT_EQ(got(rocsparse_spvec_get, x), std::tuple(5, 2, p, q, i64, one, f64));
    EXPECT_EQ(got(rocsparse_const_spvec_get, x), std::tuple(5, 2, p, q, i64, one, f64));
    EXPECT_EQ(got(rocsparse_spvec_get_index_base, x), std::tuple(one));
    expect_values(x, rocsparse_spvec_set_values, rocsparse_spvec_get_values,
                  rocsparse_const_spvec_get_values);
    const Dnvec y(5, q, f64);
    EXPECT_EQ(got(rocsparse_dnvec_get, y), std::tuple(5, q, f64));
    EXPECT_EQ(got(rocsparse_const_dnvec_get, y), std::tuple(5, q, f64));
    expect_values(y, rocsparse_dnvec_set_values, rocsparse_dnvec_get_values,
                  rocsparse_const_dnvec_get_values);
}

TEST(SparseDescriptors, SparseMatricesGiveBackWhatTheyHold) {
    const Spmat csr(sparse::csr, 2, 3, 4, p, q, r, i64, i32, one, f64);
    const Spmat csc(sparse::csc, 2, 3, 4, p, q, r, i64, i32, one, f64);
    const Spmat coo(sparse::coo, 2, 3, 4, p, q, r, i64, i64, one, f64);
    const std::tuple compressed(2, 3, 4, p, q, r, i64, i32, one, f64);
    EXPECT_EQ(got(rocsparse_csr_get, csr), compressed);
    EXPECT_EQ(got(rocsparse_csc_get, csc), compressed);
    EXPECT_EQ(got(rocsparse_coo_get, coo), std::tuple(2, 3, 4, p, q, r, i64, one, f64));
    EXPECT_EQ(got(rocsparse_spmat_get_format, csr), std::tuple(rocsparse_format_csr));
    EXPECT_EQ(got(rocsparse_spmat_get_format, csc), std::tuple(rocsparse_format_csc));
    EXPECT_EQ(got(rocsparse_spmat_get_format, coo), std::tuple(rocsparse_format_coo));
    EXPECT_EQ(got(rocsparse_spmat_get_index_base, coo), std::tuple(one));

    EXPECT_EQ(rocsparse_csr_set_pointers(csr, r, p, q), success);
    EXPECT_EQ(rocsparse_csc_set_pointers(csc, r, p, q), success);
    EXPECT_EQ(rocsparse_coo_set_pointers(coo, r, p, q), success);
    const std::tuple moved(2, 3, 4, r, p, q, i64, i32, one, f64);
    EXPECT_EQ(got(rocsparse_const_csr_get, csr), moved);
    EXPECT_EQ(got(rocsparse_const_csc_get, csc), moved);
    EXPECT_EQ(got(rocsparse_const_coo_get, coo), std::tuple(2, 3, 4, r, p, q, i64, one, f64));
    expect_values(coo, rocsparse_spmat_set_values, rocsparse_spmat_get_values,
                  rocsparse_const_spmat_get_values);
}

TEST(SparseDescriptors, SettersOfPointersFollowTheCount) {
    const Spmat a(csr, 2, 3, 4, p, q, r);
    for (const auto set :
         {rocsparse_csr_set_pointers, rocsparse_csc_set_pointers, rocsparse_coo_set_pointers}) {
        EXPECT_EQ(set(nullptr, p, q, r), invalid_pointer);
        EXPECT_EQ(set(a, nullptr, q, r), invalid_pointer);
        EXPECT_EQ(set(a, p, nullptr, r), invalid_pointer);
        EXPECT_EQ(set(a, p, q, nullptr), invalid_pointer);
    }
    EXPECT_EQ(rocsparse_spmat_set_nnz(nullptr, -1), invalid_pointer);
    EXPECT_EQ(rocsparse_spmat_set_nnz(a, -1), invalid_size);
    EXPECT_EQ(got(rocsparse_spmat_get_nnz, a), std::tuple(4));
    EXPECT_EQ(rocsparse_spmat_set_nnz(a, 0), success);
    EXPECT_EQ(got(rocsparse_spmat_get_size, a), std::tuple(2, 3, 0));
    EXPECT_EQ(rocsparse_csr_set_pointers(a, p, nullptr, nullptr), success);
    EXPECT_EQ(rocsparse_csc_set_pointers(a, p, nullptr, nullptr), success);
    EXPECT_EQ(rocsparse_coo_set_pointers(a, nullptr, nullptr, nullptr), success);
}

TEST(SparseDescriptors, SparseBatches) {
    const Spmat a(csr, 2, 3, 4, p, q, r);
    EXPECT_EQ(got(rocsparse_spmat_get_strided_batch, a), std::tuple(1));
    for (const auto set : {rocsparse_csr_set_strided_batch, rocsparse_csc_set_strided_batch}) {
        EXPECT_EQ(set(nullptr, 0, 0, 0), invalid_pointer);
        EXPECT_EQ(set(a, 0, 0, 0), invalid_value);
        EXPECT_EQ(set(a, 2, -1, 0), invalid_value);
        EXPECT_EQ(set(a, 2, 0, -1), invalid_value);
        EXPECT_EQ(set(a, 2, 0, 0), success);
    }
    EXPECT_EQ(got(rocsparse_spmat_get_strided_batch, a), std::tuple(2));
    EXPECT_EQ(rocsparse_coo_set_strided_batch(a, 3, -1), invalid_value);
    EXPECT_EQ(rocsparse_coo_set_strided_batch(a, 3, 4), success);
    EXPECT_EQ(got(rocsparse_spmat_get_strided_batch, a), std::tuple(3));
    EXPECT_EQ(rocsparse_spmat_set_strided_batch(nullptr, 4), invalid_pointer);
    EXPECT_EQ(rocsparse_spmat_set_strided_batch(a, 0), invalid_value);
    EXPECT_EQ(rocsparse_spmat_set_strided_batch(a, 4), success);
    EXPECT_EQ(got(rocsparse_spmat_get_strided_batch, a), std::tuple(4));
}

TEST(SparseDescriptors, Attributes) {
    const Spmat a(csr, 2, 3, 4, p, q, r);
    int value = 0;
    const auto expect_checks = [&](auto access) {
        EXPECT_EQ(access(nullptr, junk, &value, 4), invalid_pointer);
        EXPECT_EQ(access(a, junk, nullptr, 4), invalid_value);
        EXPECT_EQ(access(a, rocsparse_spmat_diag_type, nullptr, 8), invalid_pointer);
        EXPECT_EQ(access(a, rocsparse_spmat_diag_type, &value, 8), invalid_size);
    };
    expect_checks(rocsparse_spmat_get_attribute);
    expect_checks(rocsparse_spmat_set_attribute);
    for (const auto attribute : {rocsparse_spmat_fill_mode, rocsparse_spmat_diag_type,
                                 rocsparse_spmat_matrix_type, rocsparse_spmat_storage_mode}) {
        const int last = attribute == rocsparse_spmat_matrix_type ? 3 : 1;
        const int beyond = last + 1;
        EXPECT_EQ(rocsparse_spmat_get_attribute(a, attribute, &value, 4), success);
        EXPECT_EQ(value, 0);
        EXPECT_EQ(rocsparse_spmat_set_attribute(a, attribute, &last, 4), success);
        EXPECT_EQ(rocsparse_spmat_set_attribute(a, attribute, &beyond, 4), invalid_value);
        EXPECT_EQ(rocsparse_spmat_get_attribute(a, attribute, &value, 4), success);
        EXPECT_EQ(value, last);
    }
}

TEST(SparseDescriptors, DenseMatricesGiveBackWhatTheyHold) {
    for (const auto order : orders) {
        const Dnmat a(2, 3, 4, q, f64, order);
        const int member = order == by_column ? 12 : 8;
        EXPECT_EQ(got(rocsparse_dnmat_get, a), std::tuple(2, 3, 4, q, f64, order));
        EXPECT_EQ(got(rocsparse_const_dnmat_get, a), std::tuple(2, 3, 4, q, f64, order));
        expect_values(a, rocsparse_dnmat_set_values, rocsparse_dnmat_get_values,
                      rocsparse_const_dnmat_get_values);
        EXPECT_EQ(got(rocsparse_dnmat_get_strided_batch, a), std::tuple(1, 0));
        EXPECT_EQ(rocsparse_dnmat_set_strided_batch(nullptr, 0, 0), invalid_pointer);
        EXPECT_EQ(rocsparse_dnmat_set_strided_batch(a, 0, member), invalid_value);
        EXPECT_EQ(rocsparse_dnmat_set_strided_batch(a, 1, -1), invalid_value);
        EXPECT_EQ(rocsparse_dnmat_set_strided_batch(a, 1, 0), success);
        EXPECT_EQ(rocsparse_dnmat_set_strided_batch(a, 2, member - 1), invalid_value);
        EXPECT_EQ(rocsparse_dnmat_set_strided_batch(a, 2, member), success);
        EXPECT_EQ(got(rocsparse_dnmat_get_strided_batch, a), std::tuple(2, member));
    }
}

using FailedAllocation = NeedsDevice;

TEST_F(FailedAllocation, OfTheCallerDoesNotFailRocsparse) {
    const Buffer x(WAVEBLAS_F32, {5}), y(WAVEBLAS_F32, {pad});
    const Buffer position = indices({0});
    void* too_large = nullptr;
    ASSERT_EQ(hipMalloc(&too_large, size_t{1} << 50), hipErrorOutOfMemory);
    EXPECT_EQ(rocsparse_ssctr(SparseHandle(), 1, x, position, y, zero), success);
    static_cast<void>(hipGetLastError());
    EXPECT_TRUE(y.holds({5}));
}

}  // namespace
}  // namespace waveblas::clients::sparse::context
