// Differences and clashes, marked on their maps.
#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/render/renderer.hpp>
#include <tilewright/tools/diff.hpp>
#include <tilewright/tools/export.hpp>
#include <tilewright/tools/merge.hpp>

#include "../cell_marks.hpp"
#include "places.hpp"
#include "report.hpp"

namespace tw {

namespace comparing {

namespace {

constexpr Color changed_color = Color::rgb(0xff2bd6);
constexpr Color added_color = Color::rgb(0x2bff6a);
constexpr Color removed_color = Color::rgb(0xff3b30);
constexpr int marks_pass = 1 << 10;

/// A faint fill, through which the new tile shows, inside a strong edge.
void draw_change(MarkBrush& brush, std::uint64_t /*key*/) {
    brush.fill(faded(changed_color, 0.25));
    brush.sides(~0U, std::max(1.0, std::floor(brush.radius() / 6)), changed_color);
}

/// Collects marks, and the rooms in which they lie.
class Marks {
public:
    explicit Marks(const Map& map) : map_(&map) {}

    void add_cell(const std::string& room, LayerId layer, Cell cell) {
        add_room(room);
        if (layer != 0)
            cells_.try_emplace(layer, map_->layer(layer)->cells()->grid, draw_change).first->second.mark(cell, 1);
    }

    void add_box(const std::string& room, RectF place, Color color) {
        add_room(room);
        if (boxes_.empty() || boxes_.back().color != color) boxes_.push_back({.outlined = true, .color = color});
        const RectF box = place.grown(place.empty() ? 5 : 1);
        boxes_.back().objects.push_back({.shape = {.position = box.origin(), .size = {box.width, box.height}}});
    }

    void add_room(const std::string& room) { rooms_.insert(room); }

    /// If the map has rooms, its canvas shrinks to those with marks.
    Map marked() && {
        Map map = *map_;
        for (auto& [id, marks] : cells_)
            map.add_layer({.name = "marked cells",
                           .content = std::move(marks).finish(map),
                           .offset = appearance_of(*map_, *map_->layer(id)).offset,
                           .pass = marks_pass});
        for (ObjectLayer& boxes : boxes_)
            map.add_layer({.name = "marked objects", .content = std::move(boxes), .pass = marks_pass});
        Rect shown;
        for (const Room& room : map.rooms)
            if (rooms_.contains(room.name)) shown = shown.united(room.area);
        if (!shown.empty()) map.canvas = shown;
        return map;
    }

private:
    const Map* map_;
    std::map<LayerId, CellMarks> cells_;
    std::vector<ObjectLayer> boxes_;
    std::set<std::string> rooms_;
};

/// The address in a document of what the merged records have at `address`. Keys that stand for no id differ between
/// the two, so those go by their place.
std::optional<Address> address_in(const Draft& saved, const Record& merged, const Address& address) {
    Address same;
    const Record* parent = &merged;
    for (const Address::Step& step : address.steps) {
        const Record* child = parent->child(*step.kind, step.key);
        const Record& holder = saved.at(same);
        const Record* twin = child ? holder.child(*step.kind, step.key) : nullptr;
        if (const auto index = parent->index_of(*step.kind, step.key);
            child && child->is_anonymous() && *index < holder.children().size())
            twin = &holder.children()[*index];
        if (!twin) return std::nullopt;
        same = same / *twin;
        parent = child;
    }
    return same;
}

/// The merge with every clash settled for one side.
Map side_with_marks(const Merged& merged, const Document& document) {
    Places places(document, document.map());
    Marks marks(document.map());
    for (const Clash& clash : merged.clashes) {
        const std::optional<Address> address = address_in(document.records(), *merged.records, clash.address);
        const Places::Site site = places.site_of(address.value_or(clash.address.parent()));
        marks.add_room(site.room);
        if (clash.cell) marks.add_cell(site.room, site.layer_id, *clash.cell + site.origin);
        if (site.box && address) marks.add_box(site.room, *site.box, changed_color);
    }
    return std::move(marks).marked();
}

}  // namespace

}  // namespace comparing

Map highlighted(const Map& after, const Difference& difference) {
    comparing::Marks marks(after);
    for (const CellChange& change : difference.cells)
        marks.add_cell(change.room, change.layer_after, change.cell_after);
    for (const auto& [verb, color] : {std::pair<std::string_view, Color>("changed", comparing::changed_color),
                                      {"added", comparing::added_color},
                                      {"removed", comparing::removed_color}})
        for (const ObjectChange& change : difference.objects)
            for (const RectF place : change.places)
                if (comparing::verb_of(change) == verb) marks.add_box(change.room, place, color);
    return std::move(marks).marked();
}

Result<Findings> draw_difference(const File& before, const File& after, const LoadOptions& options,
                                 const DifferencePicture& picture, const std::string& path) {
    return attempt([&] {
        Loader loader(options);
        const DocumentPtr earlier = comparing::open_with_art(loader, before, after);
        const DocumentPtr later = comparing::open_with_art(loader, after, before);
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

Result<Findings> draw_clashes(const File& base, const File& ours, const File& theirs, const MergeOptions& options,
                              const std::string& path, std::optional<double> wanted_scale, bool force) {
    return attempt([&] {
        Loader loader(options.load);
        SaveOptions saving{force, {base, ours, theirs}};
        std::vector<Map> sides;
        for (const Side side : {Side::ours, Side::theirs}) {
            const auto choose = [side](const Clash& /*clash*/, std::size_t /*index*/) { return side; };
            const Merged merged = require(merge_files(base, ours, theirs, {options.place, choose, options.load}));
            const DocumentPtr document = require(loader.open(options.place.value_or(ours), merged.bytes));
            require(expect_map(*document));
            saving.inputs.append_range(sources_of(*document));
            sides.push_back(comparing::side_with_marks(merged, *document));
        }

        const Rect area = sides[0].canvas.united(sides[1].canvas);
        constexpr int longest_side = 4096;
        constexpr int gap = 16;
        constexpr int heading = 28;
        constexpr int readable_side = 960;
        const int extent = std::max({area.width, area.height, 1});
        const double scale =
            std::min(wanted_scale.value_or(std::clamp(readable_side / extent, 1, 4)), 1.0 * longest_side / extent);
        const Size size{std::max(1, floor_to_int(area.width * scale)), std::max(1, floor_to_int(area.height * scale))};
        Map page{.canvas = {0, 0, 2 * size.width + 3 * gap, heading + size.height + gap},
                 .background = Color::rgb(0x20242c)};
        Findings problems;
        for (int i = 0; i < 2; ++i) {
            const Scene scene(sides[i]);
            const Vec2 corner = to_vec2({gap + i * (size.width + gap), heading});
            page.add_layer({.content = ImageLayer{Sheet::from_image("side", render_image(scene, {.area = area}, size))},
                            .offset = corner});
            const Object title{
                .shape = {.position = {corner.x, 4}, .size = {std::max(size.width, 60) * 1.0, heading - 4}},
                .caption = Caption{.text = i == 0 ? "Ours" : "Theirs", .color = white, .bold = true}};
            page.add_layer({.content = ObjectLayer{{title}}, .role = LayerRole::objects});
            problems = scene.problems();
        }
        require(export_picture(page, {}, path, {}, saving));
        return problems;
    });
}

}  // namespace tw
