// Writing a tile layer's cells in any of Tiled's encodings.
#pragma once

#include "cell_data.hpp"
#include "markup.hpp"

namespace tw::tiled {

/// The area's gids, compressed as the format says, in base64.
std::string base64_cells(const CellStore<Tile>& cells, CellRect area, CellFormat format);

/// Gives `<data>`, a chunk or a JSON layer the cells of that area.
void add_cells(Markup& holder, const CellStore<Tile>& cells, CellRect area, CellFormat format, Syntax syntax);
/// `corner` is the layer's own cell 0,0.
Markup chunk_markup(const CellStore<Tile>& cells, CellRect area, Cell corner, CellFormat format, Syntax syntax);

/// Gives a layer its encoding and all its cells.
void add_layer_data(Markup& layer, const CellLayer& content, CellFormat format, Syntax syntax);

}  // namespace tw::tiled
