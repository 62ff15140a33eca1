#include <tilewright/world/lookup.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

namespace tw {

namespace {

/// The records in which objects of that scope lie or may be added: layers, rooms, and the root if there is neither.
std::vector<Address> holders_in(const Source& source, const Map& map, const Scope& scope) {
    const Binding& binding = source.binding();
    if (scope.layer) require(map.find_layer(*scope.layer, scope.room));
    std::vector<Address> holders;
    for (const Layer& layer : map.layers) {
        const auto bound = binding.layers.find(layer.id);
        if (bound != binding.layers.end() && bound->second.record && layer.objects() &&
            (!scope.room || belongs_to(layer, *scope.room)) && (!scope.layer || same_name(layer.name, *scope.layer)))
            holders.push_back(*bound->second.record);
    }
    for (std::size_t room = 0; room < binding.rooms.size(); ++room)
        if (room == scope.room.value_or(room)) holders.push_back(binding.rooms[room]);
    if (!scope.room && !std::ranges::contains(holders, Address{})) holders.emplace_back();
    return holders;
}

bool is_in_scope(const Source& source, const Map& map, const Scope& scope, const Address& address) {
    const auto place = source.find_item(address);
    const Layer* layer = place ? map.layer(place->first) : nullptr;
    if (scope.layer && (!layer || !same_name(layer->name, *scope.layer))) return false;
    if (!scope.room) return true;
    return source.binding().rooms.at(*scope.room).holds(address) ||
           (layer && layer->rooms.size() == 1 && layer->rooms.front() == *scope.room);
}

std::string_view name_of(const Record& record) { return record.text(record.kind().roles.name); }

/// For a list of choices in a message.
std::string place_name(const Draft& draft, const Opening& opening) {
    const std::string layer = opening.offer.layer.empty() ? "" : ", layer " + opening.offer.layer;
    const std::optional<Address> room = opening.parent.enclosing(Part::room);
    const std::string outer = room && *room != opening.parent ? title_of(draft.at(*room)) + ", " : "";
    return outer + title_of(draft.at(opening.parent)) + layer;
}

const Record* child_called(const Record& parent, std::string_view step) {
    const std::size_t colon = step.find(':');
    const std::string_view wanted = colon == std::string_view::npos ? "" : step.substr(colon + 1);
    std::vector<const Record*> kin;
    for (const Record& child : parent.children())
        if (same_name(child.kind().name, step.substr(0, colon))) kin.push_back(&child);
    if (wanted.empty()) return kin.size() == 1 ? kin.front() : nullptr;
    if (wanted.starts_with('#')) {
        const std::size_t place = parse_number<std::size_t>(wanted.substr(1)).value_or(0);
        return place >= 1 && place <= kin.size() ? kin[place - 1] : nullptr;
    }
    for (const Record* child : kin)
        if (child->key() == wanted) return child;
    std::erase_if(kin, [&](const Record* child) { return !same_name(name_of(*child), wanted); });
    return kin.size() == 1 ? kin.front() : nullptr;
}

Address follow_step(const Draft& draft, const Address& from, std::string_view step) {
    const Record& parent = draft.at(from);
    if (const Record* child = child_called(parent, step)) return from / *child;
    if (const std::optional<File> file = draft.schema(from).linked_file(draft, from))
        return follow_step(draft, require(draft.open(*file)), step);
    constexpr std::size_t most = 60;
    std::vector<std::string> steps = steps_to_children(parent);
    for (std::size_t i = 0; i < std::min(steps.size(), most); ++i) {
        const Record& child = parent.children()[i];
        if (!name_of(child).empty() && name_of(child) != child.key()) steps[i] += fmt::format(" ({})", name_of(child));
    }
    refuse("unknown-record", {}, fmt::format("{} holds no single \"{}\"", title_of(parent), step),
           steps.empty() ? "It holds nothing." : fmt::format("It holds: {}.", listed(steps, most)));
}

}  // namespace

std::string id_of(const Record& record) {
    return record.is_anonymous() ? std::string(record.kind().name) + record.key() : record.key();
}

Result<std::vector<Address>> objects_in(const Source& source, const Map& map, const Scope& scope) {
    return attempt([&] {
        std::vector<std::string> files{""};
        for (const Address& holder : holders_in(source, map, scope))
            if (!std::ranges::contains(files, holder.file)) files.push_back(holder.file);
        std::vector<Address> objects;
        for (const std::string& file : files)
            walk(source.records().at({file}), {file}, [&](const Record& record, const Address& address) {
                const Part part = record.kind().part;
                if (part == Part::object && is_in_scope(source, map, scope, address)) objects.push_back(address);
                return part != Part::object && part != Part::tileset;
            });
        return objects;
    });
}

Result<Address> find_object(const Source& source, const Map& map, std::string_view id, const Scope& scope) {
    return attempt([&] {
        const Draft& draft = source.records();
        const std::vector<Address> objects = require(objects_in(source, map, scope));
        std::vector<Address> found;
        for (const Address& address : objects)
            if (id_of(draft.at(address)) == id) found.push_back(address);
        const bool by_name = found.empty() && !id.empty();
        for (const Address& address : objects)
            if (by_name && name_of(draft.at(address)) == id) found.push_back(address);
        if (found.size() == 1) return found.front();

        std::vector<std::string> names;
        for (const Address& address : found.empty() ? objects : found) {
            const Record& record = draft.at(address);
            const std::string_view name =
                name_of(record).empty() ? record.text(record.kind().roles.type) : name_of(record);
            names.push_back(found.empty() ? fmt::format("{}{}{}", id_of(record), name.empty() ? "" : " ", name)
                                          : path_of(draft, address));
        }
        if (!found.empty())
            refuse("unknown-object", {}, fmt::format("{} objects go by \"{}\"", found.size(), id),
                   fmt::format("Name the room or the layer. They are: {}.", listed(names, 20)));
        refuse("unknown-object", {}, fmt::format("there is no object \"{}\"", id),
               names.empty() ? "There are no objects here." : fmt::format("The objects are: {}.", listed(names, 40)));
    });
}

Result<std::vector<Opening>> object_openings(const Source& source, const Map& map, const Scope& scope) {
    return attempt([&] {
        const Draft& draft = source.records();
        std::vector<Opening> openings;
        for (const Address& holder : holders_in(source, map, scope))
            for (Offer& offer : draft.schema(holder).offers(draft, holder))
                if (offer.kind->part == Part::object &&
                    (!scope.layer || offer.layer.empty() || same_name(offer.layer, *scope.layer)))
                    openings.push_back({holder, std::move(offer)});
        return openings;
    });
}

Result<Opening> opening_for(const Source& source, const Map& map, std::string_view type, const Scope& scope) {
    return attempt([&] {
        const std::vector<Opening> all = require(object_openings(source, map, scope));
        if (all.empty())
            refuse("cannot-hold", {},
                   scope.layer ? fmt::format("layer \"{}\" takes no objects", *scope.layer)
                               : std::string("this map has no layer that takes objects"));
        // A type that is known anywhere is meant as that; any other goes to the first kind that takes unknown ones.
        const auto is_named = [&](const Opening& opening) { return opening.offer.type == type; };
        const auto is_alike = [&](const Opening& opening) { return same_name(opening.offer.type, type); };
        const bool has_exact = std::ranges::any_of(all, is_named);
        const bool has_alike = std::ranges::any_of(all, is_alike);
        std::vector<Opening> fitting;
        std::set<std::string> types;
        for (const Opening& opening : all) {
            types.insert(opening.offer.type);
            const bool fits = has_exact ? is_named(opening) : has_alike ? is_alike(opening) : opening.offer.any_type;
            if (fits && (fitting.empty() || fitting.back().parent != opening.parent)) fitting.push_back(opening);
        }
        if (fitting.size() == 1) {
            if (!has_alike) fitting.front().offer.type = type;
            return fitting.front();
        }
        types.erase("");
        if (fitting.empty())
            refuse("unknown-type", {}, fmt::format("there is no type of object \"{}\" here", type),
                   fmt::format("The types are: {}.", listed({types.begin(), types.end()}, 80)));
        std::vector<std::string> places;
        places.reserve(fitting.size());
        for (const Opening& opening : fitting) places.push_back(place_name(source.records(), opening));
        refuse("unknown-layer", {}, "there are several places for this object, so its room or layer must be named",
               fmt::format("They are: {}.", listed(places, 20)));
    });
}

Result<Address> find_record(const Draft& draft, const Address& from, std::string_view path) {
    return attempt([&] {
        Address address = path.starts_with('/') ? Address{} : from;
        for (const std::string_view step : split(path, '/')) {
            if (trim(step) == "..")
                address = address.parent();
            else if (!trim(step).empty() && trim(step) != ".")
                address = follow_step(draft, address, trim(step));
        }
        return address;
    });
}

std::vector<std::string> steps_to_children(const Record& parent) {
    std::map<const Kind*, std::size_t> counts;
    std::map<const Kind*, std::size_t> places;
    for (const Record& child : parent.children()) ++counts[&child.kind()];
    std::vector<std::string> steps;
    for (const Record& child : parent.children()) {
        const std::size_t place = ++places[&child.kind()];
        std::string& step = steps.emplace_back(child.kind().name);
        if (!child.is_anonymous() && !child.key().contains('/'))
            step += ":" + child.key();
        else if (counts[&child.kind()] > 1)
            step += fmt::format(":#{}", place);
    }
    return steps;
}

std::string path_of(const Draft& draft, const Address& address) {
    std::string path;
    const Record* record = &draft.at(address.root());
    draft.at(address);
    for (const Address::Step& step : address.steps) {
        const Record* child = record->child(*step.kind, step.key);
        path.append("/").append(steps_to_children(*record)[child - record->children().data()]);
        record = child;
    }
    return path.empty() ? "/" : path;
}

}  // namespace tw
