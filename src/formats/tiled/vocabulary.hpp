// The words of Tiled's files, for the reader and the writers alike.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include <tilewright/world/map.hpp>

namespace tw::tiled {

enum class Syntax { xml, json };

/// The first entry is the default.
template <class T, std::size_t N>
using Names = std::array<std::pair<std::string_view, T>, N>;

template <class T, std::size_t N>
constexpr std::string_view name_of(const Names<T, N>& names, T value) {
    for (const auto& entry : names)
        if (entry.second == value) return entry.first;
    return names.front().first;
}

/// A list of children: `item` elements in XML, inside a `wrapper` element if one is named, and an array in JSON.
struct ListName {
    const char* wrapper;
    const char* item;
    const char* json;
    bool is_single = false;  ///< There is at most one, and JSON has it without an array.
};

namespace lists {
inline constexpr ListName tilesets{nullptr, "tileset", "tilesets"};
inline constexpr ListName tiles{nullptr, "tile", "tiles"};
inline constexpr ListName objects{nullptr, "object", "objects"};
inline constexpr ListName chunks{nullptr, "chunk", "chunks"};
inline constexpr ListName properties{"properties", "property", "properties"};
inline constexpr ListName items{nullptr, "item", "value"};
inline constexpr ListName frames{"animation", "frame", "animation"};
inline constexpr ListName terrains{"terraintypes", "terrain", "terrains"};
inline constexpr ListName wang_sets{"wangsets", "wangset", "wangsets"};
inline constexpr ListName wang_colors{nullptr, "wangcolor", "colors"};
inline constexpr ListName corner_colors{nullptr, "wangcornercolor", "cornercolors"};
inline constexpr ListName edge_colors{nullptr, "wangedgecolor", "edgecolors"};
inline constexpr ListName wang_tiles{nullptr, "wangtile", "wangtiles"};
inline constexpr ListName collision{nullptr, "objectgroup", "objectgroup", true};
inline constexpr ListName template_tileset{nullptr, "tileset", "tileset", true};
inline constexpr ListName template_object{nullptr, "object", "object", true};
inline constexpr ListName world_maps{nullptr, "map", "maps"};
inline constexpr ListName world_patterns{nullptr, "pattern", "patterns"};
/// In XML each kind of layer has its own name.
inline constexpr ListName layers{nullptr, nullptr, "layers"};
}  // namespace lists

enum class LayerKind { tiles, objects, image, group };
inline constexpr Names<LayerKind, 4> xml_layer_kinds{{{"layer", LayerKind::tiles},
                                                      {"objectgroup", LayerKind::objects},
                                                      {"imagelayer", LayerKind::image},
                                                      {"group", LayerKind::group}}};
inline constexpr Names<LayerKind, 4> json_layer_kinds{{{"tilelayer", LayerKind::tiles},
                                                       {"objectgroup", LayerKind::objects},
                                                       {"imagelayer", LayerKind::image},
                                                       {"group", LayerKind::group}}};

inline constexpr Names<GridKind, 5> orientations{{{"orthogonal", GridKind::square},
                                                  {"isometric", GridKind::isometric},
                                                  {"staggered", GridKind::staggered},
                                                  {"hexagonal", GridKind::hexagonal},
                                                  {"oblique", GridKind::oblique}}};
inline constexpr Names<PaintOrder, 4> render_orders{{{"right-down", PaintOrder::right_down},
                                                     {"right-up", PaintOrder::right_up},
                                                     {"left-down", PaintOrder::left_down},
                                                     {"left-up", PaintOrder::left_up}}};
inline constexpr Names<Stagger, 2> stagger_axes{{{"y", Stagger::rows}, {"x", Stagger::columns}}};
inline constexpr Names<Parity, 2> stagger_indexes{{{"odd", Parity::odd}, {"even", Parity::even}}};
/// Whether objects are sorted by y.
inline constexpr Names<bool, 2> draw_orders{{{"topdown", true}, {"index", false}}};

inline constexpr Names<BlendMode, 13> blend_modes{{{"normal", BlendMode::normal},
                                                   {"add", BlendMode::add},
                                                   {"multiply", BlendMode::multiply},
                                                   {"screen", BlendMode::screen},
                                                   {"overlay", BlendMode::overlay},
                                                   {"darken", BlendMode::darken},
                                                   {"lighten", BlendMode::lighten},
                                                   {"color-dodge", BlendMode::color_dodge},
                                                   {"color-burn", BlendMode::color_burn},
                                                   {"hard-light", BlendMode::hard_light},
                                                   {"soft-light", BlendMode::soft_light},
                                                   {"difference", BlendMode::difference},
                                                   {"exclusion", BlendMode::exclusion}}};

/// Each is marked by a child of that name. An object with none is a rectangle.
inline constexpr Names<ShapeKind, 5> shape_kinds{{{"ellipse", ShapeKind::ellipse},
                                                  {"capsule", ShapeKind::capsule},
                                                  {"point", ShapeKind::point},
                                                  {"polygon", ShapeKind::polygon},
                                                  {"polyline", ShapeKind::polyline}}};
inline constexpr Names<Align, 4> horizontal_alignments{
    {{"left", Align::start}, {"center", Align::center}, {"right", Align::end}, {"justify", Align::start}}};
inline constexpr Names<Align, 3> vertical_alignments{
    {{"top", Align::start}, {"center", Align::center}, {"bottom", Align::end}}};

/// Where a tile object's x and y lie, as shares of its size.
inline constexpr Names<Vec2, 9> object_alignments{{{"bottomleft", {0, 1}},
                                                   {"bottom", {0.5, 1}},
                                                   {"bottomright", {1, 1}},
                                                   {"left", {0, 0.5}},
                                                   {"center", {0.5, 0.5}},
                                                   {"right", {1, 0.5}},
                                                   {"topleft", {0, 0}},
                                                   {"top", {0.5, 0}},
                                                   {"topright", {1, 0}}}};

inline constexpr Names<WangSet::Kind, 3> wang_kinds{
    {{"mixed", WangSet::Kind::mixed}, {"corner", WangSet::Kind::corner}, {"edge", WangSet::Kind::edge}}};

/// For the map property `passage_rule`, which is Tilewright's own.
inline constexpr Names<PassageRule, 3> passage_rules{{{"any_blocks", PassageRule::any_blocks},
                                                      {"topmost_decides", PassageRule::topmost_decides},
                                                      {"down_to_ground", PassageRule::down_to_ground}}};
/// Likewise the map's bool properties.
inline constexpr Names<bool Movement::*, 4> movement_flags{{{"wraps_x", &Movement::wraps_x},
                                                            {"wraps_y", &Movement::wraps_y},
                                                            {"side_view", &Movement::side_view},
                                                            {"diagonals", &Movement::diagonals}}};

/// The `Property::type` of what Tiled writes as an attribute and World has no member for, such as a layer's `class`.
inline constexpr std::string_view attribute_type = "attribute";
inline constexpr std::array<std::string_view, 4> kept_attributes{"class", "objectalignment", "fillmode",
                                                                 "backgroundcolor"};

/// Tiled rounds infinite maps out to blocks of this many cells a side.
inline constexpr int block_side = 16;

}  // namespace tw::tiled
