// Custom properties in the type that a game wants, with a default, and inherited.
//
//     const int health = tw::property(map, goblin, "health", 3);
//     const std::string line = tw::property(goblin.properties, "speech.greeting", "...");
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tilewright/world/map.hpp>

namespace tw {

/// The name matches in any letter case if none is exact, and dots lead into a class's members. Null if there is none.
const Value* find_property(const Properties& properties, std::string_view name);
/// The layer's own, or else its groups', or else the map's.
const Value* find_property(const Map& map, const Layer& layer, std::string_view name);
/// The tile's own, or else its tileset's, or else the map's.
const Value* find_property(const Map& map, Tile tile, std::string_view name);
/// The object's own, or else its tile's, its tileset's, its layer's, its groups', its room's or the map's. Only an
/// object that lies in the map, and no copy of it, has a layer.
const Value* find_property(const Map& map, const Object& object, std::string_view name);
/// All that hold for the object, in that order.
Properties inherited_properties(const Map& map, const Object& object);

/// The value in the fallback's type, also from text such as "12" or "true". The fallback if it has no such reading.
bool value_or(const Value* value, bool fallback);
int value_or(const Value* value, int fallback);
std::int64_t value_or(const Value* value, std::int64_t fallback);
double value_or(const Value* value, double fallback);
Color value_or(const Value* value, Color fallback);
std::string value_or(const Value* value, std::string_view fallback);
std::string value_or(const Value* value, const char* fallback);

template <class T>
auto property(const Properties& properties, std::string_view name, const T& fallback) {
    return value_or(find_property(properties, name), fallback);
}
/// `holder` is an object, a layer or a tile.
template <class Holder, class T>
auto property(const Map& map, const Holder& holder, std::string_view name, const T& fallback) {
    return value_or(find_property(map, holder, name), fallback);
}

}  // namespace tw
