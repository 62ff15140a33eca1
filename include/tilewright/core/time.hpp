#pragma once

#include <version>

// Durations, clocks and their literals. The whole of GCC's <chrono> also brings calendars and <format>, which take
// longer to compile than all of Tilewright's own headers.
#ifdef __GLIBCXX__
#include <bits/chrono.h>
#else
#include <chrono>
#endif

namespace tw {

/// Game time. Whole microseconds, so that it neither drifts nor loses precision as it grows.
using Time = std::chrono::microseconds;

}  // namespace tw
