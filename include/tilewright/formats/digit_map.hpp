// Writing any map as a layered digit map: three digits to a cell, and a folder of numbered pictures to a layer.
#pragma once

#include <string>

#include <tilewright/formats/converted.hpp>
#include <tilewright/formats/save.hpp>

namespace tw {

/// For `cave.txt` the pictures go into `cave-tiles/1-ground/` and so on, where the map finds them again. Tiles keep
/// their numbers where they can. Refuses a map with no tiles, and a layer with more than 999 different ones.
[[nodiscard]] Result<Converted> write_digit_map(const Map& map, const std::string& path, SaveOptions options = {});

}  // namespace tw
