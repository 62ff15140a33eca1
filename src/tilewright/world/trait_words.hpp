// Traits as custom properties, for editors that give tiles no meaning of their own: the names that people usually use.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <tilewright/core/value.hpp>
#include <tilewright/world/tile.hpp>

namespace tw {

/// A class such as `solid` or `ladder` counts as a true property of that name, which the properties may override.
Traits read_traits(std::string_view class_name, const Properties& properties);

/// The properties, changed as little as will make `read_traits` give `wanted`. The author's own names are kept.
/// `inherited` are those that hold wherever the tile has none of the same name.
Properties with_traits(std::string_view class_name, Properties properties, const Traits& wanted,
                       const Properties& inherited = {});

/// `isOneWay`, `one-way` and `One_Way` all give " oneway ", which can be looked for in a list of words.
std::string plain_word(std::string_view name);
/// The sides that a text such as "up,left" names.
std::uint8_t sides_named(std::string_view text);

/// Whether an object of this name or class is where a player starts.
bool names_a_spawn(std::string_view name);
/// Whether it is such a name that does not say who starts there.
bool names_any_spawn(std::string_view name);

}  // namespace tw
