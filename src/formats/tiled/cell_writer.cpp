#include "cell_writer.hpp"

#include <charconv>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "layout.hpp"

namespace tw::tiled {

namespace {

void check_area(CellRect area) {
    if (area.size().area() > limits::map_cells)
        refuse("too-large", {}, fmt::format("{}x{} cells is more than a layer may have", area.width, area.height));
}

/// One row to a line, between the two characters of `ends`.
std::string listed_cells(const Numbers& cells, CellRect area, bool spaced, std::string_view ends) {
    constexpr std::size_t most_per_cell = 12;
    std::vector<std::uint32_t> row(area.width);
    std::vector<char> line(row.size() * most_per_cell + 1);
    std::string text(1, ends.front());
    text.reserve(area.size().area() * 4);
    for (int y = area.y; y < area.bottom(); ++y) {
        cells.read_row({area.x, y}, row);
        char* at = line.data();
        for (const std::uint32_t gid : row) {
            at = std::to_chars(at, at + 10, gid).ptr;
            at[0] = ',';
            at[1] = ' ';
            at += spaced ? 2 : 1;
        }
        text.append(line.data(), row.empty() ? at : at - (spaced ? 2 : 1)).append(y + 1 < area.bottom() ? ",\n" : "");
    }
    text += ends.back();
    return text;
}

void set_base64(Markup& holder, std::string_view text, Syntax syntax) {
    // The white space is Tiled's own, whatever the depth.
    holder.content = syntax == Syntax::xml ? fmt::format("\n   {}\n  ", text) : fmt::format("\"{}\"", text);
}

/// Gives `<data>`, a chunk or a JSON layer the cells of that area.
void add_cells(Markup& holder, const Numbers& cells, CellRect area, CellFormat format, Syntax syntax,
               const Element& source = {}) {
    check_area(area);
    if (format.encoding == CellEncoding::base64 && source) {
        std::string text = source.is_xml() ? source.content() : std::string(source.text("data"));
        std::erase_if(text, [](char c) { return c <= ' '; });
        set_base64(holder, text, syntax);
    } else if (format.encoding == CellEncoding::base64) {
        set_base64(holder, base64_cells(cells, area, format), syntax);
    } else if (format.encoding == CellEncoding::csv) {
        holder.content = listed_cells(cells, area, syntax == Syntax::json, syntax == Syntax::json ? "[]" : "\n");
    } else {
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x) {
                Markup& tile = holder.add(Markup::item_of(lists::tiles));
                if (const std::uint32_t gid = cells.at({x, y}); gid != 0) tile.set("gid", gid);
            }
    }
}

Markup empty_chunk(CellRect area, const CellPlan& plan) {
    const Cell at = area.origin() - plan.bounds.origin();
    return Markup::item_of(lists::chunks)
        .set("x", at.x)
        .set("y", at.y)
        .set("width", area.width)
        .set("height", area.height);
}

std::vector<CellBlock> filled_chunks(const Numbers& cells, const CellPlan& plan) {
    std::set<CellRect, decltype(&in_reading_order)> areas(in_reading_order);
    CellRect last;
    cells.for_each([&](Cell cell, std::uint32_t /*gid*/) {
        if (!last.contains(cell)) areas.insert(last = plan.chunk_at(cell));
    });
    std::vector<CellBlock> blocks;
    blocks.reserve(areas.size());
    for (const CellRect area : areas) blocks.push_back({{}, area});
    return blocks;
}

}  // namespace

CellPlan CellPlan::of(const Record& map, const Record& layer, Syntax syntax) {
    const auto whole = [](const Record& record, std::string_view name, double fallback = 0) {
        return floor_to_int(record.number(name, fallback));
    };
    const auto side = [&](std::string_view name) {
        return whole(map, name) <= 0 ? block_side : std::clamp(whole(map, name), 4, 1024);
    };
    CellPlan plan{.format = {.level = whole(map, "compressionlevel", -1)},
                  .bounds = {whole(layer, "x"), whole(layer, "y"), whole(layer, "width", map.number("width")),
                             whole(layer, "height", map.number("height"))},
                  .endless = map.flag("infinite"),
                  .chunk = {side("chunksize.width"), side("chunksize.height")},
                  .cell = {whole(map, "tilewidth"), whole(map, "tileheight")}};
    if (layer.text("encoding") == "xml" && syntax == Syntax::xml) plan.format.encoding = CellEncoding::elements;
    if (layer.text("encoding") != "base64") return plan;
    plan.format.encoding = CellEncoding::base64;
    for (const auto& [name, compression] : compressions)
        if (name == layer.text("compression")) plan.format.compression = compression;
    return plan;
}

CellRect CellPlan::chunk_at(Cell at) const {
    return CellRect::at(at - Cell{floor_mod(at.x, chunk.width), floor_mod(at.y, chunk.height)}, chunk);
}

std::string base64_cells(const Numbers& cells, CellRect area, CellFormat format) {
    check_area(area);
    std::vector<std::uint32_t> gids(area.size().area());
    for (int y = 0; y < area.height; ++y)
        cells.read_row({area.x, area.y + y}, std::span(gids).subspan(1UZ * y * area.width, area.width));
    const std::string_view bytes(reinterpret_cast<const char*>(gids.data()), gids.size() * sizeof(std::uint32_t));
    return to_base64(pack(format.compression, bytes, format.level));
}

Markup chunk_markup(const Numbers& cells, CellRect area, const CellPlan& plan, Syntax syntax) {
    Markup chunk = empty_chunk(area, plan);
    add_cells(chunk, cells, area, plan.format, syntax);
    return chunk;
}

Properties chunk_bounds(CellRect bounds) {
    return {{"startx", bounds.x}, {"starty", bounds.y}, {"width", bounds.width}, {"height", bounds.height}};
}

void add_layer_data(Markup& layer, const Numbers& cells, const CellPlan& plan, Syntax syntax, const LayerData* source) {
    const CellFormat format = plan.format;
    if (source && (source->chunked != plan.endless || source->blocks.empty())) source = nullptr;
    if (plan.endless && syntax == Syntax::xml) layer.set("width", plan.bounds.width).set("height", plan.bounds.height);
    Markup& holder = syntax == Syntax::xml ? layer.add({"data"}) : layer;
    if (format.encoding == CellEncoding::base64 || (format.encoding == CellEncoding::csv && syntax == Syntax::xml))
        holder.set("encoding", name_of(cell_encodings, format.encoding));
    if (format.compression != Compression::none) holder.set("compression", name_of(compressions, format.compression));
    if (!plan.endless) {
        const bool is_same = source && source->blocks.front().area == plan.bounds;
        add_cells(holder, cells, plan.bounds, format, syntax, is_same ? source->blocks.front().element : Element());
        return;
    }
    CellRect bounds;
    holder.set("chunks", List{});
    for (const auto& [element, area] : source ? source->blocks : filled_chunks(cells, plan)) {
        add_cells(holder.add(empty_chunk(area, plan)), cells, area, format, syntax, element);
        bounds = bounds.united(area);
    }
    if (syntax == Syntax::json) layer.attributes.append_range(chunk_bounds(bounds));
}

}  // namespace tw::tiled
