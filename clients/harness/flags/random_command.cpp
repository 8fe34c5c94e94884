#include "harness/flags/random_command.hpp"

#include <algorithm>
#include <cmath>

#include "harness/flags/flag_names.hpp"

namespace waveblas::clients {
namespace {

using std::int64_t;

constexpr int most_repeats = 5;
constexpr int most_skipped = 70;
/// Of a dense triangle, whose products grow with the cube of this.
constexpr int largest_order = 700;

/// Most cases are small, so that there can be many. The rarest fill a large GPU.
int64_t draw_work(Rng& rng) {
    if (rng.one_in(2000)) return 1 << 22;
    if (rng.one_in(100)) return 1 << 19;
    if (rng.one_in(8)) return 1 << 16;
    return rng.one_in(3) ? 1 << 9 : 1 << 13;
}

/// The others are special cases of these.
Functions general_functions(Functions functions) {
    std::erase_if(functions, [](const Function& each) { return each.imply != nullptr; });
    return functions;
}

}  // namespace

RandomCommand::RandomCommand(const Routine& routine, Random random)
    : Rng(random),
      function(any_of(general_functions(routine.functions))),
      work(draw_work(*this)),
      routine_(routine) {
    set("-f", function.name);
    set("--seed", between(1, 999'999));
    if (function.batch != WAVEBLAS_BATCH_NONE) {
        const int64_t members = size(one_in(8) ? work / 256 : 5);
        set("--batch_count", members);
        work /= std::max<int64_t>(members, 1);
    }
    draw_format();
    if (routine.has_values()) {
        std::vector<waveblas_type> types = routine.integer_types;
        types.insert(types.end(), float_types.begin(), float_types.end());
        if (!routine.takes_halves || is_padded(drawn.sparse.format))
            types.assign(full_precision_types.begin(), full_precision_types.end());
        if (!routine.only_types.empty()) types = routine.only_types;
        set("-r", drawn.type = type = any_of(types));
    }
    if (routine.find(&Operand::is_dense) != nullptr && one_in(2)) {
        set("--offset", one_in(4) ? between(1, 255) : any_of({1, 2, 3, 4, 8}));
    }
    if (routine.has(Operand::scalar) && one_in(3)) set("--pointer_mode", "device");
    draw_structure();
    if (routine.draw_flags != nullptr) routine.draw_flags(*this);
    draw_ops();
    if (!has_entries_) draw_sizes();
    if (routine.find(&Operand::is_sparse) != nullptr) draw_indexing();
    for (const Operand& operand : routine.operands) draw_operand(operand);
}

void RandomCommand::set(const std::string& flag, const std::string& value) {
    if (std::ranges::count(arguments, flag) == 0) arguments.insert(arguments.end(), {flag, value});
}

void RandomCommand::set(const std::string& flag, int64_t value) {
    set(flag, std::to_string(value));
}

void RandomCommand::set(const std::string& flag, waveblas_type value) {
    set(flag, flag_name(value));
}

waveblas_type RandomCommand::type_or_wider(waveblas_type narrow) {
    return one_in(2) ? narrow : compute_type(narrow);
}

void RandomCommand::draw_format() {
    drawn.sparse.format = function.format;
    if (routine_.has(Operand::any_format)) {
        drawn.sparse.format =
            format_names[between(0, one_in(4) ? all_formats - 1 : unpadded - 1)].second;
        set("--format", name_of(format_names, drawn.sparse.format));
    }
    const auto draw_blocks = [&](const std::string& letter) {
        const int64_t side = one_in(8) ? between(9, 20) : between(1, 8);
        set("--blockdim" + letter, side);
        set("--direction" + letter, between(0, 1));
        return side;
    };
    if (has_blocks(drawn.sparse.format)) drawn.sparse.blocks.side = draw_blocks("");
    // An entry may have a block to itself.
    if (routine_.has(Operand::staged) && has_blocks(function.new_format)) work /= draw_blocks("B");
}

void RandomCommand::draw_separate_d() {
    if (one_in(2)) {
        arguments.emplace_back("--outofplace");
    } else {
        drawn.in_place = InPlace::c;
    }
}

void RandomCommand::draw_structure() {
    const bool is_wide_enough = std::ranges::count(full_precision_types, type) != 0;
    if (routine_.has_mirrored_factors() && is_wide_enough && one_in(4)) {
        drawn.mirrored_factor = any_of({Side::left, Side::right});
        set("--side", name_of(side_names, *drawn.mirrored_factor));
    }
    const Operand* a =
        routine_.find([&](const Operand& each) { return each.is_structured(drawn); });
    if (a == nullptr) return;
    const bool needs_symmetry = a->has(Operand::needs_symmetry) || drawn.mirrored_factor;
    const bool is_optional = !needs_symmetry && !a->has(Operand::needs_triangle);
    // In 16 bits, only the output of a product has a structure.
    const bool is_possible = is_wide_enough || routine_.has(Operand::addend);
    if (is_optional && (!is_possible || !one_in(routine_.has(Operand::addend) ? 3 : 2))) return;

    if (a->has(Operand::any_storage)) draw_band(*a);
    if (is_optional && drawn.storage == Storage::banded && one_in(2)) return;
    set("--uplo", name_of(triangle_names, drawn.triangle = any_of(triangle_names).second));
    if (a->has(Operand::with_symmetry) && (needs_symmetry || one_in(2)))
        set("--kind", name_of(symmetry_names,
                              drawn.symmetry = any_of({Symmetry::symmetric, Symmetry::hermitian})));
    if (a->has(Operand::with_unit_diagonal) && one_in(3))
        set("--diag", name_of(diagonal_names, drawn.unit_diagonal = true));
    if (a->structure(drawn).must_be_square() || a->has(Operand::needs_triangle)) square_ = a;
}

void RandomCommand::draw_band(const Operand& a) {
    set("--storage", name_of(storage_names, drawn.storage = any_of(storage_names).second));
    if (drawn.storage != Storage::banded) return;
    set("--kl", drawn.kl = size(one_in(2) ? 8 : 200) / (one_in(4) ? 200 : 1));
    set("--ku", drawn.ku = size(one_in(2) ? 8 : 200) / (one_in(4) ? 200 : 1));
    work = std::max<int64_t>(8 * work / a.structure(drawn).column_length(0), 2);
}

void RandomCommand::draw_ops() {
    if (routine_.has(Operand::may_be_output) && one_in(4)) {
        Names<InPlace> choices = in_place_names;
        for (const InPlace input : {InPlace::a, InPlace::b}) {
            const auto is_it = [&](const Operand& each) { return each.is_output_in(input); };
            if (routine_.find(is_it) != nullptr) continue;
            std::erase_if(choices, [&](const auto& choice) {
                return choice.second == input || choice.second == InPlace::both;
            });
        }
        const auto choice = any_of(choices);
        set("--in_place", choice.first);
        drawn.in_place = choice.second;
    }
    for (const Operand& operand : routine_.operands) {
        if (operand.is_sparse() && operand.has(Operand::with_symmetry) &&
            !is_padded(function.format) && one_in(5)) {
            drawn.symmetry = any_of({Symmetry::symmetric, Symmetry::hermitian});
            set("--kind", name_of(symmetry_names, drawn.symmetry));
        }
        if (!operand.has(Operand::with_op)) continue;
        if (operand.cols.usual == nullptr) {
            if (one_in(3)) set("--conjugate_" + std::string(operand.name), 1);
            continue;
        }
        const Op op = operand.is_output_in(drawn.in_place) ? any_of({Op::none, Op::conjugate})
                                                           : any_of(op_names).second;
        set(operand.capital_after("--transpose"), flag_name(op));
        operand.set_op(drawn, op);
    }
}

void RandomCommand::set_size(Dim::Size which, int64_t value) {
    if (square_ != nullptr &&
        (which == square_->rows.in(drawn) || which == square_->cols.in(drawn))) {
        const int64_t most =
            drawn.storage == Storage::banded
                ? work
                : std::min<int64_t>(std::llround(2 * std::sqrt(work)), largest_order);
        if (!order_) order_ = value <= most ? value : large_size(most);
        value = *order_;
    }
    set(which == &Parameters::m ? "-m" : which == &Parameters::n ? "-n" : "-k", value);
    drawn.*which = value;
}

Shape RandomCommand::shape(int64_t elements) {
    const int64_t first = size(elements);
    const int64_t second = large_size(elements / std::max<int64_t>(first, 1));
    return one_in(2) ? Shape{first, second} : Shape{second, first};
}

void RandomCommand::draw_sizes() {
    const Operand* a = routine_.find(&Operand::holds_entries);
    if (a != nullptr && !routine_.has(Operand::dense_side)) return draw_sparse_matrix(*a);
    if (!routine_.uses(&Parameters::m) || !routine_.uses(&Parameters::n)) {
        for (const Dim::Size length : {&Parameters::m, &Parameters::n}) {
            if (routine_.uses(length)) set_size(length, large_size(work));
        }
        return;
    }
    if (routine_.uses(&Parameters::k)) set_size(&Parameters::k, size(one_in(4) ? work : 512));
    const Shape dense = shape(work / std::max<int64_t>(drawn.k / 32, 1));
    set_size(&Parameters::m, dense.rows);
    set_size(&Parameters::n, dense.cols);
    if (a != nullptr) draw_entries(dense, work);
}

void RandomCommand::draw_sparse_matrix(const Operand& a) {
    const Dim::Size rows = a.rows.in(drawn);
    const Dim::Size cols = a.cols.in(drawn);
    int64_t width = 1;  // Of a dense factor.
    for (const Dim::Size third : {&Parameters::m, &Parameters::n, &Parameters::k}) {
        if (third == rows || third == cols || !routine_.uses(third)) continue;
        set_size(third, width = size(one_in(2) ? 16 : 512));
    }
    const int64_t side = drawn.sparse.blocks.side;
    const int64_t longest = work / std::max<int64_t>(width, 1) / side / side;
    Shape sparse = one_in(2) ? shape(longest) : Shape{size(longest), size(longest)};
    // The lines of ELL may all be as long as the longest.
    if (has_slots(drawn.sparse.format) || has_slots(function.new_format)) sparse = shape(longest);
    if (drawn.symmetry != Symmetry::general || rows == cols) sparse.cols = sparse.rows;
    set_size(rows, sparse.rows * side);
    set_size(cols, sparse.cols * side);
    draw_entries(sparse, 8 * work / std::max<int64_t>(width, 8) / side / side);
}

/// From nearly empty to full, in even or in skewed rows.
void RandomCommand::draw_entries(Shape positions, int64_t most) {
    const int64_t least = routine_.needs_plan() ? positions.rows : 0;
    drawn.entries = least + large_size(std::min(positions.rows * positions.cols - least, most));
    set("-z", drawn.entries);
    set("--pattern", any_of({"uniform", "power_law"}));
    has_entries_ = true;
}

void RandomCommand::draw_result(const Operand& operand) {
    if (operand.name == "total" && (drawn.parts & WAVEBLAS_OFFSETS) == 0) return;
    set("--result",
        operand.has(Operand::optional) && one_in(3) ? "none" : any_of({"host", "device"}));
}

void RandomCommand::draw_operand(const Operand& operand) {
    switch (operand.kind) {
        case Operand::scalar: return draw_scalar(operand);
        case Operand::vector:
        case Operand::matrix: return draw_dense(operand);
        case Operand::sparse_matrix: return draw_sparse_storage(operand);
        case Operand::result: return draw_result(operand);
        case Operand::indices: return draw_indexing();
        case Operand::sparse_vector:
            if (!operand.has(Operand::without_repeats) && drawn.m > 0 && one_in(4)) {
                return set("-z", drawn.m + 1 + size(work));  // More entries than positions.
            }
            set("-z", large_size(drawn.m));
            return set("--pattern", any_of({"consecutive", "sorted", "permutation"}));
        default: return;
    }
}

void RandomCommand::draw_scalar(const Operand& operand) {
    const Format format = format_of(operand.as_scalar(drawn).type.value_or(type));
    const auto part = [&]() -> std::string {
        if (one_in(2)) return any_of({"0", "0", "1", "1", "-1"});
        if (format.is_integer()) return std::to_string(between(-9, 9));
        const std::string whole = any_of({"-1.", "-0.", "0.", "1."});
        return whole + std::to_string(between(100, 999));
    };
    const std::string flag = "--" + std::string(operand.name);
    set(flag, part());
    if (format.is_complex() && !operand.has(Operand::real) && one_in(2)) set(flag + "i", part());
}

int64_t RandomCommand::padded(int64_t least) {
    if (one_in(2)) return least;
    if (one_in(2)) return least + between(1, 5);
    const int64_t width = any_of({2, 4, 8});
    return (least + width - 1) / width * width;
}

void RandomCommand::draw_dense(const Operand& operand) {
    if (operand.is_output_in(drawn.in_place)) return;
    const std::string letter(1, operand.flag_letter(drawn));
    const bool is_input = operand.role() == Role::input;
    Shape stored = operand.stored(drawn);
    int64_t span = 0;
    if (operand.kind == Operand::vector) {
        int64_t increment = one_in(3) ? any_of({-3, -2, -1, -1, 2, 2, 3, 4, 7}) : 1;
        if (is_input && one_in(20)) increment = 0;
        if (operand.has(Operand::contiguous)) increment = 1;
        if (increment != 1) set("--inc" + letter, increment);
        span = stored.rows == 0 ? 0 : (stored.rows - 1) * std::abs(increment) + 1;
    } else {
        if (operand.has(Operand::either_order) && one_in(2)) {
            set(letter == "b" ? "--orderB" : "--order", name_of(order_names, Order::row_major));
            stored = stored_shape(Op::transpose, stored);
        }
        const Structure structure = operand.structure(drawn);
        const int64_t length = structure.column_length(stored.rows);
        const int64_t ld =
            structure.storage == Storage::packed ? length : padded(std::max<int64_t>(length, 1));
        if (ld != length) set("--ld" + letter, ld);
        span = ld * stored.cols;
    }

    if (function.batch == WAVEBLAS_BATCH_NONE) return;
    int64_t stride = padded(span);
    if (one_in(6)) stride = -stride;
    set("--stride_" + letter, is_input && one_in(6) ? 0 : stride);
    if (is_input && routine_.has(WAVEBLAS_BATCH_POINTERS) && one_in(5)) {
        set("--form_" + letter, any_of(batch_form_names).first);
    }
}

void RandomCommand::draw_indexing() {
    set("--indextype", any_of({"s", "s", "m", "d"}));
    const bool is_sparse = routine_.find(&Operand::is_sparse) != nullptr;
    if (is_sparse || routine_.has(Operand::integer)) set("--indexbaseA", between(0, 1));
    if (!is_sparse) return;
    if (one_in(3)) set("--value_offset", between(1, 9));
    if (one_in(3)) set("--index_offset", between(1, 9));
}

void RandomCommand::draw_triangle(const Operand& operand) {
    if (!operand.needs_plan() && one_in(2)) return;
    set("--uplo", any_of(triangle_names).first);
    set("--diag", any_of(diagonal_names).first);
}

void RandomCommand::draw_further_input(const Operand& operand) {
    const auto [rows, cols, members] = operand.stored(drawn);
    int64_t most = work;
    // Each entry of A meets a row of the other factor.
    if (operand.rows.usual == &Parameters::k)
        most = std::min(most, 4 * work * drawn.k / std::max<int64_t>(drawn.entries, 1));
    // A few positions repeat.
    set("--nnz_" + std::string(operand.name), large_size(std::min(rows * cols * 9 / 8, most)));
}

void RandomCommand::draw_sparse_storage(const Operand& operand) {
    if (operand.has(Operand::further)) return draw_further_input(operand);
    if (operand.has(Operand::with_triangle)) draw_triangle(operand);
    if (operand.has(Operand::staged))
        set("--parts", drawn.parts = any_of({1, 2, 3, 4, 6, 7, 7, 7}));
    if (operand.has(Operand::converted)) {
        set("--indextypeB", any_of({"s", "m", "d"}));
        set("--indexbaseB", between(0, 1));
    }
    if (operand.use == Operand::written) return;

    if (one_in(2)) arguments.emplace_back("--unsorted");
    if (!operand.has(Operand::without_repeats) && one_in(4))
        set("--repeats", between(2, most_repeats));
    if (operand.has(Operand::with_plan) && !is_padded(function.format))
        set("--plan", between(0, 1));
    if (operand.has(Operand::may_be_null) && one_in(4)) set("--action", 1);
    if (has_offsets(drawn.sparse.format)) {
        if (one_in(6)) set("--skip", between(1, most_skipped));
        if (operand.has(Operand::with_unknown_entries) && one_in(4)) set("--unknown_entries", 1);
    }

    if (function.batch == WAVEBLAS_BATCH_NONE) return;
    if (one_in(4)) return set("--stride_a", 0);
    // Rounding gives a row of a power law up to one entry more than its share.
    const int64_t ample = drawn.entries + std::max(operand.rows(drawn), operand.cols(drawn));
    if (one_in(3)) set("--stride_a", ample * most_repeats + most_skipped);
    if (one_in(2)) set("--share_a", any_of({"pattern", "values"}));
}

}  // namespace waveblas::clients
