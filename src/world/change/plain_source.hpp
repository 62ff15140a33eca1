#pragma once

#include <memory>

#include <tilewright/world/source.hpp>

namespace tw {

/// For a map that belongs to no file. What the records do not say, such as pictures, is kept from the map as it is now.
std::unique_ptr<Source> plain_source(Map& map);

}  // namespace tw
