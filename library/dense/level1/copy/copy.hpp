#pragma once

#include "api/call_description.hpp"
#include "api/dispatch.hpp"

namespace waveblas {

/// `y = x`, checked and not empty. The types may differ.
struct CopyCall {
    waveblas_vector x;
    waveblas_vector y;
};

DispatchTable<CopyCall> copy_table();

waveblas_vector copy_to_scratch(Context& context, Scratch& scratch, const waveblas_vector& x);

/// `x` or, if writing `y` element by element could change it first, a copy in scratch memory.
waveblas_vector read_first(Context& context, Scratch& scratch, const waveblas_vector& x,
                           const waveblas_vector& y);

/// The log record of a routine on two vectors, such as a copy.
CallDescription describe_move(const Context& context, const char* routine, const waveblas_vector& x,
                              const waveblas_vector& y);

}  // namespace waveblas
