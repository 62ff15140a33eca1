#include "things.hpp"

#include <algorithm>
#include <cmath>

#include <tilewright/world/moving.hpp>

namespace tw::editor {

namespace {

double distance_to_side(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const Vec2 away = point - from;
    const double length = along.x * along.x + along.y * along.y;
    const Vec2 gap =
        away - along * (length > 0 ? std::clamp((away.x * along.x + away.y * along.y) / length, 0.0, 1.0) : 0);
    return std::hypot(gap.x, gap.y);
}

bool is_hit(std::span<const Vec2> outline, bool is_closed, Vec2 point, double reach) {
    bool is_inside = false;
    for (std::size_t i = is_closed || outline.size() == 1 ? 0 : 1; i < outline.size(); ++i) {
        const Vec2 from = outline[(i + outline.size() - 1) % outline.size()];
        const Vec2 to = outline[i];
        if (distance_to_side(point, from, to) <= reach) return true;
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y))
            is_inside = !is_inside;
    }
    return is_inside && is_closed;
}

/// Unlike `overlaps`, it also counts a box with no area.
bool touch(RectF a, RectF b) { return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom(); }

Size size_of(const Tileset& tileset, std::uint32_t number) {
    const auto composed = tileset.composed.find(number);
    return composed == tileset.composed.end() ? tileset.tile_size : composed->second.size;
}

}  // namespace

Things::Things(const Document& document, const std::function<bool(const Layer&)>& is_wanted) : document_(&document) {
    const auto& bound = document.binding().layers;
    for (const Layer& layer : document.map().layers) {
        const auto found = bound.find(layer.id);
        if (found == bound.end() || found->second.items.empty() || !is_wanted(layer)) continue;
        starts_[layer.id] = things_.size();
        const Vec2 offset = appearance_of(document.map(), layer).offset;
        const std::vector<Address>& items = found->second.items;
        for (std::size_t i = 0; i < items.size(); ++i) {
            Thing& thing = things_.emplace_back(&items[i], &layer, nullptr, nullptr, offset);
            if (layer.objects())
                thing.object = &layer.objects()->objects[i];
            else
                thing.tile = &std::get<PlacedLayer>(layer.content).tiles[i];
            thing.box = bounds_of(outline(thing));
        }
    }
}

std::vector<Vec2> Things::corners(const PlacedTile& placed) const {
    const std::optional<TileRef> tile = document_->map().find_tile(placed.tile);
    const Size size = tile ? size_of(*tile->tileset, tile->number) : Size{};
    std::vector<Vec2> found = Shape{.size = to_vec2({size.width, size.height})}.outline();
    std::ranges::transform(found, found.begin(), placed.pose.transform());
    return found;
}

std::vector<Vec2> Things::outline(const Thing& thing) const {
    std::vector<Vec2> found;
    const Object* object = thing.object;
    if (!object)
        found = corners(*thing.tile);
    else if (object->shape.kind == ShapeKind::point && (object->picture || !object->figure.empty()))
        found = corners(object->in_map(object->picture ? *object->picture : object->figure.back()));
    else
        found = object->shape.outline();
    if (found.empty()) found.push_back(object->shape.position);
    for (Vec2& corner : found) corner += thing.offset;
    return found;
}

std::optional<Cutout> Things::cutout(const PlacedTile& placed, Vec2 offset) const {
    const std::vector<TilesetSlot>& slots = document_->map().tilesets;
    const auto after = std::ranges::upper_bound(slots, placed.tile.id(), {}, &TilesetSlot::first_id);
    if (placed.tile.empty() || after == slots.begin()) return std::nullopt;
    const auto& [first_id, tileset] = *std::prev(after);
    const Size size = size_of(*tileset, placed.tile.id() - first_id);
    Affine flips;
    if (placed.tile.bits & Tile::flip_x) flips = {{-1, 0}, flips.y_axis, {1.0 * size.width, 0}};
    if (placed.tile.bits & Tile::flip_y) flips = {flips.x_axis, {0, -1}, {flips.shift.x, 1.0 * size.height}};
    return Cutout{tileset, placed.tile.id() - first_id, Affine{.shift = offset} * placed.pose.transform() * flips,
                  placed.tint};
}

std::vector<Cutout> Things::cutouts(const Thing& thing) const {
    std::vector<Cutout> found;
    const PlacedTile* single = !thing.object ? thing.tile : thing.object->picture ? &*thing.object->picture : nullptr;
    for (const PlacedTile& placed : single ? std::span(single, 1) : std::span(thing.object->figure))
        if (auto part = cutout(thing.object ? thing.object->in_map(placed) : placed, thing.offset))
            found.push_back(std::move(*part));
    return found;
}

const Thing* Things::at(Vec2 point, double reach) const {
    const Thing* best = nullptr;
    const auto area = [](const Thing* thing) { return thing->box.width * thing->box.height; };
    const auto rank = [&](const Thing* thing) {
        return std::pair(!thing->box.empty() && !thing->box.contains(point), area(thing));
    };
    for (const Thing* thing : touching(RectF{point.x, point.y, 0, 0}.grown(reach))) {
        const bool is_closed = !thing->object || thing->object->shape.kind != ShapeKind::polyline;
        if ((!best || rank(thing) <= rank(best)) && is_hit(outline(*thing), is_closed, point, reach)) best = thing;
    }
    return best;
}

std::vector<const Thing*> Things::touching(RectF area) const {
    std::vector<const Thing*> found;
    for (const Thing& thing : things_)
        if (touch(thing.box, area) && !thing.address->is_root()) found.push_back(&thing);
    return found;
}

const Thing* Things::find(const Address& address) const {
    const std::optional<Address> object = address.enclosing(Part::object);
    const auto place = object ? document_->find_item(*object) : std::nullopt;
    const auto start = place ? starts_.find(place->first) : starts_.end();
    return start == starts_.end() ? nullptr : &things_[start->second + place->second];
}

const Thing* Things::find(const Kind& kind, const std::string& key, const Address& near) const {
    if (by_key_.empty())
        for (const Thing& thing : things_)
            if (!thing.address->is_root()) by_key_.emplace(thing.address->steps.back().key, &thing);
    for (auto [entry, end] = by_key_.equal_range(key); entry != end; ++entry)
        if (const Address& found = *entry->second->address; found.steps.back().kind == &kind && found.file == near.file)
            return entry->second;
    return nullptr;
}

const std::vector<const Thing*>& Things::targets(const Thing& thing) const {
    const auto [entry, is_new] = targets_.try_emplace(&thing);
    if (!is_new) return entry->second;
    const Draft& records = document_->records();
    for (const FieldSpec& field : records.schema(*thing.address).fields_of(records, *thing.address)) {
        if (!field.target) continue;
        const Value& value = value_or_inherited(records.at(*thing.address), field);
        for (const Value& key : value.get<List>() ? std::span(*value.get<List>()) : std::span(&value, 1))
            if (const Thing* target = find(*field.target, spelled(key), *thing.address))
                entry->second.push_back(target);
    }
    return entry->second;
}

}  // namespace tw::editor
