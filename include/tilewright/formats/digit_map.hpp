// Writing any map as a layered digit map: three digits to a cell, and a folder of numbered pictures to a layer.
#pragma once

#include <string>

#include <tilewright/formats/save.hpp>

namespace tw {

struct DigitMapExport {
    WrittenFiles files;  ///< The text, then its pictures.
    Findings losses;     ///< What a digit map cannot hold, and art that had to be stood in for.
};

/// For `cave.txt` the pictures go into `cave-tiles/1-ground/` and so on, where the map finds them again. Tiles keep
/// their numbers where they can. Refuses a map with no tiles, and a layer with more than 999 different ones.
[[nodiscard]] Result<DigitMapExport> write_digit_map(const Map& map, const std::string& path, SaveOptions options = {});

}  // namespace tw
