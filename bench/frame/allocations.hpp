#pragma once

#include <cstddef>

namespace tw::bench {

/// How often this program has called `operator new`.
std::size_t allocation_count();

}  // namespace tw::bench
