// Writing the parts of a map that Tiled can hold as they are. `lowering.hpp` brings any other map into that shape.
#pragma once

#include <functional>
#include <optional>

#include "cell_data.hpp"
#include "markup.hpp"

namespace tw::tiled {

struct WriteOptions {
    Syntax syntax = Syntax::xml;
    CellFormat format;
    /// The way to a sheet's picture from the file that is being written.
    std::function<std::string(const SheetPtr&)> path_of;
};

Markup property_markup(const Property& property, Syntax syntax);
void add_properties(Markup& owner, const Properties& properties, Syntax syntax);
void add_image(Markup& owner, const SheetPtr& sheet, const WriteOptions& options);

/// Whether it is one sheet cut as Tiled cuts it, and whether each of its tiles is one whole sheet.
bool is_plain_cut(const Tileset& tileset);
bool is_plain_collection(const Tileset& tileset);
/// For a tileset that is one of those two. Without a first id it is the root of a file.
Markup tileset_markup(const Tileset& tileset, std::optional<std::uint32_t> first_id, const WriteOptions& options);
Markup tileset_reference(std::uint32_t first_id, std::string_view path);
/// Whether reading the tileset's own file gives this very tileset, so that a map may name that file.
bool matches_its_file(const Tileset& tileset);
/// Equal in all but their traits, their sheets and their file.
bool alike(const Tileset& a, const Tileset& b);

/// `object.id` is written as it is.
Markup object_markup(const Object& object, const Map& map, Syntax syntax);
void add_objects(Markup& layer, const ObjectLayer& content, const Map& map, Syntax syntax);

/// Without the layers that a group holds.
Markup layer_markup(const Layer& layer, std::int64_t id, const Map& map, const WriteOptions& options);

/// Drops the noise that projecting a position and back leaves.
inline double tidy(double value) { return std::round(value * 1e6) / 1e6; }
inline Vec2 tidy(Vec2 v) { return {tidy(v.x), tidy(v.y)}; }

}  // namespace tw::tiled
