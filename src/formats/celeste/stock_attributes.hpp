#pragma once

#include <span>
#include <string_view>

namespace tw::celeste {

/// Each is a name, and then its attributes as `field_specs` reads them. `nodes` is how many it must have.
std::span<const std::string_view> stock_entities();
std::span<const std::string_view> stock_triggers();

}  // namespace tw::celeste
