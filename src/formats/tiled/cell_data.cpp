#include "cell_data.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>

#include "../text/scan.hpp"
#include "../text/xml_splice.hpp"

namespace tw::tiled {

namespace {

CellRect read_cell_area(const Element& element, Size fallback) {
    constexpr int most = limits::cell_coordinate;
    return {element.integer("x", 0, -most, most), element.integer("y", 0, -most, most),
            element.integer("width", fallback.width, 0, most), element.integer("height", fallback.height, 0, most)};
}

bool holds_cells(const Element& block) {
    if (!block.is_xml()) return block.has("data");
    for (pugi::xml_node part = block.xml().first_child(); part; part = part.next_sibling())
        if (std::string_view(part.name()) == "tile" || *past_blanks(part.value()) != '\0') return true;
    return false;
}

/// Decodes one block into the store.
class BlockReader {
public:
    BlockReader(const CellBlock& block, std::string_view layer_name, CellStore<Tile>& cells)
        : element_(block.element), area_(block.area), layer_name_(layer_name), cells_(&cells) {}

    void read(CellFormat format) {
        if (format.encoding == CellEncoding::elements) {
            std::vector<std::uint32_t> gids;
            for (const Element& tile : element_.list(lists::tiles)) gids.push_back(tile.gid("gid"));
            store(gids);
        } else if (format.encoding == CellEncoding::base64) {
            read_base64(element_.is_xml() ? xml_text() : element_.text("data"), format.compression);
        } else if (element_.is_xml()) {
            read_csv(xml_text());
        } else {
            store(element_.json()["data"].unsigned_array());
        }
    }

private:
    /// Ends with a zero byte. It is copied only if comments break it up.
    const char* xml_text() {
        const pugi::xml_node first = element_.xml().first_child();
        if (!first.next_sibling()) return first.value();
        joined_ = element_.content();
        return joined_.c_str();
    }

    void store(const std::vector<std::uint32_t>& gids) {
        if (std::ssize(gids) != area_.size().area()) refuse_count(gids.size());
        std::vector<Tile> row(area_.width);
        for (int y = 0; y < area_.height; ++y) {
            const auto first = gids.begin() + std::ptrdiff_t{y} * area_.width;
            std::transform(first, first + area_.width, row.begin(), [](std::uint32_t gid) { return Tile{gid}; });
            cells_->write_row({area_.x, area_.y + y}, row);
        }
    }

    void read_base64(std::string_view text, Compression compression) {
        const std::optional<std::string> packed = from_base64(text);
        if (!packed) refuse_data("are not base64 text");
        const auto count = static_cast<std::size_t>(area_.size().area());
        if (compression == Compression::none && packed->size() % 4 == 0 && packed->size() != count * 4)
            refuse_count(packed->size() / 4);
        std::vector<Tile> tiles(count * 4 <= most_unpacked(compression, packed->size()) ? count : 0);
        if (tiles.empty() || !unpack(compression, *packed, std::as_writable_bytes(std::span(tiles))))
            refuse_data(fmt::format("are damaged, or are not {}x{}", area_.width, area_.height));
        cells_->write(area_, tiles);
    }

    void read_csv(std::string_view text) {
        std::vector<Tile> row(area_.width);
        const char* at = text.data();
        const char* const end = at + text.size();
        for (int y = 0; y < area_.height; ++y) {
            for (int x = 0; x < area_.width;) {
                // Most cells of most layers are empty.
                if (x + 4 <= area_.width && end - at >= 8 && std::memcmp(at, "0,0,0,0,", 8) == 0) {
                    std::fill_n(&row[x], 4, Tile{});
                    at += 8;
                    x += 4;
                } else if (read_gid(at, row[x])) {
                    ++x;
                } else {
                    refuse_csv(text, at, {area_.x + x, area_.y + y});
                }
            }
            cells_->write_row({area_.x, area_.y + y}, row);
        }
        if (!trim({at, end}).empty()) refuse_count(csv_count(text));
    }

    /// Reads a number and the comma after it. If it fails, `at` is where the number should start.
    static bool read_gid(const char*& at, Tile& tile) {
        if (!is_digit(*at)) at = past_blanks(at);
        const char* next = at;
        if (!read_unsigned(next, tile.bits)) return false;
        if (*next != ',') next = past_blanks(next);
        if (*next != ',' && *next != '\0') return false;
        at = next + (*next == ',' ? 1 : 0);
        return true;
    }

    static std::size_t csv_count(std::string_view text) {
        return std::ranges::count(text, ',') + (trim(text).ends_with(',') ? 0 : 1);
    }

    [[noreturn]] void refuse_csv(std::string_view text, const char* at, Cell cell) const {
        if (*at == '\0') refuse_count(csv_count(text));
        const std::string_view rest = text.substr(at - text.data());
        const std::string_view word = rest.substr(0, std::min<std::size_t>(rest.find(','), 20));
        Place place = element_.place();
        place.line += static_cast<int>(std::ranges::count(text.substr(0, text.size() - rest.size()), '\n'));
        place.column = 0;
        place.cell = cell;
        refuse("bad-cells", place, fmt::format(R"("{}" in layer "{}" is not a tile's number)", word, layer_name_),
               "Cells are whole numbers from 0 to 4294967295 with a comma after each, also at the end of a line.");
    }

    [[noreturn]] void refuse_count(std::size_t count) const {
        refuse("bad-cells", element_.place(),
               fmt::format("layer \"{}\" has {} where {}x{} needs {}", layer_name_, counted(count, "cell"), area_.width,
                           area_.height, area_.size().area()));
    }

    [[noreturn]] void refuse_data(std::string_view fault) const {
        refuse("bad-cells", element_.place(), fmt::format("the cells of layer \"{}\" {}", layer_name_, fault));
    }

    Element element_;
    CellRect area_;
    std::string_view layer_name_;
    CellStore<Tile>* cells_;
    std::string joined_;
};

}  // namespace

LayerData find_layer_data(const Element& map, const Element& layer) {
    LayerData data{.holder = layer.is_xml() ? layer.child("data") : layer};
    data.format = {data.holder.choice("encoding", cell_encodings), data.holder.choice("compression", compressions),
                   map.integer("compressionlevel", -1)};
    if (layer.is_xml() && data.holder && !data.holder.has("encoding")) data.format.encoding = CellEncoding::elements;
    data.bounds = read_cell_area(layer, {map.integer("width"), map.integer("height")});

    if (holds_cells(data.holder)) {
        constexpr int most = limits::cell_coordinate;
        const Cell start{layer.integer("startx", 0, -most, most), layer.integer("starty", 0, -most, most)};
        if (data.bounds.empty()) refuse("bad-cells", layer.place(), "this layer has cells but no width or height");
        data.blocks.push_back({data.holder, data.bounds.moved(start)});
        return data;
    }
    for (const Element& chunk : data.holder.list(lists::chunks))
        if (const CellRect area = read_cell_area(chunk, {}); !area.empty())
            data.blocks.push_back({chunk, area.moved(data.bounds.origin())});
    data.chunked = !data.blocks.empty() || map.flag("infinite");
    return data;
}

void read_cells(const LayerData& data, std::string_view layer_name, CellStore<Tile>& cells) {
    for (const CellBlock& block : data.blocks) BlockReader(block, layer_name, cells).read(data.format);
}

std::vector<TextSpan> number_spans(std::string_view source, const CellBlock& block) {
    std::vector<TextSpan> spans;
    if (!block.element.is_xml()) {
        for (const Json number : block.element.json()["data"]) spans.push_back(number.span());
        return spans;
    }
    const TextSpan content = content_span(source, block.element.xml());
    for (std::size_t at = content.begin; at < content.end; ++at) {
        if (is_digit(source[at])) {
            spans.push_back({at, source.find_first_not_of("0123456789", at)});
            at = spans.back().end - 1;
        } else if (source[at] == '&' || source.substr(at).starts_with("<!--")) {
            at = std::min(source.find(source[at] == '&' ? ";" : "-->", at), content.end);
        }
    }
    return spans;
}

}  // namespace tw::tiled
