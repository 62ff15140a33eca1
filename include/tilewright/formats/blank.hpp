// A new map in a format's own shape.
//
//     const auto files = tw::blank_map_files({tw::File::at("Maps/first.bin"), {40, 23}}, loader);
//     if (files) tw::require(tw::save_encoded(*files));
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/formats/loader.hpp>

namespace tw {

struct BlankMap {
    File file;  ///< It is not there yet.
    Size size;  ///< In cells.
    std::optional<std::string> name;
    std::optional<Size> cell;  ///< In pixels.
    /// For a map that lies in no project, and cannot do without one: a project whose tilesets and art a new one takes.
    std::optional<File> model;
};

/// A kind of map that can be made anew.
struct MapFamily {
    std::string name;
    File free_file;         ///< A fitting name and place, where nothing is yet.
    Size size;              ///< A usual one, in cells.
    bool has_blank = true;  ///< Otherwise any Map can be written as one.
    std::string advice;     ///< On where it must lie.
    std::string endings;    ///< Of the files of its kind that can be opened, with spaces between them.
    std::string model;      ///< The bundled example that serves as `BlankMap::model`, if it needs one.
};

/// With places in or below the folder.
std::vector<MapFamily> map_families(const File& folder);

/// The map, in the format that its name and place ask for, and then the files that must be created or changed with it.
/// Empty if no format has a blank map for that name: any Map can be written as such a file, or none can.
[[nodiscard]] Result<std::vector<EncodedFile>> blank_map_files(const BlankMap& wanted, Loader& loader);

}  // namespace tw
