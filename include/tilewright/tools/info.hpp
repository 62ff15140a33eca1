// What a file or a project holds, in brief.
#pragma once

#include <tilewright/formats/loader.hpp>
#include <tilewright/world/lookup.hpp>

namespace tw {

Properties summarize(const Document& document);
Properties summarize(const Project& project);
/// A tile's art, and its traits in words.
[[nodiscard]] Result<Properties> summarize_tile(const Tileset& tileset, std::uint32_t number);
/// A map's ids run through all its tilesets. A file of tilesets gives `tiles`: that of each which has such a number.
[[nodiscard]] Result<Properties> summarize_tile(const Document& document, int id);

/// A number if the format's ids are numbers.
Value id_value(const Record& record);
/// Each object's id, type, name, place, layer and room, in the order of the file.
[[nodiscard]] Result<List> summarize_objects(const Document& document, const Scope& scope = {},
                                             const std::optional<std::string>& type = {});
/// A record's fields and shorthands, what it holds, and the kinds that it takes.
[[nodiscard]] Result<Properties> summarize_record(const Document& document, const Address& address);

}  // namespace tw
