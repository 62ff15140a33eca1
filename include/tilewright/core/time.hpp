#pragma once

#include <chrono>

namespace tw {

/// Game time. Whole microseconds, so that it neither drifts nor loses precision as it grows.
using Time = std::chrono::microseconds;

}  // namespace tw
