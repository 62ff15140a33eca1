// Organic borders between the plain textures of a ground layer.
//
//     tw::Map shown = map;  // cheap, and `map` stays fit for editing and saving
//     if (auto done = tw::blend_ground(shown, {.style = {.edge = tw::BlendEdge::crisp}}); !done) report(done.error());
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <tilewright/autotile/blend.hpp>
#include <tilewright/world/map.hpp>

namespace tw {

struct BlendOptions {
    std::optional<std::string> layer;  ///< By default the lowest layer that shows tiles.
    /// Tiles as the map's format writes them, lowest first. They lie above the others, which go by rising id.
    std::vector<std::string> order;
    BlendStyle style;
};

/// Draws the ground layer through a derived layer of transition tiles, which lies half a cell up and to the left so
/// that each of its tiles joins four cells. The ground keeps its cells, and so its passage, but is clipped away.
/// A transition is made once, when it is first drawn. Later changes to the ground do not show.
[[nodiscard]] Result<> blend_ground(Map& map, const BlendOptions& options = {});

struct GroundTexture {
    std::string name;
    Image image;
};

/// The textures that `blend_ground` would blend, lowest first.
[[nodiscard]] Result<std::vector<GroundTexture>> ground_textures(const Map& map, const BlendOptions& options = {});

}  // namespace tw
