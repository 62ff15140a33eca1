#include "cell_writer.hpp"

#include <charconv>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "layout.hpp"

namespace tw::tiled {

namespace {

std::vector<Tile> cells_in(const CellStore<Tile>& cells, CellRect area) {
    if (area.size().area() > limits::map_cells)
        refuse("too-large", {}, fmt::format("{}x{} cells is more than a layer may have", area.width, area.height));
    std::vector<Tile> tiles(area.size().area());
    for (int y = 0; y < area.height; ++y)
        cells.read_row({area.x, area.y + y}, std::span(tiles).subspan(1UZ * y * area.width, area.width));
    return tiles;
}

/// One row to a line.
std::string listed_cells(const CellStore<Tile>& cells, CellRect area, std::string_view separator) {
    std::string text;
    int column = 0;
    for (const Tile tile : cells_in(cells, area)) {
        if (!text.empty()) text += column == 0 ? ",\n" : separator;
        std::array<char, 10> digits{};
        text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), tile.bits).ptr);
        if (++column == area.width) column = 0;
    }
    return text;
}

}  // namespace

std::string base64_cells(const CellStore<Tile>& cells, CellRect area, CellFormat format) {
    const std::vector<Tile> tiles = cells_in(cells, area);
    const std::string_view bytes(reinterpret_cast<const char*>(tiles.data()), tiles.size() * sizeof(Tile));
    return to_base64(pack(format.compression, bytes, format.level));
}

void add_cells(Markup& holder, const CellStore<Tile>& cells, CellRect area, CellFormat format, Syntax syntax) {
    const bool base64 = format.encoding == CellEncoding::base64;
    if (syntax == Syntax::json) {
        std::string json =
            base64 ? '"' + base64_cells(cells, area, format) + '"' : '[' + listed_cells(cells, area, ", ") + ']';
        holder.attributes.push_back({"data", std::move(json), std::string(verbatim_type)});
    } else if (format.encoding == CellEncoding::elements) {
        for (const Tile tile : cells_in(cells, area)) holder.add({"tile"}).set_unless("gid", tile.bits, 0);
    } else {
        // The white space is Tiled's own, whatever the depth.
        holder.content = base64 ? "\n   " + base64_cells(cells, area, format) + "\n  "
                                : '\n' + listed_cells(cells, area, ",") + '\n';
    }
}

Markup chunk_markup(const CellStore<Tile>& cells, CellRect area, Cell corner, CellFormat format, Syntax syntax) {
    Markup chunk = Markup::item_of(lists::chunks);
    chunk.set("x", area.x - corner.x).set("y", area.y - corner.y).set("width", area.width).set("height", area.height);
    add_cells(chunk, cells, area, format, syntax);
    return chunk;
}

void add_layer_data(Markup& layer, const CellLayer& content, CellFormat format, Syntax syntax) {
    Markup& holder = syntax == Syntax::xml ? layer.add({"data"}) : layer;
    if (format.encoding == CellEncoding::base64 || (format.encoding == CellEncoding::csv && syntax == Syntax::xml))
        holder.set("encoding", name_of(cell_encodings, format.encoding));
    if (format.encoding == CellEncoding::base64)
        holder.set_unless("compression", name_of(compressions, format.compression), "none");
    if (!content.endless) {
        add_cells(holder, content.tiles, content.bounds, format, syntax);
        return;
    }
    holder.set("chunks", List{});
    for (const CellRect block : filled_blocks(content.tiles))
        holder.add(chunk_markup(content.tiles, block, {}, format, syntax));
}

}  // namespace tw::tiled
