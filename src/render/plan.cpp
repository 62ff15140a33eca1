#include "plan.hpp"

#include <algorithm>
#include <numeric>

#include <tilewright/world/properties.hpp>

namespace tw {

namespace {

bool is_among(const std::vector<std::string>& names, std::string_view name) {
    return std::ranges::any_of(names, [&](const std::string& other) { return same_name(name, other); });
}

bool goes_by(const Map& map, const Layer& layer, const std::vector<std::string>& names) {
    // A parent comes before its children, which also ends the walk if parents form a ring.
    const Layer* parent = map.layer(layer.parent);
    return is_among(names, layer.name) || (parent && parent < &layer && goes_by(map, *parent, names));
}

std::vector<int> passes_of_tiles(const Map& map) {
    std::array<bool, 256> used{true};
    for (const TilesetSlot& slot : map.tilesets)
        for (const Traits& traits : slot.tileset->traits) used[traits.pass] = true;
    std::vector<int> passes;
    for (int pass = 0; pass < std::ssize(used); ++pass)
        if (used[pass]) passes.push_back(pass);
    return passes;
}

/// Widens the overhang for one picture, however it is flipped or turned. False if it always keeps to its cell.
bool widen(Overhang& overhang, Size size, Point offset, Tileset::Fit fit, Size cell, bool turns) {
    if (size.empty()) return false;
    int slack = 0;
    if (fit != Tileset::Fit::natural) {
        const double scale = std::max(1.0 * cell.width / size.width, 1.0 * cell.height / size.height);
        slack = -floor_to_int(-scale * std::max(std::abs(offset.x), std::abs(offset.y)));
        offset = {};
        size = cell;
    }
    const int side = std::max(size.width, size.height);
    Rect reach = Rect{offset.x, offset.y + cell.height - side, side, side}.grown(slack).united(Rect::at({}, cell));
    if (turns) reach = reach.grown(side / 2 + 1);
    overhang.left = std::max(overhang.left, -reach.x);
    overhang.top = std::max(overhang.top, -reach.y);
    overhang.right = std::max(overhang.right, reach.right() - cell.width);
    overhang.bottom = std::max(overhang.bottom, reach.bottom() - cell.height);
    return reach != Rect::at({}, cell);
}

Overhang overhang_on(const Map& map, const Grid& grid) {
    Overhang overhang;
    const bool turns = grid.kind == GridKind::hexagonal;
    for (const auto& [first_id, tileset] : map.tilesets) {
        bool reaches = tileset->cutting.columns > 0 &&
                       widen(overhang, tileset->tile_size, tileset->offset, tileset->fit, grid.cell, turns);
        for (const auto& [number, art] : tileset->composed)
            reaches =
                widen(overhang, art.size, art.offset + tileset->offset, tileset->fit, grid.cell, turns) || reaches;
        if (!reaches) continue;
        if (overhang.id_count == 0) overhang.first_id = first_id;
        overhang.id_count = first_id + tileset->count() - overhang.first_id;
    }
    return overhang;
}

Item placed_item(const Map& map, const PlacedTile& placed, Vec2 nudge) {
    Item item{placed.tile, placed.tint, placed.pose.transform()};
    item.transform.shift += nudge;
    item.bounds = enclosing(item.transform.bounds(RectF::at({}, placed_size(map, placed.tile))));
    return item;
}

Item object_item(const Object& object, Vec2 nudge) {
    Item item{
        .transform = Pose{.position = object.shape.position + nudge, .rotation = object.shape.rotation}.transform(),
        .object = &object};
    item.bounds = enclosing(object.shape.bounds().moved(nudge).grown(object.caption ? 0 : 8));
    return item;
}

/// Back to front.
std::vector<const Object*> shown_objects(const ObjectLayer& layer, const SceneOptions& options) {
    std::vector<const Object*> shown;
    for (const Object& object : layer.objects)
        if (object.visible && !is_among(options.hide_objects, object.name) &&
            (options.show_objects.empty() || is_among(options.show_objects, object.name)))
            shown.push_back(&object);
    const auto anchor_y = [](const Object* object) { return object->anchor().y; };
    if (layer.sorted_by_y) std::ranges::stable_sort(shown, {}, anchor_y);
    return shown;
}

int lattice_step(const Grid& grid) {
    const int whole = std::gcd(std::gcd(grid.cell.width, grid.cell.height), std::gcd(grid.skew.x, grid.skew.y));
    if (grid.kind == GridKind::square || grid.kind == GridKind::oblique) return whole;
    if (whole % 2 != 0) return 1;
    return grid.is_staggered() ? std::gcd(whole / 2, grid.stagger_step()) : whole / 2;
}

}  // namespace

bool sorts_by_y(const Map& map, const Layer& layer, const SceneOptions& options) {
    return property(map, layer, "sort_by_y", false) ||
           (!options.sorted_layers.empty() && goes_by(map, layer, options.sorted_layers));
}

void ItemList::add(const Item& item) {
    if (items.size() % block_size == 0) block_bounds.emplace_back();
    items.push_back(item);
    block_bounds.back() = block_bounds.back().united(item.bounds);
    bounds = bounds.united(item.bounds);
}

Size placed_size(const Map& map, Tile tile) {
    const std::optional<TileRef> found = map.find_tile(tile);
    if (!found || !found->tileset->has(found->number)) return map.grid.cell;
    const Tileset& tileset = *found->tileset;
    Size size;
    const auto include = [&](std::uint32_t number) {
        const auto composed = tileset.composed.find(number);
        const Size own = composed == tileset.composed.end() ? tileset.tile_size : composed->second.size;
        size = {std::max(size.width, own.width), std::max(size.height, own.height)};
    };
    include(found->number);
    if (const TileDetails* details = tileset.details_of(found->number);
        details && tileset.fill == Tileset::Fit::natural)
        for (const Animation::Frame& frame : details->animation.frames) include(frame.tile);
    return tile.bits & Tile::transpose ? Size{size.height, size.width} : size;
}

Vec2 shown_size(const ImageLayer& image) {
    const Size size = image.source ? image.source->size() : image.sheet->size();
    return {size.width * std::abs(image.scale.x), size.height * std::abs(image.scale.y)};
}

Point Step::shift(const View& view) const {
    const Scroll& scroll = appearance.scroll;
    Vec2 moved = scroll.travel(view.time);
    if (view.is_camera) moved += scroll.parallax_shift(view.area);
    if (scroll.period.x > 0) moved.x = std::fmod(moved.x, scroll.period.x);
    if (scroll.period.y > 0) moved.y = std::fmod(moved.y, scroll.period.y);
    // Factors such as 0.1 are not exact in binary, and must not fall just short of a whole pixel.
    constexpr Vec2 slack{1e-6, 1e-6};
    return rounded(appearance.offset) + floored(moved + slack);
}

Rect Step::clip(const View& view) const { return layer->clip ? layer->clip->intersected(view.area) : view.area; }

Scene::Plan::Plan(const Map& map, SceneOptions options) : map_(&map), options_(std::move(options)) {
    make_steps();
    full_size_ = make_level(1);
}

void Scene::Plan::refresh_objects() {
    steps_.clear();
    overhangs_.clear();
    shrunk_levels_.clear();
    make_steps();
    // A caption is known by its object's address, which may now be another's.
    std::erase_if(full_size_->pictures, [&](const auto& picture) {
        return std::ranges::none_of(steps_, [&](const Step& step) { return step.layer == picture.first; });
    });
    fit_to_steps(*full_size_);
}

void Scene::Plan::mark_sorted_steps() {
    std::optional<std::size_t> last;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        const Layer& layer = *steps_[i].layer;
        if (last && steps_[*last].pass != steps_[i].pass) last.reset();
        const bool joins = last && *last + 1 == i && layer.objects() && layer.objects()->sorted_by_y;
        if (steps_[i].pass != layer.pass || (!joins && !sorts_by_y(*map_, layer, options_))) continue;
        for (std::size_t between = last.value_or(i); between <= i; ++between) steps_[between].sorted = true;
        last = i;
    }
}

void Scene::Plan::make_steps() {
    const Map& map = *map_;
    const std::vector<int> tile_passes = passes_of_tiles(map);
    for (const Layer& layer : map.layers)
        if (shows(layer)) add_steps(layer, tile_passes);
    std::ranges::stable_sort(steps_, {}, &Step::pass);
    mark_sorted_steps();

    common_divisor_ = lattice_step(map.grid);
    std::map<std::tuple<int, int, GridKind>, Overhang> known;
    for (const Step& step : steps_) {
        const Point period = step.appearance.scroll.period;
        common_divisor_ = std::gcd(common_divisor_, std::gcd(period.x, period.y));
        const CellLayer* cells = step.layer->cells();
        if (!cells) {
            overhangs_.emplace_back();
            continue;
        }
        const Grid& grid = cells->grid;
        common_divisor_ = std::gcd(common_divisor_, lattice_step(grid));
        const auto [entry, is_new] = known.try_emplace({grid.cell.width, grid.cell.height, grid.kind});
        if (is_new) entry->second = overhang_on(map, grid);
        overhangs_.push_back(entry->second);
    }
}

bool Scene::Plan::shows(const Layer& layer) const {
    if (options_.room && !belongs_to(layer, *options_.room)) return false;
    if (layer.role == LayerRole::tiles && !options_.tiles) return false;
    if (layer.role == LayerRole::objects && !options_.objects) return false;
    if (layer.role == LayerRole::backdrop && !options_.backdrops) return false;
    if (goes_by(*map_, layer, options_.hide_layers)) return false;
    return options_.show_layers.empty() || goes_by(*map_, layer, options_.show_layers);
}

void Scene::Plan::add_steps(const Layer& layer, const std::vector<int>& tile_passes) {
    const Appearance appearance = appearance_of(*map_, layer);
    if ((!appearance.visible && !options_.hidden_layers) || appearance.tint.a == 0) return;
    std::map<int, ItemList> passes;
    // Cells are moved by whole pixels, but placed things keep the fraction.
    const Vec2 nudge = appearance.offset - to_vec2(rounded(appearance.offset));

    if (layer.cells() && !layer.cells()->piles) {
        for (const int pass : tile_passes) passes[pass];
    } else if (const auto* placed = std::get_if<PlacedLayer>(&layer.content)) {
        for (const PlacedTile& tile : placed->tiles)
            if (!tile.tile.empty()) passes[map_->traits_of(tile.tile).pass].add(placed_item(*map_, tile, nudge));
    } else if (const ObjectLayer* objects = layer.objects()) {
        for (const Object* object : shown_objects(*objects, options_)) {
            if (object->picture && !object->picture->tile.empty())
                passes[object->pass].add(placed_item(*map_, object->in_map(*object->picture), nudge));
            else if (object->caption || objects->outlined)
                passes[object->pass].add(object_item(*object, nudge));
            else
                for (const PlacedTile& part : object->figure)
                    passes[object->pass].add(placed_item(*map_, object->in_map(part), nudge));
        }
    } else if (const auto* image = std::get_if<ImageLayer>(&layer.content);
               image ? image->sheet != nullptr : layer.cells() || std::holds_alternative<ColorLayer>(layer.content)) {
        passes[0];
    }
    for (auto& [pass, items] : passes) steps_.push_back({&layer, appearance, layer.pass + pass, std::move(items)});
}

Color Scene::Plan::background(const View& view) const {
    return options_.backdrops && (view.is_camera || !map_->background_needs_camera) ? map_->background : Color{};
}

int Scene::Plan::shrink_up_to(int most) const {
    int shrink = std::clamp(most, 1, std::max(common_divisor_, 1));
    while (common_divisor_ % shrink != 0) --shrink;
    return shrink;
}

std::unique_ptr<Level> Scene::Plan::make_level(int shrink) const {
    auto level = std::make_unique<Level>();
    level->shrink = shrink;
    fit_to_steps(*level);
    return level;
}

void Scene::Plan::fit_to_steps(Level& level) const {
    level.cache_of_step.clear();
    level.pictures_in_order.clear();
    for (const Step& step : steps_) {
        const CellLayer* cells = step.layer->cells();
        const TileLook look{step.appearance.tint, cells && !cells->piles ? cells->grid.cell : Size{},
                            cells ? cells->grid.kind : GridKind::square, level.shrink, options_.smoothing};
        const auto same = std::ranges::find(level.caches, look, &TileCache::look);
        level.cache_of_step.push_back(same != level.caches.end() ? &*same
                                                                 : &level.caches.emplace_back(*map_, look, log_));

        if (std::holds_alternative<ImageLayer>(step.layer->content))
            level.pictures_in_order.push_back(&level.pictures[step.layer]);
        for (const Item& item : step.items.items)
            if (item.object && item.object->caption) level.pictures_in_order.push_back(&level.pictures[item.object]);
    }
}

Level& Scene::Plan::level(int shrink) const {
    if (shrink == 1) return *full_size_;
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<Level>& level = shrunk_levels_[shrink];
    if (!level) level = make_level(shrink);
    return *level;
}

}  // namespace tw
