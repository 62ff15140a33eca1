// Taking a map in. survey_reading.cpp turns the result into ground.
#include "survey.hpp"

#include <tilewright/core/limits.hpp>
#include <tilewright/world/piles.hpp>

namespace tw::nav {

namespace {

constexpr int bucket_cells = 8;
constexpr int most_buckets_per_feature = 64;

std::optional<Cell> shift_between(const Grid& from, const Grid& to) {
    const Cell shift = to.cell_at(from.center({}));
    const auto lines_up = [&](Cell cell) { return to.box(cell + shift) == from.box(cell); };
    if (from.kind == to.kind && lines_up({0, 0}) && lines_up({1, 0}) && lines_up({0, 1})) return shift;
    return std::nullopt;
}

/// A tile's flips, acting on points of its picture. `size` becomes that of the flipped picture.
Affine flip_transform(Tile tile, bool is_hexagonal, Vec2& size) {
    Affine flips;
    if (!is_hexagonal && (tile.bits & Tile::transpose)) {
        flips = {{0, 1}, {1, 0}, {}};
        size = {size.y, size.x};
    }
    if (tile.bits & Tile::flip_x) flips = Affine{{-1, 0}, {0, 1}, {size.x, 0}} * flips;
    if (tile.bits & Tile::flip_y) flips = Affine{{1, 0}, {0, -1}, {0, size.y}} * flips;
    if (!is_hexagonal) return flips;
    const double turn = (tile.bits & Tile::transpose ? 60 : 0) + (tile.bits & Tile::turn_120 ? 120 : 0);
    return Pose{.position = size * 0.5, .pivot = size * 0.5, .rotation = turn}.transform() * flips;
}

TileArt art_of(const Map& map, Tile tile) {
    const std::optional<TileRef> found = map.find_tile(tile);
    return (found ? found->tileset->art(found->number) : std::nullopt).value_or(TileArt{map.grid.cell});
}

Vec2 to_vector(Size size) { return to_vec2({size.width, size.height}); }

/// From a tile's picture to the box of the cell that it stands in.
Affine cell_transform(const Map& map, const Grid& grid, Tile tile) {
    const TileArt art = art_of(map, tile);
    const Vec2 box = to_vector(grid.cell);
    Vec2 size = to_vector(art.size);
    const Affine flips = flip_transform(tile, grid.kind == GridKind::hexagonal, size);
    const Tileset::Fit fit = map.find_tile(tile)->tileset->fit;
    if (fit == Tileset::Fit::natural || art.size.empty())
        return Affine{.shift = Vec2{0, box.y - size.y} + to_vec2(art.offset)} * flips;
    Vec2 scale{box.x / size.x, box.y / size.y};
    if (fit == Tileset::Fit::keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    return Pose{.position = box * 0.5, .pivot = size * 0.5 - to_vec2(art.offset), .scale = scale}.transform() * flips;
}

std::vector<Outline> collision_of(const Map& map, Tile tile, const Affine& transform) {
    std::vector<Outline> outlines;
    for (const Shape& shape : map.details_of(tile)->collision)
        if (auto outline = Outline::of(shape, transform)) outlines.push_back(std::move(*outline));
    return outlines;
}

void clear_blocking(Meaning& meaning) {
    meaning.decides &= ~side::all;
    meaning.refuses &= ~side::all;
    meaning.no_entry = meaning.no_exit = 0;
    meaning.platform = false;
}

CellMeaning cell_meaning(const Map& map, const SurveyedLayer& layer, Tile tile, const Meaning& meaning) {
    CellMeaning entry{meaning, {}, meaning.platform};
    const Grid& grid = layer.grid;
    if (meaning.shaped) {
        entry.shapes = collision_of(map, tile, cell_transform(map, grid, tile));
        entry.meaning.platform = false;
        const auto fills_cell = [&](const Outline& shape) {
            return grid.kind == GridKind::square && shape.is_box() && shape.bounds() == RectF::at({}, grid.cell);
        };
        if (layer.shift && entry.shapes.size() == 1 && fills_cell(entry.shapes.front())) {
            entry.shapes.clear();
            entry.meaning.platform = meaning.platform;
            if (!meaning.platform) entry.meaning.no_entry = side::all;
        }
    } else if (!layer.shift && (meaning.blocks_all() || meaning.platform)) {
        std::vector<Vec2> corners = grid.outline({});
        for (Vec2& corner : corners) corner -= to_vec2(grid.box({}).origin());
        entry.shapes.emplace_back(std::move(corners), true);
        clear_blocking(entry.meaning);
    }
    return entry;
}

int overhang_of(const Outline& shape, Size cell) {
    const Rect box = enclosing(shape.bounds());
    return std::clamp(std::max({-box.x, -box.y, box.right() - cell.width, box.bottom() - cell.height}), 0,
                      limits::tile_side);
}

bool is_whole_cells(const Grid& grid, const Outline& outline) {
    return grid.kind == GridKind::square && outline.is_box() &&
           to_rectf(grid.canvas(grid.cells_near(enclosing(outline.bounds())))) == outline.bounds();
}

}  // namespace

Grid placed_grid(const Map& map, const Layer& layer) {
    Grid grid = layer.cells()->grid;
    grid.origin += rounded(appearance_of(map, layer).offset);
    return grid;
}

Survey::Survey(const Map& map, PassageOptions options, const Layout& layout)
    : options_(std::move(options)),
      layout_(layout),
      blocked_unless_decided_(map.movement.rule == PassageRule::topmost_decides && options_.defaults) {
    Judge judge(map, options_);
    judge.check_rules();
    for (std::size_t i = map.layers.size(); i-- > 0;) {
        const Layer& layer = map.layers[i];
        const std::optional<LayerFacts> facts = judge.facts_of(layer);
        if (!facts) continue;
        if (const CellLayer* cells = layer.cells())
            cells->piles ? add_placed(judge, map, *facts, unpiled(*cells)) : add_cells(judge, map, *facts);
        if (const auto* placed = std::get_if<PlacedLayer>(&layer.content)) add_placed(judge, map, *facts, *placed);
        if (!layer.objects()) continue;
        std::vector<SurveyedObject>& known = objects_[layer.id];
        const Vec2 offset = appearance_of(map, layer).offset;
        for (const Object& object : layer.objects()->objects)
            known.push_back(add_object(judge, map, *facts, object, object.shape.bounds().moved(offset)));
    }
    list_shaped_layers();
    findings_ = judge.idle_rules();
}

void Survey::add_cells(Judge& judge, const Map& map, const LayerFacts& facts) {
    const CellLayer& source = *facts.layer->cells();
    SurveyedLayer layer{.id = facts.layer->id, .grid = placed_grid(map, *facts.layer), .bounds = source.bounds};
    layer.shift = shift_between(layout_.grid(), layer.grid);
    if (source.endless) layer.bounds = CellRect{}.grown(limits::cell_coordinate);
    layer.meanings.push_back({judge.meaning_of(facts, {})});

    const CellRect wanted = layer.shift ? layout_.bounds().moved(*layer.shift)
                                        : layer.grid.cells_near(layout_.grid().canvas(layout_.bounds()));
    for (const CellRect chunk : source.tiles.chunks())
        if (chunk.overlaps(wanted)) resolve(judge, map, facts, layer, chunk);
    for (const CellRect chunk : source.values.chunks())
        if (chunk.overlaps(wanted) && !source.tiles.chunk_at(chunk.origin())) resolve(judge, map, facts, layer, chunk);
    layers_.push_back(std::move(layer));
}

void Survey::resolve(Judge& judge, const Map& map, const LayerFacts& facts, SurveyedLayer& layer, CellRect area) {
    const auto look_up = [&](std::uint64_t key, Subject subject) {
        const auto [found, is_new] = layer.known.try_emplace(key, 0);
        if (!is_new) return found->second;
        CellMeaning entry = cell_meaning(map, layer, subject.tile, judge.meaning_of(facts, subject));
        if (entry.shapes.empty() && entry.meaning == layer.meanings.front().meaning) return 0U;
        for (const Outline& shape : entry.shapes)
            layer.overhang = std::max(layer.overhang.value_or(0), overhang_of(shape, layer.grid.cell));
        layer.meanings.push_back(std::move(entry));
        return found->second = static_cast<std::uint32_t>(layer.meanings.size() - 1);
    };

    // Nearby cells hold few different things, so a small cache spares nearly every look-up.
    std::array<std::pair<std::uint64_t, std::uint32_t>, 64> recent{};
    const CellLayer& source = *facts.layer->cells();
    std::vector<Tile> tiles(area.width);
    std::vector<std::uint32_t> row(area.width);
    for (int y = area.y; y < area.bottom(); ++y) {
        source.tiles.read_row({area.x, y}, tiles);
        source.values.read_row({area.x, y}, row);
        for (std::size_t x = 0; x < row.size(); ++x) {
            const std::uint64_t key = std::uint64_t{row[x]} << 32 | tiles[x].bits;
            auto& slot = recent[(tiles[x].bits + row[x] * 17) % recent.size()];
            if (slot.first != key) slot = {key, key == 0 ? 0 : look_up(key, {tiles[x], row[x]})};
            row[x] = slot.second;
        }
        layer.cells.write_row({area.x, y}, row);
    }
}

void Survey::add_placed(Judge& judge, const Map& map, const LayerFacts& facts, const PlacedLayer& placed) {
    // Nearly all are decoration, and are judged only once for each kind of tile.
    std::set<std::uint32_t> idle;
    for (const PlacedTile& tile : placed.tiles)
        if (!idle.contains(tile.tile.id()) && !add_thing(judge, map, facts, &tile, nullptr))
            idle.insert(tile.tile.id());
}

SurveyedObject Survey::add_object(Judge& judge, const Map& map, const LayerFacts& facts, const Object& object,
                                  RectF box) {
    if (options_.room && object.room && object.room != options_.room) return {box};
    add_thing(judge, map, facts, object.picture ? &*object.picture : nullptr, &object);
    return {box, latest_features_};
}

bool Survey::add_thing(Judge& judge, const Map& map, const LayerFacts& facts, const PlacedTile* picture,
                       const Object* object) {
    latest_features_.clear();
    Meaning meaning = judge.meaning_of(facts, {picture ? picture->tile : Tile{}, 0, object});
    if (meaning == Meaning{}) return false;
    const Affine offset{.shift = appearance_of(map, *facts.layer).offset};
    Blocker source{facts.layer->id};
    if (object) source.object = object - facts.layer->objects()->objects.data();
    Shape area = object ? object->shape : Shape{};
    Affine placing = offset;
    if (picture) {
        const Vec2 unflipped = to_vector(art_of(map, picture->tile).size);
        Vec2 size = unflipped;
        const Affine posed = offset * (object ? object->in_map(*picture) : *picture).pose.transform() *
                             flip_transform(picture->tile, false, size);
        if (!object) {
            area.size = unflipped;
            placing = posed;
        }
        if (meaning.shaped) {
            const Meaning solid{.no_entry = meaning.platform ? std::uint8_t{0} : side::all,
                                .platform = meaning.platform};
            for (Outline& outline : collision_of(map, picture->tile, posed))
                add_feature(std::move(outline), solid, source);
            clear_blocking(meaning);
        }
    }
    if (std::optional<Outline> outline = Outline::of(area, placing)) {
        add_feature(std::move(*outline), meaning, source);
        return true;
    }
    // A point stands for the cell that it lies in.
    const Cell cell = layout_.grid().cell_at(placing(area.position));
    if (layout_.bounds().contains(cell)) add_feature({layout_.grid().outline(cell), true}, meaning, source);
    return true;
}

void Survey::add_feature(Outline outline, Meaning meaning, const Blocker& source) {
    Feature feature{.outline = std::move(outline), .meaning = meaning, .source = source};
    if ((meaning.blocks_all() || meaning.platform) && !is_whole_cells(layout_.grid(), feature.outline)) {
        feature.platform = meaning.platform;
        feature.blocks = !meaning.platform;
        clear_blocking(feature.meaning);
    }
    const auto index = free_features_.empty() ? static_cast<std::uint32_t>(features_.size()) : free_features_.back();
    latest_features_.push_back(index);
    const CellRect range = buckets_of(feature.outline.bounds());
    feature_bounds_ = feature_bounds_.united(feature.outline.bounds().grown(1));
    if (free_features_.empty()) {
        features_.push_back(std::move(feature));
    } else {
        features_[index] = std::move(feature);
        free_features_.pop_back();
    }
    if (range.size().area() > most_buckets_per_feature) {
        large_features_.push_back(index);
        return;
    }
    for_each_cell(range, [&](Cell bucket) {
        if (bucket_numbers_.at(bucket) == 0) {
            bucket_numbers_.set(bucket, static_cast<std::uint32_t>(buckets_.size()));
            buckets_.emplace_back();
        }
        buckets_[bucket_numbers_.at(bucket)].push_back(index);
    });
}

Feature Survey::take_feature(std::uint32_t index) {
    if (std::erase(large_features_, index) == 0)
        for_each_cell(buckets_of(features_[index].outline.bounds()),
                      [&](Cell bucket) { std::erase(buckets_[bucket_numbers_.at(bucket)], index); });
    free_features_.push_back(index);
    return std::move(features_[index]);
}

CellRect Survey::buckets_of(RectF area) const {
    const Vec2 size = to_vector(layout_.grid().cell) * bucket_cells;
    return CellRect::from_edges(floor_to_int(area.x / size.x), floor_to_int(area.y / size.y),
                                floor_to_int(area.right() / size.x) + 1, floor_to_int(area.bottom() / size.y) + 1);
}

void Survey::list_shaped_layers() {
    shaped_layers_.clear();
    for (std::size_t i = 0; i < layers_.size(); ++i)
        if (layers_[i].overhang) shaped_layers_.push_back(i);
}

RectF Survey::shape_bounds() const {
    RectF bounds = feature_bounds_;
    for (const std::size_t index : shaped_layers_) {
        const SurveyedLayer& layer = layers_[index];
        bounds = bounds.united(to_rectf(layer.grid.canvas(layer.cells.extent()).grown(*layer.overhang)));
    }
    return bounds;
}

CellRect Survey::update(const Map& map, CellRect area) {
    Judge judge(map, options_);
    const Grid& grid = layout_.grid();
    CellRect affected = area;
    for (SurveyedLayer& layer : layers_) {
        const Layer* source = map.layer(layer.id);
        const CellRect own = (layer.shift ? area.moved(*layer.shift) : layer.grid.cells_near(grid.canvas(area)))
                                 .intersected(layer.bounds);
        if (own.empty() || !source || !source->cells()) continue;
        if (const auto facts = judge.facts_of(*source)) resolve(judge, map, *facts, layer, own);
        if (layer.overhang || !layer.shift)
            affected =
                affected.united(grid.cells_near(layer.grid.canvas(own).grown(layer.overhang.value_or(0))).grown(1));
    }
    list_shaped_layers();
    return affected;
}

}  // namespace tw::nav
