// Where and how a tile layer's cells are written, and reading them.
#pragma once

#include <vector>

#include "element.hpp"
#include "packing.hpp"

namespace tw::tiled {

/// `csv` is also JSON's plain array.
enum class CellEncoding { elements, csv, base64 };

inline constexpr Names<CellEncoding, 2> cell_encodings{{{"csv", CellEncoding::csv}, {"base64", CellEncoding::base64}}};
inline constexpr Names<Compression, 4> compressions{{{"none", Compression::none},
                                                     {"zlib", Compression::zlib},
                                                     {"gzip", Compression::gzip},
                                                     {"zstd", Compression::zstd}}};

struct CellFormat {
    CellEncoding encoding = CellEncoding::csv;
    Compression compression = Compression::none;
    int level = -1;
};

/// A rectangle of cells that is written in one piece: a chunk, or a whole layer.
struct CellBlock {
    Element element;  ///< `<data>` or `<chunk>`, or the JSON object that has the member `data`.
    CellRect area;    ///< In the map's cells.
};

struct LayerData {
    Element holder;  ///< `<data>`, or the JSON layer. Either names the encoding and lists the chunks.
    CellFormat format;
    CellRect bounds;  ///< Its corner is the layer's `x` and `y`, which only very old maps set.
    bool chunked = false;
    std::vector<CellBlock> blocks;  ///< None if the layer is written without cells.
};

/// Finds the blocks without decoding them. `map` is the file's root.
LayerData find_layer_data(const Element& map, const Element& layer);

/// May run on several layers at once.
void read_cells(const LayerData& data, std::string_view layer_name, CellStore<Tile>& cells);

/// Where each number stands in the source text of a CSV block or a JSON array.
std::vector<TextSpan> number_spans(std::string_view source, const CellBlock& block);

}  // namespace tw::tiled
