#include "room_cells.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "tile_text.hpp"

namespace tw::celeste {

namespace {

Numbers scenery_cells(std::string_view text) {
    Numbers cells;
    CellBudget budget;
    Cell cell;
    for (const std::string_view row : split(text, '\n')) {
        cell.x = 0;
        for (const std::string_view item : split(row, ',')) {
            if (const int index = parse_number<int>(item).value_or(-1); index >= 0) {
                if (!cells.chunk_at(cell)) budget.spend(1, {});
                cells.set(cell, static_cast<std::uint32_t>(index) + 1);
            }
            ++cell.x;
        }
        ++cell.y;
    }
    return cells;
}

std::string scenery_text(const Numbers& cells) {
    std::string text;
    Cell next;
    for (const Cell cell : cells.differences({})) {
        for (; next.y < cell.y; next = {0, next.y + 1}) text += '\n';
        for (; next.x <= cell.x; ++next.x)
            fmt::format_to(std::back_inserter(text), "{}{}", next.x > 0 ? "," : "", std::int64_t{cells.at(next)} - 1);
    }
    return text;
}

bool keeps_its_place(const Revision& room) {
    return room.before && std::ranges::all_of(std::array{"x", "y", "width", "height"}, [&](const char* key) {
               return (*room.before)[key] == (*room.after)[key];
           });
}

class CellWriter {
public:
    CellWriter(const Revision& map, std::span<const Level> as_read) : as_read_(as_read) {
        for (const Revision& child : map.children)
            if (child.after && &child.after->kind() == &kinds::room) rooms_.push_back(&child);
    }

    void write(Element& root) {
        for (std::size_t room = 0; room < rooms_.size(); ++room)
            for (std::size_t plane = 0; rooms_[room]->is_changed && plane < room_planes.size(); ++plane)
                write_plane(root.ensure_child("levels").children[room], room, room_planes[plane]);
    }

private:
    /// An earlier room whose text this one's lies over.
    struct Underlay {
        Cell offset;  ///< From this room's cells to its own.
        TileText text;
        const Numbers* cells;
    };

    static const Numbers& cells_in(const Record* room, const RoomPlane& plane) {
        static const Numbers none;
        const Record* found = room ? room->child(*plane.kind, plane.name) : nullptr;
        return found ? found->cells() : none;
    }

    const Level& level_of(const Revision& room) const { return as_read_[room.before->origin() - 1]; }

    /// Lönn leaves out the air at the end of every row; other editors write it.
    bool is_loenns() {
        if (!is_loenns_)
            is_loenns_ = std::ranges::none_of(as_read_, [](const Level& level) {
                return TileText(level.text("solids"), TileText::Kind::room).has_trailing_air() ||
                       TileText(level.text("bg"), TileText::Kind::room).has_trailing_air();
            });
        return *is_loenns_;
    }

    /// The last comes first.
    std::vector<Underlay> underlays(std::size_t room, const RoomPlane& plane) const {
        std::vector<Underlay> found;
        if (!keeps_its_place(*rooms_[room])) return found;
        const CellRect area = level_of(*rooms_[room]).cells;
        for (std::size_t earlier = room; earlier-- > 0;) {
            const Revision& other = *rooms_[earlier];
            if (!other.before || !level_of(other).cells.overlaps(area) || !keeps_its_place(other)) continue;
            found.push_back({area.origin() - level_of(other).cells.origin(),
                             TileText(level_of(other).text(plane.element), TileText::Kind::room),
                             &cells_in(other.after, plane)});
        }
        return found;
    }

    void write_plane(Element& level, std::size_t room, const RoomPlane& plane) {
        const Revision& revision = *rooms_[room];
        const Numbers& now = cells_in(revision.after, plane);
        const Numbers& before = cells_in(revision.before, plane);
        const CellRect used = now.used_bounds();
        if (used.x < 0 || used.y < 0 || std::max(used.right(), used.bottom()) > limits::cell_coordinate)
            refuse("cannot-hold", {.room = std::string(level.text("name"))}, "a tile lies outside the room");
        if (plane.kind == &kinds::scenery) {
            if (now != before) level.ensure_child(plane.element).set("innerText", scenery_text(now));
            return;
        }

        const Size size = size_in_cells(level);
        const Size old_size = revision.before ? level_of(revision).cells.size() : size;
        // Air that was written past the room's new edge would erase its neighbour's tiles.
        const bool is_anew = !revision.before || size.width < old_size.width || size.height < old_size.height;
        const std::vector<Cell> changed = now.differences(is_anew ? Numbers{} : before);
        const std::string_view old_source = revision.before ? level_of(revision).text(plane.element) : "";
        if (changed.empty() && (!is_anew || old_source.empty())) return;

        const TileText old_text(is_anew ? "" : old_source, TileText::Kind::room);
        const std::vector<Underlay> below = underlays(room, plane);
        const auto character = [&](Cell cell) -> std::uint32_t {
            if (const std::uint32_t own = now.at(cell)) return own;
            // Air that lies over an earlier room's text erases it: it has to stay, and a row that grows must not add
            // any.
            for (const Underlay& other : below)
                if (const std::uint32_t value = other.cells->at(cell + other.offset);
                    value != 0 || other.text.covers(cell + other.offset))
                    return old_text.covers(cell) ? '0' : value;
            return 0;
        };
        const std::string text = old_text.rewritten(
            changed, character,
            is_anew || is_loenns() || (old_text.is_ragged(old_size) && !old_text.has_trailing_air()));

        // Older editors pack every text, whether or not it shrinks.
        Element& holder = level.ensure_child(plane.element);
        const Attribute* old = holder.find("innerText");
        const bool was_packed = old && old->type == Stored::run_text;
        holder.set("innerText", text);
        if (was_packed && !is_loenns() && text.size() < 16384 && to_utf32(text).size() == text.size())
            std::ranges::find(holder.attributes, "innerText", &Attribute::key)->type = Stored::run_text;
    }

    static Size size_in_cells(const Element& level) {
        return {ceil_div(floor_to_int(pixels_of(level, "width")), tile_side),
                ceil_div(floor_to_int(pixels_of(level, "height")), tile_side)};
    }

    std::span<const Level> as_read_;
    std::vector<const Revision*> rooms_;
    std::optional<bool> is_loenns_;
};

}  // namespace

Numbers read_cells(const Element& level, const RoomPlane& plane) {
    const Element* holder = level.child(plane.element);
    const std::string_view text = holder ? holder->text("innerText") : "";
    if (plane.kind == &kinds::scenery) return scenery_cells(text);
    Numbers cells;
    std::u32string used;
    CellBudget budget;
    TileText(text, TileText::Kind::room).write_to(cells, {}, used, budget, {});
    return cells;
}

void write_cells(Element& root, const Revision& map, std::span<const Level> as_read) {
    CellWriter(map, as_read).write(root);
}

std::vector<Binding::Plane> bind_planes(const Record& map, std::span<const Level> levels, Depth depth) {
    std::vector<Binding::Plane> planes;
    for (std::size_t room = 0; room < levels.size(); ++room) {
        const Record& record = map.children()[room];
        const Address address =
            Address{} / record / *record.child(kinds::layer, depth == Depth::foreground ? "fg" : "bg");
        planes.push_back({address, levels[room].cells, levels[room].cells.origin()});
    }
    for (std::size_t room = 0; room < levels.size(); ++room) {
        const Level& level = levels[room];
        const TileText text(level.text(tiles_element(depth)), TileText::Kind::room);
        const CellRect box = CellRect::at(level.cells.origin(), text.size());
        if (std::ranges::none_of(levels,
                                 [&](const Level& other) { return &other != &level && other.cells.overlaps(box); }))
            continue;
        const Binding::Plane whole = planes[room];
        for (int y = 0; y < box.height; ++y)
            planes.push_back({whole.record, {box.x, box.y + y, text.length_of(y), 1}, whole.origin});
    }
    return planes;
}

}  // namespace tw::celeste
