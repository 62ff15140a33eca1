#include <algorithm>
#include <limits>
#include <set>

#include <fmt/core.h>

#include <tilewright/core/limits.hpp>

#include "extra_tiles.hpp"
#include "layout.hpp"
#include "lowering.hpp"

namespace tw::tiled {

namespace {

bool is_group(const Layer& layer) { return std::holds_alternative<GroupLayer>(layer.content); }

/// Derived tiles that only a game's camera sees, such as those beyond a room's edge.
bool is_camera_filler(const Layer& layer) {
    return layer.needs_camera && layer.cells() && layer.cells()->authored == Authored::nothing;
}

/// Where the topmost tile decides passage, derived ones such as shadows have no say. In Tiled all layers are alike,
/// so the tiles themselves have to say that.
std::vector<TilesetSlot> tilesets_for_passage(const Map& map) {
    std::vector<TilesetSlot> slots = map.tilesets;
    if (map.movement.rule == PassageRule::any_blocks) return slots;
    std::set<std::uint32_t> derived;
    for (const Layer& layer : map.layers)
        if (layer.cells() && layer.cells()->authored != Authored::tiles)
            layer.cells()->tiles.for_each([&](Cell /*cell*/, Tile tile) { derived.insert(tile.id()); });
    for (TilesetSlot& slot : slots) {
        const auto first = derived.lower_bound(slot.first_id);
        const auto last = derived.lower_bound(slot.first_id + slot.tileset->count());
        if (first == last) continue;
        Tileset changed = *slot.tileset;
        changed.traits.resize(std::max<std::size_t>(changed.traits.size(), changed.count()));
        for (auto id = first; id != last; ++id) changed.traits[*id - slot.first_id].see_through = true;
        slot.tileset = std::make_shared<const Tileset>(std::move(changed));
    }
    return slots;
}

/// Tiled draws its layers in their order and in no other, so each pass of a layer becomes a layer.
class LayerLowering {
public:
    LayerLowering(const Map& map, Losses& losses)
        : map_(&map), losses_(&losses), extras_(map), passes_(map.id_count(), unknown) {
        for (const auto& [first_id, tileset] : map.tilesets)
            for (std::uint32_t number = 0; number < tileset->count() && first_id + number < passes_.size(); ++number)
                passes_[first_id + number] = tileset->has(number) ? tileset->traits_of(number).pass : unknown;
    }

    Map run() {
        lay_out();
        // Tiled shows its background colour in the editor, but leaves it out of pictures.
        if (map_->background.a != 0 && !map_->background_needs_camera)
            lower({.name = "background",
                   .content = ColorLayer{map_->background},
                   .locked = true,
                   .pass = std::numeric_limits<int>::min()});
        for (const Layer& layer : map_->layers)
            if (!is_camera_filler(layer)) lower(layer);
        for (auto& [pass, layers] : by_pass_) add_pass(layers);
        add_rooms();
        number_objects();
        out_.tilesets = tilesets_for_passage(*map_);
        if (TilesetSlot extra = extras_.slot(); extra.tileset->count() > 0) out_.tilesets.push_back(std::move(extra));
        return std::move(out_);
    }

private:
    static constexpr std::int16_t unknown = -1;

    /// Tiled's cells start at 0,0 unless the map is infinite.
    void lay_out() {
        const Grid& grid = map_->grid;
        const bool by_canvas = !map_->rooms.empty() && grid.kind == GridKind::square && !map_->canvas.empty();
        CellRect cells = by_canvas ? grid.cells_near(map_->canvas) : map_->cells;
        if (cells.empty()) cells = {0, 0, 1, 1};
        std::int64_t cell_layers = 0;
        for (const Layer& layer : map_->layers) {
            cell_layers += layer.cells() || std::holds_alternative<PlacedLayer>(layer.content) ? 1 : 0;
            endless_ = endless_ || (layer.cells() && layer.cells()->endless);
        }
        const Cell shift = endless_ ? Cell{} : -cells.origin();
        // A finite layer is written in full, however little it holds.
        endless_ = endless_ || (!map_->rooms.empty() && cells.size().area() * cell_layers > limits::map_cells / 8);

        out_ = {.name = map_->name,
                .grid = grid,
                .cells = cells.moved(shift),
                .background = map_->background,
                .movement = map_->movement,
                .properties = map_->properties};
        out_.grid.origin = tiled_origin(grid, cells.height);
        const bool rows = grid.stagger == Stagger::rows;
        if (grid.is_staggered() && (rows ? shift.y : shift.x) % 2 != 0)
            out_.grid.shifted = grid.shifted == Parity::odd ? Parity::even : Parity::odd;
        const int side = grid.kind == GridKind::hexagonal ? grid.hex_side : 0;
        if (grid.is_staggered() &&
            ((grid.cell.width - (rows ? 0 : side)) % 2 != 0 || (grid.cell.height - (rows ? side : 0)) % 2 != 0))
            losses_->add(Severity::warning, "Tiled drops the odd pixel from the size of these cells");
        shift_ = shift;
        moved_ = out_.grid.box(cells.origin() + shift).origin() - grid.box(cells.origin()).origin();
    }

    /// The layer's settings, with those of every parent that is not a group folded in. Its `parent` is a group.
    Layer settings_of(const Layer& layer) const {
        Layer own{.name = layer.name,
                  .role = layer.role,
                  .parent = layer.parent,
                  .visible = layer.visible,
                  .locked = layer.locked,
                  .opacity = layer.opacity,
                  .tint = layer.tint,
                  .blend = layer.blend,
                  .offset = layer.offset,
                  .scroll = layer.scroll,
                  .clip = layer.clip,
                  .needs_camera = layer.needs_camera,
                  .properties = layer.properties};
        const Layer* parent = map_->layer(own.parent);
        for (int depth = 0; parent && !is_group(*parent) && depth < limits::nesting; ++depth) {
            own.visible = own.visible && parent->visible;
            own.opacity *= parent->opacity;
            own.tint = own.tint * parent->tint;
            own.offset += parent->offset;
            own.scroll.parallax = {own.scroll.parallax.x * parent->scroll.parallax.x,
                                   own.scroll.parallax.y * parent->scroll.parallax.y};
            own.scroll.speed += parent->scroll.speed;
            own.parent = parent->parent;
            parent = map_->layer(own.parent);
        }
        return own;
    }

    void lower(const Layer& layer) {
        Layer own = settings_of(layer);
        later_passes_.clear();
        if (own.scroll.ramp) losses_->add(Severity::warning, "a change of speed is left out", own.name);
        if (own.needs_camera && own.visible)
            losses_->add(Severity::note, "what belongs to the game's screen is hidden", own.name);
        own.visible = own.visible && !own.needs_camera;
        // Tiled measures parallax from the middle of the view.
        const Vec2 lean = own.scroll.anchor - Vec2{0.5, 0.5};
        own.scroll.origin += Vec2{lean.x * map_->screen.width, lean.y * map_->screen.height} - to_vec2(moved_);

        if (const CellLayer* cells = layer.cells()) {
            lower_cells(own, layer.pass, *cells);
        } else if (const auto* placed = std::get_if<PlacedLayer>(&layer.content)) {
            lower_placed(own, layer.pass, placed->tiles);
        } else if (const ObjectLayer* objects = layer.objects()) {
            lower_objects(own, layer.pass, *objects);
        } else if (const auto* image = std::get_if<ImageLayer>(&layer.content)) {
            own.content = ImageLayer{lower_picture(own, *image, map_->canvas, *losses_)};
            if (own.needs_camera) {
                // Even a hidden layer's offset would widen Tiled's picture.
                set(own.properties, "screen_x", own.offset.x);
                set(own.properties, "screen_y", own.offset.y);
            }
            own.offset = own.needs_camera ? Vec2{} : own.offset + to_vec2(moved_);
            put(std::move(own), layer.pass, 0);
        } else if (const auto* color = std::get_if<ColorLayer>(&layer.content)) {
            lower_color(std::move(own), layer.pass, color->color);
        } else {
            own.id = layer.id;
            own.content = GroupLayer{};
            groups_.emplace(layer.id, own);
            put(std::move(own), layer.pass, 0);
        }
    }

    /// A picture that repeats, or a stretched tile where the colour has edges.
    void lower_color(Layer own, int pass, Color color) {
        const Size cell = map_->grid.cell;
        own.offset = {};
        if (own.clip) {
            const Rect area = own.clip->moved(moved_);
            const Pose pose{
                to_vec2(area.origin()), {}, {1.0 * area.width / cell.width, 1.0 * area.height / cell.height}};
            own.content = ObjectLayer{{{.picture = PlacedTile{extras_.plain(color), pose}}}};
        } else {
            own.scroll = {.period = {64, 64}};
            own.content = ImageLayer{Sheet::from_image(own.name, Image({64, 64}, color))};
        }
        if (!own.clip || !own.clip->empty()) put(std::move(own), pass, 0);
    }

    void put(Layer layer, int own_pass, int later) {
        if (map_->sorted_pass == own_pass + later && layer.cells() && !layer.cells()->tiles.extent().empty())
            losses_->add(Severity::warning, "Tiled does not sort tiles among objects by their rows", layer.name);
        if (later > 0) {
            later_passes_.insert(later);
            layer.name += later_passes_.size() == 1 ? " above" : fmt::format(" above {}", later_passes_.size());
        }
        by_pass_[own_pass + later].push_back(std::move(layer));
    }

    /// -1, and a loss, for a tile that no tileset has.
    int pass_of(Tile tile, const Layer& layer) {
        if (tile.id() < passes_.size() && passes_[tile.id()] != unknown) return passes_[tile.id()];
        losses_->add(Severity::warning, "tiles that are in no tileset are left out", layer.name);
        return unknown;
    }

    CellLayer blank_cells() const { return {.grid = out_.grid, .bounds = out_.cells, .endless = endless_}; }

    void lower_cells(const Layer& own, int pass, const CellLayer& cells) {
        const bool has_tiles = !cells.tiles.extent().empty();
        if (has_tiles || cells.authored == Authored::tiles)
            place_cells(own, pass, cells.grid, cells.tiles, [&](Tile tile) { return pass_of(tile, own); });
        // Values that only choose among the layer's own tiles say nothing more than those do.
        if (cells.values.extent().empty() || (has_tiles && cells.legend.empty())) return;

        constexpr std::size_t most_values = 1024;
        std::map<std::uint32_t, Tile> swatches;
        CellStore<Tile> shown;
        cells.values.for_each([&](Cell cell, std::uint32_t value) {
            if (!swatches.contains(value) && swatches.size() < most_values)
                swatches[value] = extras_.swatch(cells, value);
            if (const auto swatch = swatches.find(value); swatch != swatches.end())
                shown.set(cell, swatch->second);
            else
                losses_->add(Severity::warning, "a layer has too many different values for all to be kept", own.name);
        });
        Layer values = own;
        values.name += " values";
        values.visible = false;
        losses_->add(Severity::note, "cell values become hidden layers of coloured tiles", values.name);
        place_cells(values, pass, cells.grid, shown, [](Tile /*swatch*/) { return 0; });
    }

    template <class PassOf>
    void place_cells(Layer own, int pass, const Grid& grid, const CellStore<Tile>& tiles, PassOf later_pass) {
        Grid same_origin = grid;
        same_origin.origin = map_->grid.origin;
        if (same_origin != map_->grid) {
            lower_off_grid(own, pass, grid, tiles, later_pass);
            return;
        }
        const Point apart = grid.origin - map_->grid.origin;
        const Cell whole = grid.kind == GridKind::square
                               ? Cell{floor_div(apart.x, grid.cell.width), floor_div(apart.y, grid.cell.height)}
                               : Cell{};
        const std::optional<Rect> clip = own.clip ? std::optional(own.clip->moved(-rounded(own.offset))) : std::nullopt;
        own.offset += to_vec2(apart - Point{whole.x * grid.cell.width, whole.y * grid.cell.height});

        std::map<int, CellLayer> parts{{0, blank_cells()}};
        tiles.for_each([&](Cell cell, Tile tile) {
            const Cell target = cell + whole + shift_;
            if (tile.empty() || (!endless_ && !out_.cells.contains(target)) ||
                (clip && !clip->overlaps(grid.box(cell))))
                return;
            if (clip && !clip->contains(grid.box(cell))) note_unclipped(own);
            const int later = later_pass(tile);
            if (later == unknown) return;
            if (!parts.contains(later)) parts[later] = blank_cells();
            parts[later].tiles.set(target, tile);
        });
        for (auto& [later, part] : parts) {
            own.content = std::move(part);
            put(own, pass, later);
        }
    }

    template <class PassOf>
    void lower_off_grid(const Layer& own, int pass, const Grid& grid, const CellStore<Tile>& tiles, PassOf later_pass) {
        std::vector<Cell> cells = tiles.differences({});
        std::map<int, ObjectLayer> parts{{0, {}}};
        for (const Cell cell : cells) {
            const Tile tile = tiles.at(cell);
            const int later = tile.empty() ? unknown : later_pass(tile);
            if (later == unknown) continue;
            const TileArt art = tile.id() < passes_.size() ? art_of(tile) : TileArt{grid.cell};
            const Rect box = grid.box(cell).moved(moved_ + art.offset);
            const int height = tile.bits & Tile::transpose ? art.size.width : art.size.height;
            parts[later].objects.push_back({.picture = PlacedTile{tile, {to_vec2({box.x, box.bottom() - height})}}});
        }
        losses_->add(Severity::note, "Tiled has one grid to a map, so tiles off that grid become objects", own.name);
        put_objects(own, pass, std::move(parts));
    }

    TileArt art_of(Tile tile) const {
        const auto [tileset, number] = *map_->find_tile(tile);
        return *tileset->art(number);
    }

    void note_unclipped(const Layer& own) {
        if (!own.clip->contains(map_->canvas))
            losses_->add(Severity::note, "Tiled does not cut tiles off at the edge of a room", own.name);
    }

    void lower_placed(const Layer& own, int pass, const std::vector<PlacedTile>& tiles) {
        std::map<int, std::vector<PlacedTile>> passes{{0, {}}};
        for (const PlacedTile& placed : tiles)
            if (const int later = placed.tile.empty() ? unknown : pass_of(placed.tile, own); later != unknown)
                passes[later].push_back(placed);
        for (const auto& [later, part] : passes) {
            if (own.role == LayerRole::tiles && stack_on_grid(own, pass, later, part)) continue;
            if (own.role == LayerRole::tiles)
                losses_->add(Severity::note, "Tiled has one grid to a map, so tiles off that grid become objects",
                             own.name);
            ObjectLayer objects;
            for (const PlacedTile& placed : part) objects.objects.push_back({.picture = lowered(placed)});
            put_objects(own, pass, {{later, std::move(objects)}});
        }
    }

    /// If every tile fills one cell, they go into as many tile layers as the highest stack needs.
    bool stack_on_grid(Layer own, int pass, int later, const std::vector<PlacedTile>& tiles) {
        const Size side = out_.grid.cell;
        constexpr std::size_t most_layers = 16;
        if (out_.grid.kind != GridKind::square) return false;
        std::vector<CellLayer> stack{blank_cells()};
        std::optional<Point> remainder;
        for (const PlacedTile& placed : tiles) {
            const Pose& pose = placed.pose;
            const RectF area = pose.transform().bounds(RectF::at({}, side));
            const Point corner = floored(area.origin()) + moved_;
            const Cell cell{floor_div(corner.x, side.width), floor_div(corner.y, side.height)};
            const Point rest = corner - Point{cell.x * side.width, cell.y * side.height};
            const TileArt art = art_of(placed.tile);
            if (pose.rotation != 0 || area != RectF::at(to_vec2(corner - moved_), side) || art.size != side ||
                art.offset != Point{} || remainder.value_or(rest) != rest)
                return false;
            remainder = rest;
            const Rect shown = Rect::at(corner - moved_ + rounded(own.offset), side);
            if ((own.clip && !own.clip->overlaps(shown)) || (!endless_ && !out_.cells.contains(cell))) continue;
            if (own.clip && !own.clip->contains(shown)) note_unclipped(own);

            auto free =
                std::ranges::find_if(stack, [&](const CellLayer& layer) { return layer.tiles.at(cell).empty(); });
            if (free == stack.end() && stack.size() == most_layers) return false;
            if (free == stack.end()) free = stack.insert(free, blank_cells());
            const std::uint32_t mirrored =
                (pose.scale.x < 0 ? Tile::flip_x : 0) | (pose.scale.y < 0 ? Tile::flip_y : 0);
            free->tiles.set(cell, {extras_.tinted(placed.tile, placed.tint).bits ^ mirrored});
        }
        const std::string name = own.name;
        own.offset += to_vec2(remainder.value_or(Point{}));
        for (std::size_t i = 0; i < stack.size(); ++i) {
            if (i > 0) own.name = fmt::format("{} {}", name, i + 1);
            own.content = std::move(stack[i]);
            put(own, pass, later);
        }
        return true;
    }

    PlacedTile lowered(PlacedTile placed) {
        placed.tile = extras_.tinted(placed.tile, std::exchange(placed.tint, white));
        placed.pose.position += to_vec2(moved_);
        return placed;
    }

    void lower_objects(const Layer& own, int pass, const ObjectLayer& objects) {
        const ObjectLayer empty{.sorted_by_y = objects.sorted_by_y, .color = objects.color};
        std::map<int, ObjectLayer> parts{{0, empty}};
        for (Object object : objects.objects) {
            if (object.picture && (object.picture->tile.empty() || pass_of(object.picture->tile, own) == unknown))
                object.picture.reset();
            if (object.picture) object.picture = lowered(*object.picture);
            if (object.is_floor) losses_->add(Severity::note, "objects no longer count as floor", own.name);
            object.shape.position += to_vec2(moved_);
            parts.try_emplace(object.pass, empty).first->second.objects.push_back(std::move(object));
        }
        put_objects(own, pass, std::move(parts));
    }

    void put_objects(Layer own, int pass, std::map<int, ObjectLayer> parts) {
        for (auto& [later, part] : parts) {
            own.content = std::move(part);
            put(own, pass, later);
        }
    }

    /// A group is opened anew wherever its members do not follow each other.
    void add_pass(std::vector<Layer>& layers) {
        std::vector<std::pair<LayerId, LayerId>> open;  // each group's old id and its new one
        const auto add = [&](Layer layer) {
            const LayerId old_id = std::exchange(layer.id, 0);
            layer.parent = open.empty() ? 0 : open.back().second;
            const Layer& added = out_.add_layer(std::move(layer));
            if (is_group(added)) open.emplace_back(old_id, added.id);
        };
        for (Layer& layer : layers) {
            std::vector<const Layer*> lineage;
            for (auto group = groups_.find(layer.parent); group != groups_.end() && lineage.size() < limits::nesting;
                 group = groups_.find(group->second.parent))
                lineage.insert(lineage.begin(), &group->second);
            std::size_t shared = 0;
            while (shared < std::min(open.size(), lineage.size()) && open[shared].first == lineage[shared]->id)
                ++shared;
            open.resize(shared);
            for (const Layer* group : std::span(lineage).subspan(shared)) add(*group);
            add(std::move(layer));
        }
    }

    void add_rooms() {
        if (map_->rooms.empty()) return;
        ObjectLayer rooms;
        for (const Room& room : map_->rooms) {
            const Shape shape{.position = to_vec2(room.area.origin() + moved_),
                              .size = to_vec2({room.area.width, room.area.height})};
            rooms.objects.push_back({.name = room.name, .type = "room", .shape = shape, .properties = room.properties});
        }
        out_.add_layer({.name = "rooms", .content = std::move(rooms), .role = LayerRole::objects, .visible = false});
        losses_->add(Severity::note, "rooms become rectangles in the hidden layer \"rooms\"");
    }

    void number_objects() {
        constexpr std::int64_t most_id = 1 << 30;
        std::set<std::int64_t> taken;
        std::vector<Object*> unnumbered;
        for (Layer& layer : out_.layers)
            if (ObjectLayer* objects = layer.objects())
                for (Object& object : objects->objects)
                    if (object.id < 1 || object.id > most_id || !taken.insert(object.id).second)
                        unnumbered.push_back(&object);
        std::int64_t last = taken.empty() ? 0 : *taken.rbegin();
        for (Object* object : unnumbered) {
            if (object->id != 0) {
                set(object->properties, "source_id", object->id);
                losses_->add(Severity::note,
                             "objects that shared an id have new ones, and the old one as \"source_id\"");
            }
            object->id = ++last;
        }
    }

    const Map* map_;
    Losses* losses_;
    ExtraTiles extras_;
    std::vector<std::int16_t> passes_;  ///< By tile id.
    Map out_;
    bool endless_ = false;
    Cell shift_;   ///< From the map's cells to Tiled's.
    Point moved_;  ///< From the map's pixels to Tiled's.
    std::map<int, std::vector<Layer>> by_pass_;
    std::set<int> later_passes_;  ///< Those of the layer that is being lowered, so far.
    std::map<LayerId, Layer> groups_;
};

}  // namespace

Map lower_layers(const Map& map, Losses& losses) { return LayerLowering(map, losses).run(); }

}  // namespace tw::tiled
