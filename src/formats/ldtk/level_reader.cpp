#include "level_reader.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "entity_reader.hpp"

namespace tw::ldtk {

LayerId LevelReader::add(Layer layer) {
    if (std::ssize(map_->layers) >= limits::layers)
        refuse("too-large", {}, fmt::format("the project's levels have more than {} layers together", limits::layers));
    layer.rooms = {room_};
    layer.clip = layer.clip.value_or(room().area);
    return map_->add_layer(std::move(layer)).id;
}

LayerId LevelReader::add_child(LayerId parent, CellLayer cells, LayerRole role) {
    const Layer& above = *map_->layer(parent);
    // Parallax passes down from a parent, but the point that it is measured from does not.
    return add({.name = above.name,
                .content = std::move(cells),
                .role = role,
                .parent = parent,
                .scroll = {.anchor = above.scroll.anchor, .origin = above.scroll.origin}});
}

ShownLevel LevelReader::read(Json level, std::size_t room, std::span<const StoredLayer> layers) {
    room_ = room;
    map_->rooms[room].properties.append_range(fields_of(level));
    read_background(level);
    ShownLevel shown{level};
    for (const StoredLayer& layer : layers | std::views::reverse) shown.layers.push_back(read_layer(layer));
    tie_rules(shown, layers | std::views::transform(&StoredLayer::instance) | std::ranges::to<std::vector>());
    return shown;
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

ShownLayer LevelReader::read_layer(const StoredLayer& stored) {
    const LayerInstance& instance = stored.instance;
    Layer layer{.name = instance.name,
                .visible = instance.json["visible"].boolean_or(true),
                .opacity = instance.opacity,
                .offset = to_vec2(instance.offset)};
    if (instance.definition->parallax != Vec2{}) {
        // The layer is in its own place when the camera looks at the middle of the level.
        const Rect area = room().area;
        layer.scroll = {Vec2{1, 1} - instance.definition->parallax,
                        {0.5, 0.5},
                        {-area.x - area.width / 2.0, -area.y - area.height / 2.0}};
    }

    ShownLayer shown{.instance = instance, .corner = room().cells.origin()};
    switch (instance.type) {
        case LayerType::entities: layer.content = read_entities(instance.json); break;
        case LayerType::auto_layer: layer.content = read_auto_tiles(stored); break;
        case LayerType::tiles: layer.content = read_grid_tiles(stored, shown); break;
        case LayerType::int_grid: layer.content = read_values(instance); break;
    }
    if (layer.objects()) layer.role = LayerRole::objects;
    shown.id = add(std::move(layer));
    if (instance.type == LayerType::auto_layer) shown.auto_tiles = shown.id;
    if (instance.type == LayerType::int_grid) {
        shown.values = map_->layer(shown.id)->cells()->values;
        if (instance.tileset || !stored.tiles.empty()) shown.auto_tiles = add_child(shown.id, read_auto_tiles(stored));
        // Chequered stand-ins alone would not even show where the walls are.
        const Art::Atlas* atlas = art_->atlas(instance.tileset.value_or(-1));
        if (shown.auto_tiles == 0 || (atlas && atlas->tileset->sheets.front()->is_stand_in()))
            shown.colors = add_value_colors(shown.id);
    }
    return shown;
}

ObjectLayer LevelReader::read_entities(Json instance) {
    ObjectLayer layer{.outlined = true};
    for (const Json entity : instance["entityInstances"])
        layer.objects.push_back(read_entity(entity, *definitions_, *art_, *map_, room_));
    return layer;
}

void LevelReader::tie_rules(ShownLevel& level, std::span<const LayerInstance> top_first) {
    const auto layers = level.layers.rbegin();
    std::map<LayerId, AutoLayers> fed_by;
    for (std::size_t index = 0; index < top_first.size(); ++index) {
        ShownLayer& layer = layers[static_cast<std::ptrdiff_t>(index)];
        layer.wiring = wiring_of(top_first, index, level.json, *definitions_, *art_);
        if (!layer.wiring) continue;
        const auto id_of = [&](std::size_t other) { return layers[static_cast<std::ptrdiff_t>(other)].id; };
        const AutoLayer::Layers tied{layer.auto_tiles, id_of(layer.wiring->source),
                                     layer.wiring->cover.transform(id_of).value_or(0)};
        layer.rules = std::make_shared<AutoLayer>(layer.wiring->tiler, *style_of(layer.instance), tied, *map_);
        // As LDtk does on opening. An empty list is believed.
        if (!layer.instance.json["autoLayerTiles"] && !layer.wiring->tiler.list->fault) layer.rules->run_all(*map_);
        map_->layer(layer.auto_tiles)->cells()->rules = auto_tile_rules(layer.rules);
        for (const LayerId feeder : {tied.source, tied.cover}) fed_by[feeder].push_back(layer.rules);
    }
    for (const ShownLayer& layer : level.layers) {
        CellLayer* cells = map_->layer(layer.id)->cells();
        if (layer.instance.type == LayerType::int_grid) cells->rules = int_grid_rules(layer.colors, fed_by[layer.id]);
        if (layer.instance.type == LayerType::tiles)
            cells->rules = tile_rules(style_of(layer.instance), *cells, fed_by[layer.id]);
    }
}

}  // namespace tw::ldtk
