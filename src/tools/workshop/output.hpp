// The files that the workshop writes, and where they go.
#pragma once

#include <tilewright/formats/save.hpp>
#include <tilewright/tools/tileset_convert.hpp>

#include "wang_art.hpp"

namespace tw::workshop {

/// The kind that was asked for, or else the extension's. Refuses an extension that belongs to another kind.
TilesetKind target_kind(const std::string& path, std::optional<TilesetKind> asked = {});
/// Celeste's own size, or else the side that was asked for, or else `natural`. Refuses a side that does not suit.
Size chosen_tile(TilesetKind kind, std::optional<int> side, Size natural);
/// Whether the name can stand as it is in a path and in XML: letters, digits, `_` and `-`, with `/` between parts.
bool is_plain_name(std::string_view name);

/// What a job has read, which it never writes over.
using Inputs = std::vector<File>;

struct OutputBytes {
    std::string path;
    std::string bytes;
};

/// The first is the one that the user named. A tileset is made to be worked on, so unless `replace` says so, none of
/// them replaces a different file.
WrittenFiles write_outputs(const std::vector<OutputBytes>& files, const Inputs& inputs, bool replace);

/// A `.tsx` or `.tres` file, and then its sheet beside it unless that is there already. The sheet has the file's own
/// name, or ends in `-tiles` if that is an input's.
std::vector<OutputBytes> encode_wang_tileset(const Tileset& tileset, TilesetKind kind, const std::string& path,
                                             const Inputs& inputs, Losses& losses);
/// Where a sheet goes for a rule file at `path`: into the mod that holds it, or else into a new one around it.
std::string celeste_sheet_path(const std::string& path, const std::string& name);

}  // namespace tw::workshop
