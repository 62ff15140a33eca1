// The rooms of a map's element tree, and what lies in them apart from their tiles.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <tilewright/formats/celeste/map_tree.hpp>

#include "terrain_layer.hpp"

namespace tw::celeste {

/// The children of a child, or none.
std::span<const Element> children_of(const Element& parent, std::string_view group);

/// A room, and the element that it was read from.
struct Level {
    const Element* element;
    Rect area;
    CellRect cells;

    std::string_view name() const { return element->text("name"); }
    std::span<const Element> items(std::string_view group) const { return children_of(*element, group); }
    /// The text of a child, or none.
    std::string_view text(std::string_view group) const;
};

constexpr std::string_view tiles_element(Depth depth) { return depth == Depth::foreground ? "solids" : "bg"; }

/// These two throw a Refusal for a position or size beyond the limits.
std::vector<Level> read_levels(const Element& root, const std::string& file);
Layout read_layout(const Element& root, std::span<const Level> levels, const std::string& file);

/// A room's name as `only`, `exclude` and `StartLevel` give it.
std::string_view short_room_name(std::string_view name);

/// A number that is safe to draw at.
double pixels_of(const Element& element, std::string_view key);
/// All attributes but the named ones.
Properties attributes_of(const Element& element, std::initializer_list<std::string_view> left_out = {});

/// The metadata's `StartLevel`, or nothing.
std::string_view named_start(const Element& root);
/// The index of that room; else of the one at 0,0; else 0.
std::size_t start_room(const Element& root, std::span<const Level> levels);

/// A point, or a box from its top left.
Shape plain_shape(const Element& element, Vec2 position);

}  // namespace tw::celeste
