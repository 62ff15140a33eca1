#include "played_map.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/revision.hpp>

namespace tw::play {

namespace {

void make_ids_unique(Map& map) {
    std::unordered_set<EntityId> taken{0};
    EntityId spare = first_added_id / 2;
    for (Layer& layer : map.layers)
        if (ObjectLayer* objects = layer.objects())
            for (Object& object : objects->objects) {
                if (!taken.insert(object.id).second) object.id = spare++;
                // A figure at a spawn point would be taken for the hero.
                if (object.is_spawn) object.figure.clear();
            }
}

/// Where sprites stand: just above the last layer that sorts by y, or else on top.
LayerId add_layer_for_objects(Map& map, const SceneOptions& scene) {
    std::size_t place = map.layers.size();
    for (std::size_t i = 0; i < map.layers.size(); ++i)
        if (sorts_by_y(map, map.layers[i], scene)) place = i + 1;
    const LayerId id = map.add_layer({.name = "added objects",
                                      .content = ObjectLayer{.sorted_by_y = true},
                                      .role = LayerRole::objects,
                                      .pass = map.sorted_pass.value_or(0)})
                           .id;
    std::rotate(map.layers.begin() + static_cast<std::ptrdiff_t>(place), map.layers.end() - 1, map.layers.end());
    return id;
}

void list_changes(const Revision& revision, const List& way, List& changes) {
    const auto note = [&](const List& at, const char* verb, Value what) {
        changes.emplace_back(Properties{{"at", at}, {verb, std::move(what)}});
    };
    Properties fields;
    for (const std::string_view name : revision.changed_fields())
        fields.push_back({std::string(name), (*revision.after)[name]});
    if (!fields.empty()) note(way, "set", std::move(fields));
    List runs;
    for (const CellRun& run : runs_between(revision.before->cells(), revision.after->cells()))
        runs.emplace_back(List{run.start.x, run.start.y, run.length, run.after});
    if (!runs.empty()) note(way, "cells", std::move(runs));

    for (const Revision& child : revision.children) {
        if (!child.is_changed) continue;
        if (child.is_added()) {
            note(way, "add", child.after->fields());
            continue;
        }
        List inner = way;
        inner.emplace_back(fmt::format("{}:{}", child.before->kind().name, child.before->key()));
        if (child.is_removed())
            note(inner, "remove", true);
        else
            list_changes(child, inner, changes);
    }
}

[[noreturn]] void refuse_change(const Value& change) {
    refuse("bad-saved-game", {}, fmt::format("this change makes no sense: {}", to_json(change).substr(0, 120)));
}

/// Nothing for an object that the map no longer has.
std::optional<Address> follow_way(const Draft& draft, const List& way) {
    Address address;
    for (const Value& step : way) {
        const std::string text = spelled(step);
        const std::string_view kind = std::string_view(text).substr(0, text.find(':'));
        const std::string_view key = std::string_view(text).substr(std::min(kind.size() + 1, text.size()));
        const Record& parent = draft.at(address);
        const auto kin = std::ranges::find(parent.children(), kind, [](const Record& one) { return one.kind().name; });
        const Record* child = kin == parent.children().end() ? nullptr : parent.child(kin->kind(), key);
        if (!child && kind == "object") return std::nullopt;
        if (!child)
            refuse("bad-saved-game", {}, fmt::format("it changes layer \"{}\", which the map no longer has", key));
        address = address / *child;
    }
    return address;
}

std::optional<std::vector<CellRun>> runs_in(const List& rows) {
    std::vector<CellRun> runs;
    for (const Value& row : rows) {
        const auto* numbers = row.get<List>();
        if (!numbers || numbers->size() != 4) return std::nullopt;
        const auto whole = [&](std::size_t index) {
            return value_or(&(*numbers)[index], -limits::cell_coordinate - 1);
        };
        const std::int64_t number = value_or(&numbers->back(), std::int64_t{-1});
        const CellRun run{{whole(0), whole(1)}, whole(2), 0, static_cast<std::uint32_t>(number)};
        if (!CellRect{}.grown(limits::cell_coordinate).contains(run.start) || run.length < 1 ||
            run.length > Numbers::chunk_side || !std::in_range<std::uint32_t>(number))
            return std::nullopt;
        runs.push_back(run);
    }
    return runs;
}

template <class T>
const T* member(const Value& group, std::string_view name) {
    const Value* value = group.get<Properties>() ? find(*group.get<Properties>(), name) : nullptr;
    return value ? value->get<T>() : nullptr;
}

}  // namespace

PlayedMap::PlayedMap(Map map, File file, std::string path, const SceneOptions& scene)
    : map_(std::move(map)), file_(std::move(file)), path_(std::move(path)) {
    make_ids_unique(map_);
    added_layer_ = add_layer_for_objects(map_, scene);
    index_ = ObjectIndex(map_);
}

Result<> PlayedMap::edit(const std::function<Result<>(Edit&)>& work) {
    is_changed_ = true;
    Edit step = history_.begin({});
    return work(step).transform([&] { step.commit(); });
}

void PlayedMap::change(const std::function<void(Draft&)>& work) {
    require(edit([&](Edit& step) { return step.change(work); }));
}

void PlayedMap::change_object(Spot spot, const std::function<void(Draft&, const Address&)>& work) {
    const EntityId id = spot.object(map_).id;
    const Address address = history_.source().binding().layers.at(map_.layers[spot.layer].id).items[spot.index];
    change([&](Draft& draft) { work(draft, address); });
    index_.update(map_, id);
}

void PlayedMap::add_object(Properties fields) {
    change([&](Draft& draft) { insert_object(draft, std::move(fields)); });
    const Layer* layer = map_.layer(added_layer_);
    index_.add(map_, {static_cast<std::size_t>(layer - map_.layers.data()), layer->objects()->objects.size() - 1});
}

void PlayedMap::insert_object(Draft& draft, Properties fields) const {
    const Address layer = history_.source().binding().layers.at(added_layer_).record.value_or(Address{});
    draft.insert(layer, Record(*draft.schema(layer).offers(draft, layer).front().kind, std::move(fields)));
}

List PlayedMap::changes() const {
    List found;
    if (!is_changed_) return found;
    const Draft::Member& own = history_.source().records().files().at("");
    if (const Revision revision = pair_by_origin(own.as_read, own.now); revision.is_changed)
        list_changes(revision, {}, found);
    return found;
}

void PlayedMap::apply(const List& changes) {
    if (changes.empty()) return;
    change([&](Draft& draft) {
        for (const Value& one : changes) {
            const auto* way = member<List>(one, "at");
            if (!way || way->empty()) refuse_change(one);
            const std::optional<Address> address = follow_way(draft, *way);
            if (!address) continue;
            const Kind& kind = draft.at(*address).kind();
            const auto* rows = member<List>(one, "cells");
            if (const auto* fields = member<Properties>(one, "set")) {
                for (const Property& field : *fields) {
                    if (kind.part == Part::object ? field.name == kind.key : field.name != kind.roles.visible)
                        refuse_change(one);
                    draft.set(*address, field.name, field.value);
                }
            } else if (const auto* added = member<Properties>(one, "add")) {
                insert_object(draft, *added);
            } else if (const auto runs = rows && kind.has_cells ? runs_in(*rows) : std::nullopt) {
                draft.apply({*address, Change::WriteCells{*runs}});
            } else if (member<bool>(one, "remove") && kind.part == Part::object) {
                draft.remove(*address);
            } else {
                refuse_change(one);
            }
        }
    });
    index_ = ObjectIndex(map_);
}

}  // namespace tw::play
