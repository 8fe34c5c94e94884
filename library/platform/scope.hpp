#pragma once

namespace waveblas {

/// The threads among which an access is atomic, and orders other accesses.
enum class Scope { block, device };

}  // namespace waveblas
