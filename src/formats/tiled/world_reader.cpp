#include "world_reader.hpp"

#include <regex>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../budget.hpp"
#include "layout.hpp"
#include "properties.hpp"
#include "references.hpp"

namespace tw::tiled {

namespace {

struct WorldEntry {
    File file;
    Vec2 position;
    Place place;
    std::string_view listed_as = {};
};

std::regex compile_pattern(const Element& pattern) {
    auto syntax = std::regex::ECMAScript;
#ifdef __GLIBCXX__
    syntax |= std::regex_constants::__polynomial;  // so that no pattern takes for ever
#endif
    const std::string text(pattern.text("regexp"));
    try {
        if (std::regex compiled(text.size() <= 256 ? text : "", syntax); compiled.mark_count() == 2) return compiled;
    } catch (const std::regex_error&) {
        pattern.refuse_value("regexp", "a regular expression in JavaScript's syntax");
    }
    pattern.refuse_value("regexp", "a short regular expression with two captures");
}

void add_matches(const Element& pattern, const File& folder, std::vector<WorldEntry>& entries) {
    const std::regex compiled = compile_pattern(pattern);
    for (const File& file : folder.children()) {
        const std::string name = file.name();
        std::smatch match;
        if (!std::regex_search(name, match, compiled) || file.is_folder()) continue;
        const auto along = [&](int capture, const char* multiplier, const char* offset) {
            return parse_number<int>(match.str(capture)).value_or(0) * pattern.number(multiplier, 1) +
                   pattern.number(offset);
        };
        entries.push_back(
            {file, {along(1, "multiplierX", "offsetX"), along(2, "multiplierY", "offsetY")}, pattern.place()});
    }
}

/// Maps that each embed a copy of a tileset share it in their world, so that its terrains go on across borders.
bool is_same_tileset(const Tileset& a, const Tileset& b) {
    const auto all = [](const Tileset& set) {
        return std::tie(set.name, set.file, set.sheets, set.tile_size, set.cutting, set.offset, set.fit, set.fill,
                        set.isometric_grid, set.composed, set.details, set.traits, set.wang_sets, set.properties);
    };
    return &a == &b || all(a) == all(b);
}

/// Moves one map's layers into the world's pixels, cells and tile ids.
class WorldJoiner {
public:
    WorldJoiner(Map& world, const Map& member, Point position) : world_(&world), member_(&member), position_(position) {
        for (const TilesetSlot& slot : member.tilesets) {
            const auto known = std::ranges::find_if(world.tilesets, [&](const TilesetSlot& other) {
                return is_same_tileset(*other.tileset, *slot.tileset);
            });
            first_ids_.push_back(known == world.tilesets.end() ? world.add_tileset(slot.tileset) : known->first_id);
        }
        if (world.rooms.empty()) world.grid = member.grid;
        // Maps that line up share one grid, so that a path can lead from one into the next.
        const Size cell = member.grid.cell;
        if (member.grid.kind == GridKind::square && position.x % cell.width == 0 && position.y % cell.height == 0)
            shift_ = {position.x / cell.width, position.y / cell.height};
        else
            grid_shift_ = position;
    }

    CellRect cells() const { return member_->cells.moved(shift_); }

    /// `folder` is the way from the world's folder to the map's.
    WorldSeat join(const std::string& folder) {
        const std::size_t first_layer = world_->layers.size();
        const Rect area = plain_canvas(member_->grid, member_->cells).moved(position_);
        const LayerId id_shift = world_->next_layer_id - 1;
        const std::size_t room = world_->rooms.size();
        for (Layer layer : member_->layers) {
            // What repeats or drifts has no edge of its own, and would cover the other maps.
            const Scroll scroll = appearance_of(*member_, layer).scroll;
            if (scroll.period != Point{} || scroll.parallax != Vec2{1, 1} || scroll.speed != Vec2{}) layer.clip = area;
            layer.id += id_shift;
            if (layer.parent != 0) layer.parent += id_shift;
            layer.rooms = {room};
            layer.scroll.origin -= to_vec2(position_);
            if (CellLayer* content = layer.cells()) move_cells(*content);
            if (ObjectLayer* content = layer.objects())
                for (Object& object : content->objects) move_object(object, room, folder);
            if (std::holds_alternative<ImageLayer>(layer.content)) layer.offset += to_vec2(position_);
            world_->add_layer(std::move(layer));
        }
        world_->rooms.push_back({member_->name, area, cells(), member_->properties});
        world_->canvas = world_->canvas.united(area);
        world_->cells = world_->cells.united(cells());
        return {position_, shift_, first_layer, first_ids_};
    }

private:
    Tile renumbered(Tile tile) const {
        if (tile.empty()) return {};
        const auto after = std::ranges::upper_bound(member_->tilesets, tile.id(), {}, &TilesetSlot::first_id);
        // An id that names no tile must not come to name one of another map.
        if (after == member_->tilesets.begin() || !after[-1].tileset->has(tile.id() - after[-1].first_id))
            return {Tile::id_mask};
        return {tile.bits - after[-1].first_id + first_ids_[after - member_->tilesets.begin() - 1]};
    }

    void move_cells(CellLayer& layer) const {
        CellStore<Tile> moved;
        for (const CellRect area : layer.tiles.chunks()) {
            CellStore<Tile>::Chunk chunk = *layer.tiles.chunk_at(area.origin());
            for (Tile& tile : chunk) tile = renumbered(tile);
            moved.write(area.moved(shift_), chunk);
        }
        layer.tiles = std::move(moved);
        layer.bounds = layer.bounds.moved(shift_);
        layer.grid.origin += grid_shift_;
    }

    void move_object(Object& object, std::size_t room, const std::string& folder) const {
        object.room = room;
        for (Link& link : object.links) link.map.insert(0, folder);
        object.shape.position += to_vec2(position_);
        if (object.picture) object.picture->tile = renumbered(object.picture->tile);
    }

    Map* world_;
    const Map* member_;
    Point position_;
    Cell shift_;
    Point grid_shift_;
    std::vector<std::uint32_t> first_ids_;
};

template <class T, class Key>
void drop_repeats(std::vector<T>& items, Key key_of) {
    std::set<std::string> seen;
    std::erase_if(items, [&](const T& item) { return !seen.insert(key_of(item)).second; });
}

}  // namespace

WorldSource read_world(const SourceFile& source, Loader& loader) {
    const Element root = source.root_of("world");
    WorldSource world{.map = {.name = source.file().stem(), .properties = read_properties(root)}};

    std::vector<WorldEntry> entries;
    for (const Element& entry : root.list(lists::world_maps)) {
        const std::string_view name = entry.text("fileName");
        if (std::optional<File> file = find_named_file(source.file(), name, loader.options()))
            entries.push_back({std::move(*file), {entry.number("x"), entry.number("y")}, entry.place(), name});
        else
            world.findings.push_back(missing_file(entry.place(), "map", name));
    }
    for (const Element& pattern : root.list(lists::world_patterns))
        add_matches(pattern, source.file().parent(), entries);

    if (entries.size() > limits::layers)
        refuse("too-large", root.place(), fmt::format("the world has more than {} maps", limits::layers));

    std::int64_t cells = 0;
    RepeatBudget repeats;
    for (const auto& [file, position, place, listed_as] : entries) {
        if (std::max(std::abs(position.x), std::abs(position.y)) > limits::pixel_coordinate)
            refuse("too-large", place, "this puts " + file.name() + " too far from the world's origin");
        world.dependencies.push_back(file);
        Result<std::string> bytes = file.read();
        if (bytes) repeats.spend(file, bytes->size(), place);
        Result<MapSource> member = attempt([&, &named = file] {
            return read_map(std::make_shared<const SourceFile>(named, require(std::move(bytes))), loader);
        });
        if (!member) {
            world.findings.push_back(member.error());
            continue;
        }
        WorldJoiner joiner(world.map, member->map, rounded(position));
        cells += member->stored_cells;
        check_totals(place, cells, world.map.layers.size() + member->layers.size(), world.map.id_count());
        check_reach(member->map.grid, joiner.cells(), place);
        const std::string path = file.path_from(source.file().parent());
        world.seats.push_back(joiner.join(path.substr(0, path.rfind('/') + 1)));
        world.findings.append_range(member->findings);
        world.dependencies.append_range(member->dependencies);
        if (!listed_as.empty()) world.member_indexes.emplace(listed_as, world.members.size());
        world.members.push_back(std::move(*member));
    }
    drop_repeats(world.findings, [](const Finding& finding) { return to_string(finding); });
    drop_repeats(world.dependencies, [](const File& file) { return file.identity(); });
    if (world.members.empty() && !world.findings.empty()) throw Refusal(world.findings.front());
    if (world.members.empty())
        refuse("not-a-map", root.place(), "this world lists no maps, and its patterns match none");
    return world;
}

}  // namespace tw::tiled
