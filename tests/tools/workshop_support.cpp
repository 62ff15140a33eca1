#include "workshop_support.hpp"

#include <fmt/format.h>

#include <tilewright/autotile/quarter_tiles.hpp>
#include <tilewright/core/hash.hpp>
#include <tilewright/world/wang_rules.hpp>

namespace tw::workshop_test {

namespace {

constexpr int neighbourhoods = 256;
constexpr int field_side = 16 * 4 + 1;

/// Each neighbourhood is an island of its own in one field.
Cell middle_of(int around) { return {2 + around % 16 * 4, 2 + around / 16 * 4}; }

std::vector<Cell> solid_cells() {
    std::vector<Cell> cells;
    for (int around = 0; around < neighbourhoods; ++around) {
        cells.push_back(middle_of(around));
        for (int place = 0; place < 8; ++place)
            if (around >> place & 1) cells.push_back(middle_of(around) + clockwise[place]);
    }
    return cells;
}

Shown middles_of(const Map& map, const Layer& layer) {
    Shown shown;
    for (int around = 0; around < neighbourhoods; ++around) {
        const std::optional<TileRef> tile = map.find_tile(layer.cells()->tiles.at(middle_of(around)));
        shown.push_back(tile ? tile->tileset->picture(tile->number) : Image());
    }
    return shown;
}

bool has_neighbour(int around, Cell step) {
    return (around >> (std::ranges::find(clockwise, step) - clockwise.begin()) & 1) != 0;
}

}  // namespace

Shown shown_by_celeste(const std::string& rule_file, char id) {
    std::string text;
    for (int y = 0; y < field_side; ++y) text += std::string(field_side, '0') + '\n';
    for (const Cell cell : solid_cells()) text[cell.y * (field_side + 1) + cell.x] = id;
    Loader loader({.rules = opened(rule_file)});
    const DocumentPtr grid = require(loader.open(*File::in_memory({{"grid.txt", text}}).find("grid.txt")));
    return middles_of(grid->map(), *grid->map().layer(require(grid->map().find_layer("fg"))));
}

Shown shown_by_tiled(const std::string& tileset, std::size_t terrain) {
    const TilesetPtr tiles = require(open_document(tileset))->map().tilesets.at(0).tileset;
    Map map = Map::blank({.cell = tiles->tile_size}, {field_side, field_side});
    map.add_tileset(tiles);
    const Layer& layer = map.add_tile_layer("ground");
    DirectWriter writer(map);
    require(wang_rules()->paint_terrain(writer, layer.id, solid_cells(),
                                        wang_rules()->terrains(map, layer).at(terrain).id));
    return middles_of(map, layer);
}

Shown shown_by_rpgmaker(const Image& sheet, int side) {
    const int half = side / 2;
    Shown shown;
    for (int around = 0; around < neighbourhoods; ++around) {
        const Borders borders = Borders::around([&](Cell step) { return has_neighbour(around, step); });
        const Quarters quarters = *quarters_of(QuarterBlock::floor, shape_of(QuarterBlock::floor, borders));
        Image& tile = shown.emplace_back(Size{side, side});
        for (int i = 0; i < 4; ++i)
            tile.paste(sheet, {quarters[i].x * half, quarters[i].y * half, half, half}, {i % 2 * half, i / 2 * half});
    }
    return shown;
}

Shown shown_by_godot(const std::string& resource, const Image& sheet, int side) {
    constexpr std::array<std::string_view, 8> names{
        "top_side",    "top_right_corner",   "right_side", "bottom_right_corner",
        "bottom_side", "bottom_left_corner", "left_side",  "top_left_corner"};
    std::map<int, Image> by_bits;
    for (int y = 0; y < sheet.height() / side; ++y) {
        for (int x = 0; x < sheet.width() / side; ++x) {
            const auto says = [&](const std::string& key) {
                return resource.contains(fmt::format("\n{}:{}/0/{} = 0\n", x, y, key));
            };
            int bits = 0;
            for (int place = 0; place < 8; ++place)
                bits |= says(fmt::format("terrains_peering_bit/{}", names[place])) << place;
            if (says("terrain")) by_bits[bits] = sheet.cropped({x * side, y * side, side, side});
        }
    }
    Shown shown;
    for (int around = 0; around < neighbourhoods; ++around) {
        // A corner is shared by four cells, and is of the terrain only if they all are.
        int bits = around;
        for (int corner = 1; corner < 8; corner += 2)
            if (!(around >> (corner - 1) & around >> (corner + 1) % 8 & 1)) bits &= ~(1 << corner);
        shown.push_back(by_bits[bits]);
    }
    return shown;
}

std::vector<int> differences(const Shown& a, const Shown& b) {
    std::vector<int> different;
    for (int around = 0; around < neighbourhoods; ++around)
        if (a.at(around).empty() || a.at(around) != b.at(around)) different.push_back(around);
    return different;
}

Image speckled(Size size, std::uint32_t seed) {
    Image image(size);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x) image[{x, y}] = Color::rgb(hash_cell({x, y}, seed));
    return image;
}

File opened(const std::string& path) { return require(File::open(path)); }

Findings faults_in(const std::string& path) {
    Loader loader;
    CheckReport report = check_files({opened(path)}, loader);
    EXPECT_GT(report.files, 0) << path;
    std::erase_if(report.findings, [](const Finding& finding) { return finding.severity == Severity::note; });
    return report.findings;
}

}  // namespace tw::workshop_test
