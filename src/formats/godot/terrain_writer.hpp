// A tileset's Wang sets as terrain sets.
#pragma once

#include <map>
#include <span>
#include <string>

#include <tilewright/world/tileset.hpp>

#include "terrains.hpp"

namespace tw::godot {

class TerrainWriter {
public:
    /// The sets are numbered from `first_set`. Borrows the tileset.
    explicit TerrainWriter(const Tileset& tileset, std::size_t first_set = 0,
                           std::span<const std::string_view> bits = peering_bits);

    /// The lines of the TileSet itself, and those of one tile, whose `key` is such as `2:1/0`.
    std::string set_lines() const;
    std::string tile_lines(const std::string& key, std::uint32_t tile) const;
    /// A line each.
    std::vector<std::string> losses() const;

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
