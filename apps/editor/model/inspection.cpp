#include "inspection.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <tilewright/world/shapes.hpp>

namespace tw::editor {

namespace {

std::string describe_traits(const Traits& traits) {
    std::vector<std::string> words;
    const auto add = [&](bool set, std::string word) {
        if (set) words.push_back(std::move(word));
    };
    add(traits.blocked == side::all, "blocked");
    for (const auto& [bit, name] :
         {std::pair{side::up, "up"}, {side::down, "down"}, {side::left, "left"}, {side::right, "right"}})
        add(traits.blocked != side::all && (traits.blocked & bit), fmt::format("no way {}", name));
    add(traits.see_through, "star");
    add(traits.platform, "platform");
    add(traits.ladder, "ladder");
    add(traits.bush, "bush");
    add(traits.counter, "counter");
    add(traits.damage, "damage");
    add(traits.surface != 0, fmt::format("tag {}", traits.surface));
    add(traits.flags != 0, fmt::format("flags {:#04x}", traits.flags));
    return words.empty() ? "" : listed(words, words.size());
}

/// Some of the parts may be empty.
std::vector<std::string> describe_content(const Map& map, const Layer& layer, Cell cell) {
    const CellLayer& cells = *layer.cells();
    const std::uint32_t authored = cells.authored_at(cell);
    const bool of_tiles = cells.authored == Authored::tiles;
    const Tile tile = cells.tiles.at(cell);
    const ValueKind* kind = of_tiles ? nullptr : cells.kind_of(authored);
    const std::string explanation = rules_of(cells).explain(map, layer, cell);
    std::vector<std::string> parts;
    const auto add_news = [&](const std::string& part) { parts.push_back(explanation.contains(part) ? "" : part); };
    if (authored == 0 && !kind)
        parts.emplace_back("empty");
    else if (of_tiles)
        add_news(fmt::format("tile {}{}", rules_of(cells).spell(tile.id()), tile.flips() ? ", flipped" : ""));
    else
        parts.push_back(kind && !kind->name.empty() ? kind->name : rules_of(cells).spell(authored));
    if (kind || !tile.empty())
        add_news(describe_traits(kind && kind->traits != Traits{} ? kind->traits : map.traits_of(tile)));
    parts.push_back(explanation);
    return parts;
}

std::string describe_object_at(const Map& map, Vec2 point) {
    const Object* smallest = nullptr;
    double least = 0;
    for (const Layer& layer : map.layers) {
        if (!layer.objects()) continue;
        const Vec2 inside = point - appearance_of(map, layer).offset;
        for (const Object& object : layer.objects()->objects) {
            if (object.room && !map.rooms[*object.room].area.contains(floored(point))) continue;
            RectF box = object.shape.bounds();
            if (box.empty()) box = box.grown(map.grid.cell.width / 2.0);
            if (!box.contains(inside) || (smallest && box.width * box.height > least)) continue;
            smallest = &object;
            least = box.width * box.height;
        }
    }
    if (!smallest) return {};
    const bool both = !smallest->name.empty() && !smallest->type.empty() && smallest->name != smallest->type;
    if (both) return fmt::format("{} \"{}\"", smallest->type, smallest->name);
    return smallest->name.empty() ? smallest->type : smallest->name;
}

}  // namespace

std::string sentences_of(const Finding& finding) {
    std::string text = finding.message + (finding.remedy.empty() ? "." : ". " + finding.remedy);
    if (text.front() >= 'a' && text.front() <= 'z') text.front() = static_cast<char>(text.front() - 'a' + 'A');
    return text;
}

Cell counted_cell(const Session& session, Cell cell, std::optional<std::size_t> room) {
    if (!room) return cell;
    const Layer* layer = session.layer();
    return cell - (layer ? room_cells(session.map(), *layer, *room) : session.map().rooms[*room].cells).origin();
}

std::string describe_cell(const Session& session, Cell cell, Vec2 point, bool with_content) {
    const Map& map = session.map();
    const Layer* layer = session.layer();
    const auto room = map.room_at(floored(point));
    if (!map.rooms.empty() && !room) return "Outside the rooms";
    if (room && layer && !belongs_to(*layer, *room)) {
        layer = map.layer(map.find_layer(layer->name, room).value_or(0));
        if (!layer || !layer->cells()) return map.rooms[*room].name;
        cell = layer->cells()->grid.cell_at(point - appearance_of(map, *layer).offset);
    }

    const Cell shown =
        room && layer ? cell - room_cells(map, *layer, *room).origin() : counted_cell(session, cell, room);
    std::string text = fmt::format("{}{}, {}", room ? map.rooms[*room].name + ": " : "", shown.x, shown.y);
    const auto add = [&](const std::string& part) {
        if (!part.empty()) text += "   ·   " + part;
    };
    if (with_content && layer && is_paintable(*layer) && writable_area(*layer->cells()).contains(cell))
        std::ranges::for_each(describe_content(map, *layer, cell), add);
    add(describe_object_at(map, point));
    return text;
}

}  // namespace tw::editor
