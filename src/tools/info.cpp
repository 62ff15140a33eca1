#include <tilewright/tools/info.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

namespace tw {

namespace {

const char* kind_name(const Layer& layer) {
    return std::array{"cells", "placed tiles", "objects", "image", "color", "group"}[layer.content.index()];
}

std::string size_text(Size size) { return fmt::format("{}x{}", size.width, size.height); }

std::string grid_text(const Grid& grid) {
    std::string text(grid_kind_names[std::to_underlying(grid.kind)]);
    if (grid.is_staggered())
        text += fmt::format(", {} {} shifted", grid.shifted == Parity::odd ? "odd" : "even",
                            grid.stagger == Stagger::rows ? "rows" : "columns");
    return text;
}

template <class T>
std::size_t count_stored(const CellStore<T>& store) {
    std::size_t count = 0;
    for (const CellRect chunk : store.chunks())
        count += std::ranges::count_if(*store.chunk_at(chunk.origin()), [](T value) { return value != T{}; });
    return count;
}

struct LayerTotal {
    std::string name;
    std::string kind;
    std::optional<std::size_t> count;
    bool visible = true;
};

LayerTotal total_of(const Layer& layer) {
    LayerTotal total{layer.name, kind_name(layer), {}, layer.visible};
    if (const CellLayer* cells = layer.cells())
        total.count = cells->authored == Authored::values || cells->piles ? count_stored(cells->values)
                                                                          : count_stored(cells->tiles);
    if (const ObjectLayer* objects = layer.objects()) total.count = objects->objects.size();
    if (const auto* placed = std::get_if<PlacedLayer>(&layer.content)) total.count = placed->tiles.size();
    return total;
}

/// The layers of the same name in different rooms count as one.
List layer_facts(const Map& map) {
    std::vector<LayerTotal> totals;
    for (const Layer& layer : map.layers) {
        const LayerTotal own = total_of(layer);
        const auto same =
            layer.rooms.empty() ? totals.end() : std::ranges::find_if(totals, [&](const LayerTotal& other) {
                return other.name == own.name && other.kind == own.kind;
            });
        if (same == totals.end())
            totals.push_back(own);
        else if (own.count)
            *same->count += *own.count;
    }
    List layers;
    for (const LayerTotal& total : totals) {
        Properties facts{{"name", total.name}, {"kind", total.kind}};
        if (total.count) set(facts, "count", *total.count);
        if (!total.visible) set(facts, "visible", false);
        layers.emplace_back(std::move(facts));
    }
    return layers;
}

Properties map_facts(const Map& map) {
    Properties facts{{"width", map.cells.width},
                     {"height", map.cells.height},
                     {"grid", grid_text(map.grid)},
                     {"cell_size", size_text(map.grid.cell)},
                     {"picture_size", size_text(map.canvas.size())},
                     {"layers", layer_facts(map)}};
    List tilesets;
    for (const auto& [first_id, tileset] : map.tilesets)
        tilesets.emplace_back(Properties{{"name", tileset->name}, {"first_id", first_id}, {"tiles", tileset->count()}});
    set(facts, "tilesets", std::move(tilesets));
    List rooms;
    for (const Room& room : map.rooms)
        rooms.emplace_back(Properties{{"name", room.name},
                                      {"x", room.area.x},
                                      {"y", room.area.y},
                                      {"width", room.area.width},
                                      {"height", room.area.height}});
    if (!rooms.empty()) set(facts, "rooms", std::move(rooms));
    if (!map.properties.empty()) set(facts, "properties", map.properties);
    return facts;
}

std::string passage_text(const Traits& traits) {
    if (traits.see_through) return "decided by the layers below";
    if (traits.blocked == 0) return "open";
    if (traits.blocked == side::all) return "blocked";
    constexpr std::array sides{"down", "left", "right", "up"};
    std::vector<std::string> blocked;
    for (std::size_t i = 0; i < sides.size(); ++i)
        if (traits.blocked >> i & 1) blocked.emplace_back(sides[i]);
    return "blocked " + listed(blocked);
}

List trait_words(const Traits& traits) {
    List words;
    for (const auto& [present, word] : {std::pair(traits.pass > 0, "drawn above characters"),
                                        {traits.platform, "one-way platform"},
                                        {traits.ladder, "ladder"},
                                        {traits.bush, "bush"},
                                        {traits.counter, "counter"},
                                        {traits.damage, "damage floor"},
                                        {traits.blocks_boat, "no boats"},
                                        {traits.blocks_ship, "no ships"},
                                        {traits.blocks_landing, "no landing"}})
        if (present) words.emplace_back(word);
    return words;
}

}  // namespace

Properties summarize(const Document& document) {
    Properties facts{{"file", document.file().display()}, {"kind", document.kind()}};
    if (document.has_map())
        for (Property& fact : map_facts(document.map())) facts.push_back(std::move(fact));
    for (Property& fact : document.facts()) set(facts, fact.name, std::move(fact.value));
    return facts;
}

Properties summarize(const Project& project) {
    List maps;
    for (const Project::Entry& entry : project.maps)
        maps.emplace_back(Properties{{"file", entry.file.path_from(project.root)}, {"title", entry.title}});
    return {{"file", project.root.display()}, {"kind", "project"}, {"maps", std::move(maps)}};
}

Result<Properties> summarize_tile(const Document& document, int id) {
    const auto number = static_cast<std::uint32_t>(id);
    if (document.has_map()) {
        if (const std::optional<TileRef> found = document.map().find_tile({number}); found && id >= 0)
            if (Result<Properties> facts = summarize_tile(*found->tileset, found->number)) return facts;
        return fail("unknown-tile", {document.file().display()}, fmt::format("the map has no tile {}", id));
    }
    List tiles;
    for (const TilesetSlot& slot : document.map().tilesets)
        if (Result<Properties> facts = summarize_tile(*slot.tileset, number)) tiles.emplace_back(std::move(*facts));
    if (tiles.empty())
        return fail("unknown-tile", {document.file().display()}, fmt::format("no tileset here has a tile {}", id));
    return Properties{{"tiles", std::move(tiles)}};
}

Result<Properties> summarize_tile(const Tileset& tileset, std::uint32_t number) {
    const std::optional<TileArt> art = tileset.art(number);
    if (!art && number >= tileset.traits.size())
        return fail("unknown-tile", {}, fmt::format("tileset \"{}\" has no tile {}", tileset.name, number));
    const Traits traits = tileset.traits_of(number);
    Properties facts{{"tileset", tileset.name}, {"tile", number}};
    if (art && !art->pieces.empty()) set(facts, "sheet", tileset.sheets[art->pieces.front().sheet]->name());
    facts.insert(facts.end(),
                 {{"passage", passage_text(traits)}, {"traits", trait_words(traits)}, {"surface", traits.surface}});
    if (traits.flags != 0) set(facts, "flags", traits.flags);
    if (const TileDetails* details = tileset.details_of(number)) {
        if (!details->type.empty()) set(facts, "type", details->type);
        if (!details->animation.frames.empty()) set(facts, "frames", details->animation.frames.size());
        if (!details->properties.empty()) set(facts, "properties", details->properties);
    }
    return facts;
}

}  // namespace tw
