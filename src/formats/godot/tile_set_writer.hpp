// The TileSet of a scene: several lowered tilesets on one grid.
#pragma once

#include <array>
#include <map>
#include <set>

#include "atlases.hpp"
#include "resource_writer.hpp"
#include "terrain_writer.hpp"

namespace tw::godot {

/// The centre of cell 0,0 in a TileMapLayer on this grid.
Vec2 first_centre(const Grid& grid);

class TileSetWriter {
public:
    struct Member {
        TilesetPtr tileset;
        std::vector<Atlas> atlases;
    };

    TileSetWriter(const Grid& grid, std::vector<Member> members, Losses& losses);

    /// What a cell stores: source, column, row and alternative. An `open` tile has no collision of its traits.
    /// Declares the alternative if one is needed.
    std::array<std::uint16_t, 4> cell_value(std::size_t member, std::uint32_t number, std::uint32_t flips, bool open);
    /// Adds the atlases to the list, and gives the TileSet's own lines.
    Lines write(ResourceList& resources) const;
    /// As a `.tres` file.
    std::string resource_text() const;

private:
    struct Home {
        std::uint16_t source = 0;
        Cell at;
        bool is_centred = true;      ///< However it is flipped.
        std::set<int> alternatives;  ///< The three flips as bits, and 8 if it is open.
    };

    void add_data_layer(const Property& datum);
    Lines grid_lines() const;
    void write_tiles(Lines& lines, std::size_t member, const Atlas& atlas, const TerrainWriter& terrains) const;
    void write_alternative(Lines& lines, const std::string& key, const Tileset& tileset, std::uint32_t number,
                           int alternative) const;
    std::vector<std::vector<Vec2>> polygons(const Tileset& tileset, std::uint32_t number, int alternative) const;

    Grid grid_;
    std::vector<Member> members_;
    Losses* losses_;
    std::vector<std::map<std::uint32_t, Home>> homes_;  ///< By member and tile.
    /// Each custom data layer's name and type.
    std::vector<std::pair<std::string, int>> data_layers_;
};

}  // namespace tw::godot
