// One iteration of conjugate gradients, in f64, with every scalar on the device. The preconditioner
// of cg is the diagonal, and that of pcg IC0. Each call takes the solve one step further, on the
// null stream. Parameters::matrix is a symmetric pattern with a full diagonal.

#include "harness/flags/flag_reader.hpp"
#include "harness/flags/random_command.hpp"
#include "harness/references/inputs.hpp"
#include "harness/references/long_sum.hpp"
#include "harness/references/sparse_rows.hpp"

namespace waveblas::clients::signature::cg {
namespace {

using Wide = long double;
constexpr waveblas_type f64 = WAVEBLAS_F64;

/// The columns of the output.
enum Column : std::uint8_t { x_column, r_column, p_column, columns };

/// The dot products of the first iteration. In every other one, the first two change places.
enum Dot : std::uint8_t { rz_row, next_rz_row, pq_row, dot_count };

/// A solve starts afresh long before its residual could underflow, but so seldom that few timed
/// samples hold a restart.
constexpr std::int64_t longest_solve = 50;

void read_flags(FlagReader& flags) {
    flags.expect_type("--precision", flags.problem.precision(), f64);
    Problem stencil;
    stencil.dim_x = flags.problem.dim_x;
    stencil.dim_y = flags.problem.dim_y;
    stencil.dim_z = flags.problem.dim_z;
    const Pattern pattern = flags.problem.pattern().value_or(Pattern::stencil);
    if (pattern != Pattern::stencil && pattern != Pattern::star)
        throw std::invalid_argument(flags.problem.function.name +
                                    " takes a --pattern of stencil or star");
    stencil.pattern = pattern;
    const std::int64_t points = default_length(false) / 64;
    Parameters& p = flags.parameters;
    p.type = f64;
    p.matrix = flags.matrices.get(stencil, [&] { return Shape{points, points}; }).matrix;
    p.planned = flags.problem.planned().value_or(true);
    flags.columns = {{"N", text(p.matrix->rows)},
                     {"nnz", text(p.matrix->entries())},
                     {"plan", name_of(truth_names, p.planned)}};
}

void draw_flags(RandomCommand& command) {
    std::int64_t points = command.work / 27;
    for (const char* axis : {"--dimx", "--dimy", "--dimz"}) {
        const std::int64_t length = std::max<std::int64_t>(command.size(points), 1);
        command.set(axis, length);
        points /= length;
    }
    command.set("--plan", command.between(0, 1));
}

/// A row has -1 off the diagonal, and on it a little more than all those weigh.
double diagonal(const SparseMatrix& pattern, std::int64_t row) {
    const auto neighbours =
        static_cast<double>(pattern.offsets[row + 1] - pattern.offsets[row] - 1);
    return neighbours + static_cast<double>(1 + row % 13) / 256;
}

std::shared_ptr<const SparseMatrix> positive_definite(SparseMatrix pattern) {
    HostVector<double> values(pattern.entries());
    parallel_for(pattern.rows, pattern.row_grain(), [&](std::int64_t first, std::int64_t last) {
        for (std::int64_t row = first; row < last; ++row) {
            for (auto entry = pattern.offsets[row]; entry < pattern.offsets[row + 1]; ++entry) {
                values[entry] = pattern.columns[entry] == row ? diagonal(pattern, row) : -1;
            }
        }
    });
    pattern.values = ValueList(std::move(values));
    return share(std::move(pattern));
}

/// The first x, r and p, and then the product of r and z.
HostVector<double> starting_state(const Parameters& p) {
    const Format format = format_of(f64);
    const Random random(p.seed);
    HostVector<double> state(columns * p.n + 1);
    Wide rz = 0;
    for (std::int64_t row = 0; row < p.n; ++row) {
        const double r = format.decode(random.element(format, row)).real();
        state[x_column * p.n + row] = format.decode(random.element(format, p.n + row)).real();
        state[r_column * p.n + row] = r;
        state[p_column * p.n + row] = 1 / diagonal(*p.matrix, row) * r;
        rz += static_cast<Wide>(r) * state[p_column * p.n + row];
    }
    state.back() = static_cast<double>(rz);
    return state;
}

double* address(const DenseOperand& operand, Position at) {
    return reinterpret_cast<double*>(operand.buffer().data()) + operand.layout().slot(at);
}

void add_operands(Case& call) {
    const Parameters& p = call.parameters();
    const Random random(p.seed);
    const auto add = [&](const char* name, std::int64_t size, Role role) -> const DenseOperand& {
        return call.add(name, output_vector(f64, size, random), role);
    };
    const HostVector<double> start = starting_state(p);
    const DenseOperand& inverse = add("inverse_diagonal", p.n, Role::input);
    const Format& format = inverse.format();
    assign(inverse, [&](Position at) { return format.encode(1 / diagonal(*p.matrix, at.row)); });
    assign(add("start", std::ssize(start), Role::input),
           [&](Position at) { return format.encode(start[at.row]); });
    for (const char* name : {"q", "z"}) add(name, p.n, Role::output);
    const DenseOperand& dots = add("dots", dot_count, Role::output);
    // Each column is aligned like an allocation of its own.
    const DenseOperand& state =
        call.add("state", {f64, {p.n, columns}, {.ld = (p.n / 32 + 1) * 32}, Access::write, random},
                 Role::output);

    const auto column = [&](Column which) {
        return waveblas_dense_vector(f64, address(state, {0, which}), p.n, 1);
    };
    const auto dot = [&](Dot which) { return waveblas_device_result(f64, address(dots, {which})); };
    call.arguments().list = {
        {"rz", dot(rz_row)},
        {"next_rz", dot(next_rz_row)},
        {"pq", dot(pq_row)},
        {"a", call.add({f64, positive_definite(*p.matrix), {}, false, random})},
        {"inverse_diagonal", inverse.vector()},
        {"x", column(x_column)},
        {"r", column(r_column)},
        {"p", column(p_column)},
        {"q", call.dense("q").vector()},
        {"z", call.dense("z").vector()}};
}

/// The factor takes the place of the inverse diagonal, and `halfway` lies between its two solves.
void add_factor(Case& call) {
    add_operands(call);
    const std::int64_t size = call.parameters().n;
    Arguments& arguments = call.arguments();
    waveblas_sparse_matrix factor = waveblas_sparse_planned(arguments.sparse("a"), nullptr);
    const DenseOperand& values =
        call.add("factor", output_vector(f64, factor.entries, Random(0)), Role::input);
    assign(values, [&](Position at) {
        return values.format().encode(call.sparse_input().matrix().values[at.row]);
    });
    factor.values = values.vector().data;

    const Handle handle;
    const Plan plan(handle, factor, waveblas_create_factor_plan);
    std::int32_t pivots[2];
    check_status(waveblas_ic0(handle, waveblas_sparse_planned(factor, plan), waveblas_real(0),
                              waveblas_real(0), waveblas_host_result(WAVEBLAS_I32, pivots)),
                 handle);
    const waveblas_sparse_matrix lower = waveblas_sparse_lower(factor);
    arguments.list.insert(
        arguments.list.end(),
        {{"lower", call.planned(lower, waveblas_create_solve_plan)},
         {"upper", call.planned(waveblas_sparse_transposed(lower), waveblas_create_solve_plan)},
         {"halfway",
          call.add("halfway", output_vector(f64, size, Random(0)), Role::input).vector()}});
}

void begin_iteration(Case& call, std::int64_t calls) {
    const std::int64_t size = call.parameters().n;
    const DenseOperand& dots = call.dense("dots");
    // In exact arithmetic, n iterations leave no residual at all.
    const std::int64_t step = calls % std::clamp<std::int64_t>(size, 1, longest_solve);
    call.arguments().result("rz").data = address(dots, {step % 2});
    call.arguments().result("next_rz").data = address(dots, {1 - step % 2});
    if (step != 0) return;

    const double* source = address(call.dense("start"), {});
    const auto restore = [&](double* destination, std::int64_t count) {
        check_hip(hipMemcpyAsync(destination, source, count * sizeof(double),
                                 hipMemcpyDeviceToDevice, nullptr),
                  "restarting the solve");
        source += count;
    };
    for (const Column column : {x_column, r_column, p_column})
        restore(address(call.output(), {0, column}), size);
    restore(address(dots, {rz_row}), 1);
}

/// q is A p, and z the preconditioned r. `rz` is from the iteration before.
template <class... Factors>
waveblas_status iterate(waveblas_handle handle, waveblas_result rz, waveblas_result next_rz,
                        waveblas_result pq, waveblas_sparse_matrix a,
                        waveblas_vector inverse_diagonal, waveblas_vector x, waveblas_vector r,
                        waveblas_vector p, waveblas_vector q, waveblas_vector z,
                        Factors... factors) {
    const waveblas_scalar one = waveblas_real(1);
    const auto column = [](const waveblas_vector& v) {
        return waveblas_col_major(f64, v.data, v.size, 1, v.size);
    };
    // Each step runs only if those before it succeeded.
    waveblas_status status = WAVEBLAS_SUCCESS;
    const auto step = [&](auto routine, const auto&... arguments) {
        if (status == WAVEBLAS_SUCCESS) status = routine(handle, arguments...);
    };
    step(waveblas_spmv, one, a, p, waveblas_real(0), q);
    step(waveblas_dot, p, q, pq);
    step(waveblas_axpy, waveblas_device_ratio(f64, 1, rz.data, pq.data), p, x);
    step(waveblas_axpy, waveblas_device_ratio(f64, -1, rz.data, pq.data), q, r);
    if constexpr (sizeof...(factors) == 0) {
        step(waveblas_dgmm, inverse_diagonal, column(r), column(z));
    } else {
        const auto [lower, upper, halfway] = std::tuple(factors...);
        step(waveblas_sptrsv, one, lower, r, halfway, waveblas_no_result());
        step(waveblas_sptrsv, one, upper, halfway, z, waveblas_no_result());
    }
    step(waveblas_dot, r, z, next_rz);
    step(waveblas_geam, one, column(z), waveblas_device_ratio(f64, 1, next_rz.data, rz.data),
         column(p), column(p));
    return status;
}

/// Whether `triangle * solution` is the column `col` of `right`.
Mismatch check_solve(const waveblas_sparse_matrix& triangle, const Snapshot& solution,
                     Snapshot& right, std::int64_t col) {
    const SparseRows a(triangle);
    const Triangle part =
        (triangle.flags & WAVEBLAS_LOWER) != 0 ? Triangle::lower : Triangle::upper;
    return a.find_in_rows([&](std::int64_t row) {
        Sum<Wide> sum;
        for (const StoredEntry& entry : a.row(row)) {
            if (!includes(part, {row, entry.col})) continue;
            sum += product(a.value<Wide>(entry), decoded<Wide>(solution, {entry.col}));
        }
        return Tolerance(right.format(), std::ssize(a.row(row)) + 1)
            .check(right, {row, col}, sum.value, sum.magnitudes);
    });
}

/// Judges each step by what the steps before it gave on the device, so no bound depends on how well
/// the matrix is conditioned.
Mismatch reference(const Case& call, Snapshot& state) {
    const SparseMatrix& a = call.sparse_input().matrix();
    const HostVector<double> start = starting_state(call.parameters());
    Snapshot q(call.dense("q"));
    Snapshot z(call.dense("z"));
    Snapshot dots(call.dense("dots"));

    const auto before = [&](Column column, std::int64_t row) -> Wide {
        return start[column * a.rows + row];
    };
    const auto after = [](const Snapshot& vector, std::int64_t row, std::int64_t col = 0) {
        return decoded<Wide>(vector, {row, col});
    };
    const auto check = [](Snapshot& vector, Position at, std::int64_t roundings,
                          const Sum<Wide>& sum) {
        return Tolerance(vector.format(), roundings).check(vector, at, sum.value, sum.scale());
    };

    Mismatch found = q.find([&](Position at, Element /*element*/) {
        const std::int64_t first = a.offsets[at.row];
        const std::int64_t terms = a.offsets[at.row + 1] - first;
        const auto term = [&](std::int64_t i) {
            return product(to<Wide>(a.values[first + i]), before(p_column, a.columns[first + i]));
        };
        return check(q, at, terms, fold(terms, term));
    });
    if (found) return "in q, " + *found;

    const auto pq_term = [&](std::int64_t row) {
        return product(before(p_column, row), after(q, row));
    };
    found = check(dots, {pq_row}, sum_roundings(a.rows), fold(a.rows, pq_term));
    if (found) return "in the product of p and q, " + *found;

    // A ratio, its product and the sum are each rounded.
    const Wide alpha = start.back() / after(dots, pq_row);
    const Wide beta = after(dots, next_rz_row) / start.back();
    found = state.find([&](Position at, Element /*element*/) {
        const auto check_step = [&](Wide from, Wide factor, Wide direction) {
            return check(state, at, 3, product(from) + product(factor, direction));
        };
        const Wide p = before(p_column, at.row);
        switch (at.col) {
            case x_column: return check_step(before(x_column, at.row), alpha, p);
            case r_column: return check_step(before(r_column, at.row), -alpha, after(q, at.row));
            default: return check_step(after(z, at.row), beta, p);
        }
    });
    if (found) return found;

    if (Arguments arguments = call.arguments(); arguments.has("lower")) {
        Snapshot halfway(call.dense("halfway"));
        found = check_solve(arguments.sparse("lower"), halfway, state, r_column);
        if (!found) found = check_solve(arguments.sparse("upper"), z, halfway, 0);
    } else {
        found = z.find([&](Position at, Element /*element*/) {
            const Wide inverse = 1 / diagonal(a, at.row);
            return check(z, at, 1, product(inverse, after(state, at.row, r_column)));
        });
    }
    if (found) return "in z, " + *found;

    const auto rz_term = [&](std::int64_t row) {
        return product(after(state, row, r_column), after(z, row));
    };
    found = check(dots, {next_rz_row}, sum_roundings(a.rows), fold(a.rows, rz_term));
    return found ? "in the product of r and z, " + *found : found;
}

/// IC0's two solves pass over the matrix once between them.
int passes(const Case& call) {
    return call.arguments().has("lower") ? 2 : 1;
}

double flops(const Case& call) {
    return static_cast<double>(2 * call.parameters().entries * passes(call) +
                               11 * call.parameters().n);
}

/// The matrix, the diagonal, and x, r and p in both directions. q and z need not reach memory.
double floor_bytes(const Case& call, double /*none*/) {
    return passes(call) * call.sparse_input().bytes() + call.dense("inverse_diagonal").bytes() +
           2 * call.output().bytes();
}

// It only calls other routines, so it lists no operands and has no smoke case.
Routine iteration(const char* name, decltype(Routine::call) call, void (*prepare)(Case&)) {
    return {.name = name,
            .functions = {{name}},
            .operands = {},
            .call = call,
            .reference = reference,
            .flops = flops,
            .read_flags = read_flags,
            .draw_flags = draw_flags,
            .prepare = prepare,
            .before_call = begin_iteration,
            .floor_bytes = floor_bytes};
}

const Registration jacobi_registration(iteration("cg", native<iterate<>>, add_operands));
const Registration cholesky_registration(iteration(
    "pcg", native<iterate<waveblas_sparse_matrix, waveblas_sparse_matrix, waveblas_vector>>,
    add_factor));

}  // namespace
}  // namespace waveblas::clients::signature::cg
