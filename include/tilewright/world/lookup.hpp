// Finding records by what users call them. Each error lists what there is.
//
//     const tw::Address door = tw::require(tw::find_object(history.source(), map, "12"));
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tilewright/world/source.hpp>

namespace tw {

/// Narrows a search to a room, a layer, or both.
struct Scope {
    std::optional<std::size_t> room;
    std::optional<std::string> layer;
};

/// The key, or for a record without one its kind and number, such as `decal#3`.
std::string id_of(const Record& record);

/// In the order of the file.
[[nodiscard]] Result<std::vector<Address>> objects_in(const Source& source, const Map& map, const Scope& scope = {});
/// By `id_of`, or else by a name that only one has.
[[nodiscard]] Result<Address> find_object(const Source& source, const Map& map, std::string_view id,
                                          const Scope& scope = {});

/// What may be added, and to which record.
struct Opening {
    Address parent;
    Offer offer;
};
/// Every kind and type of object that may be placed, for a palette.
[[nodiscard]] Result<std::vector<Opening>> object_openings(const Source& source, const Map& map,
                                                           const Scope& scope = {});
/// The one place for a new object of that type.
[[nodiscard]] Result<Opening> opening_for(const Source& source, const Map& map, std::string_view type,
                                          const Scope& scope = {});

/// Follows a path such as `layer:Doors/object:12` or `tileset:desert/tile:30`, into other files too. A step is a kind,
/// then a key, a name, or `#` and a place among those of its kind from 1. Nothing after the kind means its only one.
[[nodiscard]] Result<Address> find_record(const Draft& draft, const Address& from, std::string_view path);
/// The step that leads to each of its children.
std::vector<std::string> steps_to_children(const Record& parent);
/// The path from the root of its file.
std::string path_of(const Draft& draft, const Address& address);

}  // namespace tw
