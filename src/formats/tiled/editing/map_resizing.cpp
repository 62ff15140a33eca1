// Resizing a map, and making the worlds and the links that point into it follow.
#include <set>

#include <fmt/format.h>

#include "../custom_values.hpp"
#include "../layout.hpp"
#include "../map_document.hpp"
#include "../properties.hpp"

namespace tw::tiled {

namespace {

void shift(Draft& draft, const Address& address, const char* name, double by, bool is_optional = false) {
    const Value moved = plain_number(tidy(draft.at(address).number(name) + by));
    if (tidy(by) != 0) is_optional&& moved == Value(0) ? draft.unset(address, name) : draft.set(address, name, moved);
}

/// The worlds in the map's folder and the two above it, and the maps beside it, that hold its name.
std::vector<File> files_that_name(const File& map) {
    std::vector<File> found;
    File folder = map.parent();
    for (int level = 0; level < 3; ++level, folder = folder.parent()) {
        for (const File& file : folder.children()) {
            const bool is_world = file.extension() == ".world";
            if (!is_world && (level > 0 || !names_include(".tmx .tmj .json", file.extension()))) continue;
            const std::string bytes = file.read().value_or("");
            if (bytes.contains(map.stem()) && (is_world || bytes.contains("_map\""))) found.push_back(file);
        }
        if (folder.is_top()) break;
    }
    return found;
}

void follow_links(Draft& draft, const Address& address, const Record& record,
                  const std::function<bool(std::string_view)>& names_map, CellRect keep) {
    for (const Property& field : record.fields()) {
        const std::string link(link_named_by(field.name));
        if (link.empty() || !names_map(spelled(field.value))) continue;
        const Cell old{floor_to_int(number_property(record.fields(), link + "_x")),
                       floor_to_int(number_property(record.fields(), link + "_y"))};
        if (!keep.contains(old))
            draft.note(
                {Severity::warning,
                 "not-followed",
                 {address.file},
                 fmt::format("{} leads to {},{}, which is no longer in the map", title_of(record), old.x, old.y)});
        if (keep.x != 0) draft.set(address, {link + "_x", old.x - keep.x});
        if (keep.y != 0) draft.set(address, {link + "_y", old.y - keep.y});
    }
}

/// Changes the size, the cells and the places of what lies in the map. Gives how far the picture moved.
Point resize_records(Draft& draft, const Address& map, const Grid& grid, CellRect keep) {
    Grid before = grid;
    before.origin = tiled_origin(grid, floor_to_int(draft.at(map).number("height")));
    Grid after = grid;
    after.origin = tiled_origin(grid, keep.height);
    const Point moved = after.box({0, 0}).origin() - before.box(keep.origin()).origin();
    const Affine projection = object_projection(after);
    const Vec2 stored =
        projection.determinant() == 0 ? Vec2{} : projection.inverse()(object_projection(before)({}) + to_vec2(moved));

    walk(Record(draft.at(map)), map, [&](const Record& record, const Address& address) {
        const Kind& kind = record.kind();
        if (&kind == &kinds::object) {
            shift(draft, address, "x", stored.x);
            shift(draft, address, "y", stored.y);
        } else if (&kind == &kinds::image_layer) {
            const bool is_old =
                !record.field("offsetx") && !record.field("offsety") && (record.field("x") || record.field("y"));
            shift(draft, address, is_old ? "x" : "offsetx", moved.x, true);
            shift(draft, address, is_old ? "y" : "offsety", moved.y, true);
        } else if (kind.has_cells) {
            draft.crop(address, keep);
            for (const char* corner : {"x", "y"})
                if (record.number(corner) != 0) draft.unset(address, corner);
        }
        if (&kind == &kinds::map || (is_layer(kind) && record.number("width") > 0)) {
            draft.set(address, "width", keep.width);
            draft.set(address, "height", keep.height);
        }
        return &kind != &kinds::tileset;
    });
    return moved;
}

}  // namespace

std::optional<Size> MapDocument::size_of(const Record& record) const {
    if (&record.kind() != &kinds::map || record.flag("infinite")) return std::nullopt;
    return Size{floor_to_int(record.number("width")), floor_to_int(record.number("height"))};
}

void MapDocument::resize(Draft& draft, const Address& address, CellRect keep) const {
    if (!size_of(draft.at(address))) return Schema::resize(draft, address, keep);
    const Grid grid = latest().map().grid;
    if (grid.is_staggered() && (grid.stagger == Stagger::rows ? keep.y : keep.x) % 2 != 0)
        refuse("cannot-resize", {}, "moving a staggered map by an odd number of lines would change its shape");
    const Point moved = resize_records(draft, address, grid, keep);
    const Size pixels = plain_canvas(grid, CellRect::at({}, keep.size())).size();

    std::set<std::string> roots{"", address.file};
    // A merge can open no file, not even this one.
    for (const File& other : draft.open(file()) ? files_that_name(file()) : std::vector<File>())
        if (const Result<Address> root = draft.open(other))
            roots.insert(root->file);
        else
            draft.note(
                {Severity::warning, "not-followed", {other.display()}, "this file names the map but cannot be read"});
    for (const std::string& root : roots) {
        const auto* holder = dynamic_cast<const TiledDocument*>(&draft.schema({root}));
        if (!holder) continue;
        const auto names_map = [&](std::string_view path) {
            const std::optional<File> named = holder->find_named(path);
            return named && same_file(*named, file());
        };
        walk(Record(draft.at({root})), {root}, [&](const Record& record, const Address& at) {
            follow_links(draft, at, record, names_map, keep);
            if (&record.kind() != &kinds::room || !names_map(record.text("fileName"))) return true;
            shift(draft, at, "x", -moved.x);
            shift(draft, at, "y", -moved.y);
            if (record.field("width")) draft.set(at, "width", pixels.width);
            if (record.field("height")) draft.set(at, "height", pixels.height);
            return true;
        });
    }
}

}  // namespace tw::tiled
