// Writing a tile layer's cells in any of Tiled's encodings.
#pragma once

#include <tilewright/world/record.hpp>

#include "cell_data.hpp"
#include "markup.hpp"

namespace tw::tiled {

/// All that decides how a layer's cells are written.
struct CellPlan {
    CellFormat format;
    CellRect bounds;  ///< Only its corner counts if the layer is endless.
    bool endless = false;
    Size chunk;
    Size cell;  ///< In pixels.

    /// JSON has no `<tile>` elements, and writes an array instead.
    static CellPlan of(const Record& map, const Record& layer, Syntax syntax);
    /// The chunk that a cell would lie in.
    CellRect chunk_at(Cell at) const;
};

/// The area's gids, compressed as the format says, in base64.
std::string base64_cells(const Numbers& cells, CellRect area, CellFormat format);

Markup chunk_markup(const Numbers& cells, CellRect area, const CellPlan& plan, Syntax syntax);
/// JSON's account of where an endless layer's chunks lie.
Properties chunk_bounds(CellRect bounds);

/// Gives a layer its encoding and all its cells. If they were read from `source` by the same plan and have not
/// changed, its chunks stay and what is compressed is not compressed again.
void add_layer_data(Markup& layer, const Numbers& cells, const CellPlan& plan, Syntax syntax,
                    const LayerData* source = nullptr);

}  // namespace tw::tiled
