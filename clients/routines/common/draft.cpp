#include "routines/common/draft.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "routines/common/flag_names.hpp"

namespace waveblas::clients {

using std::int64_t;

namespace {

/// Most cases are small, so that there can be many. The rarest fill a large GPU.
int64_t draw_work(Dice& dice) {
    if (dice.one_in(2000)) return 1 << 22;
    if (dice.one_in(100)) return 1 << 19;
    if (dice.one_in(8)) return 1 << 16;
    return dice.one_in(3) ? 1 << 9 : 1 << 13;
}

}  // namespace

Draft::Draft(Random random, const Functions& functions)
    : Dice(random),
      function_(any_of(functions)),
      work_(draw_work(*this)),
      format_(function_.format),
      mixes_forms_(std::ranges::count(functions, WAVEBLAS_BATCH_POINTERS, &Function::batch) > 0) {
    set("-f", function_.name);
    set("--seed", between(1, 999'999));
    if (one_in(2)) offset_ = one_in(4) ? between(1, 255) : any_of({1, 2, 3, 4, 8});
    device_scalars_ = one_in(3);
    if (function_.batch == WAVEBLAS_BATCH_NONE) return;

    const int64_t members = size(one_in(8) ? work_ / 256 : 5);
    set("--batch_count", members);
    work_ /= std::max<int64_t>(members, 1);
}

void Draft::set(const std::string& flag) {
    arguments_.push_back(flag);
}

void Draft::set(const std::string& flag, const std::string& value) {
    arguments_.insert(arguments_.end(), {flag, value});
}

void Draft::set(const std::string& flag, int64_t value) {
    set(flag, std::to_string(value));
}

void Draft::set(const std::string& flag, waveblas_type value) {
    set(flag, flag_name(value));
}

waveblas_type Draft::precision(std::initializer_list<waveblas_type> integers) {
    std::vector<waveblas_type> types = integers;
    types.insert(types.end(), float_types.begin(), float_types.end());
    const waveblas_type type = any_of(types);
    set("-r", type);
    return type;
}

waveblas_type Draft::type_or_wider(waveblas_type type) {
    return one_in(2) ? type : compute_type(type);
}

void Draft::scalar(const std::string& name, waveblas_type type) {
    const Format format = format_of(type);
    const auto part = [&]() -> std::string {
        if (one_in(2)) return any_of({"0", "0", "1", "1", "-1"});
        if (format.is_integer()) return std::to_string(between(-9, 9));
        const std::string whole = any_of({"-1.", "-0.", "0.", "1."});
        return whole + std::to_string(between(100, 999));
    };
    if (std::exchange(device_scalars_, false)) set("--pointer_mode", "device");
    set("--" + name, part());
    if (format.is_complex() && one_in(2)) set("--" + name + "i", part());
}

void Draft::conjugation(char operand) {
    if (one_in(3)) set(std::string("--conjugate_") + operand, 1);
}

void Draft::any_format() {
    const auto [name, format] = any_of(format_names);
    set("--format", name);
    format_ = format;
}

void Draft::result_place() {
    set("--result", any_of({"host", "device"}));
}

Op Draft::op(const std::string& flag, bool may_transpose) {
    const Op op = may_transpose ? any_of(op_names).second : any_of({Op::none, Op::conjugate});
    set(flag, flag_name(op));
    return op;
}

Order Draft::order(const std::string& flag) {
    const auto [name, order] = any_of(order_names);
    set(flag, name);
    return order;
}

Shape Draft::shape(int64_t elements) {
    const int64_t first = size(elements);
    const int64_t second = large_size(elements / std::max<int64_t>(first, 1));
    return one_in(2) ? Shape{first, second} : Shape{second, first};
}

Shape Draft::dense_shape() {
    const Shape drawn = shape(work_);
    set("-m", drawn.rows);
    set("-n", drawn.cols);
    return drawn;
}

void Draft::vector(char operand, int64_t length, Role role) {
    int64_t increment = one_in(3) ? any_of({-3, -2, -1, -1, 2, 2, 3, 4, 7}) : 1;
    if (role == Role::input && one_in(20)) increment = 0;
    if (increment != 1) set(std::string("--inc") + operand, increment);
    placement(operand, length == 0 ? 0 : (length - 1) * std::abs(increment) + 1, role);
}

void Draft::matrix(char operand, Shape stored, Role role, Order order) {
    const auto [length, lines] = order == Order::col_major ? std::pair(stored.rows, stored.cols)
                                                           : std::pair(stored.cols, stored.rows);
    const int64_t ld = padded(std::max<int64_t>(length, 1));
    if (ld != length) set(std::string("--ld") + operand, ld);
    placement(operand, ld * lines, role);
}

int64_t Draft::x_vector(Role role) {
    const int64_t n = large_size(work_);
    set("-n", n);
    vector('x', n, role);
    return n;
}

void Draft::input_matrix(char operand, Shape applied, bool in_place) {
    const Op drawn = op(operand == 'a' ? "--transposeA" : "--transposeB", !in_place);
    if (!in_place) matrix(operand, stored_shape(drawn, applied), Role::input);
}

int64_t Draft::padded(int64_t least) {
    if (one_in(2)) return least;
    if (one_in(2)) return least + between(1, 5);
    const int64_t pack = any_of({2, 4, 8});
    return (least + pack - 1) / pack * pack;
}

void Draft::placement(char operand, int64_t extent, Role role) {
    if (offset_ != 0) set("--offset", std::exchange(offset_, 0));
    if (function_.batch == WAVEBLAS_BATCH_NONE) return;
    int64_t stride = padded(extent);
    if (one_in(6)) stride = -stride;
    if (role == Role::input && one_in(6)) stride = 0;
    set(std::string("--stride_") + operand, stride);

    if (role == Role::input && mixes_forms_ && one_in(5)) {
        set(std::string("--form_") + operand, any_of(batch_form_names).first);
    }
}

}  // namespace waveblas::clients
