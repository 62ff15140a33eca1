#include "rooms.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

namespace tw::celeste {

namespace {

/// The game's grid reaches this many pixels past the rooms.
constexpr int grid_margin = 64;

CellRect to_cells(Rect pixels) {
    return {pixels.x / tile_side, pixels.y / tile_side, ceil_div(pixels.width, tile_side),
            ceil_div(pixels.height, tile_side)};
}

int bounded_number(const Element& element, std::string_view key, int least, int most, const Place& place) {
    const std::optional<double> number = element.find(key) ? element.number(key) : 0.0;
    if (!number || *number < least || *number > most)
        refuse("bad-map", place,
               fmt::format("the {} of a {} must be a number from {} to {}", key, element.name, least, most));
    return static_cast<int>(*number);
}

}  // namespace

std::span<const Element> children_of(const Element& parent, std::string_view group) {
    const Element* found = parent.child(group);
    return found ? std::span(found->children) : std::span<const Element>();
}

std::string_view Level::text(std::string_view group) const {
    const Element* found = element->child(group);
    return found ? found->text("innerText") : std::string_view();
}

std::vector<Level> read_levels(const Element& root, const std::string& file) {
    constexpr int most = limits::cell_coordinate / 2 * tile_side;
    std::vector<Level> levels;
    for (const Element& element : children_of(root, "levels")) {
        const Place place{.file = file, .room = std::string(element.text("name"))};
        Rect area{bounded_number(element, "x", -most, most, place), bounded_number(element, "y", -most, most, place),
                  bounded_number(element, "width", 0, most, place), bounded_number(element, "height", 0, most, place)};
        // Editors count in whole tiles, but a room of one screen is exactly as high as the screen.
        if (area.height == 184) area.height = 180;
        levels.push_back({&element, area, to_cells(area)});
    }
    return levels;
}

Layout read_layout(const Element& root, std::span<const Level> levels, const std::string& file) {
    constexpr int most = limits::cell_coordinate / 2;
    Layout layout{.has_rooms = true};
    Rect pixels;
    for (const Level& level : levels) {
        layout.rooms.push_back(level.cells);
        pixels = pixels.united(level.area);
    }
    const Place place{file};
    for (const Element& rect : children_of(root, "Filler")) {
        const CellRect cells{bounded_number(rect, "x", -most, most, place),
                             bounded_number(rect, "y", -most, most, place), bounded_number(rect, "w", 0, most, place),
                             bounded_number(rect, "h", 0, most, place)};
        layout.fillers.push_back(cells);
        // The game takes these tile numbers for pixels here, and its variants depend on where the grid starts.
        pixels = pixels.united({cells.x, cells.y, cells.width, cells.height});
    }
    layout.bounds = to_cells(pixels.grown(grid_margin));
    if (layout.is_too_tangled()) refuse("too-large", place, "the rooms and Filler are too many or too large");
    return layout;
}

std::string_view short_room_name(std::string_view name) {
    if (name.starts_with("lvl_")) name.remove_prefix(4);
    return name.substr(0, name.find(':'));
}

double pixels_of(const Element& element, std::string_view key) {
    constexpr double most = limits::pixel_coordinate / 4.0;
    return std::clamp(element.number(key).value_or(0), -most, most);
}

Properties attributes_of(const Element& element, std::initializer_list<std::string_view> left_out) {
    Properties properties;
    properties.reserve(element.attributes.size());
    for (const Attribute& attribute : element.attributes)
        if (!std::ranges::contains(left_out, attribute.key)) properties.push_back({attribute.key, attribute.value()});
    return properties;
}

std::string_view named_start(const Element& root) {
    const Element* meta = root.child("meta");
    const Element* mode = meta ? meta->child("mode") : nullptr;
    return short_room_name(mode ? mode->text("StartLevel") : "");
}

std::size_t start_room(const Element& root, std::span<const Level> levels) {
    const std::string_view name = named_start(root);
    auto start = std::ranges::find_if(
        levels, [&](const Level& level) { return !name.empty() && short_room_name(level.name()) == name; });
    if (start == levels.end())
        start = std::ranges::find_if(levels, [](const Level& level) { return level.area.contains(Point{}); });
    return start == levels.end() ? 0 : start - levels.begin();
}

Shape plain_shape(const Element& element, Vec2 position) {
    const Vec2 size{pixels_of(element, "width"), pixels_of(element, "height")};
    if (size.x <= 0 && size.y <= 0) return {ShapeKind::point, position};
    // A platform stores only its length.
    return {.position = position, .size = {size.x > 0 ? size.x : tile_side, size.y > 0 ? size.y : tile_side}};
}

}  // namespace tw::celeste
