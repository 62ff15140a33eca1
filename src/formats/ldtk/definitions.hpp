// What an LDtk project defines once for all its levels.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <tilewright/formats/loader.hpp>

#include "../text/json.hpp"

namespace tw::ldtk {

/// Leaves room for laying out several worlds, and for sums of a level's place and what lies in it.
inline constexpr int most_pixels = 1 << 24;

/// The side of a cell or a tile. LDtk itself stops at 1024.
inline constexpr int largest_grid = 2048;

Color color_of(Json text, Color fallback = {});
/// Two numbers in an array, each within `most_pixels`.
Vec2 pair_of(Json array, Vec2 fallback = {});
/// The `fieldInstances` of a level or an entity.
Properties fields_of(Json owner);

struct LayerDefinition {
    std::vector<ValueKind> legend;
    Vec2 parallax;           ///< As LDtk has it: 0 moves with the level.
    bool has_rules = false;  ///< Any that are switched on.
};

struct EntityDefinition {
    std::string tile_mode;
    bool is_ellipse = false;
    double tile_opacity = 1;
    std::array<int, 4> borders{};  ///< Of a nine-slice picture: top, right, bottom, left.
};

struct Definitions {
    explicit Definitions(Json project);

    int grid_size = 16;  ///< That of the layer which holds the collisions.
    bool has_tilesets = false;
    std::map<int, LayerDefinition> layers;
    std::map<int, EntityDefinition> entities;
};

}  // namespace tw::ldtk
