#include "stand_ins.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include <tilewright/core/hash.hpp>
#include <tilewright/core/paths.hpp>

namespace tw::celeste {

namespace {

constexpr int most_stand_in_cells = 64;
constexpr Color night = Color::rgb(0x14121f);

/// Sheets are mostly named for what they show.
constexpr auto telling_words = std::to_array<std::pair<std::string_view, std::uint32_t>>({
    {"grass", 0x74b35a},
    {"moss", 0x6a9e62},
    {"snow", 0xcfe3f2},
    {"sand", 0xd9c184},
    {"wood", 0xc08a4e},
    {"dirt", 0xb07f52},
    {"gold", 0xdcb550},
    {"glass", 0x9fd3de},
    {"metal", 0x8d99ae},
    {"green", 0x74b35a},
    {"blue", 0x6f97d4},
    {"purple", 0x9b7fd1},
    {"brick", 0xb5766a},
    {"rock", 0x9a8880},
    {"stone", 0x9aa5a0},
});

Color bright_color(const TilesetRules& tileset) {
    if (const StockTileset* stock = find_stock_tileset(tileset.path)) return Color::rgb(stock->color);
    const std::string name = fold_case(split_path(tileset.path).name);
    const Color own = mixed(distinct_color(tileset.id), Color::rgb(0x9a96a6), 0.4);
    for (const auto& [word, color] : telling_words)
        if (name.contains(word)) return mixed(Color::rgb(color), own, 0.25);
    return own;
}

/// One cell of a stand-in sheet.
struct SheetCell {
    Cell cell;
    std::array<bool, 9> open{};  ///< The 3x3 around it, row by row.
    int depth = 0;               ///< 0 at the surface.

    bool is_open(int dx, int dy) const { return open[(dy + 1) * 3 + dx + 1]; }

    /// How many pixels lie between this one and the open air; negative where a corner is rounded off.
    int inset(int x, int y) const {
        const int across = x < tile_side / 2 ? -1 : 1;
        const int down = y < tile_side / 2 ? -1 : 1;
        const int from_side = std::min(x, tile_side - 1 - x);
        const int from_end = std::min(y, tile_side - 1 - y);
        if (is_open(across, 0) && is_open(0, down)) return std::min({from_side, from_end, from_side + from_end - 1});
        if (is_open(across, 0)) return from_side;
        if (is_open(0, down)) return from_end;
        return is_open(across, down) ? std::max(from_side, from_end) : tile_side;
    }
};

std::vector<SheetCell> sheet_cells_of(const TilesetRules& tileset) {
    const std::size_t rules = tileset.terrain.rules.size();
    std::vector<SheetCell> blocks;
    std::set<Cell> seen;
    for (std::size_t number = 0; number < tileset.pools.size(); ++number) {
        SheetCell block{.depth = number < rules ? 0 : static_cast<int>(number - rules) + 1};
        const std::string symbols = number < rules ? mask_symbols(tileset.pools[number].mask) : "";
        for (std::size_t i = 0; i < symbols.size(); ++i)
            if (const Cell at = tileset.terrain.offset_of(i); std::abs(at.x) <= 1 && std::abs(at.y) <= 1)
                block.open[(at.y + 1) * 3 + at.x + 1] = symbols[i] == '0' || symbols[i] == 'y';
        for (const Cell tile : tileset.pools[number].tiles) {
            block.cell = {tile.x % most_stand_in_cells, tile.y % most_stand_in_cells};
            if (seen.insert(block.cell).second) blocks.push_back(block);
        }
    }
    return blocks;
}

Color pixel_of(const SheetCell& block, Point at, Color color, Depth depth) {
    const int inset = block.inset(at.x, at.y);
    if (inset < 0) return {};
    const bool lit = at.y < tile_side / 2 && block.is_open(0, -1) && inset == at.y;
    if (depth == Depth::background) return inset == 0 ? mixed(color, night, 0.35) : color;
    if (inset == 0) return lit ? mixed(color, white, 0.45) : mixed(color, white, 0.15);
    if (inset <= 2) return color;
    return mixed(color, night, inset == 3 ? 0.2 : 0.36);
}

Image draw_sheet(const std::vector<SheetCell>& blocks, Size size, Color color, Depth depth) {
    Image image(size);
    for (const SheetCell& block : blocks) {
        const Point corner{block.cell.x * tile_side, block.cell.y * tile_side};
        for (int y = 0; y < tile_side; ++y)
            for (int x = 0; x < tile_side; ++x) image[corner + Point{x, y}] = pixel_of(block, {x, y}, color, depth);
        // A fleck near the surface tells rock from a flat backdrop.
        const std::uint32_t hash = hash_cell(block.cell, 0);
        const Point fleck = corner + Point{1 + static_cast<int>(hash % 5), 1 + static_cast<int>((hash >> 8) % 6)};
        if (block.depth == 1) image.fill(Rect::at(fleck, {2, 1}), mixed(color, night, 0.2));
    }
    return image;
}

/// A rule for each of the 46 cases that matter when corners count only between two connected sides.
std::string plain_sets() {
    std::set<std::string> masks;
    for (unsigned bits = 0; bits < 511; ++bits) {
        std::string mask;
        for (int i = 0; i < 9; ++i) mask += (bits >> i & 1) != 0 ? '1' : '0';
        for (const int corner : {0, 2, 6, 8})
            if (mask[corner / 3 * 3 + 1] == '0' || mask[3 + corner % 3] == '0') mask[corner] = 'x';
        if (mask[4] == '1') masks.insert(mask);
    }
    std::string sets = R"(<set mask="padding" tiles="0,6;1,6;2,6;3,6;4,6;5,6"/><set mask="center" tiles="7,6"/>)";
    int cell = 0;
    for (const std::string& mask : masks) {
        sets += fmt::format(R"(<set mask="{}" tiles="{},{}"/>)", mask, cell % 8, cell / 8);
        ++cell;
    }
    return sets;
}

}  // namespace

Color terrain_color(const TilesetRules& tileset, Depth depth) {
    const Color color = bright_color(tileset);
    return depth == Depth::foreground ? color : mixed(color, night, 0.78);
}

SheetPtr stand_in_sheet(const TilesetRules& tileset, Depth depth, std::string name, Finding problem) {
    std::vector<SheetCell> blocks = sheet_cells_of(tileset);
    Size size{tile_side, tile_side};
    for (const SheetCell& block : blocks)
        size = {std::max(size.width, (block.cell.x + 1) * tile_side),
                std::max(size.height, (block.cell.y + 1) * tile_side)};
    auto draw = [blocks = std::move(blocks), size, color = terrain_color(tileset, depth), depth] -> Result<Image> {
        return draw_sheet(blocks, size, color, depth);
    };
    return Sheet::make(
        {.name = std::move(name), .size = size, .decode = std::move(draw), .problem = std::move(problem)});
}

RuleFile stand_in_rules(std::string name, Depth depth, std::u32string_view ids) {
    RuleFile file = require(parse_rule_file(
        fmt::format(R"(<Data><Tileset id="z" path="">{}</Tileset></Data>)", plain_sets()), std::move(name)));
    const TilesetRules pattern = std::move(file.tilesets.front());
    file.tilesets.clear();
    file.alphabet.clear();
    const auto add = [&](char32_t id, std::string_view path) {
        if (file.find(id) || file.tilesets.size() >= 1024) return;
        file.alphabet += id;
        TilesetRules& tileset = file.tilesets.emplace_back(pattern);
        tileset.id = id;
        tileset.self = static_cast<TerrainId>(file.tilesets.size());
        tileset.path = path;
        tileset.sound = stock_sound(id);
    };
    for (const StockTileset& tileset : stock_tilesets(depth)) add(tileset.id, tileset.path);
    for (const char32_t id : ids) add(id, "");
    return file;
}

}  // namespace tw::celeste
