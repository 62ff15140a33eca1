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

ShownLevel LevelReader::read(Json level, std::size_t room) {
    room_ = room;
    map_->rooms[room].properties.append_range(fields_of(level));
    read_background(level);
    std::vector<Json> top_first;
    for (const Json instance : level["layerInstances"]) top_first.push_back(instance);
    ShownLevel shown{level};
    for (const Json instance : top_first | std::views::reverse)
        shown.layers.push_back(read_layer({instance, *definitions_, map_->rooms[room].area.size()}));
    tie_rules(shown);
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

ShownLayer LevelReader::read_layer(const LayerInstance& instance) {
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

    ShownLayer shown{instance};
    if (instance.type == LayerType::entities) {
        layer.content = read_entities(instance.json);
        layer.role = LayerRole::objects;
        shown.ids = {add(std::move(layer))};
    } else if (instance.type == LayerType::auto_layer) {
        layer.content = read_auto_tiles(instance);
        shown.auto_tiles = add(std::move(layer));
    } else if (instance.type == LayerType::tiles) {
        std::vector<CellLayer> stack = read_grid_tiles(instance);
        layer.content = std::move(stack.front());
        shown.ids = {add(std::move(layer))};
        for (CellLayer& higher : stack | std::views::drop(1)) {
            shown.ids.push_back(add_child(shown.ids.front(), std::move(higher)));
            map_->layers.back().name += fmt::format(" {}", shown.ids.size());
        }
    } else {
        layer.content = read_values(instance);
        shown.ids = {add(std::move(layer))};
        if (instance.tileset || !instance.json["autoLayerTiles"].empty())
            shown.auto_tiles = add_child(shown.ids.front(), read_auto_tiles(instance));
        // Chequered stand-ins alone would not even show where the walls are.
        const Art::Atlas* atlas = art_->atlas(instance.tileset.value_or(-1));
        if (shown.auto_tiles == 0 || (atlas && atlas->tileset->sheets.front()->is_stand_in()))
            shown.colors = add_value_colors(shown.ids.front());
    }
    return shown;
}

ObjectLayer LevelReader::read_entities(Json instance) {
    ObjectLayer layer{.outlined = true};
    for (const Json entity : instance["entityInstances"])
        layer.objects.emplace_back(read_entity(entity, *definitions_, *art_, *map_, room_)).id = ++entities_read_;
    return layer;
}

std::shared_ptr<AutoLayer> LevelReader::auto_layer_of(const ShownLevel& level, const ShownLayer& layer) {
    const LayerInstance& instance = layer.instance;
    const LayerDefinition& definition = *instance.definition;
    const std::optional<TileStyle> style = style_of(instance);
    if (layer.auto_tiles == 0 || !definition.rules || !style) return nullptr;
    const auto defined_by = [&](Json uid, LayerType type) -> const ShownLayer* {
        const LayerDefinition* wanted = &definitions_->layer(uid);
        const auto found =
            std::ranges::find(level.layers, wanted, [](const ShownLayer& other) { return other.instance.definition; });
        return uid && found != level.layers.end() && found->instance.type == type ? &*found : nullptr;
    };
    const ShownLayer* source = instance.type == LayerType::int_grid
                                   ? &layer
                                   : defined_by(definition.json["autoSourceLayerDefUid"], LayerType::int_grid);
    if (!source) return nullptr;
    const ShownLayer* cover = defined_by(definition.json["autoTilesKilledByOtherLayerUid"], LayerType::tiles);

    Tiler tiler{.list = definition.rules,
                .groups = definition.rules->group_states(instance.json, level.json),
                .dialect = dialect_of(definitions_->version),
                .seed = static_cast<std::uint32_t>(instance.json["seed"].integer_or(0)),
                .grid = instance.grid,
                .size = instance.size,
                .source_size = source->instance.size,
                .tile_pivot = definition.tile_pivot,
                .sheet_columns = std::max(style->atlas.tileset->cutting.columns, 1),
                .is_opaque = [atlas = style->atlas](int id) { return atlas.is_opaque(id); }};
    auto rules = std::make_shared<AutoLayer>(
        std::move(tiler), *style,
        AutoLayer::Layers{layer.auto_tiles, source->ids.front(), cover ? cover->ids : std::vector<LayerId>()}, *map_);
    // As LDtk does on opening. An empty list is believed.
    if (!instance.json["autoLayerTiles"] && !definition.rules->fault) rules->run_all(*map_);
    return rules;
}

void LevelReader::tie_rules(ShownLevel& level) {
    std::map<LayerId, AutoLayers> fed_by;
    for (ShownLayer& layer : level.layers | std::views::reverse) {
        layer.rules = auto_layer_of(level, layer);
        if (!layer.rules) continue;
        map_->layer(layer.auto_tiles)->cells()->rules = auto_tile_rules(layer.rules);
        fed_by[layer.rules->layers().source].push_back(layer.rules);
        for (const LayerId cover : layer.rules->layers().covers) fed_by[cover].push_back(layer.rules);
    }
    for (const ShownLayer& layer : level.layers)
        for (const LayerId id : layer.ids)
            if (CellLayer* cells = map_->layer(id)->cells())
                cells->rules = cells->authored == Authored::values ? int_grid_rules(layer.colors, fed_by[id])
                                                                   : tile_rules(style_of(layer.instance), fed_by[id]);
}

}  // namespace tw::ldtk
