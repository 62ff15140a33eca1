// What an LDtk project defines once for all its levels.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tilewright/formats/loader.hpp>

#include "rule_list.hpp"

namespace tw::ldtk {

/// Leaves room for laying out several worlds, and for sums of a level's place and what lies in it.
inline constexpr int most_pixels = 1 << 24;

/// The side of a cell or a tile. LDtk itself stops at 1024.
inline constexpr int largest_grid = 2048;

Color color_of(Json text, Color fallback = {});
/// Two numbers in an array, each within `most_pixels`.
Vec2 pair_of(Json array, Vec2 fallback = {});
/// `first`, unless that is missing or null.
inline Json either(Json first, Json second) { return first || !second ? first : second; }
/// The `fieldInstances` of a level or an entity.
Properties fields_of(Json owner);

/// A whole number of pixels within `most_pixels`; 0 if it is missing.
int pixels_or_zero(Json value);

/// A file that does not say is taken for the latest.
Version version_in(std::string_view text);
/// Where the value stands in its file, and the level that it belongs to.
Place place_in(const std::string& room, Json value, std::optional<Cell> cell = {});

enum class LayerType { int_grid, entities, tiles, auto_layer };

struct LayerDefinition {
    Json json;
    std::vector<ValueKind> legend;
    Vec2 parallax;    ///< As LDtk has it: 0 moves with the level.
    Vec2 tile_pivot;  ///< The point of a tile, from 0 to 1, that lies on the same point of its cell.
    std::shared_ptr<const RuleList> rules;  ///< Null unless it is an IntGrid layer or reads one.
};

struct EntityDefinition {
    Json json;
    std::string tile_mode;
    bool is_ellipse = false;
    double tile_opacity = 1;
    std::array<int, 4> borders{};  ///< Of a nine-slice picture: top, right, bottom, left.
};

struct Definitions {
    /// Throws a Refusal if it is not a project.
    explicit Definitions(Json project);

    int grid_size = 16;  ///< That of the layer which holds the collisions.
    Version version{};   ///< Of the LDtk that saved it.
    bool has_tilesets = false;
    std::map<int, LayerDefinition> layers;
    std::map<int, EntityDefinition> entities;
    Color level_color;  ///< For levels that have none of their own.

    /// One without `json` if the project has none of that uid.
    const LayerDefinition& layer(Json uid) const;
    const EntityDefinition& entity(Json uid) const;
};

/// One layer of one level. The members that LDtk writes only for games, whose names start with `__`, are believed
/// where they are there; early versions and other tools leave them out, and they then follow from the definition.
struct LayerInstance {
    LayerInstance(Json instance, const Definitions& definitions, Size level_size);

    Json json;
    const LayerDefinition* definition;
    std::string name;
    LayerType type;
    int grid;   ///< The side of a cell.
    Size size;  ///< In cells.
    Point offset;
    double opacity;
    std::optional<int> tileset;  ///< Its uid.
};

}  // namespace tw::ldtk
