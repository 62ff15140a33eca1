// What a family of formats offers the loader.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/formats/blank.hpp>
#include <tilewright/formats/loader.hpp>

namespace tw {

/// A file that is still to be recognised.
struct Probe {
    const File& file;
    std::string extension;   ///< Lower case, with its dot.
    std::string_view start;  ///< Its first few kilobytes: as UTF-8 without a byte order mark, if it is text.
    const LoadOptions& options;
};

enum class Recognised { no, map, companion };

struct Format {
    /// A companion is a file that serves maps, such as a rule file. A file whose extension leaves no doubt should be
    /// claimed even if it is damaged, so that `open` can say what is wrong with it.
    Recognised (*recognise)(const Probe& probe) = nullptr;
    /// Throws a Refusal for a file that it cannot read. One that names no file is taken to be about this one.
    DocumentPtr (*open)(const File& file, std::string bytes, Loader& loader) = nullptr;
    /// Optional: gives the family's maps in a project their titles and order.
    void (*arrange)(std::vector<Project::Entry>& maps) = nullptr;
    /// Optional: a new map that its own editor and game would open, then the other files that must be created or
    /// changed with it. Empty if such a name in such a place is not this family's. Throws a Refusal.
    std::vector<EncodedFile> (*blank)(const BlankMap& wanted, Loader& loader) = nullptr;
};

/// The kind of a file.
struct Recognition {
    const Format* format = nullptr;
    Recognised kind = Recognised::no;

    friend bool operator==(const Recognition&, const Recognition&) = default;
};

/// As if the file held `bytes`.
Recognition recognise(const File& file, std::string_view bytes, const LoadOptions& options);
Recognition recognise(const File& file, const LoadOptions& options);

Format celeste_format();
Format rpgmaker_format();
Format pico8_format();
Format tiled_format();
Format ldtk_format();
Format godot_format();
Format movingai_format();
Format digit_map_format();

}  // namespace tw
