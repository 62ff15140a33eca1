#include <tilewright/world/properties.hpp>

#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include <tilewright/core/text.hpp>
#include <tilewright/world/schema.hpp>

namespace tw {

namespace {

/// Nearest first.
using Lineage = std::vector<const Properties*>;

void add_layer_lineage(Lineage& lineage, const Map& map, const Layer* layer) {
    for (std::size_t depth = 0; layer && depth <= map.layers.size(); ++depth) {
        lineage.push_back(&layer->properties);
        layer = layer->parent == 0 ? nullptr : map.layer(layer->parent);
    }
}

void add_tile_lineage(Lineage& lineage, const Map& map, Tile tile) {
    if (const TileDetails* details = map.details_of(tile)) lineage.push_back(&details->properties);
    if (const std::optional<TileRef> found = map.find_tile(tile)) lineage.push_back(&found->tileset->properties);
}

Lineage lineage_of(const Map& map, const Object& object) {
    Lineage lineage{&object.properties};
    if (object.picture) add_tile_lineage(lineage, map, object.picture->tile);
    for (const Layer& layer : map.layers)
        if (const ObjectLayer* own = layer.objects(); own && !own->objects.empty() &&
                                                      !std::less{}(&object, &own->objects.front()) &&
                                                      !std::less{}(&own->objects.back(), &object))
            add_layer_lineage(lineage, map, &layer);
    if (object.room && *object.room < map.rooms.size()) lineage.push_back(&map.rooms[*object.room].properties);
    return lineage;
}

const Value* nearest_property(const Lineage& lineage, const Map& map, std::string_view name) {
    for (const Properties* properties : lineage)
        if (const Value* value = find_property(*properties, name)) return value;
    return find_property(map.properties, name);
}

/// Null if it has no such reading.
Value read_as(FieldSpec::Type type, const Value* value) {
    return value ? FieldSpec{.type = type}.admit(*value).value_or(Value{}) : Value{};
}

template <class T>
T held_or(const Value& value, T fallback) {
    if (const T* held = value.get<T>()) return *held;
    return fallback;
}

}  // namespace

const Value* find_property(const Properties& properties, std::string_view name) {
    if (const Value* exact = find(properties, name)) return exact;
    for (const Property& property : properties)
        if (same_name(property.name, name)) return &property.value;
    const std::size_t dot = name.find('.');
    const Value* outer = dot == std::string_view::npos ? nullptr : find_property(properties, name.substr(0, dot));
    return outer && outer->get<Properties>() ? find_property(*outer->get<Properties>(), name.substr(dot + 1)) : nullptr;
}

const Value* find_property(const Map& map, const Layer& layer, std::string_view name) {
    Lineage lineage;
    add_layer_lineage(lineage, map, &layer);
    return nearest_property(lineage, map, name);
}

const Value* find_property(const Map& map, Tile tile, std::string_view name) {
    Lineage lineage;
    add_tile_lineage(lineage, map, tile);
    return nearest_property(lineage, map, name);
}

const Value* find_property(const Map& map, const Object& object, std::string_view name) {
    return nearest_property(lineage_of(map, object), map, name);
}

Properties inherited_properties(const Map& map, const Object& object) {
    Lineage lineage = lineage_of(map, object);
    lineage.push_back(&map.properties);
    Properties all;
    for (const Properties* properties : lineage)
        for (const Property& property : *properties)
            if (!find(all, property.name)) all.push_back(property);
    return all;
}

bool value_or(const Value* value, bool fallback) { return held_or(read_as(FieldSpec::Type::flag, value), fallback); }

int value_or(const Value* value, int fallback) {
    const std::int64_t whole = value_or(value, std::int64_t{fallback});
    return std::in_range<int>(whole) ? static_cast<int>(whole) : fallback;
}

std::int64_t value_or(const Value* value, std::int64_t fallback) {
    // A fraction is rounded, since the fallback 2 is easily written for a number that may be 2.5.
    const Value number = read_as(FieldSpec::Type::real, value);
    const auto* real = number.get<double>();
    return real && std::abs(*real) < 1e18 ? std::llround(*real) : held_or(number, fallback);
}

double value_or(const Value* value, double fallback) {
    return read_as(FieldSpec::Type::real, value).number().value_or(fallback);
}

Color value_or(const Value* value, Color fallback) { return held_or(read_as(FieldSpec::Type::color, value), fallback); }

std::string value_or(const Value* value, std::string_view fallback) {
    return held_or(read_as(FieldSpec::Type::text, value), std::string(fallback));
}

std::string value_or(const Value* value, const char* fallback) { return value_or(value, std::string_view(fallback)); }

}  // namespace tw
