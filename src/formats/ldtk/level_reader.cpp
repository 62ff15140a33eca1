#include "level_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/trait_words.hpp>

#include "../budget.hpp"

namespace tw::ldtk {

namespace {

/// Keeps a layer of colours in step with its values.
class ValueColorRules final : public CellRules {
public:
    ValueColorRules(LayerId colors, std::map<std::uint32_t, Tile> swatches)
        : colors_(colors), swatches_(std::move(swatches)) {}

    Tile swatch(std::uint32_t value) const {
        const auto found = swatches_.find(value);
        return found == swatches_.end() ? Tile{} : found->second;
    }

    void derive(MapWriter& writer, LayerId layer, std::span<const Cell> changed) const override {
        if (!writer.map().layer(colors_)) return;
        const CellLayer& cells = *writer.map().layer(layer)->cells();
        for (const Cell cell : changed) writer.set_tile(colors_, cell, swatch(cells.values.at(cell)));
    }

private:
    LayerId colors_;
    std::map<std::uint32_t, Tile> swatches_;
};

/// Parallax passes down from a parent, but the point that it is measured from does not.
Layer child_of(const Layer& parent, LayerId id) {
    return {
        .name = parent.name, .parent = id, .scroll = {.anchor = parent.scroll.anchor, .origin = parent.scroll.origin}};
}

/// Early versions write an array, later ones four members.
Rect source_of(Json tile) {
    const Json old = tile["srcRect"];
    const auto part = [&](std::size_t index, std::string_view name, int most) {
        return (old ? old.at(index) : tile[name]).integer(0, most);
    };
    return {part(0, "x", most_pixels), part(1, "y", most_pixels), part(2, "w", limits::tile_side),
            part(3, "h", limits::tile_side)};
}

}  // namespace

Place LevelReader::place_of(Json value, std::optional<Cell> cell) const {
    const Place place = value.place();
    return {.file = place.file, .line = place.line, .room = room().name, .cell = cell};
}

LayerId LevelReader::add(Layer layer) {
    if (std::ssize(map_->layers) >= limits::layers)
        refuse("too-large", {}, fmt::format("the project's levels have more than {} layers together", limits::layers));
    layer.rooms = {room_};
    layer.clip = layer.clip.value_or(room().area);
    return map_->add_layer(std::move(layer)).id;
}

void LevelReader::read(Json level, std::size_t room) {
    room_ = room;
    for (Property& field : fields_of(level)) map_->rooms[room].properties.push_back(std::move(field));
    note_references(level);
    read_background(level);
    std::vector<Json> top_first;
    for (const Json instance : level["layerInstances"]) top_first.push_back(instance);
    std::for_each(top_first.rbegin(), top_first.rend(),
                  [&](Json instance) { read_layer({instance, *definitions_, map_->rooms[room].area.size()}); });
}

void LevelReader::read_background(Json level) {
    if (const Color color = color_of(either(level["__bgColor"], level["bgColor"]), definitions_->level_color);
        color.a != 0)
        add({.name = "Background color", .content = ColorLayer{color}, .role = LayerRole::backdrop});
    const Json fit = level["__bgPos"];
    if (!level["bgRelPath"] || !fit) return;

    const auto crop_part = [&](std::size_t index) {
        return std::clamp<double>(fit["cropRect"].at(index).number(), 0, most_pixels);
    };
    const RectF crop{crop_part(0), crop_part(1), crop_part(2), crop_part(3)};
    const Vec2 scale = pair_of(fit["scale"], {1, 1});
    const Rect source = enclosing(crop);
    if (source.empty() || std::min(scale.x, scale.y) <= 0) return;
    if (std::max(source.width * scale.x, source.height * scale.y) > most_pixels) fit["scale"].refuse_as_not("smaller");
    const SheetPtr sheet = art_->sheet(level["bgRelPath"], {source.right(), source.bottom()}, room().name);

    const Vec2 corner = to_vec2(room().area.origin()) + pair_of(fit["topLeftPx"]);
    Layer layer{
        .name = "Background image", .content = ImageLayer{sheet, source, scale, false}, .role = LayerRole::backdrop};
    // A crop may start inside a pixel of the picture.
    layer.offset = corner - Vec2{(crop.x - source.x) * scale.x, (crop.y - source.y) * scale.y};
    if (level["bgPos"].string_or() == "Repeat") {
        const Vec2 spare =
            to_vec2({room().area.width - sheet->size().width, room().area.height - sheet->size().height});
        const auto pivot = [&](std::string_view name) { return std::clamp(level[name].number_or(0), 0.0, 1.0); };
        layer.content = ImageLayer{sheet};
        layer.offset =
            to_vec2(room().area.origin() + floored({spare.x * pivot("bgPivotX"), spare.y * pivot("bgPivotY")}));
        layer.scroll.period = {sheet->size().width, sheet->size().height};
    }
    add(std::move(layer));
}

void LevelReader::read_layer(const LayerInstance& instance) {
    const LayerDefinition& definition = *instance.definition;
    const std::string& name = instance.name;
    Layer layer{.name = name,
                .visible = instance.json["visible"].boolean_or(true),
                .opacity = instance.opacity,
                .offset = to_vec2(instance.offset)};
    if (definition.parallax != Vec2{}) {
        // The layer is in its own place when the camera looks at the middle of the level.
        const Rect area = room().area;
        layer.scroll = {
            Vec2{1, 1} - definition.parallax, {0.5, 0.5}, {-area.x - area.width / 2.0, -area.y - area.height / 2.0}};
    }

    const Json auto_tiles = instance.json["autoLayerTiles"];
    if (instance.type == LayerType::entities) {
        layer.content = read_entities(instance.json);
        layer.role = LayerRole::objects;
    } else if (instance.type == LayerType::int_grid) {
        layer.content = read_values(instance);
    } else {
        layer.content =
            read_tiles(instance, instance.type == LayerType::tiles ? instance.json["gridTiles"] : auto_tiles);
    }
    if (instance.type != LayerType::int_grid) {
        add(std::move(layer));
        return;
    }
    const LayerId id = add(layer);

    if (!instance.tileset && auto_tiles.empty()) {
        add_value_colors(layer, id);
        return;
    }
    if (auto_tiles.empty() && definition.has_rules && !layer.cells()->values.extent().empty())
        faults_.push_back({Severity::warning, "stale-auto-layer", place_of(instance.json),
                           fmt::format("layer {} has values and rules but no stored tiles", name),
                           "Games show only the tiles that LDtk stored. Open the project in LDtk and save it."});
    Layer tiles = child_of(layer, id);
    tiles.content = read_tiles(instance, auto_tiles);
    add(std::move(tiles));
    // Chequered stand-ins alone would not even show where the walls are.
    const Art::Atlas* atlas = art_->atlas(instance.tileset.value_or(-1));
    if (atlas && atlas->tileset->sheets.front()->is_stand_in()) add_value_colors(layer, id);
}

CellLayer LevelReader::read_values(const LayerInstance& instance) {
    const LayerDefinition& definition = *instance.definition;
    const int side = instance.grid;
    const Size size = instance.size;
    const Cell corner = room().cells.origin();
    cells_read_ += chunked_area(CellRect::at(corner, size));
    // Each level has its own copy of the legend.
    for (const ValueKind& kind : definition.legend)
        cells_read_ += static_cast<std::int64_t>((sizeof kind + kind.name.size()) / sizeof(Tile));
    const auto reach = [&](int start, int length) { return (std::abs(std::int64_t{start}) + length) * side; };
    if (cells_read_ > limits::map_cells ||
        std::max(reach(corner.x, size.width), reach(corner.y, size.height)) > limits::pixel_coordinate / 2)
        refuse("too-large", place_of(instance.json), "the layer has more cells, or lies farther out, than can be held");
    // Every layer of a room counts its cells from the room's own, whatever its grid.
    CellLayer cells{.grid = {.cell = {side, side}, .origin = room().area.origin() - Point{corner.x, corner.y} * side},
                    .bounds = CellRect::at(corner, size),
                    .authored = Authored::values,
                    .legend = definition.legend};

    if (const Json csv = instance.json["intGridCsv"]) {
        // LDtk takes a negative or null value for an empty cell.
        std::vector<std::uint32_t> values =
            csv.unsigned_array([](Json item) { return static_cast<std::uint32_t>(std::max(item.integer_or(0), 0)); });
        if (std::ssize(values) != size.area())
            faults_.push_back({Severity::warning, "bad-layer-size", place_of(csv),
                               fmt::format("layer {} is {}x{} cells but holds {}", instance.name, size.width,
                                           size.height, counted(values.size(), "value")),
                               "Missing cells count as empty, and extra ones are ignored."});
        const auto rows = static_cast<int>(
            std::min<std::int64_t>(size.height, ceil_div<std::int64_t>(std::ssize(values), std::max(size.width, 1))));
        values.resize(static_cast<std::size_t>(rows) * size.width);
        cells.values.write(CellRect::at(corner, {size.width, rows}), values);
    } else {
        for (const Json entry : instance.json["intGrid"])
            if (const int index = entry["coordId"].integer(); index >= 0 && index < size.area())
                cells.values.set(corner + Cell{index % size.width, index / size.width},
                                 entry["v"].integer(-1, 1 << 30) + 1);
    }

    std::set<std::uint32_t> seen;
    for (const ValueKind& kind : cells.legend) seen.insert(kind.value);
    std::uint32_t last = 0;
    cells.values.for_each([&](Cell cell, std::uint32_t value) {
        if (std::exchange(last, value) != value && seen.insert(value).second)
            faults_.push_back({Severity::warning, "unknown-value", place_of(instance.json, cell - corner),
                               fmt::format("layer {} does not define the value {}", instance.name, value)});
    });
    return cells;
}

void LevelReader::add_value_colors(const Layer& layer, LayerId id) {
    const CellLayer& values = *layer.cells();
    std::map<std::uint32_t, Tile> swatches;
    for (const ValueKind& kind : values.legend) swatches[kind.value] = art_->swatch(kind.color, values.grid.cell.width);
    const auto rules = std::make_shared<ValueColorRules>(map_->next_layer_id, std::move(swatches));
    map_->layer(id)->cells()->rules = rules;

    CellLayer colors{.grid = values.grid, .bounds = values.bounds, .authored = Authored::nothing};
    values.values.for_each([&](Cell cell, std::uint32_t value) { colors.tiles.set(cell, rules->swatch(value)); });
    // They are an aid in LDtk's editor and no part of its exports, so they count as tiles only if there is no art.
    Layer shown = child_of(layer, id);
    shown.role = definitions_->has_tilesets ? LayerRole::objects : LayerRole::tiles;
    shown.content = std::move(colors);
    add(std::move(shown));
}

PlacedLayer LevelReader::read_tiles(const LayerInstance& instance, Json tiles) {
    PlacedLayer placed;
    if (tiles.empty()) return placed;
    const Art::Atlas* atlas = art_->atlas(instance.tileset.value_or(-1));
    if (!atlas) {
        errors_.push_back(
            {Severity::error, "unknown-tileset", place_of(instance.json),
             fmt::format("layer {} has tiles, but the project does not define its tileset", instance.name),
             "Choose a tileset for the layer in LDtk."});
        return placed;
    }
    const Vec2 origin = to_vec2(room().area.origin());
    // The stored place leaves the pivot out. A flip mirrors the tile within its cell.
    const int spare = instance.grid - atlas->tileset->tile_size.width;
    const auto shift = [&](double pivot, bool flipped) { return std::floor((flipped ? 1 - pivot : pivot) * spare); };
    const Vec2 pivot = instance.definition->tile_pivot;
    placed.tiles.reserve(tiles.size());
    for (const Json entry : tiles) {
        const double alpha = entry["a"].number_or(1);
        const int flips = entry["f"].integer_or(0);
        Tile tile = art_->tile_at(*atlas, floored(pair_of(entry["src"])));
        tile.bits |= ((flips & 1) != 0 ? Tile::flip_x : 0) | ((flips & 2) != 0 ? Tile::flip_y : 0);
        placed.tiles.push_back(
            {tile,
             {origin + pair_of(entry["px"]) + Vec2{shift(pivot.x, (flips & 1) != 0), shift(pivot.y, (flips & 2) != 0)}},
             alpha < 1 ? faded(white, std::max(alpha, 0.0)) : white});
    }
    return placed;
}

ObjectLayer LevelReader::read_entities(Json instance) {
    ObjectLayer layer{.outlined = true};
    for (const Json entity : instance["entityInstances"]) layer.objects.push_back(read_entity(entity));
    return layer;
}

Object LevelReader::read_entity(Json entity) {
    const EntityDefinition& definition = definitions_->entity(entity["defUid"]);
    const auto length = [&](std::string_view name) {
        const Json pixels = either(entity[name], definition.json[name]);
        return pixels ? pixels.integer(0, most_pixels) : definitions_->grid_size;
    };
    const Vec2 size = to_vec2({length("width"), length("height")});
    const Vec2 stored_pivot =
        pair_of(entity["__pivot"], {definition.json["pivotX"].number_or(0), definition.json["pivotY"].number_or(0)});
    const Vec2 pivot{std::clamp(stored_pivot.x, 0.0, 1.0), std::clamp(stored_pivot.y, 0.0, 1.0)};
    const Vec2 corner = to_vec2(room().area.origin()) +
                        pair_of(entity["px"], to_vec2({pixels_or_zero(entity["x"]), pixels_or_zero(entity["y"])})) -
                        Vec2{size.x * pivot.x, size.y * pivot.y};
    const std::string type(either(entity["__identifier"], definition.json["identifier"]).string());
    Object object{.id = ++entities_read_,
                  .name = type,
                  .type = type,
                  .shape = {definition.is_ellipse ? ShapeKind::ellipse : ShapeKind::rectangle, corner, size},
                  .properties = fields_of(entity),
                  .room = room_,
                  .is_spawn = names_a_spawn(type)};
    if (const Json tile = entity["__tile"].is_missing() ? definition.json["tileRect"] : entity["__tile"])
        if (const Art::Atlas* atlas = art_->atlas(tile["tilesetUid"].integer_or(-1)))
            object.picture =
                art_->entity_picture(*atlas, source_of(tile), {corner.x, corner.y, size.x, size.y}, pivot, definition);
    if (const Json iid = entity["iid"]) {
        object.properties.push_back({"iid", iid.string()});
        if (!entity_ids_.emplace(iid.string()).second)
            faults_.push_back({Severity::error, "duplicate-id", place_of(entity),
                               fmt::format("a second entity has the iid {}", iid.string())});
    }
    note_references(entity);
    return object;
}

void LevelReader::note_references(Json owner) {
    for (const Json field : owner["fieldInstances"]) {
        if (!field["__type"].string_or().contains("EntityRef")) continue;
        const auto note = [&](Json value) {
            if (value.is_object())
                references_.push_back({std::string(value["entityIid"].string_or()), place_of(field),
                                       std::string(field["__identifier"].string_or())});
        };
        note(field["__value"]);
        if (field["__value"].is_array())
            for (const Json item : field["__value"]) note(item);
    }
}

Findings LevelReader::faults(bool all_levels_read) const {
    Findings found = faults_;
    for (const auto& [target, place, field] : references_)
        if (all_levels_read && !entity_ids_.contains(target))
            found.push_back({Severity::error, "dangling-reference", place,
                             fmt::format("the field {} refers to an entity that no level has", field)});
    return found;
}

}  // namespace tw::ldtk
