#include <algorithm>
#include <utility>

#include "dense/level3/geam/geam_elements.hpp"
#include "dense/level3/geam/geam_strip_launch.hpp"
#include "dense/level3/geam/geam_tiles.hpp"
#include "dense/level3/geam/geam_tuning.hpp"
#include "device/spaced_elements.hpp"

namespace waveblas {
namespace {

/// `c = alpha * a + beta * b`, straight from memory. A thread owns one slot.
template <class T>
__global__ __launch_bounds__(elementwise_threads) void geam_stream_kernel(GeamOperands<T> operands,
                                                                          Sweep<T> sweep) {
    await_previous_kernel();
    if (!sweep.has_slot()) return;
    const Combination<T> combine(operands);
    if (operands.a_is_c && combine.is_just_a()) return;
    const SlotPlace place = sweep.place();
    const T* const a_base = operands.a.view.base(place.member, combine.reads_a());
    const T* const b_base = operands.b.view.base(place.member, combine.reads_b());
    const Slot<T> slot = sweep.slot(place, operands.c);
    const Pack<T> a = combine.reads_a() ? slot.load(operands.a.view, a_base) : Pack<T>{};
    const Pack<T> b = combine.reads_b() ? slot.load(operands.b.view, b_base) : Pack<T>{};
    slot.store(combine(a, b));
}

/// An unread input's layout must not stop the others from being merged into one vector.
GeamCall without_unread_inputs(GeamCall call) {
    if (call.alpha.known_to_be(0)) call.a = call.c;
    if (call.beta.known_to_be(0)) call.b = call.c;
    return call;
}

template <class T>
void launch_stream(const Context& context, const GeamCall& given) {
    GeamCall call = without_unread_inputs(given);
    lengthen_columns({&call.c, &call.a, &call.b});
    const Sweep<T> sweep(call.c);
    launch(context, geam_stream_kernel<T>, sweep.grid(), GeamOperands<T>(call), sweep);
}

/// Narrower elements, and complex ones, would take too many instructions.
template <class T>
constexpr bool moves_elements = std::is_floating_point_v<T>;

/// `c = alpha * a + beta * b` on such elements, if no input is transposed.
template <class T, class Form>
struct ElementSum {
    static constexpr int places = pack_width<T>;

    explicit ElementSum(const GeamCall& call)
        : alpha(call.alpha), beta(call.beta), a_is_c(starts_at_output(call.a, call.c)) {}

    template <class Places, class View>
    __device__ void operator()(const Places& own, const View& c, const View& a,
                               const View& b) const {
        const LinearCombination<T> combine{alpha.load(), beta.load()};
        if (a_is_c && combine.alpha.equals(1) && !combine.has_second()) return;
        const Pack<T> first = combine.has_first() ? own.load(a) : Pack<T>{};
        own.store(c, combine(first, combine.has_second() ? own.load(b) : Pack<T>{}));
    }

    typename Form::template Factor<T> alpha, beta;
    bool a_is_c;
};

template <class T>
void launch_sum(const Context& context, const GeamCall& given) {
    const GeamCall call = without_unread_inputs(given);
    with_form<T>(
        [&]<class Form>() {
            launch_spaced<T, Form>(context, ElementSum<T, Form>(call), call.c, call.a, call.b);
        },
        call.alpha, call.a, call.beta, call.b, call.c);
}

/// For a count of `Transposed` inputs.
template <class T, int Transposed>
using TileOf = std::conditional_t<moves_elements<T>, ElementTile<T>, GeamTile<T, Transposed == 2>>;

template <class T, int Transposed>
void launch_tiles(const Context& context, const GeamCall& call) {
    using Tile = TileOf<T, Transposed>;
    if constexpr (moves_elements<T>) {
        const auto launch_in = [&]<class Form>() {
            const auto grid = TileGrid<Form>::template covering<T, Tile>(call.c);
            launch(context, geam_element_kernel<T, Transposed, Form>,
                   {grid.tiles, Tile::threads, sizeof(T) * Tile::staged_elements},
                   GeamOperands<T, Form>(call), grid);
        };
        with_form<T>(launch_in, call.alpha, call.a, call.beta, call.b, call.c);
    } else {
        const auto grid = TileGrid<>::covering<T, Tile>(call.c);
        const GeamOperands<T> operands(call);
        constexpr bool stages_b = Transposed == 2;
        launch(context, geam_tile_kernel<T, stages_b>,
               {grid.tiles, Tile::threads, staging_bytes(operands, Tile::staged_elements)},
               operands, grid);
    }
}

template <class Tile>
bool fills_tiles(const GeamTuning& tuning, const waveblas_matrix& c) {
    const auto filled = [](int64_t extent, int tile) {
        return static_cast<double>(extent) / static_cast<double>(round_up(extent, tile));
    };
    return filled(c.rows, Tile::rows) * filled(c.cols, Tile::cols) >= tuning.tile_fill;
}

/// For a matrix that would leave its tiles partly empty.
template <class T>
bool strips_pay(const Device& device, const waveblas_matrix& c, bool stages_b) {
    const int64_t thin_side = std::min(c.rows, c.cols);
    if constexpr (moves_elements<T>) {
        using Tile = ElementTile<T>;
        const GeamTuning& tuning = geam_tuning.on(device);
        const auto tiles = static_cast<double>(TileGrid<>::covering<T, Tile>(c).tiles);
        const double full_tiles =
            static_cast<double>(c.rows * c.cols * c.batch.count) / (Tile::rows * Tile::cols);
        const double cost = stages_b ? tuning.twice_staged_strip_cost : tuning.strip_cost;
        return thin_side <= tuning.strip_side &&
               cost * full_tiles + tuning.strip_start * device.processors < tiles;
    } else {
        return thin_side <= GeamStrip::widest;
    }
}

template <class T>
void launch_geam(Context& context, const GeamCall& given) {
    // The staging kernels expect a transposed input to come first.
    GeamCall call = given;
    if (!needs_transpose(call.alpha, call.a) && needs_transpose(call.beta, call.b)) {
        std::swap(call.alpha, call.beta);
        std::swap(call.a, call.b);
    }
    const waveblas_matrix& c = call.c;
    const GeamTuning& tuning = geam_tuning.on(context.device);
    const bool transposes = needs_transpose(call.alpha, call.a);
    if constexpr (moves_elements<T>) {
        if (!transposes) return launch_sum<T>(context, call);
    }
    if (!transposes || c.rows == 1 || c.cols == 1) return launch_stream<T>(context, call);

    const bool stages_b = needs_transpose(call.beta, call.b);
    const bool tiled =
        stages_b ? fills_tiles<TileOf<T, 2>>(tuning, c) : fills_tiles<TileOf<T, 1>>(tuning, c);
    // A small matrix is read whole by neighbouring threads, so the cache can do the transposing.
    const int cached = tiled ? tuning.cached_elements : tuning.cached_ragged_elements;
    if constexpr (pack_width<T> > 1) {
        if (is_run_of_members<T>(call)) return launch_run_of_members<T>(context, call);
    }
    if (c.rows * c.cols <= cached) {
        launch_stream<T>(context, call);
    } else if (tiled || !strips_pay<T>(context.device, c, stages_b)) {
        stages_b ? launch_tiles<T, 2>(context, call) : launch_tiles<T, 1>(context, call);
    } else {
        launch_strips<T>(context, call);
    }
}

}  // namespace

#include "generated/geam_table.inc"

}  // namespace waveblas
