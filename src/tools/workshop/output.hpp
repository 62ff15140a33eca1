// The files that the workshop writes, and where they go.
#pragma once

#include <tilewright/formats/save.hpp>
#include <tilewright/tools/tileset_convert.hpp>

#include "wang_art.hpp"

namespace tw::workshop {

/// Refuses a path whose extension names no kind.
TilesetKind target_kind(const std::string& path);
/// Celeste's own size, or else the side that was asked for, or else `natural`. Refuses a side that does not suit.
Size chosen_tile(TilesetKind kind, std::optional<int> side, Size natural);
std::string stem_of(const std::string& path);
/// Whether the name can stand as it is in a path and in XML: letters, digits, `_` and `-`, with `/` between parts.
bool is_plain_name(std::string_view name);

/// Unless the file is missing or holds these very bytes.
void refuse_to_replace(const OutputBytes& output);

/// A `.tsx` or `.tres` file, and then its sheet beside it unless that is there already.
std::vector<OutputBytes> encode_wang_tileset(const Tileset& tileset, TilesetKind kind, const std::string& path,
                                             Losses& losses);
/// Where a sheet goes for a rule file at `path`: into the mod that holds it, or else into a new one around it.
std::string celeste_sheet_path(const std::string& path, const std::string& name);

}  // namespace tw::workshop
