// The map's layers and passes as one list of plain layers and groups.
#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "lower_content.hpp"

namespace tw::exporting {

namespace {

bool is_group(const Layer& layer) { return std::holds_alternative<GroupLayer>(layer.content); }

/// Derived tiles that only a game's camera sees, such as those beyond a room's edge.
bool is_camera_filler(const Layer& layer) {
    return layer.needs_camera && layer.cells() && layer.cells()->authored == Authored::nothing;
}

/// Where the topmost tile decides passage, derived ones such as shadows have no say. Elsewhere all layers are alike,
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

/// Layers are drawn in their order and in no other, so each pass of a layer becomes a layer.
class LayerLowering {
public:
    LayerLowering(const Map& map, const Dialect& dialect, Losses& losses)
        : map_(&map),
          dialect_(&dialect),
          losses_(&losses),
          target_(lower_grid(map, dialect, losses)),
          content_(map, target_, dialect, losses),
          out_{.name = map.name,
               .grid = target_.grid,
               .cells = target_.cells,
               .screen = map.screen,
               .background = map.background,
               .sorted_pass = dialect.is_engine ? map.sorted_pass : std::nullopt,
               .movement = map.movement,
               .properties = map.properties} {}

    Map run() {
        // Tiled shows its background colour in the editor, but leaves it out of pictures.
        if (map_->background.a != 0 && (dialect_->is_engine || !map_->background_needs_camera))
            lower({.name = "background",
                   .content = ColorLayer{map_->background},
                   .locked = true,
                   .pass = std::numeric_limits<int>::min()});
        for (const Layer& layer : map_->layers)
            if (!is_camera_filler(layer)) lower(layer);
        for (auto& [pass, layers] : by_pass_) add_pass(dialect_->is_engine ? pass : 0, layers);
        add_rooms();
        number_objects();
        out_.tilesets = tilesets_for_passage(*map_);
        if (TilesetSlot extra = content_.extra_tiles(); extra.tileset->count() > 0)
            out_.tilesets.push_back(std::move(extra));
        return std::move(out_);
    }

private:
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
        if (own.scroll.ramp) losses_->add(Severity::warning, "a change of speed is left out", own.name);
        if (dialect_->is_engine && layer.rooms.empty() && !layer.clip) own.needs_camera = false;
        if (own.needs_camera && own.visible)
            losses_->add(Severity::note, "what belongs to the game's screen is hidden", own.name);
        own.visible = own.visible && !own.needs_camera;
        // Parallax is now measured from the middle of the view.
        const Vec2 lean = own.scroll.anchor - Vec2{0.5, 0.5};
        own.scroll.origin += Vec2{lean.x * map_->screen.width, lean.y * map_->screen.height} - to_vec2(target_.moved);

        const auto lower_content = [&]<class Content>(const Content& content) -> LayerParts {
            if constexpr (std::is_same_v<Content, GroupLayer>) {
                own.id = layer.id;
                own.content = content;
                groups_.emplace(layer.id, own);
                return {{own}};
            } else {
                return content_.lower(own, content);
            }
        };
        put(std::visit(lower_content, layer.content), layer.pass);
    }

    void put(LayerParts parts, int own_pass) {
        std::set<int> later_passes;
        for (auto& [layer, later] : parts) {
            if (!dialect_->is_engine && map_->sorted_pass == own_pass + later && layer.cells() &&
                !layer.cells()->tiles.extent().empty())
                losses_->add(Severity::warning, dialect_->name + " does not sort tiles among objects by their rows",
                             layer.name);
            if (later > 0) {
                later_passes.insert(later);
                layer.name += later_passes.size() == 1 ? " above" : fmt::format(" above {}", later_passes.size());
            }
            by_pass_[own_pass + later].push_back(std::move(layer));
        }
    }

    /// A group is opened anew wherever its members do not follow each other.
    void add_pass(int pass, std::vector<Layer>& layers) {
        std::vector<std::pair<LayerId, LayerId>> open;  // each group's old id and its new one
        const auto add = [&](Layer layer) {
            const LayerId old_id = std::exchange(layer.id, 0);
            layer.pass = pass;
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
            const Shape shape{.position = to_vec2(room.area.origin() + target_.moved),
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
    const Dialect* dialect_;
    Losses* losses_;
    LoweredGrid target_;
    ContentLowering content_;
    Map out_;
    std::map<int, std::vector<Layer>> by_pass_;
    std::map<LayerId, Layer> groups_;
};

}  // namespace

Map lower_layers(const Map& map, const Dialect& dialect, Losses& losses) {
    return LayerLowering(map, dialect, losses).run();
}

}  // namespace tw::exporting
