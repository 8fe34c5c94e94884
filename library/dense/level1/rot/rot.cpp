#include "dense/level1/rot/rot.hpp"

#include "api/checks.hpp"
#include "api/overlap.hpp"
#include "dense/level1/copy/copy.hpp"
#include "dense/level1/swap/swap.hpp"

using namespace waveblas;

waveblas_status waveblas_rot(waveblas_handle handle, waveblas_scalar c, waveblas_scalar s,
                             waveblas_vector x, waveblas_vector y) {
    return run_routine(handle, "rot", [&](Handle& context) {
        check_pair_views(x, y);
        const auto launch = rot_table().find({y.type});
        RotCall call{read_real_scalar("c", c, y.type), read_scalar("s", s, y.type), x, y};
        check_pair_data(x, y);

        if (context.log) {
            context.log->record(
                describe_move(context, "rot", x, y).scalar("alpha", call.c).scalar("beta", call.s));
        }
        if (is_empty(y)) return;
        Scratch scratch(context);
        for (const waveblas_vector& output : {x, y}) {
            read_first(context, scratch, call.c, as_column(output));
            read_first(context, scratch, call.s, as_column(output));
        }
        launch(context, call);
    });
}
