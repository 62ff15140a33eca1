#include "scene_writer.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

#include <fmt/format.h>

#include "../text/base64.hpp"
#include "object_writer.hpp"

namespace tw::godot {

namespace {

/// That of a new project.
constexpr Size usual_screen{1152, 648};

/// The tilesets that some tile layers draw from, which make one TileSet.
struct TileSource {
    std::vector<TilesetSlot> slots;
    TileSetWriter* writer = nullptr;
    std::string reference;
};

class SceneWriter {
public:
    SceneWriter(const exporting::Lowered& lowered, const std::string& name, exporting::SheetFiles& sheets,
                Losses& losses)
        : map_(&lowered.map),
          shared_(&lowered.shared),
          name_(name),
          sheets_(&sheets),
          losses_(&losses),
          tree_(name, root_lines(lowered.map)),
          objects_(lowered.map, tree_, sheets, losses) {}

    std::string write(TileSets& tile_sets) {
        choose_tile_sets(tile_sets);
        for (const Layer& layer : map_->layers | std::views::reverse)
            if (layer.cells()) encode_cells(layer);
        for (TileSource& source : sources_)
            if (source.writer) source.reference = tile_sets.reference(*source.writer, tree_.resources());
        for (const Layer& layer : map_->layers) add_layer(layer);
        return tree_.text();
    }

private:
    struct Cells {
        bool is_private = false;  ///< It has tiles of the map's own tilesets.
        bool overlaps = false;
        std::string data;
    };

    static Lines root_lines(const Map& map) {
        Properties properties = map.properties;
        if (map.movement.wraps_x) set(properties, "wraps_x", true);
        if (map.movement.wraps_y) set(properties, "wraps_y", true);
        if (map.movement.side_view) set(properties, "side_view", true);
        if (map.movement.diagonals) set(properties, "diagonals", true);
        Lines lines;
        add_metadata(lines, properties);
        return lines;
    }

    static std::size_t slot_of(const std::vector<TilesetSlot>& slots, Tile tile) {
        return std::ranges::upper_bound(slots, tile.id(), {}, &TilesetSlot::first_id) - slots.begin() - 1;
    }

    /// What the names of the shared tilesets start with, or else the map's.
    std::string shared_name() const {
        const std::vector<TilesetSlot>& slots = sources_[0].slots;
        std::string common = slots.empty() ? "" : slots.front().tileset->name;
        for (const TilesetSlot& slot : slots)
            common.erase(std::ranges::mismatch(common, slot.tileset->name).in1, common.end());
        return slots.size() == 1 || common.ends_with(' ') ? common : name_;
    }

    /// Most layers get all the tilesets that other maps may have too. The rest share one of just what they use.
    void choose_tile_sets(TileSets& tile_sets) {
        const std::vector<TilesetSlot>& slots = map_->tilesets;
        std::set<std::size_t> private_slots;
        bool any_shared = false;
        for (const Layer& layer : map_->layers) {
            if (!layer.cells()) continue;
            std::set<std::size_t> used;
            layer.cells()->tiles.for_each([&](Cell /*cell*/, Tile tile) { used.insert(slot_of(slots, tile)); });
            Cells& cells = cells_[layer.id];
            for (const std::size_t slot : used) {
                const Tileset& tileset = *slots[slot].tileset;
                cells.is_private |= !shared_->contains(slots[slot].first_id);
                cells.overlaps |= tileset.tile_size != map_->grid.cell || !tileset.composed.empty();
            }
            if (cells.is_private) private_slots.insert_range(used);
            any_shared |= !cells.is_private;
        }
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            if (shared_->contains(slots[slot].first_id)) sources_[0].slots.push_back(slots[slot]);
            if (private_slots.contains(slot)) sources_[1].slots.push_back(slots[slot]);
        }
        if (any_shared) sources_[0].writer = &tile_sets.writer_for(map_->grid, sources_[0].slots, shared_name());
        if (!private_slots.empty()) sources_[1].writer = &tile_sets.writer_for(map_->grid, sources_[1].slots, name_);
    }

    /// Godot collides with every layer, so where a higher tile has the last word, as a bridge does, those below it
    /// must not. Layers are asked from the top down.
    bool is_overruled(Cell cell, Tile tile) {
        const PassageRule rule = map_->movement.rule;
        if (rule == PassageRule::any_blocks) return false;
        const Traits traits = map_->traits_of(tile);
        if (traits.see_through) return false;
        if (decided_.at(cell) != 0) return traits.blocked != 0;
        if (rule == PassageRule::topmost_decides || traits.pass == 0) decided_.set(cell, 1);
        return false;
    }

    void encode_cells(const Layer& layer) {
        Cells& cells = cells_[layer.id];
        const TileSource& source = sources_[cells.is_private];
        const bool is_hex = map_->grid.kind == GridKind::hexagonal;
        std::string bytes(2, '\0');
        const auto put = [&](int number) { bytes.append({static_cast<char>(number), static_cast<char>(number >> 8)}); };
        layer.cells()->tiles.for_each([&](Cell cell, Tile tile) {
            if (std::max(std::abs(cell.x), std::abs(cell.y)) > std::numeric_limits<std::int16_t>::max())
                refuse("too-large", {},
                       fmt::format("Godot has no cells beyond 32767, where \"{}\" has some", layer.name));
            const std::uint32_t turns = is_hex ? tile.bits & (Tile::transpose | Tile::turn_120) : 0;
            if (turns != 0) losses_->add(Severity::warning, "Godot cannot turn hexes by 60 degrees", layer.name);
            const std::size_t slot = slot_of(source.slots, tile);
            put(cell.x);
            put(cell.y);
            for (const int part : source.writer->cell_value(slot, tile.id() - source.slots[slot].first_id,
                                                            tile.flips() & ~turns, is_overruled(cell, tile)))
                put(part);
        });
        if (bytes.size() > 2) cells.data = "PackedByteArray(\"" + to_base64(bytes) + "\")";
    }

    /// The node that the layer's own goes into.
    NodePath holder_of(const Layer& layer) {
        NodePath parent = layer.parent != 0 ? groups_.at(layer.parent) : ".";
        if (layer.parent == 0 && map_->sorted_pass == layer.pass) {
            if (sorted_.empty()) sorted_ = tree_.add(".", "sorted", "Node2D", Lines().set_flag("y_sort_enabled", true));
            parent = sorted_;
        }
        const Scroll scroll = appearance_of(*map_, layer).scroll;
        const bool stands_still = scroll.parallax == Vec2{1, 1} && scroll.speed == Vec2{} && scroll.period == Point{};
        if (stands_still || std::holds_alternative<GroupLayer>(layer.content)) return parent;

        if (scroll.speed != Vec2{} && scroll.period == Point{})
            losses_->add(Severity::warning, "Godot scrolls only layers that repeat", layer.name);
        const Size screen = map_->screen.empty() ? usual_screen : map_->screen;
        // Lowering has moved the anchor of a known screen to its middle.
        const Vec2 anchor = map_->screen.empty() ? scroll.anchor : Vec2{0.5, 0.5};
        const Vec2 middle = scroll.origin + Vec2{anchor.x * screen.width, anchor.y * screen.height};
        const auto copies = [](int period, int length) { return period > 0 ? 2 * ceil_div(length, period) : 1; };
        // The layer's own offset goes here, since Godot repeats it around this node's origin.
        const Vec2 offset = layer.offset + Vec2{(1 - scroll.parallax.x) * middle.x, (1 - scroll.parallax.y) * middle.y};
        moved_.insert(layer.id);
        return tree_.add(parent, layer.name, "Parallax2D",
                         Lines()
                             .set_unless("scroll_scale", scroll.parallax, {1, 1})
                             .set_unless("scroll_offset", offset)
                             .set_unless("repeat_size", to_vec2(scroll.period))
                             .set_unless("autoscroll", scroll.speed)
                             .set("repeat_times", std::min(64, std::max(copies(scroll.period.x, screen.width),
                                                                        copies(scroll.period.y, screen.height)))));
    }

    Lines material_of(const Layer& layer) {
        const int mode = layer.blend == BlendMode::add ? 1 : layer.blend == BlendMode::multiply ? 3 : 0;
        if (mode == 0 && layer.blend != BlendMode::normal)
            losses_->add(Severity::warning, "Godot blends only by adding and multiplying", layer.name);
        if (mode == 0) return {};
        return Lines().set("material",
                           tree_.resources().internal("CanvasItemMaterial", Lines().set("blend_mode", mode)));
    }

    /// These give the node's type.
    std::string_view describe_cells(const Layer& layer, Vec2 offset, Lines& lines) {
        const Grid& grid = map_->grid;
        const Cells& cells = cells_.at(layer.id);
        if (cells.overlaps && grid.kind == GridKind::square && grid.order != PaintOrder::right_down)
            losses_->add(Severity::warning, "Godot draws tiles that overlap from the top left", layer.name);
        const bool sorts = map_->sorted_pass == layer.pass || cells.overlaps || grid.kind != GridKind::square;
        lines.set_flag("y_sort_enabled", sorts).set_unless("position", offset + grid.center({}) - first_centre(grid));
        if (!cells.data.empty()) lines.set("tile_map_data", cells.data);
        lines.set("tile_set", sources_[cells.is_private].reference);
        if (sorts) lines.set("y_sort_origin", grid.cell.height / 2);
        return "TileMapLayer";
    }

    std::string_view describe(const Layer& layer, Vec2 offset, Lines& lines) {
        if (layer.cells()) return describe_cells(layer, offset, lines);
        if (const auto* fill = std::get_if<ColorLayer>(&layer.content)) {
            const RectF area = to_rectf(*layer.clip);
            lines.set_unless("offset_left", area.x)
                .set_unless("offset_top", area.y)
                .set_unless("offset_right", area.right())
                .set_unless("offset_bottom", area.bottom())
                .set("mouse_filter", 2)
                .set("color", literal(fill->color));
            return "ColorRect";
        }
        const bool sorts = map_->sorted_pass == layer.pass || (layer.objects() && layer.objects()->sorted_by_y);
        lines.set_flag("y_sort_enabled", sorts).set_unless("position", offset);
        const auto* image = std::get_if<ImageLayer>(&layer.content);
        if (!image || !image->sheet) return "Node2D";
        lines.set("texture", tree_.resources().external("Texture2D", sheets_->path_of(image->sheet)))
            .set_flag("centered", false, true);
        return "Sprite2D";
    }

    void add_layer(const Layer& layer) {
        const NodePath parent = holder_of(layer);
        const Lines material = material_of(layer);
        Lines lines;
        lines.set_flag("visible", layer.visible, true)
            .set_unless("modulate", faded(layer.tint, layer.opacity), white)
            .append(material.text());
        const std::string_view type = describe(layer, moved_.contains(layer.id) ? Vec2{} : layer.offset, lines);
        if (layer.locked) lines.set_flag("metadata/_edit_lock_", true);
        add_metadata(lines, layer.properties);
        const NodePath own = groups_[layer.id] = tree_.add(parent, layer.name, type, lines);
        if (layer.objects())
            for (const Object& object : layer.objects()->objects) objects_.add(own, object, material);
    }

    const Map* map_;
    const std::set<std::uint32_t>* shared_;
    std::string name_;
    exporting::SheetFiles* sheets_;
    Losses* losses_;
    NodeTree tree_;
    ObjectWriter objects_;
    std::array<TileSource, 2> sources_;  ///< The shared one, and the private one.
    std::map<LayerId, Cells> cells_;
    CellStore<std::uint32_t> decided_;
    std::map<LayerId, NodePath> groups_;
    std::set<LayerId> moved_;  ///< By a Parallax2D.
    NodePath sorted_;
};

}  // namespace

exporting::Dialect dialect() {
    return {.name = "Godot", .is_engine = true, .origin = [](Grid grid, int rows) {
                grid.origin = {};
                return -grid.canvas({0, 0, 1, rows}).origin();
            }};
}

exporting::Lowered lower_for_godot(Map map, exporting::Lowering& lowering) {
    if (map.grid.kind == GridKind::oblique) {
        lowering.losses().add(Severity::warning,
                              "Godot has no oblique grid, so tiles lose their properties, collision and terrain sets");
        map.grid = {.cell = map.grid.cell, .origin = map.canvas.origin()};
        map.cells = map.grid.cells_near(map.canvas);
    }
    return lowering.lower(map);
}

std::string scene_text(const exporting::Lowered& lowered, const std::string& name, TileSets& tile_sets,
                       exporting::SheetFiles& sheets, Losses& losses) {
    for (const TilesetSlot& slot : lowered.map.tilesets)
        if (!slot.tileset->properties.empty())
            losses.add(Severity::note, "the properties of tilesets are left out", slot.tileset->name);
    return SceneWriter(lowered, name, sheets, losses).write(tile_sets);
}

}  // namespace tw::godot
