// Terrain art from Wang sets, and Wang sets from terrain art.
#pragma once

#include <tilewright/world/blend.hpp>

#include "layout.hpp"

namespace tw::workshop {

/// Tiled forgets a tile that has no label, so a set's tile that joins nothing is also marked with this class.
inline std::string lone_class(const std::string& set_name) { return "lone " + set_name; }

/// Each terrain of the set against what it most often borders. Outlines that the set lacks are left out.
std::vector<TerrainArt> art_from_wang_set(const TilesetPtr& tileset, const WangSet& set, Losses& losses);

struct LaidOutSheet {
    std::string name;
    Layout layout;
    Image image;
    std::vector<Image> later_frames;  ///< These two are as in TerrainArt.
    std::vector<int> frame_order;
};

/// The sheets one below the other, each with its later frames to its right, and with a Wang set for each: a corner set
/// if cases share their tiles, or else a blob set. The tiles are all of one size.
Tileset wang_tileset(std::string name, const std::vector<LaidOutSheet>& sheets, Size tile);

/// A corner set with every meeting of the textures, which are all of one size.
Tileset blend_tileset(std::string name, const std::vector<GroundTexture>& textures, const BlendStyle& style);

}  // namespace tw::workshop
