#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/core/file.hpp>
#include <tilewright/world/tile.hpp>

namespace tw::editor {

/// What saving would write now, and so all that it takes to bring the work back.
struct UnsavedWork {
    struct Other {
        std::string path;
        std::optional<std::string> bytes;  ///< Nothing for a file that is removed.
        bool has_own_records = false;      ///< As a tileset has; a level in a file of its own has not.
    };

    std::string bytes;
    std::vector<Other> others;
    std::vector<std::pair<Tile, Traits>> traits;  ///< In the first kind of recovery file, in place of `others`.

    /// The map's file, from which it and all around it read as if the work had been saved.
    File seen_at(const File& map) const {
        auto overlay = std::make_shared<File::Overlay>();
        overlay->emplace(map.identity(), bytes);
        for (const Other& other : others)
            overlay->emplace(File::open(other.path).value_or(File::at(other.path)).identity(), other.bytes);
        return map.seen_through(std::move(overlay));
    }
};

}  // namespace tw::editor
