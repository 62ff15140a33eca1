#include <tilewright/tools/diff.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/parallel.hpp>
#include <tilewright/tools/dump.hpp>
#include <tilewright/world/cell_rules.hpp>
#include <tilewright/world/shapes.hpp>

#include "describe.hpp"

namespace tw {

namespace diffing {

namespace {

using Changes = std::vector<SettingChange>;

void compare_values(const std::string& path, const Value& before, const Value& after, Changes& changes);

std::string joined(const std::string& path, const std::string& name) { return path.empty() ? name : path + "/" + name; }

void compare_fields(const std::string& path, const Properties& before, const Properties& after, Changes& changes) {
    std::map<std::string_view, std::deque<const Value*>> later;
    for (const Property& field : after) later[field.name].push_back(&field.value);
    for (const Property& field : before) {
        auto& twins = later[field.name];
        compare_values(joined(path, field.name), field.value, twins.empty() ? Value() : *twins.front(), changes);
        if (!twins.empty()) twins.pop_front();
    }
    for (const Property& field : after)
        if (std::ranges::contains(later[field.name], &field.value))
            compare_values(joined(path, field.name), {}, field.value, changes);
}

/// The items keyed by that field, if each has a value of its own for it.
std::optional<Properties> keyed_by(const List& items, std::string_view field) {
    Properties keyed;
    std::set<std::string> seen;
    for (const Value& item : items) {
        const Value* key = item.get<Properties>() ? find(*item.get<Properties>(), field) : nullptr;
        if (!key) return std::nullopt;
        keyed.push_back({key->get<std::string>() ? *key->get<std::string>() : to_json(*key), item});
        if (!seen.insert(keyed.back().name).second) return std::nullopt;
    }
    return keyed;
}

void compare_lists(const std::string& path, const List& before, const List& after, Changes& changes) {
    const std::size_t known = changes.size();
    for (const std::string_view field : {"id", "name"}) {
        const auto old_items = keyed_by(before, field);
        const auto new_items = keyed_by(after, field);
        if (old_items && new_items) compare_fields(path, *old_items, *new_items, changes);
        // If the keys show no change, it is the order that differs.
        if (changes.size() > known) return;
    }
    // Leaving out the common tail keeps an insertion from showing as a change to all that follows it.
    std::size_t old_end = before.size();
    std::size_t new_end = after.size();
    const auto start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    for (; old_end > start && new_end > start && before[old_end - 1] == after[new_end - 1]; --new_end) --old_end;
    for (std::size_t i = start; i < std::max(old_end, new_end); ++i)
        compare_values(joined(path, std::to_string(i)), i < old_end ? before[i] : Value(),
                       i < new_end ? after[i] : Value(), changes);
}

bool is_short_and_flat(const List& list) {
    return list.size() <= 8 &&
           std::ranges::none_of(list, [](const Value& item) { return item.get<List>() || item.get<Properties>(); });
}

void compare_values(const std::string& path, const Value& before, const Value& after, Changes& changes) {
    if (before == after) return;
    const List* old_list = before.get<List>();
    const List* new_list = after.get<List>();
    if (before.get<Properties>() && after.get<Properties>())
        compare_fields(path, *before.get<Properties>(), *after.get<Properties>(), changes);
    else if (old_list && new_list && !(is_short_and_flat(*old_list) && is_short_and_flat(*new_list)))
        compare_lists(path, *old_list, *new_list, changes);
    else if (to_json(before) != to_json(after) || before.get<std::string>())  // NaN is unequal even to itself
        changes.push_back({path, before, after});
}

Properties all_settings(const Document& document) {
    const Map& map = document.map();
    const std::vector<std::string> keys = describe::layer_keys(map);
    Properties layers;
    for (std::size_t i = 0; i < keys.size(); ++i)
        if (describe::is_authored(map.layers[i])) layers.push_back({keys[i], describe::settings(map.layers[i])});
    Properties fields = describe::settings(document);
    fields.push_back({"layers", std::move(layers)});
    fields.push_back({"contents", document.contents()});
    return fields;
}

/// One version of a layer, which that version may lack.
struct Side {
    const Map* map = nullptr;
    const Layer* layer = nullptr;

    const CellLayer* cells() const { return layer && is_paintable(*layer) ? layer->cells() : nullptr; }
    std::string own_room() const { return layer && layer->rooms.size() == 1 ? map->rooms[layer->rooms[0]].name : ""; }
    bool spans_rooms() const { return cells() && !map->rooms.empty() && layer->rooms.size() != 1; }
    std::span<const Object> objects() const {
        return layer && layer->objects() ? layer->objects()->objects : std::span<const Object>();
    }
    std::span<const PlacedTile> placed_tiles() const {
        const auto* placed = layer ? std::get_if<PlacedLayer>(&layer->content) : nullptr;
        return placed ? placed->tiles : std::span<const PlacedTile>();
    }
};

/// The authored numbers in an area, moved to count from its top left.
CellStore<std::uint32_t> numbers_in(const CellLayer* layer, std::optional<CellRect> area) {
    CellStore<std::uint32_t> numbers;
    if (!layer) return numbers;
    if (!area && layer->authored == Authored::values) return layer->values;
    const auto copy = [&](CellRect part, Cell origin) {
        for (int y = part.y; y < part.bottom(); ++y)
            numbers.write_row(Cell{part.x, y} - origin, describe::authored_row(*layer, {part.x, y}, part.width));
    };
    if (!area) {
        for (const CellRect chunk : layer->tiles.chunks()) copy(chunk, {});
        return numbers;
    }
    copy(area->intersected(layer->authored == Authored::values ? layer->values.extent() : layer->tiles.extent()),
         area->origin());
    return numbers;
}

/// One room, or one whole layer, in both versions. An area is empty where its version lacks the room, and unset for
/// all of a layer as it is numbered.
struct Areas {
    std::string room;
    std::optional<CellRect> before = CellRect{};
    std::optional<CellRect> after = CellRect{};
};

std::optional<CellRect> whole_area(const CellLayer* layer) {
    return layer && !layer->endless && layer->bounds.origin() != Cell{} ? std::optional(layer->bounds) : std::nullopt;
}

/// Rooms that share a name are paired in their order.
std::vector<Areas> paired_rooms(const Map& before, const Map& after) {
    std::vector<Areas> pairs;
    std::multimap<std::string_view, std::size_t> waiting;
    for (const Room& room : after.rooms) {
        waiting.emplace(room.name, pairs.size());
        pairs.push_back({.room = room.name, .after = room.cells});
    }
    for (const Room& room : before.rooms) {
        if (const auto [twin, end] = waiting.equal_range(room.name); twin != end) {
            pairs[twin->second].before = room.cells;
            waiting.erase(twin);
        } else {
            pairs.push_back({.room = room.name, .before = room.cells});
        }
    }
    return pairs;
}

void compare_cells(const Side& before, const Side& after, Difference& result) {
    if (!before.cells() && !after.cells()) return;
    const Side& present = after.cells() ? after : before;
    const CellRules& old_rules = rules_of(*(before.cells() ? before : after).cells());
    const CellRules& new_rules = rules_of(*present.cells());
    std::vector<Areas> parts{{present.own_room(), whole_area(before.cells()), whole_area(after.cells())}};
    if (before.spans_rooms() || after.spans_rooms()) parts = paired_rooms(*before.map, *after.map);
    for (const Areas& areas : parts) {
        const auto old_numbers = numbers_in(before.cells(), areas.before);
        const auto new_numbers = numbers_in(after.cells(), areas.after);
        const LayerId id = after.cells() && areas.after != CellRect{} ? after.layer->id : 0;
        for (const Cell cell : old_numbers.differences(new_numbers))
            result.cells.push_back({present.layer->name, areas.room, cell, old_rules.spell(old_numbers.at(cell)),
                                    new_rules.spell(new_numbers.at(cell)), id,
                                    cell + areas.after.value_or(CellRect{}).origin()});
    }
}

struct Item {
    std::string room;
    std::string name;
    std::string identity;  ///< The same for two versions of one object.
    Value fields;
    RectF place;
    bool matched = false;
};

Item item_of(const Side& side, const Object& object) {
    const Map& map = *side.map;
    const std::string room = object.room ? map.rooms[*object.room].name : side.own_room();
    const std::string& title = object.name.empty() ? object.type : object.name;
    const std::string id = object.id == 0 ? "" : fmt::format("#{}", object.id);
    return {room, std::string(trim(fmt::format("{} {}", title, id))),
            fmt::format("{}\n{}", room, id.empty() ? title : id), describe::object(map, object),
            object.shape.bounds().moved(appearance_of(map, *side.layer).offset)};
}

Item item_of(const Side& side, const PlacedTile& tile) {
    const Map& map = *side.map;
    const auto found = map.find_tile(tile.tile);
    const Size size = found ? found->tileset->art(found->number).value_or(TileArt{}).size : Size{};
    Properties fields = describe::placed_tile(map, tile, describe::origin_of(map, *side.layer));
    const std::string name = "tile " + to_json(fields.front().value);
    return {side.own_room(), name, name, std::move(fields),
            tile.pose.transform().bounds(RectF::at({}, size)).moved(appearance_of(map, *side.layer).offset)};
}

/// Lists what lies in two versions of a layer. Describing an item costs far more than comparing it, so the equal
/// start and end of the two are passed over.
class ChangedItems {
public:
    ChangedItems(const Side& before, const Side& after) : before_(before), after_(after) {
        add(before.objects(), after.objects());
        add(before.placed_tiles(), after.placed_tiles());
    }

    std::vector<Item> old_items;
    std::vector<Item> new_items;

private:
    template <class T>
    void add(std::span<const T> old, std::span<const T> now) {
        std::size_t start = 0;
        while (start < std::min(old.size(), now.size()) && same(old[start], now[start])) ++start;
        while (start < std::min(old.size(), now.size()) && same(old.back(), now.back())) {
            old = old.first(old.size() - 1);
            now = now.first(now.size() - 1);
        }
        for (const T& item : old.subspan(start)) old_items.push_back(item_of(before_, item));
        for (const T& item : now.subspan(start)) new_items.push_back(item_of(after_, item));
    }

    bool same_art(Tile tile) {
        const auto [entry, is_new] = same_art_.try_emplace(tile.id());
        if (is_new) entry->second = describe::tile_name(*before_.map, tile) == describe::tile_name(*after_.map, tile);
        return entry->second;
    }

    bool same(const PlacedTile& old, const PlacedTile& now) {
        return old == now && same_art(old.tile) &&
               describe::origin_of(*before_.map, *before_.layer) == describe::origin_of(*after_.map, *after_.layer);
    }

    bool same(const Object& old, const Object& now) {
        if (old != now || (old.picture && !same_art(old.picture->tile))) return false;
        if (!old.room) return true;
        const Room& old_room = before_.map->rooms[*old.room];
        const Room& new_room = after_.map->rooms[*old.room];
        return old_room.name == new_room.name && old_room.area == new_room.area;
    }

    Side before_;
    Side after_;
    std::map<std::uint32_t, bool> same_art_;
};

/// Calls `pair` for items not yet matched that have equal keys, taking them in order.
template <class Key, class Pair>
void match(std::vector<Item>& before, std::vector<Item>& after, Key key, Pair pair) {
    std::multimap<std::string, Item*> waiting;
    for (Item& item : before)
        if (!item.matched) waiting.emplace(key(item), &item);
    for (Item& item : after) {
        if (item.matched) continue;
        const std::string wanted = key(item);
        const auto twin = waiting.lower_bound(wanted);
        if (twin == waiting.end() || twin->first != wanted) continue;
        item.matched = twin->second->matched = true;
        pair(*twin->second, item);
        waiting.erase(twin);
    }
}

void compare_objects(const Side& before, const Side& after, Difference& result) {
    const std::string& layer = (after.layer ? after : before).layer->name;
    ChangedItems changed(before, after);
    std::vector<Item>& old_items = changed.old_items;
    std::vector<Item>& new_items = changed.new_items;
    match(old_items, new_items, [](const Item& item) { return to_json(item.fields); }, [](const Item&, const Item&) {});
    match(
        old_items, new_items, [](const Item& item) { return item.identity; },
        [&](const Item& old, const Item& now) {
            result.objects.push_back({layer, now.room, now.name, old.fields, now.fields, {}, {old.place, now.place}});
            compare_values({}, old.fields, now.fields, result.objects.back().changes);
        });
    for (const Item& item : old_items)
        if (!item.matched) result.objects.push_back({layer, item.room, item.name, item.fields, {}, {}, {item.place}});
    for (const Item& item : new_items)
        if (!item.matched) result.objects.push_back({layer, item.room, item.name, {}, item.fields, {}, {item.place}});
}

using LayersByKey = std::map<std::string, const Layer*>;

LayersByKey layers_by_key(const Map& map, const std::vector<std::string>& keys) {
    LayersByKey layers;
    for (std::size_t i = 0; i < keys.size(); ++i) layers.emplace(keys[i], &map.layers[i]);
    return layers;
}

List shared_keys(const std::vector<std::string>& keys, const LayersByKey& others) {
    List shared;
    for (const std::string& key : keys)
        if (others.contains(key)) shared.emplace_back(key);
    return shared;
}

}  // namespace

}  // namespace diffing

Difference compare(const Document& before, const Document& after) {
    Difference result;
    diffing::compare_fields({}, diffing::all_settings(before), diffing::all_settings(after), result.settings);

    const std::vector<std::string> old_keys = describe::layer_keys(before.map());
    const std::vector<std::string> new_keys = describe::layer_keys(after.map());
    const diffing::LayersByKey old_layers = diffing::layers_by_key(before.map(), old_keys);
    const diffing::LayersByKey new_layers = diffing::layers_by_key(after.map(), new_keys);
    const List old_order = diffing::shared_keys(old_keys, new_layers);
    if (const List new_order = diffing::shared_keys(new_keys, old_layers); old_order != new_order)
        result.settings.push_back({"layer order", old_order, new_order});

    const auto compare_layers = [&](const Layer* old_layer, const Layer* new_layer) {
        diffing::compare_cells({&before.map(), old_layer}, {&after.map(), new_layer}, result);
        diffing::compare_objects({&before.map(), old_layer}, {&after.map(), new_layer}, result);
    };
    for (const std::string& key : new_keys)
        compare_layers(old_layers.contains(key) ? old_layers.at(key) : nullptr, new_layers.at(key));
    for (const std::string& key : old_keys)
        if (!new_layers.contains(key)) compare_layers(old_layers.at(key), nullptr);
    return result;
}

Result<Difference> compare_files(const File& before, const File& after, const LoadOptions& options) {
    // A file that cannot be read without its surroundings borrows the other's.
    const auto open = [&](const File& file, const File& other) {
        Result<DocumentPtr> own = open_apart(file, options);
        if (own || file.is_folder() || file.extension() != other.extension()) return require(std::move(own));
        Result<DocumentPtr> moved = Loader(options).open(other, require(file.read()));
        return require(std::move(moved ? moved : own));
    };
    return attempt([&] {
        std::array<Result<DocumentPtr>, 2> opened;
        parallel_for(2, [&](std::size_t i) {
            opened[i] = attempt([&] { return i == 0 ? open(before, after) : open(after, before); });
        });
        const DocumentPtr earlier = require(std::move(opened[0]));
        return compare(*earlier, *require(std::move(opened[1])));
    });
}

}  // namespace tw
