// A tileset's Wang sets as terrain sets.
#pragma once

#include <map>
#include <span>
#include <string>

#include <tilewright/formats/converted.hpp>
#include <tilewright/grid/grid.hpp>
#include <tilewright/world/tileset.hpp>

#include "terrains.hpp"

namespace tw::godot {

class TerrainWriter {
public:
    /// The sets are numbered from `first_set`. Borrows the tileset.
    TerrainWriter(const Tileset& tileset, std::size_t first_set, const Grid& grid);

    /// The lines of the TileSet itself, and those of one tile, whose `key` is such as `2:1/0`.
    std::string set_lines() const;
    std::string tile_lines(const std::string& key, std::uint32_t tile) const;
    void note_losses(Losses& losses) const;

private:
    struct Member {
        std::size_t set = 0;
        int middle = 0;
    };

    const Tileset* tileset_;
    std::size_t first_set_;
    std::span<const std::string_view> bits_;
    std::map<std::uint32_t, Member> members_;  ///< A tile can be in one set only.
};

}  // namespace tw::godot
