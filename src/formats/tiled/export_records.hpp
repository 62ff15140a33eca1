// The records for the parts of a map that Tiled can hold as they are. `export/lowering.hpp` brings any other map into
// that shape.
#pragma once

#include <functional>

#include "kinds.hpp"

namespace tw::tiled {

/// The way to a sheet's picture from the file that is being written.
using SheetPath = std::function<std::string(const SheetPtr&)>;

/// Sets the field, unless Tiled would leave that value out.
void put(Record& record, std::string_view name, const Value& value);
void put_properties(Record& owner, const Properties& properties);
void put_image(Record& owner, const SheetPtr& sheet, const SheetPath& path_of);

/// For a plain cut or a plain collection.
Record tileset_record(const Tileset& tileset, const SheetPath& path_of);
/// Whether reading the tileset's own file gives this very tileset, so that a map may name that file.
bool matches_its_file(const Tileset& tileset);

/// `object.id` is written as it is.
Record object_record(const Kind& kind, const Object& object, const Map& map);
/// Without the layers that a group holds.
Record layer_record(const Layer& layer, const Map& map, const SheetPath& path_of);

}  // namespace tw::tiled
