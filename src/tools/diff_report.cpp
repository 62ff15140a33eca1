// A Difference as text, as JSON and as a picture.
#include <tilewright/tools/diff.hpp>

#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/tools/export.hpp>

#include "cell_marks.hpp"

namespace tw {

namespace diffing {

namespace {

constexpr Color changed_color = Color::rgb(0xff2bd6);
constexpr Color added_color = Color::rgb(0x2bff6a);
constexpr Color removed_color = Color::rgb(0xff3b30);

const char* verb_of(const ObjectChange& change) {
    return change.before.is_null() ? "added" : change.after.is_null() ? "removed" : "changed";
}

List listed_changes(const std::vector<SettingChange>& changes) {
    List list;
    for (const SettingChange& change : changes)
        list.emplace_back(Properties{{"path", change.path}, {"before", change.before}, {"after", change.after}});
    return list;
}

std::string brief(const Value& value) {
    constexpr std::size_t most = 160;
    if (value.is_null()) return "(none)";
    const std::u32string text = to_utf32(to_json(value));
    return text.size() <= most ? to_utf8(text) : to_utf8(text.substr(0, most)) + "...";
}

std::string where(const std::string& room, const std::string& layer) {
    return room.empty() ? "layer " + layer : fmt::format("room {}, layer {}", room, layer);
}

/// A faint fill, through which the new tile shows, inside a strong edge.
void draw_change(MarkBrush& brush, std::uint64_t /*key*/) {
    brush.fill(faded(changed_color, 0.25));
    brush.sides(~0U, std::max(1.0, std::floor(brush.radius() / 6)), changed_color);
}

void mark_cells(Map& map, const Map& after, const std::vector<CellChange>& changes) {
    std::map<LayerId, std::vector<Cell>> by_layer;
    for (const CellChange& change : changes)
        if (change.layer_after != 0) by_layer[change.layer_after].push_back(change.cell_after);
    for (const auto& [id, cells] : by_layer) {
        const Layer& source = *after.layer(id);
        CellMarks marks(source.cells()->grid, draw_change);
        for (const Cell cell : cells) marks.mark(cell, 1);
        map.add_layer({.name = "changed cells",
                       .content = std::move(marks).finish(map),
                       .offset = appearance_of(after, source).offset,
                       .pass = 1 << 10});
    }
}

void mark_objects(Map& map, const std::vector<ObjectChange>& changes, std::string_view verb, Color color) {
    ObjectLayer marks{.outlined = true, .color = color};
    for (const ObjectChange& change : changes) {
        if (verb_of(change) != verb) continue;
        for (const RectF place : change.places) {
            const RectF box = place.grown(place.empty() ? 5 : 1);
            marks.objects.push_back({.shape = {.position = box.origin(), .size = {box.width, box.height}}});
        }
    }
    map.add_layer({.name = fmt::format("{} objects", verb), .content = std::move(marks), .pass = 1 << 10});
}

std::size_t count_missing_art(const Document& document) {
    auto count = static_cast<std::size_t>(std::ranges::count(document.findings(), Severity::error, &Finding::severity));
    for (const TilesetSlot& slot : document.map().tilesets)
        count += std::ranges::count_if(slot.tileset->sheets, &Sheet::is_stand_in);
    return count;
}

/// The file where it lies, or as if it lay in the other's place if more of its art is found there.
DocumentPtr open_with_art(Loader& loader, const File& file, const File& other) {
    Result<DocumentPtr> own = loader.open(file);
    if (own && count_missing_art(**own) == 0) return std::move(*own);
    Result<DocumentPtr> moved = loader.open(other, require(file.read()));
    const bool is_better = moved && (!own || count_missing_art(**moved) < count_missing_art(**own));
    return require(std::move(is_better ? moved : own));
}

}  // namespace

}  // namespace diffing

std::string to_json(const Difference& difference) {
    const auto located = [](const auto& change) {
        Properties fields{{"layer", change.layer}};
        if (!change.room.empty()) fields.push_back({"room", change.room});
        return fields;
    };
    // There may be millions of cells, which would take ten times the memory as one Value.
    std::string text = R"({"cells":[)";
    for (const CellChange& change : difference.cells) {
        Properties fields = located(change);
        fields.insert(fields.end(),
                      {{"x", change.cell.x}, {"y", change.cell.y}, {"before", change.before}, {"after", change.after}});
        if (&change != difference.cells.data()) text += ',';
        text += to_json(Value(std::move(fields)));
    }
    List objects;
    for (const ObjectChange& change : difference.objects) {
        Properties fields = located(change);
        fields.insert(fields.end(), {{"name", change.name},
                                     {"change", diffing::verb_of(change)},
                                     {"before", change.before},
                                     {"after", change.after},
                                     {"changes", diffing::listed_changes(change.changes)}});
        objects.emplace_back(std::move(fields));
    }
    return std::move(text) + fmt::format(R"(],"objects":{},"settings":{}}})", to_json(Value(std::move(objects))),
                                         to_json(diffing::listed_changes(difference.settings)));
}

std::string to_text(const Difference& difference) {
    std::string text;
    const auto add_line = [&](std::string line) {
        // A line end in a name must not pass for another change.
        std::ranges::replace(line, '\n', ' ');
        text.append(printable(line)).push_back('\n');
    };
    const auto add_settings = [&](const std::vector<SettingChange>& changes, std::string_view indent) {
        for (const SettingChange& change : changes)
            add_line(fmt::format("{}{}: {} -> {}", indent, change.path, diffing::brief(change.before),
                                 diffing::brief(change.after)));
    };
    for (const CellChange& change : difference.cells)
        add_line(fmt::format("{}, cell {},{}: {} -> {}", diffing::where(change.room, change.layer), change.cell.x,
                             change.cell.y, change.before, change.after));
    for (const ObjectChange& change : difference.objects) {
        add_line(fmt::format("{}: {} {}", diffing::where(change.room, change.layer), diffing::verb_of(change),
                             change.name.empty() ? "an object" : change.name));
        add_settings(change.changes, "    ");
    }
    add_settings(difference.settings, "");
    if (difference.empty()) return "No differences.\n";
    return std::move(text) + fmt::format("Changed: {}, {}, {}.\n", counted(difference.cells.size(), "cell"),
                                         counted(difference.objects.size(), "object"),
                                         counted(difference.settings.size(), "setting"));
}

Map highlighted(const Map& after, const Difference& difference) {
    Map map = after;
    diffing::mark_cells(map, after, difference.cells);
    diffing::mark_objects(map, difference.objects, "changed", diffing::changed_color);
    diffing::mark_objects(map, difference.objects, "added", diffing::added_color);
    diffing::mark_objects(map, difference.objects, "removed", diffing::removed_color);

    std::set<std::string_view> rooms;
    for (const CellChange& change : difference.cells) rooms.insert(change.room);
    for (const ObjectChange& change : difference.objects) rooms.insert(change.room);
    Rect changed_rooms;
    for (const Room& room : map.rooms)
        if (rooms.contains(room.name)) changed_rooms = changed_rooms.united(room.area);
    if (!changed_rooms.empty()) map.canvas = changed_rooms;
    return map;
}

Result<Findings> draw_difference(const File& before, const File& after, const LoadOptions& options,
                                 const DifferencePicture& picture, const std::string& path) {
    return attempt([&] {
        Loader loader(options);
        const DocumentPtr earlier = diffing::open_with_art(loader, before, after);
        const DocumentPtr later = diffing::open_with_art(loader, after, before);
        require(expect_map(*later));
        SaveOptions saving{picture.force, {before, after}};
        saving.inputs.append_range(sources_of(*earlier));
        saving.inputs.append_range(sources_of(*later));
        PictureOptions how{.scale = picture.scale};
        if (picture.room) how.scene.room = require(later->map().find_room(*picture.room));
        return require(export_picture(highlighted(later->map(), compare(*earlier, *later)), how, path, {}, saving))
            .findings;
    });
}

}  // namespace tw
