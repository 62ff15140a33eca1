// The grid maps of the Moving AI pathfinding benchmarks: four lines of header, then a character for each cell.
#include "../format.hpp"

#include <array>

#include <fmt/format.h>

#include <tilewright/core/limits.hpp>
#include <tilewright/world/cell_rules.hpp>

#include "../budget.hpp"
#include "../plain_grid.hpp"
#include "../text/splice.hpp"

namespace tw::movingai {

namespace {

/// The nth of these is tile n + 1.
constexpr std::string_view characters = ".G@OTSW";
constexpr std::array<std::string_view, characters.size()> kinds{"ground", "ground", "wall", "wall",
                                                                "tree",   "swamp",  "water"};
constexpr std::array<std::uint32_t, characters.size()> colors{0xece7da, 0xece7da, 0x2b2e38, 0x2b2e38,
                                                              0x3f7149, 0xa9b27b, 0x5b9bd5};

std::optional<Tile> tile_of(char character) {
    const std::size_t index = characters.find(character);
    if (index == std::string_view::npos) return std::nullopt;
    return Tile{static_cast<std::uint32_t>(index + 1)};
}

bool is_terrain(std::uint32_t authored) { return authored >= 1 && authored <= characters.size(); }

class CharacterRules final : public CellRules {
public:
    std::string spell(std::uint32_t authored) const override {
        return is_terrain(authored) ? std::string(1, characters[authored - 1]) : "";
    }
    std::optional<std::uint32_t> parse(std::string_view text) const override {
        const std::optional<Tile> tile = text.size() == 1 ? tile_of(text.front()) : std::nullopt;
        return tile ? std::optional(tile->bits) : std::nullopt;
    }
    Result<> admit(const Map& /*map*/, const Layer& /*layer*/, Cell /*cell*/, std::uint32_t authored) const override {
        if (is_terrain(authored)) return {};
        return fail("unknown-tile", {}, fmt::format("each cell of a Moving AI map is one of {}", characters));
    }
};

Tileset terrain_tiles(int side) {
    Image sheet({side * static_cast<int>(characters.size()), side});
    for (int i = 0; i < std::ssize(characters); ++i) sheet.fill({i * side, 0, side, side}, Color::rgb(colors[i]));
    Tileset tiles = Tileset::cut("terrain", Sheet::from_image("terrain", std::move(sheet)), {side, side});
    for (std::uint32_t i = 0; i < kinds.size(); ++i) {
        const bool is_water = kinds[i] == "water";
        const bool is_open = kinds[i] == "ground" || kinds[i] == "swamp";
        tiles.traits.push_back(
            {.blocked = is_open ? std::uint8_t{0} : side::all, .blocks_boat = !is_water, .blocks_ship = !is_water});
        tiles.details[i].type = kinds[i];
    }
    return tiles;
}

class GridDocument final : public Document {
public:
    GridDocument(const File& source, std::string bytes)
        : Document(source), text_(require(decode_text(std::move(bytes), source.display()))) {
        const std::vector<std::string_view> lines = split_lines(text_.utf8);
        std::size_t line = 0;
        const Size size = size_ = read_header(lines, line);
        // Cells are as large as keeps the whole picture to about 2048 pixels.
        const int side = std::clamp(2200 / std::max(size.width, size.height), 1, 16);
        map() = Map::blank({.cell = {side, side}}, size);
        map().name = source.stem();
        map().movement = {.rule = PassageRule::topmost_decides, .diagonals = true};
        map().add_tileset(terrain_tiles(side));
        CellLayer& layer = *map().add_tile_layer("map").cells();
        layer.rules = std::make_shared<CharacterRules>();
        for (int y = 0; y < size.height; ++y, ++line) {
            if (line == lines.size())
                refuse_at(line - 1, fmt::format("the map ends after {} of its {} rows", y, size.height));
            read_row(trim(lines[line]), line, layer);
        }
        for (; line < lines.size(); ++line)
            if (!trim(lines[line]).empty())
                refuse_at(line, fmt::format("there are more rows than the height of {} allows", size.height));
    }

    std::string kind() const override { return "Moving AI map"; }

    std::vector<FieldSpec> fields_of(const Draft& draft, const Address& address) const override {
        return fixed_fields(draft.at(address));
    }
    std::string spell(const Record& /*record*/, std::uint32_t number) const override {
        return CharacterRules().spell(number);
    }
    std::optional<Size> size_of(const Record& record) const override {
        return &record.kind() == &plain_map_kind ? std::optional(size_in(record)) : std::nullopt;
    }
    void resize(Draft& draft, const Address& address, CellRect keep) const override {
        if (!address.is_root()) return Document::resize(draft, address, keep);
        resize_layers(draft, address, keep, tile_of('.')->bits);
    }

private:
    Record read_records() const override {
        Numbers cells;
        std::vector<std::uint32_t> row(size_.width);
        for (int y = 0; y < size_.height; ++y) {
            for (int x = 0; x < size_.width; ++x) row[x] = tile_of(text_.utf8[row_starts_[y] + x])->bits;
            cells.write_row({0, y}, row);
        }
        return plain_map_record(size_).append(Record(plain_layer_kind, {{"name", "map"}}).set_cells(std::move(cells)));
    }

    std::vector<EncodedFile> write(const Revision& revision) const override {
        const Size size = size_in(*revision.after);
        Splicer splicer(text_.utf8);
        if (size.width != size_.width) splicer.replace(width_, std::to_string(size.width));
        if (size.height != size_.height) splicer.replace(height_, std::to_string(size.height));
        const auto end_of = [&](int y) { return row_starts_[y] + size_.width; };
        std::vector<std::uint32_t> numbers(size.width);
        for (int y = 0; y < size.height; ++y) {
            revision.after->children().front().cells().read_row({0, y}, numbers);
            std::string row(y < size_.height ? "" : splicer.line_end());
            for (int x = 0; x < size.width; ++x) {
                if (!is_terrain(numbers[x]))
                    refuse("cannot-save", {.cell = Cell{x, y}},
                           fmt::format("a Moving AI map holds only {}", characters));
                row += characters[numbers[x] - 1];
            }
            const std::size_t end = end_of(std::min(y, size_.height - 1));
            splicer.replace({y < size_.height ? row_starts_[y] : end, end}, std::move(row));
        }
        if (size.height < size_.height) splicer.erase({end_of(size.height - 1), end_of(size_.height - 1)});
        return {{file(), encode_text({splicer.result(), text_.encoding})}};
    }

    Binding bind(const Draft& draft, const Map& shown) const override { return bind_in_order(draft, shown); }

    [[noreturn]] void refuse_at(std::size_t line, std::string message, int column = 0) const {
        refuse("bad-map", {file().display(), static_cast<int>(line + 1), column}, std::move(message));
    }

    /// Leaves `line` on the first row.
    Size read_header(const std::vector<std::string_view>& lines, std::size_t& line) {
        Size size;
        for (;; ++line) {
            if (line == lines.size()) refuse_at(line - 1, "the header does not end with the line \"map\"");
            const std::string text = fold_case(trim(lines[line]));
            if (text == "map") break;
            const std::size_t gap = std::min(text.find_first_of(" \t"), text.size());
            const std::string key = text.substr(0, gap);
            if (key == "type" || key.empty()) continue;
            if (key != "width" && key != "height") refuse_at(line, "expected type, height, width or map");
            const int number = parse_number<int>(std::string_view(text).substr(gap)).value_or(0);
            if (number < 1 || number > limits::cell_coordinate)
                refuse_at(line, fmt::format("the {} is not a number from 1 to {}", key, limits::cell_coordinate));
            (key == "width" ? size.width : size.height) = number;
            const std::string_view digits = trim(trim(lines[line]).substr(gap));
            const auto start = static_cast<std::size_t>(digits.data() - text_.utf8.data());
            (key == "width" ? width_ : height_) = TextSpan{start, start + digits.size()};
        }
        if (size.empty()) refuse_at(line, "the header needs both a height and a width");
        if (chunked_area(CellRect::at({}, size)) > limits::map_cells)
            refuse_at(line, fmt::format("{}x{} cells are too many", size.width, size.height));
        ++line;
        while (line < lines.size() && trim(lines[line]).empty()) ++line;
        return size;
    }

    void read_row(std::string_view row, std::size_t line, CellLayer& layer) {
        std::vector<Tile> tiles(row.size());
        for (std::size_t x = 0; x < row.size(); ++x) {
            const std::optional<Tile> tile = tile_of(row[x]);
            if (!tile)
                refuse_at(line,
                          fmt::format("\"{}\" is not a kind of cell; the kinds are {}",
                                      to_utf8(to_utf32(row.substr(x, 4)).front()), characters),
                          static_cast<int>(x + 1));
            tiles[x] = *tile;
        }
        if (std::ssize(row) != layer.bounds.width)
            refuse_at(line, fmt::format("this row has {}, not {}", counted(row.size(), "cell"), layer.bounds.width));
        layer.tiles.write_row({0, static_cast<int>(row_starts_.size())}, tiles);
        row_starts_.push_back(row.data() - text_.utf8.data());
    }

    Text text_;
    std::vector<std::size_t> row_starts_;
    Size size_;
    TextSpan width_;  ///< These two are the numbers in the header.
    TextSpan height_;
};

Recognised recognise(const Probe& probe) {
    // Many other programs write .map files, so the extension alone says nothing.
    const std::string start = fold_case(trim(probe.start.substr(0, 64)));
    const bool is_octile = start.starts_with("type") && trim(std::string_view(start).substr(4)).starts_with("octile");
    return is_octile ? Recognised::map : Recognised::no;
}

DocumentPtr open(const File& file, std::string bytes, Loader& /*loader*/) {
    return std::make_unique<GridDocument>(file, std::move(bytes));
}

std::vector<EncodedFile> blank(const BlankMap& wanted, Loader& /*loader*/) {
    if (wanted.file.extension() != ".map") return {};
    if (wanted.name || wanted.cell) refuse("usage", {}, "a Moving AI map has no name and no size of cells");
    std::string text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", wanted.size.height, wanted.size.width);
    for (int y = 0; y < wanted.size.height; ++y) text.append(wanted.size.width, '.').push_back('\n');
    return {{wanted.file, std::move(text), {}, EncodedFile::Fate::created}};
}

}  // namespace

}  // namespace tw::movingai

tw::Format tw::movingai_format() { return {movingai::recognise, movingai::open, nullptr, movingai::blank}; }
